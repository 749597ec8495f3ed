"""Ready-made moves to go down, meld, lay off and call, worked out from a view alone.

`ways_down`, `lay_off_all`, `best_extra_meld` and `calls` choose the cards themselves, and return
nothing if there is no such move. `go_down_with`, `meld_with` and `lay_offs` take the cards that a
player picked, in any order, and raise Illegal with the reason if those cards make no move.

Lists of moves come best first. The best leaves the fewest cards that are **stuck**, meaning that
they could not be laid off afterwards, and then the cheapest.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from kcorner.core.cards import Card, labels
from kcorner.core.errors import Illegal
from kcorner.core.text import count, listing
from kcorner.games.liverpool import legality, scoring
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.finder import Melds, Nearness, nearness, smallest_ways, ways_using_all
from kcorner.games.liverpool.layoffs import (
    MAX_STEPS,
    Plays,
    most_cards_laid,
    most_laid,
    ways_to_lay,
)
from kcorner.games.liverpool.melds import (
    NEEDS_GAP,
    cards_of,
    cards_spent,
    face_name,
    joker_rule,
    melds_after,
    run_extensions,
    touch,
    without,
)
from kcorner.games.liverpool.model import Move, Pile, Play, Table, naturals_in, wilds_in
from kcorner.games.liverpool.placing import shapes
from kcorner.games.liverpool.views import View

MOST_WAYS = 8
"""The most ways to go down, or to make an extra meld, that are offered."""

_PER_CARD = 1000  # Added to each card's cost, so that laying off more cards beats dearer ones.
_SMALL_HAND = 20  # A hand with more cards than this gets less searching.
_MOST_SHAPES_EXPLAINED = 40  # With more shapes than this, finding the exact fault takes too long.
_MOST_LAY_OFFS_RANKED = 40
_STEPS_TO_RANK = 8  # Ranking many ways can afford only a short search of each one's lay-offs.


class _Burden(NamedTuple):
    """The number and cost of the cards that a hand is stuck with. Less is better."""

    cards: int
    cost: int


# Going down


def ways_down(view: View, lengthen: bool = True, most: int = MOST_WAYS) -> list[Move]:
    """Return up to `most` ways for the hand to go down, even if it is not the seat's move.

    With `lengthen`, if the rules allow long melds, each meld has every natural card that it takes.
    """
    table = view.table
    hand = view.hand
    if view.seat is None or table.is_down(view.seat):
        return []
    if table.contract.whole and len(hand) <= table.contract.cards:
        return []  # The hand has yet to draw a card, which must go down too.
    ways = _rank_melds(table, hand, legality.contracts_in(table, hand), most)[:most]
    if ways and lengthen and table.rules.long_melds:
        way_out = _way_out_with_joker(table, hand, best=ways[0])
        ways = [_lengthen(table, hand, way) for way in ways]
        if way_out:
            ways.insert(0, way_out)
    distinct = {_ignoring_order(way): way for way in ways}
    return [Move(view.seat, "down", melds=way) for way in distinct.values()][:most]


def go_down_with(view: View, cards: Sequence[Card]) -> list[Move]:
    """Return the ways to go down with exactly these cards. Raises Illegal if there is none."""
    table = view.table
    legality.check_turn(table, view.seat, "down")
    legality.check_may_go_down(table, view.seat)
    left = without(view.hand, cards)
    ways = []
    if _has_allowed_size(cards, table.contract):
        ways = _rank_melds(table, view.hand, ways_using_all(cards, table.contract))
    if not ways:
        raise Illegal(_why_not_down(table, cards))
    if left and table.contract.whole:
        raise Illegal(f"{legality.WHOLE_HAND}, and {_name_cards(left)} would be left")
    legality.hand_after(table, view.hand, cards)  # This raises if a discard must be kept back.
    return [Move(table.turn, "down", melds=way) for way in ways[:MOST_WAYS]]


def _has_allowed_size(cards: Sequence[Card], contract: Contract) -> bool:
    return contract.any_length or len(cards) == contract.size


def _ignoring_order(melds: Melds) -> object:
    """Return a key that is equal for two ways that differ only in the order of melds or cards."""
    return tuple(sorted((meld.low, meld.suit, *sorted(meld.cards)) for meld in melds))


def _left_after(hand: Pile, melds: Melds) -> Pile:
    """Return the hand without the cards of those melds."""
    return without(hand, cards_of(melds))


def _rank_melds(
    table: Table, hand: Pile, ways: Iterable[Melds], most: int = MOST_WAYS
) -> list[Melds]:
    """Return the first few ways to table melds, best first: enough to choose `most` from."""

    def rank(melds: Melds) -> tuple[_Burden, int]:
        left = _left_after(hand, melds)
        return _burden(table, table.melds + melds, left), scoring.hand_cost(table.rules, left)

    remaining = iter(ways)
    first = next(remaining, None)
    if first is None:
        return []
    if not _left_after(hand, first):  # The hand goes out, so the choice doesn't matter.
        return [first]
    limit = 2 * most if len(hand) <= _SMALL_HAND else most
    candidates = islice(chain([first], remaining), limit)
    return sorted(dict.fromkeys(candidates), key=rank)


def _lengthen(table: Table, hand: Pile, melds: Melds) -> Melds:
    """Return new melds with every other natural card of the hand that they take added to them.

    This stops short of making two runs touch, or of using a card that must be kept to discard.
    """
    left = list(_left_after(hand, melds))
    # Runs go first, since a book can use whatever suits they leave.
    runs_first = sorted(range(len(melds)), key=lambda index: not melds[index].is_run)
    for index in runs_first:
        meld = melds[index]
        of_rank = tuple(card for card in left if card.rank == meld.low)
        extensions = run_extensions(meld) if meld.is_run else (of_rank,)
        for extension in extensions:
            for card in extension:
                if card not in left or legality.most_tabled(table, left) <= 0:
                    break
                longer = melds_after(melds, [Play(card, index)])
                if any(touch(longer[index], other) for other in longer):
                    break
                melds = longer
                left.remove(card)
    return melds


def _way_out_with_joker(table: Table, hand: Pile, best: Melds) -> Melds | None:
    """Return long melds that leave only a discard, if the `best` short melds leave a joker.

    `_lengthen` can't find these, because it adds only natural cards.
    """
    if not wilds_in(_left_after(hand, best)) or len(hand) > _SMALL_HAND:
        return None
    for discard in dict.fromkeys(hand):
        if way := next(ways_using_all(without(hand, [discard]), table.contract), None):
            return way
    return None


# Laying off, extra melds and calls


def lay_offs(view: View, cards: Sequence[Card]) -> list[Move]:
    """Return the ways to lay off all these cards, swaps included. Raises Illegal if there is none.

    Ways that leave the same table to play on come once, so one way means that there is no choice.
    """
    table = view.table
    legality.check_turn(table, view.seat, "lay")
    legality.check_may_lay_off(table, view.seat)
    if not cards:
        raise Illegal("pick a card to lay off")
    left = without(view.hand, cards)
    ways = _rank_plays(table, left, ways_to_lay(table.melds, cards, table.rules.swaps))
    if not ways:
        most = most_cards_laid(table.melds, cards, table.rules.swaps)
        misfits = without(cards, cards_spent(table.melds, most))
        verb = "fits" if len(misfits) == 1 else "fit"
        raise Illegal(f"{_name_cards(misfits)} {verb} no meld")
    legality.hand_after(table, view.hand, cards)  # This raises if a discard must be kept back.
    return [Move(table.turn, "lay", plays=plays) for plays in ways]


def lay_off_all(view: View) -> Move | None:
    """Return one move that lays off as much as possible, or None if nothing can be laid off now."""
    table = view.table
    hand = view.hand
    if not _may_lay_off_now(view):
        return None
    plays = _most_laid(table, table.melds, hand, MAX_STEPS)
    if legality.keeps_discard(table) and len(cards_spent(table.melds, plays)) == len(hand):
        all_but_one = _lay_all_but_one(table, hand)
        plays = plays[:-1] if all_but_one is None else all_but_one
    return Move(table.turn, "lay", plays=plays) if plays else None


def meld_with(view: View, cards: Sequence[Card]) -> list[Move]:
    """Return the ways to make one extra meld of just these cards. Raises Illegal if none."""
    table = view.table
    legality.check_turn(table, view.seat, "meld")
    legality.check_may_meld(table, view.seat)
    book, run = legality.extra_meld_contracts(table)
    books_and_runs = chain(ways_using_all(cards, book), ways_using_all(cards, run))
    ways = _rank_melds(table, view.hand, books_and_runs)
    if not ways:
        if _has_too_many_jokers(cards, book) or _has_too_many_jokers(cards, run):
            raise Illegal(joker_rule(table.contract))
        verb = "is" if len(cards) == 1 else "make"
        raise Illegal(f"{_name_cards(cards)} {verb} no book or run")
    legality.hand_after(table, view.hand, cards)  # This raises if a discard must be kept back.
    return [Move(table.turn, "meld", melds=way) for way in ways[:MOST_WAYS]]


def best_extra_meld(view: View) -> Move | None:
    """Return the extra meld that leaves least stuck, or None if laying off alone does as well."""
    table = view.table
    hand = view.hand
    if not _may_lay_off_now(view):
        return None

    def burden_after(melds: Melds) -> _Burden:
        with_melds = table._replace(melds=table.melds + melds)
        return _weigh(table, stuck(with_melds, _left_after(hand, melds), _STEPS_TO_RANK))

    ways: list[Melds] = [(meld,) for meld in legality.extra_melds_in(table, hand)]
    if not ways:
        return None
    best = min(ways, key=burden_after)
    if burden_after(best) >= _burden(table, table.melds, hand):
        return None
    longer = _lengthen(table, hand, best)
    return Move(table.turn, "meld", melds=min(longer, best, key=burden_after))


def calls(view: View) -> list[Move]:
    """Return the ways to call "Liverpool!" on the discard, or none unless the seat is asked."""
    by_plays = {move.plays: move for move in view.legal_moves() if move.kind == "call"}
    return [by_plays[plays] for plays in _rank_plays(view.table, view.hand, by_plays)]


def stuck(table: Table, hand: Pile, steps: int = MAX_STEPS) -> Pile:
    """Return the cards of a hand that can't be laid off, or go in an extra meld if those count."""
    left = _not_laid(table, table.melds, hand, steps)
    if not left or not table.rules.extra_melds:
        return left
    # A joker that could be laid off may do more good in a new meld.
    laid_jokers = without(wilds_in(hand), wilds_in(left))
    no_discard_kept = table._replace(rules=table.rules._replace(must_discard=False))
    meld = next(legality.extra_melds_in(no_discard_kept, left + laid_jokers), None)
    if meld is None:
        return left
    with_meld = table._replace(melds=(*table.melds, meld))
    return min(left, stuck(with_meld, without(hand, meld.cards), steps), key=len)


def _may_lay_off_now(view: View) -> bool:
    table = view.table
    return view.acting and table.phase == "play" and legality.may_lay_off(table, view.seat)


def _most_laid(table: Table, melds: Melds, hand: Pile, steps: int) -> Plays:
    """Return the plays that lay off the most cards on these melds, and of those the dearest."""

    def worth(card: Card) -> int:
        return _PER_CARD + scoring.card_cost(table.rules, card)

    return most_laid(melds, hand, worth, table.rules.swaps, steps)


def _lay_all_but_one(table: Table, hand: Pile) -> Plays | None:
    """Return plays that lay off the whole hand but for one card to discard, or None."""
    for discard in dict.fromkeys(hand):
        plays = _most_laid(table, table.melds, without(hand, [discard]), MAX_STEPS)
        if len(cards_spent(table.melds, plays)) == len(hand) - 1:
            return plays
    return None


def _not_laid(table: Table, melds: Melds, hand: Pile, steps: int) -> Pile:
    """Return the cards that are left after laying off as much as possible on these melds."""
    return without(hand, cards_spent(melds, _most_laid(table, melds, hand, steps)))


def _weigh(table: Table, cards: Pile) -> _Burden:
    return _Burden(len(cards), scoring.hand_cost(table.rules, cards))


def _burden(table: Table, melds: Melds, hand: Pile) -> _Burden:
    """Return a quick estimate of what a hand could not lay off on these melds."""
    return _weigh(table, _not_laid(table, melds, hand, _STEPS_TO_RANK))


def _rank_plays(table: Table, left: Pile, ways: Iterable[Plays]) -> list[Plays]:
    """Return the first few ways to lay off, best first for the cards `left` in the hand.

    Ties go to fewer plays, and then to books over runs. With no card left, any one way will do.
    """

    def rank(plays: Plays) -> tuple[_Burden, int, int]:
        on_runs = sum(1 for play in plays if table.melds[play.meld].is_run)
        return _burden(table, melds_after(table.melds, plays), left), len(plays), on_runs

    limit = _MOST_LAY_OFFS_RANKED if left else 1
    return sorted(islice(ways, limit), key=rank)


# Explaining a refusal


def _name_cards(cards: Sequence[Card]) -> str:
    """List cards for a message, cut short if there are more than five."""
    if len(cards) <= 5:
        return listing(cards)
    return listing([*cards[:4], f"{len(cards) - 4} more"])


def _has_too_many_jokers(cards: Sequence[Card], contract: Contract) -> bool:
    """Return whether cards that don't make the contract would, but for the rule `wild_limit`."""
    return any(ways_using_all(cards, contract._replace(wild_limit="any")))


def _why_not_down(table: Table, cards: Sequence[Card]) -> str:
    """Explain why a player can't go down with exactly these cards."""
    contract = table.contract
    jokers = len(wilds_in(cards))
    naturals = len(cards) - jokers
    if naturals < contract.melds <= jokers:  # Some meld would be all jokers.
        return joker_rule(contract)
    if contract.any_length and len(shapes(contract, cards, len(cards))) > _MOST_SHAPES_EXPLAINED:
        return f"these {len(cards)} cards don't make {contract}"
    if _has_allowed_size(cards, contract):
        if any(ways_using_all(cards, contract, may_touch=True)):
            return f"the runs would touch; {NEEDS_GAP}"
        if _has_too_many_jokers(cards, contract):
            return joker_rule(contract)

    # A whole contract is also short when its melds are all there, but some cards fit none of them.
    near = nearness(cards, contract, len(cards))
    has_the_melds = near.short == 0 or (contract.whole and nearness(cards, contract).short == 0)
    if not has_the_melds:
        return f"{count(near.short, 'card')} short of {contract}: {describe_needs(near)}"
    if not contract.any_length:
        return f"go down with exactly {contract.size} cards: leave out {_name_cards(near.spare)}"
    misfits = _misfits(table, tuple(cards), near)
    verb = "has" if len(misfits) == 1 else "have"
    return f"{_name_cards(misfits)} {verb} no place in {contract}"


def _misfits(table: Table, cards: Pile, near: Nearness) -> Pile:
    """Return the cards to blame when some cards make the contract, but don't all fit its melds."""
    misfits = near.spare
    if not table.contract.whole:
        smallest = next(smallest_ways(cards, table.contract, len(cards)))
        left = _left_after(cards, _lengthen(table, cards, smallest))
        if left:
            misfits = left
    naturals = tuple(naturals_in(misfits))
    return naturals if naturals else misfits


def describe_needs(near: Nearness) -> str:
    """Say what the partial melds still need: "J♠ J♥ needs a jack; 1 run is missing"."""
    needs = []
    missing_books: list[int] = []  # The sizes of the melds that have no natural card yet.
    missing_runs: list[int] = []
    for is_run, cards, lacks in near.partials:
        if not lacks:
            continue
        if not naturals_in(cards):
            sizes = missing_runs if is_run else missing_books
            sizes.append(len(cards) + len(lacks))
        elif is_run:
            needs.append(f"{labels(cards)} needs {listing(lacks)}")
        elif len(lacks) == 1:
            needs.append(f"{labels(cards)} needs {face_name(lacks[0])}")
        else:
            needs.append(f"{labels(cards)} needs {len(lacks)} more")
    if missing_books or missing_runs:
        books = tuple(sorted(missing_books, reverse=True))
        runs = tuple(sorted(missing_runs, reverse=True))
        missing = Contract(cards=0, books=books, runs=runs)
        verb = "is" if missing.melds == 1 else "are"
        needs.append(f"{missing} {verb} missing")
    return "; ".join(needs)
