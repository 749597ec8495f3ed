"""A guest who has come by `ssh`: their terminal, with an app running on it."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncssh

from kcorner.clubs.visit import Visit
from kcorner.live.signals import report_crash
from kcorner.server.admission import (
    CLOSING_SECONDS,
    FAILED,
    FLOODED,
    LEFT,
    Farewell,
    GuestList,
    InputLimit,
    Refused,
)
from kcorner.server.receipts import Receipts
from kcorner.ui.guest import GuestApp
from kcorner.ui.terminal.abilities import detect_guest
from kcorner.ui.terminal.remote import RemoteTerminal

_NEEDS_A_TERMINAL = Farewell(
    "This table needs a terminal, and runs no commands. Use the line as it was sent."
)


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
        self._farewell = LEFT
        self._input_limit = InputLimit()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._link = chan.get_connection()
        self._receipts = Receipts(self._ask_for_receipt, self._set_stalled)

    async def _ask_for_receipt(self) -> None:
        # No public method sends a request and waits for the answer.
        await self._link._make_global_request(b"keepalive@openssh.com")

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
            visit = self._guests.admit(self, is_slow_to_draw=True)
        except Refused as refusal:
            self._hang_up(refusal.farewell, 1)
            return
        self._on_admitted()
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
                self._farewell = FAILED
            self._hang_up(self._farewell, 1 if app.crash else 0)
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                await self._link.wait_closed()
        self._link.abort()

    def end(self, farewell: Farewell) -> asyncio.Future[None]:
        """Send the guest away. Returns a future for the end of the connection."""
        self._guests.discard(self)
        if self._app and not self._app.leaving:
            self._farewell = farewell
            self._app.leave(0)
        return self._running

    def _hang_up(self, farewell: Farewell, status: int) -> None:
        self._write(farewell.text.format("line") + "\r\n")
        with suppress(OSError):
            self._channel.exit(status)

    def _write(self, text: str) -> None:
        data = text.encode(errors="replace")
        with suppress(OSError):  # The link has gone, which `connection_lost` reports.
            self._channel.write(data)
            self._receipts.count_sent(len(data))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        """Pass keys on to the app, or end the session if they come in a flood."""
        if not self._input_limit.allows(len(data)):
            self.end(FLOODED)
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
        self.end(LEFT)
