"""Long work on a thread, and a bar that shows how far it has got."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Label, ProgressBar

from kcorner.bots import Cancelled
from kcorner.live.background import in_thread

_Answer = TypeVar("_Answer")
Report = Callable[[int, int], None]
"""Takes the steps done and the steps in all. Raises Cancelled once the work isn't wanted."""

_TICK = 0.15  # Seconds. Work that is quicker than this shows no bar, and so no flicker.


class Progress:
    """Runs work on a thread, and calls `on_tick` now and then for as long as it lasts.

    `advice` marks the coach's work, which waits for other advice and for thinking bots.
    """

    def __init__(self, on_tick: Callable[[], None], advice: bool = False) -> None:
        self._on_tick = on_tick
        self._advice = advice
        self.steps = (0, 0)
        """The steps done, and the steps in all."""
        self.slow = False
        """Whether work is under way, and has gone on for long enough to mention."""

    async def run(self, work: Callable[[Report, Callable[[], bool]], _Answer]) -> _Answer:
        """Return the result of `work`, which is given a `Report` and a test for cancellation."""

        def work_with_reports(cancelled: Callable[[], bool]) -> _Answer:
            def report(done: int, total: int) -> None:
                if cancelled():
                    raise Cancelled
                self.steps = (done, total)

            return work(report, cancelled)

        self.steps = (0, 0)
        answer = in_thread(work_with_reports, "advice" if self._advice else "")
        try:
            await asyncio.wait([answer], timeout=_TICK)
            while not answer.done():
                self.slow = True
                self._on_tick()
                await asyncio.wait([answer], timeout=_TICK)
            return answer.result()
        finally:
            answer.cancel()
            self.slow = False


class ProgressView(VerticalGroup):
    """A title, a bar and a count, in the middle of its parent while the work is slow."""

    def __init__(self, progress: Progress, title: str, note: str = "") -> None:
        super().__init__()
        self._progress = progress
        self._title = title
        self._note = note
        self._bar = ProgressBar(total=1, show_percentage=False, show_eta=False)
        self._count = Label()

    def compose(self) -> ComposeResult:
        yield Label(self._title, classes="title", markup=False)
        yield self._bar
        yield self._count
        yield Label(self._note, markup=False)

    def repaint(self) -> None:
        self.display = self._progress.slow
        if self.display:
            done, total = self._progress.steps
            # With no total the bar would animate, and at exactly 0 with no colours it looks full.
            self._bar.update(total=total or 1, progress=done or 0.001)
            self._count.update(f"{done:,} of {total:,}" if total else "", layout=False)
