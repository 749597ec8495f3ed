"""From the bytes of a game file to a Record with its warnings, or to what can be saved of one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.storage.files import BadToml
from kcorner.storage.saves.errors import Damage
from kcorner.storage.saves.tables import read_record
from kcorner.storage.saves.warnings import doubts_about
from kcorner.storage.tomlfile import Table, few, parse_document, parse_toml

_SALVAGE_BUDGET = 12_000_000
"""Characters that may be parsed in looking for a sound beginning: the largest file, once."""


def parse_game(data: bytes) -> Record | Damage:
    try:
        table, text, notes = parse_document(data)
        record = read_record(table)
    except BadToml as error:
        return _salvage(error)
    except Damage as damage:
        # A new one has no traceback, which holds the whole file.
        return Damage(str(damage), damage.good, damage.trouble)
    warnings = [*map(as_sentence, notes), *doubts_about(record, text)]
    return replace(record, warnings=few(warnings))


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
    return Damage(f"{reason}; it is good up to {place}", good)
