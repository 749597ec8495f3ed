"""Everything that reaches into Textual's private parts. pyproject.toml bounds its version."""

import asyncio
import os
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from textual import _time, events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.binding import Binding
from textual.cache import LRUCache
from textual.dom import DOMNode
from textual.driver import Driver
from textual.geometry import Offset, Size
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.worker import WorkerFailed

from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.look import Look
from kcorner.ui.terminal.patch import patch
from kcorner.ui.terminal.sequences import Splitter
from kcorner.ui.terminal.styles import ink_of

_LONGEST_SEQUENCE = 32  # The parser types out a longer one.
_WHOLE_FRAME = "\x1b[?2026h{}\x1b[?2026l"  # A terminal that knows these never shows half of one.
_ERASE_ALL = "\x1b[m\x1b[H\x1b[J"  # Every cell becomes a blank in the terminal's own colours.
RESET = "\x1b[<99u\x1b[?1002l\x1b[?1003l\x1b[?1004l\x1b>\x1b[m"
"""What a dropped link may have left on: kitty's keys, more mouse reports, the keypad's codes."""


@lru_cache(maxsize=16)
def _parsed_css(colours: object) -> LRUCache[Any, Any]:
    return LRUCache(64)


def now() -> float:
    """The clock by which events are stamped."""
    return _time.get_time()


class _Marker(NamedTuple):
    reached: asyncio.Future[None]

    def reach(self) -> None:
        """Textual inspects a callback's signature every time, unless it is a plain method."""
        self.reached.set_result(None)


async def caught_up(node: DOMNode) -> None:
    """Wait until the node has handled the messages that it has now, or has closed."""
    reached = asyncio.get_running_loop().create_future()
    if node.post_message(events.Callback(_Marker(reached).reach)):
        ends = [reached, node._task] if node._task else [reached]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)


def parse(piece: str) -> list[Message]:
    """The events of one piece from a `Splitter`. A sequence that Textual doesn't know has none."""
    if piece == "\x1b":
        return [events.Key("escape", piece)]
    if piece[0] == "\x1b" and len(piece) == 2:
        return [events.Key(f"alt+{piece[1]}", None)]
    if piece[0] == "\x1b" and len(piece) > _LONGEST_SEQUENCE and not piece.startswith("\x1b[200~"):
        return []
    try:
        return [
            e for e in XTermParser().feed(piece) if isinstance(e, events.InputEvent | events.Paste)
        ]
    except (ValueError, OverflowError):  # Such as kitty's report of a key's release.
        return []


def _strips(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        yield from ((0, y, Strip.join(line)) for y, line in enumerate(update.strips))
        return
    for y, start, end in update.spans:
        for x, strip in update.chops[y].items():
            if strip and x < end and x + strip.cell_length > start:
                yield x, y, strip


class TerminalApp(App[int]):
    """Sends only the cells that change, in this terminal's colours, and keeps a crash to itself."""

    look: Look

    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        if sys.platform != "win32":
            driver_class = driver_class or PosixDriver
        super().__init__(driver_class, ansi_color=True)
        self.share_stylesheet()
        self.crash: BaseException | None = None
        self.leaving = False
        self.stalled = False
        """Whether the terminal has stopped reading. It gets no frames until it catches up."""
        self.frame = Canvas(0, 0, Ink())
        """What the terminal shows. It has no cells while that is unknown."""
        self.stirred = asyncio.Event()
        """Set when there is something to send, or input to take."""
        self._rendered = Canvas(0, 0, Ink())
        self._cursor: Offset | None = None

    def share_stylesheet(self) -> None:
        """With the other apps of this process that have the same colours."""
        self.stylesheet._parse_cache = _parsed_css(tuple(self.look.colours.items()))

    def cursor_spot(self) -> Offset | None:
        """Where to show the terminal's own cursor, if anywhere."""
        return None

    def binding_for(self, key: str = "", action_id: str = "") -> tuple[DOMNode, Binding] | None:
        """`active_bindings` would ask about every action, which takes longer than a key may."""
        for node, bindings in self.screen._binding_chain:
            by_id = (
                (binding for _, binding in bindings if binding.id == action_id) if action_id else ()
            )
            for binding in (*bindings.key_to_bindings.get(key, ()), *by_id):
                return node, binding
        return None

    def lay_out(self, screen: Screen[Any], size: Size) -> None:
        """Give a screen a new size now, even if a dialog covers it."""
        screen._refresh_layout(size)

    def strips_of(self, screen: Screen[Any]) -> list[Strip]:
        """For a dialog to show round itself. A see-through background takes three times as long."""
        return screen._compositor.render_strips()

    def render_now(self, screen: Screen[Any]) -> bool:
        """Without waiting for messages or the screen's timer. True while a layout is due."""
        widgets = screen.walk_children(Widget)
        waiting = [each for each in widgets if each._layout_required or each._scroll_required]
        for widget in waiting:
            # Textual keeps a size that it measured between two requests for a layout.
            widget._box_model_cache.clear()
        if waiting:
            return True
        for widget in widgets:
            if widget._repaint_required and widget.display:
                widget._repaint_required = False
                screen._dirty_widgets.add(widget)
        moved = screen._layout_required
        screen._on_timer_update()
        return moved

    def show_rows(self, widget: Widget, canvas: Canvas, rows: list[int]) -> bool:
        """Put rows of a widget straight into the frame, if nothing covers or clips any of it.

        Going through the compositor takes two fifths of a key's time.
        """
        shown = self.screen._compositor.visible_widgets
        if widget not in shown or self._rendered.area[2:] != self.screen.outer_size:
            return False
        region, clip = shown[widget]
        in_front = takewhile(lambda other: other is not widget, shown)
        if not clip.contains_region(region) or any(shown[w][0].overlaps(region) for w in in_front):
            return False
        for y in rows:
            self._rendered.chars[region.y + y][region.x : region.right] = canvas.chars[y]
            self._rendered.inks[region.y + y][region.x : region.right] = canvas.inks[y]
        return True

    def send_frame(self) -> None:
        """Bring the terminal up to date with all that has been rendered."""
        if self.stalled:
            return
        old = self.frame
        new = self._rendered
        codes = ""
        if old.area != new.area:
            codes = _ERASE_ALL
            old = Canvas(new.area.w, new.area.h, Ink())
        codes += patch(old, new, self.look.depth)
        spot = self.cursor_spot()
        if spot is not None and (codes or spot != self._cursor):
            codes += f"\x1b[{spot.y + 1};{spot.x + 1}H\x1b[?25h"
        elif spot is None and self._cursor is not None:
            codes += "\x1b[?25l"
        self.frame = new.copy()
        self._cursor = spot
        if codes and self._driver:
            self._driver.write(_WHOLE_FRAME.format(codes))
            self._driver.flush()

    def draw_afresh(self) -> None:
        """Make the next frame erase the terminal and send every cell."""
        self.frame = Canvas(0, 0, Ink())
        self.screen.refresh()
        self.stirred.set()

    def restore_terminal(self) -> None:
        """From another thread, when the event loop may be stuck."""
        if self._driver:
            self._driver.stop_application_mode()
            time.sleep(0.1)  # For the writer, unless it is stalled.

    def call_from_signal(self, work: Callable[[], object]) -> None:
        """A signal handler runs outside the event loop, and has to wake it."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(work)

    def _display(self, screen: Any, renderable: Any) -> None:
        """Only take note. Textual would send each step of a change, such as a layout half done."""
        if not isinstance(renderable, LayoutUpdate | ChopsUpdate):
            return
        width, height = screen.outer_size
        if self._rendered.area[2:] != (width, height):
            self._rendered = Canvas(width, height, self.look.text)
            screen.refresh()
        self._rendered.ascii_only = self.look.ascii_only
        for x, y, strip in _strips(renderable):
            for text, style, _ in strip:
                x = self._rendered.text(x, y, text, ink_of(style))
        self.stirred.set()

    def _set_pointer_shape(self, shape: str) -> None:
        """A terminal that doesn't know this request, such as the Linux console, would print it."""

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Textual's report has each frame's variables, and so the hidden hands."""
        self._close_messages_no_wait()

    def panic(self, *renderables: Any) -> None:
        self.crash = self.crash or RuntimeError("Textual stopped with an error")
        super().panic()


if sys.platform != "win32":
    from textual.drivers.linux_driver import LinuxDriver

    # Reports of movement and focus would flood a slow link, the answer to a query could come
    # after the program had left, and kitty's keys would outlast a dropped link.
    _UNWANTED = ("\x1b[?1003h", "\x1b[?1015h", "\x1b[?1004h", "\x1b[>", "\x1b[?2026$", "\x1b[?2048")
    _POLL = 0.1

    class _Output:
        """The terminal, for Textual's writer. Once it has gone, which the reader sees, so be it."""

        def write(self, text: str) -> None:
            data = text.encode(errors="replace")
            with suppress(OSError):
                while data:
                    try:
                        data = data[os.write(1, data) :]
                    except BlockingIOError:
                        select.select([], [1], [])

        def flush(self) -> None:
            pass

    class PosixDriver(LinuxDriver):
        """Textual's driver, made safe from line noise, hang-ups, stalls and stray signals."""

        _app: TerminalApp
        _holding = False

        def _get_terminal_size(self) -> tuple[int, int]:
            """Never from $COLUMNS and $LINES, which go stale at the first resize."""
            with suppress(OSError):
                columns, rows = os.get_terminal_size(self.fileno)
                return columns or 80, rows or 24
            return 80, 24

        def start_application_mode(self) -> None:
            self._file, self._holding = _Output(), True  # type: ignore[assignment]
            super().start_application_mode()  # type: ignore[no-untyped-call]
            if self._writer_thread:
                self._writer_thread._queue.maxsize = 0  # A stalled link must not hold up the game.

        def stop_application_mode(self) -> None:
            if self._holding:
                self._disable_mouse_support()  # Textual would skip it on another thread.
                super().stop_application_mode()
                self._holding = False

        def disable_input(self) -> None:
            if self._holding:  # In the background, touching the terminal would stop the job.
                super().disable_input()

        def write(self, data: str) -> None:
            if self._holding and self._writer_thread and not data.startswith(_UNWANTED):
                super().write({"\x1b[?1049h": data + RESET, "\x1b[<u": RESET}.get(data, data))

        def run_input_thread(self) -> None:
            splitter = Splitter()
            heard = now()
            wheeled = 0.0
            while not self.exit_event.is_set():
                patience = splitter.patience
                left = _POLL if patience is None else heard + patience - now()
                data = self._read(max(0, min(left, _POLL)))
                if data == b"":  # A terminal that isn't the controlling one closes with no signal.
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                if data or left <= 0:
                    pieces = splitter.feed(data) if data else splitter.give_up()
                    heard = now()
                    burst = [event for piece in pieces for event in parse(piece)]
                    if any(isinstance(event, events.MouseEvent) for event in burst):
                        wheeled = heard
                    self._loop.call_soon_threadsafe(self._deliver, burst)
            # Reports that were on their way when the mouse was turned off are not for the shell.
            deadline = now() + 1
            while now() < deadline and self._read(0.3 if now() < wheeled + 2 else 0):
                wheeled = now()

        def _read(self, wait: float) -> bytes | None:
            try:
                if select.select([self.fileno], [], [], wait)[0]:
                    return os.read(self.fileno, 4096)
            except BlockingIOError:
                pass
            except OSError:
                return b""
            return None

        def _deliver(self, burst: list[Message]) -> None:
            for event in burst:
                self._app.post_message(event)

        def _sigtstp_application(self, *_: object) -> None:
            self._loop.call_soon_threadsafe(self._stop_job)

        def _stop_job(self) -> None:
            """As Ctrl+Z would, with any wrapper script. With no shell to go to, nothing stops."""
            self.suspend_application_mode()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.killpg(os.getpgrp(), signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            self._take_again()

        def _sigcont_application(self, *_: object) -> None:
            if self._holding:  # Stopped from outside, since when a shell may have had the line.
                self._loop.call_soon_threadsafe(self._take_again)

        def _take_again(self) -> None:
            if not self._app.leaving:  # `kill` wakes a stopped job too, which must not wait for fg.
                self.suspend_application_mode()
                self.start_application_mode()  # It reports the size, which draws all afresh.
