"""The Mistakes section: what mistakes cost a hand over time, filled in as the coach works."""

from collections.abc import Callable
from time import monotonic

from kcorner.coach.ledger import Ledger
from kcorner.coach.trends import ANSWERS, Trend, format_cost
from kcorner.core.text import as_sentence, count
from kcorner.history import Summary
from kcorner.history.stats import chartable
from kcorner.ui.draw.canvas import Ink
from kcorner.ui.draw.chart import Chart, Series
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row
from kcorner.ui.history.section import Cell, Column, Detail, Headline
from kcorner.ui.widgets.progress import Report

_MOST_HABITS = 5
_REFRESH_SECONDS = 0.25


def _ink(look: Look, trend: Trend) -> Ink:
    return {"better": look.good, "worse": look.bad, "unclear": look.text}[trend.change]


def _before(trend: Trend) -> str:
    return "–" if trend.before is None else format_cost(trend.before)


def _summary(look: Look, trend: Trend) -> list[Row]:
    """Return the verdict, and then the commonest mistakes."""
    lately = f"the last {count(trend.span, 'hand')}" if trend.span > 1 else "that hand"
    heading = f"Commonest in {lately}" if trend.habits else f"No mistakes in {lately}"
    rows: list[Row] = [
        [(as_sentence(trend.verdict), _ink(look, trend)._replace(bold=True))],
        [(heading, look.muted)],
    ]
    habits = trend.habits[:_MOST_HABITS]
    widest = max((len(habit.kind) for habit in habits), default=0)
    for habit in habits:
        kind = habit.kind[:1].upper() + habit.kind[1:]
        rows.append([(f"  {kind:<{widest}}  ", look.strong), (trend.in_words(habit), look.text)])
    return rows


class Mistakes:
    """The `Section` on the cost of mistakes, with a row for each game and kind of score."""

    TITLE = "Mistakes"
    DETAIL_NAME = "chart"
    COLUMNS: tuple[Column, ...] = (
        Column("Cost a hand", figures=False),
        *map(Column, ("Hands", "Before", "Lately")),
        Column("", figures=False),
    )

    def __init__(self) -> None:
        self._trends: list[Trend] = []
        self._progress: tuple[int, int] | None = None
        """The hands that have been reviewed, and the hands in all."""
        self._finished = False

    def compute(
        self, sessions: list[Summary], report: Report, cancelled: Callable[[], bool]
    ) -> None:
        if self._finished:
            return
        ledger = Ledger(sessions)
        next_refresh = 0.0

        def on_progress(done: int, hands: int) -> None:
            nonlocal next_refresh
            report(done, hands)
            self._progress = done, hands
            if monotonic() >= next_refresh or not self._trends:
                self._trends = ledger.trends()
                next_refresh = monotonic() + _REFRESH_SECONDS

        ledger.review(on_progress, cancelled)
        self._trends = ledger.trends()
        self._finished = True

    def status(self) -> str:
        if self._progress and not self._finished:
            done, hands = self._progress
            return f"The coach has been over {done:,} of {hands:,} hands, newest first."
        return "Plays are judged by what you knew then, not by luck." if self._trends else ""

    def empty_message(self) -> list[str]:
        if self._finished:
            return [
                "Nothing to go over yet",
                "Finish a hand, and what your mistakes cost will be charted here.",
            ]
        return [
            "The coach is going over your hands",
            "Each is done only once. You can leave, and it will go on from there next time.",
        ]

    def rows(self, look: Look) -> list[list[Cell]]:
        return [
            [
                (f"{trend.game.title()}, {trend.unit}s", look.strong),
                (str(trend.hands), look.text),
                (_before(trend), look.text),
                (format_cost(trend.lately), look.strong),
                ("" if trend.before is None else ANSWERS[trend.change], _ink(look, trend)),
            ]
            for trend in self._trends
        ]

    def detail(self, look: Look, index: int) -> Detail:
        trend = self._trends[index]
        points = chartable(trend.points, trend.span)
        costs = [point.cost for point in points]
        series = Series(f"now {format_cost(costs[-1])}", costs, look.accent)
        return Detail(
            title="Am I getting better?",
            unit=f"{trend.unit}s lost a hand, over {count(trend.span, 'hand')}",
            summary=_summary(look, trend),
            chart=Chart([point.hand for point in points], [series], "hand", format_cost),
            headlines=(
                Headline("Lately", format_cost(trend.lately)),
                Headline("Before", _before(trend).replace("–", "-")),  # Digits has no dash.
                Headline("Hands", str(trend.hands)),
            ),
        )
