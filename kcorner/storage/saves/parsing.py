"""From the bytes of a game file to a Record with its warnings, or to what can be saved of one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kcorner.core.record import Extras, Record, shown_name
from kcorner.storage.files import BadToml
from kcorner.storage.saves.errors import Damage
from kcorner.storage.saves.tables import read_record
from kcorner.storage.saves.warnings import doubts_about
from kcorner.storage.tomlfile import Table, few, parse_document, parse_toml

_SALVAGE_BUDGET = 12_000_000
"""Characters that may be parsed in looking for a sound beginning: the largest file, once."""


def parse_game(data: bytes) -> Record | Damage:
    try:
        table, text = parse_document(data)
        record = read_record(table)
    except BadToml as error:
        return _salvage(error)
    except Damage as damage:
        # A new one has no traceback, which holds the whole file.
        return Damage(str(damage), damage.good, damage.trouble)
    return replace(record, warnings=few(doubts_about(record, text)))


def _endings(last_table: str, line: str) -> Iterator[str]:
    """Ever shorter ways to end a broken text that may make it whole TOML."""
    yield last_table + line + "\n]"
    yield last_table + line.rpartition(",")[0] + "\n]"
    yield last_table
    yield ""


def _sound_beginning(error: BadToml) -> Table | None:
    from kcorner.storage.tomlfile.repair import line_start

    text = error.text
    budget = _SALVAGE_BUDGET

    def attempt(candidate: str) -> Table | None:
        nonlocal budget
        if len(candidate) > budget:
            return None
        budget -= len(candidate)
        try:
            return parse_toml(candidate)
        except BadToml:
            return None

    if not error.line and (whole := attempt(text)) is not None:
        return whole
    at = line_start(text, error.line) if error.line else text.rfind("\n") + 1
    header = 0
    for match in re.compile(r"(?m)^[ \t]*+\[\[").finditer(text, 0, at):
        header = match.start()
    for ending in _endings(text[header:at], text[at:].partition("\n")[0]):
        # The ending alone is far quicker to try than the whole.
        if attempt(ending) is not None and (table := attempt(text[:header] + ending)) is not None:
            return table
    return None


def _salvage(error: BadToml) -> Damage:
    reason = str(error)
    try:
        good: Record | None = read_record(_sound_beginning(error) or {})
    except Damage as damage:
        if damage.trouble == "newer":  # It may be in a newer TOML too.
            return Damage(str(damage), trouble="newer")
        good = damage.good
    if not good or not good.hands:
        return Damage(reason)
    last = good.hands[-1]
    place = f"{good.game.HAND} {last.number}, move {len(last.moves)}"
    if not last.moves:
        place = f"the deal of {good.game.HAND} {last.number}"
    return Damage(f"{reason}; it is good up to {place}", _without_garbled_text(good))


def _is_garbled(value: object) -> bool:
    """Return whether a value holds the character that stands for a byte which isn't text."""
    return "\N{REPLACEMENT CHARACTER}" in repr(value)


def _legible(extras: Extras) -> Extras:
    return {key: value for key, value in extras.items() if not _is_garbled((key, value))}


def _without_garbled_text(record: Record) -> Record:
    """Return the record without the names and unknown keys that couldn't be decoded.

    A recovered copy then has every move and no garbled text. The original file keeps the rest.
    """
    players = []
    for seat, player in enumerate(record.players):
        name = shown_name("", seat) if _is_garbled(player.name) else player.name
        players.append(player._replace(name=name, extras=_legible(player.extras)))
    hands = tuple(replace(hand, extras=_legible(hand.extras)) for hand in record.hands)
    return replace(record, players=tuple(players), hands=hands, extras=_legible(record.extras))
