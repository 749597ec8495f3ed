"""Stepping through the finished hands of a game. It never changes the file."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from kcorner.cards import by_rank
from kcorner.game import CHANCE
from kcorner.record import Record
from kcorner.text import count, says, whose
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.chrome import pane, title_bar
from kcorner.ui.draw.rows import Row, card_rows, labelled, pad, paint_rows
from kcorner.ui.games import screens_for
from kcorner.ui.page import FooterKey, Page, as_sentence, body_of
from kcorner.ui.shell import Shell
from kcorner.ui.table.log import Aside, Log
from kcorner.ui.table.page import hand_title

if TYPE_CHECKING:
    from kcorner.coach import Mark

_SPEEDS = (0.5, 1, 2, 4, 8)  # Moves a second.
_LEAST_TABLE = 8


class ReplayPage(Page):
    CONTEXTS = ("replay",)

    def __init__(self, shell: Shell, record: Record, index: int) -> None:
        super().__init__(shell)
        self.record = record
        self.seat: int | None = None
        """Whose view is shown, or None for all hands face up."""
        self.playing = False
        self._speed = _SPEEDS.index(2)
        self._screens = screens_for(record.game)
        self._log = Log()
        self._load(index)

    def subject(self) -> Record:
        return self.record

    def guarded_actions(self) -> tuple[str, ...]:
        return ("practise",)  # Its key is also the one that opens a replay.

    def hidden(self) -> None:
        super().hidden()
        self.playing = False

    def show_marks(self, marks: Sequence["Mark"], at: int) -> None:
        """Put the coach's marks on this hand, and go to one."""
        self._marks = {mark.at: mark for mark in marks}
        self.go_to(at)

    def go_to(self, at: int) -> None:
        game = self.record.game
        self.at = max(0, min(at, len(self._moves)))
        state = self._positions[self.at]
        self._view: Any = (
            game.open_view(state) if self.seat is None else game.view(state, self.seat)
        )
        self._log.update(game.narrate(self._view, self.record.names), None)
        self._log.aside = self._advice(self._marks[self.at]) if self.at in self._marks else None

    def _advice(self, mark: "Mark") -> Aside:
        from kcorner.coach import in_words

        better = in_words(self.record.game, mark.better)
        return Aside("Coach", [f"Better by {mark.cost:.1f}: {better}.", as_sentence(mark.reason)])

    def _load(self, index: int) -> None:
        self.index, hand = index, self.record.hands[index]
        self._moves, self._positions = hand.moves, hand.positions()
        self._marks = {}
        counts = (
            [size for _, size in self._screens.holdings(self.record.game.view(state, None))]
            for state in self._positions[:: 1 + len(hand.moves) // 100]
        )
        self._most_cards = [max(sizes) for sizes in zip(*counts, strict=True)]
        self.go_to(0)

    def paint(self, canvas: Canvas) -> None:
        look, record, body = self.look, self.record, body_of(canvas)
        detail = hand_title(record, record.hands[self.index].number)
        title_bar(canvas, look, "Replay", detail, f"move {self.at} of {len(self._moves)}")
        name_width = min(12, max(map(width_of, record.names))) + 3
        room = body.w - 3 - name_width
        # Sized for the whole hand, so that the table keeps still from move to move.
        wanted = [max(1, -(-most // ((room + 1) // 4))) for most in self._most_cards]
        height = min(sum(wanted) + 2, body.h - _LEAST_TABLE)
        table, hands = body.split_top(body.h - height)
        self._screens.paint_position(canvas, look, table, record, self._view, self._log)
        note = "all face up" if self.seat is None else f"{whose(record.names[self.seat])} view"
        inside = pane(canvas, look, hands, "Hands", note, felt=True)
        paint_rows(canvas, inside, self._hand_rows(name_width, room, inside.h))
        self._paint_timeline(canvas, Rect(2, hands.bottom - 1, hands.w - 4, 1))
        status, label = self._status(), self.shell.keymap.label
        self.paint_status(canvas, status)
        more = f"{label('replay.practise')} play from here  {label('replay.export')} export"
        if width_of(f"{self.notice or status}   {more}") <= body.w - 2:
            canvas.right(body.w - 1, body.bottom, more, look.muted)

    def _hand_rows(self, name_width: int, room: int, height: int) -> list[Row]:
        look, to_act = self.look, self.record.game.to_act(self._positions[self.at])
        rows: list[Row] = []
        last_needed = 0
        for seat, (cards, size) in enumerate(self._screens.holdings(self._view)):
            name = pad(
                f"{'▶' if seat == to_act else ' '} {self.record.names[seat]}", name_width - 1
            )
            label = [(f"{name} ", look.felt_accent if seat == to_act else look.felt)]
            shown = [[(f"{count(size, 'card')} face down" * bool(size), look.felt_faint)]]
            if cards is not None:
                shown = card_rows(look, sorted(cards, key=by_rank), room, look.felt)
            rows += labelled(label, shown, look.felt)
            if seat == (to_act if self.seat is None else self.seat):
                last_needed = len(rows)
        return rows[max(0, last_needed - height) :]

    def _paint_timeline(self, canvas: Canvas, line: Rect) -> None:
        look, last = self.look, max(1, len(self._moves))
        here = self.at * (line.w - 1) // last
        canvas.text(line.x, line.y, "━" * here, look.accent)
        for at in self._marks:
            canvas.text(line.x + at * (line.w - 1) // last, line.y, "?", look.alarm)
        canvas.text(line.x + here, line.y, "●", look.accent)
        for x in range(line.w):
            jump = partial(self._step_to, round(x * last / (line.w - 1)))
            canvas.button(Rect(line.x + x, line.y, 1, 1), jump)

    def _status(self) -> str:
        record, result = self.record, self.record.hands[self.index].result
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
            *[("replay.faster replay.slower", "speed")] * self.playing,
            *[("replay.previous_hand replay.next_hand", self.record.game.HAND)] * several,
            ("replay.seat", "view"),
            ("any.back", "back"),
            ("replay.coach", "coach"),
            ("any.help", "help"),
        ]

    def key_help(self) -> list[tuple[str, str]]:
        label = self.shell.keymap.label
        return [
            (label("any.left any.right"), "A move back or on"),
            (label("any.up any.down"), "A turn back or on"),
            (label("any.first any.last"), "To the deal, or to the end"),
            (label("any.page_up any.page_down"), "Scroll the log"),
        ]

    def _step_to(self, at: int) -> None:
        self.hidden()
        self.go_to(at)

    def _turn_starts(self) -> list[int]:
        seats = [move.seat for move in self._moves]
        return [0, *(at for at in range(1, len(seats)) if seats[at] != seats[at - 1]), len(seats)]

    def do_left(self) -> None:
        self._step_to(self.at - 1)

    def do_right(self) -> None:
        self._step_to(self.at + 1)

    def do_up(self) -> None:
        self._step_to(max((at for at in self._turn_starts() if at < self.at), default=0))

    def do_down(self) -> None:
        self._step_to(min((at for at in self._turn_starts() if at > self.at), default=self.at))

    def do_first(self) -> None:
        self._step_to(0)

    def do_last(self) -> None:
        self._step_to(len(self._moves))

    def do_page_up(self) -> None:
        self._log.scroll(-4)

    def do_page_down(self) -> None:
        self._log.scroll(4)

    def do_play(self) -> None:
        if self.playing:
            self.hidden()
            return
        self.playing = True
        if self.at == len(self._moves):
            self.at = -1
        self._tick()

    def _tick(self) -> None:
        self.go_to(self.at + 1)
        self.playing = self.at < len(self._moves)
        if self.playing:
            self.later(1 / _SPEEDS[self._speed], self._tick)

    def do_faster(self, step: int = 1) -> None:
        self._speed = max(0, min(self._speed + step, len(_SPEEDS) - 1))
        self.notice = f"Speed: {_SPEEDS[self._speed]:g} moves a second."

    def do_slower(self) -> None:
        self.do_faster(-1)

    def do_next_hand(self, step: int = 1) -> None:
        word = self.record.game.HAND
        if 0 <= self.index + step < len(self.record.finished_hands):
            self.hidden()
            self._load(self.index + step)
        else:
            self.notice = f"This is the {'last finished' if step > 0 else 'first'} {word}."

    def do_previous_hand(self) -> None:
        self.do_next_hand(-1)

    def do_seat(self) -> None:
        seat = 0 if self.seat is None else self.seat + 1
        self.seat = seat if seat < len(self.record.players) else None
        self.go_to(self.at)

    def do_coach(self) -> None:
        from kcorner.ui.pages.coach import CoachPage

        self.shell.open(CoachPage(self.shell, self.record, self.index, self))

    def do_practise(self) -> None:
        from kcorner.ui.history.practice import practise

        practise(self, self.record, self.index, self.at, self.seat)

    def do_export(self) -> None:
        from kcorner.ui.history.export import offer_export

        offer_export(self.shell, self.record, self.index)
