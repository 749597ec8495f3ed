"""The search under the contract finder: which stretches of the suits hold most of a hand.

A hand's natural cards are three bit masks: the cards held at least once, twice and three times.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kcorner.cards import JOKER, KING, PACK, SUITS, Card
from kcorner.games.liverpool.model import HIGH_ACE, card_at

BIT = {card: 1 << index for index, card in enumerate(PACK)}
RANK_MASKS = tuple(sum(BIT[Card(rank, suit)] for suit in SUITS) for rank in range(1, KING + 1))

Layers = tuple[int, int, int]


class Span(NamedTuple):
    """The places of one run. `ace` is set where it has both aces, which share a bit."""

    mask: int
    ace: int
    suit: str
    low: int
    high: int


def layers_of(cards: Iterable[Card]) -> Layers:
    once = twice = thrice = 0
    for card in cards:
        if card != JOKER:
            bit = BIT[card]
            thrice |= twice & bit
            twice |= once & bit
            once |= bit
    return once, twice, thrice


def less(layers: Layers, mask: int) -> Layers:
    """Without one copy of each card of the mask."""
    once, twice, thrice = layers
    return once & ~mask | twice & mask, twice & ~mask | thrice & mask, thrice & ~mask


def rank_counts(layers: Layers) -> list[int]:
    """How many there are of each rank, aces first."""
    once, twice, thrice = layers
    return [
        (once & mask).bit_count() + (twice & mask).bit_count() + (thrice & mask).bit_count()
        for mask in RANK_MASKS
    ]


@cache
def spans_of(length: int) -> tuple[Span, ...]:
    """High ones first, so that ties go to the cards that cost most to keep."""
    return tuple(
        Span(
            sum({BIT[card_at(place, suit)] for place in range(low, low + length)}),
            BIT[card_at(1, suit)] if length == HIGH_ACE else 0,
            suit,
            low,
            low + length - 1,
        )
        for low in range(HIGH_ACE - length + 1, 0, -1)
        for suit in SUITS
    )


def _cover(layers: Layers, span: Span) -> int:
    return (layers[0] & span.mask).bit_count() + bool(layers[1] & span.ace)


class SpanSearch:
    """Lists sets of spans that hold at least `least` cards. A caller may raise that as it goes."""

    def __init__(self, layers: Layers, least: int, may_touch: bool = False) -> None:
        self.least = least
        self._layers = layers
        self._held = sum(layer.bit_count() for layer in layers)
        self._may_touch = may_touch
        self._ranked: dict[int, list[tuple[int, Span]]] = {}

    def ceiling(self, lengths: Sequence[int]) -> int:
        """No spans of these lengths hold more."""
        return sum(self._best_first(length)[0][0] for length in lengths)

    def sets(self, lengths: Sequence[int]) -> Iterator[tuple[tuple[Span, ...], int, Layers]]:
        """Each set, how many cards it holds, and what it leaves. Equal lengths must be together."""
        if lengths:
            yield from self._extend(lengths, 0, (), 0, self._layers)
        elif self.least <= 0:
            yield (), 0, self._layers

    def _best_first(self, length: int) -> list[tuple[int, Span]]:
        if length not in self._ranked:
            covers = [(_cover(self._layers, span), span) for span in spans_of(length)]
            self._ranked[length] = sorted(covers, key=lambda pair: -pair[0])
        return self._ranked[length]

    def _extend(
        self, lengths: Sequence[int], start: int, chosen: tuple[Span, ...], held: int, left: Layers
    ) -> Iterator[tuple[tuple[Span, ...], int, Layers]]:
        length, *rest = lengths
        alike = rest.count(length)  # These come later in the same ranking, so hold no more.
        unlike = self.ceiling(rest[alike:])
        ranked = self._best_first(length)
        for index in range(start, len(ranked)):
            most, span = ranked[index]
            if held + most * (1 + alike) + unlike < self.least or self._held < self.least:
                return
            total = held + _cover(left, span)
            if total + most * alike + unlike < self.least or self._touches(span, chosen):
                continue
            after = less(less(left, span.mask), span.ace) if span.ace else less(left, span.mask)
            if rest:
                yield from self._extend(rest, index if alike else 0, (*chosen, span), total, after)
            else:
                yield (*chosen, span), total, after

    def _touches(self, span: Span, chosen: tuple[Span, ...]) -> bool:
        for other in chosen:
            if other.suit == span.suit and 1 in (span.low - other.high, other.low - span.high):
                return not self._may_touch
        return False
