"""Keeping a live game safe: failed saves, and a file that is no longer this window's."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kcorner.saves import GameFile, SaveFailed, Superseded
from kcorner.session import Session
from kcorner.ui import opening
from kcorner.ui.page import as_sentence
from kcorner.ui.pages.dialogs import Dialog, Prompt
from kcorner.ui.shell import Shell


class Keeper:
    def __init__(self, shell: Shell, session: Session) -> None:
        self._shell, self._session = shell, session
        self.lost: str | None = None
        """Why this window may no longer change the game."""
        self._given_up = False
        self._question: Dialog | None = None

    @property
    def warning(self) -> str:
        error = self._session.save_error
        return self.lost or (f"NOT SAVED: {error}" if error else "")

    def attempt(self, change: Callable[[], None]) -> bool:
        """Change the session, unless its file has been taken over or edited."""
        try:
            change()
        except Superseded as error:
            self._lose(error)
            return False
        return True

    def watch(self) -> None:
        """Notice a takeover, and retry a save that failed."""
        session = self._session
        if session.file and not self.lost:
            self.attempt(session.save if session.save_error else session.file.check)

    def may_close(self, go_on: Callable[[], None]) -> bool:
        session = self._session
        if self._saved_on_retry() or self._given_up:
            return True

        def give_up() -> None:
            self._given_up = True
            go_on()

        if self._question in self._shell.pages:
            self._shell.back_to(self._question)
            self._shell.back()
        self._question = Dialog(
            self._shell,
            "The game is not saved",
            [as_sentence(self.lost or session.save_error or "")],
            [
                ("Save it somewhere else", lambda: self._ask_where(go_on)),
                ("Try again", go_on),
                ("Leave, and lose the unsaved moves", give_up),
            ],
        )
        self._shell.open(self._question)
        return False

    def close(self) -> None:
        """With nobody left to ask, as after a hang-up, unsaved moves go wherever they can."""
        session = self._session
        if not session.file:
            return
        if not (self._saved_on_retry() or self._given_up):
            any(not self._save_to(place) for place in ("~", tempfile.gettempdir()))
        session.file.close()

    def _saved_on_retry(self) -> bool:
        if self._session.save_error and not self.lost:
            with suppress(Superseded):
                self._session.save()
        return not self._session.save_error

    def _ask_where(self, go_on: Callable[[], None]) -> None:
        def accept(place: str) -> str | None:
            if not (problem := self._save_to(place)):
                go_on()
            return problem

        lines = ["Type a folder, or a name for the file."]
        self._shell.open(Prompt(self._shell, "Save somewhere else", lines, "~/", accept))

    def _save_to(self, place: str) -> str | None:
        session = self._session
        assert session.file
        try:
            session.file.move_to(Path(place.strip()).expanduser(), session.record)
        except (SaveFailed, RuntimeError) as error:  # The second is an unknown ~user.
            return str(error)
        session.save_error = None
        self._shell.parting.append(f"The game is saved as {session.file.path}")
        return None

    def _lose(self, error: Superseded) -> None:
        self.lost = as_sentence(str(error))
        self.explain_loss()

    def explain_loss(self) -> None:
        shell, session = self._shell, self._session
        assert session.file
        path = session.file.path

        def copy() -> None:
            self._given_up = True  # The copy carries any moves that were not saved.
            file, record = GameFile.copy(path, session.record)
            opening.sit_down(shell, Session(record, file))

        choices = [
            ("Leave it, and go to the home screen", shell.go_home),
            ("Play it here, as the file now stands", lambda: opening.resume(shell, path)),
            ("Play on from this position, in a copy", copy),
        ]
        lines = [self.lost or "", "Nothing has been overwritten."]
        shell.open(Dialog(shell, "This window has stopped", lines, choices))
