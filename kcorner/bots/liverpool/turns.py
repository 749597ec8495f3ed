"""The shape of every bot's turn. A level is a `Strategy`, which makes the choices within it."""

from collections.abc import Sequence
from functools import reduce
from random import Random

from kcorner.bots.brain import Thinking
from kcorner.core.cards import Card
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.legality import (
    after_going_down,
    after_laying_off,
    after_melding,
    may_take,
)
from kcorner.games.liverpool.melds import freed_by, melds_after, without
from kcorner.games.liverpool.model import SLIPS, Event, Move, Table, naturals_in
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.suggestions import stuck
from kcorner.games.liverpool.views import View

_CUT_DEPTHS = 10  # A bot aims its cut at one of this many depths, so one cut in ten is exact.


class Strategy:
    """The choices within a turn, made as `greedy` makes them. Each other level overrides some."""

    def __init__(self, thinking: Thinking) -> None:
        self.thinking = thinking

    def takes(self, view: View, card: Card) -> bool:
        """Return whether to take the top discard instead of drawing from the stock."""
        if view.table.is_down(view.seat):
            return could_lay_off(view, card)
        return brings_nearer(view, card)

    def buys(self, view: View, card: Card) -> bool:
        """Return whether to buy the top discard out of turn."""
        return False

    def go_down(self, view: View) -> Move | None:
        """Return the move that tables the contract, or None if the hand doesn't hold it."""
        ways = ways_down(view)
        return ways[0] if ways else None

    def lay_off(self, view: View) -> Move | None:
        """Return a move that lays cards off, or None to lay off no more."""
        return suggestions.lay_off_all(view)

    def discard(self, view: View) -> Card:
        """Return the card that ends the turn."""
        return max(idle_cards(view), key=lambda card: (card_cost(view.table.rules, card), card))


def ways_down(view: View, most: int = suggestions.MOST_WAYS) -> list[Move]:
    """Return the best ways to go down, with melds lengthened unless laying off can follow."""
    lengthen = not view.table.rules.lay_at_once
    return suggestions.ways_down(view, lengthen, most)


def could_lay_off(view: View, card: Card) -> bool:
    """Return whether the seat could lay the card off, with the help of its hand if need be."""
    stuck_with_card = stuck(view.table, (*view.hand, card))
    return len(stuck_with_card) <= len(stuck(view.table, view.hand))


def cards_short(view: View, *extra: Card) -> int:
    """Return how many cards short of the contract a hand is between turns, given any extra."""
    return nearness((*view.hand, *extra), view.table.contract, len(view.hand) + 1).short


def brings_nearer(view: View, card: Card) -> bool:
    """Return whether the card would bring the hand nearer to the contract."""
    return cards_short(view, card) < cards_short(view)


def lacks_only_size(view: View) -> bool:
    """Return whether the hand is too small to go down, though every card that it has is useful."""
    if not bookkeeping.buys_needed(view):
        return False
    missing_cards = max(0, view.table.contract.size - len(view.hand))
    return cards_short(view) <= missing_cards


def idle_cards(view: View) -> list[Card]:
    """Return the natural cards that aren't helping, or else every natural card, or else all."""
    if view.table.is_down(view.seat):
        idle = stuck(view.table, view.hand)
    else:
        idle = bookkeeping.progress(view).spare
    for cards in (idle, view.hand):
        if naturals := naturals_in(cards):
            return naturals
    return list(view.hand)


def _table_and_hand_after(
    table: Table, hand: tuple[Card, ...], move: Move
) -> tuple[Table, tuple[Card, ...]]:
    """Apply a move only so far as the rest of the turn's planning needs.

    A discard leaves the hand, but doesn't join the pile. A draw, a buy and a pass change nothing.
    """
    match move.kind:
        case "take":
            hand = (*hand, table.discards[-1])
            table = table._replace(phase="play", discards=table.discards[:-1])
        case "down":
            melds, hand = after_going_down(table, hand, move)
            owners = table.owners + (move.seat,) * len(melds)
            table = table._replace(melds=table.melds + melds, owners=owners, just_down=True)
        case "meld":
            table, hand = after_melding(table, hand, move)
        case "lay":
            melds, hand = after_laying_off(table, hand, move)
            table = table._replace(melds=melds)
        case "call":
            melds = melds_after(table.melds, move.plays)
            discards = table.discards[:-1]
            table = table._replace(phase="shed", asked=(move.seat,), melds=melds, discards=discards)
        case "discard":
            hand = without(hand, move.cards)
    return table, hand


def after(view: View, move: Move) -> View:
    """Return the view once its seat has taken, called, tabled or discarded, in the same turn."""
    table, hand = _table_and_hand_after(view.table, view.hand, move)
    events = view.events
    if move.kind in ("down", "meld", "lay"):
        freed = freed_by(view.table.melds, move.plays)
        event = Event(move.kind, move.seat, melds=move.melds, plays=move.plays, freed=freed)
        events = events.then(event)
    hands = list(view.hands)
    counts = list(view.counts)
    hands[move.seat] = hand
    counts[move.seat] = len(hand)
    return view._replace(table=table, hands=tuple(hands), counts=tuple(counts), events=events)


def goes_out(view: View, plan: Sequence[Move]) -> bool:
    """Return whether the plan empties the seat's hand."""
    return bool(view.hand) and not reduce(after, plan, view).hand


def _cut_depth(table: Table, rng: Random) -> int:
    """Return how deep to aim a cut of the pack.

    A cut lands a few cards off its aim, at random. However far off, exactly one of the depths
    that are chosen from would land on the exact cut.
    """
    shallowest = table.exact_cut + 2 * SLIPS[0]
    return shallowest + rng.randrange(_CUT_DEPTHS)


def _next_tabling(view: View, strategy: Strategy) -> Move | None:
    """Return the next move that puts cards on the table, or None if it is time to discard."""
    if view.table.phase == "call":
        return suggestions.calls(view)[0]
    if view.table.phase != "play":
        return None
    if view.table.is_down(view.seat):
        return suggestions.best_extra_meld(view) or strategy.lay_off(view)
    return strategy.go_down(view)


def _plan_melds_then_discard(view: View, seat: int, strategy: Strategy) -> list[Move]:
    """Return the strategy's melds and lay-offs, and then a discard if any card is left."""
    moves = []
    while view.hand:
        move = _next_tabling(view, strategy)
        if move is None:
            moves.append(Move(seat, "discard", (strategy.discard(view),)))
            break
        strategy.thinking.check()
        moves.append(move)
        view = after(view, move)
    return moves


def plan_turn(view: View, strategy: Strategy) -> list[Move]:
    """Return the seat's moves, up to the first that shows it a card or passes the play on."""
    table = view.table
    seat = view.seat
    assert seat is not None
    if table.phase == "cut":
        return [Move(seat, "cut", number=_cut_depth(table, strategy.thinking.rng))]
    if table.phase == "draw":
        takes = may_take(table) and strategy.takes(view, table.discards[-1])
        return [Move(seat, "take" if takes else "draw")]
    if table.phase == "buy":
        buys = strategy.buys(view, table.discards[-1])
        return [Move(seat, "buy" if buys else "pass")]
    return _plan_melds_then_discard(view, seat, strategy)
