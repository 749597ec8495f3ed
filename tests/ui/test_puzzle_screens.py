"""Puzzles and the daily deal, from the home screen on."""

from datetime import date

import pytest

from kcorner.practice import daily, kings, progress, schedule
from kcorner.practice.bank import from_bank
from kcorner.practice.requests import DailyRequest, PuzzleRequest
from kcorner.practice.schedule import Pick
from kcorner.storage.saves import saved_games
from kcorner.training.puzzles.kings import Endings
from kcorner.ui.practice.attempt import VerdictBox
from tests.practice.positions import first_with
from tests.ui.harness import Player, resumed, saved_sample

DAY = date(2027, 1, 4)


@pytest.fixture(autouse=True)
def a_quick_monday(monkeypatch):
    monkeypatch.setattr(schedule, "today", lambda: DAY)
    monkeypatch.setattr(daily, "YARDSTICK", "easy")
    monkeypatch.setitem(kings.DAILY_RULES, "hands", 1)


def solve(player):
    table = player.page
    return player.do(table.submit, table.flow.goal._challenge.solution)


def test_a_solve_is_rated_at_once_and_leaves_continue_alone():
    path = saved_sample("chips-mid-turn")
    player = Player().press("p enter")
    first = player.page.update.view
    assert "Go out in this turn" in player.words
    assert "★ Solved!" in solve(player).screen
    form = progress.load().form("kings")
    assert form.streak == 1 and f"Your rating is {form.rating} (+" in player.words
    assert player.press("enter").page.update.view != first and len(player.app.pages) == 2
    assert f"rating {form.rating}" in player.press("escape up enter").screen
    assert [saved.path for saved in saved_games()] == [path]
    assert player.press("enter").session.file.path == path


def test_pressing_enter_fails_and_the_solution_goes_step_by_step():
    player = Player(PuzzleRequest("kings", day=DAY))
    while not isinstance(player.page, VerdictBox):
        player.press("enter" if player.status.startswith("Enter") else "space")
    failed = progress.load()
    assert "Not out" in player.screen and failed.form("kings").rating < 1000 and failed.days == 1
    line = player.press("down enter").page.line.moves
    assert (
        player.press("enter").status == f"Next: {player.page.record.game.describe_move(line[1])}."
    )
    assert "You go out." in player.press("end").words
    assert "Solved!" in solve(player.press("enter up enter")).screen
    assert progress.load() == failed
    assert "played" not in player.press("escape").screen and "Daily deal" in player.screen


def test_a_hint_halves_a_solve_and_giving_up_loses_it():
    player = Player(PuzzleRequest("liverpool", "easy", 0))
    assert "1. Go down with" in player.press("h").words
    solve(player)
    assert progress.load().form("liverpool")[1:4] == (1, 1, 0)
    assert "The solution" in player.press("enter escape down down enter").screen
    assert "Given up" in player.press("escape").screen
    assert progress.load().form("liverpool")[1:4] == (2, 1, 0)


def test_a_hint_selects_its_move_and_stays_until_it_is_made():
    player = Player(PuzzleRequest("kings", "easy", 0)).press("h h h h")
    assert all(f" {number}. " in player.words for number in range(1, 5))
    assert " 1. " not in player.press("enter").words and " 2. " in player.words
    for _ in from_bank(Pick("kings", "easy", 0)).solution[1:]:
        player.press("h enter")
    assert "Solved!" in player.screen


def test_a_win_that_slips_is_beaten_and_one_that_holds_is_played_out():
    puzzle = first_with("win")
    player = Player(PuzzleRequest(*puzzle.pick))
    careless = Endings().careless_turns(puzzle.record.hands[0].state)[0]
    assert "The win has slipped" in player.do(player.page.submit, careless).screen
    assert (
        f"{puzzle.record.names[1 - puzzle.seat]} goes out." in player.press("down enter end").words
    )
    failed = progress.load()
    assert "Solved!" in solve(player.press("enter up enter")).screen
    player.press("enter")
    while "Keep the win." in player.words and not isinstance(player.page, VerdictBox):
        solve(player)
    assert "Proved!" in player.screen and progress.load() == failed


def test_next_puzzle_goes_on_where_ratings_cannot_be_kept():
    progress.path().parent.mkdir(parents=True, exist_ok=True)
    progress.path().write_text('{"format": 99}')
    player, hands = Player(PuzzleRequest("kings")), set()
    for _ in range(3):
        hands.add(player.page.update.view.hand)
        assert "newer kcorner" in solve(player).words
        player.press("enter")
    assert len(hands) == 3


def test_a_liverpool_puzzle_shows_all_its_house_rules():
    player = Player(PuzzleRequest("liverpool", "expert", 3))
    for words in ("House rules", "length", "add melds", "swap", "Keep a discard."):
        assert words in player.screen


def test_damaged_ratings_cost_no_game():
    path = saved_sample("chips-mid-turn")
    progress.path().write_text("{")
    player = Player()
    assert "damaged" in player.status and player.press("enter").session.file.path == path


def play_to_the_result(player, until="To share"):
    while until not in player.screen:
        if player.my_turn:
            player.do(player.page.submit, player.session.planner(0, "greedy")(None))
        else:
            player.press("enter")
    return player


def test_the_daily_deal_resumes_and_its_first_result_stands():
    player = Player().press("d enter").wait_until(lambda: Player.everyone[0].my_turn)
    assert "no hints" in player.press("h").screen
    moves, path = player.press("space").record.hands[0].moves, player.session.file.path
    player.close()
    home = Player()
    assert "go on with today's hands" in home.screen and "Continue" not in home.screen
    player = Player(resumed(path))
    assert player.record.hands[0].moves[: len(moves)] == moves
    shared = play_to_the_result(player).press("c").app.clipboard
    assert shared.startswith("kcorner 2027-01-04 Kings") and shared in player.screen
    first = path.read_bytes()
    assert shared in play_to_the_result(player.press("a")).screen and "again" in player.screen
    assert player.close() == [shared] and path.read_bytes() == first
    assert shared in Player(DailyRequest("kings", DAY)).screen and progress.load().days == 1


def test_a_summary_of_the_daily_deal_is_titled_so():
    player = play_to_the_result(Player(DailyRequest("kings", DAY)), until="Summary")
    assert player.screen.startswith(" Daily deal · chips · hand 1 of")
