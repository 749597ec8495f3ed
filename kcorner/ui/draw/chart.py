"""A line chart. Lines differ by weight and by the key written along them, as well as by colour."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import chain
from math import ceil
from typing import NamedTuple

from kcorner.ui.draw.canvas import Canvas, Ink, Rect, width_of
from kcorner.ui.draw.look import Look

_LIGHT = "─│╭╮╰╯"
_HEAVY = "━┃┏┓┗┛"
_FEW = 4  # More lines than this tangle in a low chart, where those behind become dots.
_KEY_EVERY = 12  # Columns between the keys that are written along a line.
_TICK_EVERY = 4  # The fewest rows between a half-way label of the y axis and any other.
_LEAST_ROWS = 2  # One for the plot, and one for its axis.

_Trace = list[int]
"""The row that a line is on, in each column of the plot."""


class Series(NamedTuple):
    """One line of a chart. `key` is the character written along it; with none, it is dotted."""

    name: str
    values: Sequence[float]
    ink: Ink
    key: str = ""


class Chart(NamedTuple):
    """What a chart shows. Each series has a value for each of `xs`, which rise."""

    xs: Sequence[int]
    series: Sequence[Series]
    x_name: str  # What the xs count, such as "hand".
    y_label: Callable[[float], str] = "{:.0f}".format
    focus: int = 0  # The index of the series that is drawn heavy, and on top.
    cursor: int | None = None  # An x to mark with an arrow and an upright line.
    flags: Sequence[int] = ()  # The xs to mark with a question mark.


class _Scale(NamedTuple):
    """The values from `low` to `high`, spread over `rows` rows from the row `top`."""

    low: float
    high: float
    top: int
    rows: int

    def row_of(self, value: float) -> int:
        return self.top + round((self.high - value) / (self.high - self.low) * (self.rows - 1))


def seat_series(look: Look, seat: int, name: str, values: Sequence[float]) -> Series:
    """Return a player's line, in their seat's colour and with its number as the key."""
    return Series(name, values, look.for_seat(seat), str(seat + 1))


def paint_chart(canvas: Canvas, look: Look, rect: Rect, chart: Chart) -> None:
    """Paint the axes, the lines and a legend, or nothing if there is no room for a plot."""
    if rect.h < _LEAST_ROWS:
        return
    scale = _scale_for(chart, rect)
    ticks = _y_ticks(chart, scale)
    margin = max(map(width_of, ticks.values())) + 2
    legend_columns = ceil(len(chart.series) / rect.h)
    legend_width = _legend_column_width(chart, rect, legend_columns)
    plot_width = rect.w - margin - legend_width * legend_columns
    if plot_width < 1:
        return
    plot = Rect(rect.x + margin, rect.y, plot_width, scale.rows)

    canvas.fill(Rect(plot.x - 1, plot.y, 1, plot.h), look.border, "│")
    for y, label in ticks.items():
        canvas.right(plot.x - 2, y, label, look.muted)
        canvas.text(plot.x - 1, y, "┤", look.border)
    paint_x_axis(canvas, look, plot, chart)
    traces = [
        [scale.row_of(value) for value in resampled(chart.xs, series.values, plot.w)]
        for series in chart.series
    ]
    _paint_lines(canvas, look, plot, chart, traces)
    first_column = Rect(plot.right + 1, rect.y, legend_width - 1, rect.h)
    _paint_legend(canvas, look, first_column, chart, traces)


def _scale_for(chart: Chart, rect: Rect) -> _Scale:
    """Return a scale that takes in zero and every value, and leaves a row for the x axis."""
    low = min(0, *(min(series.values) for series in chart.series))
    high = max(0, *(max(series.values) for series in chart.series))
    if high == low:
        high += 1
    return _Scale(low, high, rect.y, rect.h - 1)


def _y_ticks(chart: Chart, scale: _Scale) -> dict[int, str]:
    """Return the y axis's labels by row: zero, both ends, and half-way to each if there is room."""
    ticks = {scale.row_of(value): chart.y_label(value) for value in (0, scale.low, scale.high)}
    for end in (scale.low, scale.high):
        value = int(end / 2) if isinstance(end, int) else end / 2  # A count has no halves.
        row = scale.row_of(value)
        if all(abs(row - other) >= _TICK_EVERY for other in ticks):
            ticks[row] = chart.y_label(value)
    return ticks


def _legend_column_width(chart: Chart, rect: Rect, columns: int) -> int:
    widest_name = max(width_of(series.name) for series in chart.series)
    allowed = rect.w // 3 if columns == 1 else rect.w // (5 * columns)
    return min(widest_name, max(5, allowed)) + 3  # A gap, the key and a space come first.


def resampled(xs: Sequence[int], values: Sequence[float], width: int) -> list[float]:
    """Return a value for each of `width` evenly spaced columns, by linear interpolation."""
    if len(xs) == 1:
        return [values[0]] * width
    found = []
    for column in range(width):
        x = xs[0] + (xs[-1] - xs[0]) * column / max(1, width - 1)
        after = max(1, bisect_left(xs, x))
        before = after - 1
        part = (x - xs[before]) / (xs[after] - xs[before])
        found.append(values[before] + part * (values[after] - values[before]))
    return found


def paint_x_axis(canvas: Canvas, look: Look, plot: Rect, chart: Chart) -> None:
    """Paint the axis under the plot, with its label, the flags and the cursor."""
    first = chart.xs[0]
    last = chart.xs[-1]
    y = plot.bottom

    def column_of(x: int) -> int:
        return plot.x + round(max(0, x - first) * (plot.w - 1) / max(1, last - first))

    canvas.text(plot.x - 1, y, "└" + "─" * plot.w, look.border)
    marks = {column_of(x): ("?", look.alarm) for x in chart.flags}
    if chart.cursor is not None:
        marks[column_of(chart.cursor)] = ("▲", look.accent)
        canvas.fill(Rect(column_of(chart.cursor), plot.y, 1, plot.h), look.border, "╎")
    label = f" {chart.x_name}s {first or 1}–{last} " if last > 1 else f" {chart.x_name} 1 "
    label_x = _free_place(plot, len(label), list(marks))
    if label_x is not None:
        canvas.text(label_x, y, label, look.muted)
    for column, (char, ink) in marks.items():
        canvas.text(column, y, char, ink)


def _free_place(plot: Rect, width: int, taken: list[int]) -> int | None:
    """Return a column for a label that covers none of those taken, trying the middle first."""
    middle = plot.x + (plot.w - width) // 2
    rightwards = range(middle, plot.right - width)
    leftwards = range(middle, plot.x, -1)
    for x in chain(rightwards, leftwards):
        if not any(x <= column < x + width for column in taken):
            return x
    return None


def _paint_lines(
    canvas: Canvas, look: Look, plot: Rect, chart: Chart, traces: list[_Trace]
) -> None:
    """Paint the lines behind, then their keys, and last the line in focus."""
    behind = [index for index in range(len(traces)) if index != chart.focus]
    has_room_to_join = len(traces) <= max(_FEW, plot.h // 2)
    for index in behind:
        series = chart.series[index]
        if series.key and has_room_to_join:
            _paint_joined(canvas, plot.x, traces[index], series.ink, _LIGHT)
        else:
            for column in range(index % 2, plot.w, 2):
                canvas.text(plot.x + column, traces[index][column], _dot(look), series.ink)
    for place, index in enumerate(behind):
        series = chart.series[index]
        stagger = place * _KEY_EVERY // len(behind)  # Lines that coincide still show every key.
        for column in range(plot.w - 3 - stagger, 0, -_KEY_EVERY):
            canvas.text(plot.x + column, traces[index][column], series.key, series.ink)
    ink = chart.series[chart.focus].ink._replace(bold=True, dim=False)
    _paint_joined(canvas, plot.x, traces[chart.focus], ink, _HEAVY)


def _dot(look: Look) -> str:
    """Return the character of a dotted line. In ASCII, "·" would become a joined line's dash."""
    return "." if look.ascii_only else "·"


def _paint_joined(canvas: Canvas, left: int, trace: _Trace, ink: Ink, lines: str) -> None:
    """Paint an unbroken line, which steps up or down wherever the trace changes its row."""
    across, down, top_left, top_right, bottom_left, bottom_right = tuple(lines)
    last_y = trace[0]
    for x, y in enumerate(trace, left):
        if y == last_y:
            canvas.text(x, y, across, ink)
            continue
        rises = y < last_y
        canvas.fill(Rect(x, min(y, last_y), 1, abs(y - last_y)), ink, down)
        canvas.text(x, last_y, bottom_right if rises else top_right, ink)
        canvas.text(x, y, top_left if rises else bottom_left, ink)
        last_y = y


def _paint_legend(
    canvas: Canvas, look: Look, column: Rect, chart: Chart, traces: list[_Trace]
) -> None:
    """Paint each name as near as it can be to the end of its line, or else in several columns."""
    highest_first = sorted(range(len(traces)), key=lambda index: -chart.series[index].values[-1])
    y = column.y - 1
    for place, index in enumerate(highest_first):
        columns_before, rows_before = divmod(place, column.h)
        if len(traces) > column.h:
            y = column.y + rows_before
        else:
            lowest = column.bottom - len(traces) + place  # The names after it need their rows.
            y = min(max(y + 1, traces[index][-1]), lowest)
        series = chart.series[index]
        focused = index == chart.focus
        label = f"{_legend_key(look, series, focused)} {series.name}"
        x = column.x + columns_before * (column.w + 1)
        canvas.text(x, y, label, series.ink._replace(bold=focused), column.w)


def _legend_key(look: Look, series: Series, focused: bool) -> str:
    if focused:
        return "━"
    if series.name.endswith(f" {series.key}"):  # A name such as "Bot 2" shows its key already.
        return " "
    return series.key or _dot(look)
