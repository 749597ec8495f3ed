"""What every screen can count on from its app: a player's preferences, and input kept in order."""

import asyncio
import sys
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from inspect import isawaitable
from typing import Any, NamedTuple, Protocol, cast

from textual import events
from textual.actions import ActionParseResult
from textual.dom import DOMNode
from textual.driver import Driver
from textual.geometry import Offset, Size
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import Worker

from kcorner.controls.slip_guard import NEXT_REPEAT, SlipGuard
from kcorner.core.errors import Illegal
from kcorner.live.background import keys_first
from kcorner.ui.draw.canvas import Button, Canvas
from kcorner.ui.preferences import Preferences
from kcorner.ui.terminal.app import TerminalApp
from kcorner.ui.terminal.internals import now, update_now
from kcorner.ui.terminal.queues import busy_nodes, wait_for_queue
from kcorner.ui.widgets.bindings import (
    ALWAYS_ON,
    action_for_key,
    action_with_id,
    bindings,
    is_unused_letter,
    keys_meant_by,
    textual_keymap,
)
from kcorner.ui.widgets.mouse import LEFT_BUTTON, Drag, Mouse, is_idle_movement

if sys.platform == "win32":
    _LOCAL_DRIVER = None  # Textual chooses its own.
else:
    from kcorner.ui.terminal.driver import PosixDriver

    _LOCAL_DRIVER = PosixDriver

MIN_WIDTH = 60
MIN_HEIGHT = 20
_NEVER_GUARDED = ("", "help", "back")  # Harmless if hit by mistake. An unbound key has "".
_WHEEL_KEYS: dict[type[events.Event], str] = {
    events.MouseScrollUp: "wheel_up",
    events.MouseScrollDown: "wheel_down",
}
_MOST_INPUTS_WAITING = 1000
_FREE_SECONDS = 1.0  # How far an app may run ahead of its share of the event loop's time.
# No key takes more seconds by itself. The rest is other apps' work, as when a club changes page.
_SLOWEST_KEY = 0.4


def is_too_small(window: Size) -> bool:
    return window.width < MIN_WIDTH or window.height < MIN_HEIGHT


def start_work(node: DOMNode, work: Callable[[], Coroutine[Any, Any, None]]) -> Worker[None]:
    """Run a method as a worker, and cancel any earlier run of it."""
    typed = cast(Callable[[], Coroutine[None, None, None]], work)
    # A method's hash is the same each time that it is looked up on one object.
    return node.run_worker(typed, group=str(hash(work)), exclusive=True)


class _Page(Protocol):
    """What the app and the widgets need of `Page`, which imports them."""

    notice: str
    stale: bool
    too_small: bool

    def final_actions(self) -> tuple[str, ...]: ...
    def skips(self, action: str) -> bool: ...
    def before(self, action: str) -> None: ...
    def take_hold(self, button: Button, pointer: Offset) -> Drag | None: ...
    def refuse(self, reason: str) -> None: ...
    def redraw(self) -> None: ...
    def repaint_widgets(self) -> None: ...


class Companion(Protocol):
    """What keeps an app in step with a hosted table, whichever screen is open."""

    def paint(self, frame: Canvas) -> None: ...
    def takes_input(self) -> bool: ...
    def open_chat(self) -> None: ...
    def show_people(self) -> None: ...
    def go_to_lobby(self, for_a_rematch: bool) -> None: ...


class Rights(NamedTuple):
    """What an app's player may do with this machine. The defaults are its owner's."""

    uses_files: bool = True  # Themes, rule sets and stored reviews.
    sets_pace: bool = True
    animates: bool = True
    has_home: bool = True  # Whether there is a home screen to leave the table for.
    denied_actions: tuple[str, ...] = ()  # Their ids. No footer or help shows them.


def page_of(widget: Widget) -> _Page:
    """Return the page that a widget is on."""
    return cast(_Page, widget.screen)


class BaseApp(TerminalApp, inherit_bindings=False):
    """An app that handles one key or click at a time, and sends a frame once all is drawn.

    Textual alone lets a later key overtake the effect of an earlier one. Here input waits in a
    queue, from which `_handle_input_and_draw` passes it to Textual, unless `guard` takes it
    for a slip of the finger.
    """

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    RIGHTS = Rights()
    SHARE_OF_TIME = 1.0
    """The most of the event loop's time that this app's input may take, after the first second."""
    BINDINGS = bindings(" ".join(ALWAYS_ON), suspend="suspend_process")

    def __init__(self, preferences: Preferences, driver_class: type[Driver] | None = None) -> None:
        super().__init__(preferences.look, driver_class or _LOCAL_DRIVER)
        self.preferences = preferences
        self.guard = SlipGuard()
        self.mouse = Mouse(self.attempt)
        self.companion: Companion | None = None
        self._rung_for: int | None = None  # The serial of the last turn that the bell rang for.
        self._inputs: deque[events.Event] = deque()
        self._actions_running = 0
        self._action_ended = asyncio.Event()
        self._time_used_until = 0.0
        """The moment by which this app will have earned the time that its input has taken."""
        self._click_accepted = False  # Whether the mouse button last went down on purpose.

    @property
    def page(self) -> _Page:
        """The page on top."""
        return cast(_Page, self.screen)

    def change_settings(self, **changes: Any) -> str:
        """Apply and save changes to the settings. Return what went wrong, or ""."""
        problem = self.preferences.change(**changes)
        self.change_look(self.preferences.look)
        return problem

    def offers(self, action_id: str) -> bool:
        """Return whether an action is worth showing to this player, here and now."""
        if action_id == "any.chat":
            return self.companion is not None
        return action_id not in self.RIGHTS.denied_actions

    def ring_for_turn(self, serial: int) -> None:
        """Ring the bell, if it is on, unless it has rung for that position already."""
        if self.preferences.settings.bell and serial != self._rung_for:
            self._rung_for = serial
            self.bell()

    def cursor_spot(self) -> Offset | None:
        """Return the place of the selection, or else of the status line, if a cursor is wanted."""
        if not self.preferences.settings.show_cursor:
            return None
        for widget in (self.focused, *self.screen.walk_children(Widget)):
            spot: Offset | None = getattr(widget, "cursor_screen_offset", None)
            if spot is not None:
                return spot
        return Offset(0, max(0, self.size.height - 2))

    def paint_on_top(self, frame: Canvas) -> None:
        if self.mouse.drag:
            self.mouse.drag.paint(frame)
        if self.companion and not is_too_small(self.size):
            self.companion.paint(frame)

    def on_load(self) -> None:
        """Tell Textual of the player's own keys."""
        self.set_keymap(textual_keymap(self.preferences.keymap))

    def on_ready(self) -> None:
        start_work(self, self._handle_input_and_draw)

    def on_resize(self) -> None:
        """Draw afresh: a terminal drops cells even in a resize that ends at the size it began."""
        self.mouse.put_back()  # What the pointer was aimed at has moved.
        if self.screen_stack:
            self.draw_afresh()
            for page in self._pages_in_sight():
                page.stale = True

    def action_redraw(self) -> None:
        self.draw_afresh()

    def action_chat(self) -> None:
        if self.companion:
            self.companion.open_chat()

    # Actions

    async def run_action(
        self, action: "str | ActionParseResult", *where: Any, **namespaces: Any
    ) -> bool:
        """Run an action as Textual does, but make the next key wait, and show any refusal."""
        with self._running_action():
            return await super().run_action(action, *where, **namespaces)
        return True  # Reached only if `_running_action` caught a refusal, which handles the key.

    async def attempt(self, work: Callable[[], object]) -> None:
        """Do what a click or a dialog's answer asks, as if it were an action."""
        with self._running_action():
            outcome = work()
            if isawaitable(outcome):
                await outcome

    async def perform(self, action_id: str) -> None:
        """Run the action with this id, as if its key had been pressed."""
        if bound := action_with_id(self.screen, action_id):
            self.page.before(bound.action)
            await self.run_action(bound.action, bound.node)

    @contextmanager
    def _running_action(self) -> Iterator[None]:
        """Make the next key wait for the block, and show any `Illegal` from it as a refusal."""
        self._actions_running += 1
        try:
            yield
        except Illegal as error:
            self.page.refuse(str(error))
        finally:
            self._actions_running -= 1
            self._action_ended.set()

    # The loop

    async def on_event(self, event: events.Event) -> None:
        """Put input from the terminal in the queue, and leave all other events to Textual."""
        is_input = isinstance(event, (events.InputEvent, events.Paste))
        if not is_input or event.is_forwarded:
            await super().on_event(event)
        elif not is_idle_movement(event) and len(self._inputs) < _MOST_INPUTS_WAITING:
            self._inputs.append(event)
            self.work_waiting.set()

    async def _handle_input_and_draw(self) -> None:
        """Run until the app ends. Only a finished frame is sent, and only the last of a burst."""
        while True:
            await self.work_waiting.wait()
            with keys_first():
                await self._handle_burst()
                await self._draw()
                if self.leaving:
                    return
                self.send_frame()
            if self._inputs:
                await asyncio.sleep(self._rest_due())
            if not self._inputs:
                self.work_waiting.clear()

    async def _handle_burst(self) -> None:
        """Handle the input that is waiting now, or as much as our share of the time allows."""
        for _ in range(len(self._inputs)):
            if self.leaving:
                return
            began = now()
            await self._handle_input(self._inputs.popleft())
            self._charge_time_since(began)
            self.page.stale = True
            if self._rest_due():
                return

    def _charge_time_since(self, began: float) -> None:
        cost = min(now() - began, _SLOWEST_KEY) / self.SHARE_OF_TIME
        self._time_used_until = max(self._time_used_until, began) + cost

    def _rest_due(self) -> float:
        """Return the seconds for which input must wait, so that other apps get their turn."""
        return max(0, self._time_used_until - now() - _FREE_SECONDS)

    async def _draw(self) -> None:
        """Repaint, lay out and render until nothing changes, since each may call for the others."""
        await self._wait_for_messages()
        while not self.leaving:
            screen = self.screen
            if page := self._stale_page():
                page.repaint_widgets()
                screen = cast(Screen[Any], page)
                await self._wait_for_messages()
            if screen.is_current:
                update_now(screen)
            if screen is not self.screen:
                self.screen.refresh()  # A box shows the page that has just been drawn.
            if not (self._busy_nodes() or self._stale_page()):
                return
            await asyncio.sleep(0)  # A page that has crashed stays stale, and must not hang us.
            await self._wait_for_messages()

    async def _wait_for_messages(self) -> None:
        """Wait until every message has been handled, and every message that those sent."""
        while not self.leaving:
            while self._actions_running:
                self._action_ended.clear()
                await self._action_ended.wait()
            busy = self._busy_nodes()
            if not busy:
                return
            # Messages bubble up to the screen and the app, whose handlers may take a while.
            for node in dict.fromkeys([*busy, self.screen, self]):
                await wait_for_queue(node)

    def _busy_nodes(self) -> list[DOMNode]:
        return busy_nodes(self, self.screens_in_sight())

    def screens_in_sight(self) -> list[Screen[Any]]:
        """Return the top screen, after the one under it if it is a box."""
        return self.screen_stack[-2:] if self.screen.is_modal else [self.screen]

    def _pages_in_sight(self) -> list[_Page]:
        blank = self.screen_stack[0]  # Textual's own screen, which lies under all our pages.
        return [cast(_Page, screen) for screen in self.screens_in_sight() if screen is not blank]

    def _stale_page(self) -> _Page | None:
        return next((page for page in self._pages_in_sight() if page.stale), None)

    # Keys and clicks

    async def _handle_input(self, event: events.Event) -> None:
        if await self.mouse.follow(event):
            await self._wait_for_messages()
            return
        wheel_key = _WHEEL_KEYS.get(type(event))
        if isinstance(event, events.Key):
            for key in keys_meant_by(self.screen, event):
                await self._handle_key(key, event.time)
        elif wheel_key and action_for_key(self.screen, wheel_key):
            await self._handle_key(events.Key(wheel_key, None), event.time)
        elif wheel_key:
            if not is_too_small(self.size):
                await self._pass_to_textual(event)  # It scrolls whatever is under the pointer.
        elif isinstance(event, events.MouseDown):
            await self._handle_mouse_down(event)
        elif isinstance(event, events.Paste) or self._click_accepted:
            await self._pass_to_textual(event)

    async def _handle_mouse_down(self, event: events.MouseDown) -> None:
        self.guard.note(f"click {event.x} {event.y}", event.time)
        is_left = event.button == LEFT_BUTTON
        self._click_accepted = is_left and await self._accepts("click", is_final=True)
        if self._click_accepted:
            await self._pass_to_textual(event)

    async def _handle_key(self, event: events.Key, time: float) -> None:
        bound = action_for_key(self.screen, event.key)
        is_always_on = bound is not None and bound.node is self
        if not is_always_on:
            action = bound.action.partition("(")[0] if bound else ""
            self.guard.note(event.key, time)
            if not await self._accepts(action, is_final=action in self.page.final_actions()):
                return
            if is_unused_letter(self.screen, event):
                hint = "" if event.key.isascii() else ": the keys are Latin letters"
                self.page.notice = f"{event.character} does nothing here{hint}."
        await self._pass_to_textual(event)

    async def _accepts(self, action: str, is_final: bool) -> bool:
        """Return whether to act on the latest key or click, and if so prepare the page for it.

        `is_final` says that the action can't be taken back.
        """
        if is_too_small(self.size) or self.guard.in_dropped_burst():
            return False
        if self.companion and self.companion.takes_input():
            self.guard.spend()
            return False
        if await self._is_slip(action, is_final):
            return False
        if self.page.skips(action):
            self.guard.spend()
            return False
        self.page.before(action)
        return True

    async def _is_slip(self, action: str, is_final: bool) -> bool:
        if not self.page.final_actions() or action in _NEVER_GUARDED:
            return False
        if self.guard.is_stray(is_final):
            return True
        return is_final and self.guard.doubtful and await self._is_key_held()

    async def _is_key_held(self) -> bool:
        """Wait a moment, and return whether the latest key was repeated within it."""
        deadline = self.guard.time + NEXT_REPEAT
        while not self._inputs and now() < deadline:
            await asyncio.sleep(0.01)
        following = self._inputs[0] if self._inputs else None
        if not isinstance(following, events.Key) or following.time > deadline:
            return False
        return keys_meant_by(self.screen, following)[0].key == self.guard.key

    async def _pass_to_textual(self, event: events.Event) -> None:
        """Let Textual deliver the event in its usual way, and wait for all that follows from it."""
        await super().on_event(event)
        await self._wait_for_messages()
        if self._inputs and not self.leaving:
            # The next key may need a layout that this one asked for, as in a list that it opened.
            update_now(self.screen)
            await self._wait_for_messages()
