"""What the statistics screen asks of a section: a table, over a pane about the row picked."""

from collections.abc import Callable
from typing import Protocol

from kcorner.history import Summary
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row
from kcorner.ui.widgets.progress import Report


class Section(Protocol):
    TITLE: str
    PICKING: str
    """What picking a row shows, for the footer."""

    @property
    def size(self) -> int:
        """Its rows."""

    def work(self, sessions: list[Summary], report: Report, cancelled: Callable[[], bool]) -> None:
        """Work out what it shows, on a thread, unless that is done. It may be painted meanwhile."""

    def status(self) -> str: ...

    def heading(self, width: int) -> str: ...

    def row(self, look: Look, at: int, width: int) -> Row: ...

    def paint_empty(self, canvas: Canvas, look: Look, room: Rect) -> None:
        """In place of the table, while there are no rows."""

    def paint_detail(self, canvas: Canvas, look: Look, at: int) -> None: ...
