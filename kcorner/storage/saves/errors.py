"""What can go wrong with a game file. Each message is fit to show a player."""

from pathlib import Path
from typing import Literal

from kcorner.core.record import Record
from kcorner.core.text import printable, shorten
from kcorner.storage.files import UnreadableFile

_REASON_LIMIT = 320  # Characters.

Trouble = Literal["damaged", "missing", "unreadable", "newer", "hosted"]
"""Why a file can't be used. Only a damaged one is known to have anything wrong with it."""


def trouble_reading(error: UnreadableFile) -> Trouble:
    """Return the kind of trouble behind an error that `read_bytes` raised."""
    if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
        return "missing"
    if isinstance(error.__cause__, OSError):
        return "unreadable"
    return "damaged"  # It is too large, or not an ordinary file.


class BadFile(Exception):
    """A file that can't be used. `good` is the session up to its last good move, if any."""

    def __init__(
        self, path: Path, reason: str, good: Record | None = None, trouble: Trouble = "damaged"
    ) -> None:
        self.reason = printable(shorten(reason, _REASON_LIMIT))
        super().__init__(f"{printable(str(path))}: {self.reason}")
        self.path = path
        self.good = good
        self.trouble = trouble

    @classmethod
    def not_read(cls, path: Path, error: UnreadableFile) -> "BadFile":
        """Return the error for a file whose bytes `read_bytes` couldn't get."""
        return cls(path, str(error), trouble=trouble_reading(error))


class Damage(Exception):
    """A fault in a game's text, found by code that doesn't know its path. It becomes a BadFile."""

    def __init__(
        self, reason: str, good: Record | None = None, trouble: Trouble = "damaged"
    ) -> None:
        super().__init__(reason)
        self.good = good
        self.trouble = trouble


class SaveFailed(Exception):
    """The write didn't happen, and the last good file is whole."""


class Superseded(Exception):
    """The file is no longer this window's to write: another window or an editor has had it."""
