"""A session's scores hand by hand, with a chart of the running totals."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kcorner.record import Record
from kcorner.text import count, listing, says
from kcorner.ui import opening
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chart import Chart, paint_chart, seat_series
from kcorner.ui.draw.chrome import pane, title_bar
from kcorner.ui.draw.rows import paint_message, paint_row
from kcorner.ui.history.export import offer_export
from kcorner.ui.history.scores import BONUS, WENT_OUT, Scores
from kcorner.ui.page import FooterKey, body_of
from kcorner.ui.pages.listing import ListPage
from kcorner.ui.pages.replay import ReplayPage
from kcorner.ui.shell import Shell

_FRAME = 4  # The rows of the scores' pane that are not hands.
_LEAST_CHART = 6
_ALWAYS_WHOLE = 7  # A session of so few hands never scrolls.


class Filed(NamedTuple):
    """A session that was opened from the history. `problem` is why its file is damaged."""

    path: Path
    problem: str
    delete: Callable[[], None]


class SheetPage(ListPage):
    CONTEXTS = ("sheet",)

    def __init__(self, shell: Shell, record: Record, filed: Filed | None = None) -> None:
        super().__init__(shell)
        self.record, self._filed = record, filed
        self._scores = Scores(record)
        self.seat = next(iter(record.humans), 0)
        self._chart_alone = False
        if not filed:
            self.do_last()
        elif filed.problem:
            self.notice, self.refused = f"Damaged: {filed.problem}.", True

    def size(self) -> int:
        return len(self._scores.hands)

    def subject(self) -> Record:
        return self.record

    def guarded_actions(self) -> tuple[str, ...]:
        return ("delete", "resume")

    @property
    def _resumable(self) -> bool:
        return bool(self._filed and (self._filed.problem or not self.record.finished))

    def paint(self, canvas: Canvas) -> None:
        record, body = self.record, body_of(canvas)
        rules = [record.game.KEY.title(), str(record.chosen["preset"])]
        detail = " ".join(rules) + " · practice" * record.practice
        title_bar(canvas, self.look, "Score sheet", detail, self._outcome())
        rows = self._scores.rows
        height = min(rows, max(_ALWAYS_WHOLE * (rows <= _ALWAYS_WHOLE), body.h * 3 // 5 - _FRAME))
        table, chart = body.split_top(height + _FRAME)
        if self._chart_alone:
            self._paint_chart(canvas, body)
        elif chart.h < max(_LEAST_CHART, len(record.players)):
            self._paint_table(canvas, body)
        else:
            self._paint_table(canvas, table)
            self._paint_chart(canvas, chart)
        self.paint_status(canvas, self._status())

    def _outcome(self) -> str:
        record = self.record
        names = [record.names[seat] for seat in record.winners]
        if self._filed and self._filed.problem:
            return "damaged"
        if names:
            return (
                says(names[0], "win")
                if len(names) == 1
                else f"{listing(names) if len(names) == 2 else count(len(names), 'player')} tie"
            )
        played, length = record.standing.played, record.game.length(record.rules)
        return f"{f'{played} of {length}' if length else count(played, record.game.HAND)} played"

    def _paint_table(self, canvas: Canvas, rect: Rect) -> None:
        look, scores = self.look, self._scores
        inside = pane(canvas, look, rect, "Scores", scores.key())
        grid, left = scores.grid(inside.w - 2, self.seat), inside.x + 2
        rows = Rect(inside.x, inside.y + 1, inside.w, min(inside.h - 2, scores.rows))
        paint_row(canvas, left, inside.y, scores.heading(look, grid, self.seat), inside.w - 2)
        self.paint_list(canvas, rows, partial(scores.row, look, grid), scores.rows - self.size())
        paint_row(canvas, left, rows.bottom, scores.total_row(look, grid), inside.w - 2)
        for place, seat in enumerate(grid.seats):
            name = Rect(left + grid.label + place * grid.cell, inside.y, grid.cell, 1)
            canvas.button(name, partial(self._pick_seat, seat))
        canvas.text(rect.x, inside.y, "◀" * (grid.seats.start > 0), look.accent)
        canvas.text(
            inside.right, inside.y, "▶" * (grid.seats.stop < len(scores.totals)), look.accent
        )

    def _paint_chart(self, canvas: Canvas, rect: Rect) -> None:
        look, record, scores = self.look, self.record, self._scores
        best = "lowest wins" if record.game.lowest_wins(record.rules) else "highest wins"
        inside = pane(canvas, look, rect, "Running totals", best).inset(1, 0)
        if not self.size():
            waiting = f"The chart begins once a {record.game.HAND} is finished."
            paint_message(canvas, look, inside, "No scores yet", waiting)
            return
        series = [
            seat_series(look, seat, name, scores.totals[seat])
            for seat, name in enumerate(record.names)
        ]
        numbers = range(scores.number(-1), scores.number(self.size()))
        here = scores.number(self.cursor)
        chart = Chart(numbers, series, record.game.HAND, focus=self.seat, cursor=here)
        paint_chart(canvas, look, inside, chart)

    def _status(self) -> str:
        if not self.size():
            return ""
        game, hand = self.record.game, self._scores.hands[self.cursor]
        account = game.account(hand.open_view, self.seat)
        title = f"{game.HAND.title()} {hand.number}"
        if self._scores.programme:
            title = self._scores.programme[self.cursor][0]
        return f"{title} · {self.record.names[self.seat]}: {account}."

    def footer(self) -> list[FooterKey]:
        some = bool(self.size())
        return [
            *[("any.confirm", "replay")] * some,
            *[("sheet.resume", "resume")] * self._resumable,
            *[("sheet.chart", "scores" if self._chart_alone else "chart")] * some,
            *[("sheet.coach", "coach"), ("sheet.export", "export")] * some,
            *[("sheet.delete", "delete")] * bool(self._filed),
            *[("any.left any.right", "player")] * some,
            ("any.back", "back"),
            ("any.help", "help"),
        ]

    def key_help(self) -> list[tuple[str, str]]:
        label = self.shell.keymap.label
        return [
            (label("any.up any.down"), f"Pick a {self.record.game.HAND}"),
            (label("any.left any.right"), "Pick a player, to explain the score and mark the line"),
        ]

    def legend(self) -> list[str]:
        brief = ["In a narrow window, 2B 1R is two books and one run."]
        marks = f"{WENT_OUT} marks who went out, and {BONUS} a score with a bonus in it."
        lines = "In the chart the heavy line is the player picked; the others carry seat numbers."
        return [marks, lines, *brief * bool(self._scores.programme)]

    def perform(self, name: str) -> None:
        if name in ("confirm", "replay", "coach", "export") and not self.size():
            self.refuse(f"no {self.record.game.HAND} is finished yet")
        else:
            super().perform(name)

    def _pick_seat(self, seat: int) -> None:
        self.seat = seat % len(self.record.players)

    def do_left(self) -> None:
        self._pick_seat(self.seat - 1)

    def do_right(self) -> None:
        self._pick_seat(self.seat + 1)

    def do_chart(self) -> None:
        self._chart_alone = bool(self.size()) and not self._chart_alone

    def do_replay(self) -> None:
        self.shell.open(ReplayPage(self.shell, self.record, self.cursor))

    do_confirm = do_replay

    def do_coach(self) -> None:
        from kcorner.ui.pages.coach import CoachPage

        self.shell.open(CoachPage(self.shell, self.record, self.cursor))

    def do_export(self) -> None:
        offer_export(self.shell, self.record, self.cursor)

    def do_resume(self) -> None:
        if self._filed and self._resumable:
            opening.resume(self.shell, self._filed.path)
        elif self._filed:
            self.refuse("this session is over, so there is nothing to resume")

    def do_delete(self) -> None:
        if self._filed:
            self.shell.back()
            self._filed.delete()
