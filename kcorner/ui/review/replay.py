"""Stepping through the finished hands of a game. It never changes the file."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic

from textual.timer import Timer
from textual.widget import Widget

from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE, MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.core.text import as_sentence, possessive
from kcorner.history import practice_from
from kcorner.history.takeovers import takeovers, with_takeovers
from kcorner.presentation.replay import turn_after, turn_before, what_comes_next
from kcorner.presentation.wording import hand_title
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.games import screens_for
from kcorner.ui.review.hands import HandList
from kcorner.ui.table.log import LogPane, TextPanel
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.messages import Export, Play, RetryMarks, ShowCoach
from kcorner.ui.widgets.page import FooterKey, Page

if TYPE_CHECKING:
    from kcorner.coach import Mark

_SPEEDS = (0.5, 1, 2, 4, 8)  # Moves a second.
_TIMELINE_ROWS = 1  # All that is left of the Hands pane while the table shows the hands.
_TIMELINE_MARGIN = 2
_LOG_PAGE_ROWS = 4
_MOST_POSITIONS_SAMPLED = 100  # To find how big each hand gets.


class ReplayScreen(Page[None], Generic[StateT, ViewT, MoveT]):
    """The table of a finished hand, with every hand of cards and a timeline of the moves."""

    AUTO_FOCUS = ""
    BINDINGS = bindings(
        "replay any.left any.right any.up any.down any.wheel_up any.wheel_down any.first any.last "
        "any.page_up any.page_down",
        left="step(-1)", right="step(1)",
        faster="speed(1)", slower="speed(-1)", next_hand="hand(1)", previous_hand="hand(-1)",
    )  # fmt: skip
    KEY_CONTEXTS = ("replay",)

    def __init__(self, record: Record[StateT, ViewT, MoveT], index: int) -> None:
        super().__init__()
        self.record = record
        self.index = index
        """Which of the record's hands is shown."""
        self.moves_made = 0
        """How many of its moves have been made."""
        self.seat: int | None = None
        """Whose view is shown, or None for all hands face up."""
        self._timer: Timer | None = None
        self._speed_index = _SPEEDS.index(2)
        self._screens = screens_for(record.game)
        self._log = LogPane()
        self._hands = HandList(record)
        self._load(index)

    def subject(self) -> Record:
        return self.record

    def final_actions(self) -> tuple[str, ...]:
        # The key that opens a replay also starts a practice game here, so guard a double press.
        return ("practise",)

    @property
    def playing(self) -> bool:
        return self._timer is not None

    def compose_body(self) -> Iterable[Widget]:
        board = self._screens.make_board(lambda: (self.record, self._view), self._log)
        yield board
        yield self._hands.pane_under(board, self._paint_hands, folded_height=_TIMELINE_ROWS)

    def on_screen_suspend(self) -> None:
        self._pause()

    def _pause(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def show_marks(self, marks: Sequence["Mark"], moves_made: int) -> None:
        """Put the coach's marks on this hand, and go to one."""
        self._marks = {mark.at: mark for mark in marks}
        self.go_to(moves_made)

    def go_to(self, moves_made: int) -> None:
        """Show the position after that many moves, or the nearest that there is."""
        game = self.record.game
        self.moves_made = max(0, min(moves_made, len(self._moves)))
        state = self._positions[self.moves_made]
        self._view = game.open_view(state) if self.seat is None else game.view(state, self.seat)
        log = game.narrate(self._view, self.record.names)
        self._log.show(with_takeovers(log, self._takeovers, self.moves_made), None)
        mark = self._marks.get(self.moves_made)
        self._log.panel = self._advice(mark) if mark else None

    def _advice(self, mark: "Mark") -> TextPanel:
        from kcorner.coach import in_words  # The bots cost start-up time.

        better = in_words(self.record.game, mark.better)
        paragraphs = [f"Better by {mark.cost:.1f}: {better}.", as_sentence(mark.reason)]
        return TextPanel("Coach", paragraphs, is_advice=True)

    def _load(self, index: int) -> None:
        """Show the start of another hand of the record."""
        self.index = index
        hand = self.record.hands[index]
        self._moves = hand.moves
        self._positions = hand.positions()
        self._takeovers = takeovers(hand, self.record.names)
        self._marks = {}
        stride = 1 + len(hand.moves) // _MOST_POSITIONS_SAMPLED
        sample = self._positions[::stride]
        self._hands.make_room_for(self.record.game.view(state, None) for state in sample)
        self.go_to(0)

    def titles(self) -> tuple[str, ...]:
        detail = hand_title(self.record, self.record.hands[self.index].number)
        return "Replay", detail, f"move {self.moves_made} of {len(self._moves)}"

    def _paint_hands(self, canvas: Canvas) -> None:
        names = self.record.names
        width, height = canvas.size
        note = "all face up" if self.seat is None else f"{possessive(names[self.seat])} view"
        if height <= _TIMELINE_ROWS:
            end = canvas.right(width - 1, height - 1, note, self.look.muted)
            line = Rect(0, height - 1, end, 1).inset(_TIMELINE_MARGIN, 0)
            canvas.fill(line, self.look.muted, "─")
            self._paint_timeline(canvas, line)
            return
        inside = paint_frame(canvas, self.look, canvas.area, "Hands", note, felt=True)
        to_act = self.record.game.to_act(self._positions[self.moves_made])
        in_sight = to_act if self.seat is None else self.seat
        self._hands.paint(canvas, self.look, inside, self._view, to_act, in_sight)
        bottom_edge = Rect(0, height - 1, width, 1)
        self._paint_timeline(canvas, bottom_edge.inset(_TIMELINE_MARGIN, 0))

    def paint_status(self, canvas: Canvas) -> None:
        """Paint the status and, if there is room, two keys that the footer has no room for."""
        super().paint_status(canvas)
        if not self.app.offers("replay.export"):
            return
        practise = "retry" if self.moves_made in self._marks else "play from here"
        keys = f"{self.label('replay.practise')} {practise}  {self.label('replay.export')} export"
        whole_line = f"{self.notice or self.status()}   {keys}"
        if width_of(whole_line) <= canvas.width - 2:
            canvas.right(canvas.width - 1, 0, keys, self.look.muted)

    def _paint_timeline(self, canvas: Canvas, line: Rect) -> None:
        """Paint how far the hand has got, and the coach's marks. A click jumps to that move."""
        look = self.look
        move_count = max(1, len(self._moves))
        last_column = line.w - 1

        def x_of(moves_made: int) -> int:
            return line.x + moves_made * last_column // move_count

        x = x_of(self.moves_made)
        canvas.text(line.x, line.y, "━" * (x - line.x), look.accent)
        for marked_move in self._marks:
            canvas.text(x_of(marked_move), line.y, "?", look.alarm)
        canvas.text(x, line.y, "●", look.accent)
        canvas.cursor = (x, line.y)
        for column in range(line.w):
            target = round(column * move_count / max(1, last_column))
            canvas.button(Rect(line.x + column, line.y, 1, 1), partial(self._step_to, target))

    def status(self) -> str:
        if self.playing:
            return f"Playing, {_SPEEDS[self._speed_index]:g} a second."
        return what_comes_next(self.record, self.index, self.moves_made)

    def footer(self) -> list[FooterKey]:
        several = len(self.record.finished_hands) > 1
        return [
            ("any.left any.right", "move"),
            ("any.up any.down", "turn"),
            ("replay.play", "pause" if self.playing else "play"),
            ("replay.faster replay.slower", "speed" if self.playing else ""),
            ("replay.previous_hand replay.next_hand", self.record.game.HAND if several else ""),
            ("replay.seat", "view"),
            ("any.back", "back"),
            ("replay.coach", "coach"),
            ("any.help", "help"),
        ]

    def key_help(self) -> list[tuple[str, str]]:
        label = self.label
        return [
            (label("any.left any.right"), "A move back or on"),
            (label("any.up any.down"), "A turn back or on"),
            (label("any.first any.last"), "To the deal, or to the end"),
            (label("any.page_up any.page_down"), "Scroll the log"),
        ]

    def _step_to(self, moves_made: int) -> None:
        self._pause()
        self.go_to(moves_made)

    def action_step(self, moves: int) -> None:
        self._step_to(self.moves_made + moves)

    def action_up(self) -> None:
        self._step_to(turn_before(self._moves, self.moves_made))

    def action_down(self) -> None:
        self._step_to(turn_after(self._moves, self.moves_made))

    def action_first(self) -> None:
        self._step_to(0)

    def action_last(self) -> None:
        self._step_to(len(self._moves))

    def action_page_up(self) -> None:
        self._log.step(-_LOG_PAGE_ROWS)

    def action_page_down(self) -> None:
        self._log.step(_LOG_PAGE_ROWS)

    def action_play(self) -> None:
        if self.playing:
            self._pause()
        elif self.moves_made == len(self._moves):
            self._play_from(0)
        else:
            self._play_from(self.moves_made + 1)

    def _play_from(self, moves_made: int) -> None:
        """Show that position, and set a timer for the next one if there is one."""
        self.go_to(moves_made)
        self._timer = None
        if self.moves_made < len(self._moves):
            seconds = 1 / _SPEEDS[self._speed_index]
            self._timer = self.set_timer(seconds, lambda: self._play_from(self.moves_made + 1))
        self.redraw()

    def action_speed(self, step: int) -> None:
        self._speed_index = max(0, min(self._speed_index + step, len(_SPEEDS) - 1))
        self.notice = f"Speed: {_SPEEDS[self._speed_index]:g} moves a second."

    def action_hand(self, step: int) -> None:
        word = self.record.game.HAND
        if 0 <= self.index + step < len(self.record.finished_hands):
            self._pause()
            self._load(self.index + step)
        else:
            self.notice = f"This is the {'last finished' if step > 0 else 'first'} {word}."

    def action_seat(self) -> None:
        """Show the next seat's view, and after the last seat's all hands face up."""
        seat = 0 if self.seat is None else self.seat + 1
        self.seat = seat if seat < len(self.record.players) else None
        self.go_to(self.moves_made)

    def action_coach(self) -> None:
        self.post_message(ShowCoach(self.record, self.index, self.seat))

    def action_practise(self) -> None:
        """Retry this turn if the coach has marked it, or else play on from this position."""
        if mark := self._marks.get(self.moves_made):
            marks = sorted(self._marks.values(), key=lambda other: other.at)
            self.post_message(RetryMarks(self.record, self.index, marks, marks.index(mark)))
        else:
            self._start_practice_game()

    def _start_practice_game(self) -> None:
        """Play on from this position, in a game that doesn't count."""
        if self.moves_made == len(self._moves):
            word = self.record.game.HAND
            raise Illegal(f"the {word} is over here: step back to play from a position")
        seat = self._seat_for_practice() if self.seat is None else self.seat
        practice = practice_from(self.record, self.index, self.moves_made, seat)
        self.post_message(
            Play(practice, "Practice: the original and your statistics don't change.")
        )

    def _seat_for_practice(self) -> int:
        """Return the person who is next to move or, if no person has cards, the bot that is."""
        record = self.record
        still_to_move = [
            move.seat for move in self._moves[self.moves_made :] if move.seat != CHANCE
        ]
        dealt_in = record.game.dealt_in(record.rules, record.hands[self.index].standing)
        seats = [*still_to_move, *dealt_in]
        return next((seat for seat in seats if seat in record.humans), seats[0])

    def action_export(self) -> None:
        self.post_message(Export(self.record, self.index))
