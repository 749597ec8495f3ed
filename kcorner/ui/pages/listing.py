"""A page with a cursor in a list, of which only the rows in sight are painted."""

from collections.abc import Callable
from functools import partial

from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chrome import follow, scrollbar
from kcorner.ui.draw.rows import Row, paint_row
from kcorner.ui.page import Page


class ListPage(Page):
    cursor = 0
    _top = 0
    _height = 1

    def size(self) -> int:
        """How many rows the cursor can reach."""
        raise NotImplementedError

    def paint_list(
        self, canvas: Canvas, rect: Rect, row_at: Callable[[int], Row], unreachable: int = 0
    ) -> None:
        """The first two columns are the cursor's. `unreachable` more rows follow its last."""
        look, total = self.look, self.size() + unreachable
        self._height = rect.h
        self._top = follow(self._top, self.cursor, rect.h, total)
        for y, at in enumerate(range(self._top, min(total, self._top + rect.h)), rect.y):
            row, line = row_at(at), Rect(rect.x, y, rect.w, 1)
            if at < self.size():
                canvas.button(line, partial(self.click, at))
                if at == self.cursor:
                    canvas.fill(line, look.cursor)
                    canvas.text(rect.x, y, "▶", look.cursor)
                    row = [(text, look.cursor) for text, _ in row]
            paint_row(canvas, rect.x + 2, y, row, rect.w - 2)
        scrollbar(canvas, look, rect, self._top, total)

    def click(self, at: int) -> None:
        """One click picks a row, and another opens it."""
        if at == self.cursor:
            self.perform("confirm")
        else:
            self.move_to(at)

    def move_to(self, at: int) -> None:
        self.cursor = max(0, min(at, self.size() - 1))

    def do_up(self) -> None:
        self.move_to(self.cursor - 1)

    def do_down(self) -> None:
        self.move_to(self.cursor + 1)

    def do_page_up(self) -> None:
        self.move_to(self.cursor - self._height)

    def do_page_down(self) -> None:
        self.move_to(self.cursor + self._height)

    def do_first(self) -> None:
        self.move_to(0)

    def do_last(self) -> None:
        self.move_to(self.size())
