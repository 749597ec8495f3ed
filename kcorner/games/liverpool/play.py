"""Making moves."""

from collections import Counter
from collections.abc import Callable
from random import Random

from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE
from kcorner.core.text import count
from kcorner.games.liverpool.legality import (
    buyers,
    callers,
    check_turn,
    going_down,
    laying_off,
    may_take,
    melding,
    moves_for,
)
from kcorner.games.liverpool.melds import laid, without
from kcorner.games.liverpool.model import IDLE_LAPS, SLIPS, Event, Move, Pile, State, Table

_TABLING = ("down", "meld", "lay", "call")


def to_act(state: State) -> int | None:
    return state.table.to_act


def chance(state: State, rng: Random) -> Move:
    if state.table.phase == "slip":
        return Move(CHANCE, "slip", number=rng.choice(SLIPS))
    cards = state.table.discards[:-1]
    return Move(CHANCE, "stock", tuple(rng.sample(cards, len(cards))))


def legal_moves(state: State) -> list[Move]:
    table = state.table
    seat = state.table.to_act
    if seat is None:
        return []
    if table.phase == "slip":
        return [Move(CHANCE, "slip", number=slip) for slip in SLIPS]
    if table.phase == "remake":
        return [Move(CHANCE, "stock", table.discards[:-1])]
    return moves_for(table, seat, state.hands[seat])


def closes(state: State, move: Move) -> bool:
    return move.kind not in _TABLING


def opens_turn(state: State, move: Move) -> bool:
    return move.kind in ("take", "draw")


def is_pass(state: State, move: Move) -> bool:
    """Never: the move `pass` only declines a buy or a call."""
    return False


def can_take_back(state: State) -> bool:
    """Taking the discard too, as it shows no new card."""
    return bool(state.events) and state.events[-1].kind in (*_TABLING, "take")


def apply(state: State, move: Move) -> State:
    check_turn(state.table, move.seat, move.kind)
    return _MOVES[move.kind](state, move)


def _then(state: State, table: Table, event: Event, hand: Pile | None = None) -> State:
    """The state after an event, whose seat now holds `hand`. An empty hand ends the deal."""
    hands = state.hands
    events = state.events.then(event)
    if hand is not None:
        hands = (*hands[: event.seat], hand, *hands[event.seat + 1 :])
        if not hand:
            table = table._replace(phase="over", asked=(), winner=event.seat)
            events = events.then(Event("out", event.seat))
    return State(table, hands, state.stock, events)


def _cut(state: State, move: Move) -> State:
    depths = state.table.cut_depths
    if move.number not in depths:
        raise Illegal(f"a cut aims at {depths[0]} to {depths[-1]} cards, not {move.number}")
    return state._replace(table=state.table._replace(phase="slip", cut=move.number))


def _slip(state: State, move: Move) -> State:
    if move.number not in SLIPS:
        raise Illegal(f"a cut slips by {SLIPS[0]} to {SLIPS[-1]} cards, not {move.number}")
    table = state.table._replace(cut=state.table.cut + move.number)
    return deal_out(_then(state, table, Event("cut", table.cutter, number=table.cut)))


def deal_out(state: State) -> State:
    """Hand out the pack, which until now is all in the stock, and turn a card up."""
    table = state.table
    pack = state.stock
    size = state.table.contract.cards
    upcard = pack[table.exact_cut - 1]
    return State(
        table._replace(phase="draw", discards=(upcard,)),
        tuple(pack[seat * size : (seat + 1) * size] for seat in range(table.seats)),
        pack[table.exact_cut :],
        state.events.then(Event("turn up", table.dealer, upcard)),
    )


def _take(state: State, move: Move) -> State:
    table = state.table
    if not may_take(table):
        raise Illegal(f"after {IDLE_LAPS} laps of taking discards, draw from the stock")
    card = table.discards[-1]
    table = table._replace(phase="play", discards=table.discards[:-1])
    return _then(state, table, Event("take", move.seat, card), (*state.hands[move.seat], card))


def _offer(state: State, seat: int, asked: tuple[int, ...]) -> State:
    """The seat declines the discard. Once nobody is left to ask, the turn's draw is made."""
    table = state.table._replace(phase="buy", asked=asked)
    state = _then(state, table, Event("decline", seat, table.discards[-1]))
    return state if asked else _draw_from_stock(state)


def _draw(state: State, move: Move) -> State:
    return _offer(state, move.seat, buyers(state.table, len(state.stock)))


def _pass(state: State, move: Move) -> State:
    table = state.table
    asked = state.table.asked[1:]
    if table.phase == "buy":
        return _offer(state, move.seat, asked)
    return state._replace(table=table._replace(phase="call" if asked else "draw", asked=asked))


def _buy(state: State, move: Move) -> State:
    table = state.table
    seat = move.seat
    card = table.discards[-1]
    drawn = state.stock[0]
    bought = tuple(buys + (buyer == seat) for buyer, buys in enumerate(table.bought))
    table = table._replace(asked=(), bought=bought, discards=table.discards[:-1])
    state = _then(state, table, Event("buy", seat, card, drawn), (*state.hands[seat], card, drawn))
    return _draw_from_stock(state._replace(stock=state.stock[1:]))


def _draw_from_stock(state: State) -> State:
    table = state.table
    seat = state.table.turn
    if state.stock:
        card = state.stock[0]
        return _then(
            state._replace(stock=state.stock[1:]),
            table._replace(phase="play", idle=-1),  # The discard brings it to 0.
            Event("draw", seat, drawn=card),
            (*state.hands[seat], card),
        )
    if table.remade < table.rules.remakes and len(table.discards) > 1:
        return state._replace(table=table._replace(phase="remake"))
    return _then(state, table._replace(phase="over"), Event("dry", seat))


def _remake(state: State, move: Move) -> State:
    table = state.table
    under = state.table.discards[:-1]
    have = Counter(move.cards)
    want = Counter(under)
    if have != want:
        odd, fault = (
            (have - want, "is not among them") if have - want else (want - have, "is missing")
        )
        raise Illegal(
            f"the new stock is the {count(len(under), 'discard')} under the top one, "
            f"and {next(iter(odd)).code} {fault}"
        )
    table = table._replace(discards=table.discards[-1:], remade=table.remade + 1)
    state = _then(state, table, Event("remake", table.turn, number=len(under)))
    return _draw_from_stock(state._replace(stock=move.cards))


def _go_down(state: State, move: Move) -> State:
    table = state.table
    melds, hand = going_down(table, state.hands[move.seat], move)
    owners = table.owners + (move.seat,) * len(melds)
    table = table._replace(melds=table.melds + melds, owners=owners, just_down=True, idle=-1)
    return _then(state, table, Event("down", move.seat, melds=melds), hand)


def _meld(state: State, move: Move) -> State:
    table, hand = melding(state.table, state.hands[move.seat], move)
    return _then(state, table._replace(idle=-1), Event("meld", move.seat, melds=move.melds), hand)


def _lay_off(state: State, move: Move) -> State:
    melds, hand = laying_off(state.table, state.hands[move.seat], move)
    table = state.table._replace(melds=melds, idle=-1)
    return _then(state, table, Event("lay", move.seat, plays=move.plays), hand)


def _call(state: State, move: Move) -> State:
    table = state.table
    card = state.table.discards[-1]
    if any(play.swap for play in move.plays):
        raise Illegal("a called card can't be swapped for a joker")
    if [play.card for play in move.plays] != [card]:
        raise Illegal(f"a call tables the discard, {card}, and nothing else")
    melds = laid(table.melds, move.plays)
    under = table.discards[:-1]
    table = table._replace(phase="shed", asked=(move.seat,), melds=melds, discards=under, idle=-1)
    return _then(state, table, Event("call", move.seat, card, plays=move.plays))


def _discard(state: State, move: Move) -> State:
    table = state.table
    seat = move.seat
    card = move.card
    hand = without(state.hands[seat], [card])
    in_turn = table.phase == "play"
    asked = callers(table, seat, card) if in_turn else ()
    table = table._replace(
        phase="call" if asked else "draw",
        asked=asked,
        turn=(table.turn + in_turn) % table.seats,
        discards=(*table.discards, card),
        discarder=seat,
        just_down=False,
        idle=table.idle + 1,
    )
    return _then(state, table, Event("discard", seat, card), hand)


_MOVES: dict[str, Callable[[State, Move], State]] = {
    "cut": _cut,
    "slip": _slip,
    "take": _take,
    "draw": _draw,
    "pass": _pass,
    "buy": _buy,
    "stock": _remake,
    "down": _go_down,
    "meld": _meld,
    "lay": _lay_off,
    "call": _call,
    "discard": _discard,
}
