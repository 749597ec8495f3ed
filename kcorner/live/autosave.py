"""Keeping a live game safe: failed saves, and a file that another window has taken."""

import asyncio
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from kcorner.live.session import Session
from kcorner.storage.saves import GameFile, SaveFailed, Superseded
from kcorner.storage.saves.notes import Memo
from kcorner.storage.saves.provenance import was_hosted

_NOTES_DELAY = 0.1  # Seconds before notes are written, so that the key is answered first.


class Autosave:
    """The guard of a session's file: it retries failed saves, and rescues unsaved moves."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.lost = ""
        """Why this window may no longer change the game, such as a takeover. Empty if it may."""
        self.moved_to: Path | None = None
        """Where the game went, once its own file could not be written."""
        self.abandoned = False
        """Whether the player has chosen to lose the moves that are not saved."""
        self._notes_timer: asyncio.TimerHandle | None = None

    @property
    def path(self) -> Path:
        """The game's file."""
        assert self._session.file
        return self._session.file.path

    def memo_of(self, seat: int) -> Memo:
        """Return what the game's notes hold for that seat."""
        file = self._session.file
        return file.notes.seats.get(str(seat + 1), {}) if file else {}

    def store_memo(self, seat: int, memo: Memo) -> None:
        """Put a seat's memo in the game's notes, and write them in a moment."""
        file = self._session.file
        if not file or memo == self.memo_of(seat):
            return
        memos = {**file.notes.seats, str(seat + 1): memo}
        file.notes.seats = {number: stored for number, stored in memos.items() if stored}
        if not self._notes_timer:
            loop = asyncio.get_running_loop()
            self._notes_timer = loop.call_later(_NOTES_DELAY, self._write_pending_notes)

    def _write_pending_notes(self) -> None:
        if self._notes_timer and self._session.file:
            self._notes_timer.cancel()
            self._notes_timer = None
            self._session.file.save_notes()

    def attempt(self, change: Callable[[], None]) -> bool:
        """Change the session, unless its file has been taken over or edited. Returns if it did."""
        if self.lost:
            return False
        try:
            change()
        except Superseded as error:
            self.lost = str(error)
            return False
        return True

    def check(self) -> bool:
        """Notice a takeover, and retry a save that failed. Returns whether either is news."""
        session = self._session
        before = (self.lost, session.save_error)
        if session.file:
            self.attempt(session.save if session.save_error else session.file.check)
        return (self.lost, session.save_error) != before

    def why_unsaved(self) -> str:
        """Try a failed save once more, and return why closing now would lose moves, if it would."""
        if self._session.save_error:
            self.check()
        if self.abandoned or not self._session.save_error:
            return ""
        return self.lost or self._session.save_error

    def save_elsewhere(self, place: str) -> str | None:
        """Move the game to a typed folder or file name. Returns what went wrong, if anything."""
        session = self._session
        assert session.file
        try:
            session.file.move_to(Path(place.strip()).expanduser(), session.record)
        except (SaveFailed, RuntimeError) as error:  # An unknown ~user raises RuntimeError.
            return str(error)
        session.save_error = None
        self.moved_to = session.file.path
        return None

    def copy(self) -> Session:
        """Return the game as it stands here, with any unsaved moves, in a new file."""
        original = self._session.file
        assert original
        record = self._session.record
        record = replace(record, started=record.started or original.started)
        file, record = GameFile.copy(original.path, record)
        copy = Session(record, file)
        copy.save()
        # The copy now answers for the unsaved moves, unless it is unsaved and hosted: questions
        # come before a hosted game opens, so that copy may never get another save.
        copy_at_risk = copy.save_error and was_hosted(record)
        self.abandoned = not copy_at_risk
        return copy

    def close(self) -> None:
        """Let go of the file. Unsaved moves go to the home folder, or else to the temporary one."""
        if self.why_unsaved():
            failure = self.save_elsewhere("~")
            if failure:
                self.save_elsewhere(tempfile.gettempdir())
        self._write_pending_notes()
        if self._session.file:
            self._session.file.close()
