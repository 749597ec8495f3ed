"""The statistics' sections on mistakes and opponents."""

import pytest

from kcorner import coach
from tests.coach.marker import Marker
from tests.ui.harness import Player
from tests.ui.past_games import liverpool, played, save


@pytest.fixture
def marker(monkeypatch, gate):
    """A coach with four hands to go over, who stops at the gate after the first."""
    marker = Marker(lambda cancelled: len(marker.asked) == 1 and gate.stop_here())
    monkeypatch.setattr(coach, "review", marker)
    save("older", played(count=2), 1)
    save("newer", liverpool(), 2)
    return marker


def test_mistakes_are_shown_as_they_come_and_leaving_stops_the_coach(marker, gate):
    player = Player().press("t")
    assert "All games" in player.screen and not marker.asked
    with gate:
        player.press("v").wait(0.2)  # The table is refilled at each tick of the progress.
        assert "1 of 4 hands" in player.status and "Liverpool, points" in player.screen
        player.press("escape")
    assert len(marker.asked) == 2
    assert "Kings, chips" in player.press("t v").screen and len(marker.asked) == 4


def test_going_to_another_tab_stops_the_coach(marker, gate):
    player = Player().press("t")
    with gate:
        assert "All games" in player.press("right").wait(0.2).press("left").screen
    assert len(marker.asked) == 2


def test_empty_sections_say_so():
    player = Player().press("t")
    assert "Nothing to go over yet" in player.press("tab down").screen
    assert "No opponents yet" in player.press("right down").screen
