"""Finding and waiting for the messages that an app's widgets have yet to handle."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any

from textual import events
from textual.app import App
from textual.containers import ScrollableContainer
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget


def busy_nodes(app: App[Any], screens: Sequence[Screen[Any]]) -> list[DOMNode]:
    """Return the nodes that are still mounting or have messages waiting, children first."""
    busy: list[DOMNode] = []
    for screen in screens:
        for widget in _children_first(screen):
            if widget.message_queue_size or not widget.is_mounted:
                busy.append(widget)
    if app.message_queue_size:
        busy.append(app)
    return busy


def _children_first(screen: Screen[Any]) -> Iterator[Widget]:
    """Yield every widget of a screen, with the scrollbars, which aren't counted as children."""
    for widget in reversed(screen.walk_children(Widget, with_self=True)):
        if isinstance(widget, ScrollableContainer):
            if widget.show_vertical_scrollbar:
                yield widget.vertical_scrollbar
            if widget.show_horizontal_scrollbar:
                yield widget.horizontal_scrollbar
        yield widget


class _Marker:
    """A place in a message queue. `reached` is done once all before it has been handled."""

    def __init__(self) -> None:
        self.reached: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def reach(self) -> None:
        # Textual inspects a callback's signature every time, unless it is a plain method.
        self.reached.set_result(None)


async def wait_for_queue(node: DOMNode) -> None:
    """Wait until the node has handled the messages that it has now, or has closed."""
    marker = _Marker()
    if not node.is_running or not node.post_message(events.Callback(marker.reach)):
        await asyncio.sleep(0)  # Its task is about to start, or to end.
        return
    ends: list[asyncio.Future[None]] = [marker.reached]
    if not isinstance(node, App):  # An app has no task of its own, and cancels us when it ends.
        ends.append(node.task)
    await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
