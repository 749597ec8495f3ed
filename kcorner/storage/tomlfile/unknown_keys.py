"""Telling a misspelt or misplaced key from one that is somebody's own, in any kind of file.

Each kind of file describes its tables as `KeyHome`s, and gives `UnknownKeys` the keys that it
didn't read in each. A key that looks like a mistake gets a *hint*, such as "did you mean pace?".
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from kcorner.core.spelling import likely_meant
from kcorner.core.text import listing, printable, quote, shorten
from kcorner.storage.tomlfile import plain_key

MOST_SPELLINGS = 500  # Distinct unknown keys that are examined in one file.
_LONGEST_KEY = 60
_KEYS_SAMPLED = 50  # Of an unknown table, to tell what it is meant to be.
_COMMONPLACE = {"name"}  # Real keys that are no sign of a mistake in somebody's own table.


class KeyHome(NamedTuple):
    """One kind of table, and the keys that are read in it."""

    where: str  # Completes "it belongs ...".
    keys: Collection[str]
    header: str = ""  # Such as "[rules]".
    also_takes: Callable[[str], bool] | None = None  # For a table whose keys are open-ended.

    def takes(self, key: str) -> bool:
        if key in self.keys:
            return True
        return self.also_takes is not None and self.also_takes(key)


def _tables_in(value: object) -> Iterator[Mapping[str, object]]:
    """Yield a value that is a table, or the tables with which a list begins."""
    items = value if isinstance(value, list) else [value]
    for item in items:
        if not isinstance(item, dict):
            return
        yield item


def _as_header(key: str, value: object) -> str:
    """Return `[key]` for a table and `[[key]]` for a list of them, or else ""."""
    if next(_tables_in(value), None) is None:
        return ""
    name = shorten(printable(key[:_LONGEST_KEY]), 40)
    return f"[[{name}]]" if isinstance(value, list) else f"[{name}]"


class UnknownKeys:
    """Explains the unread keys of one file. Each spelling is explained once for each kind of table.

    `hint_from_value(value, here)` gives the hint for a value that shows what it is, whatever its
    key, as a list of moves does.
    """

    def __init__(
        self,
        homes: Sequence[KeyHome],
        hint_from_value: Callable[[object, KeyHome], str | None] = lambda value, here: None,
    ) -> None:
        self._homes = homes
        self._hint_from_value = hint_from_value
        self._homes_by_spelling: dict[str, list[KeyHome]] = {}
        self._spelling_hints: dict[tuple[str, str, str], str | None] = {}  # They are slow to find.
        self._explained: set[tuple[str, str]] = set()
        self._gave_up = False

    def explain(self, unread: Mapping[str, object], here: KeyHome) -> Iterator[str]:
        """Yield a clause for each key that looks like a mistake, with its name and a hint."""
        for spelling, value in unread.items():
            if self._gave_up:
                return
            if (here.where, spelling) in self._explained:
                continue
            if hint := self._hint(spelling, value, here):
                self._explained.add((here.where, spelling))
                name = _as_header(spelling, value) or quote(spelling)
                yield f"{name} is not read; {hint}"
            if len(self._spelling_hints) > MOST_SPELLINGS:
                self._gave_up = True
                yield f"the unknown keys after the first {MOST_SPELLINGS} are not checked"

    def _homes_of(self, spelling: str) -> list[KeyHome]:
        """Return the kinds of table in which a key is real."""
        if spelling not in self._homes_by_spelling:
            key = plain_key(spelling)
            self._homes_by_spelling[spelling] = [home for home in self._homes if home.takes(key)]
        return self._homes_by_spelling[spelling]

    def _hint(self, spelling: str, value: object, here: KeyHome) -> str | None:
        """Return the surest hint about an unread key, or None if it seems to be somebody's own."""
        if home := self._home_by_contents(value):
            return f"it should be {home.header}"
        brackets = _as_header("", value)
        from_value = self._hint_from_value(value, here)
        if from_value and not brackets and not self._homes_of(spelling):
            return from_value
        question = (here.where, spelling, brackets)
        if question not in self._spelling_hints:
            self._spelling_hints[question] = self._hint_from_spelling(spelling, value, here)
        return self._spelling_hints[question] or self._hint_from_inner_keys(value) or from_value

    def _home_by_contents(self, value: object) -> KeyHome | None:
        """Return the kind of table that takes at least two, and half, of a table's keys."""
        table = next(_tables_in(value), {})
        keys = list(table)[:_KEYS_SAMPLED]
        votes = []
        for key in keys:
            votes += [home for home in self._homes_of(key) if home.header]
        best = max(votes, key=votes.count, default=None)
        if best and votes.count(best) >= max(2, len(keys) / 2):
            return best
        return None

    def _hint_from_spelling(self, spelling: str, value: object, here: KeyHome) -> str | None:
        """Return a hint for a key that is real in another table, or is like a real one."""
        homes = self._homes_of(spelling)
        if homes and here not in homes:
            return f"it belongs {listing((home.where for home in homes), 'or')}"
        if key := likely_meant(spelling, here.keys):
            return f"did you mean {_as_header(key, value) or key}?"
        if len(spelling) <= 4:  # Too many short words are within a typo of some key.
            return None
        for home in self._homes:
            if key := likely_meant(spelling, home.keys, loosely=False):
                return f"did you mean {_as_header(key, value) or key}, {home.where}?"
        return None

    def _hint_from_inner_keys(self, value: object) -> str | None:
        """Return a hint for a real key inside an unknown table, whose header has taken it in."""
        for table in _tables_in(value):
            for key, inner_value in table.items():
                homes = self._homes_of(key)
                if homes and key not in _COMMONPLACE:
                    return f"{quote(key)} in it belongs {homes[0].where}"
                if hint := self._hint_from_inner_keys(inner_value):
                    return hint
        return None
