"""A chart of shares from 0 to 1, with a band of bars for each series, so that none tangle."""

from bisect import bisect_right

from kcorner.core.text import BARS
from kcorner.ui.draw.canvas import Canvas, Ink, Rect, width_of
from kcorner.ui.draw.chart import Chart, paint_chart, paint_x_axis, resampled
from kcorner.ui.draw.look import Look

_STEPS_PER_ROW = len(BARS)
_FIGURE_WIDTH = 5


def paint_bands(canvas: Canvas, look: Look, rect: Rect, chart: Chart) -> None:
    """Paint each series between its name and its value at the cursor, or as lines if cramped."""
    band_rows = (rect.h - 1) // len(chart.series)
    if band_rows < 1:
        paint_chart(canvas, look, rect, chart)
        return
    widest_name = max(width_of(series.name) for series in chart.series)
    name_width = min(widest_name, rect.w // 3)
    margin = name_width + 2
    height = band_rows * len(chart.series)
    plot = Rect(rect.x + margin, rect.bottom - 1 - height, rect.w - margin - _FIGURE_WIDTH, height)
    canvas.fill(Rect(plot.x - 1, plot.y, 1, plot.h), look.border, "│")
    paint_x_axis(canvas, look, plot, chart)
    point = -1 if chart.cursor is None else bisect_right(chart.xs, chart.cursor) - 1
    for index, series in enumerate(chart.series):
        base = plot.y + (index + 1) * band_rows - 1
        ink = series.ink._replace(bold=index == chart.focus)
        canvas.text(rect.x, base, series.name, ink, name_width)
        canvas.right(rect.right, base, chart.y_label(series.values[point]), ink)
        for x, share in enumerate(resampled(chart.xs, series.values, plot.w), plot.x):
            _paint_bar(canvas, x, base, share * band_rows, series.ink)


def _paint_bar(canvas: Canvas, x: int, base: int, rows: float, ink: Ink) -> None:
    """Paint a bar upwards from the row `base`. Even one of no height shows a sliver."""
    steps_left = max(1, round(rows * _STEPS_PER_ROW))
    y = base
    while steps_left > 0:
        canvas.text(x, y, BARS[min(steps_left, _STEPS_PER_ROW) - 1], ink)
        steps_left -= _STEPS_PER_ROW
        y -= 1
