"""The contract finder: how near some cards are to a contract, and the ways that they make it."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from kcorner.cards import ACE, JOKER, KING, Card
from kcorner.games.liverpool.model import (
    BOOK_SIZE,
    HIGH_ACE,
    RUN_SIZE,
    Contract,
    Meld,
    Pile,
    card_at,
)
from kcorner.games.liverpool.spans import Layers, Span, SpanSearch, layers_of, rank_counts

Melds = tuple[Meld, ...]
_COSTLY_FIRST = (ACE, *range(KING, ACE, -1))


class Partial(NamedTuple):
    """A meld in the making: the cards held for it, jokers too, and the faces that it lacks.

    A book lacks a rank with no suit. With no natural card yet, what it lacks is only an example.
    """

    run: bool
    cards: Pile
    lacks: Pile


class Nearness(NamedTuple):
    """`short` cards must still be drawn. `spare` cards are in none of the best partial melds."""

    short: int
    partials: tuple[Partial, ...]
    spare: Pile


@cache
def _lengths(runs: int, total: int) -> tuple[tuple[int, ...], ...]:
    """Each way to share `total` cards between that many runs."""
    sizes = range(HIGH_ACE, RUN_SIZE - 1, -1)
    return tuple(way for way in combinations_with_replacement(sizes, runs) if sum(way) == total)


def _best_books(left: Layers, books: int) -> list[tuple[int, int]]:
    """The fullest books that the cards make, each as its number of cards and its rank."""
    if not books:
        return []
    counts = rank_counts(left)
    found = [
        (min(BOOK_SIZE, counts[rank - 1] - used), rank)
        for rank in _COSTLY_FIRST
        for used in range(0, counts[rank - 1], BOOK_SIZE)
    ]
    found.sort(key=lambda book: -book[0])
    return (found + [(0, ACE)] * books)[:books]


def _best_cover(
    layers: Layers, contract: Contract, size: int, may_touch: bool
) -> tuple[int, tuple[Span, ...], list[int]]:
    """The most natural cards that a contract of `size` cards can hold, with its spans and ranks."""
    in_runs = min(size - contract.books * BOOK_SIZE, contract.runs * HIGH_ACE)
    book_ceiling = sum(held for held, _ in _best_books(layers, contract.books))
    search = SpanSearch(layers, 0, may_touch)
    best: tuple[int, tuple[Span, ...], list[int]] = (-1, (), [])
    for lengths in sorted(_lengths(contract.runs, in_runs), key=search.ceiling, reverse=True):
        for spans, in_spans, left in search.sets(lengths):
            books = _best_books(left, contract.books)
            total = in_spans + sum(held for held, _ in books)
            if total > best[0]:
                best = total, spans, [rank for _, rank in books]
                search.least = total + 1 - book_ceiling
    return best


def _lay_out(
    cards: Sequence[Card], spans: Sequence[Span], ranks: Sequence[int]
) -> tuple[list[Meld], list[Card]]:
    """Books and then runs with a joker in every hole, and the natural cards that are left."""
    left = [card for card in cards if card != JOKER]

    def pull(wanted: Card) -> Card:
        return left.pop(left.index(wanted)) if wanted in left else JOKER

    runs = [
        Meld(tuple(pull(card_at(place, suit)) for place in range(low, high + 1)), low, suit)
        for _, _, suit, low, high in sorted(spans, key=lambda span: span[2:])
    ]
    books = []
    for rank in ranks:
        held = [pull(card) for card in [card for card in left if card.rank == rank][:BOOK_SIZE]]
        books.append(Meld((*sorted(held), *[JOKER] * (BOOK_SIZE - len(held))), rank))
    return books + runs, left


def nearness(
    cards: Sequence[Card], contract: Contract, size: int = 0, may_touch: bool = False
) -> Nearness:
    """How near the cards are to the contract. A whole contract must come to `size` cards."""
    size = max(size, contract.size) if contract.whole else contract.size
    held, spans, ranks = _best_cover(layers_of(cards), contract, size, may_touch)
    melds, spare = _lay_out(cards, spans, ranks)
    jokers = cards.count(JOKER)
    short = max(0, size - held - jokers, len(melds) - (len(cards) - jokers))
    partials = {}
    # Jokers go first where they finish a meld.
    for index, meld in sorted(enumerate(melds), key=lambda pair: pair[1].cards.count(JOKER)):
        have, lacks = [], []
        for card, face in zip(meld.cards, meld.faces, strict=True):
            if card != JOKER or jokers:
                have.append(card)
                jokers -= card == JOKER
            else:
                lacks.append(face)
        partials[index] = Partial(bool(meld.suit), tuple(have), tuple(lacks))
    in_order = tuple(partials[index] for index in range(len(melds)))
    return Nearness(short, in_order, (*spare, *[JOKER] * jokers))


def _with_card(meld: Meld, index: int, card: Card) -> Meld:
    cards = [*meld.cards[:index], card, *meld.cards[index + 1 :]]
    return meld._replace(cards=tuple(cards if meld.suit else sorted(cards, key=JOKER.__eq__)))


def _share_naturals(melds: list[Meld]) -> bool:
    """Trade a natural card into each meld of jokers alone. False if there is none to spare."""
    for poor, meld in enumerate(melds):
        if meld.cards.count(JOKER) < len(meld.cards):
            continue
        trades = (
            (rich, source, target)
            for rich, donor in enumerate(melds)
            if len(donor.cards) - donor.cards.count(JOKER) > 1
            for source, card in enumerate(donor.cards)
            for target, face in enumerate(meld.faces)
            if face in (card, Card(card.rank, ""))
        )
        if not (trade := next(trades, None)):
            return False
        rich, source, target = trade
        melds[poor] = _with_card(meld, target, melds[rich].cards[source])
        melds[rich] = _with_card(melds[rich], source, JOKER)
    return True


def _book_ranks(
    counts: list[int], ranks: Sequence[int], books: int, holes: int
) -> Iterator[tuple[int, ...]]:
    """Each choice of ranks for the books that leaves exactly that many holes."""
    if not books:
        if not holes:
            yield ()
        return
    for index, rank in enumerate(ranks):
        held = min(BOOK_SIZE, counts[rank - 1])
        if 0 <= holes - (BOOK_SIZE - held) <= (books - 1) * BOOK_SIZE:
            counts[rank - 1] -= held
            for rest in _book_ranks(counts, ranks[index:], books - 1, holes - BOOK_SIZE + held):
                yield rank, *rest
            counts[rank - 1] += held


def exact_ways(cards: Sequence[Card], contract: Contract) -> Iterator[Melds]:
    """The contract in melds of the least size, fewest jokers first.

    Ways that differ only in the suits of a book, or in which meld has a shared card, come once.
    """
    layers = layers_of(cards)
    ranks = [rank for rank in _COSTLY_FIRST if any(card.rank == rank for card in cards)]
    fewest = contract.size - _best_cover(layers, contract, contract.size, False)[0]
    book_ceiling = sum(held for held, _ in _best_books(layers, contract.books))
    search = SpanSearch(layers, 0)
    for jokers in range(fewest, cards.count(JOKER) + 1):
        search.least = contract.size - jokers - book_ceiling
        for spans, held, left in search.sets((RUN_SIZE,) * contract.runs):
            holes = jokers - (contract.runs * RUN_SIZE - held)
            for chosen in _book_ranks(rank_counts(left), ranks, contract.books, holes):
                melds, _ = _lay_out(cards, spans, chosen)
                if _share_naturals(melds):
                    yield tuple(melds)


def _fill_books(melds: list[Meld], left: list[Card], total: int) -> bool:
    """Put the cards left, and then any spare jokers, in the books. False if jokers are too few."""
    for card in left:
        index = next(i for i, meld in enumerate(melds) if meld.low == card.rank)
        melds[index] = melds[index]._replace(cards=(card, *melds[index].cards))
    spare = total - sum(len(meld.cards) for meld in melds)
    if spare > 0:
        melds[0] = melds[0]._replace(cards=melds[0].cards + (JOKER,) * spare)
    return spare >= 0


def whole_ways(
    cards: Sequence[Card], contract: Contract, may_touch: bool = False
) -> Iterator[Melds]:
    """The contract in melds of any length, using every one of the cards."""
    layers, jokers = layers_of(cards), cards.count(JOKER)
    counts = rank_counts(layers)
    ranks = [rank for rank in _COSTLY_FIRST if counts[rank - 1]]
    beyond_books = len(cards) - jokers - sum(sorted(counts, reverse=True)[: contract.books])
    search = SpanSearch(layers, 0, may_touch)
    most = len(cards) - contract.books * BOOK_SIZE
    for in_runs in range(contract.runs * RUN_SIZE if contract.books else most, most + 1):
        search.least = max(beyond_books, in_runs - jokers)
        for lengths in _lengths(contract.runs, in_runs):
            for spans, _, left in search.sets(lengths):
                needed = [rank for rank, held in enumerate(rank_counts(left), 1) if held]
                if len(needed) > contract.books:
                    continue
                for more in combinations_with_replacement(ranks, contract.books - len(needed)):
                    melds, rest = _lay_out(cards, spans, [*needed, *more])
                    if _fill_books(melds, rest, len(cards)) and _share_naturals(melds):
                        yield tuple(melds)
