"""The versions of the file format. A game is written in the oldest that can hold its rules.

Format 2 adds house rules, presets and table sizes, and changes the meaning of nothing.
"""

from collections.abc import Mapping

from kcorner.core.errors import Unreadable
from kcorner.core.options import Value
from kcorner.core.record import Record
from kcorner.core.values import read_number

FORMAT = 2


class NewerFormat(Unreadable):
    """A later kcorner wrote the file, which may well be sound."""

    def __init__(self, number: int) -> None:
        super().__init__(
            f"it is in format {number}, which is newer than this kcorner reads; upgrade kcorner"
        )


def written_rules(record: Record) -> tuple[int, Mapping[str, Value]]:
    """The file's format, and its [rules] table with every option that the format has."""
    first = record.game.FORMAT_1
    chosen = record.chosen
    preset = record.rules.preset
    defaults = record.game.PRESETS[preset].defaults
    usual = all(chosen[key] == defaults[key] for key in first.lacks)
    if usual and preset in first.presets and len(record.players) in first.seats:
        return 1, {key: value for key, value in chosen.items() if key not in first.lacks}
    return FORMAT, chosen


def check_format(given: object) -> None:
    """Any format up to the newest is read alike, so a typed file needn't know which it needs."""
    if (number := read_number(given, "format", range(1, 10**9))) > FORMAT:
        raise NewerFormat(number)
