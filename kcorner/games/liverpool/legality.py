"""Which moves are allowed, and the reason when one is not.

These functions need only the table and the mover's own hand, so screens and bots call them too.
Each `check_` function raises Illegal with the reason, or returns nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE
from kcorner.core.text import count
from kcorner.games.liverpool.contracts import BOOK_SIZE, RUN_SIZE, Contract
from kcorner.games.liverpool.finder import smallest_ways, ways_using_all
from kcorner.games.liverpool.layoffs import ways_to_lay
from kcorner.games.liverpool.melds import (
    cards_of,
    cards_spent,
    check_contract,
    check_meld,
    check_swaps,
    melds_after,
    plays_for,
    resolve_melds,
    without,
)
from kcorner.games.liverpool.model import IDLE_LAPS, Kind, Meld, Move, Phase, Pile, Table
from kcorner.games.liverpool.presets import Rules
from kcorner.games.liverpool.scoring import dearest_first

WHOLE_HAND = "the whole hand must go down at once"
_NO_NEW_MELDS = "after going down there are no new melds, only lay-offs"

LISTED_WAYS = 4
"""How many ways `moves_for` lists to go down, to make a book or a run, and to lay off a card."""


class _Allowed(NamedTuple):
    """The kinds of move that a phase allows, and the reason for refusing any other."""

    kinds: tuple[Kind, ...]
    refusal: str


_ALLOWED: dict[Phase, _Allowed] = {
    "cut": _Allowed(("cut",), "the pack must be cut first"),
    "slip": _Allowed(("slip",), "the slip of the cut comes next, such as: chance slip 0"),
    "call": _Allowed(("call", "pass"), "the discard fits a meld: call it or pass"),
    "shed": _Allowed(("discard",), "a call ends with one discard"),
    "draw": _Allowed(("take", "draw"), "draw from the stock or take the discard first"),
    "buy": _Allowed(("buy", "pass"), "the discard is on offer: buy it or pass"),
    "remake": _Allowed(("stock",), "the remade stock comes next, such as: chance stock QH 4S …"),
    "play": _Allowed(
        ("down", "meld", "lay", "discard"), "the draw is done: go down, lay off or discard"
    ),
    "over": _Allowed((), "the deal is over"),
}


def check_turn(table: Table, seat: int | None, kind: str) -> None:
    """Check that it is that seat's move, in a phase that allows that kind of move."""
    to_act = table.to_act
    if seat != to_act and to_act is not None and to_act != CHANCE:
        purposes = {"buy": " to buy or pass", "call": " to call or pass", "cut": " to cut"}
        raise Illegal(f"it is seat {to_act + 1}'s turn{purposes.get(table.phase, '')}")
    allowed = _ALLOWED[table.phase]
    if seat != to_act or kind not in allowed.kinds:
        raise Illegal(allowed.refusal)


# Taking, buying and calling a discard


def may_take(table: Table) -> bool:
    """Return whether the discard may be taken. After IDLE_LAPS of only taking, it may not."""
    return table.idle < IDLE_LAPS * table.seats


def buys_left(table: Table, seat: int) -> int | None:
    """Return how many more times a seat may buy in this deal, or None if there is no limit."""
    if table.rules.buys is None:
        return None
    return table.rules.buys - table.bought[seat]


def may_buy(table: Table, seat: int, stock_size: int) -> bool:
    """Return whether a seat isn't down and has a buy left, and the stock has the cards for one."""
    has_a_buy = not table.is_down(seat) and buys_left(table, seat) != 0
    return has_a_buy and stock_size >= table.rules.buy_cards


def buyers(table: Table, stock_size: int) -> tuple[int, ...]:
    """Return the seats that may buy a discard that the seat in turn declines, in asking order."""
    others = [seat for seat in table.seats_after(table.turn) if seat != table.discarder]
    return tuple(seat for seat in others if may_buy(table, seat, stock_size))


def buy_size(rules: Rules) -> int:
    """Return how many cards a buy adds to a hand: the discard, and those from the stock."""
    return 1 + rules.buy_cards


def buys_needed(rules: Rules, contract: Contract, held: int) -> int:
    """Return how often a hand must buy to be big enough to go down.

    `held` is its size between turns. The turn's own draw adds one card.
    """
    missing = contract.size + cards_kept_back(rules, contract) - (held + 1)
    return max(0, ceil(missing / buy_size(rules)))


def callers(table: Table, discarder: int, card: Card) -> tuple[int, ...]:
    """Return the seats that may call "Liverpool!" on a discard, in asking order."""
    if not table.rules.calls or not plays_for(card, table.melds):
        return ()
    return tuple(seat for seat in table.seats_after(discarder) if table.is_down(seat))


# Going down, melding and laying off


def cards_kept_back(rules: Rules, contract: Contract) -> int:
    """Return how many cards may not be tabled: 1 if the last must be discarded, or else 0."""
    return 1 if rules.must_discard and not contract.whole else 0


def keeps_discard(table: Table) -> bool:
    """Return whether a card must be kept back for the discard in this deal."""
    return cards_kept_back(table.rules, table.contract) > 0


def most_tabled(table: Table, hand: Sequence[Card]) -> int:
    """Return how many of a hand's cards may be tabled: all, or all but a discard."""
    return len(hand) - cards_kept_back(table.rules, table.contract)


def may_lay_off(table: Table, seat: int | None) -> bool:
    """Return whether a seat is down, and has waited a turn since if the rules say that it must."""
    return table.is_down(seat) and (table.rules.lay_at_once or not table.just_down)


def check_may_go_down(table: Table, seat: int | None) -> None:
    """Check that a seat has not gone down already."""
    if not table.is_down(seat):
        return
    if table.rules.extra_melds:
        raise Illegal("the contract is down already; table each further meld by itself")
    raise Illegal(_NO_NEW_MELDS)


def check_may_meld(table: Table, seat: int | None) -> None:
    """Check that a seat may table a meld beyond its contract, whatever its cards."""
    if not table.is_down(seat):
        raise Illegal(f"go down with {table.contract} before any other meld")
    if not table.rules.extra_melds:
        raise Illegal(_NO_NEW_MELDS)
    if not may_lay_off(table, seat):
        raise Illegal("extra melds start on the turn after going down")


def check_may_lay_off(table: Table, seat: int | None) -> None:
    """Check that a seat may lay off, whatever its cards."""
    if not table.is_down(seat):
        raise Illegal(f"go down with {table.contract} before laying off")
    if not may_lay_off(table, seat):
        raise Illegal("laying off starts on the turn after going down")


def hand_after(table: Table, hand: Pile, cards: Sequence[Card]) -> Pile:
    """Return the hand without the cards tabled. Raises Illegal if it keeps too many or too few."""
    left = without(hand, cards)
    if left and table.contract.whole:
        raise Illegal(f"{WHOLE_HAND}, and {count(len(left), 'card')} would be left")
    if not left and keeps_discard(table):
        raise Illegal("the last card must be discarded, so keep one back")
    return left


def after_going_down(table: Table, hand: Pile, move: Move) -> tuple[tuple[Meld, ...], Pile]:
    """Check a `down` move, and return (its new melds, the hand after it). Raises Illegal."""
    check_may_go_down(table, move.seat)
    melds = resolve_melds(move, table.contract)
    check_contract(melds, table.contract)
    return melds, hand_after(table, hand, cards_of(melds))


def after_melding(table: Table, hand: Pile, move: Move) -> tuple[Table, Pile]:
    """Check a `meld` move, and return (the table, the hand) after it. Raises Illegal."""
    check_may_meld(table, move.seat)
    if len(move.melds) != 1:
        raise Illegal("table one extra meld at a time")
    [meld] = move.melds
    check_meld(meld, table.contract, runs_allowed=True)
    after = table._replace(melds=(*table.melds, meld), owners=(*table.owners, move.seat))
    return after, hand_after(table, hand, meld.cards)


def after_laying_off(table: Table, hand: Pile, move: Move) -> tuple[tuple[Meld, ...], Pile]:
    """Check a `lay` move, and return (all the table's melds, the hand) after it. Raises Illegal."""
    check_may_lay_off(table, move.seat)
    if not move.plays:
        raise Illegal("a lay-off needs at least one card")
    check_swaps(table.melds, move.plays, table.rules.swaps)
    melds = melds_after(table.melds, move.plays)
    return melds, hand_after(table, hand, cards_spent(table.melds, move.plays))


# Listing moves


def contracts_in(table: Table, hand: Pile) -> Iterator[tuple[Meld, ...]]:
    """Yield the ways for a hand to make the contract, with the fewest cards that are allowed."""
    if table.contract.whole:
        return ways_using_all(hand, table.contract)
    return smallest_ways(dearest_first(table.rules, hand), table.contract, most_tabled(table, hand))


def extra_meld_contracts(table: Table) -> tuple[Contract, Contract]:
    """Return a contract of one book and a contract of one run, for the finder to seek melds by."""
    empty = table.contract._replace(books=(), runs=(), whole=False, long_melds=True)
    return empty._replace(books=(BOOK_SIZE,)), empty._replace(runs=(RUN_SIZE,))


def extra_melds_in(table: Table, hand: Pile) -> Iterator[Meld]:
    """Yield a few of the smallest books and runs in a hand, if the rules allow extra melds."""
    if not table.rules.extra_melds:
        return
    for contract in extra_meld_contracts(table):
        ways = smallest_ways(dearest_first(table.rules, hand), contract, most_tabled(table, hand))
        for melds in islice(ways, LISTED_WAYS):
            yield from melds


def _tabling_moves(table: Table, seat: int, hand: Pile) -> list[Move]:
    """Return a few ways to go down, or once down, a few extra melds and one-card lay-offs."""
    if not table.is_down(seat):
        ways = islice(contracts_in(table, hand), LISTED_WAYS)
        return [Move(seat, "down", melds=melds) for melds in dict.fromkeys(ways)]
    if not may_lay_off(table, seat) or most_tabled(table, hand) <= 0:
        return []
    moves = [Move(seat, "meld", melds=(meld,)) for meld in extra_melds_in(table, hand)]
    for card in dict.fromkeys(hand):
        for plays in islice(ways_to_lay(table.melds, [card], table.rules.swaps), LISTED_WAYS):
            moves.append(Move(seat, "lay", plays=plays))
    return moves


def moves_for(table: Table, seat: int, hand: Pile) -> list[Move]:
    """Return the moves of the seat to act, with only a few of the ways to table its cards."""
    match table.phase:
        case "cut":
            return [Move(seat, "cut", number=depth) for depth in table.cut_depths]
        case "draw":
            draw = Move(seat, "draw")
            return [draw, Move(seat, "take")] if may_take(table) else [draw]
        case "buy":
            return [Move(seat, "pass"), Move(seat, "buy")]
        case "call":
            ways = ways_to_lay(table.melds, table.discards[-1:], swaps="none")
            calls = [Move(seat, "call", plays=plays) for plays in ways]
            return [Move(seat, "pass"), *calls]
    discards = [Move(seat, "discard", (card,)) for card in dict.fromkeys(hand)]
    if table.phase == "shed":
        return discards
    return _tabling_moves(table, seat, hand) + discards
