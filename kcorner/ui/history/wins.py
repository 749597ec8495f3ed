"""The Wins section: wins beside what luck would give, with the streaks and form of each row."""

from collections.abc import Callable
from typing import NamedTuple

from kcorner.history import Group, Statistics, Summary, Tally, statistics
from kcorner.history.stats import chartable
from kcorner.ui.draw.chart import Chart, Series
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row
from kcorner.ui.history.section import Cell, Column, Detail, Headline
from kcorner.ui.widgets.progress import Report


class _Line(NamedTuple):
    """A row of the table. It counts the sessions whose `group_of` is its group's label."""

    label: str
    chart_title: str
    group: Group
    group_of: Callable[[Summary], str]

    def covers(self, session: Summary) -> bool:
        return self.group_of(session) == self.group.label


def _game_and_preset(session: Summary) -> str:
    return f"{session.game} {session.preset}"


def _lines(stats: Statistics) -> list[_Line]:
    """Return the rows: all games, then each game above its presets, then each level of opponent."""
    lines = [_Line("All games", "all games", stats.overall, lambda _: stats.overall.label)]
    for game in stats.by_game:
        name = game.label.title()
        lines.append(_Line(name, name, game, lambda session: session.game))
        for rules in stats.by_rules:
            game_key, _, preset = rules.label.partition(" ")
            if game_key == game.label:
                lines.append(_Line(f"  {preset}", f"{name} {preset}", rules, _game_and_preset))
    for level in stats.by_level:
        title = "against people" if level.label == "human" else f"against {level.label}"
        lines.append(_Line(title.capitalize(), title, level, lambda session: session.opponents))
    return lines


def _tally_cells(look: Look, tally: Tally) -> list[Cell]:
    """Return the count, the share won, and the share that luck would give."""
    if not tally.played:
        return [("–", look.muted), ("", look.muted), ("", look.muted)]
    points_above_luck = round(100 * tally.share) - round(100 * tally.luck)
    share_ink = look.for_score(points_above_luck, lowest_wins=False)._replace(bold=True)
    return [
        (f"{tally.won} of {tally.played}", look.text),
        (f"{tally.share:.0%}", share_ink),
        (f"{tally.luck:.0%}", look.muted),
    ]


def _streaks(look: Look, stats: Statistics) -> Row:
    row = [("Wins in a row", look.strong)]
    for noun, streak in (("hands", stats.hand_streak), ("sessions", stats.session_streak)):
        row += [
            (f"  {noun} ", look.muted),
            (str(streak.current), look.accent),
            (f" (best {streak.best})", look.text),
        ]
    return row


class Wins:
    """The `Section` on hands and sessions won, by game, preset and level of opponent."""

    TITLE = "Wins"
    DETAIL_NAME = "streaks and form"
    COLUMNS: tuple[Column, ...] = (
        Column("", figures=False),
        *map(Column, ("Hands", "won", "luck", "Sessions", "won", "luck")),
    )

    def __init__(self) -> None:
        self._sessions: list[Summary] = []
        self._lines: list[_Line] = []
        self._stats_by_row: dict[int, Statistics] = {}
        """Each row's own statistics, which are worked out when it is first picked."""

    @property
    def hands_played(self) -> int:
        return self._lines[0].group.hands.played if self._lines else 0

    def compute(
        self, sessions: list[Summary], report: Report, cancelled: Callable[[], bool]
    ) -> None:
        if self._stats_by_row:
            return
        stats = statistics(sessions)
        self._sessions = sessions
        self._stats_by_row = {0: stats}
        self._lines = _lines(stats) if stats.overall.hands.played else []

    def status(self) -> str:
        return "Luck is the share that an equal player would win." if self._lines else ""

    def empty_message(self) -> list[str]:
        return [
            "Nothing to count yet",
            "Finish a hand, and your wins, streaks and form will be here.",
            "Practice games don't count.",
        ]

    def rows(self, look: Look) -> list[list[Cell]]:
        return [
            [
                (line.label, look.text if line.label.startswith(" ") else look.strong),
                *_tally_cells(look, line.group.hands),
                *_tally_cells(look, line.group.sessions),
            ]
            for line in self._lines
        ]

    def detail(self, look: Look, index: int) -> Detail:
        line = self._lines[index]
        if index not in self._stats_by_row:
            self._stats_by_row[index] = statistics(filter(line.covers, self._sessions))
        stats = self._stats_by_row[index]
        form = chartable(stats.form, stats.form_window)
        series = [
            Series(f"you {form[-1].share:.0%}", [point.share for point in form], look.accent),
            Series(f"luck {form[-1].luck:.0%}", [point.luck for point in form], look.muted),
        ]
        return Detail(
            title=f"Form, {line.chart_title}",
            unit=f"won, of the last {stats.form_window} hands",
            summary=[_streaks(look, stats)],
            chart=Chart([point.hand for point in form], series, "hand", "{:.0%}".format),
            headlines=(
                Headline("Hands won", f"{line.group.hands.share:.0%}"),
                Headline("By luck", f"{line.group.hands.luck:.0%}"),
                Headline("Best streak", str(stats.hand_streak.best)),
            ),
        )
