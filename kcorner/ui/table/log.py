"""The Log pane, which can also show a hint, a lesson or a goal."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from textual.geometry import Size

from kcorner.core.game import Line
from kcorner.presentation.log import first_new_line, newest_first
from kcorner.ui.draw.canvas import Canvas, Rect, wrap
from kcorner.ui.draw.chrome import edge_ink, paint_frame, paint_scrollbar
from kcorner.ui.draw.rows import Row, in_sentences, paint_row, paint_rows, prose, sentence
from kcorner.ui.widgets.base_app import page_of
from kcorner.ui.widgets.pane import MeasuredPane

_FRAME_ROWS = 2
_FRAME_AND_MARGIN_COLUMNS = 4
_IDLE_HEIGHT = 3
_SCROLLING_HEIGHT = 8
_HANGING_INDENT = 2
_MIN_LOG_ROWS_ABOVE_ADVICE = 3  # Its top edge, and two lines.


class TextPanel(NamedTuple):
    """A titled text that the Log pane shows.

    A lesson or a goal takes the log's place. Advice, such as a hint, goes under the log if there
    is room for both, and the board widens the pane for advice that would not fit by itself.
    """

    title: str
    paragraphs: Sequence[str]
    is_advice: bool = False


class LogPane(MeasuredPane):
    """The log of the hand. What happened since the viewer's last move is bright, the rest muted."""

    def __init__(self) -> None:
        super().__init__(id="log")
        self.panel: TextPanel | None = None
        self.shares_edge = False
        """Whether its top edge is also the bottom edge of any pane above."""
        self._joins_pane_above = False
        self._shows_log = True
        self._lines: Sequence[Line] = ()
        self._first_new_line = 0
        self._rows_back = 0  # How far the log is scrolled up from its newest row.
        self._panel_top = 0  # How far the panel is scrolled down from its first row.
        self._painted_for: object = None

    def show(self, lines: Sequence[Line], viewer: int | None) -> None:
        """Replace the log's lines, and undo any scrolling."""
        self._lines = lines
        self._first_new_line = first_new_line(lines, viewer)
        self._rows_back = 0
        self._panel_top = 0
        self._painted_for = None

    def show_panel(self, panel: TextPanel) -> None:
        """Show a panel, scrolled to its top."""
        self.panel = panel
        self._panel_top = 0
        self._painted_for = None

    def step(self, rows: int) -> None:
        """Scroll down by that many rows, or up if negative. `measure` stops it at the far end."""
        if self.panel and not self._shows_log:
            self._panel_top = max(0, self._panel_top + rows)
        else:
            self._rows_back = max(0, self._rows_back - rows)

    def wanted_height(self, width: int) -> int:
        """Return the height that the pane needs just now, if a neighbour can give way."""
        if self.panel:
            return self._panel_height(self.panel, width)
        return _SCROLLING_HEIGHT if self._is_scrolling else _IDLE_HEIGHT

    def width_for_advice(self, widths: range, height: int) -> int:
        """Return the first width at which any advice fits in that height, or else the last."""
        panel = self.panel
        if not (panel and panel.is_advice):
            return widths[0]
        fitting = (width for width in widths if self._panel_height(panel, width) <= height)
        return next(fitting, widths[-1])

    def _panel_height(self, panel: TextPanel, width: int) -> int:
        """Return the least height at which a panel shows whole, with its frame."""
        text_width = width - _FRAME_AND_MARGIN_COLUMNS
        return len(prose(self.look, panel.paragraphs, text_width, self.look.text)) + _FRAME_ROWS

    def _frames(self, area: Rect) -> tuple[Rect | None, Rect]:
        """Return the frames of the log, unless it is hidden, and of any panel."""
        if not self.panel:
            return area, area
        log_rows = area.h - self._panel_height(self.panel, area.w)
        if not self.panel.is_advice or log_rows < _MIN_LOG_ROWS_ABOVE_ADVICE:
            return None, area
        _, panel_frame = area.split_top(log_rows)
        return area._replace(h=log_rows + 1), panel_frame  # They share an edge.

    def repaint(self) -> None:
        # Most keys leave the log as it is, and wrapping its lines is up to a third of their time.
        if self._painted_for != self._appearance():
            super().repaint()
            self._painted_for = self._appearance()

    def _appearance(self) -> object:
        """Return everything that the picture depends on, apart from the lines."""
        layout = self.outer_size, self.virtual_region.y, page_of(self).too_small
        return self.look, layout, self.is_focused, self.panel, self._rows_back, self._panel_top

    def measure(self, size: Size) -> None:
        self._joins_pane_above = self.shares_edge and self.virtual_region.y > 0
        log_frame, panel_frame = self._frames(Rect(0, 0, *size))
        self._shows_log = log_frame is not None
        if self.panel and self._panel_top:
            inside = panel_frame.inset()
            overflow = max(0, len(self._panel_rows(self.panel, inside)) - inside.h)
            self._panel_top = min(self._panel_top, overflow)
        if log_frame and self._rows_back:
            inside = log_frame.inset()
            overflow = max(0, len(self._log_rows(inside)) - inside.h)
            self._rows_back = min(self._rows_back, overflow)

    def paint(self, canvas: Canvas) -> None:
        log_frame, panel_frame = self._frames(canvas.area)
        if log_frame:
            self._paint_log(canvas, log_frame)
        if self.panel:
            self._paint_panel(canvas, panel_frame, self.panel)
            if log_frame:
                self._paint_joints(canvas, panel_frame.y, lit=True)
        if self._joins_pane_above:
            self._paint_joints(canvas, 0, lit=self.is_focused or log_frame is None)

    def _paint_joints(self, canvas: Canvas, y: int, lit: bool) -> None:
        """Paint the ends of an edge that two frames share."""
        ink = edge_ink(self.look, lit)
        canvas.text(0, y, "├", ink)
        canvas.text(canvas.width - 1, y, "┤", ink)

    @property
    def _is_scrolling(self) -> bool:
        return self.is_focused or self._rows_back > 0

    def _panel_rows(self, panel: TextPanel, inside: Rect) -> list[Row]:
        """Return the panel's text, broken between sentences if there are rows enough for that."""
        rows = in_sentences(self.look, panel.paragraphs, inside.w - 2, self.look.text)
        if len(rows) <= inside.h:
            return rows
        return prose(self.look, panel.paragraphs, inside.w - 2, self.look.text)

    def _log_rows(self, inside: Rect) -> list[tuple[str, bool]]:
        """Return the wrapped rows, oldest first, each with whether it is new to the viewer."""
        most_entries = None if self._is_scrolling else inside.h
        entries = list(islice(newest_first(self._lines), most_entries))
        rows = []
        for entry in reversed(entries):
            is_new = entry.last_line >= self._first_new_line
            rows += [(text, is_new) for text in wrap(entry.text, inside.w - 1, _HANGING_INDENT)]
        return rows

    def _paint_panel(self, canvas: Canvas, frame: Rect, panel: TextPanel) -> None:
        inside = paint_frame(canvas, self.look, frame, panel.title, focused=True)
        rows = self._panel_rows(panel, inside)
        paint_rows(canvas, inside.inset(1, 0), rows[self._panel_top :])
        paint_scrollbar(canvas, self.look, inside, self._panel_top, len(rows))

    def _paint_log(self, canvas: Canvas, frame: Rect) -> None:
        look = self.look
        inside = paint_frame(canvas, look, frame, "Log", focused=self.is_focused)
        rows = self._log_rows(inside)
        top = max(0, len(rows) - inside.h - self._rows_back)
        for y, (text, is_new) in enumerate(rows[top : top + inside.h], inside.y):
            ink = look.text if is_new else look.muted
            paint_row(canvas, inside.x + 1, y, sentence(look, text, ink), inside.w - 1)
        if self._is_scrolling:
            paint_scrollbar(canvas, look, inside, top, len(rows))
        if self.is_focused:
            canvas.cursor = (inside.x + 1, inside.bottom - 1)
