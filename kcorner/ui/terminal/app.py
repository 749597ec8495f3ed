"""An app that sends its terminal only whole frames, and of those only the cells that change."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from rich.console import RenderableType
from textual.app import App
from textual.cache import LRUCache
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Offset
from textual.screen import Screen
from textual.worker import WorkerFailed

from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.look import Look
from kcorner.ui.terminal.internals import driver_of
from kcorner.ui.terminal.patch import move_cursor, patch
from kcorner.ui.terminal.sequences import HIDE_CURSOR, SHOW_CURSOR
from kcorner.ui.terminal.styles import ink_of, textual_theme

_WHOLE_FRAME = "\x1b[?2026h{}\x1b[?2026l"  # A terminal that knows these never shows half of one.
_ERASE_ALL = "\x1b[m\x1b[H\x1b[J"  # Every cell becomes a blank in the terminal's own colours.


@lru_cache(maxsize=16)
def _parsed_css(theme_name: str) -> LRUCache[Any, Any]:
    """Return the cache of parsed stylesheets that all apps with this theme share."""
    return LRUCache(64)


class TerminalApp(App[int]):
    """The layer between Textual and a terminal.

    What Textual renders is collected in a canvas, and `send_frame` sends what differs from the
    last frame, in the colours and symbols that the terminal has. A crash is stored, not printed.
    """

    def __init__(self, look: Look, driver_class: type[Driver] | None) -> None:
        super().__init__(driver_class)
        self.look = look
        self.crash: BaseException | None = None
        self.leaving = False
        self.stalled = False
        """Whether the terminal has stopped reading. It gets no frames until it catches up."""
        self.frame = Canvas(0, 0, Ink())
        """What the terminal shows. It has no cells while that is unknown."""
        self.work_waiting = asyncio.Event()
        """Set when there is input to handle, or something to draw or send."""
        self._next_frame = Canvas(0, 0, Ink())
        self._shown_cursor: Offset | None = None
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self.animation_level = "none"  # Each step of an animation would be a frame to send.

        # Assigning to `theme` would parse the stylesheets a second time at start-up.
        theme = textual_theme(look)
        self.register_theme(theme)
        self.set_reactive(App.theme, theme.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self._share_parsed_css()

    def on_load(self) -> None:
        self._event_loop = asyncio.get_running_loop()

    def change_look(self, look: Look) -> None:
        """Switch to other colours or symbols."""
        old = self.look
        self.look = look
        theme = textual_theme(look)
        self.register_theme(theme)
        self.theme = theme.name
        if look.ascii_only != old.ascii_only or look.depth != old.depth:
            self.draw_afresh()

    def refresh_css(self, animate: bool = True) -> None:
        self._share_parsed_css()
        super().refresh_css(animate)

    def _share_parsed_css(self) -> None:
        """Spare each guest's app the time and memory of parsing the same stylesheets again."""
        self.stylesheet._parse_cache = _parsed_css(self.theme)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Return none: colours are reduced as a frame is sent, and a setting can beat NO_COLOR."""
        return ()

    def cursor_spot(self) -> Offset | None:
        """Return where to show the terminal's own cursor, or None to hide it."""
        return None

    def paint_on_top(self, frame: Canvas) -> None:
        """Paint anything that floats over the widgets, and so moves with no layout."""

    def send_frame(self) -> None:
        """Bring the terminal up to date with all that Textual has rendered."""
        if self.stalled:
            return
        old = self.frame
        new = self._next_frame.copy()
        self.paint_on_top(new)
        codes = ""
        if old.size != new.size:
            codes = _ERASE_ALL
            old = Canvas(new.width, new.height, Ink())
        codes += patch(old, new, self.look.depth)
        codes += self._place_cursor(was_moved=bool(codes))
        self.frame = new
        driver = driver_of(self)
        if codes and driver:
            driver.write(_WHOLE_FRAME.format(codes))
            driver.flush()

    def _place_cursor(self, was_moved: bool) -> str:
        """Return the codes that put the terminal's cursor where it belongs, or hide it."""
        before = self._shown_cursor
        spot = self._shown_cursor = self.cursor_spot()
        if spot is None:
            return "" if before is None else HIDE_CURSOR
        if was_moved or spot != before:
            return move_cursor(spot.x, spot.y) + SHOW_CURSOR
        return ""

    def draw_afresh(self) -> None:
        """Make the next frame erase the terminal and send every cell."""
        self.frame = Canvas(0, 0, Ink())
        self.screen.refresh()
        self.work_waiting.set()

    def restore_terminal(self) -> None:
        """Hand the terminal back from another thread, when the event loop may be stuck."""
        if driver := driver_of(self):
            driver.stop_application_mode()
            time.sleep(0.1)  # The writer thread needs a moment, unless it is stalled.

    def call_from_signal(self, work: Callable[[], object]) -> None:
        """Wake the event loop from a signal handler, and have it do the work."""
        if self._event_loop and not self._event_loop.is_closed():
            self._event_loop.call_soon_threadsafe(work)

    def panic(self, *renderables: RenderableType) -> None:
        """Stop the app, and print nothing."""
        self.crash = self.crash or RuntimeError("Textual stopped with an error")
        super().panic()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Copy an update into the next frame. Textual would send it, even a layout half done."""
        if renderable is None:
            return
        width, height = screen.outer_size
        if self._next_frame.size != (width, height):
            self._next_frame = Canvas(width, height, self.look.text)
            screen.refresh()
        frame = self._next_frame
        frame.ascii_only = self.look.ascii_only
        x = y = 0
        options = self.console.options.update_width(width)
        for text, style, control in self.console.render(renderable, options):
            if control:
                _, x, y = control[0]  # type: ignore[misc]  # It moves the cursor.
            elif text != "\n":
                x = frame.text(x, y, text, ink_of(style))
        self.work_waiting.set()

    def _set_pointer_shape(self, shape: str) -> None:
        """Do nothing. A terminal that doesn't know the request, such as Linux's, would print it."""

    def _handle_exception(self, error: Exception) -> None:
        """Store the first error, for the crash report."""
        if self.crash is None:
            self.crash = error.error if isinstance(error, WorkerFailed) else error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Stop without Textual's traceback, whose variables would show the hidden hands."""
        self.panic()
