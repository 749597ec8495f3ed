"""The Log pane, which also lends its room to a hint or a lesson."""

from collections.abc import Sequence
from typing import NamedTuple

from kcorner.game import Line
from kcorner.ui.draw.canvas import Canvas, Rect, wrap
from kcorner.ui.draw.chrome import pane, scrollbar
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import paint_row, paint_rows, prose, sentence


class Aside(NamedTuple):
    title: str
    paragraphs: Sequence[str]


class Log:
    """What happened since the viewer's own last line is bright, and the rest is muted."""

    def __init__(self) -> None:
        self.aside: Aside | None = None
        self.focused = False
        self._lines: Sequence[Line] = ()
        self._fresh_from = 0
        self._back = 0  # Rows scrolled up from the newest.
        self._aside_top = 0
        self._wrapped: tuple[int, list[tuple[int, str]]] | None = None

    def update(self, lines: Sequence[Line], viewer: int | None) -> None:
        self._lines, self._back, self._aside_top, self._wrapped = lines, 0, 0, None
        own = [at for at, line in enumerate(lines) if line.seat == viewer]
        since = len(lines) if viewer is None else own[-1] + 1 if own else 0
        self._fresh_from = min(since, len(lines) - 1)

    def scroll(self, rows: int) -> None:
        if self.aside:
            self._aside_top = max(0, self._aside_top + rows)
        else:
            self._back = max(0, self._back - rows)

    def wants(self, look: Look, width: int) -> int:
        """The height that its pane needs just now, if a neighbour can give way."""
        if self.aside:
            return len(prose(look, self.aside.paragraphs, width - 4, look.text)) + 2
        return 8 if self.focused or self._back else 3

    def paint(self, canvas: Canvas, look: Look, rect: Rect) -> None:
        if self.aside:
            inside = pane(canvas, look, rect, self.aside.title, focused=True).inset(1, 0)
            words = prose(look, self.aside.paragraphs, inside.w, look.text)
            self._aside_top = min(self._aside_top, max(0, len(words) - inside.h))
            paint_rows(canvas, inside, words[self._aside_top :])
            scrollbar(canvas, look, rect.inset(), self._aside_top, len(words))
            return
        inside = pane(canvas, look, rect, "Log", focused=self.focused)
        rows = self._rows(inside.w - 1)
        self._back = min(self._back, max(0, len(rows) - inside.h))
        top = max(0, len(rows) - inside.h - self._back)
        for y, (line, text) in enumerate(rows[top : top + inside.h], inside.y):
            ink = look.text if line >= self._fresh_from else look.muted
            paint_row(canvas, inside.x + 1, y, sentence(look, text, ink), inside.w - 1)
        if self.focused or self._back:
            scrollbar(canvas, look, inside, top, len(rows))

    def _rows(self, width: int) -> list[tuple[int, str]]:
        if not self._wrapped or self._wrapped[0] != width:
            lines = enumerate(self._lines)
            self._wrapped = (
                width,
                [(at, row) for at, line in lines for row in wrap(line.text, width, 2)],
            )
        return self._wrapped[1]
