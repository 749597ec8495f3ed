"""The Textual app: one Line API widget that shows the shell's frames and feeds it input."""

import asyncio
import threading
import time
from collections.abc import Callable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.look import Abilities, Depth
from kcorner.ui.shell import Shell
from kcorner.ui.terminal.internals import QuietApp
from kcorner.ui.terminal.patch import colour_at, patch

_COLOUR_SYSTEMS = {"truecolor": "truecolor", "256": "256"}
_NAP = 0.002


@lru_cache(maxsize=512)
def _style(ink: Ink, depth: Depth) -> Style:
    return Style(
        color=colour_at(ink.fg, depth),
        bgcolor=colour_at(ink.bg, depth),
        bold=ink.bold,
        dim=ink.dim,
        underline=ink.underline,
        reverse=ink.reverse,
    )


class Surface(Widget):
    """Gives Textual the current frame whenever it redraws everything, as after a resize."""

    DEFAULT_CSS = "Surface { width: 100%; height: 100%; }"

    def __init__(self, depth: Depth) -> None:
        super().__init__()
        self.frame = Canvas(0, 0, Ink())
        self.depth = depth

    def render_lines(self, crop: Region) -> list[Strip]:
        # Skips Textual's line cache, which knows nothing of the patches sent since.
        rows = crop.line_range
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in rows]

    def render_line(self, y: int) -> Strip:
        _, _, width, height = self.frame.area
        runs = self.frame.runs(y, 0, width) if y < height else []
        return Strip([Segment(text, _style(ink, self.depth)) for _, text, ink in runs])


class KcornerApp(QuietApp):
    """Meets the shell's `Host` Protocol. `begin` opens the first page."""

    TITLE = "kcorner"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self, begin: Callable[[Shell], None], abilities: Abilities, force_ascii: bool = False
    ) -> None:
        super().__init__(_COLOUR_SYSTEMS.get(abilities.depth, "standard"))
        self.shell = Shell(self, abilities, force_ascii)
        self._surface = Surface(abilities.depth)
        self._begin = begin
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self._signalled = 0
        self._unsent: Canvas | None = None

    def compose(self) -> ComposeResult:
        yield self._surface

    def on_mount(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self._begin(self.shell)
        self._lay_out(*self.size)
        if self._signalled:
            self.leave(self._signalled)

    def on_resize(self, event: events.Resize) -> None:
        self._lay_out(*event.size)

    def _lay_out(self, width: int, height: int) -> None:
        self.spoilt = True  # Even at the same size, as after `fg`.
        self.shell.resize(width, height)
        self._surface.frame = self.shell.frame  # Textual may draw before `_send` has its turn.

    async def on_event(self, event: events.Event) -> None:
        # Input is handled here, not passed down Textual's queues, so that each key of a burst
        # has had its whole effect before the next is read.
        if not isinstance(event, events.InputEvent | events.Paste):
            self._send()  # A key's answer must not wait for a bot's move to be saved.
            await super().on_event(event)
        elif self.leaving:
            return
        elif isinstance(event, events.Key):
            for key in self._keys_in(event):
                self.shell.key(key, event.time)
        elif isinstance(event, events.MouseDown):
            self.shell.click(event.x, event.y, event.time)
        elif isinstance(event, events.Paste):
            self.shell.paste(event.text)

    def _keys_in(self, event: events.Key) -> tuple[str, ...]:
        """A terminal sends Alt+x just as it sends Esc and x, which it is unless it was bound."""
        key = event.character if event.is_printable and event.key != "space" else None
        key, bound = key or event.key, self.shell.keymap.keys.values()
        if key[:-1] == "alt+" and not any(key in keys for keys in bound):
            return "escape", key[-1]
        return (key,)

    def show(self, frame: Canvas) -> None:
        # This queues behind the rest of a burst of keys, so only its last frame is sent.
        if self._unsent is None:
            self.call_later(self._send)
        self._unsent = frame

    def _send(self) -> None:
        frame, self._unsent = self._unsent, None
        if frame is None:
            return
        old, self._surface.frame = self._surface.frame, frame
        if self.is_headless or self.spoilt or old.area != frame.area:
            self.spoilt = True
            self._surface.refresh()
        elif codes := patch(old, frame, self._surface.depth):
            self.device.draw(codes)
        self.busy_until = min(self.busy_until, self.now() + _NAP)

    def now(self) -> float:
        return time.monotonic()

    def later(self, delay: float, work: Callable[[], None]) -> None:
        asyncio.get_running_loop().call_later(delay, self.soon, work)

    def soon(self, work: Callable[[], None]) -> None:
        self.call_later(work)

    def in_background(self, work: Callable[[], None]) -> None:
        threading.Thread(target=work, daemon=True).start()

    def give_way(self) -> None:
        while self.now() < self.busy_until:
            time.sleep(_NAP)

    def leave(self, status: int) -> None:
        self.leaving = True
        self.exit(status)

    def leave_from_signal(self, status: int) -> None:
        """A signal handler runs outside the event loop, and has to wake it."""
        self.leaving, self._signalled = True, status
        if self._event_loop and not self._event_loop.is_closed():
            self._event_loop.call_soon_threadsafe(self.leave, status)
