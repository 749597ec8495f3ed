"""The host's own page: each seat's ssh line to paste, who has arrived, and the table's options."""

from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from textual.geometry import Size
from textual.widget import Widget

from kcorner.clubs.invitations import EVERYWHERE, LOOPBACK, WATCH
from kcorner.clubs.room import Room
from kcorner.clubs.visit import seat_status
from kcorner.controls.base import step_round
from kcorner.core.errors import Illegal
from kcorner.core.record import HUMAN, Record
from kcorner.core.text import NAME_LIMIT, count
from kcorner.ui.draw.canvas import Canvas, fit
from kcorner.ui.draw.rows import pad
from kcorner.ui.menus.setup import SetupScreen
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.form import Field, Form
from kcorner.ui.widgets.messages import HostGame, Play
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.text_field import Typed

_ANSWER_TIMES = (0, 5, 10, 15, 30, 60)  # Seconds; 0 for no limit.
_WIDTH_FOR_LINES = 80  # In a narrower window, only the ssh line under the cursor is shown.
_WIDTH_BESIDE_LINE = 33  # Columns that a row's label, its value and the frame take.
_NAME_WIDTH = 13


class Listener(Protocol):
    """The server by which guests come in. It raises Illegal."""

    fingerprint: str  # Of the host key, for guests to check.

    @property
    def guests(self) -> int: ...
    def listen(self, address: str, port: int) -> Awaitable[None]: ...
    def close(self) -> Awaitable[None]: ...


class HostSetupScreen(SetupScreen):
    """The usual set-up, leading to the lobby in place of the first deal."""

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "a game with friends"

    def on_mount(self) -> None:
        self.notice = self.notice or "Choose the game. Friends get their seats on the next screen."

    def footer(self) -> list[FooterKey]:
        return [(keys, "invite" if words == "deal" else words) for keys, words in super().footer()]

    def on_play(self, asked: Play) -> None:
        asked.stop()
        self.post_message(HostGame(asked.record))


def _no_change(step: int) -> None:
    """Ignore the arrow keys, on a row that has nothing to choose."""


class LobbyScreen(Page[None]):
    """The host's list of seats and options. During the game, it is their People page."""

    BINDINGS = bindings("lobby any.confirm")
    KEY_CONTEXTS = ("lobby",)

    def __init__(self, room: Room, listener: Listener) -> None:
        super().__init__()
        self._room = room
        self._listener = listener
        self._typed_name = "" if room.own_seat is None else room.name(room.own_seat)
        self._line_width = 0  # The columns that a row has for its ssh line.
        self._form = Form("Lobby", self.fields)

    def compose_body(self) -> Iterable[Widget]:
        yield self._form
        yield Pane(self._paint_line, id="line")
        yield Pane(lambda canvas: self._form.paint_about(canvas, self.notice), id="about")

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        is_wide = window.width >= _WIDTH_FOR_LINES
        self._line_width = window.width - _WIDTH_BESIDE_LINE if is_wide else 0

    def subject(self) -> Record:
        return self._room.record

    def titles(self) -> tuple[str, ...]:
        record = self._room.record
        guests = count(self._listener.guests, "guest")
        return record.game.TITLE, record.rules.preset, f"{guests} here"

    def final_actions(self) -> tuple[str, ...]:
        return ("confirm", "revoke")

    def footer(self) -> list[FooterKey]:
        on_line = self._seat_at_cursor() is not None
        return [
            ("any.confirm", "table" if self._room.runner else "deal"),
            ("any.left any.right", "change"),
            ("lobby.copy", "copy line" if on_line else ""),
            ("lobby.revoke", "revoke" if on_line else ""),
            ("any.up any.down", "choose"),
            ("any.back", "back"),
            ("any.help", "help"),
        ]

    # The rows

    def fields(self) -> list[Field]:
        """Return a row for each seat, one for the watchers, and then the options."""
        record = self._room.record
        fields = [self._seat_field(seat) for seat in range(len(record.players))]
        fields += [self._watchers_field(), self._sharing_field(), self._hints_field()]
        if record.game.HAS_OFFERS:
            fields.append(self._answer_time_field())
        return fields

    def _seat_field(self, seat: int) -> Field:
        room = self._room
        in_lobby = room.runner is None
        player = room.record.players[seat]
        name, state = seat_status(room, seat)
        label = f"{seat + 1} {fit(name, _NAME_WIDTH)}"
        change = partial(self._change_seat, seat)
        if seat == room.own_seat and in_lobby:
            typed = Typed(self._typed_name, self._rename, lambda char: char != "?", NAME_LIMIT)
            return Field(f"{seat + 1} Your name", "you", "Type to change it.", _no_change, typed)
        if seat == room.own_seat:
            return Field(label, "you", "", _no_change)
        if not player.human:
            about = "Change it to another bot, or to a friend's seat." if in_lobby else ""
            return Field(label, player.level, about, change)
        or_bot = "Or seat a bot here." if in_lobby else "While they are away, a bot can stand in."
        about = f"Send this line to one friend. {or_bot}"
        return Field(label, state, about, change, note=self._line_if_it_fits(seat))

    def _watchers_field(self) -> Field:
        watchers = str(self._room.presence.watchers)
        about = "Anybody with this line can watch, and sees no hand until it is over."
        return Field("Watchers", watchers, about, _no_change, note=self._line_if_it_fits(WATCH))

    def _sharing_field(self) -> Field:
        if self._room.invitations.address in (LOOPBACK, "localhost", "::1"):
            value = "this computer"
            about = (
                "Only this computer, or a tunnel to it, can reach the table. Change this to share."
            )
        else:
            value = "the network"
            about = "Friends on this network can paste their lines."
        return Field("Open to", value, about, self._toggle_sharing)

    def _hints_field(self) -> Field:
        value = "yes" if self._room.invitations.options.hints else "no"
        return Field("Hints", value, "For everybody.", self._toggle_hints)

    def _answer_time_field(self) -> Field:
        seconds = self._room.invitations.options.answer_time
        value = f"{seconds} s" if seconds else "no limit"
        about = "After this, silence passes a buy or a call."
        return Field("Time to buy", value, about, self._change_answer_time)

    def _line_if_it_fits(self, seat: int) -> str:
        line = self._room.invitations.line(seat)
        return line if len(line) <= self._line_width else ""

    def _seat_at_cursor(self) -> int | None:
        """Return the guest's seat that the cursor is on, or WATCH, or None on any other row."""
        room = self._room
        row = self._form.cursor
        seat = WATCH if row == len(room.record.players) else row
        has_line = seat in room.invitations.codes and seat != room.own_seat
        return seat if has_line else None

    def _paint_line(self, canvas: Canvas) -> None:
        """Paint the host key's fingerprint, and the whole ssh line of the cursor's row."""
        canvas.text(1, 0, f"Host key {self._listener.fingerprint}", self.look.muted)
        seat = self._seat_at_cursor()
        if seat is not None:
            line = self._room.invitations.line(seat)
            canvas.text(1, 1, pad(line, canvas.width), self.look.accent)

    # The host's changes

    def _rename(self, name: str) -> None:
        self._typed_name = name
        self.app.call_later(self._show_name_to_guests)

    async def _show_name_to_guests(self) -> None:
        with suppress(Illegal):  # It may be half typed. Dealing says what is wrong with it.
            await self._introduce_host()

    async def _introduce_host(self) -> None:
        if self._room.own_seat is not None:
            await self._room.introduce(self._room.own_seat, self._typed_name)

    def _change_seat(self, seat: int, step: int) -> None:
        """Step through a friend and the bots in the lobby, or toggle a stand-in during the game."""
        room = self._room
        player = room.record.players[seat]
        if not room.runner:
            levels = (HUMAN, *room.record.game.BOT_LEVELS)
            room.fill_seat(seat, step_round(levels, player.level, step))
        elif player.human:
            room.toggle_stand_in(seat)

    def _toggle_sharing(self, step: int) -> None:
        self.app.call_later(self.app.attempt, self._listen_on_other_address)

    async def _listen_on_other_address(self) -> None:
        invitations = self._room.invitations
        address = EVERYWHERE if invitations.address == LOOPBACK else LOOPBACK
        await self._listener.listen(address, invitations.port)
        self._room.save_invitations()

    def _toggle_hints(self, step: int) -> None:
        options = self._room.invitations.options
        self._room.set_options(replace(options, hints=not options.hints))

    def _change_answer_time(self, step: int) -> None:
        options = self._room.invitations.options
        seconds = step_round(_ANSWER_TIMES, options.answer_time, step)
        self._room.set_options(replace(options, answer_time=seconds))

    def _required_seat(self) -> int:
        """Return the seat at the cursor, for a key that acts on its code. Raises Illegal."""
        seat = self._seat_at_cursor()
        if seat is None:
            raise Illegal("go to a friend's seat, or to the watchers")
        return seat

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._room.invitations.line(self._required_seat()))
        self.notice = (
            "Copied, if your terminal allows it. If not, hold Shift and drag over the line."
        )

    def action_revoke(self) -> None:
        self._room.revoke(self._required_seat())
        self.app.guard.spend()
        self.notice = "The old line no longer works, and whoever used it has been sent away."

    async def action_confirm(self) -> None:
        """Deal, or go back to the table if the game has started."""
        if self._room.runner:
            self.dismiss(None)
            return
        await self._introduce_host()
        self._room.start()
