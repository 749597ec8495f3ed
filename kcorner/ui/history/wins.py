"""Wins beside what luck would give, with the streaks and form of whichever row is picked."""

from collections.abc import Callable
from typing import NamedTuple

from kcorner.history import Group, Statistics, Summary, Tally, statistics
from kcorner.history.stats import settled
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chart import Chart, Series, paint_chart
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad, paint_message, paint_row
from kcorner.ui.widgets.progress import Report

_LABEL = 15
_SHARE = 5


class _Line(NamedTuple):
    label: str
    title: str
    group: Group
    covers: Callable[[Summary], bool]


def _lines(stats: Statistics) -> list[_Line]:
    """Everything, then each game above its presets, then each level of opponent."""

    def line(label: str, title: str, group: Group, kind: Callable[[Summary], str]) -> _Line:
        return _Line(label, title, group, lambda summary: kind(summary) == group.label)

    lines = [_Line("All games", "all games", stats.overall, lambda _: True)]
    for game in stats.by_game:
        name = game.label.title()
        lines.append(line(name, name, game, lambda summary: summary.game))
        for rules in stats.by_rules:
            key, _, preset = rules.label.partition(" ")
            if key == game.label:
                title = f"{name} {preset}"
                lines.append(line(f"  {preset}", title, rules, lambda s: f"{s.game} {s.preset}"))
    for level in stats.by_level:
        title = f"against {'people' if level.label == 'human' else level.label}"
        lines.append(line(title.capitalize(), title, level, lambda summary: summary.opponents))
    return lines


def _widths(width: int) -> tuple[int, int]:
    """Of the hands' or the sessions' half of a row, and of each share in it."""
    half = max(2 * _SHARE, min(32, (width - 1 - _LABEL) // 2))
    return half, _SHARE + 3 if half > 26 else _SHARE


class Wins:
    TITLE = "Wins"
    PICKING = "streaks and form"

    def __init__(self) -> None:
        self._sessions: list[Summary] = []
        self._lines: list[_Line] = []
        self._by_line: dict[int, Statistics] = {}

    @property
    def size(self) -> int:
        return len(self._lines)

    @property
    def hands(self) -> int:
        return self._lines[0].group.hands.played if self._lines else 0

    def work(self, sessions: list[Summary], report: Report, cancelled: Callable[[], bool]) -> None:
        if not self._by_line:
            stats = statistics(sessions)
            self._sessions = sessions
            self._by_line = {0: stats}
            self._lines = _lines(stats) if stats.overall.hands.played else []

    def status(self) -> str:
        return "Luck is the share that an equal player would win." if self._lines else ""

    def paint_empty(self, canvas: Canvas, look: Look, room: Rect) -> None:
        advice = "Finish a hand, and your wins, streaks and form will be here."
        paint_message(
            canvas, look, room, "Nothing to count yet", "", advice, "Practice games don't count."
        )

    def heading(self, width: int) -> str:
        half, share = _widths(width)
        return " " * _LABEL + "".join(
            f"{noun:>{half - 2 * share}}{'won':>{share}}{'luck':>{share}}"
            for noun in ("Hands", "Sessions")
        )

    def row(self, look: Look, at: int, width: int) -> Row:
        half, share = _widths(width)
        label, _, group, _ = self._lines[at]
        name = (pad(label, _LABEL), look.text if label.startswith(" ") else look.strong)
        tallies = (group.hands, group.sessions)
        return [name, *(span for each in tallies for span in self._cells(look, each, half, share))]

    def _cells(self, look: Look, tally: Tally, width: int, share: int) -> Row:
        room = width - 2 * share
        if not tally.played:
            return [("–".rjust(room).ljust(width), look.muted)]
        forms = (f"{tally.won} of {tally.played}", f"{tally.won}/{tally.played}", f"{tally.played}")
        played = next((form for form in forms[room < 14 :] if len(form) < room), forms[-1])
        edge = round(100 * tally.share) - round(100 * tally.luck)
        return [
            (played.rjust(room), look.text),
            (f"{tally.share:>{share}.0%}", look.for_score(edge, False)._replace(bold=True)),
            (f"{tally.luck:>{share}.0%}", look.muted),
        ]

    def paint_detail(self, canvas: Canvas, look: Look, at: int) -> None:
        if at not in self._by_line:
            self._by_line[at] = statistics(filter(self._lines[at].covers, self._sessions))
        stats = self._by_line[at]
        title = self._lines[at].title
        note = f"won, of the last {stats.form_window} hands"
        inside = pane(canvas, look, canvas.area, f"Form, {title}", note).inset(1, 0)
        streaks = [("Wins in a row", look.strong)]
        for noun, streak in (("hands", stats.hand_streak), ("sessions", stats.session_streak)):
            streaks += [(f"  {noun} ", look.muted), (str(streak.current), look.accent)]
            streaks += [(f" (best {streak.best})", look.text)]
        paint_row(canvas, inside.x, inside.y, streaks, inside.w)
        form = settled(stats.form, stats.form_window)
        series = [
            Series(f"you {form[-1].share:.0%}", [point.share for point in form], look.accent),
            Series(f"luck {form[-1].luck:.0%}", [point.luck for point in form], look.muted),
        ]
        chart = Chart([point.hand for point in form], series, "hand", "{:.0%}".format)
        paint_chart(canvas, look, inside.split_top(1 + (inside.h > 10))[1], chart)
