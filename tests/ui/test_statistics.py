"""The statistics screen."""

import pytest

from kcorner import history
from kcorner.practice import progress
from kcorner.practice.schedule import Pick
from tests.coach.marker import Marker
from tests.ui.harness import Player
from tests.ui.past_games import fill_history, liverpool, played, renamed, sample, save


@pytest.fixture
def marker(monkeypatch, gate):
    """A coach with four hands to go over, who stops at the gate after the first."""
    marker = Marker(lambda cancelled: len(marker.asked) == 1 and gate.stop_here())
    marker.stand_in(monkeypatch)
    save("older", played(count=2), 1)
    save("newer", liverpool(), 2)
    return marker


def test_progress_fills_in_and_leaving_stops_the_coach(marker, gate):
    player = Player()
    with gate:
        player.press("t").wait(0.2)  # The table is refilled at each tick of the progress.
        assert "1 of 4 hands" in player.status and "Liverpool too soon to say" in player.words
        player.press("escape")
    assert len(marker.asked) == 2
    assert "Kings hard 0 of 10 – –" in player.press("t").words and len(marker.asked) == 4
    assert "Fed a rival 2 times, 3.0 chips a hand" in player.words
    assert "3.0 points a hand" in player.press("down").words


def test_going_to_another_tab_stops_the_coach(marker, gate):
    player = Player()
    with gate:
        assert "All games" in player.press("t").wait(0.2).press("right").screen
    assert len(marker.asked) == 2


def test_the_ladder_and_the_puzzles_show_before_any_game_is_played():
    progress.change(lambda so_far: so_far.note_rung("liverpool", 3))
    progress.change(lambda so_far: so_far.note_puzzle(Pick("kings", "easy", 0), 1000, True, False))
    player = Player().press("t")
    assert "Kings – 0 of 10 1032 –" in player.words and "Liverpool – 3 of 10 – –" in player.words
    assert "Finish a hand in a new game of Kings" in player.screen
    assert "Nothing to count yet" in player.press("tab down enter").screen


def test_wins_show_each_group_beside_luck():
    fill_history()
    save("hard", played(level="hard", hands=2), 10)
    stats, player = history.statistics(history.sessions()), Player().press("t v")
    levels = [(f"Against {group.label}", group) for group in stats.by_level]
    for label, (_, hands, _) in [("All games", stats.overall), *levels]:
        figures = f"{hands.won} of {hands.played} {hands.share:.0%} {hands.luck:.0%}"
        assert f"{label} {figures}" in player.words


def test_opponents_have_a_tab_only_once_two_people_have_played():
    save("alone", played())
    assert "Opponents" not in Player().press("t").screen
    save("together", renamed(sample("knockout"), "Ann", "Ben", people=2))
    assert "Ann against" in Player().press("t").click("Opponents").screen
