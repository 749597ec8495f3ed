"""From a Record to the text of a game file.

The layout is our own, with a move a line and each hand whole in one place, so that the text of a
finished hand can be kept from one save to the next. tomli-w writes the values that need escapes.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from kcorner.core.game import Move, Standing
from kcorner.core.record import Extras, Hand, Record
from kcorner.storage.saves.formats import FORMAT, GIVEN_UP_BY, STAND_IN_MOVES, added_keys
from kcorner.storage.saves.stand_ins import write_runs
from kcorner.storage.tomlfile import plain_key

MOVE_LIMIT = 500_000

# The last line of a file, so that the home screen can pass over finished games without a replay.
FINISHED = b"\n# This session is finished.\n"
UNFINISHED = b"\n# This session is not finished.\n"

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_ADDED = added_keys(FORMAT)


def _key(key: str) -> str:
    """Return a key as TOML, in quotes if it needs them."""
    return key if _BARE_KEY.fullmatch(key) else _value(key)


def _value(value: object) -> str:
    """Return any value as one line of TOML, so that an unknown table stays inside its parent."""
    if isinstance(value, str) and value.isprintable() and '"' not in value and "\\" not in value:
        return f'"{value}"'
    if type(value) is int:
        return str(value)
    if isinstance(value, Mapping):
        pairs = [f"{_key(key)} = {_value(inner)}" for key, inner in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    import tomli_w  # Only here: it costs start-up time.

    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def _lines(table: Mapping[str, object]) -> str:
    """Return a line of `key = value` for each entry of a table."""
    return "".join(f"{_key(key)} = {_value(value)}\n" for key, value in table.items())


def _renamed(extras: Extras, taken: tuple[str, ...]) -> Extras:
    """Return a person's own keys, with a new name for any that the newest format has taken."""
    renamed = {}
    for key, value in extras.items():
        name = key
        if plain_key(key) in taken:
            name = f"{key}_from_older_format"
            while name in extras:
                name += "_"
        renamed[name] = value
    return renamed


def _takes_a_header(value: object) -> bool:
    """Return whether a value is a table, or a list of one or more tables."""
    if isinstance(value, list):
        return bool(value) and all(isinstance(item, dict) for item in value)
    return isinstance(value, dict)


def _unknown_tables(extras: Extras) -> str:
    """Return the unknown tables under their own headers, where a misspelt one is easy to mend."""
    text = []
    for key, value in extras.items():
        if isinstance(value, dict):
            text.append(f"\n[{_key(key)}]\n{_lines(value)}")
        elif isinstance(value, list) and _takes_a_header(value):
            text += [f"\n[[{_key(key)}]]\n{_lines(table)}" for table in value]
    return "".join(text)


def _encode(text: str) -> bytes:
    return text.encode(errors="replace")  # A name typed in a broken locale can hold surrogates.


def _opening(standing: Standing) -> str:
    """Return the [opening] table, or "" for a session that starts from nothing."""
    if standing == Standing.fresh(len(standing.totals)):
        return ""
    table = {"totals": standing.totals, "wins": standing.wins, "played": standing.played}
    if standing.last_dealer is not None:
        table["last_dealer"] = standing.last_dealer + 1
    return "\n[opening]\n" + _lines(table)


def _head(record: Record, extras: Extras) -> str:
    """Return everything that comes before the first hand."""
    top: dict[str, object] = {"format": FORMAT, "game": record.game.KEY}
    if record.started:
        top["started"] = record.started
    if record.practice:
        top["practice"] = True
    if record.given_up_by is not None:
        top[GIVEN_UP_BY] = record.given_up_by + 1
    top.update(extras)
    parts = [
        _lines({key: value for key, value in top.items() if not _takes_a_header(value)}),
        "\n[rules]\n" + _lines(record.chosen),
        _opening(record.opening),
    ]
    for player in record.players:
        table = {"name": player.name, "level": player.level, **player.extras}
        parts.append("\n[[players]]\n" + _lines(table))
    return "".join(parts)


# Moves of different kinds can be equal as tuples, so the cache goes by type too.
@lru_cache(maxsize=8192, typed=True)
def _move_line(move: Move) -> str:
    return f"    {_value(str(move))},\n"


def _hand(hand: Hand, people: tuple[int, ...], comments: str) -> str:
    table = {**hand.game.write_deal(hand.deal), **_renamed(hand.extras, _ADDED.hand)}
    if runs := write_runs(hand, people):
        table[STAND_IN_MOVES] = runs  # Above the moves, so that a file that is cut short has it.
    moves = "".join(map(_move_line, hand.moves))
    return f"\n{comments}[[hands]]\n{_lines(table)}moves = [\n{moves}]\n"


class Writer:
    """Writes one session again and again, with a cache of the text of all but its last hand.

    `comments` are whole lines: those under 0 head the file, and those under n head hand n.
    """

    def __init__(self, comments: Mapping[int, str] | None = None) -> None:
        self._comments = comments or {}
        self.forget()

    def forget(self) -> None:
        """Empty the cache."""
        self._cached_hands: tuple[Hand, ...] = ()
        self._cached_text = memoryview(b"")

    def write(self, record: Record) -> bytes:
        """Return the whole file, in UTF-8."""
        earlier_hands = record.hands[:-1]
        # Hands compare by identity, so this is quick.
        if earlier_hands[: len(self._cached_hands)] != self._cached_hands:
            self.forget()
        extras = _renamed(record.extras, _ADDED.top)
        head = _encode(self._comments.get(0, "") + _head(record, extras))
        people = record.humans
        not_yet_cached = self._hands_text(earlier_hands, people, skip=len(self._cached_hands))
        last_hand = self._hands_text(record.hands, people, skip=len(earlier_hands))
        last_line = FINISHED if record.finished else UNFINISHED
        tail = last_hand + _encode(_unknown_tables(extras)) + last_line
        whole = b"".join([head, self._cached_text, not_yet_cached, tail])
        self._cached_hands = earlier_hands
        # The caller keeps the whole text, so a view of it spares a second copy of a long file.
        self._cached_text = memoryview(whole)[len(head) : -len(tail)]
        return whole

    def _hands_text(self, hands: tuple[Hand, ...], people: tuple[int, ...], skip: int) -> bytes:
        """Return the text of the hands after the first `skip`, each under its comments."""
        texts = [
            _encode(_hand(hand, people, self._comments.get(number, "")))
            for number, hand in enumerate(hands[skip:], skip + 1)
        ]
        return b"".join(texts)


def dumps(record: Record) -> str:
    """Return the text of a session's game file."""
    return Writer().write(record).decode()
