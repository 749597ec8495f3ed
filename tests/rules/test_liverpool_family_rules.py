"""The rules `cutter`, `buy_cards`, `out_bonus`, `jokers_total` and `costs`, and one pack."""

from random import Random

import pytest

from kcorner.core.cards import JOKER
from kcorner.core.errors import Illegal
from kcorner.core.game import Standing
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping
from tests.rules.liverpool_positions import (
    NAMES,
    after,
    hand,
    look,
    pack_of,
    position,
    refusal,
    rules_of,
)


@pytest.mark.parametrize(("cutter", "seats_on"), [("right", 3), ("dealer", 0)])
def test_who_cuts_and_gets_the_bonus(cutter, seats_on):
    rules = rules_of(cutter=cutter)
    standing = Standing.fresh(4)
    deal = liverpool.shuffle(rules, standing, Random(1))
    state = liverpool.start(rules, standing, deal)
    seat = (deal.dealer + seats_on) % 4
    assert state.table.to_act == seat
    view = look(after(state, "cut 41, slip 0"))
    assert {each for each in range(4) if bookkeeping.cut_bonus(view, each) == 50} == {seat}


def test_a_buy_comes_with_that_many_cards_which_only_the_buyer_sees():
    state = position("4S", "5S", phase="draw", stock="6H 7H 8H 9H 10H", buy_cards=3)
    state = after(state, "draw, buy")
    assert (hand(state), hand(state, 1), len(state.stock)) == ("4S 9H", "5S KC 6H 7H 8H", 1)
    logs = [liverpool.narrate(liverpool.view(state, seat), NAMES) for seat in (1, 2)]
    assert [log[-2].text for log in logs] == ["Ann buys K♣, drawing 6♥ 7♥ 8♥.", "Ann buys K♣."]


def test_nobody_is_asked_to_buy_unless_the_stock_has_the_cards():
    state = position("4S", "5S", phase="draw", stock="6H 7H", buy_cards=3)
    assert "the draw is done" in refusal(after(state, "draw"), "buy")
    state = position("4S", "5S", phase="draw", stock="6H 7H", buy_cards=2)
    assert after(state, "draw, buy").events[-1].kind == "dry"


@pytest.mark.parametrize(("buy_cards", "buys"), [(1, 3), (2, 2), (3, 2)])
def test_a_small_hand_needs_fewer_buys_when_each_brings_more(buy_cards, buys):
    given = {"contracts": "7: R7 R7", "buy_cards": buy_cards}
    state = position("2S 3S 4S 5S 6S 7S 8S", phase="draw", **given)
    assert bookkeeping.buys_needed(look(state)) == buys


def test_going_out_earns_the_bonus_and_the_arithmetic_says_so():
    state = position("JC", "AH AS 3D", down={1: "JS JH JD"}, out_bonus=25, costs="A: 20, AH: 30")
    state = after(state, "lay JC m1")
    assert liverpool.result(state).scores == (-25, 53, 9, 9)
    view = liverpool.open_view(state)
    assert liverpool.explain_score(view, 0) == "scores nothing, less 25 for going out"
    assert liverpool.explain_score(view, 1) == "scores 53 for 3 cards"
    cut_too = view._replace(table=view.table._replace(dealer=1, cut=41))
    assert liverpool.explain_score(cut_too, 0) == (
        "scores nothing, less 25 for going out and 50 for the exact cut"
    )


def test_nobody_earns_the_bonus_when_the_stock_runs_out():
    state = after(position("4S", phase="draw", stock="", out_bonus=25), "draw")
    assert liverpool.result(state).scores == (4, 9, 9, 9)


@pytest.mark.parametrize(
    ("given", "cards", "jokers"),
    [
        ({"packs": 1}, 54, 2),
        ({"jokers_total": 3}, 107, 3),
        ({"jokers_total": 0, "jokers": 4}, 104, 0),
        ({"jokers_total": 16, "packs": 1}, 68, 16),
    ],
)
def test_the_pack(given, cards, jokers):
    pack = pack_of(2, **given)
    assert (len(pack), pack.count(JOKER)) == (cards, jokers)


@pytest.mark.parametrize(
    ("seats", "given", "message"),
    [
        (
            6,
            {"packs": 1},
            "deal 1 leaves no stock with 6 players, and needs 10 cards there; "
            "use 2 packs, seat 4 players or deal 7 cards",
        ),
        (
            3,
            {"packs": 1, "jokers": 0, "contracts": "10: B5"},
            "deal 1 needs 1 book of 5, which can't be made from 1 pack with 0 jokers; use 2 packs",
        ),
        (
            4,
            {"wilds": "5 9", "wild_limit": "one", "contracts": "12: R10"},
            "deal 1 needs 1 run of 10, which can't be made when a new meld may have only one "
            "wild card; set wild_limit to any",
        ),
        (
            4,
            {"wilds": "5 9", "wild_limit": "one", "contracts": "10: R4 all"},
            "deal 1 must table all 11 cards, and 1 run can hold only 9; "
            "set wild_limit to any or deal 8 cards",
        ),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_what_would_mend_them(seats, given, message):
    with pytest.raises(Illegal) as caught:
        liverpool.check_rules(rules_of(seats, **given), seats)
    assert str(caught.value) == message


def test_the_help_follows_these_rules():
    usual = " ".join(liverpool.explain_rules(rules_of()))
    given = {"cutter": "dealer", "buy_cards": 2, "out_bonus": 25, "jokers_total": 3, "packs": 1}
    own = " ".join(liverpool.explain_rules(rules_of(**given)))
    for words in (
        "The dealer cuts.",
        "It comes with 2 stock cards.",
        "Going out takes 25 off.",
        "Jokers are wild, 3 in all.",
        "There is one pack.",
    ):
        assert (words in own, words in usual) == (True, False)
