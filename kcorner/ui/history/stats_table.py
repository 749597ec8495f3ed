"""The table of the statistics screen: a stock `DataTable` whose columns share its width."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual.geometry import Offset
from textual.widgets import DataTable

from kcorner.core.text import printable
from kcorner.ui.draw.canvas import fit, width_of
from kcorner.ui.history.section import Cell, Column
from kcorner.ui.widgets.bindings import bindings

_GAP = 1  # Columns of space before each cell.
_MOST_EXTRA_GAP = 12
_SCROLLBAR = 1


def _share_width(needed: Sequence[int], columns: Sequence[Column], total: int) -> list[int]:
    """Return each column's width: what it needs, and an equal share of what is left.

    If they don't fit, the widest column of words is cut first, and figures are never cut.
    """
    widths = list(needed)
    of_words = [index for index, column in enumerate(columns) if not column.figures]
    while sum(widths) > total:
        widest = max(of_words, key=lambda index: widths[index])
        if widths[widest] <= _GAP + 1:
            return widths
        widths[widest] -= 1
    extra = min(_MOST_EXTRA_GAP, (total - sum(widths)) // len(widths))
    return [width + extra for width in widths]


def _aligned(text: str, column: Column, width: int, style: Style | str = "") -> Text:
    """Return a cell's text. It is a `Text`, since the table would read a `str` as markup."""
    shown = " " * _GAP + fit(printable(text), width - _GAP)
    return Text(shown, style, justify="right" if column.figures else "left", no_wrap=True)


class StatsTable(DataTable[Text], inherit_bindings=False):
    """A table with a cursor on one row, moved by keys that can be rebound."""

    BINDINGS = bindings(
        "any.up any.down any.wheel_up any.wheel_down any.page_up any.page_down any.first any.last",
        up="cursor_up",
        down="cursor_down",
        first="scroll_top",
        last="scroll_bottom",
    )

    def __init__(self) -> None:
        super().__init__(cursor_type="row", cell_padding=0, classes="scrolling")
        self._content: tuple[Sequence[Column], Sequence[Sequence[Cell]]] = ((), ())
        self._filled_width = 0

    @property
    def cursor_screen_offset(self) -> Offset | None:
        if not self.row_count:
            return None
        line = self.header_height + self.cursor_row - self.scroll_offset.y
        return self.region.offset + Offset(0, line)

    def show(self, columns: Sequence[Column], rows: Sequence[Sequence[Cell]]) -> None:
        """Fill the table, unless it shows just this already. The cursor stays on its row."""
        if (columns, rows) != self._content:
            self._content = (columns, rows)
            self._fill()

    def on_resize(self) -> None:
        if self.size.width != self._filled_width:
            self._fill()

    def _fill(self) -> None:
        columns, rows = self._content
        if not rows:
            self.clear(columns=True)
            return
        self._filled_width = self.size.width
        needed = [width_of(column.heading) + _GAP for column in columns]
        for row in rows:
            for index, (text, _) in enumerate(row):
                needed[index] = max(needed[index], width_of(text) + _GAP)
        widths = _share_width(needed, columns, self.size.width - _SCROLLBAR)

        cursor_row = self.cursor_row
        self.clear(columns=True)
        for column, column_width in zip(columns, widths, strict=True):
            self.add_column(_aligned(column.heading, column, column_width), width=column_width)
        for row in rows:
            cells = []
            for (text, ink), column, column_width in zip(row, columns, widths, strict=True):
                style = Style(color=ink.fg, bold=ink.bold or None)
                cells.append(_aligned(text, column, column_width, style))
            self.add_row(*cells)
        self.move_cursor(row=cursor_row)
