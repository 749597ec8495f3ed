"""Shuffling a deal, and turning one into its first state."""

from itertools import chain
from random import Random

from kcorner.core.dealing import check_dealer, check_hands, check_pack, left_of, next_dealer
from kcorner.core.events import EventLog
from kcorner.core.game import Standing
from kcorner.games.liverpool.model import Deal, State, Table, pack_for
from kcorner.games.liverpool.play import deal_out
from kcorner.games.liverpool.presets import Rules
from kcorner.games.liverpool.scoring import deal_number, dealt_in


def shuffle(rules: Rules, standing: Standing, rng: Random) -> Deal:
    seats = dealt_in(rules, standing)
    pack = list(pack_for(rules, len(seats)))
    dealer, cuts = next_dealer(standing, seats, pack, rng, min)
    rng.shuffle(pack)
    size = rules.contracts[deal_number(rules, standing) - 1].cards
    hands = tuple(tuple(pack.pop() for _ in range(size)) for _ in seats)
    return Deal(dealer, hands, pack[0], tuple(pack[1:]), cuts)


def start(rules: Rules, standing: Standing, deal: Deal) -> State:
    seats = dealt_in(rules, standing)
    number = deal_number(rules, standing)
    check_dealer(deal.dealer, deal.cuts, standing, seats)
    check_hands(deal.hands, [rules.contracts[number - 1].cards] * len(seats))
    pack = (*chain(*deal.hands), deal.upcard, *deal.stock)
    check_pack(pack, pack_for(rules, len(seats)))
    leader = left_of(deal.dealer, seats)
    table = Table(rules, standing, number, deal.dealer, deal.cuts, leader, (0,) * len(seats))
    state = State(table, ((),) * len(seats), pack, EventLog())
    return state if rules.cut_bonus else deal_out(state)
