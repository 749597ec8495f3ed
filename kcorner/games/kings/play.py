"""What a move does, with all that follows from it: draws, forced kings and the next turn."""

from functools import lru_cache
from random import Random
from typing import NoReturn, TypeVar

from kcorner.core.cards import ACE, KING, Card
from kcorner.core.dealing import left_of
from kcorner.core.errors import Illegal
from kcorner.games.kings.legality import moves_for, places_for, refusal
from kcorner.games.kings.model import CORNERS, NOWHERE, SIDES, Event, Move, Pile, State

_Item = TypeVar("_Item")

_event = lru_cache(maxsize=4096)(Event)  # A long session then holds each event once.


def to_act(state: State) -> int | None:
    return state.table.turn if state.table.winner is None else None


def chance(state: State, rng: Random) -> NoReturn:
    raise Illegal("after the deal, nothing in Kings is left to chance")


def legal_moves(state: State) -> list[Move]:
    return moves_for(state.table, state.hands[state.table.turn], len(state.stock))


def closes(state: State, move: Move) -> bool:
    return move.kind in ("end", "draw") or state.table.must_play_drawn


def opens_turn(state: State, move: Move) -> bool:
    return not (state.table.moved or state.table.must_play_drawn)


def is_pass(state: State, move: Move) -> bool:
    return move.kind in ("end", "draw") and not state.table.moved


def can_take_back(state: State) -> bool:
    return state.table.rules.undo and state.table.moved and state.table.winner is None


def apply(state: State, move: Move) -> State:
    table = state.table
    if reason := refusal(table, state.hands[table.turn], len(state.stock), move, secret=True):
        raise Illegal(reason)
    if move.kind == "end":
        return _end_turn(state if table.moved else _pass(state))
    if move.kind == "draw":
        return _draw_until_playable(_pass(state))
    if move.card:
        state = _play(state, move.card, move.target)
    else:
        state = move_pile(state, move.source, move.target)
    return _end_turn(state) if table.must_play_drawn else state


def begin_turn(state: State, seat: int) -> State:
    table = state.table._replace(
        turn=seat, moved=False, must_play_drawn=False, began_dry=not state.stock
    )
    state = State(table, state.hands, state.stock, state.events)
    if table.rules.draw == "start":
        state = _draw(state)
    if table.rules.forced_kings:
        state = _force_held_kings(state)
        for side in SIDES:
            pile = state.table.piles[side]
            if pile and pile[0].rank == KING and state.table.winner is None:
                state = move_pile(state, side, free_corner(state.table.piles), forced=True)
    return state


def free_corner(piles: tuple[Pile, ...]) -> int:
    """There are four kings and four corners, so a king outside them always finds one."""
    return next(corner for corner in CORNERS if not piles[corner])


def move_pile(state: State, source: int, target: int, forced: bool = False) -> State:
    return _land(state, state.hands, state.table.piles[source], source, target, forced)


def put(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _play(state: State, card: Card, target: int, forced: bool = False) -> State:
    seat = state.table.turn
    hand = state.hands[seat]
    at = hand.index(card)
    hands = put(state.hands, seat, hand[:at] + hand[at + 1 :])
    return _land(state, hands, (card,), NOWHERE, target, forced)


def _land(
    state: State, hands: tuple[Pile, ...], cards: Pile, source: int, target: int, forced: bool
) -> State:
    """Put cards on a place, and see whether that finishes a corner or the hand."""
    table = state.table
    seat = table.turn
    corners = table.corners
    piles = list(table.piles)
    onto = piles[target][-1] if piles[target] else None
    events = [
        _event(
            "play" if source == NOWHERE else "move", seat, cards[0], source, target, onto, forced
        )
    ]
    piles[target] += cards
    if source != NOWHERE:
        piles[source] = ()
    if table.rules.scoring == "corners" and target in CORNERS and cards[-1].rank == ACE:
        piles[target] = ()
        corners = put(corners, seat, corners[seat] + 1)
        events.append(_event("collect", seat, target=target))
    winner = None if hands[seat] else seat
    if winner is not None:
        events.append(_event("out", seat))
    table = table._replace(
        piles=tuple(piles), corners=corners, moved=table.moved or not forced, idle=0, winner=winner
    )
    return State(table, hands, state.stock, state.events.then(*events))


def _pass(state: State) -> State:
    table = state.table
    table = table._replace(
        passes=put(table.passes, table.turn, table.passes[table.turn] + 1),
        idle=table.idle + table.began_dry,
    )
    return State(table, state.hands, state.stock, state.events.then(_event("pass", table.turn)))


def _draw(state: State) -> State:
    if not state.stock:
        return state
    seat = state.table.turn
    card = state.stock[0]
    hands = put(state.hands, seat, (*state.hands[seat], card))
    return State(state.table, hands, state.stock[1:], state.events.then(_event("draw", seat, card)))


def _force_held_kings(state: State) -> State:
    for card in state.hands[state.table.turn]:
        if card.rank == KING:
            state = _play(state, card, free_corner(state.table.piles), forced=True)
    return state


def _draw_until_playable(state: State) -> State:
    while state.stock:
        card = state.stock[0]
        state = _draw(state)
        if card.rank == KING and state.table.rules.forced_kings:
            return _end_turn(_force_held_kings(state))
        if places_for(card, state.table.piles):
            return state._replace(table=state.table._replace(must_play_drawn=True))
    return _end_turn(state)


def _end_turn(state: State) -> State:
    rules = state.table.rules
    seat = state.table.turn
    if rules.draw != "start" and state.table.winner is None:
        state = _draw(state)
        if rules.forced_kings:
            state = _force_held_kings(state)
    if state.table.winner is not None:
        return state
    state = State(state.table, state.hands, state.stock, state.events.then(_event("end", seat)))
    return begin_turn(state, left_of(seat, state.table.seats))
