"""The coach's review of a finished hand: how the chances moved, and the turns that cost most."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from textual.geometry import Size
from textual.widget import Widget

from kcorner.coach import Mark, Review, review
from kcorner.core.record import Hand, Record
from kcorner.core.text import as_sentence, count, listing, tenths, whose
from kcorner.ui.draw.bands import paint_bands
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chart import Chart, seat_series
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.rows import Row, in_sentences, labelled, pad, paint_message
from kcorner.ui.table.wording import as_steps, hand_title
from kcorner.ui.widgets.base_app import bindings, start_work
from kcorner.ui.widgets.form import stepped
from kcorner.ui.widgets.messages import RetryMarks, ShowReplay
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.progress import Progress, Report
from kcorner.ui.widgets.scrolling import LongList, paint_thumb

_LABEL = 10
_LEAST_CHART = 5
_CHART_FRAME = 3  # Its two edges and its axis.


@dataclass
class _Findings:
    chances: list[tuple[int, tuple[float, ...]]] = field(default_factory=list)
    marks: dict[int, list[Mark]] = field(default_factory=dict)  # For the seats judged so far.


# A review depends on nothing but its hand, so it is kept for as long as the hand is.
_FINDINGS: WeakKeyDictionary[Hand, _Findings] = WeakKeyDictionary()


class _MarkList(LongList):
    """Each mark is a block of rows."""

    def __init__(self, blocks: Callable[[], list[list[Row]]]) -> None:
        super().__init__(lambda: len(blocks()), lambda at, _: [r for b in blocks() for r in b][at])
        self._blocks = blocks

    def rows_of(self, item: int) -> range:
        sizes = [len(block) for block in self._blocks()[: item + 1]]
        return range(sum(sizes[:-1]), sum(sizes))


class CoachScreen(Page[None]):
    BINDINGS = bindings("coach any.confirm")
    KEY_CONTEXTS = ("coach",)

    def __init__(self, record: Record, index: int, viewed: int | None = None) -> None:
        super().__init__()
        self.record = record
        self.index = index
        self._hand = record.hands[index]
        self._found = _FINDINGS.setdefault(self._hand, _Findings())
        self._dealt = record.game.dealt_in(record.rules, self._hand.standing)
        people = [seat for seat in self._dealt if seat in record.humans]
        usual = tuple(
            [seat for seat in people if record.names[seat] == "You"] or people or self._dealt
        )
        self._choices = ([usual] if len(usual) > 1 else []) + [(seat,) for seat in self._dealt]
        self.seats = (viewed,) if viewed is not None and viewed in self._dealt else usual
        self.marks: list[Mark] | None = None
        """Costliest first, once the review is in."""
        self._text_width = 0
        self._thinking, self._list = Progress(self.redraw, advice=True), _MarkList(self._blocks)

    @property
    def _mark(self) -> Mark | None:
        return self.marks[self._list.cursor] if self.marks else None

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint_chances, height=self._chart_height)
        yield Pane(self._paint_frame, self._list)

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        self._text_width = window.width - 5

    def subject(self) -> Record:
        return self.record

    def final_actions(self) -> tuple[str, ...]:
        return ("practise",)

    def on_screen_resume(self) -> None:
        start_work(self, self._review)

    async def _review(self) -> None:
        found = self._found
        unjudged = [seat for seat in self.seats if seat not in found.marks]

        def work(report: Report, cancelled: Callable[[], bool]) -> Review:
            charting = not found.chances
            return review(self.record, self.index, unjudged, 0, report, cancelled, charting)

        if unjudged:
            answer = await self._thinking.run(work)
            found.chances = found.chances or answer.chances
            for seat in unjudged:
                found.marks[seat] = [mark for mark in answer.marks if mark.seat == seat]
        marks = (mark for seat in self.seats for mark in found.marks[seat])
        self.marks = sorted(marks, key=lambda mark: (-mark.cost, mark.at))
        self.redraw()

    def _whose(self) -> str:
        if len(self.seats) == 1:
            return whose(self.record.names[self.seats[0]])
        if self.seats == self._dealt:
            return "Everyone's"
        return whose(listing(self.record.names[seat] for seat in self.seats))

    def titles(self) -> tuple[str, ...]:
        tally = count(len(self.marks), "costly turn") if self.marks else ""
        return "Coach", hand_title(self.record, self._hand.number), tally

    def status(self) -> str:
        return "Cost is the score lost on average, on what was known then." if self.marks else ""

    def _chart_height(self, room: Size) -> int:
        blocks = self._blocks()
        wanted = min(sum(map(len, blocks)) + 2, room.height * 3 // 5 - 1)
        spare = room.height - _CHART_FRAME
        seats = len(self._dealt)
        bands = seats * max(1, round((spare - max(wanted, 8)) / seats))
        height = room.height - max(
            spare - bands, len(blocks[self._list.cursor]) + 2 if blocks else 6
        )
        return height if self._found.chances and height >= _LEAST_CHART else 0

    def _paint_frame(self, canvas: Canvas) -> None:
        look = self.look
        place = f"{self._list.cursor + 1} of {len(self.marks)}" if self.marks else ""
        inside = pane(canvas, look, canvas.area, f"{self._whose()} turns", place)
        if self.marks is None:
            self._thinking.paint(canvas, look, inside, f"Going over the {self.record.game.HAND}")
        elif not self.marks:
            verdict = "On what was known then, no other play was clearly better."
            paint_message(canvas, look, inside, "Nothing to fault", verdict)
        paint_thumb(canvas, self._list)

    def _paint_chances(self, canvas: Canvas) -> None:
        look = self.look
        (moves, chances) = zip(*self._found.chances, strict=True)
        inside = pane(
            canvas, look, canvas.area, "Chance of going out first", "with all cards face up"
        )
        series = [
            seat_series(look, seat, self.record.names[seat], [point[seat] for point in chances])
            for seat in self._dealt
        ]
        mark = self._mark
        focus = self._dealt.index(mark.seat if mark else self.seats[0])
        flags = [other.at for other in self.marks or ()]
        chart = Chart(
            moves, series, "move", "{:.0%}".format, focus, mark.at if mark else None, flags
        )
        paint_bands(canvas, look, inside.inset(1, 0), chart)

    def _blocks(self) -> list[list[Row]]:
        return [self._block(mark, self._text_width) for mark in self.marks or ()]

    def _block(self, mark: Mark, width: int) -> list[Row]:
        look = self.look
        game = self.record.game
        cost = f"cost {tenths(mark.cost)} {game.score_noun(self.record.rules)}s"
        title = f"Move {mark.at + 1} · {self.record.names[mark.seat]} · {cost}"
        rows = [[(title, look.strong)]]
        for label, text, ink in (
            ("Played", as_steps([game.phrase(move) for move in mark.played]), look.text),
            ("Better", as_steps([game.phrase(move) for move in mark.better]), look.good),
            ("Why", mark.reason, look.text),
        ):
            lines = in_sentences(look, [as_sentence(text)], width - _LABEL, ink)
            rows += labelled([(pad(f"  {label}", _LABEL), look.muted)], lines, look.text)
        return rows

    def footer(self) -> list[FooterKey]:
        seat = ("coach.seat", "next seat")
        if self.marks is None:
            return [seat, ("any.back", "cancel")]
        return [
            ("any.up any.down", "turn" if len(self.marks) > 1 else ""),
            ("any.confirm", "show" if self.marks else "replay"),
            ("coach.practise", "retry" if self.marks and not self.app.IS_GUEST else ""),
            seat,
            ("any.back", "back"),
            ("any.help", "help"),
        ]

    def key_help(self) -> list[tuple[str, str]]:
        return [(self.label("any.confirm"), "Show the position in the replay")]

    def legend(self) -> list[str]:
        return ["Under the chart, ▲ marks the turn picked and ? the other costly ones."]

    def action_confirm(self) -> None:
        if self.marks is not None:
            at = self._mark.at if self._mark else None
            self.post_message(ShowReplay(self.record, self.index, self.marks, at))

    def action_practise(self) -> None:
        if self.marks:
            self.post_message(RetryMarks(self.record, self.index, self.marks, self._list.cursor))

    def action_seat(self) -> None:
        self.seats = stepped(self._choices, self.seats, 1)
        self.marks = None
        self._list.cursor = 0
        start_work(self, self._review)
