"""The game that this window hosts, and what to ask when its file fails it."""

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
    try:
        file, record = GameFile.open(path)
    except BadFile as error:
        return error
    return Session(record, file)


class Running(Protocol):
    """A host, or a gathering of friends."""

    session: Session
    pace: str
    autosave: Autosave

    def close(self) -> None: ...


class Keeper:
    """`go_on_with` takes a copy of a game to whichever table is right for it."""

    def __init__(self, app: BaseApp, go_on_with: Callable[[Session], None]) -> None:
        self._app = app
        self._go_on_with = go_on_with
        self.running: Running | None = None
        self._running: Worker[None] | None = None
        self.parting_words: list[str] = []
        """Lines to print once the terminal is restored."""

    def start(self, running: Running, run: Callable[[], Coroutine[object, object, None]]) -> None:
        self.running = running
        self._running = start_work(self._app, run)

    def close(self) -> None:
        running = self.running
        self.running = None
        if running and self._running:
            self._running.cancel()
            running.close()
            if path := running.autosave.moved_to:
                self.parting_words.append(f"The game is saved as {path}")

    def when_safe(self, go_on: Callable[[], object]) -> None:
        """Go on at once, or else when the player has said what becomes of any unsaved moves."""
        if not (self.running and (problem := self.running.autosave.why_unsaved())):
            go_on()
            return
        keeping = self.running.autosave
        app = self._app

        def ask_where() -> None:
            from kcorner.ui.widgets.prompt import Prompt  # Only here: it costs start-up time.

            lines = ["Type a folder, or a name for the file."]
            prompt = Prompt("Save somewhere else", lines, "~/", keeping.save_elsewhere)
            app.push_screen(prompt, lambda _: self.when_safe(go_on))

        def give_up() -> None:
            keeping.abandoned = True
            go_on()

        choices = {
            "Save it somewhere else": ask_where,
            "Try again": lambda: self.when_safe(go_on),
            "Leave, and lose the unsaved moves": give_up,
        }
        if isinstance(app.screen, Box):  # Such as this question, asked before.
            app.pop_screen()
        ask(app, "The game is not saved", [as_sentence(problem)], choices)

    def explain_stop(self) -> None:
        assert self.running and self.running.session.file
        keeping = self.running.autosave
        path = self.running.session.file.path
        post = self._app.post_message
        choices = {
            "Leave it, and go to the home screen": lambda: post(GoHome()),
            "Play it here, as the file now stands": lambda: post(Resume(path)),
            "Play on from this position, in a copy": lambda: self._go_on_with(keeping.copy()),
        }
        lines = [as_sentence(keeping.lost), "Nothing has been overwritten."]
        ask(self._app, "This window has stopped", lines, choices)

    def offer_recovery(self, error: BadFile, declined: Callable[[], object] = lambda: None) -> None:
        def recover() -> None:
            file, record = GameFile.recover(error)
            self._go_on_with(Session(record, file))

        lines = [str(error)]
        choices = {}
        if error.good:
            lines += [
                "",
                "You can go on from the last good move, in a copy. This file stays as it is.",
            ]
            choices = {"Go on in a copy": recover, "Leave it": declined}
        ask(self._app, "This game can't be opened", lines, choices, declined)
