"""The version number of game files and rule sets. kcorner writes the newest, and reads them all.

Format 2 added house rules, presets and table sizes to format 1, and changed the meaning of nothing.
Format 3 added more rules, and keys. In an older file, a key with such a name is a person's own.
"""

from typing import NamedTuple

from kcorner.core.errors import Unreadable
from kcorner.core.values import read_number

FORMAT = 3

GIVEN_UP_BY = "given_up_by"
STAND_IN_MOVES = "stand_in_moves"


class AddedKeys(NamedTuple):
    """The keys that a game file's format has, beyond those of format 1."""

    top: tuple[str, ...] = ()
    hand: tuple[str, ...] = ()


def added_keys(format_number: int) -> AddedKeys:
    if format_number < 3:
        return AddedKeys()
    return AddedKeys(top=(GIVEN_UP_BY,), hand=(STAND_IN_MOVES,))


class NewerFormat(Unreadable):
    """The error for a file that a later kcorner wrote, and which may well be sound."""

    def __init__(self, number: int) -> None:
        super().__init__(
            f"it is in format {number}, which is newer than this kcorner reads; upgrade kcorner"
        )


def check_format(given: object) -> int:
    """Return the number of a format that this kcorner reads, or else raise Unreadable.

    Rules are read alike in all of those, so a file typed by hand may use any rule under any.
    """
    number = read_number(given, "format", range(1, 10**9))
    if number > FORMAT:
        raise NewerFormat(number)
    return number
