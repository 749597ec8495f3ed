"""A page of rows in one pane, which scrolls when they don't fit."""

from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import pane, scrollbar, title_bar
from kcorner.ui.draw.rows import Row, paint_rows
from kcorner.ui.page import FooterKey, Page, body_of

_WIDEST = 100


class ScrollPage(Page):
    top = 0
    _height = 1
    _total = 0

    def titles(self) -> tuple[str, str, str]:
        """The title bar's title and detail, and the pane's title."""
        raise NotImplementedError

    def rows(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def status(self) -> str:
        return "There is more below." * (self.top + self._height < self._total)

    def own_keys(self) -> list[FooterKey]:
        return [("any.back", "back")]

    def paint(self, canvas: Canvas) -> None:
        title, detail, heading = self.titles()
        title_bar(canvas, self.look, title, detail)
        inside = pane(canvas, self.look, body_of(canvas), heading)
        room = inside.centred(min(_WIDEST, inside.w - 2), inside.h)
        rows = self.rows(room.w, room.h)
        self._height, self._total = room.h, len(rows)
        self._scroll(0)
        paint_rows(canvas, room, rows[self.top :])
        scrollbar(canvas, self.look, inside, self.top, len(rows))
        self.paint_status(canvas, self.status())

    def footer(self) -> list[FooterKey]:
        return [("any.up any.down", "scroll")] * (self._total > self._height) + self.own_keys()

    def do_up(self) -> None:
        self._scroll(-1)

    def do_down(self) -> None:
        self._scroll(1)

    def do_page_up(self) -> None:
        self._scroll(1 - self._height)

    def do_page_down(self) -> None:
        self._scroll(self._height - 1)

    def do_first(self) -> None:
        self._scroll(-self._total)

    def do_last(self) -> None:
        self._scroll(self._total)

    def _scroll(self, rows: int) -> None:
        self.top = max(0, min(self.top + rows, self._total - self._height))
