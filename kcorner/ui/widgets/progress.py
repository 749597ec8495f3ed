"""Long work on a thread, with a bar that shows how far it has got."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from kcorner.bots import Cancelled
from kcorner.live.background import in_thread
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.look import Look

_Answer = TypeVar("_Answer")
Report = Callable[[int, int], None]
"""Takes the steps done and the steps in all. Raises Cancelled once the work isn't wanted."""

_TICK = 0.15  # Work that is quicker than this shows no bar, and so no flicker.


class Progress:
    def __init__(self, on_tick: Callable[[], None], advice: bool = False) -> None:
        self._on_tick = on_tick
        self._advice = advice
        self.steps = (0, 0)
        self.slow = False
        """Whether work is under way, and has gone on for long enough to mention."""

    async def run(self, work: Callable[[Report, Callable[[], bool]], _Answer]) -> _Answer:
        def reporting(cancelled: Callable[[], bool]) -> _Answer:
            def report(step: int, steps: int) -> None:
                if cancelled():
                    raise Cancelled
                self.steps = (step, steps)

            return work(report, cancelled)

        self.steps = (0, 0)
        answer = in_thread(reporting, "advice" if self._advice else "")
        try:
            while not (await asyncio.wait([answer], timeout=_TICK))[0]:
                self.slow = True
                self._on_tick()
            return answer.result()
        finally:
            answer.cancel()
            self.slow = False

    def paint(self, canvas: Canvas, look: Look, room: Rect, title: str, note: str = "") -> None:
        if not self.slow:
            return
        (step, steps) = self.steps
        bar = room.centred(40, 4)
        filled = bar.w * step // (steps or 1)
        canvas.centre(room, bar.y, title, look.strong)
        x = canvas.text(bar.x, bar.y + 1, "█" * filled, look.accent)
        canvas.text(x, bar.y + 1, "░" * (bar.w - filled), look.border)
        canvas.centre(room, bar.y + 2, f"{step:,} of {steps:,}" if steps else "", look.muted)
        canvas.centre(room, bar.y + 3, note, look.muted)
