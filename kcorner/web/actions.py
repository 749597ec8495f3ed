"""What the elements of one frame do. A template lists each action as it draws its element."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from zlib import crc32

from markupsafe import Markup

from kcorner.controls.dragging import Spot

BAR = "bar"
"""The place of all the buttons at the foot of the page."""
EVERYWHERE = "everywhere"


class Action(NamedTuple):
    """What a tap on one element does. `run` may be async, and raises GameError to refuse."""

    run: Callable[..., object]
    takes_text: bool = False
    is_final: bool = False  # Whether it may make a move, so that a late tap must not count.
    only_looks: bool = False  # Whether it changes only what this page shows, as a bookmark may.
    place: str = ""  # Where on the page a final action is.
    spot: Spot | None = None  # What it is to a drag.
    stamp: str = ""  # It stands for the label of a button that may come to mean something else.


class Button(NamedTuple):
    """A button at the foot of the page. With nothing to `run`, it only keeps its place."""

    label: str
    run: Callable[[], object] | None = None
    style: str = ""  # "main" for the one to press, or "minor" for a small one.
    is_final: bool = True


def _stamp(label: str) -> str:
    return f"{crc32(label.encode()):x}"


class Actions:
    """The actions of a frame, by their elements' ids. Each method returns an element's attributes.

    No final action is offered in the `resting` place, where a finger has just made one.
    """

    def __init__(self, resting: str = "") -> None:
        self._resting = resting
        self.by_id: dict[str, Action] = {}

    def _add(self, id: str, action: Action) -> Markup:
        # Ids are our own words and numbers, and never anybody's text.
        if action.is_final and self._resting in (action.place, EVERYWHERE):
            return Markup(f'id="{id}" aria-disabled="true" data-resting')
        self.by_id[id] = action
        kind = "data-text" if action.takes_text else f'data-tap="{action.stamp}"'
        return Markup(f'id="{id}" {kind}')

    def tap(
        self, id: str, run: Callable[..., object], *args: object, spot: Spot | None = None
    ) -> Markup:
        return self._add(id, Action(partial(run, *args), spot=spot))

    def final(
        self, id: str, run: Callable[..., object], *args: object, spot: Spot | None = None
    ) -> Markup:
        return self._add(id, Action(partial(run, *args), is_final=True, place=id, spot=spot))

    def choice(self, id: str, label: str, run: Callable[..., object], *args: object) -> Markup:
        """List a final action that counts only while its button has that label."""
        return self._add(
            id, Action(partial(run, *args), is_final=True, place=id, stamp=_stamp(label))
        )

    def look(self, id: str, run: Callable[..., object], *args: object) -> Markup:
        return self._add(id, Action(partial(run, *args), only_looks=True))

    def text(
        self, id: str, run: Callable[..., object], *args: object, only_looks: bool = False
    ) -> Markup:
        """List a form or a field, whose value is given to `run` after `args`."""
        return self._add(id, Action(partial(run, *args), takes_text=True, only_looks=only_looks))

    def button(self, id: str, button: Button) -> Markup:
        if button.run is None:
            return Markup(f'id="{id}" aria-disabled="true"')
        stamp = _stamp(button.label)
        return self._add(id, Action(button.run, is_final=button.is_final, place=BAR, stamp=stamp))
