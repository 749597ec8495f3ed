"""A line chart. Lines differ by weight and by the key written along them, as well as by colour."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kcorner.ui.draw.canvas import Canvas, Ink, Rect, width_of
from kcorner.ui.draw.look import Look

_LIGHT = "─│╭╮╰╯"
_HEAVY = "━┃┏┓┗┛"
_FEW = 4  # More lines than this tangle in a low chart, where those behind become dots.
_KEY_EVERY = 12
_TICK_EVERY = 4
_LEAST_ROWS = 2  # One for the plot, and one for its axis.


class Series(NamedTuple):
    """`key` is one character. A line with none is a dotted guide."""

    name: str
    values: Sequence[float]
    ink: Ink
    key: str = ""


class Chart(NamedTuple):
    """Each series has a value for each of `xs`, which rise. The one at `focus` lies on top."""

    xs: Sequence[int]
    series: Sequence[Series]
    x_name: str
    y_label: Callable[[float], str] = "{:.0f}".format
    focus: int = 0
    cursor: int | None = None
    flags: Sequence[int] = ()


def seat_series(look: Look, seat: int, name: str, values: Sequence[float]) -> Series:
    return Series(name, values, look.series[seat % len(look.series)], str(seat + 1))


def paint_chart(canvas: Canvas, look: Look, rect: Rect, chart: Chart) -> None:
    """The scale always takes in zero. Where there is no room for a plot, it draws nothing."""
    if rect.h < _LEAST_ROWS:
        return
    low = min(0, *(min(series.values) for series in chart.series))
    high = max(0, *(max(series.values) for series in chart.series))
    high += high == low
    rows = rect.h - 1

    def row_of(value: float) -> int:
        return rect.y + round((high - value) / (high - low) * (rows - 1))

    ticks = {row_of(value): chart.y_label(value) for value in (0, low, high)}
    for value in (low / 2, high / 2):
        if all(abs(row_of(value) - y) >= _TICK_EVERY for y in ticks):
            ticks[row_of(value)] = chart.y_label(value)
    margin = max(map(width_of, ticks.values())) + 1
    columns = -(-len(chart.series) // rect.h)
    widest = max(width_of(series.name) for series in chart.series)
    legend = min(widest, max(5, rect.w // (5 * columns) if columns > 1 else rect.w // 3)) + 3
    plot = Rect(rect.x + margin + 1, rect.y, rect.w - margin - 1 - legend * columns, rows)
    if plot.w < 1:
        return

    canvas.fill(Rect(plot.x - 1, plot.y, 1, rows), look.border, "│")
    for y, label in ticks.items():
        canvas.right(plot.x - 2, y, label, look.muted)
        canvas.text(plot.x - 1, y, "┤", look.border)
    paint_x_axis(canvas, look, plot, chart)
    traces = [
        [row_of(value) for value in resampled(chart.xs, series.values, plot.w)]
        for series in chart.series
    ]
    _paint_lines(canvas, look, plot, chart, traces)
    names = Rect(plot.right + 1, rect.y, legend - 1, rect.h)
    _paint_legend(canvas, look, names, chart, [trace[-1] for trace in traces])


def resampled(xs: Sequence[int], values: Sequence[float], width: int) -> list[float]:
    if len(xs) == 1:
        return [values[0]] * width
    found = []
    for column in range(width):
        x = xs[0] + (xs[-1] - xs[0]) * column / max(1, width - 1)
        after = max(1, bisect_left(xs, x))
        part = (x - xs[after - 1]) / (xs[after] - xs[after - 1])
        found.append(values[after - 1] + part * (values[after] - values[after - 1]))
    return found


def paint_x_axis(canvas: Canvas, look: Look, plot: Rect, chart: Chart) -> None:
    first = chart.xs[0]
    last = chart.xs[-1]
    y = plot.bottom

    def column_of(x: int) -> int:
        return plot.x + round(max(0, x - first) * (plot.w - 1) / (last - first or 1))

    canvas.text(plot.x - 1, y, "└" + "─" * plot.w, look.border)
    marks = {column_of(x): ("?", look.alarm) for x in chart.flags}
    if chart.cursor is not None:
        marks[column_of(chart.cursor)] = ("▲", look.accent)
        canvas.fill(Rect(column_of(chart.cursor), plot.y, 1, plot.h), look.border, "╎")
    label = f" {chart.x_name}s {first or 1}–{last} " if last > 1 else f" {chart.x_name} 1 "
    starts = range(plot.x + (plot.w - len(label)) // 2, plot.right - len(label))
    for x in (*starts, *range(starts.start, plot.x, -1)):  # The label gives way to the marks.
        if not any(x <= column < x + len(label) for column in marks):
            canvas.text(x, y, label, look.muted)
            break
    for column, (char, ink) in marks.items():
        canvas.text(column, y, char, ink)


def _paint_lines(
    canvas: Canvas, look: Look, plot: Rect, chart: Chart, traces: list[list[int]]
) -> None:
    behind = [at for at in range(len(traces)) if at != chart.focus]
    roomy = len(traces) <= max(_FEW, plot.h // 2)
    dot = _dot(look)
    for at in behind:
        series = chart.series[at]
        if series.key and roomy:
            _paint_joined(canvas, plot.x, traces[at], series.ink, _LIGHT)
        else:
            for column in range(at % 2, plot.w, 2):
                canvas.text(plot.x + column, traces[at][column], dot, series.ink)
    for place, at in enumerate(behind):
        series = chart.series[at]
        for column in range(plot.w - 3 - place * _KEY_EVERY // len(behind), 0, -_KEY_EVERY):
            canvas.text(plot.x + column, traces[at][column], series.key, series.ink)
    ink = chart.series[chart.focus].ink._replace(bold=True, dim=False)
    _paint_joined(canvas, plot.x, traces[chart.focus], ink, _HEAVY)


def _dot(look: Look) -> str:
    return "." if look.ascii_only else "·"  # Or it would become a dash, like a joined line's.


def _paint_joined(canvas: Canvas, left: int, trace: list[int], ink: Ink, lines: str) -> None:
    across, down, top_left, top_right, bottom_left, bottom_right = tuple(lines)
    for x, (before, y) in enumerate(zip([trace[0], *trace], trace, strict=False), left):
        if y == before:
            canvas.text(x, y, across, ink)
            continue
        canvas.fill(Rect(x, min(y, before), 1, abs(y - before)), ink, down)
        canvas.text(x, before, bottom_right if y < before else top_right, ink)
        canvas.text(x, y, top_left if y < before else bottom_left, ink)


def _paint_legend(canvas: Canvas, look: Look, column: Rect, chart: Chart, ends: list[int]) -> None:
    """Each name as near as it can be to the end of its line, in more columns if need be."""
    order = sorted(range(len(ends)), key=lambda at: -chart.series[at].values[-1])
    y = column.y - 1
    for place, at in enumerate(order):
        across, down = divmod(place, column.h)
        y = min(max(y + 1, ends[at]), column.bottom - len(order) + place)
        y = column.y + down if len(order) > column.h else y
        series = chart.series[at]
        focused = at == chart.focus
        key = " " if series.name.endswith(f" {series.key}") else series.key or _dot(look)
        label = f"{'━' if focused else key} {series.name}"
        ink = series.ink._replace(bold=focused)
        canvas.text(column.x + across * (column.w + 1), y, label, ink, column.w)
