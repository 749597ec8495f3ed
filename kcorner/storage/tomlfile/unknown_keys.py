"""Telling a misspelt or misplaced key from one that is somebody's own.

A kind of file lists its `KeyHome`s, and gives `UnknownKeys` each table's unread keys.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from kcorner.core.text import listing, narrow, printable, quote, shorten

MOST_SPELLINGS = 500
_LONGEST_KEY = 60
_COMMONPLACE = {"name"}  # In somebody's own table, no sign of a mistake.


class KeyHome(NamedTuple):
    """One kind of table, and the keys that are read in it."""

    where: str  # Completes "it belongs ...".
    keys: Collection[str]
    header: str = ""
    also_takes: Callable[[str], bool] | None = None  # For a table whose keys are open-ended.


def _squashed(spelling: str) -> str:
    letters = narrow(spelling[:_LONGEST_KEY]).lower().replace("color", "colour")
    return "".join(filter(str.isalnum, letters))


def _one_slip_apart(one: str, other: str) -> bool:
    """A letter added, dropped or changed, or two swapped."""
    while one and other and one[0] == other[0]:
        one = one[1:]
        other = other[1:]
    swapped = one[1::-1] == other[:2] and one[2:] == other[2:]
    return swapped or one[1:] in (other, other[1:]) or one == other[1:]


def _tables_in(value: object) -> Iterator[Mapping[str, object]]:
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            return
        yield item


def _written(key: str, value: object) -> str:
    """As it would stand in the file, given the shape of its value."""
    if next(_tables_in(value), None) is None:
        return ""
    name = shorten(printable(key[:_LONGEST_KEY]), 40)
    return f"[[{name}]]" if isinstance(value, list) else f"[{name}]"


def likely_meant(spelling: str, keys: Collection[str], loosely: bool = True) -> str | None:
    """The key of which this looks like a misspelling."""
    given = _squashed(spelling)
    real = {_squashed(key): key for key in keys}
    if given in real:
        return real[given]
    for squashed, key in real.items():
        if _one_slip_apart(given, squashed):
            return key
    close = get_close_matches(given, real, 1, 0.75) if loosely else []
    return real[close[0]] if close else None


class UnknownKeys:
    """Explains the unread keys of one file. Each spelling is explained once for each place.

    `recognise` gives the mend for a value that shows what it is, whatever its key.
    """

    def __init__(
        self,
        places: Sequence[KeyHome],
        recognise: Callable[[object, KeyHome], str | None] = lambda value, here: None,
    ) -> None:
        self._places = places
        self._recognise = recognise
        self._homes: dict[str, list[KeyHome]] = {}
        self._mends: dict[tuple[str, str, str], str | None] = {}
        self._told: set[tuple[str, str]] = set()
        self._gave_up = False

    def explain(self, unread: Mapping[str, object], here: KeyHome) -> Iterator[str]:
        """A clause for each key that looks like a mistake, naming it and the likely mend."""
        for spelling, value in unread.items():
            if (here.where, spelling) in self._told or self._gave_up:
                continue
            if mend := self._mend(spelling, value, here):
                self._told.add((here.where, spelling))
                yield f"{_written(spelling, value) or quote(spelling)} is not read; {mend}"
            if len(self._mends) > MOST_SPELLINGS:
                self._gave_up = True
                yield f"the unknown keys after the first {MOST_SPELLINGS} are not checked"

    def homes(self, spelling: str) -> list[KeyHome]:
        """The places in which a key is real."""
        if spelling not in self._homes:
            key = spelling.strip().lower().replace("-", "_").replace("color", "colour")
            self._homes[spelling] = [
                place
                for place in self._places
                if key in place.keys or (place.also_takes and place.also_takes(key))
            ]
        return self._homes[spelling]

    def _mend(self, spelling: str, value: object, here: KeyHome) -> str | None:
        if place := self._place_by_contents(value):
            return f"it should be {place.header}"
        is_table = bool(_written("", value))
        if not (is_table or self.homes(spelling)) and (mend := self._recognise(value, here)):
            return mend
        question = (here.where, spelling, _written("", value))
        if question not in self._mends:
            self._mends[question] = self._mend_by_name(spelling, value, here)
        return self._mends[question] or self._buried(value) or self._recognise(value, here)

    def _place_by_contents(self, value: object) -> KeyHome | None:
        """A table is known by what it holds, whatever it is called."""
        keys = list(next(_tables_in(value), {}))[:50]
        homes = [home for key in keys for home in self.homes(key) if home.header]
        best = max(homes, key=homes.count, default=None)
        return best if best and homes.count(best) >= max(2, len(keys) / 2) else None

    def _mend_by_name(self, spelling: str, value: object, here: KeyHome) -> str | None:
        homes = self.homes(spelling)
        if homes and here not in homes:
            return f"it belongs {listing((home.where for home in homes), 'or')}"
        if key := likely_meant(spelling, here.keys):
            return f"did you mean {_written(key, value) or key}?"
        for place in self._places:
            if len(spelling) > 4 and (key := likely_meant(spelling, place.keys, loosely=False)):
                return f"did you mean {_written(key, value) or key}, {place.where}?"
        return None

    def _buried(self, value: object) -> str | None:
        """A header of somebody's own takes in every key that comes after it."""
        for table in _tables_in(value):
            for key, inner in table.items():
                if key not in _COMMONPLACE and (homes := self.homes(key)):
                    return f"{quote(key)} in it belongs {homes[0].where}"
                if mend := self._buried(inner):
                    return mend
        return None
