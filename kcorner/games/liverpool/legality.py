"""What may be done, judged from the table and the mover's own hand."""

from collections.abc import Iterator, Sequence
from itertools import islice

from kcorner.core.cards import Card
from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE
from kcorner.core.text import count
from kcorner.games.liverpool.contracts import BOOK_SIZE, RUN_SIZE, Contract
from kcorner.games.liverpool.finder import least_ways, whole_ways
from kcorner.games.liverpool.layoffs import ways_to_lay
from kcorner.games.liverpool.melds import (
    check_contract,
    check_meld,
    check_swaps,
    decided,
    laid,
    plays_for,
    spent,
    without,
)
from kcorner.games.liverpool.model import IDLE_LAPS, Meld, Move, Phase, Pile, Table
from kcorner.games.liverpool.presets import Rules

WHOLE_HAND = "the whole hand must go down at once"
_NO_NEW_MELDS = "after going down there are no new melds, only lay-offs"
LISTED_WAYS = 4
"""How many ways `moves_for` lists to go down, to make a book or a run, and to lay off a card."""

_PHASES: dict[Phase, tuple[tuple[str, ...], str]] = {
    "cut": (("cut",), "the pack must be cut first"),
    "slip": (("slip",), "the slip of the cut comes next, such as: chance slip 0"),
    "call": (("call", "pass"), "the discard fits a meld: call it or pass"),
    "shed": (("discard",), "a call ends with one discard"),
    "draw": (("take", "draw"), "draw from the stock or take the discard first"),
    "buy": (("buy", "pass"), "the discard is on offer: buy it or pass"),
    "remake": (("stock",), "the remade stock comes next, such as: chance stock QH 4S …"),
    "play": (("down", "meld", "lay", "discard"), "the draw is done: go down, lay off or discard"),
    "over": ((), "the deal is over"),
}


def check_turn(table: Table, seat: int | None, kind: str) -> None:
    """It must be that seat's move, in a phase that has moves of that kind."""
    kinds, due = _PHASES[table.phase]
    actor = table.to_act
    if seat != actor and actor is not None and actor != CHANCE:
        waiting = {"buy": " to buy or pass", "call": " to call or pass", "cut": " to cut"}
        raise Illegal(f"it is seat {actor + 1}'s turn{waiting.get(table.phase, '')}")
    if seat != actor or kind not in kinds:
        raise Illegal(due)


def buys_left(table: Table, seat: int) -> int | None:
    """None where there is no limit."""
    return None if table.rules.buys is None else table.rules.buys - table.bought[seat]


def buyers(table: Table, stock_size: int) -> tuple[int, ...]:
    """Who is asked, in order, once the seat in turn declines the discard."""
    return tuple(
        seat
        for seat in table.after(table.turn)
        if stock_size and seat != table.discarder
        if not table.is_down(seat) and buys_left(table, seat) != 0
    )


def callers(table: Table, discarder: int, card: Card) -> tuple[int, ...]:
    """Who is asked, in order, whether to call a discard."""
    if not (table.rules.calls and plays_for(card, table.melds)):
        return ()
    return tuple(seat for seat in table.after(discarder) if table.is_down(seat))


def may_take(table: Table) -> bool:
    return table.idle < IDLE_LAPS * table.seats


def _keeps_discard(rules: Rules, contract: Contract) -> bool:
    return rules.must_discard and not contract.whole


def keeps_discard(table: Table) -> bool:
    """Whether a card must be kept back for the discard."""
    return _keeps_discard(table.rules, table.contract)


def buys_needed(rules: Rules, contract: Contract, held: int) -> int:
    """How often a hand of that many cards between turns must buy, to be big enough to go down."""
    lacks = contract.size + _keeps_discard(rules, contract) - (held + 1)
    return max(0, (lacks + 1) // 2)


def may_lay_off(table: Table, seat: int | None) -> bool:
    return table.is_down(seat) and (table.rules.lay_at_once or not table.just_down)


def check_may_go_down(table: Table, seat: int | None) -> None:
    if table.is_down(seat):
        if table.rules.extra_melds:
            raise Illegal("the contract is down already; table each further meld by itself")
        raise Illegal(_NO_NEW_MELDS)


def check_may_meld(table: Table, seat: int | None) -> None:
    if not table.is_down(seat):
        raise Illegal(f"go down with {table.contract} before any other meld")
    if not table.rules.extra_melds:
        raise Illegal(_NO_NEW_MELDS)
    if not may_lay_off(table, seat):
        raise Illegal("extra melds start on the turn after going down")


def check_may_lay_off(table: Table, seat: int | None) -> None:
    if not table.is_down(seat):
        raise Illegal(f"go down with {table.contract} before laying off")
    if not may_lay_off(table, seat):
        raise Illegal("laying off starts on the turn after going down")


def hand_after(table: Table, hand: Pile, cards: Sequence[Card]) -> Pile:
    """What is left once the cards are tabled. Raises Illegal if that may not be left."""
    left = without(hand, cards)
    if left and table.contract.whole:
        raise Illegal(f"{WHOLE_HAND}, and {count(len(left), 'card')} would be left")
    if not left and keeps_discard(table):
        raise Illegal("the last card must be discarded, so keep one back")
    return left


def going_down(table: Table, hand: Pile, move: Move) -> tuple[tuple[Meld, ...], Pile]:
    """The new melds and the hand after going down. Raises Illegal."""
    check_may_go_down(table, move.seat)
    melds = decided(move, table.contract)
    check_contract(melds, table.contract)
    return melds, hand_after(table, hand, [card for meld in melds for card in meld.cards])


def melding(table: Table, hand: Pile, move: Move) -> tuple[Table, Pile]:
    """The table and the hand after an extra meld. Raises Illegal."""
    check_may_meld(table, move.seat)
    if len(move.melds) != 1:
        raise Illegal("table one extra meld at a time")
    check_meld(move.melds[0], table.contract, runs=True)
    grown = table._replace(melds=table.melds + move.melds, owners=(*table.owners, move.seat))
    return grown, hand_after(table, hand, move.melds[0].cards)


def laying_off(table: Table, hand: Pile, move: Move) -> tuple[tuple[Meld, ...], Pile]:
    """The melds and the hand after a lay-off. Raises Illegal."""
    check_may_lay_off(table, move.seat)
    if not move.plays:
        raise Illegal("a lay-off needs at least one card")
    check_swaps(table.melds, move.plays, table.rules.swaps)
    return laid(table.melds, move.plays), hand_after(table, hand, spent(move.plays))


def contracts_in(table: Table, hand: Pile) -> Iterator[tuple[Meld, ...]]:
    """Ways to go down with that hand: with all of it if the contract says so, or else the least."""
    if table.contract.whole:
        return whole_ways(hand, table.contract)
    return least_ways(hand, table.contract, len(hand) - keeps_discard(table))


def single_melds(table: Table) -> tuple[Contract, Contract]:
    """An extra book and an extra run, each as a contract of its own for the finder."""
    bare = table.contract._replace(books=(), runs=(), whole=False, long_melds=True)
    return bare._replace(books=(BOOK_SIZE,)), bare._replace(runs=(RUN_SIZE,))


def extra_melds_in(table: Table, hand: Pile) -> Iterator[Meld]:
    """A few books and runs of least size, if the rules allow extra melds."""
    for contract in single_melds(table) if table.rules.extra_melds else ():
        for (meld,) in islice(
            least_ways(hand, contract, len(hand) - keeps_discard(table)), LISTED_WAYS
        ):
            yield meld


def _tabling_moves(table: Table, seat: int, hand: Pile) -> list[Move]:
    if not table.is_down(seat):
        ways = islice(contracts_in(table, hand), LISTED_WAYS)
        return [Move(seat, "down", melds=melds) for melds in dict.fromkeys(ways)]
    if not may_lay_off(table, seat) or len(hand) <= keeps_discard(table):
        return []
    return [Move(seat, "meld", melds=(meld,)) for meld in extra_melds_in(table, hand)] + [
        Move(seat, "lay", plays=plays)
        for card in dict.fromkeys(hand)
        for plays in islice(ways_to_lay(table.melds, [card], table.rules.swaps), LISTED_WAYS)
    ]


def moves_for(table: Table, seat: int, hand: Pile) -> list[Move]:
    """The moves of the seat to act, with a few of the ways to go down and to lay off each card."""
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
            return [Move(seat, "pass"), *(Move(seat, "call", plays=plays) for plays in ways)]
    discards = [Move(seat, "discard", (card,)) for card in dict.fromkeys(hand)]
    return discards if table.phase == "shed" else _tabling_moves(table, seat, hand) + discards
