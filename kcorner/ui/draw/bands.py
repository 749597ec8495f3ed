"""A chart of shares from 0 to 1, with a band of bars for each series, so that none tangle."""

from bisect import bisect_right

from kcorner.core.text import BARS
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.chart import Chart, paint_chart, paint_x_axis, resampled
from kcorner.ui.draw.look import Look

_STEPS = len(BARS)
_FIGURE = 5


def paint_bands(canvas: Canvas, look: Look, rect: Rect, chart: Chart) -> None:
    """Each band ends in its figure at the cursor. With too few rows for that, it draws lines."""
    rows = (rect.h - 1) // len(chart.series)
    if rows < 1:
        paint_chart(canvas, look, rect, chart)
        return
    margin = min(max(width_of(series.name) for series in chart.series), rect.w // 3) + 2
    height = rows * len(chart.series)
    plot = Rect(rect.x + margin, rect.bottom - 1 - height, rect.w - margin - _FIGURE, height)
    canvas.fill(Rect(plot.x - 1, plot.y, 1, plot.h), look.border, "│")
    paint_x_axis(canvas, look, plot, chart)
    point = -1 if chart.cursor is None else bisect_right(chart.xs, chart.cursor) - 1
    for at, series in enumerate(chart.series):
        foot = plot.y + (at + 1) * rows - 1
        ink = series.ink._replace(bold=at == chart.focus)
        canvas.text(rect.x, foot, series.name, ink, margin - 2)
        canvas.right(rect.right, foot, chart.y_label(series.values[point]), ink)
        for x, share in enumerate(resampled(chart.xs, series.values, plot.w), plot.x):
            steps = max(1, round(share * rows * _STEPS))
            for up, left in enumerate(range(steps, 0, -_STEPS)):
                canvas.text(x, foot - up, BARS[min(left, _STEPS) - 1], series.ink)
