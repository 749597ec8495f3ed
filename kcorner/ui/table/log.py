"""The Log pane, which also lends its room to a hint or a lesson."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from kcorner.core.game import Line
from kcorner.live.seat import Remark
from kcorner.ui.draw.canvas import Canvas, wrap
from kcorner.ui.draw.chrome import edge_ink, pane, scrollbar
from kcorner.ui.draw.rows import in_sentences, paint_row, paint_rows, prose, sentence
from kcorner.ui.table.entries import newest_first
from kcorner.ui.widgets.base_app import page_of
from kcorner.ui.widgets.pane import Pane


class Aside(NamedTuple):
    title: str
    paragraphs: Sequence[str]


def with_remarks(lines: Sequence[Line], remarks: Sequence[Remark]) -> list[Line]:
    merged = list(lines)
    for remark in reversed(remarks):
        merged.insert(min(remark.after, len(lines)), Line(None, remark.text))
    return merged


class LogPane(Pane, can_focus=True):
    """What happened since the viewer's own last line is bright, and the rest is muted."""

    def __init__(self) -> None:
        super().__init__(id="log")
        self.aside: Aside | None = None
        self.shares_edge = False
        """Whether its top edge is also the bottom edge of any pane above."""
        self._lines: Sequence[Line] = ()
        self._fresh_from = 0
        self._back = 0  # Rows scrolled up from the newest.
        self._aside_top = 0
        self._painted_for: object = None

    def show(self, lines: Sequence[Line], viewer: int | None) -> None:
        self._lines = lines
        self._back = 0
        self._aside_top = 0
        self._painted_for = None
        own = [at for at, line in enumerate(lines) if line.seat == viewer]
        since = len(lines) if viewer is None else own[-1] + 1 if own else 0
        self._fresh_from = min(since, len(lines) - 1)

    def step(self, rows: int) -> None:
        if self.aside:
            self._aside_top = max(0, self._aside_top + rows)
        else:
            self._back = max(0, self._back - rows)

    def wants(self, width: int) -> int:
        """The height that it needs just now, if a neighbour can give way."""
        if self.aside:
            return len(prose(self.look, self.aside.paragraphs, width - 4, self.look.text)) + 2
        return 8 if self.is_focused or self._back else 3

    def repaint(self) -> None:
        """Most keys leave it as it is, and wrapping its lines is up to a third of their time."""
        if self._painted_for != self._state():
            super().repaint()

    def _state(self) -> object:
        place = self.outer_size, self.virtual_region.y, page_of(self).too_small
        return self.look, place, self.is_focused, self.aside, self._back, self._aside_top

    def paint(self, canvas: Canvas) -> None:
        if self.aside:
            self._paint_aside(canvas, self.aside)
        else:
            self._paint_lines(canvas)
        self._painted_for = self._state()
        if self.shares_edge and self.virtual_region.y:
            edge = edge_ink(self.look, self.is_focused or bool(self.aside))
            canvas.text(0, 0, "├", edge)
            canvas.text(canvas.area.w - 1, 0, "┤", edge)

    def _paint_aside(self, canvas: Canvas, aside: Aside) -> None:
        look = self.look
        inside = pane(canvas, look, canvas.area, aside.title, focused=True)
        words = in_sentences(look, aside.paragraphs, inside.w - 2, look.text)
        if len(words) > inside.h:
            words = prose(look, aside.paragraphs, inside.w - 2, look.text)
        self._aside_top = min(self._aside_top, max(0, len(words) - inside.h))
        paint_rows(canvas, inside.inset(1, 0), words[self._aside_top :])
        scrollbar(canvas, look, inside, self._aside_top, len(words))

    def _paint_lines(self, canvas: Canvas) -> None:
        look = self.look
        scrolling = self.is_focused or self._back
        inside = pane(canvas, look, canvas.area, "Log", focused=self.is_focused)
        entries = islice(newest_first(self._lines), None if scrolling else inside.h)
        rows = [
            (last, row) for last, text in [*entries][::-1] for row in wrap(text, inside.w - 1, 2)
        ]
        self._back = min(self._back, max(0, len(rows) - inside.h))
        top = max(0, len(rows) - inside.h - self._back)
        for y, (line, text) in enumerate(rows[top : top + inside.h], inside.y):
            ink = look.text if line >= self._fresh_from else look.muted
            paint_row(canvas, inside.x + 1, y, sentence(look, text, ink), inside.w - 1)
        if scrolling:
            scrollbar(canvas, look, inside, top, len(rows))
        if self.is_focused:
            canvas.cursor = (inside.x + 1, inside.bottom - 1)
