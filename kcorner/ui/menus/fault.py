"""The lines under a form that say why its rules can't be played."""

from collections.abc import Callable

from kcorner.core.text import as_sentence
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.rows import Row, paint_rows, prose
from kcorner.ui.widgets.pane import Pane


class FaultPane(Pane):
    """It takes no room while `fault` gives nothing."""

    def __init__(self, fault: Callable[[], str]) -> None:
        self._fault = fault
        super().__init__(height=lambda room: len(self._rows(room.width - 2)))

    def paint(self, canvas: Canvas) -> None:
        room = canvas.area.inset(1, 0)
        paint_rows(canvas, room, self._rows(room.w))

    def _rows(self, width: int) -> list[Row]:
        fault = self._fault()
        return prose(self.look, [as_sentence(fault)], width, self.look.bad) if fault else []
