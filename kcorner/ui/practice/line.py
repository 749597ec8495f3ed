"""The screen that steps through a line of play, such as a puzzle's solution."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Generic

from textual.widget import Widget

from kcorner.bots import Thinking
from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.live.background import in_thread
from kcorner.live.challenge import BestLine
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.games import screens_for
from kcorner.ui.review.hands import HandList
from kcorner.ui.table.log import LogPane, TextPanel
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.page import FooterKey, Page

_STEPS_LISTED = 6


class LineScreen(Page[None], Generic[StateT, ViewT, MoveT]):
    """A line of play from the end of `record`, shown a move at a time.

    `first_turn` can be stepped through at once, while `whole_line` works out the rest.
    """

    AUTO_FOCUS = ""
    BINDINGS = bindings(
        "any.left any.right any.first any.last any.confirm any.page_up any.page_down",
        left="step(-1)", right="step(1)", first="step(-1000)", last="step(1000)",
        page_up="scroll_steps(-4)", page_down="scroll_steps(4)",
    )  # fmt: skip

    def __init__(
        self,
        title: str,
        record: Record[StateT, ViewT, MoveT],
        first_turn: Sequence[MoveT],
        whole_line: Callable[[Thinking], BestLine[MoveT]],
    ) -> None:
        super().__init__()
        self._heading = title
        self.record = record
        self._whole_line = whole_line
        self._seat = self.record.humans[0]
        self._log = LogPane()
        self.moves_made = 0
        """How many of the line's moves have been made."""
        self._hands = HandList(record)
        self._set_line(BestLine(first_turn))

    def _set_line(self, line: BestLine[MoveT]) -> None:
        """Replace the line, and stay at the same move of it."""
        game = self.record.game
        first = self.record.hands[-1].state
        self.line = line
        self._states = list(accumulate(line.moves, game.apply, initial=first))
        self._hands.make_room_for(map(self._view_of, self._states))
        self.action_step(0)

    def _view_of(self, state: StateT) -> ViewT:
        game = self.record.game
        return game.open_view(state) if self.line.face_up else game.view(state, self._seat)

    def on_screen_resume(self) -> None:
        start_work(self, self._work_out_the_rest)

    async def _work_out_the_rest(self) -> None:
        line = await in_thread(lambda stop: self._whole_line(Thinking(0, stop)), "advice")
        self._set_line(line)
        self.redraw()

    def compose_body(self) -> Iterable[Widget]:
        board = screens_for(self.record.game).make_board(
            lambda: (self.record, self._view), self._log
        )
        yield board
        yield self._hands.pane_under(board, self._paint_hands)

    def _paint_hands(self, canvas: Canvas) -> None:
        inside = paint_frame(canvas, self.look, canvas.area, "Hands", felt=True)
        to_act = self.record.game.to_act(self._states[self.moves_made])
        self._hands.paint(canvas, self.look, inside, self._view, to_act, self._seat)

    def subject(self) -> Record:
        return self.record

    def titles(self) -> tuple[str, ...]:
        return (
            self._heading,
            self.record.game.TITLE,
            f"move {self.moves_made} of {len(self.line.moves)}",
        )

    def _describe(self, move: MoveT) -> str:
        phrase = self.record.game.describe_move(move)
        return phrase if move.seat == self._seat else f"{self.record.names[move.seat]}: {phrase}"

    def _outcome(self) -> str:
        result = self.record.game.result(self._states[-1])
        if result is None or result.winner is None:
            return "That is the line."
        if result.winner == self._seat:
            return "You go out."
        return f"{self.record.names[result.winner]} goes out."

    def _steps(self) -> TextPanel:
        """Return the next few moves as a numbered list or, at the end, how the line comes out."""
        moves = self.line.moves
        if self.moves_made == len(moves):
            return TextPanel("Steps", [self._outcome(), self.line.why])
        end = self.moves_made + _STEPS_LISTED
        steps = [
            f"{number}. {as_sentence(self._describe(move))}"
            for number, move in enumerate(moves[self.moves_made : end], self.moves_made + 1)
        ]
        steps[0] = f"▶ {steps[0]}"
        if end < len(moves):
            steps.append("…")
        return TextPanel("Steps", steps)

    def status(self) -> str:
        if self.moves_made == len(self.line.moves):
            return f"{self.label('any.confirm')} goes back."
        return f"Next: {self._describe(self.line.moves[self.moves_made])}."

    def footer(self) -> list[FooterKey]:
        enter_does = "next move" if self.moves_made < len(self.line.moves) else "done"
        steps = ("any.left any.right", "step")
        return [("any.confirm", enter_does), steps, ("any.back", "back"), ("any.help", "help")]

    def key_help(self) -> list[tuple[str, str]]:
        return [
            (self.label("any.left any.right"), "A move back or on"),
            (self.label("any.first any.last"), "To the start of the line, or to its end"),
        ]

    def action_step(self, moves: int) -> None:
        self.moves_made = max(0, min(self.moves_made + moves, len(self.line.moves)))
        self._view = self._view_of(self._states[self.moves_made])
        self._log.show_panel(self._steps())

    def action_scroll_steps(self, rows: int) -> None:
        self._log.step(rows)

    def action_confirm(self) -> None:
        if self.moves_made < len(self.line.moves):
            self.action_step(1)
        else:
            self.action_back()
