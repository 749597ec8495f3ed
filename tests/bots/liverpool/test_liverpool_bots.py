"""What the Liverpool bots do, say and know."""

from collections import Counter
from functools import cache, reduce
from random import Random

import pytest

from kcorner.bots import Cancelled, Thinking
from kcorner.bots import liverpool as bots
from kcorner.core.cards import codes
from kcorner.core.events import EventLog
from kcorner.core.game import CHANCE, Standing
from kcorner.games import liverpool
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.model import SLIPS, Event
from kcorner.training.expert.random_rules import HELD_OUT
from tests.random_games import with_unseen_shuffled
from tests.rules.liverpool_positions import (
    CONTRACTS,
    after,
    cards,
    look,
    near_miss,
    pack_of,
    played_out,
    position,
    rules_of,
    spelt,
)

LEVELS = ("greedy", "easy", "normal", "hard", "expert")
CAREFUL = ("normal", "hard", "expert")
BOOKS = "9S 9H 9D / QS QH QD"
TWO_PAIRS, NO_PAIRS = "4S 4H 8S 8H 2C 3D 5C 6D 9H JS", "2S 3S 5S 7S 9S JS KS QD 4D 6D"
LONG_STOCK = " ".join(["2C"] * 60)


def early(*hands, **given):
    """A position with plenty of the deal still to come."""
    rivals = ["3C 6D 3C 6D 3D 6C 3H 6H 3S 6S"] * (4 - len(hands))
    return position(*hands, *rivals, stock=LONG_STOCK, **given)


def plan(state, level, seed=0):
    return bots.plan(look(state), level, Thinking(seed))


def judged(state, moves):
    played = [liverpool.read_move(f"p{state.table.to_act + 1} {move}") for move in moves.split(",")]
    return bots.judge(look(state), played, Thinking(0))


@cache
def decisions(number):
    """The positions of a deal in which every level has a seat, each with that seat's plan."""
    rules = rules_of(5, preset="family" if number % 2 == 0 else "standard", first_deal=number)
    found = []

    def choose(state):
        found.append((state, plan(state, LEVELS[state.table.to_act])))
        return found[-1][1]

    *_, last = played_out(rules, 5, Random(number), choose)
    return found, last


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 8))
def test_a_plan_ends_at_its_first_closing_move_and_has_a_reason(number):
    found, last = decisions(number)
    for state, moves in found:
        view, end = look(state), reduce(liverpool.apply, moves, state)
        assert not any(liverpool.ends_plan(state, move) for move in moves[:-1])
        assert liverpool.ends_plan(state, moves[-1]) or end.table.winner == view.seat
        assert bots.goes_out(view, moves) == (end.table.winner == view.seat)
        assert 0 < len(bots.explain(view, moves)) <= 110  # The room in a hint's panel.
    assert liverpool.result(last)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 8))
def test_unseen_cards_change_no_plan_reason_or_judgement(number):
    rng = Random(number)
    for state, _ in rng.sample(decisions(number)[0][1:], 5):
        other = with_unseen_shuffled(state, state.table.to_act, rng)
        assert other.hands != state.hands
        for level in LEVELS:
            moves = plan(state, level)
            assert plan(other, level) == moves
            assert bots.explain(look(other), moves) == bots.explain(look(state), moves)
            verdicts = [bots.judge(look(each), moves, Thinking(0)) for each in (state, other)]
            assert verdicts[0] == verdicts[1]
            if verdicts[0]:
                assert level != "expert"
                reduce(liverpool.apply, verdicts[0].better, state)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_goes_down_whenever_it_can(level):
    rng, made = Random(level), 0
    for number, contract in list(enumerate(CONTRACTS, 1)) * 8:
        held = near_miss(rng, contract, 1 if contract.whole else 3)
        can = nearness(held, contract, len(held)).short == 0 and len(held) > contract.size
        assert (plan(early(codes(held), deal=number), level)[0].kind == "down") == can
        made += can
    assert made > 10


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("held", "tabled", "laid"),
    [
        ("Jk 7S", "9S 10S JS QS", "lay Jk=8S 7S m1"),
        ("AS Jk", "9S 10S JS QS", "lay Jk=KS AS m1"),
        ("6S Jk Jk 2H", "9S 10S JS QS", "lay Jk=8S Jk=7S 6S m1"),
        ("JS 7S", "9S 10S Jk QS", "swap JS m1 / lay Jk=8S 7S m1"),
    ],
)
def test_a_joker_bridges_the_gap_to_a_run(level, held, tabled, laid):
    state = early(held, deal=3, down={1: tabled})
    moves = plan(state, level)
    assert spelt(moves)[0] == laid
    assert reduce(liverpool.apply, moves, state).table.winner == 0


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_keeps_its_last_card_for_a_discard_that_is_due(level):
    state = early("9C QC Jk", down={1: BOOKS}, preset="family")
    moves = plan(state, level)
    assert moves[-1].kind == "discard"
    assert reduce(liverpool.apply, moves, state).table.winner == 0


def test_bots_cut_exactly_one_time_in_ten():
    rules, standing = rules_of(), Standing.fresh(4)
    state = liverpool.start(rules, standing, liverpool.shuffle(rules, standing, Random(0)))
    aims = Counter(plan(state, "normal", seed)[0].number for seed in range(2000))
    assert len(aims) == 10
    for slip in SLIPS:
        assert aims[41 - slip] / 2000 == pytest.approx(0.1, abs=0.02)


def test_greedy_is_the_yardstick_as_defined():
    held = "4S 4H 4D 8S 8H KC AD 2C 3H 6D"
    for top, move in [("8D", "take"), ("Jk", "take"), ("4C", "draw"), ("KD", "draw")]:
        assert spelt(plan(early(held, phase="draw", discards=top), "greedy")) == [move]
    for top, move in [("9C", "take"), ("2S", "draw")]:
        state = early("KC AD", phase="draw", discards=top, down={1: BOOKS})
        assert spelt(plan(state, "greedy")) == [move]
    offered = after(early("2S", held, phase="draw", discards="8D"), "draw")
    assert spelt(plan(offered, "greedy")) == ["pass"]
    assert spelt(plan(early("AS AH 4S 4H 4D KC 9D 2C"), "greedy")) == ["discard KC"]
    assert spelt(plan(early("9C KC 2S 3S", down={1: BOOKS}), "greedy")) == [
        "lay 9C m1",
        "discard KC",
    ]


@pytest.mark.parametrize("level", CAREFUL)
def test_a_bot_buys_what_it_needs_and_nothing_else(level):
    held = "4S 4H 4D 8S 8H 9S 9H AD 2C 3H"
    for top, move in [("8D", "buy"), ("Jk", "buy"), ("QD", "pass")]:
        offered = after(early("2S", held, phase="draw", discards=top, deal=4), "draw")
        assert spelt(plan(offered, level)) == [move]


@pytest.mark.parametrize("level", CAREFUL)
@pytest.mark.parametrize("more", ["", "5S 6C 8D"])
def test_a_bot_does_not_feed_a_rival_who_is_nearly_out(level, more):
    state = early(f"QC JD 4S 4H 7S 7H 2C 3D {more}", "5C", down={2: BOOKS})
    assert spelt(plan(state, level)) != ["discard QC"]
    assert spelt(plan(state, "greedy")) == ["discard QC"]


@pytest.mark.parametrize("level", CAREFUL)
@pytest.mark.parametrize(("taken", "safe"), [("KS KH", "JD"), ("JS JH", "KC")])
def test_a_bot_remembers_what_a_rival_took(level, taken, safe):
    state = early("KC JD 4S 4H 4D 7S 7H 2S 2H 3S 3H")
    state = state._replace(events=EventLog(Event("take", 1, card) for card in cards(taken)))
    assert spelt(plan(state, level)) == [f"discard {safe}"]


@pytest.mark.parametrize("level", CAREFUL)
def test_a_bot_sheds_points_when_a_rival_is_about_to_go_out(level):
    held = "AS AH 2S 2H 4S 4H 5C 5D 3C 6D 7H"
    assert plan(early(held, deal=4), level)[0].card.rank != 1
    down = dict.fromkeys((2, 3), BOOKS)
    assert plan(early(held, "8C", "8C", deal=4, down=down), level)[0].card.rank == 1


@pytest.mark.slow
@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_bot_never_takes_a_card_only_to_discard_it(level):
    taken = 0
    for number in range(1, 8):
        for state, _ in decisions(number)[0][::2]:
            if state.table.phase == "draw" and (moves := plan(state, level))[0].kind == "take":
                turn, card = plan(liverpool.apply(state, moves[0]), level), state.table.discards[-1]
                assert spelt(turn) != [f"discard {card.code}"]
                taken += 1
    assert taken > 10


def test_hard_discards_as_expert_does_and_buys_as_normal_does():
    differences = Counter()
    for number in (2, 5):
        for state, _ in decisions(number)[0][::3]:
            normal, hard, expert = (plan(state, level) for level in CAREFUL)
            if state.table.phase == "buy":
                assert hard == normal
                differences["buy"] += normal != expert
            elif normal[0].kind == expert[0].kind == "discard":
                assert hard == expert
                differences["discard"] += normal != expert
    assert differences["buy"] and differences["discard"]


def test_expert_counts_the_cards_that_are_gone():
    for gone, dead in [("8C 8C 8D 8D 8S 8H", 8), ("7C 7C 7D 7D 7S 7H", 7)]:
        state = early("4S 4H 4D 8S 8H 7S 7H", discards=gone)
        assert plan(state, "expert")[0].card.rank == dead


@pytest.mark.parametrize(
    ("state", "played", "better"),
    [
        (early("4S 4H 4D 8S 8H KC", phase="draw", discards="8D"), "draw", "take"),
        (early(TWO_PAIRS, phase="draw", discards="AD"), "take", "draw"),
        (after(early(NO_PAIRS, TWO_PAIRS, phase="draw", discards="AD"), "draw"), "buy", "pass"),
        (after(early("2S", "4S 4H 8S 8H", phase="draw", discards="Jk"), "draw"), "pass", "buy"),
        (early("4S 4H 4D 8S 8H KC"), "discard 4S", "discard KC"),
        (early("4S 4H 8S 8H Jk KC"), "discard Jk", "discard KC"),
        (early("4S 4H 4D 8S 8H 8D KC 2C"), "discard KC", "down"),
        (early("9C 4S", down={1: BOOKS}), "discard 4S", "lay 9C m1"),
    ],
)
def test_the_coach_marks_a_blunder(state, played, better):
    assert spelt(judged(state, played).better)[0].startswith(better)


@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize(("top", "move"), [("8H", "draw"), ("7D", "draw"), ("5C", "take")])
def test_a_hand_that_is_ready_takes_only_what_it_can_table(level, top, move):
    held = "5S 5H 5D 9S 9H 9C AC KD 2C 3H"
    state = early(held, phase="draw", discards=top, down={3: "4S 4H 4D / QS QH QD"})
    assert spelt(plan(state, level)) == [move]


def test_the_coach_is_silent_about_a_close_call():
    state = early("4S 4H 4D 8S 8H KC QD")
    assert judged(state, "discard KC") is judged(state, "discard QD") is None


def test_chances_sum_to_one_and_favour_the_seat_that_is_nearly_out():
    found, last = decisions(2)
    for state, _ in found[::6]:
        assert sum(bots.chances(liverpool.open_view(state), Thinking(0))) == pytest.approx(1)
    assert bots.chances(liverpool.open_view(last), Thinking(0))[last.table.winner] == 1
    state = early("4S 5H 8D KC", "9C", phase="draw", down={2: BOOKS})
    assert bots.chances(liverpool.open_view(state), Thinking(0))[1] > 0.7


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("number", [3, 6, 7])
def test_a_bot_can_play_a_hand_of_any_size(level, number):
    for size in (19, 29, 99):
        held = codes(Random(size).sample(pack_of(8), size))
        state = position(held, *["2S"] * 7, deal=number, phase="draw", buys=0)
        while state.table.to_act in (0, CHANCE):
            state = reduce(liverpool.apply, plan(state, level), state)
        assert len(state.hands[0]) <= size


def test_a_bot_stops_when_it_is_cancelled():
    with pytest.raises(Cancelled):
        bots.plan(look(early("4S 4H 8S 8H KC")), "expert", Thinking(0, lambda: True))


@pytest.mark.parametrize("level", CAREFUL)
def test_a_bot_buys_anything_when_only_the_size_of_its_hand_holds_it_back(level):
    held = "KS KH KD 3H 4H 5H 6H 7H 8H 9H 10H"
    state = after(early("2S", held, phase="draw", discards="2C", preset="shanghai", deal=8), "draw")
    moves = plan(state, level)
    assert spelt(moves) == ["buy"]
    assert "too small to go down without 1 more buy" in bots.explain(look(state), moves)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_goes_out_with_an_extra_meld_that_a_lay_off_would_break(level):
    state = early("8C 9C 10C JC 2D", down={1: BOOKS}, extra_melds=True)
    assert spelt(plan(state, level)) == ["meld 8C 9C 10C JC", "discard 2D"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_learnt_bots_and_the_coach_play_by_rules_that_they_were_never_trained_on(seed):
    rng = Random(seed)
    house = {"extra_melds": seed % 2 == 0, "swaps": "any", "wild_limit": "half", "jokers": seed + 1}
    rules = rules_of(3, contracts=HELD_OUT[2 * seed], remakes=0, **house)

    def choose(state):
        view, moves = look(state), plan(state, ("hard", "expert", "easy")[state.table.to_act])
        assert bots.explain(view, moves)
        if view.seat == 2 and rng.random() < 0.2 and (mark := bots.judge(view, moves, Thinking(0))):
            reduce(liverpool.apply, mark.better, state)
        return moves

    *_, last = played_out(rules, 3, rng, choose)
    assert liverpool.result(last)
