"""Once everybody has passed on an empty stock, no bot tries to pass again."""

import pytest

from kcorner.ai import Thinking, brain_of
from kcorner.puzzles.bank import from_bank
from kcorner.puzzles.schedule import Pick

MOVES = ("p1 move N SE", "p1 end", "p2 play 10C N", "p2 end", "p1 end", "p2 end")


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert", "greedy", "hoarder"])
def test_a_bot_that_holds_only_lone_cards_gives_one_up(level):
    puzzle = from_bank(Pick("kings", "normal", 63))
    record, game = puzzle.record.play(*puzzle.solution), puzzle.record.game
    record = record.play(*map(game.read_move, MOVES))
    view = record.view(0)
    assert {move.kind for move in view.legal_moves()} == {"play"}
    after = record.play(*brain_of(game).plan(view, level, Thinking(0)))
    assert len(after.view(0).hand) < len(view.hand)
