"""The shape of every bot's turn. A level is a `Style`, which makes the choices within it."""

from collections.abc import Sequence
from functools import reduce
from random import Random

from kcorner.bots.brain import Thinking
from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.legality import (
    going_down,
    laying_off,
    may_take,
    melding,
)
from kcorner.games.liverpool.melds import laid, without
from kcorner.games.liverpool.model import SLIPS, Event, Move, Table
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.suggestions import stuck
from kcorner.games.liverpool.views import View

EXACT_CUT_ODDS = 10


class Style:
    """The yardstick, `greedy`. Every other level starts from it."""

    def __init__(self, thinking: Thinking) -> None:
        self.thinking = thinking

    def takes(self, view: View, card: Card) -> bool:
        return lays_off(view, card) if view.table.is_down(view.seat) else is_nearer(view, card)

    def buys(self, view: View, card: Card) -> bool:
        return False

    def go_down(self, view: View) -> Move | None:
        return next(iter(ways_down(view)), None)

    def lay_off(self, view: View) -> Move | None:
        return suggestions.lay_off_all(view)

    def discard(self, view: View) -> Card:
        return max(idle_cards(view), key=lambda card: (card_cost(view.table.rules, card), card))


def ways_down(view: View, most: int = suggestions.MOST_WAYS) -> list[Move]:
    """Melds aren't lengthened where laying off can do that in the same turn."""
    return suggestions.ways_down(view, not view.table.rules.lay_at_once, most)


def lays_off(view: View, card: Card) -> bool:
    """Whether the card could be laid off, with the help of the hand if need be."""
    return len(stuck(view.table, (*view.hand, card))) <= len(stuck(view.table, view.hand))


def short_with(view: View, *cards: Card) -> int:
    """How many cards short of the contract a hand between turns is, with any card on offer."""
    return nearness((*view.hand, *cards), view.table.contract, len(view.hand) + 1).short


def is_nearer(view: View, card: Card) -> bool:
    return short_with(view, card) < short_with(view)


def lacks_only_size(view: View) -> bool:
    """Whether the hand is too small to go down, and has all that it has room for."""
    buys = bookkeeping.buys_needed(view)
    return buys > 0 and short_with(view) <= max(0, view.table.contract.size - len(view.hand))


def idle_cards(view: View) -> list[Card]:
    """The natural cards that aren't helping; failing those, any that can be spared."""
    down = view.table.is_down(view.seat)
    idle = stuck(view.table, view.hand) if down else bookkeeping.progress(view).spare
    naturals = ([card for card in cards if card != JOKER] for cards in (idle, view.hand))
    return next(filter(None, naturals), [JOKER])


def after(view: View, move: Move) -> View:
    """The view once its seat has taken, tabled or discarded. The turn stays."""
    table = view.table
    hand = view.hand
    events = view.events
    if move.kind in ("down", "meld", "lay"):
        events = events.then(Event(move.kind, move.seat, melds=move.melds, plays=move.plays))
    if move.kind == "take":
        hand = (*hand, table.discards[-1])
        table = table._replace(phase="play", discards=table.discards[:-1])
    elif move.kind == "down":
        melds, hand = going_down(table, hand, move)
        owners = table.owners + (move.seat,) * len(melds)
        table = table._replace(melds=table.melds + melds, owners=owners, just_down=True)
    elif move.kind == "meld":
        table, hand = melding(table, hand, move)
    elif move.kind == "lay":
        melds, hand = laying_off(table, hand, move)
        table = table._replace(melds=melds)
    elif move.kind == "call":
        melds = laid(table.melds, move.plays)
        under = table.discards[:-1]
        table = table._replace(phase="shed", asked=(move.seat,), melds=melds, discards=under)
    elif move.kind == "discard":
        hand = without(hand, move.cards)
    hands = tuple(hand if seat == move.seat else held for seat, held in enumerate(view.hands))
    counts = tuple(len(hand) if seat == move.seat else n for seat, n in enumerate(view.counts))
    return view._replace(table=table, hands=hands, counts=counts, events=events)


def goes_out(view: View, plan: Sequence[Move]) -> bool:
    return bool(view.hand) and not reduce(after, plan, view).hand


def _aim(table: Table, rng: Random) -> int:
    """Each of ten neighbouring depths is as likely, so whatever the slip, one of them is exact."""
    return table.exact_cut + SLIPS[0] * 2 + rng.randrange(EXACT_CUT_ODDS)


def _tabling(view: View, style: Style) -> Move | None:
    if view.table.phase == "call":
        return suggestions.calls(view)[0]
    if view.table.phase != "play":
        return None
    if view.table.is_down(view.seat):
        return suggestions.best_extra_meld(view) or style.lay_off(view)
    return style.go_down(view)


def plan_turn(view: View, style: Style) -> list[Move]:
    table = view.table
    seat = view.seat
    assert seat is not None
    if table.phase == "cut":
        return [Move(seat, "cut", number=_aim(table, style.thinking.rng))]
    if table.phase == "draw":
        takes = may_take(table) and style.takes(view, table.discards[-1])
        return [Move(seat, "take" if takes else "draw")]
    if table.phase == "buy":
        return [Move(seat, "buy" if style.buys(view, table.discards[-1]) else "pass")]
    moves = []
    while view.hand and (move := _tabling(view, style)):
        style.thinking.check()
        moves.append(move)
        view = after(view, move)
    return [*moves, Move(seat, "discard", (style.discard(view),))] if view.hand else moves
