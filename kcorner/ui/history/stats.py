"""Wins beside what luck would give, with the streaks and form of whichever row is picked."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kcorner.history import Group, Statistics, Summary, Tally, sessions, statistics
from kcorner.text import count
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chart import Chart, Series, paint_chart
from kcorner.ui.draw.chrome import pane, title_bar
from kcorner.ui.draw.rows import Row, pad, paint_message, paint_row
from kcorner.ui.history.browser import READING
from kcorner.ui.page import FooterKey, body_of
from kcorner.ui.pages.listing import ListPage
from kcorner.ui.pages.progress import Progress, Report
from kcorner.ui.shell import Shell

_LABEL, _SHARE = 15, 5
_FRAME = 3  # The rows of the table's pane that are not groups.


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


class StatsPage(ListPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._sessions: list[Summary] | None = None
        self._lines: list[_Line] = []
        self._by_line: dict[int, Statistics] = {}
        self._reading = Progress(self)

    def size(self) -> int:
        return len(self._lines)

    def shown(self) -> None:
        def read(report: Report, _: object) -> tuple[list[Summary], Statistics]:
            found = sessions(report)
            return found, statistics(found)

        if self._sessions is None:
            self._reading.start(read, lambda answer: self._take(*answer))

    def _take(self, found: list[Summary], stats: Statistics) -> None:
        self._sessions, self._by_line = found, {0: stats}
        self._lines = _lines(stats) if stats.overall.hands.played else []

    def _picked(self) -> Statistics:
        if self.cursor not in self._by_line:
            covered = filter(self._lines[self.cursor].covers, self._sessions or ())
            self._by_line[self.cursor] = statistics(covered)
        return self._by_line[self.cursor]

    def paint(self, canvas: Canvas) -> None:
        look, body = self.look, body_of(canvas)
        if self._lines:
            hands = self._lines[0].group.hands.played
            title_bar(canvas, look, "Statistics", count(hands, "hand"))
            table, form = body.split_top(min(self.size() + _FRAME, body.h // 2 + body.h // 20))
            self._paint_table(canvas, table)
            self._paint_form(canvas, form)
            self.paint_status(canvas, "Luck is the share that an equal player would win.")
            return
        title_bar(canvas, look, "Statistics")
        inside = pane(canvas, look, body, "Wins")
        if self._sessions is None:
            self._reading.paint(canvas, inside, *READING)
        else:
            advice = "Finish a hand, and your wins, streaks and form will be here."
            left_out = "Practice games don't count."
            paint_message(canvas, look, inside, "Nothing to count yet", "", advice, left_out)

    def _paint_table(self, canvas: Canvas, rect: Rect) -> None:
        top, rows = pane(canvas, self.look, rect, "Wins").split_top(1)
        half = min(32, (rows.w - 3 - _LABEL) // 2)
        share = _SHARE + 3 * (half > 26)
        titles = "".join(
            f"{noun:>{half - 2 * share}}{'won':>{share}}{'luck':>{share}}"
            for noun in ("Hands", "Sessions")
        )
        canvas.text(top.x + 2 + _LABEL, top.y, titles, self.look.muted)
        self.paint_list(canvas, rows, partial(self._row, half, share))

    def _row(self, half: int, share: int, at: int) -> Row:
        look, (label, _, group, _) = self.look, self._lines[at]
        name = (pad(label, _LABEL), look.text if label.startswith(" ") else look.strong)
        tallies = (group.hands, group.sessions)
        return [name, *(span for tally in tallies for span in self._cells(tally, half, share))]

    def _cells(self, tally: Tally, width: int, share: int) -> Row:
        look, room = self.look, width - 2 * share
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

    def _paint_form(self, canvas: Canvas, rect: Rect) -> None:
        look, stats, title = self.look, self._picked(), self._lines[self.cursor].title
        note = f"won, of the last {stats.form_window} hands"
        inside = pane(canvas, look, rect, f"Form, {title}", note).inset(1, 0)
        streaks = [("Wins in a row", look.strong)]
        for noun, streak in (("hands", stats.hand_streak), ("sessions", stats.session_streak)):
            streaks += [(f"  {noun} ", look.muted), (str(streak.current), look.accent)]
            streaks += [(f" (best {streak.best})", look.text)]
        paint_row(canvas, inside.x, inside.y, streaks, inside.w)
        # A share of only a few hands swings so wildly that it would flatten the rest.
        form = [point for point in stats.form if point.hand >= stats.form_window // 2]
        form = form if len(form) > 1 else list(stats.form)
        series = [
            Series(f"you {form[-1].share:.0%}", [point.share for point in form], look.accent),
            Series(f"luck {form[-1].luck:.0%}", [point.luck for point in form], look.muted),
        ]
        chart = Chart([point.hand for point in form], series, "hand", "{:.0%}".format)
        paint_chart(canvas, look, inside.split_top(1 + (inside.h > 10))[1], chart)

    def footer(self) -> list[FooterKey]:
        keys = [("any.up any.down", "streaks and form for a row")] * bool(self._lines)
        return [*keys, ("any.back", "cancel" if self._sessions is None else "back")]
