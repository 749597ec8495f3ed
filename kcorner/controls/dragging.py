"""Dragging a card with the mouse, with no widgets: what a game must say of a drop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, NamedTuple

from kcorner.core.cards import Card
from kcorner.core.game import MoveT

Spot = Hashable
"""A game's own name for something on its table, such as a pile or a meld.

A card in the hand is named by its item of `Controls.cards`.
"""


class Drop(NamedTuple, Generic[MoveT]):
    """What letting go over some spot would do."""

    words: str  # They follow "Letting go", as in "discards 7♥".
    make: Callable[[], MoveT | None]  # It returns any move, or raises Illegal to say why not.
    is_move: bool = True  # False if it only arranges the hand, which may be done at any time.


class Drops(ABC, Generic[MoveT]):
    """One game's meaning for dragging from a `source` spot to a `target` spot.

    With assists off, only `Drop.make` may tell whether a card fits.
    """

    @abstractmethod
    def lift(self, source: Spot) -> Sequence[Card]:
        """Select what is at the source, and return its cards, or none if it is face down.

        Raises Illegal if it can't be picked up.
        """

    @abstractmethod
    def where_to(self, source: Spot) -> str:
        """Return a sentence on where it may be dropped."""

    @abstractmethod
    def drop(self, source: Spot, target: Spot) -> Drop[MoveT] | None:
        """Return what a drop would do, or None if the target is no place for such a thing.

        This changes nothing. Raises Illegal if the player may be told now that it won't do.
        """

    def aim(self, source: Spot, target: Spot | None) -> None:
        """Have the table light up the target of a drop, or with None stop doing so."""
        return
