"""Dealing, and what each move does. `model.Phase` describes the order of play.

The public functions are part of the protocol `core.game.Game`, which describes them in full.
`apply` checks the turn, and calls the handler for the move's kind, which returns the next State.
"""

from collections import Counter
from collections.abc import Callable, Container
from itertools import chain
from random import Random

from kcorner.core.dealing import check_dealer, check_hands, check_pack, left_of, next_dealer
from kcorner.core.errors import Illegal
from kcorner.core.events import EventLog
from kcorner.core.game import CHANCE, Standing
from kcorner.core.text import count
from kcorner.games.liverpool import legality
from kcorner.games.liverpool.melds import freed_by, melds_after, without
from kcorner.games.liverpool.model import (
    IDLE_LAPS,
    SLIPS,
    Deal,
    Event,
    Move,
    Pile,
    State,
    Table,
    as_played,
    pack_for,
)
from kcorner.games.liverpool.presets import Rules
from kcorner.games.liverpool.scoring import deal_number, dealt_in

_TABLING = ("down", "meld", "lay", "call")  # The kinds of move that put cards in melds.

# `Table.idle` is set to this in a turn that draws from the stock or tables a card. Every discard
# adds 1, so such a turn ends with the count at 0.
_NOT_IDLE = -1


# Dealing


def shuffle(rules: Rules, standing: Standing, rng: Random) -> Deal:
    """Return the game's next deal. The lowest cut deals first."""
    seats = dealt_in(rules, standing)
    pack = list(pack_for(rules, len(seats)))
    dealer, cuts = next_dealer(standing, seats, pack, rng, min)
    rng.shuffle(pack)
    contract = rules.contracts[deal_number(rules, standing) - 1]
    hands = []
    for _ in seats:
        hands.append(tuple(pack.pop() for _ in range(contract.cards)))
    upcard, *stock = pack
    return Deal(dealer, tuple(hands), upcard, tuple(stock), cuts)


def start(rules: Rules, standing: Standing, deal: Deal) -> State:
    """Return the first state of a deal. Raises Illegal for an impossible deal.

    If there is a bonus to cut for, every card stays in the stock until the cut is done.
    """
    seats = dealt_in(rules, standing)
    number = deal_number(rules, standing)
    check_dealer(deal.dealer, deal.cuts, standing, seats)
    check_hands(deal.hands, [rules.contracts[number - 1].cards] * len(seats))
    pack = (*chain(*deal.hands), deal.upcard, *deal.stock)
    check_pack(pack, pack_for(rules, len(seats)))
    leader = left_of(deal.dealer, seats)
    table = Table(rules, standing, number, deal.dealer, deal.cuts, leader, bought=(0,) * len(seats))
    state = State(
        table, hands=((),) * len(seats), stock=as_played(pack, rules.wilds), events=EventLog()
    )
    return state if rules.cut_bonus else _deal_out(state)


def _deal_out(state: State) -> State:
    """Hand out the pack, which `start` stacked as each hand, the upcard, and then the stock."""
    table = state.table
    size = table.contract.cards
    hands = tuple(state.stock[seat * size : (seat + 1) * size] for seat in range(table.seats))
    upcard, *stock = state.stock[table.seats * size :]
    events = state.events.then(Event("turn up", table.dealer, upcard))
    return State(table._replace(phase="draw", discards=(upcard,)), hands, tuple(stock), events)


# Questions about a position or a move


def to_act(state: State) -> int | None:
    """Return the seat that moves next, or CHANCE, or None once the deal is over."""
    return state.table.to_act


def chance(state: State, rng: Random) -> Move:
    """Return a random slip of the cut, or a shuffle of the discards into a new stock."""
    if state.table.phase == "slip":
        return Move(CHANCE, "slip", number=rng.choice(SLIPS))
    cards = state.table.discards[:-1]
    return Move(CHANCE, "stock", tuple(rng.sample(cards, len(cards))))


def legal_moves(state: State) -> list[Move]:
    """Return the legal moves, with only a few ways to table cards, and one to remake the stock."""
    table = state.table
    seat = table.to_act
    if seat is None:
        return []
    if table.phase == "slip":
        return [Move(CHANCE, "slip", number=slip) for slip in SLIPS]
    if table.phase == "remake":
        return [Move(CHANCE, "stock", table.discards[:-1])]
    return legality.moves_for(table, seat, state.hands[seat])


def ends_plan(state: State, move: Move) -> bool:
    """Return whether the move ends a plan, as every move does but those that table cards."""
    return move.kind not in _TABLING


def opens_turn(state: State, move: Move) -> bool:
    """Return whether the move is the take or the draw that begins a turn."""
    return move.kind in ("take", "draw")


def is_pass(state: State, move: Move) -> bool:
    """Return False, because no turn can be passed. The move `pass` declines a buy or a call."""
    return False


def can_take_back(state: State) -> bool:
    """Return whether the last move tabled cards or took the discard, and so showed no new card."""
    return bool(state.events) and state.events[-1].kind in (*_TABLING, "take")


def pending_offers(state: State) -> dict[int, tuple[State, Move]]:
    """Map each seat that may buy or call to (the state with only it asked, its `pass` move)."""
    if state.table.phase not in ("buy", "call"):
        return {}
    offers = {}
    for seat in state.table.asked:
        asked_alone = state._replace(table=state.table._replace(asked=(seat,)))
        offers[seat] = (asked_alone, Move(seat, "pass"))
    return offers


def coming_offers(state: State) -> dict[int, tuple[State, Move]]:
    """Return who will be asked to buy the discard, if it is neither called nor taken."""
    table = state.table
    if table.phase not in ("call", "draw") or not legality.buyers(table, len(state.stock)):
        return {}
    return pending_offers(_draw(state, Move(table.turn, "draw")))


def beats_before(state: State, move: Move, people: Container[int]) -> int:
    """Return how many beats to pause before showing a bot's move.

    Declining to buy or call takes no time. Melds that have just gone down get longer to be read.
    """
    if move.kind == "pass":
        return 0
    if state.events and state.events[-1].kind == "down":
        return 2
    return 1


# Making a move


def apply(state: State, move: Move) -> State:
    """Return the state after the move. Raises Illegal with a reason fit to show."""
    legality.check_turn(state.table, move.seat, move.kind)
    return _HANDLERS[move.kind](state, move)


def _advance(state: State, table: Table, event: Event, hand: Pile | None = None) -> State:
    """Return the state with a new table and one more event.

    `hand`, if given, is what the event's seat now holds. If it is empty, that seat has gone out.
    """
    hands = state.hands
    events = state.events.then(event)
    if hand is not None:
        hands = (*hands[: event.seat], hand, *hands[event.seat + 1 :])
        if not hand:
            table = table._replace(phase="over", asked=(), winner=event.seat)
            events = events.then(Event("out", event.seat))
    return State(table, hands, state.stock, events)


def _cut(state: State, move: Move) -> State:
    """Note the depth that the cutter aims at, and wait for chance to say how far the cut slips."""
    depths = state.table.cut_depths
    if move.number not in depths:
        raise Illegal(f"a cut aims at {depths[0]} to {depths[-1]} cards, not {move.number}")
    return state._replace(table=state.table._replace(phase="slip", cut=move.number))


def _slip(state: State, move: Move) -> State:
    """Settle the depth of the cut, and deal the cards."""
    if move.number not in SLIPS:
        raise Illegal(f"a cut slips by {SLIPS[0]} to {SLIPS[-1]} cards, not {move.number}")
    table = state.table._replace(cut=state.table.cut + move.number)
    return _deal_out(_advance(state, table, Event("cut", table.cutter, number=table.cut)))


def _take(state: State, move: Move) -> State:
    """Give the seat in turn the top discard."""
    table = state.table
    if not legality.may_take(table):
        raise Illegal(f"after {IDLE_LAPS} laps of taking discards, draw from the stock")
    card = table.discards[-1]
    hand = (*state.hands[move.seat], card)
    table = table._replace(phase="play", discards=table.discards[:-1])
    return _advance(state, table, Event("take", move.seat, card), hand)


def _draw(state: State, move: Move) -> State:
    """Offer the discard to the buyers. The draw itself waits until they have answered."""
    return _decline_discard(state, move.seat, legality.buyers(state.table, len(state.stock)))


def _pass(state: State, move: Move) -> State:
    """Decline to buy or to call, and ask the next seat if there is one."""
    still_to_ask = state.table.asked[1:]
    if state.table.phase == "buy":
        return _decline_discard(state, move.seat, still_to_ask)
    table = state.table._replace(phase="call" if still_to_ask else "draw", asked=still_to_ask)
    return state._replace(table=table)


def _decline_discard(state: State, seat: int, still_to_ask: tuple[int, ...]) -> State:
    """Log that a seat left the discard. Once nobody is left to ask, make the turn's draw."""
    table = state.table._replace(phase="buy", asked=still_to_ask)
    state = _advance(state, table, Event("decline", seat, table.discards[-1]))
    return state if still_to_ask else _draw_from_stock(state)


def _buy(state: State, move: Move) -> State:
    """Give the buyer the discard and its cards from the stock, and then make the turn's draw."""
    table = state.table
    discard = table.discards[-1]
    drawn = state.stock[: table.rules.buy_cards]
    hand = (*state.hands[move.seat], discard, *drawn)
    bought = list(table.bought)
    bought[move.seat] += 1
    table = table._replace(asked=(), bought=tuple(bought), discards=table.discards[:-1])
    state = _advance(state, table, Event("buy", move.seat, discard, drawn), hand)
    return _draw_from_stock(state._replace(stock=state.stock[len(drawn) :]))


def _draw_from_stock(state: State) -> State:
    """Draw for the seat in turn. With no stock, wait for it to be remade, or else end the deal."""
    table = state.table
    seat = table.turn
    if state.stock:
        card = state.stock[0]
        hand = (*state.hands[seat], card)
        state = state._replace(stock=state.stock[1:])
        table = table._replace(phase="play", idle=_NOT_IDLE)
        return _advance(state, table, Event("draw", seat, drawn=(card,)), hand)
    if table.remade < table.rules.remakes and len(table.discards) > 1:
        return state._replace(table=table._replace(phase="remake"))
    return _advance(state, table._replace(phase="over"), Event("dry", seat))


def _remake(state: State, move: Move) -> State:
    """Make a new stock of the discards under the top one, and make the draw that was waiting."""
    table = state.table
    _check_new_stock(move.cards, table.discards[:-1])
    table = table._replace(discards=table.discards[-1:], remade=table.remade + 1)
    state = _advance(state, table, Event("remake", table.turn, number=len(move.cards)))
    return _draw_from_stock(state._replace(stock=move.cards))


def _check_new_stock(stock: Pile, discards: Pile) -> None:
    """Raise Illegal, naming one wrong card, unless the stock is those discards in some order."""
    rule = f"the new stock is the {count(len(discards), 'discard')} under the top one"
    if surplus := list(Counter(stock) - Counter(discards)):
        raise Illegal(f"{rule}, and {surplus[0].code} is not among them")
    if missing := list(Counter(discards) - Counter(stock)):
        raise Illegal(f"{rule}, and {missing[0].code} is missing")


def _go_down(state: State, move: Move) -> State:
    """Table the melds of the contract."""
    table = state.table
    melds, hand = legality.after_going_down(table, state.hands[move.seat], move)
    owners = table.owners + (move.seat,) * len(melds)
    table = table._replace(melds=table.melds + melds, owners=owners, just_down=True, idle=_NOT_IDLE)
    return _advance(state, table, Event("down", move.seat, melds=melds), hand)


def _meld(state: State, move: Move) -> State:
    """Table one meld beyond the contract."""
    table, hand = legality.after_melding(state.table, state.hands[move.seat], move)
    table = table._replace(idle=_NOT_IDLE)
    return _advance(state, table, Event("meld", move.seat, melds=move.melds), hand)


def _lay_off(state: State, move: Move) -> State:
    """Add cards to melds on the table."""
    melds, hand = legality.after_laying_off(state.table, state.hands[move.seat], move)
    table = state.table._replace(melds=melds, idle=_NOT_IDLE)
    freed = freed_by(state.table.melds, move.plays)
    return _advance(state, table, Event("lay", move.seat, plays=move.plays, freed=freed), hand)


def _call(state: State, move: Move) -> State:
    """Put the top discard on a meld, and wait for the caller to discard."""
    table = state.table
    card = table.discards[-1]
    if any(play.swap for play in move.plays):
        raise Illegal("a called card can't be swapped for a wild one")
    if [play.card for play in move.plays] != [card]:
        raise Illegal(f"a call tables the discard, {card}, and nothing else")
    table = table._replace(
        phase="shed",
        asked=(move.seat,),
        melds=melds_after(table.melds, move.plays),
        discards=table.discards[:-1],
        idle=_NOT_IDLE,
    )
    return _advance(state, table, Event("call", move.seat, card, plays=move.plays))


def _discard(state: State, move: Move) -> State:
    """Discard a card, to end a turn or to finish a call."""
    table = state.table
    hand = without(state.hands[move.seat], [move.card])
    if table.phase == "play":
        turn = (table.turn + 1) % table.seats
        callers = legality.callers(table, move.seat, move.card)
    else:  # The turn has passed on already, and a caller's discard can't be called.
        turn = table.turn
        callers = ()
    table = table._replace(
        phase="call" if callers else "draw",
        asked=callers,
        turn=turn,
        discards=(*table.discards, move.card),
        discarder=move.seat,
        just_down=False,
        idle=table.idle + 1,
    )
    return _advance(state, table, Event("discard", move.seat, move.card), hand)


_HANDLERS: dict[str, Callable[[State, Move], State]] = {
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
