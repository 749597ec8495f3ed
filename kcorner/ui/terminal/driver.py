"""The driver for this process's own terminal, everywhere but on Windows."""

import asyncio
import os
import select
import signal
from contextlib import suppress
from typing import Any

from textual import events
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from kcorner.ui.terminal.app import TerminalApp
from kcorner.ui.terminal.internals import can_write, now, parse, unlimit_write_queue
from kcorner.ui.terminal.sequences import (
    ENTER_ALTERNATE_SCREEN,
    REPORT_DRAGS,
    RESET_MODES,
    Splitter,
)

_UNWANTED_REQUESTS = (
    "\x1b[?1015h",
    "\x1b[?1004h",  # Reports of focus would be noise on a slow link.
    "\x1b[>",  # Kitty's keyboard mode would outlast a dropped link.
    "\x1b[?2026$",  # The answer to a query could come after the program had left.
    "\x1b[?2048",
)
_REPORT_ALL_MOVEMENT = "\x1b[?1003h"  # It would flood a slow link.
_LEAVE_KITTY_KEYBOARD = "\x1b[<u"
_STOP_MOUSE_REPORTS = "\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1015l\x1b[?1006l"
_DEFAULT_COLUMNS = 80
_DEFAULT_ROWS = 24

# All in seconds.
_POLL = 0.1  # How often the input thread checks whether it should stop.
_MOUSE_IN_USE_FOR = 2.0  # After a mouse report, more may be on their way for this long.
_LATE_REPORT_WAIT = 0.3
_LONGEST_DRAIN = 1.0


class _Output:
    """Standard output, for Textual's writer. Errors are ignored, as the reader sees a hang-up."""

    def write(self, text: str) -> None:
        data = text.encode(errors="replace")
        with suppress(OSError):
            while data:
                try:
                    written = os.write(1, data)
                    data = data[written:]
                except BlockingIOError:
                    select.select([], [1], [])

    def flush(self) -> None:
        """Do nothing, since nothing is buffered."""


class PosixDriver(LinuxDriver):
    """Textual's driver, made safe from line noise, hang-ups, stalls and stray signals."""

    def __init__(self, app: TerminalApp, **options: Any) -> None:
        self._terminal_app = app
        self._event_loop = asyncio.get_running_loop()
        self._has_terminal = False
        self._last_mouse_time = 0.0
        super().__init__(app, **options)
        self._file = _Output()  # type: ignore[assignment]

    def start_application_mode(self) -> None:
        self._has_terminal = True
        super().start_application_mode()  # type: ignore[no-untyped-call]
        unlimit_write_queue(self)

    def stop_application_mode(self) -> None:
        if self._has_terminal:
            self.write(_STOP_MOUSE_REPORTS)  # Textual would skip this on another thread.
            super().stop_application_mode()
            self._has_terminal = False

    def disable_input(self) -> None:
        if self._has_terminal:  # In the background, touching the terminal would stop the job.
            super().disable_input()

    def write(self, data: str) -> None:
        """Send the data, leaving out the modes that we don't want and resetting stale ones."""
        if not self._has_terminal or not can_write(self) or data.startswith(_UNWANTED_REQUESTS):
            return
        if data == ENTER_ALTERNATE_SCREEN:
            data += RESET_MODES
        elif data == _LEAVE_KITTY_KEYBOARD:
            data = RESET_MODES
        elif data == _REPORT_ALL_MOVEMENT:
            data = REPORT_DRAGS
        super().write(data)

    def run_input_thread(self) -> None:
        """Read the terminal until told to stop, and pass on whole sequences as events."""
        splitter = Splitter()
        last_read_time = now()
        while not self.exit_event.is_set():
            timeout = splitter.timeout
            time_left = _POLL if timeout is None else last_read_time + timeout - now()
            data = self._read(max(0, min(time_left, _POLL)))
            if data == b"":  # A terminal that isn't the controlling one closes with no signal.
                os.kill(os.getpid(), signal.SIGHUP)
                return
            if data or time_left <= 0:
                pieces = splitter.feed(data) if data else splitter.give_up()
                last_read_time = now()
                self._pass_on(pieces)
        self._drain_input()

    def _pass_on(self, pieces: list[str]) -> None:
        """Hand the events of one read to the event loop together, so that they stay one burst."""
        burst = [event for piece in pieces for event in parse(piece)]
        if any(isinstance(event, events.MouseEvent) for event in burst):
            self._last_mouse_time = now()
        self._event_loop.call_soon_threadsafe(self._post_events, burst)

    def _post_events(self, burst: list[Message]) -> None:
        for event in burst:
            self._terminal_app.post_message(event)

    def _drain_input(self) -> None:
        """Discard mouse reports that are still on their way, or the shell would get them."""
        deadline = now() + _LONGEST_DRAIN
        while now() < deadline:
            mouse_in_use = now() < self._last_mouse_time + _MOUSE_IN_USE_FOR
            if not self._read(_LATE_REPORT_WAIT if mouse_in_use else 0):
                return
            self._last_mouse_time = now()

    def _read(self, timeout: float) -> bytes | None:
        """Return the bytes that come in time: None if none do, and b"" if the terminal has gone."""
        try:
            readable, _, _ = select.select([self.fileno], [], [], timeout)
            return os.read(self.fileno, 4096) if readable else None
        except BlockingIOError:
            return None
        except OSError:
            return b""

    def _get_terminal_size(self) -> tuple[int, int]:
        """Ask the terminal itself. $COLUMNS and $LINES go stale at the first resize."""
        try:
            columns, rows = os.get_terminal_size(self.fileno)
        except OSError:
            return _DEFAULT_COLUMNS, _DEFAULT_ROWS
        return columns or _DEFAULT_COLUMNS, rows or _DEFAULT_ROWS

    def _sigtstp_application(self, *_: object) -> None:
        """Handle a request to suspend, between two steps of the event loop."""
        self._event_loop.call_soon_threadsafe(self._stop_job)

    def _sigcont_application(self, *_: object) -> None:
        """Take the terminal again after a stop from outside, since a shell may have used it."""
        if self._has_terminal:
            self._event_loop.call_soon_threadsafe(self._retake_terminal)

    def _stop_job(self) -> None:
        """Stop as Ctrl+Z would, with any wrapper script. With no shell to go to, nothing stops."""
        self.suspend_application_mode()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self._retake_terminal()

    def _retake_terminal(self) -> None:
        if self._terminal_app.leaving:  # `kill` wakes a stopped job too, which mustn't wait for fg.
            return
        self.suspend_application_mode()
        self.start_application_mode()  # This reports the size, and so everything is drawn afresh.
