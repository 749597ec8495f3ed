"""The coach's review of a finished hand: how the chances moved, and the turns that cost most."""

from collections.abc import Callable, Iterable, Sequence

from textual.geometry import Size
from textual.widget import Widget

from kcorner.coach import Mark
from kcorner.coach.store import Findings, Reviews
from kcorner.coach.verdict_words import amount
from kcorner.controls.base import step_round
from kcorner.core.record import Record
from kcorner.core.text import count, listing, possessive
from kcorner.presentation.wording import hand_title
from kcorner.ui.draw.bands import paint_bands
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chart import Chart, seat_series
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import Row, paint_message
from kcorner.ui.review.turns import TurnList, TurnsPage, mark_rows
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.messages import RetryMarks, ShowReplay
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.progress import Progress, ProgressView, Report
from kcorner.ui.widgets.scrolling import paint_thumb

_LIST_FRAME_ROWS = 2
_MIN_LIST_HEIGHT = 8
_EMPTY_LIST_HEIGHT = 6
_CHART_FRAME_ROWS = 3  # Its two edges and its axis.
_MIN_CHART_HEIGHT = 5


def _default_seats(record: Record, dealt_in: Sequence[int]) -> tuple[int, ...]:
    """Return the seats to review first: the player called You, or else the people, or else all."""
    people = [seat for seat in dealt_in if seat in record.humans]
    you = [seat for seat in people if record.names[seat] == "You"]
    return tuple(you or people or dealt_in)


class CoachScreen(TurnsPage):
    """A chart of the chances in the hand at `index`, above a list of the costly turns.

    It starts with the turns of `viewed_seat`, if that is given.
    """

    BINDINGS = bindings("coach any.confirm")
    KEY_CONTEXTS = ("coach",)

    def __init__(self, record: Record, index: int, viewed_seat: int | None = None) -> None:
        super().__init__(record)
        self.index = index
        self._hand = record.hands[index]
        self._findings = Findings()
        self._dealt_in = record.game.dealt_in(record.rules, self._hand.standing)
        default = _default_seats(record, self._dealt_in)
        self._seat_choices: list[tuple[int, ...]] = [(seat,) for seat in self._dealt_in]
        if len(default) > 1:
            self._seat_choices.insert(0, default)
        self.seats = default
        """The seats whose turns are listed."""
        if viewed_seat is not None and viewed_seat in self._dealt_in:
            self.seats = (viewed_seat,)
        self.marks: list[Mark] | None = None
        """The costly turns, worst first, or None until the review is in."""
        self._progress = Progress(self.redraw, advice=True)
        self._list = TurnList(self._blocks)

    @property
    def _selected_mark(self) -> Mark | None:
        return self.marks[self._list.cursor] if self.marks else None

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint_chances, height=self._chart_height)
        progress = ProgressView(self._progress, f"Going over the {self.record.game.HAND}")
        yield Pane(self._paint_list_frame, self._list, progress)

    def final_actions(self) -> tuple[str, ...]:
        return ("practise",)

    def on_screen_resume(self) -> None:
        start_work(self, self._review)

    async def _review(self) -> None:
        """Judge any of the chosen seats that have not been judged yet, and list their marks."""
        reviews = Reviews(self.record, use_files=self.app.RIGHTS.uses_files)
        seats = self.seats

        def work(report: Report, cancelled: Callable[[], bool]) -> Findings:
            return reviews.judge(self.index, seats, cancelled, report, chart=True)

        self._findings = await self._progress.run(work)
        self.marks = self._findings.marks_of(seats)
        self.redraw()

    def _whose_turns(self) -> str:
        if len(self.seats) == 1:
            return possessive(self.record.names[self.seats[0]])
        if self.seats == self._dealt_in:
            return "Everyone's"
        return possessive(listing(self.record.names[seat] for seat in self.seats))

    def titles(self) -> tuple[str, ...]:
        tally = count(len(self.marks), "costly turn") if self.marks else ""
        return "Coach", hand_title(self.record, self._hand.number), tally

    def status(self) -> str:
        return "Cost is the score lost on average, on what was known then." if self.marks else ""

    def _chart_height(self, room: Size) -> int:
        """Return the rows that the list can spare for the chart, or 0 if they are too few."""
        if not self._findings.chances:
            return 0
        blocks = self._blocks()
        whole_list = sum(map(len, blocks)) + _LIST_FRAME_ROWS
        list_share = room.height * 3 // 5 - 1
        list_height = max(_MIN_LIST_HEIGHT, min(whole_list, list_share))
        # Every seat's band of the chart is as high as the others'.
        seats = len(self._dealt_in)
        band_height = max(1, round((room.height - list_height - _CHART_FRAME_ROWS) / seats))
        # Whatever the chart wants, the selected mark must be in sight whole.
        if blocks:
            list_needs = len(blocks[self._list.cursor]) + _LIST_FRAME_ROWS
        else:
            list_needs = _EMPTY_LIST_HEIGHT
        height = min(seats * band_height + _CHART_FRAME_ROWS, room.height - list_needs)
        return height if height >= _MIN_CHART_HEIGHT else 0

    def _paint_list_frame(self, canvas: Canvas) -> None:
        look = self.look
        place = f"{self._list.cursor + 1} of {len(self.marks)}" if self.marks else ""
        inside = paint_frame(canvas, look, canvas.area, f"{self._whose_turns()} turns", place)
        if self.marks == []:
            verdict = "On what was known then, no other play was clearly better."
            paint_message(canvas, look, inside, "Nothing to fault", verdict)
        paint_thumb(canvas, self._list)

    def _paint_chances(self, canvas: Canvas) -> None:
        look = self.look
        moves, chances = zip(*self._findings.chances, strict=True)
        title = "Chance of going out first"
        inside = paint_frame(canvas, look, canvas.area, title, "with all cards face up")
        series = [
            seat_series(look, seat, self.record.names[seat], [point[seat] for point in chances])
            for seat in self._dealt_in
        ]
        mark = self._selected_mark
        focus = self._dealt_in.index(mark.seat if mark else self.seats[0])
        cursor = mark.at if mark else None
        flags = [other.at for other in self.marks or ()]
        chart = Chart(moves, series, "move", "{:.0%}".format, focus, cursor, flags)
        paint_bands(canvas, look, inside.inset(1, 0), chart)

    def _blocks(self) -> list[list[Row]]:
        return [self._block(mark, self._text_width) for mark in self.marks or ()]

    def _block(self, mark: Mark, width: int) -> list[Row]:
        look = self.look
        game = self.record.game
        cost = f"cost {amount(self.record, mark.cost)}"
        title = f"Move {mark.at + 1} · {self.record.names[mark.seat]} · {cost}"
        return [[(title, look.strong)], *mark_rows(look, game, mark, width)]

    def footer(self) -> list[FooterKey]:
        seat = ("coach.seat", "next seat")
        if self.marks is None:
            return [seat, ("any.back", "cancel")]
        return [
            ("any.up any.down", "turn" if len(self.marks) > 1 else ""),
            ("any.confirm", "show" if self.marks else "replay"),
            ("coach.practise", "retry" if self.marks else ""),
            seat,
            ("any.back", "back"),
            ("any.help", "help"),
        ]

    def legend(self) -> list[str]:
        return ["Under the chart, ▲ marks the turn picked and ? the other costly ones."]

    def action_confirm(self) -> None:
        if self.marks is not None:
            move_index = self._selected_mark.at if self._selected_mark else None
            self.post_message(ShowReplay(self.record, self.index, self.marks, move_index))

    def action_practise(self) -> None:
        if self.marks:
            self.post_message(RetryMarks(self.record, self.index, self.marks, self._list.cursor))

    def action_seat(self) -> None:
        self.seats = step_round(self._seat_choices, self.seats, 1)
        self.marks = None
        self._list.cursor = 0
        start_work(self, self._review)
