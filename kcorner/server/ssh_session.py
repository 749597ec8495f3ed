"""One guest's terminal, and the app that runs on it."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Protocol

import asyncssh

from kcorner.clubs.invitations import WATCH
from kcorner.clubs.room import Room
from kcorner.clubs.visit import Visit
from kcorner.live.signals import report_crash
from kcorner.ui.guest import GuestApp
from kcorner.ui.terminal.abilities import detect_guest
from kcorner.ui.terminal.remote import RemoteTerminal

_UNSENT_LIMIT = 32_768  # Bytes, above which a reader is taken to have stalled.
_INPUT_BURST, _INPUT_RATE = 16_384, 4096  # Bytes, and bytes a second.
_NEEDS_A_TERMINAL = (
    "This table needs a terminal, and runs no commands. Use the line as it was sent."
)


class _Server(Protocol):
    room: Room
    sessions: list["GuestSession"]

    def seat(self, session: "GuestSession") -> str | None: ...
    def displace(self, session: "GuestSession") -> None: ...


class GuestSession(asyncssh.SSHServerSession[bytes]):
    """Commands and subsystems are refused, as they are unless a session says otherwise."""

    def __init__(self, server: _Server, code: str, seat: int, seated: Callable[[], None]) -> None:
        self._server = server
        self.code = code
        self.seat = seat
        self._seated = seated
        self._terminal: RemoteTerminal | None = None
        self._app: GuestApp | None = None
        self._running: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._farewell = "You have left the table. The same line brings you back."
        self._allowance = float(_INPUT_BURST)
        self._counted_at = 0.0

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._link = chan.get_connection()
        chan.set_write_buffer_limits(_UNSENT_LIMIT)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._terminal = self._terminal or RemoteTerminal(self._write, *term_size[:2])
        return True

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        refusal = self._server.seat(self) if self._terminal else _NEEDS_A_TERMINAL
        if refusal or not self._terminal:
            self._hang_up(refusal or "", 1)
            return
        self._seated()
        visit = Visit(self._server.room, None if self.seat == WATCH else self.seat)
        self._server.displace(self)  # Only now, so that the seat is never away.
        term = self._channel.get_terminal_type() or ""
        abilities = detect_guest({**self._channel.get_environment(), "TERM": term})
        self._app = GuestApp(visit, abilities, self._terminal)
        self._running = asyncio.create_task(self._run(self._app, visit))

    async def _run(self, app: GuestApp, visit: Visit) -> None:
        try:
            await app.run_async(size=app.terminal.size)
        except Exception as error:
            app.crash = app.crash or error
        finally:
            self._forget()
            visit.end()
            if app.crash:
                report_crash(app.crash)
                self._farewell = "Your screen has failed. The game goes on: join again."
            self._hang_up(self._farewell, 1 if app.crash else 0)
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                await self._link.wait_closed()
        self._link.abort()

    def end(self, farewell: str) -> asyncio.Future[None]:
        self._forget()
        if self._app and not self._app.leaving:
            self._farewell = farewell
            self._app.leave(0)
        return self._running

    def _forget(self) -> None:
        if self in self._server.sessions:
            self._server.sessions.remove(self)

    def _hang_up(self, line: str, status: int) -> None:
        self._write(f"{line}\r\n")
        with suppress(OSError):
            self._channel.exit(status)

    def _write(self, text: str) -> None:
        with suppress(OSError):  # The link has gone, which `connection_lost` reports.
            self._channel.write(text.encode(errors="replace"))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        now = asyncio.get_running_loop().time()
        earned = (now - self._counted_at) * _INPUT_RATE
        self._allowance = min(_INPUT_BURST, self._allowance + earned) - len(data)
        self._counted_at = now
        if self._allowance < 0:
            self.end("That was more than anybody types, so the connection is closed. Join again.")
        elif self._terminal and self._app and not self._app.leaving:
            self._terminal.feed(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal:
            self._terminal.resize(width, height)

    def pause_writing(self) -> None:
        if self._app:
            self._app.stalled = True

    def resume_writing(self) -> None:
        if self._app:
            self._app.stalled = False
            self._app.stirred.set()

    def eof_received(self) -> bool:
        self.end(self._farewell)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")
