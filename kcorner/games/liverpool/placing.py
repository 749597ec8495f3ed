"""The search under the contract finder: where a contract's melds would hold most of a hand.

Melds that hold `held` natural cards between them are short by the larger of two numbers: the holes
that the jokers are too few to fill, and the natural cards that some group of the melds lacks under
the limit on jokers. By Hall's theorem, one sharing of the cards meets both.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.model import HIGH_ACE
from kcorner.games.liverpool.spans import (
    RANK_MASKS,
    Layers,
    Span,
    book_spans,
    filling,
    layers_of,
    less,
    run_spans,
    stretches,
)

_LONG_BOOK = 16  # Every natural card of a rank, in the most packs.

Sizes = tuple[int, ...]
_Groups = list[tuple[int, Layers]]
"""For each group of the melds so far, the natural cards that it lacks, and the cards it leaves."""


class Shape(NamedTuple):
    """The size of each meld, longest first."""

    runs: Sizes
    books: Sizes

    @property
    def size(self) -> int:
        return sum(self.runs) + sum(self.books)


class Placing(NamedTuple):
    spans: tuple[Span, ...]
    held: int
    short: int


@cache
def grown(sizes: Sizes, extra: int, longest: int) -> tuple[Sizes, ...]:
    """Each way to add that many cards to melds of these sizes."""
    if not sizes:
        return () if extra else ((),)
    return tuple(
        (first, *rest)
        for first in range(sizes[0], min(longest, sizes[0] + extra) + 1)
        for rest in grown(sizes[1:], extra - (first - sizes[0]), first)
    )


def _longest_book(cards: Sequence[Card]) -> int:
    """A longer one would hold no more of these cards, and a huge hand has too many to try."""
    ranks = Counter(card.rank for card in cards if card != JOKER)
    return max(_LONG_BOOK, max(ranks.values(), default=0) + cards.count(JOKER))


def room(contract: Contract, cards: Sequence[Card]) -> int:
    """The most cards that `shapes` can share between the melds."""
    return len(contract.runs) * HIGH_ACE + len(contract.books) * _longest_book(cards)


def shapes(contract: Contract, cards: Sequence[Card], size: int) -> list[Shape]:
    """The ways for a contract to come to that size, which are worth trying for these cards."""
    extra = size - contract.size
    longest = _longest_book(cards)
    return [
        Shape(runs, books)
        for in_books in range(extra + 1)
        for runs in grown(contract.runs, extra - in_books, HIGH_ACE)
        for books in grown(contract.books, in_books, longest)
    ]


@lru_cache(maxsize=20_000)
def _most_in_books(counts: Sizes, sizes: Sizes) -> int:
    """`counts` has the cards of each of the commonest ranks."""
    if not sizes:
        return 0
    return max(
        min(held, sizes[0])
        + _most_in_books((*counts[:at], max(0, held - sizes[0]), *counts[at + 1 :]), sizes[1:])
        for at, held in enumerate(counts)
    )


def _book_ceiling(layers: Layers, sizes: Sizes) -> int:
    if not sizes:
        return 0
    counts = sorted([(layers & mask).bit_count() for mask in RANK_MASKS.values()])
    return _most_in_books(tuple(counts[-len(sizes) :]), sizes)


def _touches(span: Span, others: Sequence[Span]) -> bool:
    for other in others:
        if other.suit == span.suit and span.low - other.low in (other.size, -span.size):
            return True
    return False


class _Step(NamedTuple):
    """One meld of a shape, with bounds on those that come after it."""

    ranked: list[tuple[int, Span]]  # With the cards that each would hold by itself, most first.
    needs: int  # Natural cards.
    alike: int  # Later melds of its kind and size, which hold no more than it does.
    others_hold: int
    others_lack: int


class Search:
    """Lists placings at most `slack` cards short. A caller may lower that as it goes."""

    def __init__(self, cards: Sequence[Card], contract: Contract, may_touch: bool = False) -> None:
        self.slack = 0
        self.jokers = cards.count(JOKER)
        self.steps = 0
        self._layers = layers_of(cards)
        self._contract = contract
        self._may_touch = may_touch
        self._ranked: dict[tuple[bool, int], list[tuple[int, Span]]] = {}
        self._most: dict[tuple[Layers, Sizes, Sizes], int] = {}
        self._in_books: dict[tuple[Layers, Sizes], int] = {}

    def least_short(self, shape: Shape) -> int:
        """No placing of the shape is nearer."""
        melds = self._melds(shape)
        holds = [self._best_first(*meld)[0][0] for meld in melds]
        needs = [self._needs(size) for _, size in melds]
        held = min(sum(holds), self._ceiling(self._layers, shape.runs, shape.books))
        lacks = sum(max(0, need - most) for need, most in zip(needs, holds, strict=True))
        return max(lacks, sum(needs) - held, shape.size - held - self.jokers)

    def limits_jokers(self, sizes: Iterable[int]) -> bool:
        """Whether a meld of one of these sizes may not take every joker held."""
        return any(self.jokers > self._contract.most_jokers(size) for size in sizes)

    def short_with(self, spans: Sequence[Span], layers: Layers) -> int:
        """How short those melds would be with other natural cards, and the same jokers."""
        groups = [(0, layers)]
        unfilled = -self.jokers
        left = layers
        for span in spans:
            groups = _joined(groups, span, self._needs(span.size))
            held, left = filling(left, span)
            unfilled += span.size - held
        return max(max(groups)[0], unfilled)

    def placings(self, shape: Shape) -> Iterator[Placing]:
        if self.least_short(shape) > self.slack:
            return
        melds = self._melds(shape)
        steps = self._steps(melds)
        unfilled = shape.size - self.jokers
        wanted = max(unfilled, sum(step.needs for step in steps))
        limited = self.limits_jokers(size for _, size in melds)

        def extend(
            spans: tuple[Span, ...], start: int, held: int, left: Layers, groups: _Groups
        ) -> Iterator[Placing]:
            at = len(spans)
            lacking = max(groups)[0]
            if at == len(steps):
                yield Placing(spans, held, max(lacking, unfilled - held))
                return
            ranked, needs, alike, others_hold, others_lack = steps[at]
            runs = shape.runs[at + 1 :]
            books = shape.books[max(0, at + 1 - len(shape.runs)) :]
            for index in range(start, len(ranked)):
                most, span = ranked[index]
                least = wanted - self.slack
                lacks = lacking + others_lack + max(0, needs - most) * (1 + alike)
                if held + most * (1 + alike) + others_hold < least or lacks > self.slack:
                    return
                self.steps += 1
                total = held + min(span.size, (left & span.mask).bit_count())
                if total + most * alike + others_hold < least:
                    continue
                after = filling(left, span)[1]
                if not self._can_hold(after, runs, books, least - total):
                    continue
                if span.suit and not self._may_touch and _touches(span, spans):
                    continue
                more = _joined(groups, span, needs) if limited else groups
                if max(more)[0] + others_lack <= self.slack:
                    next_start = index if alike else 0
                    yield from extend((*spans, span), next_start, total, after, more)

        yield from extend((), 0, 0, self._layers, [(0, self._layers)])

    @staticmethod
    def _melds(shape: Shape) -> list[tuple[bool, int]]:
        """Runs go first, since a book can make do with whatever suits they leave."""
        return [(True, size) for size in shape.runs] + [(False, size) for size in shape.books]

    def _needs(self, size: int) -> int:
        return size - self._contract.most_jokers(size)

    def _steps(self, melds: list[tuple[bool, int]]) -> list[_Step]:
        steps = []
        for at, meld in enumerate(melds):
            later = melds[at + 1 :]
            others = [
                (self._best_first(*other)[0][0], other[1]) for other in later if other != meld
            ]
            hold = sum(most for most, _ in others)
            lack = sum(max(0, self._needs(size) - most) for most, size in others)
            ranked = self._best_first(*meld)
            needs = self._needs(meld[1])
            steps.append(_Step(ranked, needs, later.count(meld), hold, lack))
        return steps

    def _best_first(self, run: bool, size: int) -> list[tuple[int, Span]]:
        if (run, size) not in self._ranked:
            spans = run_spans(size) if run else book_spans(size)
            covers = [(min(size, (self._layers & span.mask).bit_count()), span) for span in spans]
            self._ranked[run, size] = sorted(covers, key=lambda pair: -pair[0])
        return self._ranked[run, size]

    def _can_hold(self, left: Layers, runs: Sizes, books: Sizes, wanted: int) -> bool:
        """Whether those melds could hold that many of the cards, if nothing else stood in the way.

        Many placings leave the same cards, and many shapes end alike, so failures are remembered.
        """
        if wanted <= 0:
            return True
        key = left, runs, books
        if key not in self._most:
            self._most[key] = self._ceiling(left, runs, books)
        if wanted > self._most[key]:
            return False
        if not runs:
            return True
        later = runs[1:]
        others = sum(self._best_first(True, size)[0][0] for size in later)
        others += self._ceiling(left, (), books)
        for most, span in self._best_first(True, runs[0]):
            if most + others < wanted:
                break
            self.steps += 1
            held = (left & span.mask).bit_count()
            if held + others >= wanted and self._can_hold(
                less(left, span.mask), later, books, wanted - held
            ):
                return True
        self._most[key] = wanted - 1
        return False

    def _ceiling(self, left: Layers, runs: Sizes, books: Sizes) -> int:
        """Melds of these sizes hold no more of the cards."""
        most = 0
        if runs:
            most = min(sum(runs), sum(stretches(left)[: len(runs)]) + runs.count(HIGH_ACE))
        if books:
            if (left, books) not in self._in_books:
                self._in_books[left, books] = _book_ceiling(left, books)
            most += self._in_books[left, books]
        return min(most, left.bit_count())


def _joined(groups: _Groups, span: Span, needs: int) -> _Groups:
    """The groups without that span, and with it."""
    joined = []
    for lacks, left in groups:
        held, after = filling(left, span)
        joined.append((lacks + needs - held, after))
    return groups + joined
