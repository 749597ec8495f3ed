"""What every screen can count on from its app: a player's preferences, and input kept in order."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from inspect import isawaitable
from typing import Any, Protocol, cast

from textual import events
from textual.actions import ActionParseResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.driver import Driver
from textual.geometry import Offset, Size
from textual.widget import Widget
from textual.worker import Worker

from kcorner.controls.keys import ACTIONS, key_in_place_of
from kcorner.controls.slip_guard import NEXT_REPEAT, SlipGuard
from kcorner.core.errors import Illegal
from kcorner.live.background import keys_first
from kcorner.ui.preferences import Preferences
from kcorner.ui.terminal.internals import TerminalApp, caught_up, now
from kcorner.ui.terminal.styles import css_colour

MIN_WIDTH = 60
MIN_HEIGHT = 20
_URGENT = ("any.quit", "any.suspend", "any.redraw")  # They work on any screen, at any time.
_WHEEL: dict[type[events.Event], str] = {
    events.MouseScrollUp: "wheel_up",
    events.MouseScrollDown: "wheel_down",
}
_MOST_WAITING = 1000
_INPUTS = (events.InputEvent, events.Paste)


def is_too_small(window: Size) -> bool:
    return window.width < MIN_WIDTH or window.height < MIN_HEIGHT


def _key_list(keys: tuple[str, ...]) -> str:
    return ",".join("comma" if key == "," else key for key in keys)


def bindings(ids: str, **actions: str) -> list[BindingType]:
    """For space-separated action ids, or whole contexts.

    `any.up` runs `action_up`, or else the action given as `up=`. The wheel follows up and down.
    """
    found: list[BindingType] = []
    for action_id, (keys, about) in ACTIONS.items():
        context, _, name = action_id.partition(".")
        if {action_id, context} & set(ids.split()):
            usual = name.removeprefix("wheel_")
            action = actions.get(name) or actions.get(usual, usual)
            urgent = action_id in _URGENT
            found.append(Binding(_key_list(keys), action, about, priority=urgent, id=action_id))
    return found


def start_work(node: DOMNode, work: Callable[[], Coroutine[Any, Any, None]]) -> Worker[None]:
    """As a worker, in place of any earlier run of the same method."""
    typed = cast(Callable[[], Coroutine[None, None, None]], work)
    return node.run_worker(typed, group=repr(work), exclusive=True)


class _Page(Protocol):
    """What the app and the widgets need of `Page`."""

    notice: str
    stale: bool
    too_small: bool

    def final_actions(self) -> tuple[str, ...]: ...
    def skips(self, action: str) -> bool: ...
    def before(self, action: str) -> None: ...
    def refuse(self, reason: str) -> None: ...
    def redraw(self) -> None: ...
    def catch_up(self) -> bool: ...


def page_of(widget: Widget) -> _Page:
    return cast(_Page, widget.screen)


class BaseApp(TerminalApp, inherit_bindings=False):
    """Textual lets a later key overtake the effect of an earlier one. Here each waits its turn."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    IS_GUEST = False
    """Whether the player is at the other end of a link, and so has nothing of this machine."""
    SHARE_OF_TIME = 1.0
    """The most of the event loop's time that this app's input may take, after the first second."""
    BINDINGS = bindings(" ".join(_URGENT), suspend="suspend_process")

    def __init__(self, preferences: Preferences, driver_class: type[Driver] | None = None) -> None:
        self.preferences = preferences
        self.look = preferences.look
        super().__init__(driver_class)
        self.guard = SlipGuard()
        self._inputs: deque[events.Event] = deque()
        self._acting = 0
        self._done_acting = asyncio.Event()
        self._rested_at = 0.0
        self._pressed = False  # Whether the mouse button went down on purpose.

    @property
    def page(self) -> _Page:
        return cast(_Page, self.screen)

    def get_css_variables(self) -> dict[str, str]:
        """The theme file's colours, for stock widgets and for the stylesheet."""
        own = {name.replace("_", "-"): css_colour(c) for name, c in self.look.colours.items()}
        return super().get_css_variables() | own | {"foreground": own["text"]}

    def change_settings(self, **changes: Any) -> str:
        """Returns what went wrong, if anything did."""
        problem = self.preferences.change(**changes)
        before = self.look
        self.look = self.preferences.look
        if self.look.colours != before.colours:
            self.share_stylesheet()
            self.refresh_css(animate=False)
        if (self.look.ascii_only, self.look.depth) != (before.ascii_only, before.depth):
            self.draw_afresh()
        return problem

    def cursor_spot(self) -> Offset | None:
        if not self.preferences.settings.show_cursor:
            return None
        for widget in (self.focused, *self.screen.walk_children(Widget)):
            if (spot := getattr(widget, "cursor_screen_offset", None)) is not None:
                return cast(Offset, spot)
        return Offset(0, max(0, self.size.height - 2))

    def action_redraw(self) -> None:
        self.draw_afresh()

    def on_resize(self) -> None:
        """A terminal moves or drops cells in a resize, even one that ends at the size it began."""
        if self.screen_stack:
            self.draw_afresh()

    def on_load(self) -> None:
        keymap = self.preferences.keymap
        taken = {action: (action,) for action, keys in keymap.keys.items() if not keys}
        self.set_keymap({i: _key_list(keys) for i, keys in (taken | keymap.rebound).items()})

    def on_ready(self) -> None:
        start_work(self, self._answer_and_draw)

    async def run_action(
        self, action: "str | ActionParseResult", *where: Any, **namespaces: Any
    ) -> bool:
        with self._acting_on_input():
            return await super().run_action(action, *where, **namespaces)
        return True

    async def attempt(self, work: Callable[[], object]) -> None:
        """Do what a click asks, as if it were an action."""
        with self._acting_on_input():
            if isawaitable(outcome := work()):
                await outcome

    @contextmanager
    def _acting_on_input(self) -> Iterator[None]:
        """The next key waits for it, and raising Illegal refuses it."""
        self._acting += 1
        try:
            yield
        except Illegal as error:
            self.page.refuse(str(error))
        finally:
            self._acting -= 1
            self._done_acting.set()

    async def perform(self, action_id: str) -> None:
        """As if its key had been pressed."""
        if found := self.binding_for(action_id=action_id):
            self.page.before(found[1].action)
            await self.run_action(found[1].action, found[0])

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, _INPUTS) or event.is_forwarded:
            await super().on_event(event)
        elif not isinstance(event, events.MouseMove) and len(self._inputs) < _MOST_WAITING:
            self._inputs.append(event)
            self.stirred.set()

    async def _answer_and_draw(self) -> None:
        """Only a finished frame is sent, and only the last of a burst."""
        while await self.stirred.wait():
            with keys_first():
                if self._inputs:
                    with self.batch_update():
                        for _ in range(len(self._inputs)):
                            began = now()
                            await self._take(self._inputs.popleft())
                            if self._spend(began) > 0:
                                break
                    self.page.stale = True
                else:
                    await self._settle()
                while not self.leaving and self._render():
                    await asyncio.sleep(0)
                    await self._settle()
                if self.leaving:
                    return
                self.send_frame()
            if self._inputs:
                await asyncio.sleep(max(0, self._spend(now())))
            if not self._inputs:
                self.stirred.clear()

    def _spend(self, began: float) -> float:
        """Count the time since then against this app's share. Returns the rest that is due."""
        self._rested_at = max(self._rested_at, began) + (now() - began) / self.SHARE_OF_TIME
        return self._rested_at - now() - 1

    def _render(self) -> bool:
        """Returns whether there is more to do before the frame is finished."""
        if self.screen is self.screen_stack[0]:  # Textual's blank screen, before any page.
            return self.render_now(self.screen)
        return self.page.catch_up()

    async def _take(self, event: events.Event) -> None:
        if self.leaving:
            return
        if isinstance(event, events.Key):
            for key in self._keys_in(event):
                await self._take_key(key, event.time)
        elif type(event) in _WHEEL:
            await self._take_key(events.Key(_WHEEL[type(event)], None), event.time)
        elif isinstance(event, events.MouseDown):
            self.guard.note(f"click {event.x} {event.y}", event.time)
            self._pressed = event.button == 1 and await self._admits(final=True, action="click")
            if self._pressed:
                await self._pass_on(event)
        elif isinstance(event, events.Paste) or self._pressed:
            await self._pass_on(event)

    def _keys_in(self, event: events.Key) -> list[events.Key]:
        """A terminal sends Alt+x just as it sends Esc and x, which it is unless it was bound."""
        key = event.key
        letter = event.character or ""
        if key[:-1] == "alt+" and not self.binding_for(key):
            return [events.Key("escape", None), *self._keys_in(_typed(key[-1]))]
        if letter.isalpha() and not self.binding_for(key) and not self._is_text(event):
            meant = _typed(key_in_place_of(letter))
            return [meant if self.binding_for(meant.key) else event]
        return [event]

    def _is_text(self, event: events.Key) -> bool:
        return bool(self.focused and self.focused.check_consume_key(event.key, event.character))

    async def _take_key(self, event: events.Key, time: float) -> None:
        node, binding = self.binding_for(event.key) or (None, None)
        action = binding.action.partition("(")[0] if binding else ""
        if node is not self:
            self.guard.note(event.key, time)
            if not await self._admits(action in self.page.final_actions(), action):
                return
            if not binding and (event.character or "").isalpha() and not self._is_text(event):
                hint = "" if event.key.isascii() else ": the keys are Latin letters"
                self.page.notice = f"{event.character} does nothing here{hint}."
        if node and binding and getattr(self.focused, "LEAVES_KEYS_TO_SCREEN", False):
            await self.run_action(
                binding.action, node
            )  # Bubbling up takes a fifth of a key's time.
            await self._settle()
        else:
            await self._pass_on(event)

    async def _admits(self, final: bool, action: str) -> bool:
        guard = self.guard
        if is_too_small(self.size) or guard.in_dropped_burst():
            return False
        guarded = self.page.final_actions() and action not in ("", "help", "back")
        if guarded and (
            guard.is_stray(final) or (final and guard.doubtful and await self._is_held())
        ):
            return False
        if self.page.skips(action):
            guard.spend()
            return False
        self.page.before(action)
        return True

    async def _is_held(self) -> bool:
        """Whether the key's next repeat follows it at once."""
        deadline = self.guard.time + NEXT_REPEAT
        while not self._inputs and now() < deadline:
            await asyncio.sleep(0.01)
        following = self._inputs[0] if self._inputs else None
        if not isinstance(following, events.Key) or following.time > deadline:
            return False
        return self._keys_in(following)[0].key == self.guard.key

    async def _pass_on(self, event: events.Event) -> None:
        await super().on_event(event)
        await self._settle()

    async def _settle(self) -> None:
        """Wait until every message has been handled, and every message that those sent."""
        while not self.leaving:
            while self._acting:
                self._done_acting.clear()
                await self._done_acting.wait()
            in_sight = self.screen_stack[-2:] if self.screen.is_modal else [self.screen]
            widgets = [
                widget
                for screen in in_sight
                for widget in reversed(screen.walk_children(Widget, with_self=True))
            ]
            busy = [w for w in widgets if w.message_queue_size or not w.is_mounted]
            if not (busy or self.message_queue_size):
                return
            for node in dict.fromkeys([*busy, self.screen, self]):
                await caught_up(node)


def _typed(char: str) -> events.Key:
    return events.Key(next(iter(Binding.make_bindings([(_key_list((char,)), "")]))).key, char)
