"""Long text and long lists, of which only the rows in sight are painted.

A stock `DataTable` takes 470 ms to open 1,000 rows, and an `OptionList` 180 ms.
"""

from collections.abc import Callable, Iterable, Sequence

from textual import events, getters
from textual.geometry import Offset, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chrome import follow, pane, scrollbar
from kcorner.ui.draw.rows import Row, paint_row
from kcorner.ui.terminal.styles import strip_of
from kcorner.ui.widgets.base_app import BaseApp, bindings, page_of
from kcorner.ui.widgets.page import FooterKey, Page, ResultT
from kcorner.ui.widgets.pane import Pane


def paint_thumb(canvas: Canvas, view: ScrollView) -> None:
    """On the right edge of the pane around the view, where a stock scrollbar can't lie."""
    assert isinstance(view.app, BaseApp)
    _, y, _, height = view.virtual_region
    beside = Rect(0, y, canvas.area.w - 1, height)
    scrollbar(canvas, view.app.look, beside, view.scroll_offset.y, view.virtual_size.height)


class _Rows(ScrollView, can_focus=True, inherit_bindings=False):
    app = getters.app(BaseApp)
    BINDINGS = bindings(
        "any.up any.down any.wheel_up any.wheel_down any.page_up any.page_down any.first any.last",
        up="step(-1)",
        down="step(1)",
        page_up="leaf(-1)",
        page_down="leaf(1)",
        first="step(-1_000_000)",
        last="step(1_000_000)",
    )  # fmt: skip

    def paint_line(self, canvas: Canvas, at: int) -> None:
        raise NotImplementedError

    def measure(self) -> None:
        """Bring `virtual_size` and the scroll position up to date."""
        raise NotImplementedError

    def repaint(self) -> None:
        if self.size and not page_of(self).too_small:
            self.measure()
            self.refresh()

    def on_resize(self) -> None:
        page_of(self).redraw()

    def render_line(self, y: int) -> Strip:
        look = self.app.look
        at = self.scroll_offset.y + y
        canvas = Canvas(self.size.width, 1, look.text, look.ascii_only)
        if at < self.virtual_size.height and not page_of(self).too_small:
            self.paint_line(canvas, at)
        return strip_of(canvas, 0)


class TextView(_Rows):
    """`make_rows` takes the width and the height that they have."""

    def __init__(self, make_rows: Callable[[int, int], Sequence[Row]]) -> None:
        super().__init__()
        self._make_rows = make_rows
        self._rows: Sequence[Row] = ()

    def measure(self) -> None:
        self._rows = self._make_rows(*self.size)
        self.virtual_size = Size(self.size.width, len(self._rows))
        self.action_step(0)

    def paint_line(self, canvas: Canvas, at: int) -> None:
        paint_row(canvas, 0, 0, self._rows[at], canvas.area.w)

    def action_step(self, rows: int) -> None:
        self.scroll_y += rows

    def action_leaf(self, pages: int) -> None:
        self.action_step(pages * (self.size.height - 1))


class LongList(_Rows):
    """A cursor among `count()` items. The first two columns are the cursor's.

    `row_at` takes a row and a width. `unreachable` more rows follow the last item's.
    """

    def __init__(
        self, count: Callable[[], int], row_at: Callable[[int, int], Row], unreachable: int = 0
    ) -> None:
        super().__init__()
        self._count = count
        self._row_at = row_at
        self._unreachable = unreachable
        self.cursor = 0

    @property
    def cursor_screen_offset(self) -> Offset | None:
        row = self.rows_of(self.cursor).start - self.scroll_offset.y if self._count() else None
        return None if row is None else self.region.offset + Offset(0, row)

    def rows_of(self, item: int) -> range:
        return range(item, item + 1)

    def move_to(self, item: int) -> None:
        self.cursor = max(0, min(item, self._count() - 1))

    def repaint(self) -> None:
        # An empty one leaves its room to a message. It can't be hidden, since it has the focus.
        self.set_class(not (self._count() or self._unreachable), "-empty")
        super().repaint()

    def measure(self) -> None:
        count = self._count()
        total = (self.rows_of(count - 1).stop if count else 0) + self._unreachable
        self.virtual_size, top = Size(self.size.width, total), self.scroll_offset.y
        for row in reversed(self.rows_of(self.cursor) if count else range(1)):
            top = follow(top, row, self.size.height, total)
        self.scroll_y = top

    def paint_line(self, canvas: Canvas, at: int) -> None:
        look = self.app.look
        width = canvas.area.w - 2
        if at >= self.rows_of(self._count() - 1).stop + self._unreachable:
            return  # The list has shrunk since it was measured.
        row = self._row_at(at, width)
        if self._count() and at == self.rows_of(self.cursor).start:
            canvas.fill(canvas.area, look.cursor)
            canvas.text(0, 0, "▶", look.cursor)
            row = [(text, look.cursor) for text, _ in row]
        paint_row(canvas, 2, 0, row, width)

    def action_step(self, items: int) -> None:
        self.move_to(self.cursor + items)

    def action_leaf(self, pages: int) -> None:
        self.action_step(pages * self.size.height)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """One click picks an item, and another opens it."""
        event.stop()
        row = self.scroll_offset.y + event.y
        item = next((at for at in range(self._count()) if row in self.rows_of(at)), None)
        if item == self.cursor:
            self.app.call_later(self.app.perform, "any.confirm")
        elif item is not None:
            self.move_to(item)


class TextPage(Page[ResultT]):
    """A page of rows in one pane, which scrolls when they don't fit."""

    HEADING = ""

    def rows(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def own_keys(self) -> list[FooterKey]:
        return [("any.back", "back")]

    def compose_body(self) -> Iterable[Widget]:
        self._text = TextView(self.rows)
        yield Pane(self._paint_frame, self._text, id="text")

    def status(self) -> str:
        return "There is more below." if self._text.scroll_y < self._text.max_scroll_y else ""

    def footer(self) -> list[FooterKey]:
        return [("any.up any.down", "scroll" if self._text.max_scroll_y else ""), *self.own_keys()]

    def _paint_frame(self, canvas: Canvas) -> None:
        pane(canvas, self.look, canvas.area, self.HEADING)
        paint_thumb(canvas, self._text)
