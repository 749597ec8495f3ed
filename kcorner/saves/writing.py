"""From a Record to the text of a game file."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from kcorner.game import Standing
from kcorner.record import Hand, Record
from kcorner.saves.tables import FORMAT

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
    return _encode(_pairs({**top, **record.extras}) + rules + _opening(record.opening) + players)


@lru_cache(maxsize=8192, typed=True)
def _move_line(move: Any) -> str:
    return f"    {_value(str(move))},\n"


def _hand(hand: Hand) -> bytes:
    keys = _pairs({**hand.game.write_deal(hand.deal), **hand.extras})
    moves: tuple[Any, ...] = hand.moves
    return _encode(f"\n[[hands]]\n{keys}moves = [\n{''.join(map(_move_line, moves))}]\n")


class Writer:
    """Writes one session again and again, keeping the text of all but its last hand."""

    def __init__(self) -> None:
        self._hands: tuple[Hand, ...] = ()
        self._text = b""

    def write(self, record: Record) -> bytes:
        earlier = record.hands[:-1]
        if earlier[: len(self._hands)] != self._hands:  # Hands compare by identity.
            self._hands, self._text = (), b""
        self._text += b"".join(map(_hand, earlier[len(self._hands) :]))
        self._hands = earlier
        ending = FINISHED if record.finished else UNFINISHED
        return b"".join((_head(record), self._text, *map(_hand, record.hands[-1:]), ending))


def dumps(record: Record) -> str:
    return Writer().write(record).decode()
