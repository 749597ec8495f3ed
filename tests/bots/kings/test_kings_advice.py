"""Hints give true reasons, and a review speaks only when it is sure."""

import pytest

from kcorner.bots import Thinking
from kcorner.bots import kings as bots
from kcorner.bots.kings import reasons
from kcorner.bots.kings.differences import Difference
from kcorner.bots.kings.estimates import Estimate
from kcorner.coach import hint, review
from kcorner.games import kings
from tests.bots.kings.advice import Advice
from tests.bots.kings.claims import check
from tests.bots.kings.positions import (
    after,
    any_deal,
    case,
    dealt,
    plan_for,
    random_states,
    seen,
    set_out,
)

STUCK = {"N": "5S", "E": "5C", "S": "9H", "W": "9D"}


def moves(*texts):
    return [kings.read_move(f"p1 {text}") for text in texts]


def is_true(reason, *advice):
    return check(Advice(*advice), reason)[1]


@pytest.fixture
def alike(monkeypatch):
    """Play-outs that find no difference, which leaves each reason to the layout and is quick."""
    monkeypatch.setattr(reasons, "estimate", lambda *_: [Estimate([0], 0, 0, 0)] * 2)


@pytest.mark.slow
def test_the_reasons_for_all_sorts_of_turns_are_true(alike):
    sorts = set()
    for seed in range(8):
        for state in random_states(any_deal(seed), seed, passing=0.5):
            if not state.stock and len(state.table.seats) == 2:
                break
            plans = plan_for(state, "easy", seed), plan_for(state, "normal")
            given = [(bots.explain(seen(state), plan), plan, None) for plan in plans]
            for better, played in (plans, plans[::-1]):
                if not (played[-1].card or better[-1].card):
                    found = Difference(seen(state), better, played).reasons()
                    given += [(reason.text, better, played) for reason in found]
            for reason, *advice in given:
                sort, true = check(Advice(state, *advice), reason)
                assert true, reason
                sorts.add(sort)
    assert len(sorts) >= 20


@pytest.mark.parametrize(
    "reason",
    [
        "keep the 9♦, or a rival could play a red 8 on it",
        "keep the 9♦, or your rival could play a black 8 on it",
        "keep the 4♥, or a rival could play a black 3 on it",
        "playing the 4♥ saves you a chip, which is what a pass costs",
        "you could have gone out this turn, in 2 moves",
        "moving the 9♦ frees a side",
    ],
)
def test_the_checker_rejects_what_is_false_or_says_for_nobody(reason):
    state = set_out("9H 9D 4H 2C", N="10S", E="5C", S="QH", W="QD")
    plans = moves("play 4H E", "end"), moves("play 9D N", "end")
    assert is_true("keep the 9♦, or a rival could play a black 8 on it", state, *plans)
    assert not is_true(reason, state, *plans)


def test_a_freed_side_is_always_said_to_be_for_somebody():
    record = case("opposite-reasons")
    states = record.hands[0].positions()
    [mark] = review(record, 0, [0], chart=False).marks
    assert is_true(mark.reason, states[mark.at], mark.better, mark.played)
    assert mark.kind == "opened a pile for a rival"
    given = hint(kings, seen(states[15]))
    assert given.reason.endswith("which frees a side for your 3♣")
    assert is_true(given.reason, states[15], given.moves)

    state = set_out("8H 2S 2C", N="7C", E="9S", S="4S", W="4C")
    blame = "keep the 8♥, or the next player could move the 7♣ pile onto it and use the empty side"
    assert bots.explain(seen(state), moves("end")) == blame


def test_reasons_read_as_a_teacher_would_put_them():
    state = set_out("QH 2S 2C", N="7C", E="8H", S="4S", W="4C")
    reason = bots.explain(seen(state), moves("move N E", "play QH N", "end"))
    assert reason == "moving the 7♣ pile frees a side for your Q♥"


@pytest.mark.parametrize(
    ("rules", "idle", "spoken_of"),
    [
        ({}, 0, True),
        ({}, 4, False),
        ({"must_play": True}, 0, False),
        ({"preset": "paper"}, 0, False),
    ],
)
def test_a_pass_is_saved_only_where_it_is_allowed_and_costs(rules, idle, spoken_of):
    state = set_out("8S 2S 2C", rules=rules, **STUCK)
    state = state._replace(table=state.table._replace(idle=idle))
    plan = moves("play 8S S", "end")
    assert "pass costs" not in bots.explain(seen(state), plan) or spoken_of
    if spoken_of:
        words = [reason.text for reason in Difference(seen(state), plan, moves("end")).reasons()]
        assert "playing the 8♠ saves you a chip, which is what a pass costs" in words


@pytest.mark.parametrize(
    ("worse", "kind"),
    [
        (Estimate([-5], 0.3, 0, 4), "kept a costly card"),
        (Estimate([-5], 0.3, 4, 0), "paid for a needless pass"),
        (Estimate([-5], 0.1, 1, 1), "held cards back"),
    ],
)
def test_of_several_true_reasons_the_one_that_brought_the_gain_is_given(worse, kind):
    view = seen(set_out("KH 2S 2C", **STUCK))
    difference = Difference(view, moves("play KH NW", "end"), moves("end"))
    assert difference.measured_reason(Estimate([0], 0.3, 0, 0), worse).kind == kind


def test_a_true_reason_that_brought_none_of_the_gain_is_not_given():
    view = seen(set_out("KH 8S 2C", **STUCK))
    difference = Difference(view, moves("play KH NW", "end"), moves("play 8S S", "end"))
    assert difference.measured_reason(Estimate([0], 0.3, 0, 0), Estimate([-5], 0.3, 5, 0)) is None


def test_a_missed_way_out_is_marked_with_the_line():
    state = set_out("QH 6H", N="5S", E="9H", S="2S")
    verdict = bots.judge(seen(state), moves("play QH W", "end"), Thinking(0))
    assert after(state, verdict.better).table.winner == 0
    assert verdict.cost > 5 and verdict.kind == "missed a way out"
    assert bots.judge(seen(state), verdict.better, Thinking(0)) is None


def test_kings_kept_for_no_reason_are_marked_at_about_what_they_cost():
    state = set_out("KH KD 2S 2C JH JD", rules={"preset": "points"}, others=1, **STUCK)
    verdict = bots.judge(seen(state), moves("end"), Thinking(0))
    assert 2 < verdict.cost < 20 and verdict.kind == "kept a costly card"


@pytest.mark.parametrize("seed", range(3))
def test_a_turn_that_differs_only_in_suit_or_place_is_not_marked(seed):
    state = set_out("KH KD 2S 2C JH JD", rules={"preset": "points"}, **STUCK)
    assert bots.judge(seen(state), moves("play KD SW", "play KH SE", "end"), Thinking(seed)) is None


@pytest.mark.slow
def test_the_experts_own_turns_are_seldom_marked():
    states = [dealt(seed) for seed in range(6)]
    verdicts = [bots.judge(seen(s), plan_for(s, "expert"), Thinking(1)) for s in states]
    assert sum(map(bool, verdicts)) <= 1


@pytest.mark.parametrize(
    ("played", "better", "reason"),
    [
        (["play 9D N"], [], "keep the 9♦, or a rival could play a black 8 on it"),
        (["play 9H N"], ["play 4H E"], "keep the 9♥, or a rival could play a black 8 on it"),
        (["play 9H N"], ["play 9D N", "play 4H E"], ""),
    ],
)
def test_a_review_names_the_card_that_should_have_been_kept(played, better, reason):
    state = set_out("9H 9D 4H 2C", N="10S", E="5C", S="QH", W="QD")
    found = Difference(seen(state), moves(*better, "end"), moves(*played, "end")).reasons()
    assert next((each.text for each in found if each.text.startswith("keep")), "") == reason


def test_a_hint_to_keep_a_king_speaks_of_the_king():
    reason = bots.explain(seen(set_out("KD 8S 2C", **STUCK)), moves("end"))
    assert reason == "keep the K♦, or a rival could play a black queen on it"
