"""The contract finder: how near some cards are to a contract, and the ways that they make it.

    nearness        How many cards a hand is short, with its best partial melds.
    smallest_ways   The ways to make a contract with melds of the least size.
    ways_using_all  The ways to make a contract with every one of some cards.

A **way** is a tuple of melds that meets the contract. Each function has `placing.Search` choose
where the melds lie, and then fills those spans with the actual cards. Where several would do, as
with wild cards or the suits of a book, it uses those that come first among the cards given.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.model import (
    HIGH_ACE,
    Meld,
    Pile,
    card_at,
    has_face,
    naturals_in,
    wilds_in,
)
from kcorner.games.liverpool.placing import (
    Placing,
    Search,
    Shape,
    capacity,
    longer_sizes,
    shapes,
    smallest_shape,
)
from kcorner.games.liverpool.spans import Span

Melds = tuple[Meld, ...]

MAX_STEPS = 2000
"""After this many search steps, `nearness` looks only for a way to make the contract, and otherwise
settles for the nearest found so far. Only a huge hand that must go down whole takes so many."""


class Partial(NamedTuple):
    """A meld in the making, such as 4♠ 5♠ 7♠, which lacks 6♠."""

    run: bool  # Whether it is a run, and not a book.
    cards: Pile  # The cards held for it, jokers included.
    lacks: Pile  # The faces still missing. With no natural card yet, they are only an example.


class Nearness(NamedTuple):
    """How near a hand is to a contract, and one best way to arrange it."""

    short: int  # The fewest cards that must still be drawn. At 0, the hand makes the contract.
    partials: tuple[Partial, ...]  # One for each meld of the contract, books first.
    spare: Pile  # The cards that are in none of them.


def nearness(cards: Sequence[Card], contract: Contract, size: int = 0) -> Nearness:
    """Return how near the cards are to the contract.

    `size` matters only for a whole contract: it is how many cards the hand will have to table.
    """
    size = size_to_table(contract, size)
    best = _best_placing(cards, contract, size)
    melds, spare = _lay_out(cards, best.spans)
    # Cards still to be drawn can fill the holes that jokers may not. A meld is best left whole, so
    # natural cards move between melds only if there are more such holes than that.
    if _holes_beyond_joker_limit(melds, contract) > best.short:
        melds = _share_naturals(melds, contract)
    partials, spare_jokers = _add_jokers(melds, wilds_in(cards), contract)
    beyond_capacity = max(0, size - sum(len(meld.cards) for meld in melds))
    return Nearness(best.short + beyond_capacity, partials, spare + spare_jokers)


def smallest_ways(cards: Sequence[Card], contract: Contract, most: int) -> Iterator[Melds]:
    """Yield the ways to make the contract with melds of the least size, fewest jokers first.

    If only longer runs can make it, those ways are yielded, up to `most` cards in all. Ways that
    differ only in the suits of a book, or in which meld has a card that fits two, come once.
    """
    if most < contract.size:
        return
    search = Search(cards, contract)
    if any(search.placings(smallest_shape(contract))):
        placings = _fewest_jokers_first(search, contract)
    else:
        placings = _with_longer_runs(cards, contract, most)
    for placing in placings:
        yield _way(cards, placing, contract)


def ways_using_all(
    cards: Sequence[Card], contract: Contract, may_touch: bool = False
) -> Iterator[Melds]:
    """Yield the ways to make the contract with every one of the cards, in melds of any length.

    `may_touch` lifts the rule that two runs of one suit need a gap or an overlap.
    """
    search = Search(cards, contract, may_touch)
    for placing in _complete_placings(search, shapes(contract, cards, len(cards))):
        yield _way(cards, placing, contract)


def size_to_table(contract: Contract, hand_size: int) -> int:
    """Return how many cards go down: the contract's size, or the whole of a hand that must."""
    return max(hand_size, contract.size) if contract.whole else contract.size


def relaxed_search(cards: Sequence[Card], contract: Contract) -> Search:
    """Return a search that ignores the two faults that lengthening a run can cure.

    A longer run may overlap a run that it would have touched, and under the limit "half" it may
    have more jokers. So if this search can't make the smallest shape, no longer runs can help.
    """
    if contract.wild_limit == "half":
        contract = contract._replace(wild_limit="any")
    return Search(cards, contract, may_touch=True)


# Choosing the spans. A placing is *complete* if it is 0 short.


def _best_placing(cards: Sequence[Card], contract: Contract, size: int) -> Placing:
    """Return the placing that `nearness` shows: the least short, and then with fewest jokers."""
    search = Search(cards, contract)
    best = _nearest_placing(search, shapes(contract, cards, min(size, capacity(contract, cards))))
    if contract.whole:
        return best
    if best.short:
        return next(_with_longer_runs(cards, contract, len(cards)), best)
    return next(_fewest_jokers_first(search, contract))


def _nearest_placing(search: Search, candidates: Sequence[Shape]) -> Placing:
    """Return the least short placing of any of these shapes, as far as MAX_STEPS allows."""
    best_first = sorted(candidates, key=search.least_short)
    best = None
    search.max_short = best_first[0].size  # Any placing will do to begin with.
    for index, shape in enumerate(best_first):
        if best and search.steps > MAX_STEPS:
            return next(_complete_placings(search, best_first[index:]), best)
        for placing in search.placings(shape):
            best = placing
            search.max_short = best.short - 1
    assert best
    return best


def _complete_placings(search: Search, candidates: Sequence[Shape]) -> Iterator[Placing]:
    """Yield each placing of these shapes that lacks no card. The module `placing` defines both.

    It leaves `search.max_short` at 0.
    """
    search.max_short = 0
    for shape in candidates:
        yield from search.placings(shape)


def _fewest_jokers_first(search: Search, contract: Contract) -> Iterator[Placing]:
    """Yield the complete placings of the smallest shape that use no joker, then one, and so on."""
    search.max_short = 0
    jokers_held = search.jokers
    for jokers in range(jokers_held + 1):
        search.jokers = jokers
        for placing in search.placings(smallest_shape(contract)):
            if placing.held + jokers == contract.size:  # One that needs fewer has come already.
                yield placing


def _with_longer_runs(cards: Sequence[Card], contract: Contract, most: int) -> Iterator[Placing]:
    """Yield complete placings with lengthened runs, of at most `most` cards, if the rules allow.

    This is for a hand that can't make the smallest shape. `relaxed_search` says why it may help.
    """
    if not contract.long_melds or not contract.runs or most <= contract.size:
        return
    if not any(relaxed_search(cards, contract).placings(smallest_shape(contract))):
        return
    longer = []
    for extra in range(1, most - contract.size + 1):
        for runs in longer_sizes(contract.runs, extra, HIGH_ACE):
            longer.append(Shape(runs, contract.books))
    yield from _complete_placings(Search(cards, contract), longer)


# Filling the spans with cards. Here JOKER marks each hole, whether or not the hand has one for it.


def _way(cards: Sequence[Card], placing: Placing, contract: Contract) -> Melds:
    """Return the melds of a complete placing."""
    melds, _ = _lay_out(cards, placing.spans)
    wilds = iter(wilds_in(cards))
    return tuple(
        meld._replace(cards=tuple(next(wilds) if card == JOKER else card for card in meld.cards))
        for meld in _share_naturals(melds, contract)
    )


def _lay_out(cards: Sequence[Card], spans: Sequence[Span]) -> tuple[Melds, Pile]:
    """Fill the spans, and return (the books and then the runs, the natural cards left over)."""
    left = naturals_in(cards)
    runs = []
    for span in sorted(spans, key=lambda span: (span.suit, span.low, span.size)):
        if span.is_run:
            runs.append(_take_run(left, span))
    # Books are filled last, since they can use whatever suits the runs leave.
    books = [_take_book(left, span) for span in spans if not span.is_run]
    return (*books, *runs), tuple(left)


def _take_run(naturals: list[Card], span: Span) -> Meld:
    """Remove a run's cards from `naturals`, and return the run."""
    cards = []
    for place in range(span.low, span.high + 1):
        card = card_at(place, span.suit)
        if card in naturals:
            naturals.remove(card)
            cards.append(card)
        else:
            cards.append(JOKER)
    return Meld(tuple(cards), span.low, span.suit)


def _take_book(naturals: list[Card], span: Span) -> Meld:
    """Remove a book's cards from `naturals`, and return the book."""
    of_rank = [card for card in naturals if card.rank == span.low]
    taken = of_rank[: span.size]
    for card in taken:
        naturals.remove(card)
    holes = [JOKER] * (span.size - len(taken))
    return Meld(tuple(sorted(taken) + holes), span.low)


def _spare_naturals(meld: Meld, contract: Contract) -> int:
    """Return how many more natural cards a meld has than it needs. It is negative for too few."""
    return contract.most_jokers(len(meld.cards)) - meld.cards.count(JOKER)


def _holes_beyond_joker_limit(melds: Melds, contract: Contract) -> int:
    """Return how many of the melds' holes can be filled only by natural cards."""
    return sum(max(0, -_spare_naturals(meld, contract)) for meld in melds)


def _share_naturals(melds: Melds, contract: Contract) -> Melds:
    """Return the melds with natural cards moved, where possible, to those with too many jokers."""
    shared = list(melds)
    for index in range(len(shared)):
        while _spare_naturals(shared[index], contract) < 0:
            if not _borrow_natural(shared, index, {index}, contract):
                break
    return tuple(shared)


def _borrow_natural(melds: list[Meld], taker: int, visited: set[int], contract: Contract) -> bool:
    """Move a natural card into a hole of `melds[taker]`, and return whether that was possible.

    The meld that gives the card must have one to spare, or be able to borrow one in its turn.
    `visited` has the indexes of the melds in that chain so far, so that it never loops.
    """
    for giver in range(len(melds)):
        if giver in visited or not _find_trade(melds[giver], melds[taker]):
            continue
        has_spare = _spare_naturals(melds[giver], contract) > 0
        if not has_spare and not _borrow_natural(melds, giver, visited | {giver}, contract):
            continue
        trade = _find_trade(melds[giver], melds[taker])  # Borrowing may have changed the giver.
        assert trade
        source, hole = trade
        melds[taker] = _with_card(melds[taker], hole, melds[giver].cards[source])
        melds[giver] = _with_card(melds[giver], source, JOKER)
        return True
    return False


def _find_trade(giver: Meld, taker: Meld) -> tuple[int, int] | None:
    """Return (index of a card in `giver`, index of a hole in `taker` that it fits), or None."""
    for hole, face in enumerate(taker.faces):
        if taker.cards[hole] != JOKER:
            continue
        for source, card in enumerate(giver.cards):
            if has_face(card, face):
                return source, hole
    return None


def _with_card(meld: Meld, index: int, card: Card) -> Meld:
    """Return the meld with one card replaced. A book keeps its jokers last."""
    cards = list(meld.cards)
    cards[index] = card
    if not meld.is_run:
        cards.sort(key=lambda each: each == JOKER)
    return meld._replace(cards=tuple(cards))


def _add_jokers(
    melds: Melds, jokers: list[Card], contract: Contract
) -> tuple[tuple[Partial, ...], Pile]:
    """Put the hand's jokers into holes, and return (a Partial for each meld, the jokers left).

    The melds with fewest holes get them first, so that jokers finish melds where they can.
    """
    holes = [meld.cards.count(JOKER) for meld in melds]
    partials = {}
    for index in sorted(range(len(melds)), key=lambda index: holes[index]):
        share = min(holes[index], contract.most_jokers(len(melds[index].cards)))
        partials[index] = _partial(melds[index], jokers[:share], contract)
        jokers = jokers[share:]
    return tuple(partials[index] for index in range(len(melds))), tuple(jokers)


def _partial(meld: Meld, jokers: list[Card], contract: Contract) -> Partial:
    """Return a meld as a Partial, with these jokers in its holes and the rest lacking.

    They go first where no natural card can, and then in the lowest holes.
    """
    holes = [index for index, card in enumerate(meld.cards) if card == JOKER]
    if contract.wilds:
        holes.sort(key=lambda index: meld.face_at(index) not in contract.wilds)
    joker_at = dict(zip(holes, jokers, strict=False))
    held = []
    lacks = []
    for index, card in enumerate(meld.cards):
        if card != JOKER:
            held.append(card)
        elif index in joker_at:
            held.append(joker_at[index])
        else:
            lacks.append(meld.face_at(index))
    return Partial(meld.is_run, tuple(held), tuple(lacks))
