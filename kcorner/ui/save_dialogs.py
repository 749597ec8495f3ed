"""The game that this window runs, and the questions to ask when its file is in trouble."""

from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Protocol

from textual.worker import Worker

from kcorner.core.text import as_sentence
from kcorner.live.autosave import Autosave
from kcorner.live.session import Session
from kcorner.storage.saves import BadFile, GameFile
from kcorner.ui.widgets.base_app import BaseApp, start_work
from kcorner.ui.widgets.dialogs import Box, ask
from kcorner.ui.widgets.messages import GoHome, Resume


def open_session(path: Path) -> Session | BadFile:
    """Open a saved game, or return the error that says why it can't be opened."""
    try:
        file, record = GameFile.open(path)
    except BadFile as error:
        return error
    return Session(record, file)


class Running(Protocol):
    """What the app needs of a `Runner` or a `Room`."""

    pace: str

    @property
    def autosave(self) -> Autosave | None:
        """The guard of the game's file. A club has none between games."""

    def close(self) -> None: ...


class CurrentGame:
    """The game that is running in this window, if any, with the dialogs about its file.

    `resume` takes a copy of a game to whichever table is right for it.
    """

    def __init__(self, app: BaseApp, resume: Callable[[Session], None]) -> None:
        self._app = app
        self._resume = resume
        self.running: Running | None = None
        self._worker: Worker[None] | None = None
        self.parting_words: list[str] = []
        """Lines to print once the terminal is restored."""

    def start(self, running: Running, run: Callable[[], Coroutine[object, object, None]]) -> None:
        """Make that the current game, and start `run` as a worker of the app."""
        self.running = running
        self._worker = start_work(self._app, run)

    def close(self) -> None:
        """Stop the game and close its file, with no questions."""
        running = self.running
        self.running = None
        if running and self._worker:
            self._worker.cancel()
            autosave = running.autosave
            running.close()
            if autosave and (path := autosave.moved_to):
                self.parting_words.append(f"The game is saved as {path}")

    def when_saved(self, go_on: Callable[[], object]) -> None:
        """Call `go_on` at once, or else when the player has said what becomes of unsaved moves."""
        autosave = self.running.autosave if self.running else None
        if autosave and (problem := autosave.why_unsaved()):
            self._ask_about_unsaved(autosave, problem, go_on)
        else:
            go_on()

    def _ask_about_unsaved(
        self, autosave: Autosave, problem: str, go_on: Callable[[], object]
    ) -> None:
        app = self._app

        def ask_where() -> None:
            from kcorner.ui.widgets.prompt import Prompt  # It costs start-up time.

            lines = ["Type a folder, or a name for the file."]
            prompt = Prompt("Save somewhere else", lines, "~/", autosave.save_elsewhere)
            app.push_screen(prompt, lambda _: self.when_saved(go_on))

        def give_up() -> None:
            autosave.abandoned = True
            go_on()

        choices = {
            "Save it somewhere else": ask_where,
            "Try again": lambda: self.when_saved(go_on),
            "Leave, and lose the unsaved moves": give_up,
        }
        if isinstance(app.screen, Box):  # It may be this same question, asked before.
            app.pop_screen()
        ask(app, "The game is not saved", [as_sentence(problem)], choices)

    def explain_stop(self) -> None:
        """Say that another window or an edit has taken the game's file, and offer the ways on."""
        autosave = self.running.autosave if self.running else None
        if not autosave:  # A named club has put the game aside, and gone on.
            return
        path = autosave.path
        post = self._app.post_message
        choices = {
            "Leave it, and go to the home screen": lambda: post(GoHome()),
            "Play it here, as the file now stands": lambda: post(Resume(path)),
            "Play on from this position, in a copy": lambda: self._resume(autosave.copy()),
        }
        lines = [as_sentence(autosave.lost), "Nothing has been overwritten."]
        ask(self._app, "This window has stopped", lines, choices)

    def offer_recovery(self, error: BadFile, declined: Callable[[], object] = lambda: None) -> None:
        """Say why a game can't be opened, and offer a copy of any part of it that is sound."""

        def recover() -> None:
            file, record = GameFile.recover(error)
            self._resume(Session(record, file))

        lines = [str(error)]
        choices = {}
        if error.good and error.good.finished:
            lines += ["", "You can keep what is sound, in a copy. This file stays as it is."]
            choices = {"Keep it in a copy": recover, "Leave it": declined}
        elif error.good:
            lines += [
                "",
                "You can go on from the last good move, in a copy. This file stays as it is.",
            ]
            choices = {"Go on in a copy": recover, "Leave it": declined}
        ask(self._app, "This game can't be opened", lines, choices, declined)
