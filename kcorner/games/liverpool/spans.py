"""Cards as bits, and the places where a meld could lie.

*Layers* are a hand's natural cards in one integer: 52 bits for those held at least once, 52 more
for those held twice, and so on for each pack.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from kcorner.core.cards import ACE, JOKER, KING, PACK, SUITS, Card
from kcorner.games.liverpool.model import HIGH_ACE, card_at
from kcorner.games.liverpool.presets import PACKS

Layers = int
LAYER = len(PACK)
BIT = {card: 1 << index for index, card in enumerate(PACK)}
_EVERY_LAYER = sum(1 << LAYER * layer for layer in range(PACKS[-1]))
_ONE_SUIT = (1 << KING) - 1
SUIT_MASKS = tuple((_ONE_SUIT << KING * index) * _EVERY_LAYER for index in range(len(SUITS)))
RANK_MASKS = {
    rank: sum(BIT[Card(rank, suit)] for suit in SUITS) * _EVERY_LAYER
    for rank in (ACE, *range(KING, ACE, -1))
}


class Span(NamedTuple):
    """Where a meld of `size` cards could lie: a run's places from `low`, or a book's rank.

    `mask` has the cards that could be in it. A run with both aces has the second in layer two.
    """

    mask: int
    suit: str
    low: int
    size: int

    @property
    def high(self) -> int:
        return self.low + self.size - 1


def layers_of(cards: Iterable[Card]) -> Layers:
    layers = 0
    for card in cards:
        if card != JOKER:
            bit = BIT[card]
            while layers & bit:
                bit <<= LAYER
            layers |= bit
    return layers


def less(layers: Layers, mask: int) -> Layers:
    """Without one copy of each card of the mask."""
    if second := mask >> LAYER:
        return less(less(layers, second), mask ^ second << LAYER)
    copies = mask * _EVERY_LAYER
    return layers ^ (layers ^ layers >> LAYER) & copies


def filling(layers: Layers, span: Span) -> tuple[int, Layers]:
    """How many of the cards the span takes, and what that leaves.

    What a book leaves is fit only for other books, which count a rank's bits wherever they are.
    """
    held = layers & span.mask
    number = held.bit_count()
    if span.suit:
        return number, less(layers, span.mask)
    if number <= span.size:
        return number, layers ^ held
    for _ in range(span.size):
        held &= held - 1
    return span.size, layers ^ layers & span.mask | held


def stretches(layers: Layers) -> list[int]:
    """The size of each suit in each layer, largest first. A run takes no more than one of them."""
    sizes = []
    while layers:
        sizes.append((layers & _ONE_SUIT).bit_count())
        layers >>= KING
    sizes.sort(reverse=True)
    return sizes


@cache
def run_spans(size: int) -> tuple[Span, ...]:
    """High ones first, so that ties go to the cards that cost most to keep."""
    return tuple(
        Span(layers_of(card_at(place, suit) for place in range(low, low + size)), suit, low, size)
        for low in range(HIGH_ACE - size + 1, 0, -1)
        for suit in SUITS
    )


@cache
def book_spans(size: int) -> tuple[Span, ...]:
    return tuple(Span(mask, "", rank, size) for rank, mask in RANK_MASKS.items())
