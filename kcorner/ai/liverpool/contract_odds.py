"""The chance that a hand makes its contract in time, counted over every way that it could.

A *ladder* describes some melds: its rung k is the futures that leave them at most k cards short.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from operator import or_

from kcorner.ai.liverpool.futures import ALL, Futures, some_futures
from kcorner.cards import JOKER, KING, SUITS, Card
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import BOOK_SIZE, HIGH_ACE, RUN_SIZE, Contract, Pile
from kcorner.games.liverpool.spans import BIT, Layers, Span, layers_of, less, spans_of

Ladder = tuple[int, ...]
_SUIT_MASKS = [((1 << KING) - 1) << KING * index for index in range(len(SUITS))]
_MOST_BOOK_RANKS = 6
_MOST_STARTS = 5


def _both(one: Ladder, other: Ladder) -> Ladder:
    rungs = []
    for top in range(len(one)):
        rung = one[0] & other[top]
        for step in range(1, top + 1):
            rung |= one[step] & other[top - step]
        rungs.append(rung)
    return tuple(rungs)


def _either(one: Ladder, other: Ladder) -> Ladder:
    return tuple(map(or_, one, other))


def _needing(ladder: Ladder, comes: int) -> Ladder:
    """With one more card to find, which arrives in the futures `comes`."""
    return tuple([rung & comes | below for below, rung in zip((0, *ladder), ladder, strict=False)])


@cache
def _suit_spans(suit: int, length: int) -> tuple[Span, ...]:
    spans = spans_of(length) if length <= HIGH_ACE else ()
    return tuple(span for span in spans if span.suit == SUITS[suit])


@cache
def _spans_through(card: Card) -> tuple[int, ...]:
    return tuple(span.mask for span in spans_of(RUN_SIZE) if span.mask & BIT[card])


def _run_mates(held: int, card: Card) -> int:
    """The most other cards of the mask `held` that share a run of four with the card."""
    held &= ~BIT[card]
    return max([(held & mask).bit_count() for mask in _spans_through(card)])


def _books_from(held: list[Card], mates: dict[Card, int]) -> list[Pile]:
    """Each good start on a book: the cards that no run wants, and some that one may."""
    free = tuple(card for card in held if mates[card] < 2)[:BOOK_SIZE]
    wanted = [card for card in held if mates[card] >= 2]
    most = min(len(held), BOOK_SIZE)
    sizes = range(max(most - 1, len(free), 1), most + 1)
    starts = (free + more for size in sizes for more in combinations(wanted, size - len(free)))
    return list(dict.fromkeys(starts))[-_MOST_STARTS:]


class _Ladders:
    """The ladders of one set of futures, for hands that hold one number of jokers."""

    def __init__(self, futures: Futures, jokers: int) -> None:
        self._futures = futures
        self._done: Ladder = (ALL,) * (jokers + 2)
        self._never: Ladder = (0,) * (jokers + 2)
        self._holes = {0: self._done}
        self._known: dict[tuple[int, ...], Ladder] = {}

    def _missing(self, holes: int) -> Ladder:
        if holes not in self._holes:
            bit = holes & -holes
            self._holes[holes] = _needing(self._missing(holes ^ bit), self._futures.card(bit))
        return self._holes[holes]

    def _book(self, rank: int, held: int) -> Ladder:
        if held >= BOOK_SIZE:
            return self._done
        one, two = self._futures.rank(rank)
        return ((one, *self._done) if held == 2 else (two, one, *self._done))[: len(self._done)]

    def _in_suit(
        self, suit: int, layers: Layers, runs: int, extra: int, lower: tuple[Span, ...] = ()
    ) -> Ladder:
        """That many runs in one suit, with `extra` cards between them beyond four each.

        `lower` has the runs already chosen, each with the cards that it waits for as its mask.
        """
        held, ladder = layers[0], self._never
        for more in range(extra + 1) if runs > 1 else (extra,):
            spans = _suit_spans(suit, RUN_SIZE + more)
            for other in lower:
                spans = tuple(
                    span
                    for span in spans
                    if other.low <= span.low != other.high + 1 and not span.mask & other.mask
                )
            covers = [(held & span.mask).bit_count() for span in spans]
            # A run far behind the best in its suit adds little, and nobody would keep cards for it.
            least = 2 + more if runs > 1 else max([2, *covers]) - 1
            for cover, span in zip(covers, spans, strict=True):
                if cover >= least:
                    holes = span.mask & ~held
                    way = self._missing(holes)
                    if runs > 1:
                        left, chosen = less(layers, span.mask), (*lower, Span(holes, *span[1:]))
                        way = _both(way, self._in_suit(suit, left, runs - 1, extra - more, chosen))
                    ladder = _either(ladder, way)
        return ladder

    def runs(self, layers: Layers, runs: int, extra: int, suit: int = 0) -> Ladder:
        """That many runs, in the suits from `suit` on."""
        if not runs or suit == len(SUITS):
            return self._never if runs or extra else self._done
        key = (suit, runs, extra, *layers)
        if key not in self._known:
            mask = _SUIT_MASKS[suit]
            own = (layers[0] & mask, layers[1] & mask, layers[2] & mask)
            rest = (layers[0] & ~mask, layers[1] & ~mask, layers[2] & ~mask)
            ladder = self.runs(rest, runs, extra, suit + 1)
            size = own[0].bit_count() + own[1].bit_count()
            for here in range(1, min(runs, (size + 1) // 2) + 1):
                for more in range(extra + 1) if here < runs else (extra,):
                    if (inner := (-1 - suit, here, more, *own)) not in self._known:
                        self._known[inner] = self._in_suit(suit, own, here, more)
                    way = self._known[inner]
                    if here < runs and way[-1]:
                        way = _both(way, self.runs(rest, runs - here, extra - more, suit + 1))
                    ladder = _either(ladder, way)
            self._known[key] = ladder
        return self._known[key]

    def contract(self, cards: Sequence[Card], contract: Contract, extra: int) -> Ladder:
        layers = layers_of(cards)
        if not contract.books:
            return self.runs(layers, contract.runs, extra)
        mates = {card: _run_mates(layers[0], card) if contract.runs else 0 for card in cards}
        by_rank: dict[int, list[Card]] = {}
        for card in sorted(cards, key=lambda card: (mates[card], card)):
            by_rank.setdefault(card.rank, []).append(card)
        # Books from a lone card that no run wants are counted together, as they clash with nothing.
        lone = [self._done] + [self._never] * contract.books
        for rank, held in by_rank.items():
            if len(held) == 1 and mates[held[0]] < 2:
                for books in range(contract.books, 0, -1):
                    lone[books] = _either(lone[books], _both(lone[books - 1], self._book(rank, 1)))
        groups = sorted((held for held in by_rank.values() if len(held) > 1), key=len, reverse=True)

        def finish(groups: list[list[Card]], layers: Layers, books: int) -> Ladder:
            ladder = self.runs(layers, contract.runs, 0)
            if not books:
                return ladder
            ladder = _both(ladder, lone[books])
            for index, held in enumerate(groups):
                for book in _books_from(held, mates):
                    left, later = layers, groups[index + 1 :]
                    for card in book:
                        left = less(left, BIT[card])
                    if len(held) > len(book) == BOOK_SIZE:
                        later = [list(without(held, book)), *later]
                    way = _both(self._book(book[0].rank, len(book)), finish(later, left, books - 1))
                    ladder = _either(ladder, way)
            return ladder

        return finish(groups[:_MOST_BOOK_RANKS], layers, contract.books)


class ContractOdds:
    """Rates hands for one contract. Similar hands share most of the work."""

    def __init__(self, futures: Futures, contract: Contract, samples: int) -> None:
        self._futures = futures
        self._counted = some_futures(samples)
        self._contract = contract
        self._ladders: dict[int, _Ladders] = {}

    def chances(self, hand: Sequence[Card], size: int = 0) -> tuple[float, ...]:
        """From the shortest futures to the longest. A whole contract must come to `size` cards."""
        contract, jokers = self._contract, hand.count(JOKER)
        if jokers not in self._ladders:
            self._ladders[jokers] = _Ladders(self._futures, jokers)
        extra = size - contract.size if contract.whole else 0
        naturals = [card for card in hand if card != JOKER]
        ladder = self._ladders[jokers].contract(naturals, contract, extra)
        made = ladder[-2] | ladder[-1] & self._futures.joker
        return tuple((made & share).bit_count() / share.bit_count() for share in self._counted)
