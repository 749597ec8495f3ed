"""The Progress section: the player's level, ladder, puzzles and dailies, over their mistakes."""

from collections.abc import Callable
from time import monotonic

from kcorner.coach.ledger import Ledger, Level
from kcorner.coach.trends import Trend, format_cost
from kcorner.core.text import as_sentence, count
from kcorner.games.catalog import GAMES
from kcorner.history import Summary
from kcorner.history.stats import chartable
from kcorner.practice.overview import Overview
from kcorner.ui.draw.chart import Chart, Series
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row
from kcorner.ui.history.section import Cell, Column, Detail, Headline, Section
from kcorner.ui.widgets.progress import Report

_MOST_HABITS = 5
_REFRESH_SECONDS = 0.25
_QUESTION = "Am I getting better?"


def _summary(look: Look, trend: Trend) -> list[Row]:
    """Return the answer, and then the commonest mistakes."""
    ink = {"better": look.good, "worse": look.bad, "unclear": look.text}[trend.change]
    lately = f"the last {count(trend.span, 'hand')}" if trend.span > 1 else "that hand"
    heading = f"Commonest mistakes in {lately}" if trend.habits else f"No mistakes in {lately}"
    rows: list[Row] = [
        [(as_sentence(trend.verdict), ink._replace(bold=True))],
        [(heading, look.muted)],
    ]
    habits = trend.habits[:_MOST_HABITS]
    widest = max((len(habit.kind) for habit in habits), default=0)
    for habit in habits:
        kind = habit.kind[:1].upper() + habit.kind[1:]
        rows.append([(f"  {kind:<{widest}}  ", look.strong), (trend.in_words(habit), look.text)])
    return rows


def _chart(look: Look, trend: Trend) -> Chart | None:
    """Return the chart of what mistakes cost, once there are hands enough to compare."""
    if trend.before is None:
        return None
    points = chartable(trend.points, trend.span)
    costs = [point.cost for point in points]
    series = Series(f"now {format_cost(costs[-1])}", costs, look.accent)
    return Chart([point.hand for point in points], [series], "hand", format_cost)


class ProgressSection(Section):
    """The section with a row for each game. It fills in as the coach goes over the hands."""

    TITLE = "Progress"
    DETAIL_NAME = "game"
    COLUMNS = (
        Column("", figures=False),
        Column("You play like", figures=False),
        *map(Column, ("Rungs", "Puzzles", "Dailies won")),
    )

    def __init__(self) -> None:
        self._overviews: dict[str, Overview] = {}
        self._levels: dict[str, Level] = {}
        self._trends: dict[str, Trend] = {}
        """By game. Of a game that is played for both chips and points, the one played lately."""
        self._progress: tuple[int, int] | None = None
        """The hands that have been reviewed, and the hands in all."""
        self._finished = False

    def prepare(self, sessions: list[Summary]) -> None:
        self._overviews = {game: Overview.read(game) for game in GAMES}

    def fill_in(
        self, sessions: list[Summary], report: Report, cancelled: Callable[[], bool]
    ) -> None:
        """Review any hands that are left. It runs on a thread, while the figures are shown."""
        if self._finished:
            return
        ledger = Ledger(sessions)
        next_refresh = 0.0

        def on_progress(done: int, hands: int) -> None:
            nonlocal next_refresh
            report(done, hands)
            self._progress = done, hands
            if monotonic() >= next_refresh or not self._trends:
                self._read(ledger)
                next_refresh = monotonic() + _REFRESH_SECONDS

        ledger.review(on_progress, cancelled)
        self._read(ledger)
        self._finished = True

    def _read(self, ledger: Ledger) -> None:
        self._levels = ledger.levels()
        oldest_first = sorted(ledger.trends(), key=lambda trend: trend.points[-1].when.timestamp())
        self._trends = {trend.game: trend for trend in oldest_first}

    def status(self) -> str:
        if self._progress and not self._finished:
            done, hands = self._progress
            return f"The coach has been over {done:,} of {hands:,} hands, newest first."
        return "The level is of ordinary games: not the ladder or dailies." if self._trends else ""

    def _level_cell(self, look: Look, game: str) -> Cell:
        if game not in self._levels:
            return "–", look.muted
        level = self._levels[game].level
        return (level, look.accent) if level else ("too soon to say", look.muted)

    def rows(self, look: Look) -> list[list[Cell]]:
        return [
            [
                (game.title(), look.strong),
                self._level_cell(look, game),
                *((text, look.text) if text else ("–", look.muted) for text in each.in_words()),
            ]
            for game, each in self._overviews.items()
        ]

    def detail(self, look: Look, index: int) -> Detail:
        game = list(self._overviews)[index]
        overview = self._overviews[game]
        puzzles = overview.puzzles
        trend = self._trends.get(game)
        headlines = (
            Headline("Rungs climbed", str(overview.ladder.climbed)),
            Headline("Puzzle rating", str(puzzles.rating) if puzzles.tried else "-"),
            Headline("Lost a hand", format_cost(trend.lately) if trend else "-"),
        )
        title = f"{game.title()}: {_QUESTION}"
        if trend is None:
            advice = f"Finish a hand in a new game of {game.title()} to see."
            summary = [[(advice, look.muted)]] if self._finished else []
            return Detail(title, "", summary, None, headlines)
        chart = _chart(look, trend)
        unit = f"{trend.unit}s lost a hand, over {count(trend.span, 'hand')}" if chart else ""
        return Detail(title, unit, _summary(look, trend), chart, headlines)
