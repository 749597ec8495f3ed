"""Dealing a hand, and what each move does: its draws, forced kings and the next turn.

The public functions are part of the protocol `core.game.Game`, which describes them in full.
Each private step takes a State and returns the next one.
"""

from collections.abc import Container
from functools import lru_cache
from itertools import chain
from random import Random
from typing import NoReturn, TypeVar

from kcorner.core.cards import ACE, KING, PACK, Card
from kcorner.core.dealing import check_dealer, check_hands, check_pack, left_of, next_dealer
from kcorner.core.errors import Illegal
from kcorner.core.events import EventLog
from kcorner.core.game import Standing
from kcorner.games.kings.legality import moves_for, places_for, refusal
from kcorner.games.kings.model import CORNERS, NOWHERE, SIDES, Deal, Event, Move, Pile, State, Table
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.scoring import dealt_in

_Item = TypeVar("_Item")

# This makes an Event, but reuses an equal one, so that a long session holds each event once.
_event = lru_cache(maxsize=4096)(Event)


# Dealing


def shuffle(rules: Rules, standing: Standing, rng: Random) -> Deal:
    """Return the session's next deal. The highest cut deals first."""
    dealer, cuts = next_dealer(standing, dealt_in(rules, standing), PACK, rng, max)
    pack = rng.sample(PACK, len(PACK))
    hands = []
    for size in _hand_sizes(rules, standing):
        hands.append(tuple(pack.pop() for _ in range(size)))
    cross = tuple(pack[: len(SIDES)])
    stock = tuple(pack[len(SIDES) :])
    return Deal(dealer, tuple(hands), cross, stock, cuts)


def start(rules: Rules, standing: Standing, deal: Deal) -> State:
    """Lay out a deal and begin the first turn. Raises Illegal for an impossible deal."""
    seats = dealt_in(rules, standing)
    check_dealer(deal.dealer, deal.cuts, standing, seats)
    check_hands(deal.hands, _hand_sizes(rules, standing))
    if len(deal.cross) != len(SIDES):
        raise Illegal(f"cross needs 4 cards (N E S W), and has {len(deal.cross)}")
    check_pack([*chain(*deal.hands), *deal.cross, *deal.stock], PACK)

    side_piles = tuple((card,) for card in deal.cross)
    corner_piles = ((),) * len(CORNERS)
    table = Table(
        rules=rules,
        standing=standing,
        seats=seats,
        dealer=deal.dealer,
        cuts=deal.cuts,
        piles=side_piles + corner_piles,
        turn=deal.dealer,
        passes=(0,) * len(deal.hands),
        corners=(0,) * len(deal.hands),
    )
    turned_up = [Event("turn up", deal.dealer, deal.cross[side], target=side) for side in SIDES]
    state = State(table, deal.hands, deal.stock, EventLog(turned_up))
    if rules.dealt_kings == "corner":
        state = _corner_dealt_kings(state)
    return _begin_turn(state, left_of(deal.dealer, seats))


def _hand_sizes(rules: Rules, standing: Standing) -> list[int]:
    """Return how many cards each seat is dealt, which is 0 for one that is knocked out."""
    seats = dealt_in(rules, standing)
    return [rules.hand_size if seat in seats else 0 for seat in range(len(standing.totals))]


def _corner_dealt_kings(state: State) -> State:
    """Move each king that was dealt to a side into a corner, and replace it from the stock."""
    for side in SIDES:
        while state.table.piles[side][0].rank == KING:
            state = _move_pile(state, side, _empty_corner(state.table), forced=True)
            card = state.stock[0]
            table = state.table._replace(piles=_with_item(state.table.piles, side, (card,)))
            events = state.events.then(Event("turn up", table.dealer, card, target=side))
            state = State(table, state.hands, state.stock[1:], events)
    return state


# Questions about a position or a move


def to_act(state: State) -> int | None:
    """Return the seat in turn, or None once somebody has gone out."""
    return state.table.turn if state.table.winner is None else None


def chance(state: State, rng: Random) -> NoReturn:
    """Raise Illegal, because CHANCE is never to act in Kings."""
    raise Illegal("after the deal, nothing in Kings is left to chance")


def legal_moves(state: State) -> list[Move]:
    """Return every legal move of the seat in turn."""
    return moves_for(state.table, state.hands[state.table.turn], len(state.stock))


def ends_plan(state: State, move: Move) -> bool:
    """Return whether the move draws or ends the turn. Playing a card drawn to fit ends it too."""
    return move.kind in ("end", "draw") or state.table.must_play_drawn


def opens_turn(state: State, move: Move) -> bool:
    """Return whether the move is the first of its turn."""
    return not (state.table.moved or state.table.must_play_drawn)


def is_pass(state: State, move: Move) -> bool:
    """Return whether the move gives up a turn in which nothing was played."""
    return move.kind in ("end", "draw") and not state.table.moved


def can_take_back(state: State) -> bool:
    """Return whether the last move may be undone, which the rule `undo` allows within a turn."""
    return state.table.rules.undo and state.table.moved and state.table.winner is None


def pending_offers(state: State) -> dict[int, tuple[State, Move]]:
    """Return no seats, because Kings asks nobody anything out of turn."""
    return {}


def coming_offers(state: State) -> dict[int, tuple[State, Move]]:
    """Return no seats, as `pending_offers` does."""
    return {}


def beats_before(state: State, move: Move, people: Container[int]) -> int:
    """Return how many beats to pause before showing a bot's move.

    The end of a turn shows with its last move, and bots' passes in a row show together.
    """
    if move.kind != "end":
        return 1
    if state.table.moved:
        return 0
    last = next(event for event in reversed(state.events) if event.kind not in ("draw", "end"))
    follows_bots_pass = last.kind == "pass" and last.seat not in people
    return 0 if follows_bots_pass else 1


# Making a move


def apply(state: State, move: Move) -> State:
    """Return the state after the move. Raises Illegal with the reason from `legality.refusal`."""
    table = state.table
    if reason := refusal(table, state.hands[table.turn], len(state.stock), move, secret=True):
        raise Illegal(reason)
    if move.kind == "end":
        if not table.moved:
            state = _count_pass(state)
        return _end_turn(state)
    if move.kind == "draw":
        return _draw_until_playable(_count_pass(state))
    if move.card:
        state = _play_card(state, move.card, move.target)
    else:
        state = _move_pile(state, move.source, move.target)
    if table.must_play_drawn:  # Playing the card that was drawn is the whole turn.
        return _end_turn(state)
    return state


def _begin_turn(state: State, seat: int) -> State:
    """Give a seat the turn, with any draw and forced kings that the rules start it with."""
    table = state.table._replace(
        turn=seat, moved=False, must_play_drawn=False, began_without_stock=not state.stock
    )
    state = State(table, state.hands, state.stock, state.events)
    if table.rules.draw == "start":
        state = _draw(state)
    if table.rules.forced_kings:
        state = _force_held_kings(state)
        state = _force_side_kings(state)
    return state


def _end_turn(state: State) -> State:
    """Make any draw that the rules end a turn with, and begin the next unless the hand is won."""
    rules = state.table.rules
    seat = state.table.turn
    if rules.draw != "start" and state.table.winner is None:
        state = _draw(state)
        if rules.forced_kings:
            state = _force_held_kings(state)
    if state.table.winner is not None:
        return state
    state = State(state.table, state.hands, state.stock, state.events.then(_event("end", seat)))
    return _begin_turn(state, left_of(seat, state.table.seats))


def _play_card(state: State, card: Card, target: int, forced: bool = False) -> State:
    """Play a card from the hand of the seat in turn."""
    seat = state.table.turn
    hand = list(state.hands[seat])
    hand.remove(card)
    hands = _with_item(state.hands, seat, tuple(hand))
    return _put_down(state, hands, (card,), NOWHERE, target, forced)


def _move_pile(state: State, source: int, target: int, forced: bool = False) -> State:
    return _put_down(state, state.hands, state.table.piles[source], source, target, forced)


def _put_down(
    state: State, hands: tuple[Pile, ...], cards: Pile, source: int, target: int, forced: bool
) -> State:
    """Put cards on `target`, collect a corner that they finish, and see if the seat has gone out.

    `source` is NOWHERE for a card from the hand, and `hands` must already be without that card.
    """
    table = state.table
    seat = table.turn
    piles = list(table.piles)
    covered = piles[target][-1] if piles[target] else None
    kind = "play" if source == NOWHERE else "move"
    events = [_event(kind, seat, cards[0], source, target, covered, forced)]
    piles[target] += cards
    if source != NOWHERE:
        piles[source] = ()

    corners = table.corners
    if table.rules.scoring == "corners" and target in CORNERS and cards[-1].rank == ACE:
        piles[target] = ()
        corners = _with_item(corners, seat, corners[seat] + 1)
        events.append(_event("collect", seat, target=target))

    winner = None
    if not hands[seat]:
        winner = seat
        events.append(_event("out", seat))

    moved = table.moved or not forced
    table = table._replace(piles=tuple(piles), corners=corners, moved=moved, idle=0, winner=winner)
    return State(table, hands, state.stock, state.events.then(*events))


def _count_pass(state: State) -> State:
    """Record a pass by the seat in turn, without ending the turn."""
    table = state.table
    seat = table.turn
    passes = _with_item(table.passes, seat, table.passes[seat] + 1)
    idle = table.idle + 1 if table.began_without_stock else table.idle
    table = table._replace(passes=passes, idle=idle)
    return State(table, state.hands, state.stock, state.events.then(_event("pass", seat)))


def _draw(state: State) -> State:
    """Give the seat in turn the top card of the stock, if there is one."""
    if not state.stock:
        return state
    seat = state.table.turn
    card = state.stock[0]
    hands = _with_item(state.hands, seat, (*state.hands[seat], card))
    return State(state.table, hands, state.stock[1:], state.events.then(_event("draw", seat, card)))


def _draw_until_playable(state: State) -> State:
    """Draw until a card fits, which the seat must play next. If none does, end the turn."""
    while state.stock:
        card = state.stock[0]
        state = _draw(state)
        if card.rank == KING and state.table.rules.forced_kings:
            return _end_turn(_force_held_kings(state))
        if places_for(card, state.table.piles):
            return state._replace(table=state.table._replace(must_play_drawn=True))
    return _end_turn(state)


def _force_held_kings(state: State) -> State:
    """Play each king in the hand of the seat in turn to a corner."""
    for card in state.hands[state.table.turn]:
        if card.rank == KING:
            state = _play_card(state, card, _empty_corner(state.table), forced=True)
    return state


def _force_side_kings(state: State) -> State:
    """Move each side pile that has a king as its base to a corner, unless the hand is won."""
    for side in SIDES:
        pile = state.table.piles[side]
        if pile and pile[0].rank == KING and state.table.winner is None:
            state = _move_pile(state, side, _empty_corner(state.table), forced=True)
    return state


def _empty_corner(table: Table) -> int:
    """Return the first empty corner. Four kings have four corners, so each always finds one."""
    return next(corner for corner in CORNERS if not table.piles[corner])


def _with_item(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    """Return a copy of a tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])
