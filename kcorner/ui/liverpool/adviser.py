"""Asking `expert` about each of the viewer's choices, so that the assists agree with the hint."""

import asyncio

from kcorner.controls.liverpool.advice import advise_in_background
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View
from kcorner.ui.table.flow import GameFlow
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.page import Page

_FRAME_POLL = 0.01  # Seconds.
_TIME_TO_NOTICE = 0.1  # Seconds. Nobody has acted on a cursor that stood for less.


class AdviceWorker:
    """Works out the advice on a position in the background, and hands it to the controls."""

    def __init__(
        self, page: Page[None], controls: LiverpoolControls, flow: GameFlow[View, Move]
    ) -> None:
        self._page = page
        self._controls = controls
        self._flow = flow
        self._table_drawn = False
        controls.is_challenge = lambda: flow.goal is not None
        controls.has_adviser = lambda: flow.goal is None

    def position_changed(self) -> None:
        """Start on the new position, if it needs advice, in place of any earlier one."""
        if not self._table_drawn or self._controls.advice.is_awaited(self._controls.update):
            start_work(self._page, self._work_out_and_show)

    async def _work_out_and_show(self) -> None:
        await self._wait_for_first_frame()
        controls = self._controls
        update = controls.update
        if not controls.advice.is_awaited(update):
            return
        asked_at = now()
        advice = await advise_in_background(update)
        offered = controls.offered()
        controls.take_advice(update, advice)
        if controls.offered() != offered and now() - asked_at > _TIME_TO_NOTICE:
            self._page.app.guard.note_question(now())  # A key now means something new.
        self._page.redraw()
        if controls.auto_answering:  # A buy has been waiting to be offered or passed.
            self._page.call_later(self._proceed)

    async def _proceed(self) -> None:
        await self._flow.proceed()
        self._page.redraw()

    async def _wait_for_first_frame(self) -> None:
        """Let the table be seen before NumPy starts to load."""
        if not self._table_drawn:
            self._page.redraw()
            while self._page.app.work_waiting.is_set():
                await asyncio.sleep(_FRAME_POLL)
            self._table_drawn = True
