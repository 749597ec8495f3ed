"""Keeping a live game safe: failed saves, and a file that is no longer this host's."""

import asyncio
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from kcorner.live.session import Session
from kcorner.storage.saves import GameFile, SaveFailed, Superseded
from kcorner.storage.saves.notes import Memo
from kcorner.storage.saves.provenance import was_hosted

_NOTES_WAIT = 0.1  # Seconds, in which the key that changed them is answered.


class Autosave:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.lost = ""
        """Why this host may no longer change the game."""
        self.moved_to: Path | None = None
        """Where the game went, once its own file could not be written."""
        self.abandoned = False
        """Whether the player has chosen to lose the moves that are not saved."""
        self._noting: asyncio.TimerHandle | None = None

    def memo_of(self, seat: int) -> Memo:
        file = self._session.file
        return file.notes.seats.get(str(seat + 1), {}) if file else {}

    def store_memo(self, seat: int, memo: Memo) -> None:
        if (file := self._session.file) and memo != self.memo_of(seat):
            seats = {**file.notes.seats, str(seat + 1): memo}
            file.notes.seats = {number: kept for number, kept in seats.items() if kept}
            loop = asyncio.get_running_loop()
            self._noting = self._noting or loop.call_later(_NOTES_WAIT, self._save_notes)

    def _save_notes(self) -> None:
        if self._noting and self._session.file:
            self._noting.cancel()
            self._noting = None
            self._session.file.save_notes()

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
        session = self._session
        before = (self.lost, self._session.save_error)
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
        original = self._session.file
        record = self._session.record
        assert original
        record = replace(record, started=record.started or original.started)
        file, record = GameFile.copy(original.path, record)
        copy = Session(record, file)
        copy.save()
        # Questions come before a hosted game opens, so its copy may never get another save.
        self.abandoned = not (copy.save_error and was_hosted(record))
        return copy

    def close(self) -> None:
        """With nobody left to ask, as after a hang-up, unsaved moves go wherever they can."""
        if self.unsaved() and self.save_elsewhere("~"):
            self.save_elsewhere(tempfile.gettempdir())
        self._save_notes()
        if self._session.file:
            self._session.file.close()
