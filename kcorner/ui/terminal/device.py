"""The terminal itself: taking it over, reading it, writing to it and handing it back."""

import os
import select
import signal
import termios
import threading
import tty
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from kcorner.ui.terminal.keyboard import Input, Keyboard

_IN, _OUT = 0, 1
# The other screen, no cursor, no wrapping, marked pastes, and clicks. Reports of mouse movement
# would flood a slow link, and the answer to any query could come after the program had left.
_TAKE = "\x1b[?1049h\x1b[m\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
_HAND_BACK = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[m\x1b[?1049l\x1b[?25h"
_AT_ONCE = "\x1b[?2026h{}\x1b[?2026l"  # A terminal that knows these never shows half a frame.


class Device:
    """Reading and writing have a thread each, so a stalled link never holds up the game."""

    def __init__(self) -> None:
        self._found: list[Any] | None = None
        """The line settings to go back to, for as long as the terminal is held."""
        self._outbox: SimpleQueue[bytes | threading.Event] = SimpleQueue()
        self._writer = threading.Thread(target=self._write_all, daemon=True)

    def size(self) -> tuple[int, int]:
        """Never from $COLUMNS and $LINES, which go stale at the first resize."""
        try:
            columns, rows = os.get_terminal_size(_IN)
        except OSError:
            columns = rows = 0
        return columns or 80, rows or 24

    def take(self) -> None:
        """Safe to repeat, as after a shell has reset the line settings of a stopped job."""
        with suppress(termios.error):
            # In the background, this changes nothing and waits for `fg`.
            termios.tcsetattr(_IN, termios.TCSANOW, termios.tcgetattr(_IN))
            if self._found is None:
                self._found = termios.tcgetattr(_IN)
                self._send(_TAKE.encode())
            raw = termios.tcgetattr(_IN)
            raw[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL | termios.INLCR | termios.IGNCR)
            raw[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
            raw[tty.CC][termios.VMIN], raw[tty.CC][termios.VTIME] = 1, 0
            termios.tcsetattr(_IN, termios.TCSANOW, raw)

    def hand_back(self) -> None:
        found, self._found = self._found, None
        if found:
            self._send(_HAND_BACK.encode())
            with suppress(termios.error):
                termios.tcflush(_IN, termios.TCIFLUSH)  # Keys meant for the game, not the shell.
                termios.tcsetattr(_IN, termios.TCSANOW, found)

    def stop_job(self) -> None:
        """Stop as Ctrl+Z would, with any wrapper script. With no shell to go to, nothing stops."""
        self.hand_back()
        self.drain()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)

    def draw(self, codes: str) -> None:
        if self._found:
            self._send(_AT_ONCE.format(codes).encode(errors="replace"))

    def drain(self, timeout: float | None = None) -> None:
        """Wait until everything has been written, or the terminal has gone."""
        written = threading.Event()
        self._send(written)
        written.wait(timeout)

    def listen(self, deliver: Callable[[list[Input]], object]) -> None:
        threading.Thread(target=self._read_all, args=(deliver,), daemon=True).start()

    def _send(self, item: bytes | threading.Event) -> None:
        if self._writer.ident is None:
            self._writer.start()
        self._outbox.put(item)

    def _write_all(self) -> None:
        while True:
            item = self._outbox.get()
            if isinstance(item, threading.Event):
                item.set()
                continue
            with suppress(OSError):  # The terminal has gone, which the reader reports.
                while item:
                    try:
                        item = item[os.write(_OUT, item) :]
                    except BlockingIOError:
                        select.select([], [_OUT], [])

    def _read_all(self, deliver: Callable[[list[Input]], object]) -> None:
        keyboard = Keyboard()
        while True:
            if not select.select([_IN], [], [], keyboard.patience)[0]:
                inputs = keyboard.give_up()
            else:
                try:
                    data = os.read(_IN, 4096)
                except BlockingIOError:
                    continue
                except OSError:
                    data = b""
                if not data:  # A terminal that isn't the controlling one closes with no signal.
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                inputs = keyboard.feed(data)
            if inputs and self._found:
                deliver(inputs)
