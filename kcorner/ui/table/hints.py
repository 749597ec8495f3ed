"""A hint at the table: thinking of it, pointing at its move, and dropping it."""

from collections.abc import Callable, Sequence
from typing import Generic

from textual.worker import Worker

from kcorner.controls.base import Controls
from kcorner.core.game import MoveT, ViewT
from kcorner.core.text import as_sentence
from kcorner.live.background import in_thread
from kcorner.ui.table.log import Aside, LogPane
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.page import Page


class Hints(Generic[ViewT, MoveT]):
    """`phrase` words a hint's first move, and `on_found` runs before that move is selected."""

    def __init__(
        self,
        page: Page[None],
        controls: Controls[ViewT, MoveT],
        log: LogPane,
        phrase: Callable[[MoveT], str],
        on_found: Callable[[], None],
    ) -> None:
        self._page = page
        self._controls = controls
        self._log = log
        self._phrase = phrase
        self._on_found = on_found
        self._thinking: Worker[None] | None = None
        self.way_out: Sequence[MoveT] = ()
        """For Enter to play."""

    @property
    def showing(self) -> bool:
        """A lesson's words, and a goal's, have the log's room in place of a hint."""
        return self._thinking is not None

    def ask(self) -> None:
        self._log.aside = Aside("Hint", ["Thinking…"])
        self._thinking = start_work(self._page, self._give)

    def drop(self) -> None:
        self._controls.hinted = None
        if self._thinking:
            self._thinking.cancel()
            self._thinking = None
            self._log.aside = None
            self.way_out = ()

    def point_at(self, move: MoveT) -> None:
        self._on_found()
        self._controls.point_at(move)
        self._controls.hinted = move
        self._page.app.guard.arrive(now())  # Enter now means something new.

    async def _give(self) -> None:
        from kcorner.coach import hint  # Only here: the bots cost start-up time.

        controls = self._controls
        game = controls.update.record.game
        view = controls.view
        found = await in_thread(lambda cancelled: hint(game, view, cancelled=cancelled), "advice")
        phrases = [as_sentence(game.phrase(move)) for move in found.moves]
        words = [as_sentence(self._phrase(found.moves[0])), as_sentence(found.reason)]
        if found.goes_out and not controls.assisted:
            words = phrases[:1]  # Its reason would give the way out away.
        elif found.goes_out:
            words = ["You can go out!", *(f"{at}. {p[:-1]}" for at, p in enumerate(phrases, 1))]
            self.way_out = found.moves if controls.may_play_through(found.moves) else ()
        self.point_at(found.moves[0])
        self._log.aside = Aside("Hint", words)
        self._page.redraw()
