"""Every way in which a hand is nearest to its contract: what each waits for, and can spare.

`finder.nearness` shows one such way. A card that helps any of them helps the hand.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from kcorner.core.cards import JOKER, PACK, Card
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.placing import Placing, Search, Shape, room, shapes
from kcorner.games.liverpool.spans import BIT, LAYER, Layers, Span, layers_of, less

STEPS = 4000
"""Then the search settles for the ways that it has. Only a huge hand takes so many."""
_EVERY_CARD = (1 << LAYER) - 1


def _cards_in(mask: int) -> Pile:
    return tuple(card for card in PACK if BIT[card] & mask)


class Way(NamedTuple):
    """Sets of natural cards, with the bits of `spans.BIT`."""

    wants: int
    spare: int  # One copy can go, and leave this way as near.
    uses: int
    runs: tuple[int, ...]  # The cards held for each run.


def _way(spans: Sequence[Span], left: Layers) -> Way:
    """Runs come first among the spans, since a book can make do with any suit."""
    wants = 0
    in_books = 0
    runs = []
    places: dict[int, int] = {}  # In books, by the mask of a rank.
    for span in spans:
        if span.suit:
            holes = span.mask & ~left
            wants |= holes | holes >> LAYER
            runs.append(span.mask & left & _EVERY_CARD)
            left = less(left, span.mask)
        else:
            places[span.mask] = places.get(span.mask, 0) + span.size
    for rank, size in places.items():
        held = left & rank
        in_books |= held
        if held.bit_count() < size:
            wants |= rank
        if held.bit_count() <= size:
            left ^= held
    uses = reduce(or_, runs, in_books)
    return Way(wants & _EVERY_CARD, left & _EVERY_CARD, uses & _EVERY_CARD, tuple(runs))


def _with_jokers_over(search: Search, placing: Placing, cards: Sequence[Card], way: Way) -> Way:
    """With jokers left over, a meld that has its natural cards neither wants nor misses another."""

    def short_with(layers: Layers) -> int:
        search.steps += 1
        return search.short_with(placing.spans, layers)

    layers = layers_of(cards)
    if placing.held + search.jokers + placing.short == sum(span.size for span in placing.spans):
        spare = way.spare  # Every joker has a place.
    else:
        used = _cards_in(way.uses)
        kept = (card for card in used if short_with(less(layers, BIT[card])) == placing.short)
        spare = way.spare | layers_of(kept)
    holes = _cards_in(way.wants)
    wants = (card for card in holes if short_with(layers_of([*cards, card])) < placing.short)
    return way._replace(wants=layers_of(wants), spare=spare)


def _by_long_runs(cards: Sequence[Card], contract: Contract, known: int) -> Iterator[Way]:
    """A longer run can carry more jokers, or overlap a run that it would have touched."""
    eased = contract._replace(wild_limit="any") if contract.wild_limit == "half" else contract
    search = Search(cards, eased, may_touch=True)
    layers = layers_of(cards)
    search.slack = 1
    for placing in search.placings(Shape(contract.runs, contract.books)):
        way = _way(placing.spans, layers)
        untried = _cards_in((way.wants if placing.short else _EVERY_CARD) & ~known)
        known |= layers_of(untried)
        for card in untried:
            if not (near := nearness([*cards, card], contract)).short:
                uses = layers_of(held for partial in near.partials for held in partial.cards)
                spare = layers_of(near.spare) & _EVERY_CARD
                yield Way(BIT[card], spare, uses & layers & _EVERY_CARD, ())
        if known == _EVERY_CARD or search.steps > STEPS:
            return


def _nearest_ways(
    cards: Sequence[Card], contract: Contract, size: int, short: int
) -> tuple[list[Way], bool]:
    """With whether those are all."""
    size = max(size, contract.size) if contract.whole else contract.size
    placed = min(size, room(contract, cards))
    search = Search(cards, contract)
    layers = layers_of(cards)
    search.slack = short - (size - placed)
    surplus = not short or search.limits_jokers((*contract.books, *contract.runs))
    ways: dict[Way, None] = {}
    for shape in shapes(contract, cards, placed):
        for placing in search.placings(shape):
            way = _way(placing.spans, layers)
            ways[_with_jokers_over(search, placing, cards, way) if surplus else way] = None
            if search.steps > STEPS:
                break
        if search.steps > STEPS:
            return list(ways), False
    if short and contract.long_melds and contract.runs and not contract.whole:
        wanted = reduce(or_, (way.wants for way in ways), 0)
        ways |= dict.fromkeys(_by_long_runs(cards, contract, wanted))
    return list(ways), True


class Prospects:
    """`size` is as for `nearness`. The ways other than `near` are sought on first use."""

    def __init__(self, cards: Pile, contract: Contract, size: int) -> None:
        self._cards = cards
        self._contract = contract
        self._size = size
        self.near = nearness(cards, contract, size)
        self.short = self.near.short

    @cached_property
    def _found(self) -> tuple[list[Way], bool]:
        return _nearest_ways(self._cards, self._contract, self._size, self.short)

    @property
    def _ways(self) -> list[Way]:
        return self._found[0]

    @property
    def complete(self) -> bool:
        """If not, more cards may help, and more may be spare."""
        return self._found[1]

    @cached_property
    def helpers(self) -> Pile:
        """The natural cards that would bring the contract nearer."""
        return _cards_in(reduce(or_, (way.wants for way in self._ways), 0)) if self.short else ()

    def helpers_without(self, card: Card) -> Pile:
        """Those that still would once a card has gone, if the hand is as near without it."""
        wants = (way.wants for way in self._ways if way.spare & BIT[card])
        return _cards_in(reduce(or_, wants, 0))

    def can_spare(self, card: Card) -> bool:
        return any(way.spare & BIT[card] for way in self._ways)

    def longest_run_with(self, card: Card) -> int:
        """The most natural cards in a run that would miss this one."""
        ways = (way for way in self._ways if not way.spare & BIT[card])
        runs = (run for way in ways for run in way.runs if run & BIT[card])
        return max((run.bit_count() for run in runs), default=0)

    def serving(self) -> list[Card]:
        """The natural cards that have a place in some way. A second copy may have none."""
        once = reduce(or_, (way.uses for way in self._ways), 0)
        always = reduce(or_, (way.uses & ~way.spare for way in self._ways), 0)
        naturals = [card for card in self._cards if card != JOKER]
        return [
            card
            for at, card in enumerate(naturals)
            if BIT[card] & (always if card in naturals[:at] else once)
        ]


@lru_cache(maxsize=32)
def prospects(cards: Pile, contract: Contract, size: int) -> Prospects:
    """A hand stays the same through a lap of offers, so the last few are remembered."""
    return Prospects(cards, contract, size)
