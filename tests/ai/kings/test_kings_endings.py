"""With two players and no stock, the bots and the coach know who wins."""

from random import Random

import pytest

from kcorner.ai import Thinking
from kcorner.ai.kings.endings import forced_win, wins_by_force
from kcorner.games import kings
from tests.ai.kings.brute_force import BruteForce, ending
from tests.ai.kings.positions import after, dealt, seen


@pytest.mark.parametrize("seed", range(2))
def test_the_solver_agrees_with_brute_force(seed):
    rng = Random(seed)
    state = ending(seed, 8, must_play=rng.random() < 0.3, forced_kings=rng.random() < 0.3)
    brute, seat = BruteForce(), state.table.turn
    for asked in (0, 1):
        for view in (kings.view(state, 0), kings.view(state, 1), kings.open_view(state)):
            assert wins_by_force(view, asked, Thinking(0)) == (brute.winner(state) == asked)
    plan = forced_win(seen(state), Thinking(0))
    assert bool(plan) == (brute.winner(state) == seat)
    assert not plan or brute.winner(after(state, plan)) == seat


def test_nothing_is_claimed_while_a_card_is_hidden():
    for state in (dealt(0, 2), ending(0, 12, seats=3)):
        assert forced_win(seen(state), Thinking(0)) is None
        assert wins_by_force(seen(state), 0, Thinking(0)) is None
