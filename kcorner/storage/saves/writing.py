"""From a Record to the text of a game file."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from kcorner.core.game import Standing
from kcorner.core.record import Extras, Hand, Record
from kcorner.storage.saves.formats import FORMAT

MOVE_LIMIT = 500_000

# The last line of a file, so that the home screen can pass over finished games without a replay.
FINISHED = b"\n# This session is finished.\n"
UNFINISHED = b"\n# This session is not finished.\n"

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _value(key)


def _value(value: Any) -> str:
    """Any value on one line, so that an unknown table stays inside the table that holds it."""
    if isinstance(value, str) and value.isprintable() and '"' not in value and "\\" not in value:
        return f'"{value}"'
    if type(value) is int:
        return str(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    import tomli_w

    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def _pairs(table: Mapping[str, Any]) -> str:
    return "".join(f"{_key(key)} = {_value(value)}\n" for key, value in table.items())


def _is_section(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return bool(items) and all(isinstance(item, dict) for item in items)


def _sections(extras: Extras) -> str:
    """Unknown tables under their own headers, where a misspelt one is easy to put right."""
    text = []
    for key, value in extras.items():
        if isinstance(value, dict):
            text.append(f"\n[{_key(key)}]\n{_pairs(value)}")
        elif _is_section(value):
            text += [f"\n[[{_key(key)}]]\n{_pairs(table)}" for table in value]
    return "".join(text)


def _encode(text: str) -> bytes:
    return text.encode(errors="replace")  # A name typed in a broken locale can hold surrogates.


def _opening(standing: Standing) -> str:
    if standing == Standing.fresh(len(standing.totals)):
        return ""
    table = {"totals": standing.totals, "wins": standing.wins, "played": standing.played}
    if standing.last_dealer is not None:
        table["last_dealer"] = standing.last_dealer + 1
    return "\n[opening]\n" + _pairs(table)


def _head(record: Record) -> bytes:
    top: dict[str, Any] = {"format": FORMAT, "game": record.game.KEY}
    if record.started:
        top["started"] = record.started
    if record.practice:
        top["practice"] = True
    players = "".join(
        "\n[[players]]\n" + _pairs({"name": player.name, "level": player.level, **player.extras})
        for player in record.players
    )
    rules = "\n[rules]\n" + _pairs(record.chosen)
    top = {key: value for key, value in {**top, **record.extras}.items() if not _is_section(value)}
    return _encode(_pairs(top) + rules + _opening(record.opening) + players)


@lru_cache(maxsize=8192, typed=True)
def _move_line(move: Any) -> str:
    return f"    {_value(str(move))},\n"


def _hand(hand: Hand, comments: str) -> bytes:
    keys = _pairs({**hand.game.write_deal(hand.deal), **hand.extras})
    moves = "".join(map(_move_line, hand.moves))
    return _encode(f"\n{comments}[[hands]]\n{keys}moves = [\n{moves}]\n")


class Writer:
    """Writes one session again and again, keeping the text of all but its last hand.

    `comments` are whole lines: those under 0 head the file, and those under n head hand n.
    """

    def __init__(self, comments: Mapping[int, str] | None = None) -> None:
        self._comments = comments or {}
        self.forget()

    def forget(self) -> None:
        self._hands: tuple[Hand, ...] = ()
        self._text = b""

    def write(self, record: Record) -> bytes:
        earlier = record.hands[:-1]
        if earlier[: len(self._hands)] != self._hands:  # Hands compare by identity.
            self.forget()
        self._text += self._from(earlier, len(self._hands))
        self._hands = earlier
        return b"".join(
            (
                _encode(self._comments.get(0, "")),
                _head(record),
                self._text,
                self._from(record.hands, len(earlier)),
                _encode(_sections(record.extras)),
                FINISHED if record.finished else UNFINISHED,
            )
        )

    def _from(self, hands: tuple[Hand, ...], start: int) -> bytes:
        numbered = enumerate(hands[start:], start + 1)
        return b"".join(_hand(hand, self._comments.get(at, "")) for at, hand in numbered)


def dumps(record: Record) -> str:
    return Writer().write(record).decode()
