"""Am I getting better? What mistakes cost a hand over time, filled in as the coach gets to them."""

from collections.abc import Callable
from time import monotonic

from kcorner.coach.ledger import Ledger
from kcorner.coach.trends import ANSWERS, Trend, figure
from kcorner.core.text import as_sentence, count
from kcorner.history import Summary
from kcorner.history.stats import settled
from kcorner.ui.draw.canvas import Canvas, Ink, Rect
from kcorner.ui.draw.chart import Chart, Series, paint_chart
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad, paint_message, paint_rows
from kcorner.ui.widgets.progress import Report

_LABEL = 18
_LEAST_CHART = 6
_MOST_HABITS = 5
_REFRESH_SECONDS = 0.25


def _column(width: int) -> int:
    return 10 if width >= 70 else 7


def _ink(look: Look, trend: Trend) -> Ink:
    return {"better": look.good, "worse": look.bad, "unclear": look.text}[trend.change]


class Mistakes:
    TITLE = "Mistakes"
    PICKING = "chart"

    def __init__(self) -> None:
        self._trends: list[Trend] = []
        self._steps: tuple[int, int] | None = None
        self._finished = False

    @property
    def size(self) -> int:
        return len(self._trends)

    def work(self, sessions: list[Summary], report: Report, cancelled: Callable[[], bool]) -> None:
        if self._finished:
            return
        ledger = Ledger(sessions)
        due = 0.0

        def show(done: int, hands: int) -> None:
            nonlocal due
            report(done, hands)
            self._steps = done, hands
            if monotonic() >= due or not self._trends:
                self._trends = ledger.trends()
                due = monotonic() + _REFRESH_SECONDS

        ledger.review(show, cancelled)
        self._trends = ledger.trends()
        self._finished = True

    def status(self) -> str:
        if self._steps and not self._finished:
            return "The coach has been over {:,} of {:,} hands, newest first.".format(*self._steps)
        return "Plays are judged by what you knew then, not by luck." if self._trends else ""

    def paint_empty(self, canvas: Canvas, look: Look, room: Rect) -> None:
        if self._finished:
            advice = "Finish a hand, and what your mistakes cost will be charted here."
            paint_message(canvas, look, room, "Nothing to go over yet", "", advice)
        else:
            advice = (
                "Each is done only once. You can leave, and it will go on from there next time."
            )
            paint_message(canvas, look, room, "The coach is going over your hands", "", advice)

    def heading(self, width: int) -> str:
        titles = "".join(f"{title:>{_column(width)}}" for title in ("Hands", "Before", "Lately"))
        return f"{'Cost a hand':<{_LABEL}}{titles}"

    def row(self, look: Look, at: int, width: int) -> Row:
        trend = self._trends[at]
        before = "–" if trend.before is None else figure(trend.before)
        change = "" if trend.before is None else ANSWERS[trend.change]
        return [
            (pad(f"{trend.game.title()}, {trend.unit}s", _LABEL), look.strong),
            (f"{trend.hands:>{_column(width)}}{before:>{_column(width)}}", look.text),
            (f"{figure(trend.lately):>{_column(width)}}", look.strong),
            (f"  {change}", _ink(look, trend)),
        ]

    def paint_detail(self, canvas: Canvas, look: Look, at: int) -> None:
        trend = self._trends[at]
        note = f"{trend.unit}s lost a hand, over {count(trend.span, 'hand')}"
        inside = pane(canvas, look, canvas.area, "Am I getting better?", note).inset(1, 0)
        room = max(1, min(_MOST_HABITS, inside.h // 4, inside.h - _LEAST_CHART - 3))
        rows: list[Row] = [[(as_sentence(trend.verdict), _ink(look, trend)._replace(bold=True))]]
        lately = f"the last {count(trend.span, 'hand')}" if trend.span > 1 else "that hand"
        rows.append([(f"{'Commonest' if trend.habits else 'No mistakes'} in {lately}", look.muted)])
        widest = max((len(habit.kind) for habit in trend.habits[:room]), default=0)
        for habit in trend.habits[:room]:
            kind = f"  {habit.kind[:1].upper()}{habit.kind[1:]:<{widest}} "
            rows.append([(kind, look.strong), (trend.in_words(habit), look.text)])
        paint_rows(canvas, inside, rows)
        points = settled(trend.points, trend.span)
        costs = Series(
            f"now {figure(points[-1].cost)}", [each.cost for each in points], look.accent
        )
        chart = Chart([point.hand for point in points], [costs], "hand", figure)
        paint_chart(canvas, look, inside.split_top(len(rows) + (inside.h > 12))[1], chart)
