"""The verdict on a session: the level it was played like, luck and play, and its notable turns."""

from collections.abc import Iterable

from textual.geometry import Size
from textual.widget import Widget

from kcorner.coach import Mark
from kcorner.coach.obvious import OBVIOUS, Find
from kcorner.coach.verdict import SessionVerdict, seats_to_judge
from kcorner.coach.verdict_words import amount, grounds, place_of
from kcorner.controls.base import step_round
from kcorner.core.record import Record
from kcorner.core.text import count, possessive
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import Row, centred, in_sentences, paint_message, paint_rows
from kcorner.ui.review.turns import TurnList, TurnsPage, labelled_rows, mark_rows, steps_of
from kcorner.ui.table.verdicts import Verdicts
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.messages import RetryMarks, ShowReplay
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.progress import ProgressView
from kcorner.ui.widgets.scrolling import paint_thumb

_FRAME_ROWS = 2
_SUMMARY_MARGINS = 4  # The frame, and a column inside it on each side.


class VerdictScreen(TurnsPage):
    """The verdict on one seat at a time, which at first is `seat`, or else the first person's."""

    BINDINGS = bindings("verdict any.confirm")
    KEY_CONTEXTS = ("verdict",)

    def __init__(self, record: Record, seat: int | None = None) -> None:
        super().__init__(record)
        self.seat = seats_to_judge(record)[0] if seat is None else seat
        self._verdicts = Verdicts(self, record, [self.seat])
        self._list_height = 0
        self._list = TurnList(self._blocks)

    @property
    def verdict(self) -> SessionVerdict | None:
        """The verdict on the seat, or None until it is in."""
        return self._verdicts.found[0] if self._verdicts.found else None

    @property
    def _turns(self) -> list[tuple[int, Mark | Find]]:
        """The turns that are listed, each with the index of its hand: the best, then the worst."""
        verdict = self.verdict
        if verdict is None:
            return []
        return [*([verdict.best] if verdict.best else []), *verdict.costliest]

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint_summary, height=self._summary_height)
        title = f"Going over the {self.record.game.SESSION}"
        progress = ProgressView(self._verdicts.progress, title)
        yield Pane(self._paint_list_frame, self._list, progress)

    def final_actions(self) -> tuple[str, ...]:
        return ("retry",)

    def on_screen_resume(self) -> None:
        start_work(self, self._verdicts.work_out)

    def titles(self) -> tuple[str, ...]:
        game = self.record.game
        hands = count(len(self.record.finished_hands), game.HAND)
        return "Verdict", f"{game.TITLE} · {hands}"

    def _summary_rows(self, width: int) -> list[Row]:
        verdict = self.verdict
        if verdict is None:
            return []
        look = self.look
        rows = self._verdicts.headlines(width)
        rows += in_sentences(look, [grounds(self.record, verdict)], width, look.text)
        rows += self._verdicts.luck_rows(width)
        return [centred(row, width, look.text) for row in rows]

    def _summary_height(self, room: Size) -> int:
        rows = self._summary_rows(room.width - _SUMMARY_MARGINS)
        height = len(rows) + _FRAME_ROWS if rows else 0
        self._list_height = room.height - height - _FRAME_ROWS
        return height

    def _paint_summary(self, canvas: Canvas) -> None:
        inside = paint_frame(canvas, self.look, canvas.area, "").inset(1, 0)
        paint_rows(canvas, inside, self._summary_rows(inside.w))

    def _paint_list_frame(self, canvas: Canvas) -> None:
        look = self.look
        title = f"{possessive(self.record.names[self.seat])} turns"
        inside = paint_frame(canvas, look, canvas.area, title)
        if self.verdict and not self._turns:
            why = "No turn was clearly worse than the best play, or better than the obvious one."
            paint_message(canvas, look, inside, "Nothing stands out", why)
        paint_thumb(canvas, self._list)

    def _blocks(self) -> list[list[Row]]:
        """Return each turn's rows. If they don't all fit, only the one picked has its details."""
        blocks = [self._block(index, turn) for index, turn in self._turns]
        if sum(map(len, blocks)) <= self._list_height:
            return blocks
        picked = self._list.cursor
        return [block if item == picked else block[:1] for item, block in enumerate(blocks)]

    def _block(self, index: int, turn: Mark | Find) -> list[Row]:
        look = self.look
        record = self.record
        game = record.game
        place = f" · {place_of(record, index, turn.at)} · "
        if isinstance(turn, Mark):
            title = [
                ("Costly", look.bad),
                (f"{place}cost {amount(record, turn.cost)}", look.strong),
            ]
            return [title, *mark_rows(look, game, turn, self._text_width)]
        title = [("Best", look.good), (f"{place}gained {amount(record, turn.gain)}", look.strong)]
        lines = (
            ("Played", steps_of(game, turn.played), look.good),
            ("Obvious", steps_of(game, turn.obvious), look.text),
        )
        return [title, *labelled_rows(look, lines, self._text_width)]

    @property
    def _can_retry(self) -> bool:
        return bool(self.verdict and self.verdict.costliest) and self.app.offers("verdict.retry")

    @property
    def _mistake_picked(self) -> int | None:
        """Which of the costliest turns is picked, or None if the best turn is."""
        place = self._list.cursor - bool(self.verdict and self.verdict.best)
        return place if place >= 0 else None

    def status(self) -> str:
        if not self._can_retry:
            return ""
        turn = "the costliest turn" if self._mistake_picked is None else "this turn"
        return f"{self.label('verdict.retry')} lets you play {turn} again."

    def footer(self) -> list[FooterKey]:
        return [
            ("any.up any.down", "turn" if len(self._turns) > 1 else ""),
            ("verdict.retry", "retry" if self._can_retry else ""),
            ("any.confirm", "show" if self._turns else ""),
            ("verdict.seat", "seat"),
            ("any.back", "back"),
            ("any.help", "help"),
        ]

    def legend(self) -> list[str]:
        return [
            f"The obvious play is what a {OBVIOUS} bot would do in the same position.",
            "Play is what the average rival's mistakes cost, less what yours did.",
            "Luck is the rest of your result.",
        ]

    def action_confirm(self) -> None:
        if self.verdict and self._turns:
            index, turn = self._turns[self._list.cursor]
            marks = [mark for hand, mark in self.verdict.costliest if hand == index]
            self.post_message(ShowReplay(self.record, index, marks, turn.at))

    def action_retry(self) -> None:
        if self.verdict and self._can_retry:
            indexes, marks = zip(*self.verdict.costliest, strict=True)
            self.post_message(RetryMarks(self.record, indexes, marks, self._mistake_picked or 0))

    def action_seat(self) -> None:
        self.seat = step_round(range(len(self.record.players)), self.seat, 1)
        self._verdicts.turn_to([self.seat])
        self._list.cursor = 0
        start_work(self, self._verdicts.work_out)
