"""The guests who have been let in, and for each a terminal with an app running on it."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncssh

from kcorner.clubs.club import WATCH
from kcorner.clubs.codes import same_code
from kcorner.clubs.room import Room
from kcorner.clubs.visit import Visit
from kcorner.core.errors import Illegal
from kcorner.live.signals import report_crash
from kcorner.server.receipts import Receipts
from kcorner.ui.guest import GuestApp
from kcorner.ui.terminal.abilities import detect_guest
from kcorner.ui.terminal.remote import RemoteTerminal

MOST_WATCHERS = 64
_INPUT_BURST = 16_384  # Bytes that a guest may send at once.
_INPUT_RATE = 4096  # Bytes a second that a guest may go on sending.
_CLOSING_SECONDS = 2  # How long a client has to hang up by itself, after the farewell.
_NEEDS_A_TERMINAL = (
    "This table needs a terminal, and runs no commands. Use the line as it was sent."
)


class GuestList:
    """The sessions that have been let in to a room, and the rules for who may come and stay."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.sessions: list[GuestSession] = []

    def member_with(self, code: str) -> int | None:
        """Return whose code that is, or WATCH, or None. It may be only a moment old."""
        self.room.refresh_club()
        return self.room.club.admits(code)

    def admit(self, session: "GuestSession") -> None:
        """Add a session. Raises Illegal if its code is revoked, or there are too many watchers."""
        if not self._has_valid_code(session):
            raise Illegal("This line has been revoked.")
        if session.member == WATCH and len(self._sessions_of(WATCH)) >= MOST_WATCHERS:
            raise Illegal(f"This table has {MOST_WATCHERS} watchers already.")
        self.sessions.append(session)

    def displace_others(self, session: "GuestSession") -> None:
        """End any other session of the same member. Watchers don't displace each other."""
        if session.member == WATCH:
            return
        for other in self._sessions_of(session.member):
            if other is not session:
                other.end("Your seat has been taken over from another connection.")

    def discard(self, session: "GuestSession") -> None:
        if session in self.sessions:
            self.sessions.remove(session)

    async def enforce_codes(self) -> None:
        """Watch the room for ever, and end each session whose code is revoked."""
        async for _ in self.room.changes.watch():
            for session in list(self.sessions):
                if not self._has_valid_code(session):
                    session.end("The host has revoked this line.")

    def _has_valid_code(self, session: "GuestSession") -> bool:
        code = self.room.club.code_of(session.member)
        return bool(code) and same_code(session.code, code)

    def _sessions_of(self, member: int) -> list["GuestSession"]:
        return [session for session in self.sessions if session.member == member]


class GuestSession(asyncssh.SSHServerSession[bytes]):
    """One guest's shell, which shows the table. AsyncSSH refuses commands and subsystems."""

    def __init__(
        self, guests: GuestList, code: str, member: int, on_admitted: Callable[[], None]
    ) -> None:
        self._guests = guests
        self.code = code
        self.member = member  # An id, or WATCH.
        self._on_admitted = on_admitted
        self._terminal: RemoteTerminal | None = None
        self._app: GuestApp | None = None
        self._running: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._farewell = "You have left the table. The same line brings you back."
        self._input_allowance = float(_INPUT_BURST)  # Bytes, as in a token bucket.
        self._last_input_at = 0.0

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._link = chan.get_connection()
        self._receipts = Receipts(self._link, self._set_stalled)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        columns, rows = term_size[:2]
        if not self._terminal:
            self._terminal = RemoteTerminal(self._write, columns, rows)
        return True

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        """Let the guest in and start their app, or hang up with the reason why not."""
        if not self._terminal:
            self._hang_up(_NEEDS_A_TERMINAL, 1)
            return
        try:
            self._guests.admit(self)
        except Illegal as refusal:
            self._hang_up(str(refusal), 1)
            return
        self._on_admitted()
        visit = Visit(self._guests.room, None if self.member == WATCH else self.member)
        self._guests.displace_others(self)  # The new visit comes first, so the seat is never away.
        term = self._channel.get_terminal_type() or ""
        abilities = detect_guest({**self._channel.get_environment(), "TERM": term})
        self._app = GuestApp(visit, abilities, self._terminal)
        self._running = asyncio.create_task(self._run(self._app, visit))

    async def _run(self, app: GuestApp, visit: Visit) -> None:
        """Run the app until it ends or fails, and then close the connection."""
        try:
            await app.run_async(size=app.terminal.size)
        except Exception as error:
            app.crash = app.crash or error
        finally:
            self._guests.discard(self)
            visit.end()
            if app.crash:
                report_crash(app.crash)
                self._farewell = "Your screen has failed. The game goes on: join again."
            self._hang_up(self._farewell, 1 if app.crash else 0)
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self._link.wait_closed()
        self._link.abort()

    def end(self, farewell: str) -> asyncio.Future[None]:
        """Send the guest away with that line. Returns a future for the end of the connection."""
        self._guests.discard(self)
        if self._app and not self._app.leaving:
            self._farewell = farewell
            self._app.leave(0)
        return self._running

    def _hang_up(self, line: str, status: int) -> None:
        self._write(f"{line}\r\n")
        with suppress(OSError):
            self._channel.exit(status)

    def _write(self, text: str) -> None:
        data = text.encode(errors="replace")
        with suppress(OSError):  # The link has gone, which `connection_lost` reports.
            self._channel.write(data)
            self._receipts.count_sent(len(data))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        """Pass keys on to the app, or end the session if they come in a flood."""
        now = asyncio.get_running_loop().time()
        earned = (now - self._last_input_at) * _INPUT_RATE
        self._input_allowance = min(_INPUT_BURST, self._input_allowance + earned) - len(data)
        self._last_input_at = now
        if self._input_allowance < 0:
            self.end("That was more than anybody types, so the connection is closed. Join again.")
        elif self._terminal and self._app and not self._app.leaving:
            self._terminal.feed(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal:
            self._terminal.resize(width, height)

    def pause_writing(self) -> None:
        self._receipts.set_window_full(True)

    def resume_writing(self) -> None:
        self._receipts.set_window_full(False)

    def _set_stalled(self, stalled: bool) -> None:
        """Hold frames back from a guest who is behind, so that their next is of the present."""
        if self._app and self._app.stalled != stalled:
            self._app.stalled = stalled
            self._app.work_waiting.set()

    def eof_received(self) -> bool:
        self.end(self._farewell)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._receipts.close()
        self.end("")
