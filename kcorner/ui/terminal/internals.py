"""Everything that reaches into Textual's private parts. pyproject.toml bounds its version."""

import signal
import time
from typing import Any

from textual import constants, events
from textual._compositor import LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from kcorner.ui.terminal.device import Device
from kcorner.ui.terminal.keyboard import Click, Input, Paste

_ANSWER_TIME = 0.03  # The most seconds for which one key holds up a thinking bot.


def _as_event(found: Input) -> events.Event:
    if isinstance(found, Click):
        return events.MouseDown(None, *found, 0, 0, 1, shift=False, meta=False, ctrl=False)
    if isinstance(found, Paste):
        return events.Paste(found.text)
    return events.Key(found, found if len(found) == 1 else None)


class DeviceDriver(Driver):
    """Joins Textual to the app's `Device`."""

    _app: "QuietApp"

    def start_application_mode(self) -> None:
        app = self._app
        self._loop.add_signal_handler(signal.SIGWINCH, app.measure)
        self._loop.add_signal_handler(signal.SIGTSTP, app.pause)
        self._loop.add_signal_handler(signal.SIGCONT, app.go_on)
        app.device.take()
        self._size = app.device.size()
        app.device.listen(self._deliver)

    def _deliver(self, inputs: list[Input]) -> None:
        self._app.busy_until = time.monotonic() + _ANSWER_TIME
        # Events are made here, to bear the time they came, and are queued all together.
        burst = [_as_event(found) for found in inputs]
        self._loop.call_soon_threadsafe(lambda: list(map(self._app.post_message, burst)))

    def write(self, data: str) -> None:
        self._app.device.draw(data)

    def disable_input(self) -> None:
        """Handing the terminal back does that."""

    def stop_application_mode(self) -> None:
        self._app.device.hand_back()


class QuietApp(App[int]):
    """An app that keeps a crash to itself. Textual's report would show the hidden hands."""

    crash: Exception | None = None
    leaving = False
    busy_until = 0.0
    """Until when input is being answered."""
    spoilt = True
    """Whether the screen waits for Textual to draw all of it."""

    def __init__(self, colour_system: str) -> None:
        setattr(constants, "COLOR_SYSTEM", colour_system)  # noqa: B010 (it is declared final)
        super().__init__(driver_class=DeviceDriver, ansi_color=True)
        self.device = Device()

    def measure(self) -> None:
        size = Size(*self.device.size())
        self.post_message(events.Resize(size, size))

    def pause(self) -> None:
        if not self.is_headless:
            self.device.stop_job()
            self.go_on()

    def go_on(self) -> None:
        """After being stopped. `kill` wakes a stopped job too, which must not wait for `fg`."""
        if not self.leaving and self.is_running:
            self.device.take()
            self.measure()

    def _display(self, screen: Any, renderable: Any) -> None:
        # Left alone, Textual sends the whole screen three times at the start and after a resize.
        whole = isinstance(renderable, LayoutUpdate) and renderable.region.size == self.size
        wanted = whole and self.spoilt and not self._batch_count
        self.spoilt = self.spoilt and not wanted
        super()._display(screen, renderable if wanted else None)

    def _set_pointer_shape(self, shape: str) -> None:
        """A terminal that doesn't know this request, such as the Linux console, would print it."""

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def panic(self, *renderables: Any) -> None:
        self.crash = self.crash or RuntimeError("Textual stopped with an error")
        super().panic()
