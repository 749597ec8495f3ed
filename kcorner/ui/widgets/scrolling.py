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
from kcorner.ui.draw.chrome import follow, paint_frame, paint_scrollbar
from kcorner.ui.draw.rows import Row, paint_row
from kcorner.ui.terminal.styles import strip_of
from kcorner.ui.widgets.base_app import BaseApp, page_of
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.page import FooterKey, Page, ResultT
from kcorner.ui.widgets.pane import Pane

_CURSOR_COLUMNS = 2


def paint_thumb(canvas: Canvas, view: ScrollView) -> None:
    """Paint a view's scrollbar on the frame of the pane round it, where a stock one can't lie."""
    assert isinstance(view.app, BaseApp)
    place = view.virtual_region
    beside = Rect(0, place.y, canvas.width - 1, place.height)
    paint_scrollbar(canvas, view.app.look, beside, view.scroll_offset.y, view.virtual_size.height)


class _RowView(ScrollView, can_focus=True, inherit_bindings=False):
    """A scrolling view that paints each row by itself, when it comes into sight."""

    app = getters.app(BaseApp)
    BINDINGS = bindings(
        "any.up any.down any.wheel_up any.wheel_down any.page_up any.page_down any.first any.last",
        up="step(-1)",
        down="step(1)",
        page_up="turn_page(-1)",
        page_down="turn_page(1)",
        first="step(-1_000_000)",
        last="step(1_000_000)",
    )

    def paint_line(self, canvas: Canvas, index: int) -> None:
        """Paint one row, on a canvas that is one cell high."""
        raise NotImplementedError

    def measure(self) -> None:
        """Bring `virtual_size` and the scroll position up to date."""
        raise NotImplementedError

    def repaint(self) -> None:
        if self.size and not page_of(self).too_small:
            self.measure()
            self.refresh()

    def render_line(self, y: int) -> Strip:
        look = self.app.look
        index = self.scroll_offset.y + y
        canvas = Canvas(self.size.width, 1, look.text, look.ascii_only)
        if index < self.virtual_size.height and not page_of(self).too_small:
            self.paint_line(canvas, index)
        return strip_of(canvas, 0)


class TextView(_RowView):
    """Scrolling text, whose rows come from `make_rows(width, height)`."""

    def __init__(self, make_rows: Callable[[int, int], Sequence[Row]]) -> None:
        super().__init__()
        self._make_rows = make_rows
        self._rows: Sequence[Row] = ()

    def measure(self) -> None:
        width, height = self.size
        self._rows = self._make_rows(width, height)
        self.virtual_size = Size(width, len(self._rows))
        self.scroll_y = min(self.scroll_y, self.max_scroll_y)

    def paint_line(self, canvas: Canvas, index: int) -> None:
        paint_row(canvas, 0, 0, self._rows[index], canvas.width)

    def action_step(self, rows: int) -> None:
        self.scroll_y += rows

    def action_turn_page(self, pages: int) -> None:
        self.action_step(pages * (self.size.height - 1))


class LongList(_RowView):
    """A list of `count()` items with a cursor, whose rows come from `row_at(index, width)`.

    After the last item come `unreachable` more rows, which are shown but can't be picked.
    """

    def __init__(
        self, count: Callable[[], int], row_at: Callable[[int, int], Row], unreachable: int = 0
    ) -> None:
        super().__init__()
        self._count = count
        self._row_at = row_at
        self._unreachable = unreachable
        self.cursor = 0
        """The index of the item that is picked."""

    @property
    def cursor_screen_offset(self) -> Offset | None:
        if not self._count():
            return None
        y = self.rows_of(self.cursor).start - self.scroll_offset.y
        return self.region.offset + Offset(0, y)

    def rows_of(self, item: int) -> range:
        """Return the rows that an item fills. Override this for items of several rows."""
        return range(item, item + 1)

    def move_to(self, item: int) -> None:
        """Put the cursor on an item, or on the nearest that there is."""
        self.cursor = max(0, min(item, self._count() - 1))

    def repaint(self) -> None:
        # An empty list leaves its room to a message. It can't be hidden, since it has the focus.
        self.set_class(not self._total_rows(), "-empty")
        super().repaint()

    def measure(self) -> None:
        width, height = self.size
        total = self._total_rows()
        self.virtual_size = Size(width, total)
        picked_rows = self.rows_of(self.cursor) if self._count() else range(1)
        top = self.scroll_offset.y
        for row in reversed(picked_rows):  # If they don't all fit, the first stays in sight.
            top = follow(top, row, height, total)
        self.scroll_y = top

    def paint_line(self, canvas: Canvas, index: int) -> None:
        if index >= self._total_rows():
            return  # The list has shrunk since it was measured.
        width = canvas.width - _CURSOR_COLUMNS
        row = self._row_at(index, width)
        if self._count() and index == self.rows_of(self.cursor).start:
            ink = self.app.look.cursor
            canvas.fill(canvas.area, ink)
            canvas.text(0, 0, "▶", ink)
            row = [(text, ink) for text, _ in row]
        paint_row(canvas, _CURSOR_COLUMNS, 0, row, width)

    def action_step(self, items: int) -> None:
        self.move_to(self.cursor + items)

    def action_turn_page(self, pages: int) -> None:
        self.action_step(pages * self.size.height)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Pick the item under the pointer, or open it if it was picked already."""
        event.stop()
        row = self.scroll_offset.y + event.y
        clicked = next((item for item in range(self._count()) if row in self.rows_of(item)), None)
        if clicked == self.cursor:
            self.app.call_later(self.app.perform, "any.confirm")
        elif clicked is not None:
            self.move_to(clicked)

    def _total_rows(self) -> int:
        count = self._count()
        item_rows = self.rows_of(count - 1).stop if count else 0
        return item_rows + self._unreachable


class TextPage(Page[ResultT]):
    """A page of rows in one pane, which scrolls when they don't fit."""

    HEADING = ""

    def rows(self, width: int, height: int) -> list[Row]:
        """Return the page's text, for a pane with this much room."""
        raise NotImplementedError

    def own_keys(self) -> list[FooterKey]:
        """Return the footer's keys, apart from those that scroll."""
        return [("any.back", "back")]

    def compose_body(self) -> Iterable[Widget]:
        self._text = TextView(self.rows)
        yield Pane(self._paint_frame, self._text, id="text")

    def status(self) -> str:
        return "There is more below." if self._text.scroll_y < self._text.max_scroll_y else ""

    def footer(self) -> list[FooterKey]:
        scroll = "scroll" if self._text.max_scroll_y else ""
        return [("any.up any.down", scroll), *self.own_keys()]

    def _paint_frame(self, canvas: Canvas) -> None:
        paint_frame(canvas, self.look, canvas.area, self.HEADING)
        paint_thumb(canvas, self._text)
