"""The search under the contract finder: the spans in which a contract holds most of a hand.

A **shape** gives each of a contract's melds a size. Most contracts have only one, but a contract
that takes the whole hand has many: 9 cards make two runs as 5 + 4, and 10 as 6 + 4 or 5 + 5.

A **placing** gives each meld of a shape a span (see `spans`). It is **short** by the number of
cards that must still be drawn to fill them all. For the hand 4♠ 5♠ 7♠ 9♥ 9♦ Jk and the contract
B3 R4, the spans 4♠-7♠ and "three nines" hold 5 natural cards. That leaves 2 holes, and the joker
fills one of them, so the placing is 1 short.

A placing can be short for a second reason: the limit on jokers makes each meld need some natural
cards. Melds may compete for the same cards, so this **deficit** is worked out for every group of
the melds, as the natural cards that the group needs less those that it can hold. A placing is
short by the larger of its unfilled holes and its worst deficit. By Hall's marriage theorem, there
is always one sharing of the cards that achieves both at once.

`Search` finds placings by branch and bound. It chooses a span for one meld after another, and
gives up on a choice as soon as the later melds could not hold enough cards.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.games.liverpool.contracts import RUN_SIZE, Contract
from kcorner.games.liverpool.melds import touch
from kcorner.games.liverpool.model import HIGH_ACE, naturals_in, wilds_in
from kcorner.games.liverpool.spans import (
    RANK_MASKS,
    Layers,
    Span,
    fill,
    layers_of,
    spans_for,
    suit_counts,
    without_cards,
)

_LONG_BOOK = 16  # A book of every natural card of one rank, with four packs.

Sizes = tuple[int, ...]
"""The sizes of some melds of one kind, longest first."""

_RankedSpans = list[tuple[int, Span]]
"""(cards held, span) for every span of one meld, if it had the hand to itself. Best first."""

_Groups = list[tuple[int, Layers]]
"""(deficit, cards left over) for every group of the melds placed so far, even the empty one."""


class Shape(NamedTuple):
    """The size of each meld of a contract."""

    runs: Sizes
    books: Sizes

    @property
    def size(self) -> int:
        return sum(self.runs) + sum(self.books)

    @property
    def melds(self) -> list[tuple[bool, int]]:
        """(is a run, size) for each meld. Runs are first, since a book can use any suits left."""
        return [(True, size) for size in self.runs] + [(False, size) for size in self.books]


class Placing(NamedTuple):
    """A span for each meld of a shape, and how well a hand fills them."""

    spans: tuple[Span, ...]  # In the order of `Shape.melds`.
    held: int  # How many of the hand's natural cards are in them.
    short: int  # How many more cards they need, after the hand's jokers are used.


def smallest_shape(contract: Contract) -> Shape:
    """Return the shape in which each meld has just the size that the contract asks for."""
    return Shape(contract.runs, contract.books)


def shapes(contract: Contract, cards: Sequence[Card], size: int) -> list[Shape]:
    """Return the contract's shapes that have `size` cards in all, and could suit these cards."""
    extra = size - contract.size
    longest_book = _longest_book(cards)
    found = []
    for extra_in_books in range(extra + 1):
        for runs in longer_sizes(contract.runs, extra - extra_in_books, longest_run(contract)):
            for books in longer_sizes(contract.books, extra_in_books, longest_book):
                found.append(Shape(runs, books))
    return found


def capacity(contract: Contract, cards: Sequence[Card]) -> int:
    """Return the greatest size for which `shapes` finds any shape."""
    return len(contract.runs) * longest_run(contract) + len(contract.books) * _longest_book(cards)


@cache
def longer_sizes(sizes: Sizes, extra: int, longest: int) -> tuple[Sizes, ...]:
    """Return each way to add `extra` cards to melds of these sizes, with none over `longest`.

    Adding 2 to (4, 4) gives (5, 5) and (6, 4).
    """
    if not sizes:
        return () if extra else ((),)
    found = []
    for first in range(sizes[0], min(longest, sizes[0] + extra) + 1):
        added = first - sizes[0]
        for rest in longer_sizes(sizes[1:], extra - added, longest=first):
            found.append((first, *rest))
    return tuple(found)


@cache
def longest_run(contract: Contract) -> int:
    """Return the most cards in a new run. Wild ranks, with a limit on jokers, can cut it short."""
    longest_first = range(HIGH_ACE, RUN_SIZE - 1, -1)
    return next((size for size in longest_first if spans_for(contract, True, size)), 0)


def _longest_book(cards: Sequence[Card]) -> int:
    """Return the longest book worth trying.

    A longer one would hold no more of these cards, and would give a huge hand too many shapes.
    """
    ranks = Counter(card.rank for card in naturals_in(cards))
    most_of_a_rank = max(ranks.values(), default=0)
    return max(_LONG_BOOK, most_of_a_rank + len(wilds_in(cards)))


class _Level(NamedTuple):
    """One level of the search: a meld to place, with bounds on the melds that come after it."""

    ranked: _RankedSpans
    needs: int  # How many natural cards this meld needs.
    twins: int  # How many later melds have its kind and size. None will hold more than it does.
    others_hold: int  # The most natural cards that the other later melds could hold.
    others_deficit: int  # The least deficit that those other melds could have.
    later_runs: Sizes
    later_books: Sizes


class Search:
    """A search of one hand for the placings that are at most `max_short` cards short.

    A caller may lower `max_short` while it reads from `placings`, to be given only better ones
    from then on. `may_touch` lifts the rule that two runs of one suit need a gap or an overlap.
    """

    def __init__(self, cards: Sequence[Card], contract: Contract, may_touch: bool = False) -> None:
        self.max_short = 0
        self.jokers = len(wilds_in(cards))  # A caller may lower this, to search with fewer.
        self.steps = 0  # How many spans have been tried. Callers use it to limit the work.
        self._layers = layers_of(cards)
        self._contract = contract
        self._may_touch = may_touch
        # These are the caches of `_ranked_spans`, `_can_hold` and `_upper_bound`.
        self._ranked: dict[tuple[bool, int], _RankedSpans] = {}
        self._bounds: dict[tuple[Layers, Sizes, Sizes], int] = {}
        self._book_bounds: dict[tuple[Layers, Sizes], int] = {}

    def least_short(self, shape: Shape) -> int:
        """Return a quick lower bound on how short any placing of the shape is."""
        held = 0
        needed = 0
        deficit = 0
        for is_run, size in shape.melds:
            most = self._most_alone(is_run, size)
            needs = self._contract.least_naturals(size)
            held += most
            needed += needs
            deficit += max(0, needs - most)
        held = min(held, self._upper_bound(self._layers, shape.runs, shape.books))
        unfilled = shape.size - held - self.jokers
        return max(deficit, needed - held, unfilled)

    def limits_jokers(self, sizes: Iterable[int]) -> bool:
        """Return whether the hand has more jokers than a meld of one of these sizes may take."""
        return any(self.jokers > self._contract.most_jokers(size) for size in sizes)

    def short_with(self, spans: Sequence[Span], layers: Layers) -> int:
        """Return how short those spans would be with other natural cards, and the same jokers."""
        groups = [(0, layers)]
        holes = 0
        left = layers
        for span in spans:
            groups = _add_to_groups(groups, span, self._contract.least_naturals(span.size))
            held, left = fill(left, span)
            holes += span.size - held
        worst_deficit, _ = max(groups)
        return max(worst_deficit, holes - self.jokers)

    def placings(self, shape: Shape) -> Iterator[Placing]:
        """Yield each placing of the shape that is at most `max_short` cards short."""
        if self.least_short(shape) > self.max_short:
            return
        levels = self._levels(shape)
        places_for_naturals = shape.size - self.jokers
        naturals_to_finish = max(places_for_naturals, sum(level.needs for level in levels))
        # If each meld may take all the jokers, no deficit exceeds the unfilled holes, so skip them.
        tracks_deficit = self.limits_jokers(shape.runs + shape.books)

        def extend(
            spans: tuple[Span, ...], first_index: int, held: int, left: Layers, groups: _Groups
        ) -> Iterator[Placing]:
            """Yield the placings that begin with `spans`, which hold `held` and leave `left`.

            The next meld tries its ranked spans from `first_index` on.
            """
            deficit, _ = max(groups)
            if len(spans) == len(levels):
                yield Placing(spans, held, short=max(deficit, places_for_naturals - held))
                return
            ranked, needs, twins, others_hold, others_deficit, runs, books = levels[len(spans)]
            for index in range(first_index, len(ranked)):
                most, span = ranked[index]
                must_hold = naturals_to_finish - self.max_short

                # The spans are ranked, so once one fails these two bounds, all the rest will.
                if held + most * (1 + twins) + others_hold < must_hold:
                    return
                if deficit + max(0, needs - most) * (1 + twins) + others_deficit > self.max_short:
                    return

                # The remaining checks allow for the cards that earlier melds took, cheapest first.
                self.steps += 1
                now_held = held + min(span.size, (left & span.mask).bit_count())
                if now_held + most * twins + others_hold < must_hold:
                    continue
                _, now_left = fill(left, span)
                if not self._can_hold(now_left, runs, books, must_hold - now_held):
                    continue
                if not self._may_touch and _touches(span, spans):
                    continue
                now_groups = _add_to_groups(groups, span, needs) if tracks_deficit else groups
                now_deficit, _ = max(now_groups)
                if now_deficit + others_deficit > self.max_short:
                    continue

                # A twin starts at this span, so the same spans are never tried in another order.
                next_index = index if twins else 0
                yield from extend((*spans, span), next_index, now_held, now_left, now_groups)

        yield from extend((), 0, 0, self._layers, [(0, self._layers)])

    def _levels(self, shape: Shape) -> list[_Level]:
        """Return a level of the search for each meld of the shape, in the order of placing."""
        melds = shape.melds
        levels = []
        for placed, meld in enumerate(melds, 1):
            twins = 0
            others_hold = 0
            others_deficit = 0
            for later in melds[placed:]:
                if later == meld:
                    twins += 1
                    continue
                is_run, size = later
                most = self._most_alone(is_run, size)
                others_hold += most
                others_deficit += max(0, self._contract.least_naturals(size) - most)
            is_run, size = meld
            ranked = self._ranked_spans(is_run, size)
            needs = self._contract.least_naturals(size)
            books_placed = max(0, placed - len(shape.runs))
            runs = shape.runs[placed:]
            books = shape.books[books_placed:]
            levels.append(_Level(ranked, needs, twins, others_hold, others_deficit, runs, books))
        return levels

    def _ranked_spans(self, is_run: bool, size: int) -> _RankedSpans:
        """Return (cards held, span) for every span of such a meld, most cards first."""
        if (is_run, size) not in self._ranked:
            spans = spans_for(self._contract, is_run, size)
            ranked = [(min(size, (self._layers & span.mask).bit_count()), span) for span in spans]
            ranked.sort(key=itemgetter(0), reverse=True)
            self._ranked[is_run, size] = ranked
        return self._ranked[is_run, size]

    def _most_alone(self, is_run: bool, size: int) -> int:
        """Return the most natural cards that such a meld could hold with the hand to itself."""
        ranked = self._ranked_spans(is_run, size)
        return ranked[0][0] if ranked else 0

    def _can_hold(self, cards: Layers, runs: Sizes, books: Sizes, wanted: int) -> bool:
        """Return whether melds of these sizes could hold `wanted` of the cards.

        This ignores touching runs and the limit on jokers. Many placings leave the same cards, and
        many shapes end alike, so each failure is cached as a tighter bound.
        """
        if wanted <= 0:
            return True
        key = cards, runs, books
        if key not in self._bounds:
            self._bounds[key] = self._upper_bound(cards, runs, books)
        if wanted > self._bounds[key]:
            return False
        if not runs:  # With only books, the bound is exact.
            return True
        later_runs = runs[1:]
        others_hold = sum(self._most_alone(True, size) for size in later_runs)
        others_hold += self._upper_bound(cards, (), books)
        for most, span in self._ranked_spans(True, runs[0]):
            if most + others_hold < wanted:
                break
            self.steps += 1
            held = (cards & span.mask).bit_count()
            if held + others_hold < wanted:
                continue
            if self._can_hold(without_cards(cards, span.mask), later_runs, books, wanted - held):
                return True
        self._bounds[key] = wanted - 1
        return False

    def _upper_bound(self, cards: Layers, runs: Sizes, books: Sizes) -> int:
        """Return a quick upper bound on how many of the cards melds of these sizes could hold."""
        most = 0
        if runs:
            longest_suits = suit_counts(cards)[: len(runs)]
            second_aces = runs.count(HIGH_ACE)  # A run from ace to ace uses two layers.
            most = min(sum(runs), sum(longest_suits) + second_aces)
        if books:
            if (cards, books) not in self._book_bounds:
                self._book_bounds[cards, books] = _most_in_books(cards, books)
            most += self._book_bounds[cards, books]
        return min(most, cards.bit_count())


def _most_in_books(cards: Layers, sizes: Sizes) -> int:
    """Return the most of the cards that books of these sizes can hold."""
    rank_counts = sorted([(cards & mask).bit_count() for mask in RANK_MASKS.values()])
    commonest = rank_counts[-len(sizes) :]
    return _most_from_ranks(tuple(commonest), sizes)


@lru_cache(maxsize=20_000)
def _most_from_ranks(rank_counts: tuple[int, ...], sizes: Sizes) -> int:
    """Return the most cards that books of these sizes can take from ranks with these counts."""
    if not sizes:
        return 0
    best = 0
    for index, available in enumerate(rank_counts):
        taken = min(available, sizes[0])
        counts_after = (*rank_counts[:index], available - taken, *rank_counts[index + 1 :])
        best = max(best, taken + _most_from_ranks(counts_after, sizes[1:]))
    return best


def _touches(span: Span, others: Sequence[Span]) -> bool:
    """Return whether a span is a run that would join up with one of the others."""
    for other in others:  # noqa: SIM110 (`any` is slower, and this is in the innermost loop)
        if touch(span, other):
            return True
    return False


def _add_to_groups(groups: _Groups, span: Span, needs: int) -> _Groups:
    """Return each group as it is, and again with a meld in `span` that needs that many naturals."""
    with_span = []
    for deficit, cards in groups:
        held, left = fill(cards, span)
        with_span.append((deficit + needs - held, left))
    return groups + with_span
