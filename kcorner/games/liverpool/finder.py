"""The contract finder: how near some cards are to a contract, and the ways that they make it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.model import HIGH_ACE, Meld, Pile, card_at
from kcorner.games.liverpool.placing import Placing, Search, Shape, grown, room, shapes
from kcorner.games.liverpool.spans import Span

Melds = tuple[Meld, ...]
STEPS = 2000
"""Then `nearness` settles for what it has, unless the cards make the contract. Only a huge hand
that must go down whole takes so many."""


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


def _naturals(meld: Meld) -> int:
    return len(meld.cards) - meld.cards.count(JOKER)


def _with_card(meld: Meld, index: int, card: Card) -> Meld:
    cards = [*meld.cards[:index], card, *meld.cards[index + 1 :]]
    return meld._replace(cards=tuple(cards if meld.suit else sorted(cards, key=JOKER.__eq__)))


def _trade(donor: Meld, meld: Meld) -> tuple[int, int] | None:
    """A card of the donor, and the hole in the meld that it would fill."""
    for target, (held, face) in enumerate(zip(meld.cards, meld.faces, strict=True)):
        for source, card in enumerate(donor.cards if held == JOKER else ()):
            if face in (card, Card(card.rank, "")):
                return source, target
    return None


def _borrow(melds: list[Meld], needs: list[int], poor: int, asked: set[int]) -> bool:
    """Trade a natural card into that meld, from one that can spare it or borrow another."""
    for rich in range(len(melds)):
        if rich in asked or not _trade(melds[rich], melds[poor]):
            continue
        if _naturals(melds[rich]) > needs[rich] or _borrow(melds, needs, rich, asked | {rich}):
            trade = _trade(melds[rich], melds[poor])
            assert trade
            source, target = trade
            melds[poor] = _with_card(melds[poor], target, melds[rich].cards[source])
            melds[rich] = _with_card(melds[rich], source, JOKER)
            return True
    return False


def _lay_out(cards: Sequence[Card], spans: Sequence[Span]) -> tuple[list[Meld], list[Card]]:
    """Books and then runs with a joker in every hole, and the natural cards that are left."""
    left = [card for card in cards if card != JOKER]

    def pull(wanted: Card) -> Card:
        return left.pop(left.index(wanted)) if wanted in left else JOKER

    runs = [
        Meld(tuple(pull(card_at(place, suit)) for place in range(low, low + size)), low, suit)
        for _, suit, low, size in sorted(spans, key=lambda span: span[1:])
        if suit
    ]
    books = []
    for _, suit, rank, size in spans:
        if not suit:
            held = [pull(card) for card in [card for card in left if card.rank == rank][:size]]
            books.append(Meld((*sorted(held), *[JOKER] * (size - len(held))), rank))
    return books + runs, left


def _shared(laid_out: Sequence[Meld], contract: Contract) -> Melds:
    """With natural cards traded to the melds that would have too many jokers."""
    melds = list(laid_out)
    needs = [len(meld.cards) - contract.most_jokers(len(meld.cards)) for meld in melds]
    for poor, need in enumerate(needs):
        while _naturals(melds[poor]) < need and _borrow(melds, needs, poor, {poor}):
            pass
    return tuple(melds)


def _exact(search: Search, among: Sequence[Shape]) -> Iterator[Placing]:
    search.slack = 0
    for shape in among:
        yield from search.placings(shape)


def _nearest(search: Search, among: Sequence[Shape]) -> Placing:
    ranked = sorted(among, key=search.least_short)
    best = None
    search.slack = ranked[0].size
    for at, shape in enumerate(ranked):
        if best and search.steps > STEPS:
            return next(_exact(search, ranked[at:]), best)
        for best in search.placings(shape):
            search.slack = best.short - 1
    assert best
    return best


def _only_if_long(cards: Sequence[Card], contract: Contract, most: int) -> Iterator[Placing]:
    """A longer run can carry more jokers, or overlap a run that it would have touched."""
    if not (contract.long_melds and contract.runs and most > contract.size):
        return
    eased = contract._replace(wild_limit="any") if contract.wild_limit == "half" else contract
    if any(Search(cards, eased, may_touch=True).placings(Shape(contract.runs, contract.books))):
        longer = [
            Shape(runs, contract.books)
            for extra in range(1, most - contract.size + 1)
            for runs in grown(contract.runs, extra, HIGH_ACE)
        ]
        yield from _exact(Search(cards, contract), longer)


def _fewest_jokers_first(search: Search, contract: Contract) -> Iterator[Placing]:
    search.slack = 0
    for jokers in range(search.jokers + 1):
        search.jokers = jokers
        for placing in search.placings(Shape(contract.runs, contract.books)):
            if placing.held + jokers == contract.size:
                yield placing


def _best_placing(cards: Sequence[Card], contract: Contract, size: int) -> Placing:
    search = Search(cards, contract)
    best = _nearest(search, shapes(contract, cards, min(size, room(contract, cards))))
    if contract.whole:
        return best
    if best.short:
        return next(_only_if_long(cards, contract, len(cards)), best)
    return next(_fewest_jokers_first(search, contract))


def nearness(cards: Sequence[Card], contract: Contract, size: int = 0) -> Nearness:
    """How near the cards are to the contract. A whole contract must come to `size` cards."""
    size = max(size, contract.size) if contract.whole else contract.size
    best = _best_placing(cards, contract, size)
    melds, spare = _lay_out(cards, best.spans)
    jokers = cards.count(JOKER)
    excess = (meld.cards.count(JOKER) - contract.most_jokers(len(meld.cards)) for meld in melds)
    if sum(max(0, over) for over in excess) > best.short:  # Otherwise a meld is best left whole.
        melds = list(_shared(melds, contract))
    partials = {}
    # Jokers go first where they finish a meld.
    for index, meld in sorted(enumerate(melds), key=lambda pair: pair[1].cards.count(JOKER)):
        have = []
        lacks = []
        wild = min(jokers, contract.most_jokers(len(meld.cards)))
        for card, face in zip(meld.cards, meld.faces, strict=True):
            if card != JOKER:
                have.append(card)
            elif wild:
                have.append(card)
                wild = wild - 1
                jokers = jokers - 1
            else:
                lacks.append(face)
        partials[index] = Partial(bool(meld.suit), tuple(have), tuple(lacks))
    in_order = tuple(partials[index] for index in range(len(melds)))
    beyond_room = max(0, size - sum(len(meld.cards) for meld in melds))
    return Nearness(best.short + beyond_room, in_order, (*spare, *[JOKER] * jokers))


def least_ways(cards: Sequence[Card], contract: Contract, most: int) -> Iterator[Melds]:
    """The contract in at most `most` cards: melds of the least size, fewest jokers first.

    Ways that differ only in the suits of a book, or in which meld has a shared card, come once.
    """
    if most < contract.size:
        return
    search = Search(cards, contract)
    if any(search.placings(Shape(contract.runs, contract.books))):
        placings = _fewest_jokers_first(search, contract)
    else:
        placings = _only_if_long(cards, contract, most)
    for placing in placings:
        yield _shared(_lay_out(cards, placing.spans)[0], contract)


def whole_ways(
    cards: Sequence[Card], contract: Contract, may_touch: bool = False
) -> Iterator[Melds]:
    """The contract in melds of any length, using every one of the cards."""
    for placing in _exact(Search(cards, contract, may_touch), shapes(contract, cards, len(cards))):
        yield _shared(_lay_out(cards, placing.spans)[0], contract)
