"""The host's own page: each seat's line to paste, who has arrived, and the table's customs."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from textual.geometry import Size
from textual.widget import Widget

from kcorner.clubs.invitations import EVERYWHERE, LOOPBACK, WATCH
from kcorner.clubs.room import Room
from kcorner.clubs.visit import seat_status
from kcorner.core.errors import Illegal
from kcorner.core.record import HUMAN, Record
from kcorner.core.text import NAME_LIMIT, count
from kcorner.ui.draw.canvas import Canvas, fit
from kcorner.ui.draw.rows import pad
from kcorner.ui.menus.setup import SetupScreen
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.form import Field, Form, Typed, stepped
from kcorner.ui.widgets.messages import Gather, Play
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane

_ANSWER_TIMES = (0, 5, 10, 15, 30, 60)
_ROOM_FOR_LINES = 80


class Listener(Protocol):
    """The server by which guests come in. It raises Illegal."""

    fingerprint: str

    @property
    def guests(self) -> int: ...
    def listen(self, address: str, port: int) -> Awaitable[None]: ...
    def close(self) -> Awaitable[None]: ...


class HostSetupScreen(SetupScreen):
    def titles(self) -> tuple[str, ...]:
        return "kcorner", "a game with friends"

    def on_mount(self) -> None:
        self.notice = self.notice or "Choose the game. Friends get their seats on the next screen."

    def footer(self) -> list[FooterKey]:
        return [(keys, "invite" if words == "deal" else words) for keys, words in super().footer()]

    def on_play(self, asked: Play) -> None:
        asked.stop()
        self.post_message(Gather(asked.record))


class LobbyScreen(Page[None]):
    BINDINGS = bindings("lobby any.confirm")
    KEY_CONTEXTS = ("lobby",)

    def __init__(self, room: Room, listener: Listener) -> None:
        super().__init__()
        self._room = room
        self._listener = listener
        self._own = room.own_seat
        self._own_name = "" if self._own is None else room.name(self._own)
        self._note_width = 0
        self._form = Form("Lobby", self.fields)

    def compose_body(self) -> Iterable[Widget]:
        yield self._form
        yield Pane(self._paint_line, id="line")
        yield Pane(lambda canvas: self._form.paint_about(canvas, self.notice), id="about")

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        self._note_width = window.width - 33 if window.width >= _ROOM_FOR_LINES else 0

    def subject(self) -> Record:
        return self._room.record

    def titles(self) -> tuple[str, ...]:
        record = self._room.record
        return (
            record.game.TITLE,
            record.rules.preset,
            f"{count(self._listener.guests, 'guest')} here",
        )

    def final_actions(self) -> tuple[str, ...]:
        return ("confirm", "revoke")

    def footer(self) -> list[FooterKey]:
        invited = self._invited() is not None
        return [
            ("any.confirm", "table" if self._room.runner else "deal"),
            ("any.left any.right", "change"),
            ("lobby.copy", "copy line" if invited else ""),
            ("lobby.revoke", "revoke" if invited else ""),
            ("any.up any.down", "choose"),
            ("any.back", "back"),
            ("any.help", "help"),
        ]

    def fields(self) -> list[Field]:
        room = self._room
        invitations = room.invitations
        options = room.invitations.options
        shared = invitations.address not in (LOOPBACK, "localhost", "::1")
        reach = (
            "Friends on this network can paste their lines."
            if shared
            else "Only this computer, or a tunnel to it, can reach the table. Change this to share."
        )
        seconds = f"{options.answer_time} s" if options.answer_time else "no limit"
        watching = "Anybody with this line can watch, and sees no hand until it is over."
        return [
            *map(self._seat_field, range(len(room.record.players))),
            Field(
                "Watchers",
                str(room.presence.watchers),
                watching,
                lambda _: None,
                None,
                self._note(WATCH),
            ),
            Field("Open to", "the network" if shared else "this computer", reach, self._share),
            Field("Hints", "yes" if options.hints else "no", "For everybody.", self._allow_hints),
            Field(
                "Time to buy", seconds, "After this, silence passes a buy or a call.", self._time
            ),
        ][: None if room.record.game.HAS_OFFERS else -1]

    def _seat_field(self, seat: int) -> Field:
        room = self._room
        name, state = seat_status(room, seat)
        label = f"{seat + 1} {fit(name, 13)}"
        change = partial(self._change_seat, seat)
        if seat == self._own and not room.runner:
            typed = Typed(self._own_name, self._rename, lambda char: char != "?", NAME_LIMIT)
            return Field(
                f"{seat + 1} Your name", "you", "Type to change it.", lambda _: None, typed
            )
        if seat == self._own:
            return Field(label, "you", "", lambda _: None)
        if not room.record.players[seat].human:
            about = "" if room.runner else "Change it to another bot, or to a friend's seat."
            return Field(label, room.record.players[seat].level, about, change)
        about = "While they are away, a bot can stand in." if room.runner else "Or seat a bot here."
        return Field(
            label, state, f"Send this line to one friend. {about}", change, None, self._note(seat)
        )

    def _note(self, seat: int) -> str:
        line = self._room.invitations.line(seat)
        return line if len(line) <= self._note_width else ""

    def _invited(self) -> int | None:
        """The seat whose line the cursor is on, or WATCH."""
        at = self._form.cursor
        seats = len(self._room.record.players)
        seat = WATCH if at == seats else at
        return seat if seat in self._room.invitations.codes and seat != self._own else None

    def _paint_line(self, canvas: Canvas) -> None:
        look = self.look
        seat = self._invited()
        canvas.text(1, 0, f"Host key {self._listener.fingerprint}", look.muted)
        if seat is not None:
            canvas.text(1, 1, pad(self._room.invitations.line(seat), canvas.area.w), look.accent)

    def _rename(self, name: str) -> None:
        self._own_name = name
        self.app.call_later(self._show_name_to_guests)

    async def _show_name_to_guests(self) -> None:
        if self._own is not None:
            with suppress(Illegal):  # It may be half typed. Dealing says what is wrong with it.
                await self._room.introduce(self._own, self._own_name)

    def _change_seat(self, seat: int, step: int) -> None:
        room = self._room
        player = room.record.players[seat]
        if not room.runner:
            room.fill_seat(seat, stepped((HUMAN, *room.record.game.BOT_LEVELS), player.level, step))
        elif player.human:
            room.toggle_stand_in(seat)

    def _share(self, step: int) -> None:
        async def move() -> None:
            await self._listener.listen(
                EVERYWHERE if kept.address == LOOPBACK else LOOPBACK, kept.port
            )
            self._room.save_invitations()

        kept = self._room.invitations
        self.app.call_later(self.app.attempt, move)

    def _allow_hints(self, step: int) -> None:
        self._set("hints", not self._room.invitations.options.hints)

    def _time(self, step: int) -> None:
        seconds = self._room.invitations.options.answer_time
        self._set("answer_time", stepped(_ANSWER_TIMES, seconds, step))

    def _set(self, custom: str, value: Any) -> None:
        self._room.set_options(replace(self._room.invitations.options, **{custom: value}))

    def _with_line(self, work: Callable[[int], None]) -> None:
        if (seat := self._invited()) is None:
            raise Illegal("go to a friend's seat, or to the watchers")
        work(seat)

    def action_copy(self) -> None:
        self._with_line(lambda s: self.app.copy_to_clipboard(self._room.invitations.line(s)))
        self.notice = (
            "Copied, if your terminal allows it. If not, hold Shift and drag over the line."
        )

    def action_revoke(self) -> None:
        self._with_line(self._room.revoke)
        self.app.guard.spend()
        self.notice = "The old line no longer works, and whoever used it has been sent away."

    async def action_confirm(self) -> None:
        room = self._room
        if room.runner:
            self.dismiss(None)
            return
        if self._own is not None:
            await room.introduce(self._own, self._own_name)
        room.start()
