"""A hint at the table: thinking of it, pointing at its move, and dropping it."""

from collections.abc import Callable, Sequence
from typing import Generic

from textual.worker import Worker

from kcorner.controls.base import Controls
from kcorner.core.game import MoveT, ViewT
from kcorner.presentation.hints import worded_hint
from kcorner.ui.table.log import LogPane, TextPanel
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.page import Page


class Hints(Generic[ViewT, MoveT]):
    """Works out a hint in the background, shows it in the Log pane and selects its move.

    `on_found` runs before that move is selected.
    """

    def __init__(
        self,
        page: Page[None],
        controls: Controls[ViewT, MoveT],
        log: LogPane,
        on_found: Callable[[], None],
    ) -> None:
        self._page = page
        self._controls = controls
        self._log = log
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
        found = await worded_hint(self._controls)
        self.winning_moves = found.winning_moves
        self.point_at(found.move)
        self._show(found.paragraphs)
        self._page.redraw()

    def _show(self, paragraphs: Sequence[str]) -> None:
        self._log.show_panel(TextPanel("Hint", paragraphs, is_advice=True))
