"""Painting changes no state, on any page or box."""

import sys
from collections import deque
from collections.abc import Mapping
from functools import cached_property

import pytest
from textual.dom import DOMNode
from textual.widget import Widget

from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.table.log import LogPane
from kcorner.ui.widgets.pane import Pane
from tests.ui import scenes
from tests.ui.emulator import pages_in_sight
from tests.ui.scenes import SCENES

WINDOWS = ((80, 24), (120, 40))  # A compact table, and a roomy one.
OTHER_CANVASES = ((30, 6), (150, 50))


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    scenes.make_quick(monkeypatch, tmp_path)


def is_ours(value):
    return type(value).__module__.startswith("kcorner.")


def state_of(pages):
    """Return every plain value that can be reached from the pages, keyed by its path."""
    state = {}
    visited = {}  # It holds each object, so that no id is used twice.
    queue = deque()
    for page in pages:
        for index, widget in enumerate(page.walk_children(Widget, with_self=True)):
            path = f"{type(widget).__name__}#{widget.id or index}"
            state[path] = (widget.scroll_offset, widget.display, widget.styles.inline.css)
            queue.append((path, widget))
    while queue:
        path, value = queue.popleft()
        if isinstance(value, str | int | float | None):
            state[path] = value
        elif isinstance(value, set | frozenset):
            state[path] = frozenset(value)
        elif id(value) not in visited and not isinstance(value, Canvas):
            visited[id(value)] = value
            queue.extend((f"{path}.{name}", part) for name, part in parts_of(value))
    return state


def parts_of(value):
    """Return a container's items, or the attributes of one of our objects, with their names."""
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, list | tuple | deque):
        return list(enumerate(value))
    if not is_ours(value):
        return []
    return [
        (name, part)
        for name, part in getattr(value, "__dict__", {}).items()
        if not isinstance(getattr(type(value), name, None), cached_property)
    ]


def paint_everything(pages, look):
    """Paint every pane at its own size and at others, and a line of every long list or text."""
    for page in pages:
        for widget in page.walk_children(Widget):
            if isinstance(widget, Pane) and widget.region:
                for size in (widget.outer_size, *OTHER_CANVASES):
                    widget.paint(Canvas(*size, look.text))
            elif hasattr(widget, "paint_line") and widget.virtual_size.height:
                for width, _ in OTHER_CANVASES:
                    widget.paint_line(Canvas(width, 1, look.text), 0)


def changes_made_by_painting(player):
    """Return the paths of the values that painting changes, and the attributes that it assigns.

    An assignment counts even if it stores the value that was there.
    """
    assigned = set()

    def note_assignment(node, name, value):
        if sys._getframe(1).f_globals["__name__"].startswith(("kcorner.", "tests.")):
            assigned.add(f"{type(node).__name__}.{name}")
        object.__setattr__(node, name, value)

    def paint():
        pages = pages_in_sight(player.app)
        before = state_of(pages)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(DOMNode, "__setattr__", note_assignment, raising=False)
            paint_everything(pages, player.app.look)
        differences = before.items() ^ state_of(pages).items()
        found.append(assigned | {path for path, _ in differences})

    found = []
    player.do(paint)
    return found[0]


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES)
def test_painting_changes_no_state(scene):
    player = SCENES[scene].open()
    for window in WINDOWS:
        player.resize(*window).press("pageup")  # A painter might clamp what has been scrolled.
        assert changes_made_by_painting(player) == set()


def clamp_scrolling(log, canvas):
    log.step(canvas.height)


def assign_the_same_value(log, canvas):
    log.shares_edge = log.shares_edge


def mark_as_seen(log, canvas):
    log.screen.board.table.note_crowding(canvas.size)


def restyle(log, canvas):
    log.styles.min_width = 1


@pytest.mark.parametrize("fault", [clamp_scrolling, assign_the_same_value, mark_as_seen, restyle])
def test_a_painter_that_changes_state_is_caught(fault, monkeypatch):
    player = SCENES["kings"].open(size=(120, 40))
    monkeypatch.setattr(LogPane, "paint", fault)
    assert changes_made_by_painting(player)
