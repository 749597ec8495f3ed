"""Shuffling a deal, and turning one into the first state of a hand."""

from itertools import chain
from random import Random

from kcorner.core.cards import KING, PACK
from kcorner.core.dealing import check_dealer, check_hands, check_pack, left_of, next_dealer
from kcorner.core.errors import Illegal
from kcorner.core.events import EventLog
from kcorner.core.game import Standing
from kcorner.games.kings.model import CORNERS, SIDES, Deal, Event, State, Table
from kcorner.games.kings.play import begin_turn, free_corner, move_pile, put
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.scoring import dealt_in


def _hand_sizes(rules: Rules, standing: Standing) -> list[int]:
    seats = dealt_in(rules, standing)
    return [rules.hand_size if seat in seats else 0 for seat in range(len(standing.totals))]


def shuffle(rules: Rules, standing: Standing, rng: Random) -> Deal:
    seats = dealt_in(rules, standing)
    dealer, cuts = next_dealer(standing, seats, PACK, rng, max)
    pack = rng.sample(PACK, len(PACK))
    hands = tuple(tuple(pack.pop() for _ in range(size)) for size in _hand_sizes(rules, standing))
    return Deal(dealer, hands, tuple(pack[: len(SIDES)]), tuple(pack[len(SIDES) :]), cuts)


def start(rules: Rules, standing: Standing, deal: Deal) -> State:
    seats = dealt_in(rules, standing)
    check_dealer(deal.dealer, deal.cuts, standing, seats)
    check_hands(deal.hands, _hand_sizes(rules, standing))
    if len(deal.cross) != len(SIDES):
        raise Illegal(f"cross needs 4 cards (N E S W), and has {len(deal.cross)}")
    check_pack([*chain(*deal.hands), *deal.cross, *deal.stock], PACK)
    piles = tuple((card,) for card in deal.cross) + ((),) * len(CORNERS)
    none = (0,) * len(deal.hands)
    table = Table(rules, standing, seats, deal.dealer, deal.cuts, piles, deal.dealer, none, none)
    events = EventLog(
        Event("turn up", deal.dealer, deal.cross[side], target=side) for side in SIDES
    )
    state = State(table, deal.hands, deal.stock, events)
    if rules.dealt_kings == "corner":
        state = _corner_dealt_kings(state)
    return begin_turn(state, left_of(deal.dealer, seats))


def _corner_dealt_kings(state: State) -> State:
    for side in SIDES:
        while state.table.piles[side][0].rank == KING:
            state = move_pile(state, side, free_corner(state.table.piles), forced=True)
            table = state.table
            card = state.stock[0]
            state = State(
                table._replace(piles=put(table.piles, side, (card,))),
                state.hands,
                state.stock[1:],
                state.events.then(Event("turn up", table.dealer, card, target=side)),
            )
    return state
