"""The chance that a hand makes its contract in time, counted over every way that it could.

A *ladder* describes some melds: its rung k is the futures that leave them at most k cards short.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from operator import or_

from kcorner.bots.liverpool.hard.futures import ALL, Futures, some_futures
from kcorner.core.cards import JOKER, SUITS, Card
from kcorner.games.liverpool.contracts import RUN_SIZE, Contract
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import HIGH_ACE, Pile
from kcorner.games.liverpool.placing import Sizes
from kcorner.games.liverpool.spans import BIT, SUIT_MASKS, Layers, Span, layers_of, less, run_spans

Ladder = tuple[int, ...]
_MOST_BOOK_RANKS = 6
_MOST_STARTS = 5
_MOST_JOKERS = 7  # Any more make little difference, and each adds a rung.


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
    spans = run_spans(length) if length <= HIGH_ACE else ()
    return tuple(span for span in spans if span.suit == SUITS[suit])


@cache
def _spans_through(card: Card) -> tuple[int, ...]:
    return tuple(span.mask for span in run_spans(RUN_SIZE) if span.mask & BIT[card])


def _run_mates(held: Layers, card: Card) -> int:
    """The most other cards that share a run of four with the card."""
    held &= ~BIT[card]
    return max([(held & mask).bit_count() for mask in _spans_through(card)])


@cache
def _splits(sizes: Sizes, taken: int) -> tuple[tuple[Sizes, Sizes], ...]:
    """Each different way to take that many of the sizes, with the rest."""
    places = range(len(sizes))
    ways = (
        (tuple(sizes[at] for at in chosen), tuple(sizes[at] for at in places if at not in chosen))
        for chosen in combinations(places, taken)
    )
    return tuple(dict.fromkeys(ways))


def _books_from(held: list[Card], mates: dict[Card, int], size: int) -> list[Pile]:
    """Each good start on a book: the cards that no run wants, and some that one may."""
    free = tuple(card for card in held if mates[card] < 2)[:size]
    wanted = [card for card in held if mates[card] >= 2]
    most = min(len(held), size)
    sizes = range(max(most - 1, len(free), 1), most + 1)
    starts = (free + more for size in sizes for more in combinations(wanted, size - len(free)))
    return list(dict.fromkeys(starts))[-_MOST_STARTS:]


class _Ladders:
    """The ladders of one set of futures, for hands that hold one number of jokers."""

    def __init__(self, futures: Futures, contract: Contract, jokers: int) -> None:
        self._futures = futures
        self._contract = contract
        self._done: Ladder = (ALL,) * (jokers + 2)
        self._never: Ladder = (0,) * (jokers + 2)
        self._holes = {0: self._done}
        self._known: dict[tuple[int, Sizes, int, Layers], Ladder] = {}

    def _missing(self, holes: int) -> Ladder:
        if holes not in self._holes:
            bit = holes & -holes
            self._holes[holes] = _needing(self._missing(holes ^ bit), self._futures.card(bit))
        return self._holes[holes]

    def _limited(self, ladder: Ladder, size: int) -> Ladder:
        """One meld's ladder, on which jokers beyond its limit are no help."""
        most = self._contract.most_jokers(size)
        if most + 1 >= len(ladder):
            return ladder
        return ladder[:most] + (ladder[most],) * (len(ladder) - most)

    def _book(self, rank: int, held: int, size: int) -> Ladder:
        if held >= size:
            return self._done
        rungs = self._futures.rank(rank, size - held)[::-1] + self._done
        return self._limited(rungs[: len(self._done)], size)

    def _in_suit(
        self, suit: int, held: Layers, runs: Sizes, extra: int, lower: tuple[Span, ...] = ()
    ) -> Ladder:
        """Those runs in one suit, with `extra` cards between them beyond their sizes.

        `lower` has the runs already chosen, each with the cards that it waits for as its mask.
        """
        ladder = self._never
        for (least_size,), rest in _splits(runs, 1):
            for more in range(extra + 1) if rest else (extra,):
                size = least_size + more
                spans = _suit_spans(suit, size)
                for other in lower:
                    spans = tuple(
                        span
                        for span in spans
                        if other.low <= span.low != other.high + 1 and not span.mask & other.mask
                    )
                covers = [(held & span.mask).bit_count() for span in spans]
                # Nobody would keep cards for a run that is far behind the best in its suit.
                least = least_size // 2 + more if rest else max([2, *covers]) - 1
                for cover, span in zip(covers, spans, strict=True):
                    if cover >= least:
                        holes = span.mask & ~held
                        way = self._limited(self._missing(holes), size)
                        if rest:
                            left = less(held, span.mask)
                            chosen = (*lower, Span(holes, *span[1:]))
                            way = _both(way, self._in_suit(suit, left, rest, extra - more, chosen))
                        ladder = _either(ladder, way)
        return ladder

    def runs(self, layers: Layers, runs: Sizes, extra: int, suit: int = 0) -> Ladder:
        """Those runs, in the suits from `suit` on."""
        if not runs or suit == len(SUITS):
            return self._never if runs or extra else self._done
        key = (suit, runs, extra, layers)
        if key not in self._known:
            own = layers & SUIT_MASKS[suit]
            others = layers ^ own
            ladder = self.runs(others, runs, extra, suit + 1)
            for number in range(1, min(len(runs), (own.bit_count() + 1) // 2) + 1):
                for here, rest in _splits(runs, number):
                    for more in range(extra + 1) if rest else (extra,):
                        if (inner := (-1 - suit, here, more, own)) not in self._known:
                            self._known[inner] = self._in_suit(suit, own, here, more)
                        way = self._known[inner]
                        if rest and way[-1]:
                            way = _both(way, self.runs(others, rest, extra - more, suit + 1))
                        ladder = _either(ladder, way)
            self._known[key] = ladder
        return self._known[key]

    def _lone_books(self, ranks: Sequence[int]) -> dict[Sizes, Ladder]:
        """For each choice of the contract's books, making each from one card of these ranks."""
        books = self._contract.books
        choices = [some for n in range(len(books), 0, -1) for some, _ in _splits(books, n)]
        lone = {(): self._done} | dict.fromkeys(choices, self._never)
        for rank in ranks:
            for sizes in choices:
                for (size,), rest in _splits(sizes, 1):
                    lone[sizes] = _either(lone[sizes], _both(lone[rest], self._book(rank, 1, size)))
        return lone

    def contract(self, cards: Sequence[Card], extra: int) -> Ladder:
        contract = self._contract
        layers = layers_of(cards)
        if not contract.books:
            return self.runs(layers, contract.runs, extra)
        mates = {card: _run_mates(layers, card) if contract.runs else 0 for card in cards}
        by_rank: dict[int, list[Card]] = {}
        for card in sorted(cards, key=lambda card: (mates[card], card)):
            by_rank.setdefault(card.rank, []).append(card)
        # Books from a lone card that no run wants are counted together, as they clash with nothing.
        lone = self._lone_books(
            [rank for rank, held in by_rank.items() if len(held) == 1 and mates[held[0]] < 2]
        )
        groups = sorted((held for held in by_rank.values() if len(held) > 1), key=len, reverse=True)

        def finish(groups: list[list[Card]], layers: Layers, books: Sizes, extra: int) -> Ladder:
            ladder = self.runs(layers, contract.runs, extra)
            if not books:
                return ladder
            ladder = _both(ladder, lone[books])
            for index, held in enumerate(groups):
                for size, rest, spare in _book_sizes(books, extra, len(held), bool(contract.runs)):
                    for book in _books_from(held, mates, size):
                        left = layers
                        later = groups[index + 1 :]
                        for card in book:
                            left = less(left, BIT[card])
                        if len(held) > len(book) == size and not extra:
                            later = [list(without(held, book)), *later]
                        way = self._book(book[0].rank, len(book), size)
                        ladder = _either(ladder, _both(way, finish(later, left, rest, spare)))
            return ladder

        return finish(groups[:_MOST_BOOK_RANKS], layers, contract.books, extra)


@cache
def _book_sizes(
    books: Sizes, extra: int, held: int, runs: bool
) -> tuple[tuple[int, Sizes, int], ...]:
    """The sizes worth trying for a book, each with the books and the extra cards that it leaves.

    In a whole contract a book takes all of its rank and perhaps one more, or all that is left over.
    """
    ways = []
    for (size,), rest in _splits(books, 1):
        for wanted in (held, held + 1) if rest or runs else (size + extra,):
            more = max(0, min(extra, wanted - size))
            ways.append((size + more, rest, extra - more))
    return tuple(dict.fromkeys(ways))


class ContractOdds:
    """Rates hands for one contract. Similar hands share most of the work."""

    def __init__(self, futures: Futures, contract: Contract, samples: int) -> None:
        self._futures = futures
        self._counted = some_futures(samples)
        self._contract = contract
        self._ladders: dict[int, _Ladders] = {}

    def chances(self, hand: Sequence[Card], size: int = 0) -> tuple[float, ...]:
        """From the shortest futures to the longest. A whole contract must come to `size` cards."""
        contract = self._contract
        jokers = min(hand.count(JOKER), _MOST_JOKERS)
        if jokers not in self._ladders:
            self._ladders[jokers] = _Ladders(self._futures, contract, jokers)
        extra = max(0, size - contract.size) if contract.whole else 0
        naturals = [card for card in hand if card != JOKER]
        ladder = self._ladders[jokers].contract(naturals, extra)
        made = ladder[-2] | ladder[-1] & self._futures.joker
        return tuple((made & share).bit_count() / share.bit_count() for share in self._counted)
