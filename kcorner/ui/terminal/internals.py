"""Everything that reaches into Textual's private parts. pyproject.toml bounds its version."""

import os
import select
import signal
from codecs import getincrementaldecoder
from typing import Any

from textual import constants
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

_TICK = 0.05  # Seconds between looks at a half-read escape sequence, and at the request to stop.


class SturdyDriver(LinuxDriver):
    """Textual's driver, made safe for links that garble input or drop without a signal."""

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decode = getincrementaldecoder("utf-8")(errors="replace").decode
        while not self.exit_event.is_set():
            text = ""
            if select.select([self.fileno], [], [], _TICK)[0]:
                try:
                    data = os.read(self.fileno, 4096)
                except BlockingIOError:
                    continue
                except OSError:
                    data = b""
                if not data:
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                text = decode(data)
            try:
                for event in (*(parser.feed(text) if text else ()), *parser.tick()):
                    self.process_message(event)
            except (ValueError, OverflowError):
                parser = XTermParser()  # Line noise that looked like a key or a mouse report.

    def _enable_mouse_support(self) -> None:
        # Clicks and the wheel only: reports of every movement would flood a slow link.
        self.write("\x1b[?1000h\x1b[?1006h")

    def _get_terminal_size(self) -> tuple[int, int]:
        # Textual would prefer $COLUMNS and $LINES, which go stale at the first resize.
        try:
            columns, rows = os.get_terminal_size(self.fileno)
        except OSError:
            columns = rows = 0
        return columns or 80, rows or 24


class QuietApp(App[int]):
    """An app that keeps a crash to itself. Textual's report would show the hidden hands."""

    crash: Exception | None = None

    def __init__(self, colour_system: str) -> None:
        # A dropped link can't switch these modes off again, and would leave the shell unusable.
        settings = {"DISABLE_KITTY_KEY": True, "SMOOTH_SCROLL": False}
        for name, value in {**settings, "COLOR_SYSTEM": colour_system}.items():
            setattr(constants, name, value)
        super().__init__(driver_class=SturdyDriver, ansi_color=True)

    def write_raw(self, codes: str) -> None:
        if self._driver is not None and self.is_running:
            self._driver.write(codes)

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def panic(self, *renderables: Any) -> None:
        self.crash = self.crash or RuntimeError("Textual stopped with an error")
        super().panic()
