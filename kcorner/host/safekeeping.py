"""Keeping a live game safe: failed saves, and a file that is no longer this host's."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from kcorner.saves import GameFile, SaveFailed, Superseded
from kcorner.session import Session


class Safekeeping:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.lost = ""
        """Why this host may no longer change the game."""
        self.moved_to: Path | None = None
        """Where the game went, once its own file could not be written."""
        self.abandoned = False
        """Whether the player has chosen to lose the moves that are not saved."""

    def attempt(self, change: Callable[[], None]) -> bool:
        """Change the session, unless its file has been taken over or edited."""
        if not self.lost:
            try:
                change()
            except Superseded as error:
                self.lost = str(error)
        return not self.lost

    def check(self) -> bool:
        """Notice a takeover, and retry a save that failed. Returns whether there is news."""
        session, before = self._session, (self.lost, self._session.save_error)
        if session.file:
            self.attempt(session.save if session.save_error else session.file.check)
        return (self.lost, session.save_error) != before

    def unsaved(self) -> str:
        """Why closing now would lose moves, after one more try at saving them."""
        if self._session.save_error:
            self.check()
        if self.abandoned or not self._session.save_error:
            return ""
        return self.lost or self._session.save_error

    def save_elsewhere(self, place: str) -> str | None:
        """Returns what went wrong, if anything did."""
        session = self._session
        assert session.file
        try:
            session.file.move_to(Path(place.strip()).expanduser(), session.record)
        except (SaveFailed, RuntimeError) as error:  # The second is an unknown ~user.
            return str(error)
        session.save_error, self.moved_to = None, session.file.path
        return None

    def copy(self) -> Session:
        """The game as it stands here, in a new file, which carries any unsaved moves."""
        assert self._session.file
        self.abandoned = True
        file, record = GameFile.copy(self._session.file.path, self._session.record)
        return Session(record, file)

    def close(self) -> None:
        """With nobody left to ask, as after a hang-up, unsaved moves go wherever they can."""
        if self.unsaved() and self.save_elsewhere("~"):
            self.save_elsewhere(tempfile.gettempdir())
        if self._session.file:
            self._session.file.close()
