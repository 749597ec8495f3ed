"""Every card that would bring a hand nearer to its contract, and every card that it can spare.

`finder.nearness` shows one best arrangement of a hand, but several are often equally near. For a
run of four, 5♠ 6♠ 7♠ could become 4♠-7♠ or 5♠-8♠, so both 4♠ and 8♠ help. This module finds all
the nearest arrangements in one search, which is much faster than asking `nearness` about each
card in the pack. A card helps if any arrangement wants it, and is spare if any can do without it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.finder import nearness, relaxed_search, size_to_table
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.placing import Placing, Search, capacity, shapes, smallest_shape
from kcorner.games.liverpool.spans import (
    BIT,
    FIRST_LAYER,
    LAYER,
    Layers,
    Span,
    cards_in,
    layers_of,
    natural_bits,
    without_cards,
)

MAX_STEPS = 4000
"""After this many steps, the search settles for what it has. Only a huge hand takes so many."""


class Gap(NamedTuple):
    """How a meld in the making stands, counting only natural cards. Less is nearer."""

    holes: int
    size: int

    @property
    def held(self) -> int:
        return self.size - self.holes


class _Arrangement(NamedTuple):
    """What one placing wants and uses. Each number is a set of natural cards, as bits of BIT."""

    wants: int  # The cards that would fill one of its holes.
    spare: int  # The cards of which one copy could go and leave it just as near.
    uses: int  # The cards of the hand that are in its melds.
    runs: tuple[int, ...]  # The cards of the hand that are in each of its runs.
    gaps: tuple[tuple[int, Gap], ...]  # For each unfinished meld, the cards that it lacks.


class _Found(NamedTuple):
    """The result of searching for a hand's nearest arrangements."""

    arrangements: list[_Arrangement]
    search_finished: bool  # False if it stopped at MAX_STEPS, so that there may be more.


class Prospects:
    """What would help a hand, and what it can spare. `size` is as for `nearness`.

    `near` and `short` are worked out at once. The search for everything else runs on first use.
    """

    def __init__(self, cards: Pile, contract: Contract, size: int) -> None:
        self._cards = cards
        self._contract = contract
        self._size = size
        self.near = nearness(cards, contract, size)
        self.short = self.near.short

    @cached_property
    def _found(self) -> _Found:
        return _nearest_arrangements(self._cards, self._contract, self._size, self.short)

    @property
    def search_finished(self) -> bool:
        """Whether the search finished. If it didn't, more cards may help, and more be spare."""
        return self._found.search_finished

    @cached_property
    def helpful_cards(self) -> Pile:
        """The natural cards that would bring the contract nearer, in pack order."""
        if not self.short:
            return ()
        return self._wanted_by(self._found.arrangements)

    def helpful_cards_without(self, card: Card) -> Pile:
        """Return the cards that would still help after discarding a card that can be spared."""
        sparing = (each for each in self._found.arrangements if each.spare & BIT[card])
        return self._wanted_by(sparing)

    def _wanted_by(self, arrangements: Iterable[_Arrangement]) -> Pile:
        wanted = _union(each.wants for each in arrangements)
        return cards_in(wanted & natural_bits(self._contract.wilds))

    def gap_for(self, card: Card) -> Gap:
        """Return the state of the most nearly complete meld that a helpful card would join."""
        return self._gaps[card]

    @cached_property
    def _gaps(self) -> dict[Card, Gap]:
        lacking: dict[Gap, int] = {}
        for arrangement in self._found.arrangements:
            for cards, gap in arrangement.gaps:
                lacking[gap] = lacking.get(gap, 0) | (cards & arrangement.wants)
        nearest_last = sorted(lacking, reverse=True)
        return {card: gap for gap in nearest_last for card in cards_in(lacking[gap])}

    def can_spare(self, card: Card) -> bool:
        """Return whether the hand would be just as near without one copy of a natural card."""
        return any(each.spare & BIT[card] for each in self._found.arrangements)

    def longest_run_with(self, card: Card) -> int:
        """Return the most natural cards in any partial run that needs this card, or 0."""
        longest = 0
        for arrangement in self._found.arrangements:
            if arrangement.spare & BIT[card]:
                continue
            for run in arrangement.runs:
                if run & BIT[card]:
                    longest = max(longest, run.bit_count())
        return longest

    def cards_in_use(self) -> list[Card]:
        """Return the hand's natural cards that have a place in some nearest arrangement.

        A second copy of a card is included only if some arrangement uses every copy.
        """
        arrangements = self._found.arrangements
        uses_a_copy = _union(each.uses for each in arrangements)
        uses_every_copy = _union(each.uses & ~each.spare for each in arrangements)
        serving = []
        seen: set[Card] = set()
        for card in self._cards:
            if not card.wild and BIT[card] & (uses_every_copy if card in seen else uses_a_copy):
                serving.append(card)
            seen.add(card)
        return serving


@lru_cache(maxsize=32)
def prospects(cards: Pile, contract: Contract, size: int) -> Prospects:
    """Return a hand's Prospects. The last few are cached, as a hand lasts through many offers."""
    return Prospects(cards, contract, size)


def _union(card_sets: Iterable[int]) -> int:
    union = 0
    for cards in card_sets:
        union |= cards
    return union


def _nearest_arrangements(
    cards: Sequence[Card], contract: Contract, size: int, short: int
) -> _Found:
    """Find every arrangement that is `short` cards short, which must be the nearest possible."""
    size = size_to_table(contract, size)
    placeable = min(size, capacity(contract, cards))
    layers = layers_of(cards)
    search = Search(cards, contract)
    search.max_short = short - (size - placeable)  # `short` counts cards that no shape can hold.
    may_have_idle_jokers = short == 0 or search.limits_jokers(contract.books + contract.runs)
    found: dict[_Arrangement, None] = {}  # This is a set that keeps its order.
    for shape in shapes(contract, cards, placeable):
        for placing in search.placings(shape):
            arrangement = _arrange(placing.spans, layers)
            if may_have_idle_jokers:
                arrangement = _allow_for_idle_jokers(arrangement, placing, cards, search)
            found[arrangement] = None
            if search.steps > MAX_STEPS:
                break
        if search.steps > MAX_STEPS:
            return _Found(list(found), search_finished=False)
    if short and contract.long_melds and contract.runs and not contract.whole:
        wanted = _union(each.wants for each in found)
        found.update(dict.fromkeys(_finished_by_longer_runs(cards, contract, wanted)))
    return _Found(list(found), search_finished=True)


def _arrange(spans: Sequence[Span], cards: Layers) -> _Arrangement:
    """Return what a placing wants, spares and uses, if every joker of the hand has a hole.

    The runs must come first among the spans, as they do in a Placing.
    """
    left = cards
    runs = []
    gaps = []
    book_places: dict[int, int] = {}  # The total size of the books of a rank, by that rank's mask.
    for span in spans:
        if span.is_run:
            holes = span.mask & ~left
            lacks = holes | (holes >> LAYER)  # A run's second ace is in the second layer.
            if lacks:
                gaps.append((lacks & FIRST_LAYER, Gap(holes.bit_count(), span.size)))
            runs.append(span.mask & left & FIRST_LAYER)
            left = without_cards(left, span.mask)
        else:
            book_places[span.mask] = book_places.get(span.mask, 0) + span.size
    uses = _union(runs)
    for rank_mask, places in book_places.items():
        held = left & rank_mask
        uses |= held
        if held.bit_count() < places:
            gaps.append((rank_mask & FIRST_LAYER, Gap(places - held.bit_count(), places)))
        if held.bit_count() <= places:  # With more cards than places, any one of them is spare.
            left ^= held
    wants = _union(lacks for lacks, _ in gaps)
    return _Arrangement(wants, left & FIRST_LAYER, uses & FIRST_LAYER, tuple(runs), tuple(gaps))


def _allow_for_idle_jokers(
    arrangement: _Arrangement, placing: Placing, cards: Sequence[Card], search: Search
) -> _Arrangement:
    """Return an arrangement corrected for jokers that may have no hole to go in.

    A card for a hole that such a joker could fill is no help, and a card that it could replace is
    spare. So each card that is wanted or used is tested by how short the placing would then be.
    """

    def short_with(naturals: Layers) -> int:
        search.steps += 1
        return search.short_with(placing.spans, naturals)

    spare = arrangement.spare
    places = sum(span.size for span in placing.spans)
    every_joker_has_a_hole = placing.held + search.jokers + placing.short == places
    if not every_joker_has_a_hole:
        layers = layers_of(cards)
        for card in cards_in(arrangement.uses):
            if short_with(without_cards(layers, BIT[card])) == placing.short:
                spare |= BIT[card]
    wants = 0
    for card in cards_in(arrangement.wants):
        if short_with(layers_of([*cards, card])) < placing.short:
            wants |= BIT[card]
    return arrangement._replace(wants=wants, spare=spare)


def _finished_by_longer_runs(
    cards: Sequence[Card], contract: Contract, known_helpers: int
) -> Iterator[_Arrangement]:
    """Yield an arrangement for each further card that would make the contract with a longer run.

    `relaxed_search` narrows down which cards might, and `nearness` then tests each of them.
    """
    layers = layers_of(cards)
    tried = known_helpers | layers_of(contract.wilds)
    search = relaxed_search(cards, contract)
    search.max_short = 1
    for placing in search.placings(smallest_shape(contract)):
        candidates = _arrange(placing.spans, layers).wants if placing.short else FIRST_LAYER
        for card in cards_in(candidates & ~tried):
            near = nearness([*cards, card], contract)
            if near.short == 0:
                melded = layers_of(chain.from_iterable(each.cards for each in near.partials))
                spare = layers_of(near.spare) & FIRST_LAYER
                uses = melded & layers & FIRST_LAYER
                gap = Gap(holes=1, size=min(contract.runs))
                yield _Arrangement(BIT[card], spare, uses, runs=(), gaps=((BIT[card], gap),))
        tried |= candidates
        if tried == FIRST_LAYER or search.steps > MAX_STEPS:
            return
