"""Wins beside what luck would give, with the streaks and form of whichever row is picked."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from textual.geometry import Size
from textual.widget import Widget

from kcorner.history import Group, Statistics, Summary, Tally, sessions, statistics
from kcorner.saves import BadFile
from kcorner.text import count
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chart import Chart, Series, paint_chart
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.rows import Row, pad, paint_message, paint_row
from kcorner.ui.history.browser import UNREADABLE
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.progress import Progress, Report
from kcorner.ui.widgets.scrolling import LongList, paint_thumb

_READING = ("Reading your games", "Only new and changed ones will be read next time.")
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


def _widths(width: int) -> tuple[int, int]:
    """Of the hands' or the sessions' half of a row, and of each share in it."""
    half = min(32, (width - 1 - _LABEL) // 2)
    return half, _SHARE + 3 if half > 26 else _SHARE


class StatsScreen(Page[None]):
    def __init__(self) -> None:
        super().__init__()
        self._sessions: list[Summary] | None = None
        self._lines: list[_Line] = []
        self._by_line: dict[int, Statistics] = {}
        self._reading, self._problem = Progress(self.redraw), ""
        self._list = LongList(lambda: len(self._lines), self._row)

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint_table, self._list, classes="headed")
        yield Pane(self._paint_form, height=self._form_height)

    def on_screen_resume(self) -> None:
        if self._sessions is None:
            start_work(self, self._read)

    async def _read(self) -> None:
        def read(report: Report, _: object) -> tuple[list[Summary], Statistics]:
            found = sessions(report)
            return found, statistics(found)

        try:
            self._sessions, stats = await self._reading.run(read)
        except BadFile as error:
            self._sessions, self._problem = [], str(error)
        else:
            self._by_line, self._lines = (
                {0: stats},
                _lines(stats) if stats.overall.hands.played else [],
            )
        self.redraw()

    def _picked(self) -> Statistics:
        if self._list.cursor not in self._by_line:
            covered = filter(self._lines[self._list.cursor].covers, self._sessions or ())
            self._by_line[self._list.cursor] = statistics(covered)
        return self._by_line[self._list.cursor]

    def titles(self) -> tuple[str, ...]:
        return "Statistics", count(self._lines[0].group.hands.played, "hand") if self._lines else ""

    def status(self) -> str:
        return "Luck is the share that an equal player would win." if self._lines else ""

    def _form_height(self, room: Size) -> int:
        table = min(len(self._lines) + _FRAME, room.height // 2 + room.height // 20)
        return room.height - table if self._lines else 0

    def _paint_table(self, canvas: Canvas) -> None:
        look = self.look
        inside = pane(canvas, look, canvas.area, "Wins")
        if self._sessions is None:
            self._reading.paint(canvas, look, inside, *_READING)
        elif self._problem:
            paint_message(canvas, look, inside, UNREADABLE, "", self._problem)
        elif not self._lines:
            advice = "Finish a hand, and your wins, streaks and form will be here."
            left_out = "Practice games don't count."
            paint_message(canvas, look, inside, "Nothing to count yet", "", advice, left_out)
        else:
            self._paint_heading(canvas, inside)

    def _paint_heading(self, canvas: Canvas, top: Rect) -> None:
        half, share = _widths(top.w - 2)
        titles = "".join(
            f"{noun:>{half - 2 * share}}{'won':>{share}}{'luck':>{share}}"
            for noun in ("Hands", "Sessions")
        )
        canvas.text(top.x + 2 + _LABEL, top.y, titles, self.look.muted)
        paint_thumb(canvas, self._list)

    def _row(self, at: int, width: int) -> Row:
        half, share = _widths(width)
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

    def _paint_form(self, canvas: Canvas) -> None:
        look, stats, title = self.look, self._picked(), self._lines[self._list.cursor].title
        note = f"won, of the last {stats.form_window} hands"
        inside = pane(canvas, look, canvas.area, f"Form, {title}", note).inset(1, 0)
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
        keys = ("any.up any.down", "streaks and form for a row" if self._lines else "")
        return [keys, ("any.back", "cancel" if self._sessions is None else "back")]
