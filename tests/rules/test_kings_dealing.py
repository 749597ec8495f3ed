"""The cut, the deal, and what each seat is shown of it."""

from random import Random

import pytest

from kcorner.core.cards import PACK
from kcorner.core.errors import Illegal
from kcorner.core.game import Standing
from kcorner.games import kings
from tests.rules.kings_positions import after, cards, deal_of, pile, rules_of, started

FIRST = "2S 3S 4S 5S 6S 7S 8S"
SECOND = "2C 3C 4C 5C 6C 7C 8C"


@pytest.mark.parametrize("seats", range(2, 7))
def test_seven_cards_each_four_sides_and_empty_corners(seats):
    rules = rules_of(seats)
    standing = Standing.fresh(seats)
    deal = kings.shuffle(rules, standing, Random(seats))
    state = kings.start(rules, standing, deal)
    assert [len(hand) for hand in state.hands] == [7] * seats
    assert [len(laid) for laid in state.table.piles] == [1, 1, 1, 1, 0, 0, 0, 0]
    assert sorted(sum(state.hands + state.table.piles, state.stock)) == sorted(PACK)
    assert kings.to_act(state) == (deal.dealer + 1) % seats
    assert kings.read_deal(kings.write_deal(deal)) == deal


def test_the_highest_cut_deals_and_only_those_tied_cut_again():
    ties = 0
    for seed in range(100):
        deal = kings.shuffle(rules_of(4), Standing.fresh(4), Random(seed))
        cuts = list(deal.cuts)
        cutting = [0, 1, 2, 3]
        while len(cutting) > 1:
            ranks = {seat: card.rank for seat, card in cuts[: len(cutting)]}
            assert list(ranks) == cutting
            del cuts[: len(cutting)]
            cutting = [seat for seat in cutting if ranks[seat] == max(ranks.values())]
        assert (cutting, cuts) == ([deal.dealer], [])
        ties += len(deal.cuts) > 4
    assert ties


@pytest.mark.parametrize(
    ("totals", "last", "dealer", "leader"),
    [((0, 0, 0, 0), 0, 1, 2), ((0, 0, 0, 0), 3, 0, 1), ((0, 25, 24, 30), 0, 2, 0)],
)
def test_the_deal_and_the_lead_pass_left_and_skip_the_knocked_out(totals, last, dealer, leader):
    rules = rules_of(4, preset="knockout")
    standing = Standing(totals, (0,) * 4, 3, last)
    deal = kings.shuffle(rules, standing, Random(1))
    assert (deal.dealer, deal.cuts) == (dealer, ())
    assert [len(hand) for hand in deal.hands] == [7 * (total < 25) for total in totals]
    assert kings.to_act(kings.start(rules, standing, deal)) == leader


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"dealer": 0}, "passes left to seat 2"),
        ({"dealer": 2}, "seat 3 is not in this hand"),
        ({"hands": (cards(FIRST),)}, "1 hand for 2 players"),
        ({"hands": (cards(FIRST), cards("2C"))}, "seat 2 is dealt 1 card, and needs 7"),
        ({"cross": cards("AS AH AC")}, "cross needs 4 cards"),
        ({"cross": cards("AS AH AC 2S")}, "2S is dealt twice .* AD is missing"),
        ({"cross": cards("AS AH AC Jk")}, "Jk is not in this game's pack"),
    ],
)
def test_a_deal_that_cannot_be_is_refused(change, cause):
    deal = deal_of(FIRST, SECOND, cross="AS AH AC AD")._replace(**change)
    with pytest.raises(Illegal, match=cause):
        kings.start(rules_of(), Standing((0, 0), (0, 0), 1, 0), deal)


def test_the_leader_can_win_before_anyone_else_plays():
    state = started("KS QH JC 10H 9C 8H 7C", "2S 3S 4S 5S 6S 7S KH", cross="AS AH AC AD")
    state = after(state, ",".join(f"play {card.code} NW" for card in state.hands[0]))
    assert kings.result(state) == ((16, -16), 0)


def test_a_dealt_king_stays_by_default():
    state = started(FIRST, SECOND, cross="AS KH AC AD")
    assert (pile(state, "E"), pile(state, "NW")) == ("KH", "")


def test_dealt_kings_are_cornered_and_replaced_until_no_side_has_one():
    state = started(FIRST, SECOND, cross="KS AH KH AD", stock="KD 9H 9D QD", dealt_kings="corner")
    assert [pile(state, side) for side in "NESW"] == ["9H", "AH", "9D", "AD"]
    assert [pile(state, corner) for corner in ("NW", "NE", "SE", "SW")] == ["KS", "KD", "KH", ""]
    assert not kings.can_take_back(state)
    state = after(state, "end")
    assert (state.hands[0][-1].code, state.table.passes) == ("QD", (1, 0))


def test_a_seat_sees_its_own_cards_and_only_the_number_of_the_others():
    state = after(started(FIRST, SECOND, cross="AS AH AC AD", stock="9H 9D"), "end, end")
    view = kings.view(state, 0)
    assert view.hands == (cards(FIRST + " 9H"), None)
    assert (view.counts, view.stock_size) == ((8, 8), 32)
    assert sorted(view.unseen()) == sorted(state.hands[1] + state.stock)
    assert [event.card for event in view.events if event.kind == "draw"] == [*cards("9H"), None]
    assert view.legal_moves() == kings.legal_moves(state)
    assert kings.view(state, 1).legal_moves() == []
    assert kings.view(state, None).hands == (None, None)
    assert kings.open_view(state).hands == state.hands
