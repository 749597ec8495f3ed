"""The order of one person's cards: sorted for them, or as they have moved and grouped them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from kcorner.controls.base import step_round
from kcorner.core.cards import SUITS, Card

ORDERS = ("meld", "rank", "suit")
"""The ways to sort a hand, in the order that the sort key steps through them."""


class Slot(NamedTuple):
    """A card in a hand. `serial` tells it from its twins, and a later card has a higher one."""

    card: Card
    serial: int

    @property
    def rank(self) -> int:
        return self.card.rank


# Both orders rise from left to right, as the runs on the table do, and end with the wild cards.
def _by_rank(slot: Slot) -> tuple[bool, Card, int]:
    return slot.card.wild, slot.card, slot.serial


def _by_suit(slot: Slot) -> tuple[int, Card, int]:
    suit_order = len(SUITS) if slot.card.wild else SUITS.index(slot.card.suit)
    return suit_order, slot.card, slot.serial


def match(slots: Iterable[Slot], cards: Iterable[Card]) -> list[Slot]:
    """Return the first slot that holds each of the cards, using no slot twice."""
    free = list(slots)
    found = []
    for card in cards:
        slot = next((slot for slot in free if slot.card == card), None)
        if slot:
            free.remove(slot)
            found.append(slot)
    return found


class Arrangement:
    """One person's cards from left to right, in groups with gaps between them.

    They are sorted automatically until the player moves or groups one. After that nothing else
    moves, and new cards join at the right.
    """

    def __init__(self) -> None:
        self.slots: list[Slot] = []
        self.order = ORDERS[0]
        self.by_hand = False
        """Whether the player has arranged the cards, so that they are no longer sorted."""
        self.leaving: Collection[Slot] = ()
        """The cards of the latest move, so that of two twins the right one goes."""
        self._group_of: dict[Slot, int] = {}
        self._tabled: list[tuple[int, Slot]] = []  # Each with its old index, in case of an undo.
        self._serials = count()

    def starts_group(self, index: int) -> bool:
        """Return whether there is a gap to the left of the card at that index."""
        if index == 0:
            return False
        return self._group_of[self.slots[index]] != self._group_of[self.slots[index - 1]]

    @property
    def groups(self) -> list[tuple[Card, ...]]:
        """The cards, split at each gap."""
        return [tuple(slot.card for slot in group) for group in self._split_at(self._gaps())]

    def follow(self, hand: Sequence[Card], may_undo: bool = False) -> None:
        """Add and remove cards to match that hand, leaving the others where they are.

        With `may_undo`, the places of removed cards are remembered, in case they come back.
        """
        held = Counter(slot.card for slot in self.slots)
        wanted = Counter(hand)
        self._remove(held - wanted)
        self._add(wanted - held)
        if not may_undo:
            self._tabled.clear()
        if not hand:
            self.by_hand = False

    def _remove(self, cards: Counter[Card]) -> None:
        first_to_go = sorted(self.slots, key=lambda slot: slot not in self.leaving)
        for slot in match(first_to_go, cards.elements()):
            self._tabled.append((self.slots.index(slot), slot))
            self.slots.remove(slot)

    def _add(self, cards: Counter[Card]) -> None:
        """Put back any of the cards that an undo has returned, and add the rest at the right."""
        for index, slot in self._tabled[::-1]:
            if cards[slot.card]:
                cards[slot.card] -= 1
                self._tabled.remove((index, slot))
                self.slots.insert(index, slot)
        for card in cards.elements():
            slot = self._new_slot(card)
            self._group_of[slot] = self._group_of[self.slots[-1]] if self.slots else 0
            self.slots.append(slot)

    def sort(self, melds: Sequence[Sequence[Card]], rest_by: str) -> None:
        """Sort the cards, unless the player has arranged them.

        In the order by meld, each of `melds` is a group, and `rest_by` orders the other cards.
        """
        if self.by_hand:
            return
        by_meld = self.order == "meld"
        order = rest_by if by_meld else self.order
        rest = sorted(self.slots, key=_by_rank if order == "rank" else _by_suit)
        groups = []
        if by_meld:
            for cards in melds:
                group = match(rest, cards)
                groups.append(group)
                rest = [slot for slot in rest if slot not in group]
        self._regroup([*groups, rest])

    def next_order(self) -> None:
        """Step to the next order, or go back to the present one from an arrangement by hand."""
        if not self.by_hand:
            self.order = step_round(ORDERS, self.order)
        self.by_hand = False

    def move(self, slot: Slot, step: int) -> None:
        """Move a card one place right (+1) or left (-1). Crossing a gap counts as a place."""
        index = self.slots.index(slot)
        if not 0 <= index + step < len(self.slots):
            return
        self.by_hand = True
        neighbour = self.slots[index + step]
        if self._group_of[slot] != self._group_of[neighbour]:
            self._group_of[slot] = self._group_of[neighbour]
        else:
            self.slots[index] = neighbour
            self.slots[index + step] = slot

    def move_to(self, slot: Slot, other: Slot) -> None:
        """Move a card to the place of another, and into its group."""
        self.by_hand = True
        index = self.slots.index(other)
        self.slots.remove(slot)
        self.slots.insert(index, slot)
        self._group_of[slot] = self._group_of[other]

    def toggle_gap(self, slot: Slot) -> None:
        """Open or close the gap to the left of the card."""
        self.by_hand = True
        gaps = self._gaps() ^ {self.slots.index(slot)}
        self._regroup(self._split_at(gaps))

    def gather(self, slots: Sequence[Slot]) -> None:
        """Make a group of those cards at the left of the hand."""
        self.by_hand = True
        others = [slot for slot in self.slots if slot not in slots]
        self.slots = [*slots, *others]
        new_group = max(self._group_of.values()) + 1
        self._group_of |= dict.fromkeys(slots, new_group)

    def restore(self, groups: Sequence[Sequence[Card]]) -> None:
        """Lay out stored groups as if by hand. `follow` mends any difference from the real hand."""
        self._regroup([[self._new_slot(card) for card in group] for group in groups])
        self.by_hand = True

    def _new_slot(self, card: Card) -> Slot:
        return Slot(card, next(self._serials))

    def _gaps(self) -> set[int]:
        """Return the indexes of the cards that have a gap to their left."""
        return {index for index in range(len(self.slots)) if self.starts_group(index)}

    def _split_at(self, gaps: Collection[int]) -> list[list[Slot]]:
        groups: list[list[Slot]] = []
        for index, slot in enumerate(self.slots):
            if index == 0 or index in gaps:
                groups.append([])
            groups[-1].append(slot)
        return groups

    def _regroup(self, groups: Sequence[Sequence[Slot]]) -> None:
        self.slots = []
        for number, group in enumerate(groups):
            self.slots += group
            self._group_of |= dict.fromkeys(group, number)
