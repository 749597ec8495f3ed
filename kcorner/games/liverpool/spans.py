"""Cards as bits, and the positions where a meld could lie. The contract finder is built on these.

**Layers** are a hand's natural cards as one integer. Jokers are counted separately. Each card has
one of 52 bits, in the order of PACK: A♠ is bit 0, K♠ bit 12, A♥ bit 13, and so on. Those 52 bits
are the first layer. A second copy of a card sets the same bit in the second layer, 52 bits higher,
and so on for each pack. So the hand A♠ 2♠ 2♠ is:

                  ...  3♠  2♠  A♠
    first layer   ...   0   1   1    bits 0 to 51
    second layer  ...   0   1   0    bits 52 to 103

A **span** is one position for a meld, such as "a run from 4♠ to 7♠" or "a book of three nines",
whatever cards are held. Its `mask` has the bits of the cards that could go in it, so
`(layers & span.mask).bit_count()` counts the cards that a hand has for it.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from kcorner.core.cards import ACE, KING, PACK, SUITS, Card
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.model import HIGH_ACE, card_at
from kcorner.games.liverpool.presets import PACKS

Layers = int

LAYER = len(PACK)
"""The number of bits in one layer."""

BIT = {card: 1 << index for index, card in enumerate(PACK)}
"""Each natural card's bit in the first layer."""

FIRST_LAYER = (1 << LAYER) - 1
"""The bits of the first layer: one copy of every natural card."""

# Multiplying bits of the first layer by this repeats them in every layer.
_EVERY_LAYER = sum(1 << (LAYER * layer) for layer in range(max(PACKS)))
_SUIT_BITS = 13
_FIRST_SUIT = (1 << _SUIT_BITS) - 1

RANK_MASKS = {
    rank: sum(BIT[Card(rank, suit)] for suit in SUITS) * _EVERY_LAYER
    for rank in (ACE, *range(KING, ACE, -1))
}
"""The bits of every copy of every card of each rank. Aces come first, and then king down to 2."""


class Span(NamedTuple):
    """One position where a meld could lie. `low` and `suit` mean what they do in a Meld."""

    # A book's mask has its rank in every layer. A run's has one bit for each of its places, in the
    # first layer, except that a run from ace to ace has its second ace in the second layer.
    mask: int
    suit: str  # A run's suit. A book has none.
    low: int  # A book's rank, or the place of a run's first card.
    size: int  # The number of cards in the meld.

    @property
    def is_run(self) -> bool:
        return self.suit != ""

    @property
    def high(self) -> int:
        """The place of a run's last card."""
        return self.low + self.size - 1


def layers_of(cards: Iterable[Card]) -> Layers:
    """Return the natural cards among these as layers."""
    layers = 0
    for card in cards:
        if not card.wild:
            bit = BIT[card]
            while layers & bit:
                bit <<= LAYER
            layers |= bit
    return layers


@cache
def natural_bits(wilds: frozenset[Card]) -> int:
    """Return the bits of the first layer whose cards exist, when those cards are wild."""
    return FIRST_LAYER & ~layers_of(wilds)


def cards_in(bits: int) -> tuple[Card, ...]:
    """Return the cards of the first layer of some bits, in pack order."""
    return tuple(card for card in PACK if BIT[card] & bits)


def without_cards(layers: Layers, mask: int) -> Layers:
    """Return the layers without the cards of `mask`, ignoring any that aren't held.

    The highest copy of a card is removed, so a card that is still held stays in the first layer.
    """
    if further_copies := mask >> LAYER:
        layers = without_cards(layers, further_copies)
        mask &= FIRST_LAYER
    highest_copies = layers ^ (layers >> LAYER)
    return layers ^ (highest_copies & (mask * _EVERY_LAYER))


def fill(layers: Layers, span: Span) -> tuple[int, Layers]:
    """Put as many cards as fit into a span, and return (how many fitted, the cards left).

    A book takes the lowest bits of its rank, which can leave a card's second copy without its
    first. Only another book can count such layers, so fill every run before any book.
    """
    matching = layers & span.mask
    number = matching.bit_count()
    if span.is_run:
        return number, without_cards(layers, span.mask)
    others = layers ^ matching
    if number <= span.size:
        return number, others
    for _ in range(span.size):
        matching &= matching - 1  # This clears the lowest bit that is set.
    return span.size, others | matching


def suit_counts(layers: Layers) -> list[int]:
    """Return the number of cards in each suit of each layer, largest first.

    A run uses one copy of each card of one suit, so these counts bound what runs can hold.
    """
    counts = []
    while layers:
        counts.append((layers & _FIRST_SUIT).bit_count())
        layers >>= _SUIT_BITS
    counts.sort(reverse=True)
    return counts


@cache
def run_spans(size: int) -> tuple[Span, ...]:
    """Return every span for a run of that size.

    High runs come first, so that a search breaks ties by melding the cards that cost most to keep.
    """
    spans = []
    for low in range(HIGH_ACE - size + 1, 0, -1):
        for suit in SUITS:
            mask = layers_of(card_at(place, suit) for place in range(low, low + size))
            spans.append(Span(mask, suit, low, size))
    return tuple(spans)


@cache
def book_spans(size: int) -> tuple[Span, ...]:
    """Return every span for a book of that size, high ranks first."""
    return tuple(Span(mask, "", rank, size) for rank, mask in RANK_MASKS.items())


@cache
def spans_for(contract: Contract, is_run: bool, size: int) -> tuple[Span, ...]:
    """Return the spans of such a meld, but for those that wild cards leave too few naturals for.

    With twos wild there is no book of twos, and a run can cross a two only with a wild card there.
    """
    naturals = natural_bits(contract.wilds)
    if not is_run:
        return tuple(span for span in book_spans(size) if span.mask & naturals)
    in_any_layer = naturals * _EVERY_LAYER
    needed = contract.least_naturals(size)
    return tuple(
        span for span in run_spans(size) if (span.mask & in_any_layer).bit_count() >= needed
    )
