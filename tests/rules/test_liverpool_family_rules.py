"""The rules `cutter`, `buy_cards`, `out_bonus`, `jokers_total` and `costs`, and one pack."""

from random import Random

import pytest

from kcorner.bots import Thinking
from kcorner.bots import liverpool as bots
from kcorner.core.cards import JOKER
from kcorner.core.errors import Illegal
from kcorner.core.game import Standing
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.model import Move
from tests.rules.liverpool_positions import (
    NAMES,
    after,
    hand,
    look,
    pack_of,
    played_out,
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
            "use 2 packs, seat 3 players or deal 7 cards",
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


def test_cards_that_cost_nothing_are_still_laid_off():
    table = {1: "4S Jk=5S 6S 7S / 5H 6H 7H Jk=8H"}
    state = position("9H 8H 4H", down=table, preset="family", costs="2-9: 0")
    state = liverpool.apply(state, suggestions.lay_off_all(look(state)))
    assert len(state.hands[0]) == 1


def test_a_reason_never_argues_from_no_points():
    state = position("JC 4D 9S", down={1: "JS JH JD"}, costs="A-K: 0", joker_cost=0)
    lay_off = suggestions.lay_off_all(look(state))
    assert bots.explain(look(state), [lay_off]) == "laying off J♣ brings you nearer to going out"
    state = after(position("4S", "5S 9D", phase="draw", costs="A-K: 0", joker_cost=0), "draw")
    reason = bots.explain(look(state), [Move(1, "pass")])
    assert "buying it adds 2 cards to get rid of" in reason


def test_a_missed_way_out_costs_more_with_a_bonus():
    def cost(bonus):
        view = look(position("JC JD", "3C 6D 9S KS KH", down={1: "JS JH JD"}, out_bonus=bonus))
        return bots.judge(view, [Move(0, "discard", view.hand[:1])], Thinking(0)).cost

    assert cost(100) == pytest.approx(cost(60) + 20)


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_the_bots_play_alike_when_every_cost_is_five_times_as_much(level):
    def moves(**given):
        def choose(state):
            return bots.plan(look(state), level, Thinking(0))

        *_, last = played_out(rules_of(cut_bonus=0, **given), 3, Random(2), choose)
        return list(last.events)

    pips = ", ".join(f"{rank}: {5 * rank}" for rank in range(2, 11))
    assert moves(costs=f"{pips}, J-K: 50, A: 75, Jk: 75") == moves()
