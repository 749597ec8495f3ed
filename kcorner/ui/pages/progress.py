"""Long work on a thread, with a bar that shows how far it has got."""

from collections.abc import Callable
from typing import TypeVar

from kcorner.ai import Cancelled
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.page import Page, Task

_Answer = TypeVar("_Answer")
Report = Callable[[int, int], None]
"""Takes the steps done and the steps in all. Raises Cancelled once the work isn't wanted."""

_TICK = 0.15  # Work that is quicker than this shows no bar, and so no flicker.


class Progress:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._work, self._timer = Task(), Task()
        self._steps = (0, 0)
        self._overdue = False

    @property
    def slow(self) -> bool:
        """Whether work is under way, and has gone on for long enough to mention."""
        return self._overdue and not self._work.cancelled

    def start(
        self,
        work: Callable[[Report, Callable[[], bool]], _Answer],
        done: Callable[[_Answer], object],
    ) -> None:
        """In place of any earlier work. The page calls it off by being covered or closed."""

        def run(cancelled: Callable[[], bool]) -> _Answer:
            def report(step: int, steps: int) -> None:
                if cancelled():
                    raise Cancelled
                self._steps = (step, steps)

            return work(report, cancelled)

        def finish(answer: _Answer) -> None:
            self.stop()
            done(answer)

        self.stop()
        self._work = self._page.think(run, finish)
        self._timer = self._page.later(_TICK, self._tick)

    def stop(self) -> None:
        self._work.cancel()
        self._timer.cancel()
        self._steps, self._overdue = (0, 0), False

    def _tick(self) -> None:
        self._overdue = True
        self._timer = self._page.later(_TICK, self._tick)

    def paint(self, canvas: Canvas, room: Rect, title: str, note: str = "") -> None:
        if not self.slow:
            return
        look, (step, steps) = self._page.look, self._steps
        bar = room.centred(40, 4)
        filled = bar.w * step // (steps or 1)
        canvas.centre(room, bar.y, title, look.strong)
        x = canvas.text(bar.x, bar.y + 1, "█" * filled, look.accent)
        canvas.text(x, bar.y + 1, "░" * (bar.w - filled), look.border)
        canvas.centre(room, bar.y + 2, f"{step:,} of {steps:,}" * bool(steps), look.muted)
        canvas.centre(room, bar.y + 3, note, look.muted)
