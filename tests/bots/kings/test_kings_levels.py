"""What each level does, what it may know, and what it notices."""

import subprocess
import sys
from itertools import count, islice, pairwise

import pytest

from kcorner.bots import Cancelled, Thinking
from kcorner.bots import kings as bots
from kcorner.bots.kings.cardset import KIND, one_of
from kcorner.bots.kings.opponent_model import faces_hoarder, read_rivals
from kcorner.bots.kings.turn_builder import way_out
from kcorner.games import kings
from kcorner.games.kings import BOT_LEVELS
from tests.bots.kings.positions import (
    after,
    any_deal,
    any_state,
    dealt,
    plan_for,
    played_out,
    random_states,
    reshuffled,
    seen,
    set_out,
)

STUCK = {"N": "5S", "E": "5C", "S": "9H", "W": "9D"}


def spelt(state, level, past=()):
    return [str(move).removeprefix("p1 ") for move in plan_for(state, level, past=past)]


def history(levels, hands=3):
    ends = (played_out(dealt(seed, len(levels)), levels)[-1] for seed in range(hands))
    return tuple(map(kings.open_view, ends))


@pytest.mark.slow
@pytest.mark.parametrize("level", BOT_LEVELS)
def test_a_plan_is_legal_and_stops_at_the_first_move_that_closes(level):
    for seed in range(20 if level == "expert" else 60):
        state = any_state(seed)
        view = seen(state)
        plan = plan_for(state, level)
        for move in plan[:-1]:
            assert not kings.ends_plan(state, move)
            state = kings.apply(state, move)
        emptied = plan[-1].card and len(state.hands[view.seat]) == 1
        assert kings.ends_plan(state, plan[-1]) or emptied
        assert bots.goes_out(view, plan) == bool(emptied)
        kings.apply(state, plan[-1])


@pytest.mark.slow
@pytest.mark.parametrize("level", BOT_LEVELS)
def test_unseen_cards_change_no_turn_hint_or_review(level):
    def thoughts(state):
        view = seen(state)
        plan = plan_for(state, level)
        return plan, bots.explain(view, plan), bots.judge(view, plan, Thinking(2))

    states = map(any_state, count(100 + 10 * BOT_LEVELS.index(level)))
    for seed, state in enumerate(islice((state for state in states if state.stock), 3)):
        other = reshuffled(state, seed)
        assert other != state
        assert thoughts(other) == thoughts(state)


@pytest.mark.parametrize("level", ["normal", "hard", "expert", "hoarder"])
def test_a_way_out_is_always_taken(level):
    states = [
        s for seed in range(8) for s in random_states(any_deal(seed), seed) if way_out(seen(s))
    ]
    assert len(states) > 20
    for state in states:
        assert after(state, plan_for(state, level)).table.winner == state.table.turn


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_a_bot_moves_when_it_may_not_pass(level):
    for piles in (STUCK, STUCK | {"W": "4H"}):
        state = set_out("8S 2S 2C JH JD", seats=2, **piles)
        table = state.table._replace(idle=2, began_without_stock=True)
        state = state._replace(
            table=table, stock=(), hands=(state.hands[0], state.hands[1] + state.stock)
        )
        assert plan_for(state, level)[0].kind != "end"


def test_greedy_moves_piles_then_builds_then_fills_with_its_highest_card():
    state = set_out("2S JH KH 8C 3D", N="5S", E="4H", S="9H", W="9D")
    assert spelt(state, "greedy") == ["move E N", "play KH NW", "play 8C S", "play JH E", "end"]


def test_greedy_stops_only_when_it_cannot_move():
    for seed in range(40):
        state = any_state(seed)
        plan = plan_for(state, "greedy")
        if not plan[-1].card:
            assert kings.legal_moves(after(state, plan[:-1])) == [plan[-1]]


def test_greedy_misses_a_way_out_that_needs_a_lower_card_first():
    state = set_out("QH 6H", N="5S", E="9H", S="2S")
    assert spelt(state, "greedy") == ["play QH W", "end"]
    assert spelt(state, "normal") == ["play 6H W", "move N W", "play QH N"]


def test_hoarder_fills_one_side_with_its_lowest_card_and_otherwise_passes():
    hand = "KH 8C 2S 2C JH JD"
    assert spelt(set_out(hand, N="5S", E="9H"), "hoarder") == ["play 2S S", "end"]
    assert spelt(set_out(hand, **STUCK | {"W": "4H"}), "hoarder") == ["end"]


def test_an_obliged_hoarder_plays_its_lowest_card_that_fits_or_else_moves_a_pile():
    def obliged(hand):
        state = set_out(hand, N="5S", E="4H", S="9H", W="9D")
        return spelt(state._replace(table=state.table._replace(idle=4), stock=()), "hoarder")

    assert obliged("8C 3S JH JD 7S") == ["play 3S E", "end"]
    assert obliged("JH JD 7S") == ["move E N", "end"]


def test_normal_frees_a_side_and_keeps_a_card_only_where_that_saves_a_chip():
    hand = "8C 2S JH JD"
    piles = {"N": "5S", "E": "4H", "S": "9H", "W": "9D"}
    assert spelt(set_out(hand, **piles), "normal") == ["move E N", "play 2S E", "end"]
    assert "play 8C S" in spelt(set_out(hand, rules={"preset": "paper"}, **piles), "normal")


def test_normal_stops_feeding_a_hoarder():
    state = set_out("8C 7H 4H JH JD", seats=2, **STUCK)
    assert "play 8C S" in spelt(state, "normal", history(["greedy", "greedy"]))
    assert spelt(state, "normal", history(["greedy", "hoarder"])) == ["end"]


def test_earlier_hands_show_each_rivals_style():
    past = history(["easy", "greedy", "normal", "hoarder"], hands=5)
    rivals = read_rivals(seen(set_out("2S", **STUCK), past))
    likeliest = {seat: max(rival.odds, key=rival.odds.get) for seat, rival in rivals.items()}
    assert likeliest == {1: "greedy", 2: "brisk", 3: "hoarding"}


def test_a_hoarder_is_noticed_within_one_hand():
    states = played_out(dealt(1, 2), ["greedy", "hoarder"])
    late = [state for state in states[:-1] if state.table.turn == 0][6]
    assert faces_hoarder(seen(late))
    assert not faces_hoarder(seen(next(state for state in states if state.table.turn == 0)))


def test_what_is_read_of_a_greedy_hand_is_true_of_its_oldest_card():
    checked = 0
    for seed in range(30):
        for state in played_out(any_deal(seed), ["greedy"] * 6)[:-1]:
            for seat, rival in read_rivals(seen(state)).items():
                slots = rival.readings["greedy"].slots
                assert len(slots) == len(state.hands[seat])
                assert any(not slots[0][0] & one_of(KIND[card]) for card in state.hands[seat])
                checked += bool(slots[0][0])
    assert checked > 100


def test_expert_gets_rid_of_a_king_where_kings_cost():
    state = set_out("KH KD 2S 2C JH JD", rules={"preset": "points"}, others=1, **STUCK)
    assert {"play KH", "play KD"} <= {move[:7] for move in spelt(state, "expert")}


def test_expert_collects_a_corner_and_does_not_leave_one_to_the_next_player():
    corner = "KS QH JS 10H 9S 8H 7S 6H 5S 4H 3S"
    rules = {"preset": "corners"}
    piles = {"NW": corner, "N": "9C", "E": "9D", "S": "6S", "W": "6C"}
    state = set_out("2H AS JH JD", rules=rules, **piles)
    assert after(state, plan_for(state, "expert")).table.corners[0] == 1
    assert "play 2H NW" not in spelt(set_out("2H JH JD", rules=rules, **piles), "expert")


def test_a_search_asks_often_whether_to_stop_and_does():
    view = seen(set_out("8C 7H 4H JH JD", **STUCK))
    asked = []
    bots.plan(view, "expert", Thinking(0, lambda: asked.append(1)))
    assert len(asked) > 40
    with pytest.raises(Cancelled):
        bots.plan(view, "expert", Thinking(0, lambda: True))


def test_chances_follow_the_cards():
    states = played_out(dealt(5), ["normal"] * 4)
    for state, then in pairwise(states):
        chances = bots.chances(kings.open_view(state), Thinking(0))
        assert sum(chances) == pytest.approx(1)
        assert (chances[state.table.turn] == 1) >= (then.table.winner is not None)
    assert bots.chances(kings.open_view(states[-1]), Thinking(0))[states[-1].table.winner] == 1


def test_normal_does_not_load_the_search():
    code = "import sys, kcorner.bots.kings; sys.exit('kcorner.bots.kings.bitslice' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
