"""The coach's review of a finished hand: how the chances moved, and the turns that cost most."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from kcorner.coach import Mark, Review, in_words, review
from kcorner.record import Hand, Record
from kcorner.text import count, listing, whose
from kcorner.ui.draw.bands import paint_bands
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chart import Chart, seat_series
from kcorner.ui.draw.chrome import follow, pane, scrollbar, title_bar
from kcorner.ui.draw.rows import Row, labelled, pad, paint_message, paint_rows, prose
from kcorner.ui.history.practice import practise
from kcorner.ui.page import FooterKey, as_sentence, body_of
from kcorner.ui.pages.form import stepped
from kcorner.ui.pages.listing import ListPage
from kcorner.ui.pages.progress import Progress, Report
from kcorner.ui.pages.replay import ReplayPage
from kcorner.ui.shell import Shell
from kcorner.ui.table.page import hand_title

_LABEL = 12
_LEAST_CHART = 5
_CHART_FRAME = 3  # Its two edges and its axis.


@dataclass
class _Findings:
    chances: list[tuple[int, tuple[float, ...]]] = field(default_factory=list)
    marks: dict[int, list[Mark]] = field(default_factory=dict)  # For the seats judged so far.


# A review depends on nothing but its hand, so it is kept for as long as the hand is.
_FINDINGS: WeakKeyDictionary[Hand, _Findings] = WeakKeyDictionary()


class CoachPage(ListPage):
    CONTEXTS = ("coach",)

    def __init__(
        self, shell: Shell, record: Record, index: int, replay: ReplayPage | None = None
    ) -> None:
        super().__init__(shell)
        self.record, self.index, self._replay = record, index, replay
        self._hand = record.hands[index]
        self._found = _FINDINGS.setdefault(self._hand, _Findings())
        self._dealt = record.game.dealt_in(record.rules, self._hand.standing)
        usual = tuple(seat for seat in self._dealt if seat in record.humans) or self._dealt
        self._choices = [usual] * (len(usual) > 1) + [(seat,) for seat in self._dealt]
        viewed = replay.seat if replay else None
        self.seats = (viewed,) if viewed is not None and viewed in self._dealt else usual
        self.marks: list[Mark] | None = None
        """Costliest first, once the review is in."""
        self._thinking = Progress(self)

    def size(self) -> int:
        return len(self.marks or ())

    def subject(self) -> Record:
        return self.record

    def guarded_actions(self) -> tuple[str, ...]:
        return ("practise",)

    def shown(self) -> None:
        found = self._found
        unjudged = [seat for seat in self.seats if seat not in found.marks]

        def work(report: Report, cancelled: Callable[[], bool]) -> Review:
            return review(
                self.record, self.index, unjudged, 0, report, cancelled, not found.chances
            )

        def keep(answer: Review) -> None:
            found.chances = found.chances or answer.chances
            for seat in unjudged:
                found.marks[seat] = [mark for mark in answer.marks if mark.seat == seat]
            self.shown()

        if unjudged:
            self.marks = None
            self._thinking.start(work, keep)
        else:
            self._thinking.stop()
            marks = (mark for seat in self.seats for mark in found.marks[seat])
            self.marks = sorted(marks, key=lambda mark: (-mark.cost, mark.at))

    def _whose(self) -> str:
        if len(self.seats) == 1:
            return whose(self.record.names[self.seats[0]])
        if self.seats == self._dealt:
            return "Everyone's"
        return whose(listing(self.record.names[seat] for seat in self.seats))

    def paint(self, canvas: Canvas) -> None:
        look, body = self.look, body_of(canvas)
        tally = count(self.size(), "costly turn") if self.marks else ""
        title_bar(canvas, look, "Coach", hand_title(self.record, self._hand.number), tally)
        blocks = [self._block(at, body.w - 3) for at in range(self.size())]
        wanted = min(sum(map(len, blocks)) + 2, body.h * 3 // 5 - 1)
        spare, seats = body.h - _CHART_FRAME, len(self._dealt)
        bands = seats * max(1, round((spare - max(wanted, 8)) / seats))
        height = max(spare - bands, len(blocks[self.cursor]) + 2 if blocks else 6)
        chart, below = body.split_top(body.h - height)
        if self._found.chances and chart.h >= _LEAST_CHART:
            self._paint_chances(canvas, chart)
        else:
            below = body
        place = f"{self.cursor + 1} of {self.size()}" * bool(blocks)
        inside = pane(canvas, look, below, f"{self._whose()} turns", place)
        if self.marks is None:
            self._thinking.paint(canvas, inside, f"Going over the {self.record.game.HAND}")
        elif blocks:
            self._paint_marks(canvas, inside, blocks)
        else:
            verdict = "On what was known then, no other play was clearly better."
            paint_message(canvas, look, inside, "Nothing to fault", verdict)
        meaning = "Cost is the score lost on average, on what was known then."
        self.paint_status(canvas, meaning * bool(blocks))

    def _paint_chances(self, canvas: Canvas, rect: Rect) -> None:
        look, (moves, chances) = self.look, zip(*self._found.chances, strict=True)
        inside = pane(canvas, look, rect, "Chance of going out first", "with all cards face up")
        series = [
            seat_series(look, seat, self.record.names[seat], [point[seat] for point in chances])
            for seat in self._dealt
        ]
        mark = self.marks[self.cursor] if self.marks else None
        focus = self._dealt.index(mark.seat if mark else self.seats[0])
        flags = [other.at for other in self.marks or ()]
        chart = Chart(
            moves, series, "move", "{:.0%}".format, focus, mark.at if mark else None, flags
        )
        paint_bands(canvas, look, inside.inset(1, 0), chart)

    def _block(self, at: int, width: int) -> list[Row]:
        assert self.marks
        look, game, mark, here = self.look, self.record.game, self.marks[at], at == self.cursor
        cost = f"cost {mark.cost:.1f} {game.score_noun(self.record.rules)}s"
        title = f"Move {mark.at + 1} · {self.record.names[mark.seat]} · {cost}"
        ink = look.cursor if here else look.strong
        rows = [[(pad(f"{'▶' if here else ' '} {title}", width + 1), ink)]]
        for label, text, ink in (
            ("Played", in_words(game, mark.played), look.text),
            ("Better", in_words(game, mark.better), look.good),
            ("Why", mark.reason, look.text),
        ):
            lines = prose(look, [as_sentence(text)], width - _LABEL, ink)
            rows += labelled([(pad(f"    {label}", _LABEL), look.muted)], lines, look.text)
        return rows

    def _paint_marks(self, canvas: Canvas, inside: Rect, blocks: list[list[Row]]) -> None:
        rows = [row for block in blocks for row in block]
        owners = [at for at, block in enumerate(blocks) for _ in block]
        first = owners.index(self.cursor)
        for wanted in (first + len(blocks[self.cursor]) - 1, first):
            self._top = follow(self._top, wanted, inside.h, len(rows))
        paint_rows(canvas, inside, rows[self._top :])
        for y, at in enumerate(owners[self._top : self._top + inside.h], inside.y):
            canvas.button(Rect(inside.x, y, inside.w, 1), partial(self.click, at))
        scrollbar(canvas, self.look, inside, self._top, len(rows))

    def footer(self) -> list[FooterKey]:
        seat = ("coach.seat", "next seat")
        if self.marks is None:
            return [seat, ("any.back", "cancel")]
        return [
            *[("any.up any.down", "turn")] * (self.size() > 1),
            ("any.confirm", "show" if self.marks else "replay"),
            *[("coach.practise", "retry")] * bool(self.marks),
            seat,
            ("any.back", "back"),
            ("any.help", "help"),
        ]

    def key_help(self) -> list[tuple[str, str]]:
        return [(self.shell.keymap.label("any.confirm"), "Show the position in the replay")]

    def legend(self) -> list[str]:
        return ["Under the chart, ▲ marks the turn picked and ? the other costly ones."]

    def do_confirm(self) -> None:
        if self.marks is None:
            return
        replay = self._replay or ReplayPage(self.shell, self.record, self.index)
        replay.show_marks(self.marks, self.marks[self.cursor].at if self.marks else replay.at)
        (self.shell.back_to if self._replay else self.shell.open)(replay)

    def do_practise(self) -> None:
        if self.marks:
            mark = self.marks[self.cursor]
            practise(self, self.record, self.index, mark.at, mark.seat)

    def do_seat(self) -> None:
        self.seats, self.cursor = stepped(self._choices, self.seats, 1), 0
        self.shown()
