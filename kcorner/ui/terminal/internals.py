"""Every use that we make of a private name of Textual's, each with its reason.

pyproject.toml bounds Textual's version for their sake. Other modules may override a private method
or set a private attribute, but only this one reads any. tests/ui/test_private_names.py checks
that, and that each name still exists.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from textual import _time, events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.binding import BindingsMap
from textual.dom import DOMNode
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen

from kcorner.ui.terminal.sequences import ESCAPE, PASTE_START

if TYPE_CHECKING:
    from textual.drivers.linux_driver import LinuxDriver

_LONGEST_SEQUENCE = 32  # Textual's parser would type out a longer one as keys.


def now() -> float:
    """Return the time in seconds, by the clock that stamps events.

    `_time`: a key's time can only be compared with that clock, which differs between platforms.
    """
    return _time.get_time()


def parse(piece: str) -> list[Message]:
    """Return the events for one piece from a `Splitter`. An unknown sequence has none.

    `_xterm_parser`: nothing public turns a terminal's codes into the names of keys.
    """
    if piece == ESCAPE:
        return [events.Key("escape", piece)]
    if piece.startswith(ESCAPE):
        if len(piece) == 2:
            return [events.Key(f"alt+{piece[1]}", None)]
        if len(piece) > _LONGEST_SEQUENCE and not piece.startswith(PASTE_START):
            return []
    try:
        parsed = list(XTermParser().feed(piece))
    except (ValueError, OverflowError):  # Kitty's report of a key's release causes one.
        return []
    return [event for event in parsed if isinstance(event, events.InputEvent | events.Paste)]


def bindings_in_force(screen: Screen[Any]) -> Iterator[tuple[DOMNode, BindingsMap]]:
    """Yield each node from the focused widget up to the app, with the keys that it binds.

    `_binding_chain`: the public `active_bindings` leaves out the app's keys under a dialog, and
    any action whose key is hidden by another's, which a click on the footer must still reach.
    """
    yield from screen._binding_chain


def update_now(screen: Screen[Any]) -> None:
    """Do the layout and rendering that a screen has waiting, as its timer would.

    `_on_timer_update`: the timer takes one step every 1/60 s, and a card move can need three.
    Textual's own `Pilot` makes the same call.
    """
    screen._on_timer_update()


def release_closed_widgets() -> None:
    """Let the rendered lines of widgets that have closed be freed.

    `_styles_cache`: a cache on one of its methods keeps the last 1,024 widgets' lines alive.
    """
    StylesCache.get_inner_outer.cache_clear()


def driver_of(app: App[Any]) -> Driver | None:
    """Return the app's driver, once it has one.

    `_driver`: nothing public writes to the terminal, or hands it back from another thread.
    """
    return app._driver


def unlimit_write_queue(driver: "LinuxDriver") -> None:
    """Let any amount of output wait for the terminal, if the driver has taken one.

    `_writer_thread` and its `_queue`: once 30 writes are waiting, the next blocks the event loop,
    so a stalled link would hold up the game.
    """
    if driver._writer_thread:
        driver._writer_thread._queue.maxsize = 0


def can_write(driver: "LinuxDriver") -> bool:
    """Return whether the driver has a writer, which it lacks if it was started in the background.

    `_writer_thread`: `LinuxDriver.write` fails an assertion without one.
    """
    return driver._writer_thread is not None
