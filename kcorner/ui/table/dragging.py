"""A press of the mouse on a card or a pile, which ends as a click or as a drag."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Generic

from textual.errors import NoWidget
from textual.geometry import Offset

from kcorner.controls.base import Controls
from kcorner.controls.dragging import Drop, Drops, Spot
from kcorner.core.cards import Card
from kcorner.core.errors import Illegal
from kcorner.core.game import MoveT, ViewT
from kcorner.core.text import as_sentence
from kcorner.ui.draw.canvas import Button, Canvas
from kcorner.ui.draw.cards import INLINE_CARD_WIDTH
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, paint_row, row_width
from kcorner.ui.widgets.page import Page
from kcorner.ui.widgets.pane import Pane

_WOBBLE = 1  # The cells by which the pointer may stray in a click.


class CardDrag(Generic[ViewT, MoveT]):
    """Follows the mouse from a press on a spot to its release.

    If the pointer stays put, the release clicks the button. Otherwise it carries what was
    pressed, and `play` is given whatever makes the drop.
    """

    def __init__(
        self,
        page: Page[None],
        controls: Controls[ViewT, MoveT],
        drops: Drops[MoveT],
        play: Callable[[Callable[[], MoveT | None]], Awaitable[None]],
        button: Button,
        pointer: Offset,
    ) -> None:
        self._page = page
        self._controls = controls
        self._drops = drops
        self._play = play
        self._source = button.spot
        self._on_click = button.on_click
        self._from_hand = button.spot in controls.cards
        self._viewer = controls.view.seat
        self._serial = controls.update.serial
        self._pressed_at = pointer
        self._pointer = pointer
        self._target: Spot | None = None
        self._cards: Sequence[Card] | None = None  # What is carried, once the pointer has left.

    @property
    def _position_changed(self) -> bool:
        return self._controls.update.serial != self._serial

    @property
    def is_over(self) -> bool:
        """Whether what was pressed has gone from under the pointer, or from the player's sight."""
        if not self._page.is_active or self._controls.view.seat != self._viewer:
            return True
        if self._from_hand:  # The hand can be arranged while others play.
            return self._source not in self._controls.cards
        return self._position_changed

    def move(self, pointer: Offset) -> None:
        """Follow the pointer. Raises Illegal if that drags something that can't be picked up."""
        self._pointer = pointer
        if self._cards is None:
            across, down = pointer - self._pressed_at
            if max(abs(across), abs(down)) <= _WOBBLE:
                return
            self._cards = self._drops.lift(self._source)
        target = self._spot_under_pointer()
        if target != self._target:
            self._target = target
            self._drops.aim(self._source, target if self._may_drop() else None)

    def release(self) -> object:
        """Click or drop, and return anything that must be awaited. Raises Illegal if refused."""
        if self._cards is not None:
            self._drops.aim(self._source, None)
            drop = self._drop()
            return self._play(drop.make) if drop else None
        if self._position_changed:  # A click might now make a move that the player hasn't seen.
            self._drops.lift(self._source)
            return None
        return self._on_click() if self._on_click else None

    def put_back(self) -> None:
        if self._cards is not None and not self.is_over:
            self._drops.aim(self._source, None)

    def prompt(self) -> str:
        """Return the status line: what letting go will do. It is empty until a drag begins."""
        if self._cards is None or self.is_over:
            return ""
        try:
            drop = self._drop()
        except Illegal as refusal:
            return as_sentence(str(refusal))
        return f"Letting go {drop.words}." if drop else self._drops.where_to(self._source)

    def paint(self, frame: Canvas) -> None:
        """Paint what is carried, in one row just above the pointer, where it hides little."""
        if self._cards is None or self.is_over:
            return
        row = _carried_row(self._page.look, self._cards, self._may_drop())
        width = row_width(row)
        x = max(0, min(self._pointer.x - width // 2, frame.width - width))
        y = max(0, min(self._pointer.y - 1, frame.height - 1))
        paint_row(frame, x, y, row, width)

    def _spot_under_pointer(self) -> Spot | None:
        try:
            widget, _ = self._page.get_widget_at(*self._pointer)
        except NoWidget:  # The pointer has left the window.
            return None
        if not isinstance(widget, Pane):
            return None
        return widget.spot_at(self._pointer - widget.region.offset)

    def _drop(self) -> Drop[MoveT] | None:
        """Return what letting go now would do, if anything. Raises Illegal to say why it can't."""
        if self._target is None or self._target == self._source:
            return None
        drop = self._drops.drop(self._source, self._target)
        if drop and drop.is_move:
            if not self._controls.my_turn:
                raise Illegal("it is not your turn")
            if self._position_changed:
                raise Illegal("the table has changed since you picked that up")
        return drop

    def _may_drop(self) -> bool:
        try:
            return self._drop() is not None
        except Illegal:
            return False


def _carried_row(look: Look, cards: Sequence[Card], may_drop: bool) -> Row:
    """Return a card, the ends of a pile, or a back, in brackets, or in arrows if it may land."""
    edge = look.edge("selected")
    left, right = ("▶", "◀") if may_drop else ("[", "]")
    if not cards:
        return [(left, edge), ("░" * INLINE_CARD_WIDTH, look.back), (right, edge)]
    base, *rest = cards
    row = [(left, edge), (str(base), look.face(base, "selected"))]
    if rest:
        row.append(("…" if len(rest) > 1 else " ", edge))
        row.append((str(rest[-1]), look.face(rest[-1], "selected")))
    return [*row, (right, edge)]
