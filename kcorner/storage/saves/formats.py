"""The version number of game files and rule sets. kcorner writes the newest, and reads them all.

Format 2 added house rules, presets and table sizes to format 1, and changed the meaning of nothing.
"""

from kcorner.core.errors import Unreadable
from kcorner.core.values import read_number

FORMAT = 2


class NewerFormat(Unreadable):
    """The error for a file that a later kcorner wrote, and which may well be sound."""

    def __init__(self, number: int) -> None:
        super().__init__(
            f"it is in format {number}, which is newer than this kcorner reads; upgrade kcorner"
        )


def check_format(given: object) -> None:
    """Raise Unreadable unless `given` is the number of a format that this kcorner reads.

    All of those are read alike, so a file typed by hand may use any rule under any of them.
    """
    number = read_number(given, "format", range(1, 10**9))
    if number > FORMAT:
        raise NewerFormat(number)
