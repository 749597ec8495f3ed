"""The ladder's page, its lessons and its matches, on the real screens."""

import pytest

from kcorner.practice import progress
from kcorner.practice.ladder.exercises import exercises
from kcorner.practice.ladder.files import ladder_dir
from kcorner.practice.ladder.rungs import LADDERS
from kcorner.practice.ladder.standing import read_standing
from kcorner.practice.par import scores_of
from kcorner.practice.requests import LadderRequest
from tests.practice.climbing import begin, climb, fall, play_hand
from tests.ui.harness import Player, resumed


def ladder(game="kings", **terminal):
    return Player(LadderRequest(game), **terminal)


def play_to_the_result(player, level):
    """Play the match that is open as that level would."""
    while (heading := getattr(player.page, "HEADING", "")) != "Result":
        if heading == "Summary":
            player.wait(1).press("enter")
        elif player.my_turn:
            player.do(player.page.submit, player.session.planner(0, level)(None))
        else:
            player.wait(1)
    return player.wait(1)


def test_the_home_screen_leads_to_the_ladder_that_was_last_climbed():
    assert "ten lessons" in Player().screen
    climb(LADDERS["liverpool"][0])
    player = Player()
    assert "Liverpool · rung 2 of 10" in player.screen
    assert "▶ ├─┤  2 Take only what helps" in player.press("l").screen and "├✓┤  1" in player.screen
    assert "▶ ├─┤  1 Mind the order" in player.press("tab").screen
    assert "Puzzle" in player.press("escape").screen


@pytest.mark.parametrize("key", ["enter", "l", "m"])
def test_a_rung_out_of_reach_does_not_open(key):
    player = ladder().press(f"up {key}")
    assert "Climb rung 1 first." in player.status and "Rungs" in player.screen


def test_enter_gives_the_lesson_until_it_is_tried_and_then_the_match():
    left = ladder().press("enter escape escape")
    assert "Enter lesson" in left.click("Back to the ladder").wait(1).footer
    player = ladder().press("enter")
    player.do(player.page.submit, player.page.flow.goal._challenge.solution).wait(1)
    assert "▶ Play the match" in player.screen and progress.load().exercises == {"kings": 1}
    assert "Enter match" in ladder().footer
    assert player.press("enter").screen.startswith(" Rung 1")


def test_a_match_shows_par_and_has_no_hints():
    par = sum(scores_of(begin()[0].par))
    player = ladder().press("m")
    player.wait_until(lambda: player.my_turn)
    assert player.screen.startswith(f" Rung 1 · par {par:+}")
    assert "no hints" in player.press("h").screen


@pytest.mark.slow
def test_a_match_that_passes_leads_up_the_ladder():
    player = play_to_the_result(ladder().press("m"), "easy")
    assert "Rung 1 climbed!" in player.screen and "level with par" in player.screen
    assert "▶ ├─┤  2" in player.press("enter").screen and read_standing("kings").climbed == 1


def test_a_finished_match_can_be_seen_again_replayed_and_tried_again():
    fall()
    player = ladder().press("r")
    assert "Match 1:" in player.screen and "behind par" in player.screen
    assert "Not this time" in player.press("enter").screen
    assert "Replay" in player.press("r").screen
    assert "Snail" in player.press("escape e").screen
    assert player.press("escape enter").session.file.path.name == "kings-rung-1-match-2.toml"


def test_a_match_goes_on_from_the_ladder_or_from_its_file():
    _, session = begin()
    play_hand(session, "easy")
    session.file.close()
    assert "go on with Kings, rung 1" in Player().screen
    player = ladder()
    assert "goes on with your match" in player.status
    assert "hand 2 of 4" in player.press("enter").screen
    player.close()
    assert Player(resumed(session.file.path)).screen.startswith(" Rung 1 · par")


def test_a_match_of_a_newer_kcorner_is_left_alone():
    _, session = begin()
    session.file.close()
    session.file.path.write_text("format = 99")
    assert "can't be opened" in ladder().press("m").screen
    assert session.file.path.read_text() == "format = 99"


@pytest.mark.parametrize("game", LADDERS)
def test_every_idea_can_be_read_whole_in_the_smallest_window(game):
    player = ladder(game, size=(60, 20))
    for exercise in exercises(game):
        right_pane = " ".join(line[31:].strip("│ ") for line in player.screen.splitlines())
        assert exercise.idea in " ".join(right_pane.split())
        player.press("up")


def test_a_lesson_speaks_for_neither_answer():
    climb(LADDERS["liverpool"][0])
    player = ladder("liverpool").press("enter")
    assert player.status == "Enter takes A♦. Space draws." and "4 short" in player.screen
    assert not any(words in player.screen for words in ("look for", "that helps", "spare"))


def test_a_pass_that_was_left_without_its_par_is_credited_on_opening_the_ladder():
    climb()
    progress.path().unlink()
    (par_file,) = ladder_dir().glob("*-par-*")
    par_file.unlink()
    assert "▶ ├─┤  2" in ladder().wait(1).screen and read_standing("kings").climbed == 1


def test_a_match_given_up_in_its_first_hand_offers_no_verdict():
    begin()[1].give_up(0)
    player = ladder().press("r enter v")
    assert "since you gave up" in player.screen and "verdict" not in player.footer


def test_a_lesson_does_not_start_on_its_answer():
    assert ladder("liverpool").press("enter").status == "d discards K♦."  # Not the 5♠ or 4♦.


def test_handing_a_match_to_a_bot_says_the_price_and_is_not_the_default():
    player = ladder().press("m").wait_until(lambda: Player.everyone[0].my_turn)
    player.press("escape").click("Let a bot")
    assert "The whole match then counts for nothing" in player.words
    assert "▶ Play it myself" in player.screen
