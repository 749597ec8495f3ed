"""A terminal at the other end of a link, for an app in this process."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from kcorner.ui.terminal.app import TerminalApp
from kcorner.ui.terminal.internals import parse
from kcorner.ui.terminal.sequences import (
    ENTER_ALTERNATE_SCREEN,
    HIDE_CURSOR,
    LEAVE_ALTERNATE_SCREEN,
    REPORT_DRAGS,
    RESET_MODES,
    SHOW_CURSOR,
    Splitter,
)

LARGEST = Size(250, 80)
"""The most that is drawn, whatever size a terminal claims."""

# The modes are: no line wrapping, marked pastes, mouse clicks and drags, and reports in decimal.
_SET_MODES = f"\x1b[?7l\x1b[?2004h\x1b[?1000h{REPORT_DRAGS}\x1b[?1006h"
_UNSET_MODES = "\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h"
_RESIZE_EVERY = 0.25  # Seconds, since each resize lays the whole screen out again.
_LONGEST_PENDING = 8192  # Bytes of a paste or a sequence that hasn't ended.


class RemoteTerminal:
    """Turns the bytes and sizes that come down a link into events for `app`."""

    def __init__(self, write: Callable[[str], None], width: int, height: int) -> None:
        self.write = write
        self.size = _clamped(width, height)
        self.app: TerminalApp | None = None
        self._splitter = Splitter()
        self._give_up_timer: asyncio.TimerHandle | None = None
        self._resize_timer: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        """Take bytes that the terminal has sent."""
        pieces = self._splitter.feed(data)
        if self._splitter.pending > _LONGEST_PENDING:
            self._splitter.shorten_pending()
        self._pass_on(pieces)

    def resize(self, width: int, height: int) -> None:
        """Take a new size. The app hears of the latest one after a short wait."""
        self.size = _clamped(width, height)
        if not self._resize_timer:
            loop = asyncio.get_running_loop()
            self._resize_timer = loop.call_later(_RESIZE_EVERY, self._report_size)

    def _pass_on(self, pieces: list[str]) -> None:
        """Post the pieces as events, and start waiting for the rest of any unfinished one."""
        if self._give_up_timer:
            self._give_up_timer.cancel()
        if (timeout := self._splitter.timeout) is not None:
            self._give_up_timer = asyncio.get_running_loop().call_later(timeout, self._give_up)
        for piece in pieces:
            for event in parse(piece):
                self._post(event)

    def _give_up(self) -> None:
        self._pass_on(self._splitter.give_up())

    def _report_size(self) -> None:
        self._resize_timer = None
        self._post(events.Resize(self.size, self.size))

    def _post(self, event: Message) -> None:
        if self.app and self.app.is_running:
            self.app.post_message(event)


def _clamped(width: int, height: int) -> Size:
    """Return the size to draw at. A terminal that doesn't know its size reports zeros."""
    return Size(min(width or 80, LARGEST.width), min(height or 24, LARGEST.height))


class RemoteDriver(Driver):
    """The driver for an app whose `terminal` attribute is a `RemoteTerminal`."""

    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self._terminal: RemoteTerminal = app.terminal
        self._terminal.app = app

    def write(self, data: str) -> None:
        self._terminal.write(data)

    def start_application_mode(self) -> None:
        self.write(ENTER_ALTERNATE_SCREEN + RESET_MODES + HIDE_CURSOR + _SET_MODES)

    def disable_input(self) -> None:
        self._terminal.app = None

    def stop_application_mode(self) -> None:
        self.write(_UNSET_MODES + RESET_MODES + LEAVE_ALTERNATE_SCREEN + SHOW_CURSOR)
