"""Following the mouse while its button is held down."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from textual import events
from textual.geometry import Offset

from kcorner.ui.draw.canvas import Canvas

LEFT_BUTTON = 1


class Drag(Protocol):
    """Something that a page has taken hold of, on a press of the mouse."""

    @property
    def is_over(self) -> bool:
        """Whether it has ended by itself, so that the release must do nothing."""

    def move(self, pointer: Offset) -> None:
        """Follow the pointer, or raise Illegal to end the drag."""

    def release(self) -> object:
        """Let go where the pointer last was, and return anything that must be awaited."""

    def put_back(self) -> None:
        """End with no effect."""

    def prompt(self) -> str:
        """Return the status line, or nothing to leave it to the page."""

    def paint(self, frame: Canvas) -> None:
        """Paint on top of the whole screen."""


def is_idle_movement(event: events.Event) -> bool:
    """Return whether the mouse has only moved, with its left button up."""
    return isinstance(event, events.MouseMove) and event.button != LEFT_BUTTON


class Mouse:
    """Holds the drag, if there is one, and passes it input.

    `attempt` runs a piece of work as an action, and shows any refusal.
    """

    def __init__(self, attempt: Callable[[Callable[[], object]], Awaitable[None]]) -> None:
        self._attempt = attempt
        self.drag: Drag | None = None

    async def follow(self, event: events.Event) -> bool:
        """Give the drag any input, and return whether that uses the input up.

        A key puts the drag back, and so does another press, which means that a release was lost.
        """
        if self.drag and self.drag.is_over:
            self.drag = None
        drag = self.drag
        if drag is None:
            return isinstance(event, events.MouseMove)
        if isinstance(event, events.MouseMove):
            await self._attempt(partial(self._move, drag, event.screen_offset))
            return True
        if isinstance(event, events.MouseUp):
            await self._attempt(partial(self._release, drag, event.screen_offset))
            return True
        if isinstance(event, (events.Key, events.MouseDown)):
            self.put_back()
        return isinstance(event, events.Key) and event.key == "escape"

    def put_back(self) -> None:
        """End any drag, with no effect."""
        if self.drag:
            self.drag.put_back()
        self.drag = None

    def _move(self, drag: Drag, pointer: Offset) -> None:
        self.drag = None  # It stays so if the drag raises.
        drag.move(pointer)
        self.drag = drag

    def _release(self, drag: Drag, pointer: Offset) -> object:
        self.drag = None
        drag.move(pointer)  # Some terminals report no movement, but only where it ended.
        return drag.release()
