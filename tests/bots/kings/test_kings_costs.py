"""Bots, hints and marks under the rule `costs`, which can make two twins cost different amounts."""

import pytest

from kcorner.bots import Thinking
from kcorner.bots import kings as bots
from kcorner.bots.kings.card_costs import expected_costs
from kcorner.bots.kings.cardset import KIND, TWIN
from kcorner.bots.kings.differences import Difference
from kcorner.bots.kings.endings import ending_of
from kcorner.bots.kings.payoffs import card_worth
from kcorner.controls.kings.passing import what_changed
from kcorner.games import kings
from tests.bots.kings.brute_force import ending
from tests.bots.kings.positions import ALL_DIFFERENT, cards, plan_for, rules_for, seen, set_out

FAMILY = "2-10: pips, J-K: 10, A: 15"
ONE_RED_FOUR_FITS = {"N": "5S", "E": "9C", "S": "9H", "W": "9D"}


def moves(*texts):
    return [kings.read_move(f"p1 {text}") for text in texts]


def played(plan):
    return " ".join(move.card.code for move in plan if move.card)


def with_red_fours(costs):
    return set_out("4H 4D 2S JC", rules={"costs": costs}, others=2, **ONE_RED_FOUR_FITS)


@pytest.mark.parametrize("level", ["easy", "normal", "greedy", "hard", "expert"])
@pytest.mark.parametrize("dear", ["4H", "4D"])
def test_a_bot_plays_the_dearer_twin_first(level, dear):
    state = with_red_fours(f"{dear}: 25")
    assert {played(plan_for(state, level, seed)) for seed in range(4)} - {""} == {dear}


@pytest.mark.parametrize("dear", ["2S", "2C"])
def test_a_hoarder_fills_a_side_with_the_dearer_twin(dear):
    state = set_out("2S 2C 7H JC", rules={"costs": f"{dear}: 25"}, N="9S", E="9C", S="5H")
    assert played(plan_for(state, "hoarder")) == dear


def test_a_card_drawn_until_it_fitted_is_played_though_its_twin_is_dearer():
    rules = {"costs": "4H: 25", "draw": "until-playable"}
    state = set_out("4H JC 4D", rules=rules, **ONE_RED_FOUR_FITS)
    state = state._replace(table=state.table._replace(must_play_drawn=True))
    assert played(plan_for(state, "expert")) == "4D"


@pytest.mark.parametrize("dear", ["3H", "8H"])
def test_the_last_side_goes_to_whichever_card_is_dear(dear):
    state = set_out("3H 8H JC", rules={"costs": f"{dear}: 40"}, others=1, N="AS", E="AC", S="AH")
    assert played(plan_for(state, "expert")) == dear


def test_only_unseen_twins_cost_their_mean():
    rules = {"costs": "4H: 25, 6H: 9, 9H: 7, JH: 21"}
    view = seen(set_out("4H 4D 6H", seats=2, rules=rules, N="9D"))
    own, rivals = expected_costs(view)

    def copies(costs, code):
        first_bit = 2 * KIND[cards(code)[0]]
        return costs[first_bit : first_bit + 2]

    assert [copies(own, code) for code in ("4H", "6H", "JH")] == [[1, 25], [9, 1], [11, 11]]
    assert [copies(rivals, code)[0] for code in ("6H", "9H", "JH")] == [1, 7, 11]


@pytest.mark.parametrize(("costs", "worth"), [("none", 1), ("A: 25", 1), (FAMILY, 8)])
def test_an_ordinary_card_is_the_middle_one_of_the_pack(costs, worth):
    assert card_worth(rules_for(4, costs=costs)) == worth


@pytest.mark.parametrize(("card", "cost"), [("AH", 15), ("9H", 9), ("4H", None)])
def test_a_reason_calls_a_card_costly_only_if_it_is_dearer_than_most(card, cost):
    state = set_out(f"{card} JC", rules={"costs": FAMILY}, N="2S", E="10C", S="5S", W="5C")
    [play] = [move for move in kings.legal_moves(state) if move.card][:1]
    reasons = Difference(seen(state), [play, *moves("end")], moves("end")).reasons()
    text = f"play the {play.card} now: left in your hand, it costs you {cost} chips"
    expected = [f"{text} if a rival goes out"] if cost else []
    assert [each.text for each in reasons if each.cause == "costly cards"] == expected


def test_the_coach_marks_playing_the_cheaper_twin():
    view = seen(with_red_fours("4D: 25"))
    mark = bots.judge(view, moves("play 4H N", "end"), Thinking(0))
    assert played(mark.better) == "4D"
    assert mark.kind == "kept a costly card"
    assert (
        mark.fault
        == "play the 4♦ now: left in your hand, it costs you 25 chips if a rival goes out"
    )
    assert 5 < mark.cost < 24  # The twins are 24 apart, and the other is sometimes played later.
    assert bots.judge(view, mark.better, Thinking(0)) is None


def test_turns_are_named_by_their_twins_only_if_those_cost_different_amounts():
    turns = moves("play 4D N", "end"), moves("play 4H N", "end")
    uneven = Difference(seen(with_red_fours("4D: 25")), *turns)
    even = Difference(seen(with_red_fours("4: 25")), *turns)
    assert uneven.choices() == ("if you play the 4♦", "if you play the 4♥ instead")
    assert even.choices() == ("this way", "with the same cards in other places")


def test_a_solved_amount_counts_the_twin_that_was_really_kept():
    checked = 0
    for seed in range(40):
        state = ending(seed, 10, preset="paper", costs=ALL_DIFFERENT)
        solving = ending_of(seen(state), Thinking(0))
        hand = seen(state).hand
        for move in kings.legal_moves(state):
            plan = [move, move._replace(kind="end", card=None)]
            if move.card and TWIN[move.card] in hand and solving.lets_rival_out(plan):
                left = sum(kings.card_cost(state.table.rules, c) for c in hand if c != move.card)
                assert solving.amount_after(plan, winning=False) == left
                checked += 1
    assert checked >= 10


@pytest.mark.parametrize(("costs", "why"), [("none", ""), ("4H: 25", "you drew 4♥")])
def test_a_run_of_passes_stops_for_a_dear_card_that_fits(costs, why):
    hand = "8S 2S 2C JS JC QS QC"
    before = seen(set_out(hand, rules={"costs": costs}, **ONE_RED_FOUR_FITS))
    now = seen(set_out(f"{hand} 4H", rules={"costs": costs}, **ONE_RED_FOUR_FITS))
    assert what_changed(before, now) == why
