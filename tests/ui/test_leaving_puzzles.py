"""Leaving a puzzle undoes neither a hint nor a try."""

from dataclasses import replace

import pytest

from kcorner.practice import missed, progress
from kcorner.practice.requests import PuzzleRequest
from kcorner.training.puzzles.kings import Endings
from kcorner.ui.practice import attempt
from tests.practice.positions import first_with, let_go
from tests.ui.harness import Player
from tests.ui.past_games import save
from tests.ui.test_puzzle_screens import solve

WISH = PuzzleRequest("kings", "easy", 0)
WAYS_TO_LEAVE = {
    "menu": lambda player: player.press("escape up enter"),
    "quit": lambda player: player.press("ctrl+q"),
    "kill": lambda player: None,  # The app gets no chance to write anything more.
}


def tried_solved_streak(game="kings"):
    form = progress.load().form(game)
    return form.tried, form.solved, form.streak


@pytest.mark.parametrize("way", WAYS_TO_LEAVE)
def test_hints_show_again_and_still_halve_the_solve(way):
    WAYS_TO_LEAVE[way](Player(WISH).press("h h"))
    assert tried_solved_streak() == (0, 0, 0)
    player = Player(WISH)
    assert " 2. " in player.words and " 3. " not in player.words
    assert "still count" in player.words
    assert "counts as a draw" in solve(player).words
    assert tried_solved_streak() == (1, 1, 0) and not progress.load().hints


def test_a_hint_after_a_wrong_move_is_kept_too():
    player = Player(WISH).press("right enter h")
    assert "Hints start from the beginning" in player.words
    solve(Player(WISH))
    assert tried_solved_streak() == (1, 1, 0)


def test_a_hint_in_another_window_counts():
    player = Player(WISH)
    Player(WISH).press("h")
    solve(player)
    assert tried_solved_streak() == (1, 1, 0)


def test_a_hint_costs_no_other_puzzle_anything():
    Player(WISH).press("h")
    solve(Player(WISH.onward()))
    assert tried_solved_streak() == (1, 1, 1)


def test_hints_after_the_first_try_are_not_kept():
    assert " 1. " in solve(Player(WISH)).press("down enter h").words
    assert " 1. " in Player(WISH).press("h").words
    assert not progress.load().hints


def test_a_hint_that_cannot_be_stored_says_so_and_still_counts(disk):
    player = Player(WISH)
    disk.full = True
    assert "can't be kept" in player.press("h").words
    disk.full = False
    solve(player)
    assert tried_solved_streak() == (1, 1, 0)


def test_a_miss_of_your_own_comes_back_after_a_hint_and_leaving(monkeypatch):
    monkeypatch.setattr(missed, "_SEARCH_SECONDS", 1000)
    save("mine", replace(let_go(first_with("out")), practice=False))
    Player(PuzzleRequest("kings")).press("h").close()
    assert "This one will come back." in solve(Player(PuzzleRequest("kings"))).words
    assert not progress.load().hints  # So it can be found unaided next time.


@pytest.mark.parametrize("way", WAYS_TO_LEAVE)
def test_a_failed_try_counts_though_its_verdict_is_never_shown(way, monkeypatch):
    puzzle = first_with("win")
    player = Player(PuzzleRequest(*puzzle.pick))
    careless = Endings().careless_turns(puzzle.record.hands[0].state)[0]
    with monkeypatch.context() as stalled:
        stalled.setattr(attempt, "in_thread", lambda *_: Player.loop.create_future())
        assert "Weighing your turn" in player.do(player.page.submit, careless).status
        WAYS_TO_LEAVE[way](player)
    assert "tried this one before" in solve(Player(PuzzleRequest(*puzzle.pick))).words
    assert tried_solved_streak() == (1, 0, 0)


def test_the_solution_is_shown_only_once_the_puzzle_is_lost():
    assert "The solution" in Player(WISH).press("escape down down enter").screen
    assert "tried this one before" in solve(Player(WISH)).words
    assert tried_solved_streak() == (1, 0, 0)
