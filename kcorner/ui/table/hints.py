"""A hint at the table: thinking of it, pointing at its move, and dropping it."""

from collections.abc import Callable, Sequence
from typing import Generic

from textual.worker import Worker

from kcorner.controls.base import Controls
from kcorner.core.game import MoveT, ViewT
from kcorner.core.text import as_sentence
from kcorner.live.background import in_thread
from kcorner.ui.table.log import LogPane, TextPanel
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.page import Page


class Hints(Generic[ViewT, MoveT]):
    """Works out a hint in the background, shows it in the Log pane and selects its move.

    `phrase` words a hint's first move, and `on_found` runs before that move is selected.
    """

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
        self._worker: Worker[None] | None = None
        self.winning_moves: Sequence[MoveT] = ()
        """The moves with which the hint goes out, if Enter may play them all."""

    @property
    def showing(self) -> bool:
        """Whether the Log pane shows a hint, as opposed to a lesson, a goal or only the log."""
        return self._worker is not None

    def ask(self) -> None:
        """Start to work out a hint."""
        self._show(["Thinking…"])
        self._worker = start_work(self._page, self._work_out_and_show)

    def drop(self) -> None:
        """Remove the hint, or stop working it out."""
        self._controls.hinted = None
        if self._worker:
            self._worker.cancel()
            self._worker = None
            self._log.panel = None
            self.winning_moves = ()

    def point_at(self, move: MoveT) -> None:
        """Select a move, so that Enter makes it."""
        self._on_found()
        self._controls.point_at(move)
        self._controls.hinted = move
        self._page.app.guard.note_question(now())  # Enter now means something new.

    async def _work_out_and_show(self) -> None:
        from kcorner.coach import hint  # The bots cost start-up time.

        controls = self._controls
        game = controls.update.record.game
        view = controls.view
        found = await in_thread(lambda cancelled: hint(game, view, cancelled=cancelled), "advice")
        phrases = [as_sentence(game.describe_move(move)) for move in found.moves]
        if not found.goes_out:
            paragraphs = [as_sentence(self._phrase(found.moves[0])), as_sentence(found.reason)]
        elif controls.assisted:
            paragraphs = ["You can go out!"]
            for number, phrase in enumerate(phrases, 1):
                paragraphs.append(f"{number}. {phrase[:-1]}")  # A step has no full stop.
            self.winning_moves = found.moves if controls.may_play_through(found.moves) else ()
        else:
            paragraphs = phrases[:1]  # The reason would give away that the player can go out.
        self.point_at(found.moves[0])
        self._show(paragraphs)
        self._page.redraw()

    def _show(self, paragraphs: Sequence[str]) -> None:
        self._log.show_panel(TextPanel("Hint", paragraphs, is_advice=True))
