"""Hints give true reasons, and a review speaks only when it is sure."""

import pytest

from kcorner.bots import Thinking
from kcorner.bots import kings as bots
from kcorner.bots.brain import Judgement
from kcorner.bots.kings import expert
from kcorner.bots.kings import review as judging
from kcorner.bots.kings.differences import Difference
from kcorner.bots.kings.estimates import Estimate
from kcorner.bots.kings.weighing import Weighing
from kcorner.coach import hint, review
from kcorner.games import kings
from tests.benchmarks.kings_reasons import advice_from, hint_fault, hinted
from tests.bots.kings.advice import Advice
from tests.bots.kings.assists import at_odds, following_hints
from tests.bots.kings.claims import check
from tests.bots.kings.facts import FACTS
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


def fault_of(reason, *advice):
    return check(Advice(*advice), reason).fault


def measured(payoff, wins, passes=0, costly=0):
    """An estimate with no noise."""
    return Estimate([payoff] * 2, [wins] * 2, passes, costly)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2, 4])
def test_a_sample_of_hints_and_marks_holds_but_not_for_the_other_turn(seed):
    compared = 0
    for advice, reason in advice_from(seed):
        assert not check(advice, reason).fault, reason
        assert advice.is_mark or not hint_fault(advice, reason, seed), reason
        if advice.other and "close call" not in reason:
            assert fault_of(reason, advice.state, advice.other.moves, advice.better.moves), reason
            compared += 1
    assert compared


@pytest.mark.slow
def test_each_fact_about_two_turns_is_true_of_one_and_false_of_the_other():
    claims = set()
    for seed in range(8):
        for state in random_states(any_deal(seed), seed, passing=0.5):
            plans = plan_for(state, "easy", seed), plan_for(state, "normal")
            if any(plan[-1].card for plan in plans):
                continue
            for better, played in (plans, plans[::-1]):
                advice = Advice(state, better, played)
                advice.estimates = [measured(0, 0)] * 2  # Only the facts are on trial.
                for reason in Difference(seen(state), better, played).reasons():
                    finding = check(advice, reason.text)
                    assert not finding.fault, reason
                    claims.update(finding.claims)
    assert len(claims & set(FACTS)) >= 12


@pytest.mark.parametrize(
    ("reason", "fault"),
    [
        ("keep the 9♦, or a rival could play a black 8 on it", ""),
        ("keep the 9♦, or a rival could play a red 8 on it", "false of the better turn"),
        ("keep the 9♦, or your rival could play a black 8 on it", "false of the better turn"),
        ("you could have gone out this turn, in 2 moves", "false of the better turn"),
        (
            "play the K♥ now: left in your hand, it costs you 10 chips if a rival goes out",
            "true of the other turn too",
        ),
        ("play the 4♥ now, or a rival could take its place with the 4♦", ""),
        (
            "playing the 4♥ saves you a chip, which is what a pass costs",
            "wrong about the other turn",
        ),
        ("you go out first 90% of the time, against 10%", "a false comparison"),
        (
            "playing the 4♥ leaves you 3 cards to get rid of, instead of 4",
            "says nothing for the move",
        ),
        ("the 4♥ fits on the 5♣, and this turn leaves you 3 cards", "says nothing for the move"),
        ("you don't have to play the 9♦ yet", "says nothing for the move"),
    ],
)
def test_the_check_rejects_what_is_false_or_true_of_both_or_only_counts_cards(reason, fault):
    state = set_out("KH 9H 9D 4H 2C", N="10S", E="5C", S="QH", W="QD")
    plans = moves("play KH NW", "play 4H E", "end"), moves("play KH NW", "play 9D N", "end")
    advice = Advice(state, *plans)
    if "%" not in reason:
        advice.estimates = [measured(0, 0)] * 2
    assert check(advice, reason).fault == fault


@pytest.mark.slow
def test_the_check_rejects_a_true_fact_for_the_worse_turn():
    state = set_out("KH KD 2S 2C JH JD", rules={"preset": "points"}, others=1, **STUCK)
    reason = "keep the K♥ and K♦, or a rival could play a black queen on the K♥"
    plans = moves("end"), moves("play KH NW", "play KD NE", "end")
    assert fault_of(reason, state, *plans) == "the other turn is better"


@pytest.mark.slow
def test_a_hint_to_leave_a_side_empty_says_what_that_wins():
    record = case("reason-against-its-move")
    given = hint(kings, record.view(0))
    assert list(given.moves) == moves("move E S", "end")
    assert given.reason.startswith("an empty side may tempt your rival to play a card that yours")
    advice = record.hands[-1].state, given.moves, moves("end")
    old = "moving the 5♦ pile leaves an empty side, which your rival may fill"
    assert fault_of(old, *advice) == "says nothing for the move"


@pytest.mark.parametrize("name", ["won-ending-1", "won-ending-2"])
def test_a_hint_says_why_it_wins_by_force(name):
    state = case(name).hands[0].state
    advice, reason = hinted(state)
    assert reason == hint(kings, seen(state)).reason
    assert reason.startswith("you win by force: ")
    assert advice.other and not check(advice, reason).fault
    assert check(advice, "you win by force: whatever your rival plays, you can go out first").fault


@pytest.mark.slow
def test_the_turn_that_hints_give_is_not_marked_whatever_the_coach_finds(monkeypatch):
    monkeypatch.setattr(judging, "_judge", lambda *_: Judgement((), 9))
    state = set_out("KH KD 8S 2C JH JD", rules={"preset": "points"}, others=1, **STUCK)
    for turn in (hint(kings, seen(state)).moves, following_hints(state)):
        assert bots.judge(seen(state), turn, Thinking(5)) is None
    assert bots.judge(seen(state), moves("end"), Thinking(5))


def test_a_marker_names_the_place_that_the_hint_does():
    state = set_out(
        "8S 2S 2C", N="9H", E="7D", S="4S", W="4C", NW="KS QH JS 10H 9S 8H", NE="KD QS JD 10C 9D"
    )
    for move in moves("play 8S N", "play 8S NE"):
        assert at_odds(state, move, "") == ""


@pytest.mark.slow
def test_a_hint_never_speaks_of_playing_a_dulled_card():
    state = set_out("QH 2S 2C", N="7C", E="8H", S="4S", W="4C")
    [end] = moves("end")
    reason = bots.explain(seen(state), [end])
    assert at_odds(state, end, reason) == ""
    assert at_odds(state, end, "keep the Q♥, or a rival could play a black jack on it")


@pytest.mark.slow
def test_a_freed_side_is_always_said_to_be_for_somebody():
    record = case("opposite-reasons")
    states = record.hands[0].positions()
    [mark] = review(record, 0, [0], chart=False).marks
    assert not fault_of(mark.reason, states[mark.at], mark.better, mark.played)
    assert mark.kind == "opened a pile for a rival"
    advice, reason = hinted(states[15])
    assert not check(advice, reason).fault
    facts = Difference(seen(states[15]), advice.better.moves, advice.other.moves).reasons()
    assert any(fact.text.endswith("which frees a side for your 3♣") for fact in facts)

    state = set_out("8H 2S 2C", N="7C", E="9S", S="4S", W="4C")
    [blame] = Difference(seen(state), moves("end"), moves("play 8H E", "end")).reasons()
    assert (
        blame.text
        == "keep the 8♥, or the next player could move the 7♣ pile onto it and use the side"
    )


def test_reasons_read_as_a_teacher_would_put_them():
    state = set_out("QH 2S 2C", rules={"preset": "points"}, N="7C", E="8H", S="4S", W="4C")
    reason = bots.explain(seen(state), moves("move N E", "play QH N", "end"))
    assert reason.startswith("moving the 7♣ pile frees a side for your Q♥ before the next player")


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
        (measured(-5, 0.3, costly=4), "kept a costly card"),
        (measured(-5, 0.3, passes=4), "paid for a needless pass"),
        (measured(-5, 0.1, passes=1, costly=1), "held cards back"),
    ],
)
def test_of_several_true_reasons_the_one_that_brought_the_gain_is_given(worse, kind):
    view = seen(set_out("KH 2S 2C", **STUCK))
    weighing = Weighing(view, moves("play KH NW", "end"), moves("end"), measured(0, 0.3), worse)
    assert weighing.reason().kind == kind


def test_a_true_reason_that_brought_none_of_the_gain_is_not_given():
    view = seen(set_out("KH 8S 2C", **STUCK))
    plans = moves("play KH NW", "end"), moves("play 8S S", "end")
    assert Weighing(view, *plans, measured(0, 0.3), measured(-5, 0.3, passes=5)).fact() is None


@pytest.mark.parametrize(
    ("played", "weight"),
    [
        (measured(-2, 0.2), "; you go out first 30% of the time, against 20%"),
        (measured(-2, 0.3), "; on balance that gains about 2.0 chips"),
        (measured(0, 0.3), "; it is a close call, though"),
    ],
)
def test_two_risks_that_pull_against_each_other_are_weighed(played, weight):
    view = seen(set_out("KD 8S 2C", **STUCK))
    weighing = Weighing(view, moves("end"), moves("play KD NW", "end"), measured(0, 0.3), played)
    assert (
        weighing.reason().text == f"keep the K♦, or a rival could play a black queen on it{weight}"
    )


@pytest.mark.slow
def test_a_weak_levels_mistake_is_not_talked_up():
    state = set_out("KH KD 2S 2C JH JD", rules={"preset": "points"}, others=1, **STUCK)
    assert bots.explain(seen(state), moves("end")).startswith("this is not the best play")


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


def test_a_hint_gives_the_turn_that_its_own_reason_would_prefer(monkeypatch):
    state = set_out("KH KD 2S 2C JH JD", rules={"preset": "points"}, others=1, **STUCK)
    monkeypatch.setattr(expert, "choose", lambda *_: tuple(moves("end")))
    assert bots.explain(seen(state), moves("end")).startswith("this is not the best play")
    plan, reason = bots.advise(seen(state), "expert", Thinking(0))
    assert plan[0].kind == "play" and "not the best" not in reason
