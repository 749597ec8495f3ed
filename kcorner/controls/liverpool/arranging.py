"""The order of one person's cards: sorted for them, or as they have moved and grouped them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

from kcorner.core.cards import JOKER, SUITS, Card

ORDERS = ("meld", "rank", "suit")


class Slot(NamedTuple):
    """A card in a hand. `serial` tells it from its twins, and a later card has a higher one."""

    card: Card
    serial: int

    @property
    def rank(self) -> int:
        return self.card.rank


# These rise from left to right, as the runs on the table do.
def _by_rank(slot: Slot) -> tuple[Any, ...]:
    return slot.card == JOKER, slot.card, slot.serial


def _by_suit(slot: Slot) -> tuple[Any, ...]:
    return (*SUITS, "").index(slot.card.suit), slot.rank, slot.serial


_SORT_KEYS: dict[str, Callable[[Slot], Any]] = {"rank": _by_rank, "suit": _by_suit}


def match(slots: Iterable[Slot], cards: Iterable[Card]) -> list[Slot]:
    """The first slot that holds each of the cards, using none twice."""
    free = list(slots)
    found = []
    for card in cards:
        if slot := next((slot for slot in free if slot.card == card), None):
            free.remove(slot)
            found.append(slot)
    return found


class Arrangement:
    """Once a card has been moved by hand, nothing else moves, and new cards join at the right."""

    def __init__(self) -> None:
        self.slots: list[Slot] = []
        self.order = ORDERS[0]
        self.by_hand = False
        self.leaving: Collection[Slot] = ()
        """The cards of the latest move, so that of two twins the right one goes."""
        self._groups: dict[Slot, int] = {}
        self._away: list[tuple[int, Slot]] = []  # Where tabled cards were, in case of an undo.
        self._serials = count()

    def starts_group(self, at: int) -> bool:
        return at > 0 and self._groups[self.slots[at]] != self._groups[self.slots[at - 1]]

    def follow(self, hand: Sequence[Card], may_undo: bool = False) -> None:
        """Come to hold that hand."""
        have = Counter(slot.card for slot in self.slots)
        want = Counter(hand)
        first_to_go = sorted(self.slots, key=lambda slot: slot not in self.leaving)
        for slot in match(first_to_go, (have - want).elements()):
            self._away.append((self.slots.index(slot), slot))
            self.slots.remove(slot)
        gained = want - have
        for at, slot in self._away[::-1]:
            if gained[slot.card]:
                gained[slot.card] -= 1
                self._away.remove((at, slot))
                self.slots.insert(at, slot)
        for card in gained.elements():
            slot = Slot(card, next(self._serials))
            self._groups[slot] = self._groups[self.slots[-1]] if self.slots else 0
            self.slots.append(slot)
        if not may_undo:
            self._away.clear()
        if not hand:
            self.by_hand = False

    def sort(self, melds: Sequence[Sequence[Card]], rest_by: str) -> None:
        """In the order by meld, `melds` come first and `rest_by` orders the other cards."""
        if self.by_hand:
            return
        rest = sorted(self.slots, key=_SORT_KEYS.get(self.order, _SORT_KEYS[rest_by]))
        groups = []
        for cards in melds if self.order == "meld" else ():
            groups.append(match(rest, cards))
            rest = [slot for slot in rest if slot not in groups[-1]]
        self._regroup([*groups, rest])

    def next_order(self) -> None:
        if not self.by_hand:
            self.order = ORDERS[(ORDERS.index(self.order) + 1) % len(ORDERS)]
        self.by_hand = False

    def move(self, slot: Slot, step: int) -> None:
        """One place along. Crossing a gap counts as a place."""
        at = self.slots.index(slot)
        if not 0 <= at + step < len(self.slots):
            return
        self.by_hand, other = True, self.slots[at + step]
        if self._groups[slot] != self._groups[other]:
            self._groups[slot] = self._groups[other]
        else:
            self.slots[at] = other
            self.slots[at + step] = slot

    def toggle_gap(self, slot: Slot) -> None:
        """Open or close the gap to the left of the card."""
        at = self.slots.index(slot)
        self.by_hand = True
        groups: list[list[Slot]] = []
        for index, held in enumerate(self.slots):
            if not groups or self.starts_group(index) != (index == at):
                groups.append([])
            groups[-1].append(held)
        self._regroup(groups)

    def gather(self, slots: Sequence[Slot]) -> None:
        """Make a group of them at the left of the hand."""
        self.by_hand = True
        self.slots = [*slots, *(slot for slot in self.slots if slot not in slots)]
        self._groups |= dict.fromkeys(slots, max(self._groups.values()) + 1)

    @property
    def groups(self) -> list[list[Card]]:
        groups: list[list[Card]] = []
        for at, slot in enumerate(self.slots):
            if not groups or self.starts_group(at):
                groups.append([])
            groups[-1].append(slot.card)
        return groups

    def restore(self, groups: Sequence[Sequence[Card]]) -> None:
        """As if put there by hand. `follow` then mends any difference from the real hand."""
        self._regroup([[Slot(card, next(self._serials)) for card in group] for group in groups])
        self.by_hand = True

    def _regroup(self, groups: Sequence[Sequence[Slot]]) -> None:
        self.slots = [slot for group in groups for slot in group]
        self._groups |= {slot: number for number, group in enumerate(groups) for slot in group}
