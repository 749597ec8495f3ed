"""With two players and no stock, the bots and the coach know who wins."""

from functools import cache
from itertools import count, islice

import pytest

from kcorner.bots import Cancelled, Thinking
from kcorner.bots import kings as bots
from kcorner.bots.kings.endings import ending_of, forced_win, wins_by_force
from kcorner.bots.kings.opponent_model import rivals_are_predictable
from kcorner.bots.kings.turn_builder import way_out
from kcorner.coach import hint
from kcorner.coach.reviews import plans_of
from kcorner.games import kings
from kcorner.games.kings.model import Event
from tests.benchmarks.kings_endings import tally
from tests.bots.kings.advice import Advice, best_play_score
from tests.bots.kings.brute_force import (
    BruteForce,
    any_ending,
    check_against_brute_force,
    check_pruning,
    ending,
    winner_unpruned,
)
from tests.bots.kings.claims import check
from tests.bots.kings.positions import (
    ALL_DIFFERENT,
    after,
    case,
    dealt,
    plan_for,
    played_out,
    reshuffled,
    seen,
)


@pytest.mark.parametrize("seed", range(2))
def test_the_solver_agrees_with_brute_force(seed):
    assert check_against_brute_force(any_ending(seed, 8), seed) > 3


def test_leaving_out_the_builds_that_can_wait_changes_no_result():
    assert sum(check_pruning(ending(seed, 14), seed) for seed in range(6)) > 100


def test_one_of_a_pair_may_build_so_that_the_other_can_fill_a_side():
    state = any_ending(9036, 20)
    won = winner_unpruned(state) == state.table.turn
    assert won and winner_unpruned(after(state, plan_for(state, "expert"))) == state.table.turn


@pytest.mark.parametrize("seed", range(3))
def test_no_win_is_given_up_or_goes_unmarked_and_no_loss_is_blamed(seed):
    counts = tally(any_ending(seed, 13), seed)
    assert counts["won positions"]
    assert not [what for what, number in counts.items() if what.startswith("FAULT") and number]


def best_score_by_brute_force(state):
    """For seat 1, under `chips`. The winner takes any way out, and never gives up the win."""
    brute = BruteForce()

    @cache
    def score(table, hands):
        now = state._replace(table=table, hands=hands)
        if table.winner is not None:
            return kings.result(now).scores[0]
        if out := not table.moved and way_out(
            kings.view(now._replace(events=laid(hands)), table.turn)
        ):
            return score(*after(now, out)[:2])
        thens = [kings.apply(now, move) for move in kings.legal_moves(now)]
        scores = [score(*then[:2]) for then in thens if brute.winner(then) == brute.winner(now)]
        return min(scores) if table.turn else max(scores)

    def laid(hands):
        gone = [card for hand in state.hands for card in hand if card not in hands[0] + hands[1]]
        return state.events.then(*(Event("play", 0, card) for card in gone))

    return score(state.table, state.hands)


@pytest.mark.parametrize("costs", [[], ALL_DIFFERENT], ids=["usual costs", "all different"])
@pytest.mark.parametrize("seed", [0, 1])
def test_the_score_is_the_best_that_the_rules_allow(seed, costs):
    state = ending(seed, 8, costs=costs)
    assert best_play_score(state, 0) == best_score_by_brute_force(state)


@pytest.mark.parametrize("name", ["won-ending-1", "won-ending-2"])
def test_a_hint_keeps_a_forced_win_and_says_so(name):
    state = case(name).hands[0].state
    given = hint(kings, seen(state))
    assert given.reason.startswith("you win by force")
    assert winner_unpruned(after(state, given.moves)) == state.table.turn


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("won-ending-1", "p2 play 8C NW, p2 move W NW, p2 play 6H W, p2 end"),
        ("won-ending-2", "p1 play QH SW, p1 play 8S SE, p1 move E N, p1 play 9S E, p1 end"),
    ],
)
def test_a_forced_win_that_was_given_up_is_marked(name, wrong):
    state = case(name).hands[0].state
    played = [*map(kings.read_move, wrong.split(", "))]
    verdict = bots.judge(seen(state), played, Thinking(0))
    assert verdict.kind == "gave up a forced win"
    assert verdict.cost > 20
    assert not check(Advice(state, verdict.better, played), verdict.fault).fault


def test_a_hand_that_is_lost_either_way_has_no_mark_and_no_hope_on_the_chart():
    hand = case("false-mark").hands[0]
    states = hand.positions()
    [plan] = [plan for plan in plans_of(hand, states) if plan.start == 78]
    assert winner_unpruned(states[78]) == 1
    assert bots.judge(seen(states[78]), hand.moves[plan], Thinking(0)) is None
    assert bots.chances(kings.open_view(states[78]), Thinking(0)) == (0, 1)


@pytest.mark.parametrize("drawn", ["AH", "9D"])
def test_the_last_card_drawn_goes_where_it_wins(drawn):
    state = ending(318, 16, draw="until-playable")
    hands = tuple(tuple(sorted(hand, key=lambda card: card.code == drawn)) for hand in state.hands)
    table = state.table._replace(must_play_drawn=True, began_without_stock=False, idle=0)
    state = state._replace(table=table, hands=hands)
    seat = table.turn
    by_winner = {winner_unpruned(after(state, [m])): (m,) for m in kings.legal_moves(state)}
    assert plan_for(state, "expert") == by_winner[seat]
    assert bots.judge(seen(state), by_winner[1 - seat], Thinking(0)).kind == "gave up a forced win"


def test_nothing_is_claimed_while_a_card_is_hidden():
    for state in (dealt(0, 2), ending(0, 12, seats=3)):
        assert forced_win(seen(state), Thinking(0)) is None
        assert wins_by_force(seen(state), 0, Thinking(0)) is None


def test_an_ending_out_of_reach_is_unknown_and_still_gets_a_legal_turn():
    state = case("won-ending-1").hands[0].state
    solving = ending_of(seen(state), Thinking(0), steps=3)
    assert solving.won is None
    assert after(state, solving.plan()).table.turn != state.table.turn


def test_the_solver_asks_whether_to_stop():
    with pytest.raises(Cancelled):
        ending_of(seen(ending(0, 24)), Thinking(0, lambda: True)).best_scoring_plan()


def test_against_a_hoarder_the_play_outs_choose_but_never_give_up_a_win():
    past = tuple(
        kings.open_view(played_out(dealt(seed, 2), ["hoarder"] * 2)[-1]) for seed in range(2)
    )
    states = (ending(seed, 14) for seed in count())
    for state in islice((s for s in states if winner_unpruned(s) == s.table.turn), 2):
        assert rivals_are_predictable(seen(state, past)) and not rivals_are_predictable(seen(state))
        plan = plan_for(state, "expert", past=past)
        assert winner_unpruned(after(state, plan)) == state.table.turn


def test_with_more_players_the_hidden_cards_change_nothing_in_an_ending():
    state = ending(15, 12, seats=3, preset="points")
    assert plan_for(reshuffled(state, 1), "expert") == plan_for(state, "expert")
