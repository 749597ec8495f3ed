"""A terminal at the other end of a link, for an app in this process."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual import events
from textual.driver import Driver
from textual.geometry import Size

from kcorner.ui.terminal.internals import RESET, TerminalApp, parse
from kcorner.ui.terminal.sequences import Splitter

LARGEST = Size(250, 80)
_TAKE = f"\x1b[?1049h{RESET}\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
_HAND_BACK = f"\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h{RESET}\x1b[?1049l\x1b[?25h"
_RESIZE_EVERY = 0.25  # Seconds, since each lays the whole screen out again.
_LONGEST_PENDING = 8192


class RemoteTerminal:
    def __init__(self, write: Callable[[str], None], width: int, height: int) -> None:
        self.write = write
        self.size = _clamped(width, height)
        self.app: TerminalApp | None = None
        self._splitter = Splitter()
        self._giving_up: asyncio.TimerHandle | None = None
        self._resizing: asyncio.TimerHandle | None = None

    def feed(self, data: bytes | None) -> None:
        """None once the rest of a sequence has been waited for in vain."""
        splitter = self._splitter
        pieces = splitter.give_up() if data is None else splitter.feed(data)
        if splitter.pending > _LONGEST_PENDING:
            splitter.forget_most()
        if self._giving_up:
            self._giving_up.cancel()
        if splitter.patience is not None:
            loop = asyncio.get_running_loop()
            self._giving_up = loop.call_later(splitter.patience, self.feed, None)
        for event in (event for piece in pieces for event in parse(piece)):
            if self.app and self.app.is_running:
                self.app.post_message(event)

    def resize(self, width: int, height: int) -> None:
        self.size = _clamped(width, height)
        if not self._resizing:
            self._resizing = asyncio.get_running_loop().call_later(_RESIZE_EVERY, self._resized)

    def _resized(self) -> None:
        self._resizing = None
        if self.app and self.app.is_running:
            self.app.post_message(events.Resize(self.size, self.size))


def _clamped(width: int, height: int) -> Size:
    return Size(min(width or 80, LARGEST.width), min(height or 24, LARGEST.height))


class RemoteDriver(Driver):
    """For an app that has a `terminal`."""

    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self._terminal: RemoteTerminal = app.terminal
        self._terminal.app = app

    def write(self, data: str) -> None:
        self._terminal.write(data)

    def start_application_mode(self) -> None:
        self.write(_TAKE)

    def disable_input(self) -> None:
        self._terminal.app = None

    def stop_application_mode(self) -> None:
        self.write(_HAND_BACK)
