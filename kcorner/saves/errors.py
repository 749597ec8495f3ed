"""What can go wrong with a game file. Each message is fit to show a player."""

from pathlib import Path

from kcorner.record import Record
from kcorner.text import printable, shorten

_REASON_LIMIT = 320


class BadFile(Exception):
    """A file that can't be used. `good` is the session up to its last good move, if any."""

    def __init__(self, path: Path, reason: str, good: Record | None = None) -> None:
        self.reason = printable(shorten(reason, _REASON_LIMIT))
        super().__init__(f"{printable(str(path))}: {self.reason}")
        self.path = path
        self.good = good


class Damage(Exception):
    """The place and the reason, with the session as far as it was sound."""

    def __init__(self, reason: str, good: Record | None = None) -> None:
        super().__init__(reason)
        self.good = good


class SaveFailed(Exception):
    """The write didn't happen, and the last good file is whole."""


class Superseded(Exception):
    """The file is no longer this window's to write."""
