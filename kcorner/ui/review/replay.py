"""Stepping through the finished hands of a game. It never changes the file."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic

from textual.timer import Timer
from textual.widget import Widget

from kcorner.core.game import CHANCE, MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.core.text import as_sentence, says, whose
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.chrome import pane
from kcorner.ui.games import screens_for
from kcorner.ui.review.hands import Hands
from kcorner.ui.review.practice import practice
from kcorner.ui.table.log import Aside, LogPane
from kcorner.ui.table.wording import hand_title
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.messages import Export, RetryMarks, ShowCoach
from kcorner.ui.widgets.page import FooterKey, Page

if TYPE_CHECKING:
    from kcorner.coach import Mark

_SPEEDS = (0.5, 1, 2, 4, 8)  # Moves a second.
_TIMELINE_ROWS = 1  # All that is left of the Hands pane while the table shows the hands.


class ReplayScreen(Page[None], Generic[StateT, ViewT, MoveT]):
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
        self.seat: int | None = None
        """Whose view is shown, or None for all hands face up."""
        self._timer: Timer | None = None
        self._speed = _SPEEDS.index(2)
        self._screens = screens_for(record.game)
        self._log = LogPane()
        self._hands = Hands(record)
        self._load(index)

    def subject(self) -> Record:
        return self.record

    def final_actions(self) -> tuple[str, ...]:
        return ("practise",)  # Its key is also the one that opens a replay.

    @property
    def playing(self) -> bool:
        return self._timer is not None

    def compose_body(self) -> Iterable[Widget]:
        board = self._screens.board(lambda: (self.record, self._view), self._log)
        yield board
        yield self._hands.pane_under(board, self._paint_hands, folded=_TIMELINE_ROWS)

    def on_screen_suspend(self) -> None:
        self._pause()

    def _pause(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def show_marks(self, marks: Sequence["Mark"], at: int) -> None:
        """Put the coach's marks on this hand, and go to one."""
        self._marks = {mark.at: mark for mark in marks}
        self.go_to(at)

    def go_to(self, at: int) -> None:
        game = self.record.game
        self.at = max(0, min(at, len(self._moves)))
        state = self._positions[self.at]
        self._view = game.open_view(state) if self.seat is None else game.view(state, self.seat)
        self._log.show(game.narrate(self._view, self.record.names), None)
        self._log.aside = self._advice(self._marks[self.at]) if self.at in self._marks else None

    def _advice(self, mark: "Mark") -> Aside:
        from kcorner.coach import in_words

        better = in_words(self.record.game, mark.better)
        return Aside("Coach", [f"Better by {mark.cost:.1f}: {better}.", as_sentence(mark.reason)])

    def _load(self, index: int) -> None:
        self.index, hand = index, self.record.hands[index]
        self._moves = hand.moves
        self._positions = hand.positions()
        self._marks = {}
        some = self._positions[:: 1 + len(hand.moves) // 100]
        self._hands.make_room_for(self.record.game.view(state, None) for state in some)
        self.go_to(0)

    def titles(self) -> tuple[str, ...]:
        detail = hand_title(self.record, self.record.hands[self.index].number)
        return "Replay", detail, f"move {self.at} of {len(self._moves)}"

    def _paint_hands(self, canvas: Canvas) -> None:
        names = self.record.names
        (_, _, width, height) = canvas.area
        note = "all face up" if self.seat is None else f"{whose(names[self.seat])} view"
        if height <= _TIMELINE_ROWS:
            end = canvas.right(width - 1, height - 1, note, self.look.muted)
            line = Rect(2, height - 1, end - 4, 1)
            canvas.fill(line, self.look.muted, "─")
            self._paint_timeline(canvas, line)
            return
        inside = pane(canvas, self.look, canvas.area, "Hands", note, felt=True)
        to_act = self.record.game.to_act(self._positions[self.at])
        in_sight = to_act if self.seat is None else self.seat
        self._hands.paint(canvas, self.look, inside, self._view, to_act, in_sight)
        self._paint_timeline(canvas, Rect(2, height - 1, width - 4, 1))

    def paint_status(self, canvas: Canvas) -> None:
        super().paint_status(canvas)
        practise = "retry" if self.at in self._marks else "play from here"
        more = f"{self.label('replay.practise')} {practise}  {self.label('replay.export')} export"
        if (
            not self.app.IS_GUEST
            and width_of(f"{self.notice or self.status()}   {more}") <= canvas.area.w - 2
        ):
            canvas.right(canvas.area.w - 1, 0, more, self.look.muted)

    def _paint_timeline(self, canvas: Canvas, line: Rect) -> None:
        look = self.look
        last = max(1, len(self._moves))
        here = self.at * (line.w - 1) // last
        canvas.text(line.x, line.y, "━" * here, look.accent)
        for at in self._marks:
            canvas.text(line.x + at * (line.w - 1) // last, line.y, "?", look.alarm)
        canvas.text(line.x + here, line.y, "●", look.accent)
        canvas.cursor = (line.x + here, line.y)
        for x in range(line.w):
            jump = partial(self._step_to, round(x * last / max(1, line.w - 1)))
            canvas.button(Rect(line.x + x, line.y, 1, 1), jump)

    def status(self) -> str:
        record = self.record
        result = self.record.hands[self.index].result
        speed = f"{_SPEEDS[self._speed]:g} a second"
        if self.playing:
            return f"Playing, {speed}."
        if self.at < len(self._moves):
            move = self._moves[self.at]
            who = "" if move.seat == CHANCE else f" ({record.names[move.seat]})"
            return f"Next{who}: {record.game.phrase(move)}."
        assert result
        out = "Nobody goes" if result.winner is None else says(record.names[result.winner], "go")
        return f"End of the {record.game.HAND}. {out} out."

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

    def _step_to(self, at: int) -> None:
        self._pause()
        self.go_to(at)

    def _turn_starts(self) -> list[int]:
        seats = [move.seat for move in self._moves]
        return [0, *(at for at in range(1, len(seats)) if seats[at] != seats[at - 1]), len(seats)]

    def action_step(self, moves: int) -> None:
        self._step_to(self.at + moves)

    def action_up(self) -> None:
        self._step_to(max((at for at in self._turn_starts() if at < self.at), default=0))

    def action_down(self) -> None:
        self._step_to(min((at for at in self._turn_starts() if at > self.at), default=self.at))

    def action_first(self) -> None:
        self._step_to(0)

    def action_last(self) -> None:
        self._step_to(len(self._moves))

    def action_page_up(self) -> None:
        self._log.step(-4)

    def action_page_down(self) -> None:
        self._log.step(4)

    def action_play(self) -> None:
        if self.playing:
            self._pause()
            return
        if self.at == len(self._moves):
            self.at = -1
        self._tick()

    def _tick(self) -> None:
        self.go_to(self.at + 1)
        going_on = self.at < len(self._moves)
        self._timer = self.set_timer(1 / _SPEEDS[self._speed], self._tick) if going_on else None
        self.redraw()

    def action_speed(self, step: int) -> None:
        self._speed = max(0, min(self._speed + step, len(_SPEEDS) - 1))
        self.notice = f"Speed: {_SPEEDS[self._speed]:g} moves a second."

    def action_hand(self, step: int) -> None:
        word = self.record.game.HAND
        if 0 <= self.index + step < len(self.record.finished_hands):
            self._pause()
            self._load(self.index + step)
        else:
            self.notice = f"This is the {'last finished' if step > 0 else 'first'} {word}."

    def action_seat(self) -> None:
        seat = 0 if self.seat is None else self.seat + 1
        self.seat = seat if seat < len(self.record.players) else None
        self.go_to(self.at)

    def action_coach(self) -> None:
        self.post_message(ShowCoach(self.record, self.index, self.seat))

    def action_practise(self) -> None:
        if mark := self._marks.get(self.at):
            marks = sorted(self._marks.values(), key=lambda other: other.at)
            self.post_message(RetryMarks(self.record, self.index, marks, marks.index(mark)))
        else:
            self.post_message(practice(self.record, self.index, self.at, self.seat))

    def action_export(self) -> None:
        self.post_message(Export(self.record, self.index))
