"""Puzzles, the daily deal and the screens that offer them, as one day turns into the next."""

from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from kcorner.puzzles import daily, kings, progress, schedule
from kcorner.puzzles.wishes import DailyWish, PuzzleWish
from tests.ui.harness import Player, resumed
from tests.ui.test_puzzle_screens import play_to_the_result, solve

SUNDAY, MONDAY, TUESDAY = (date(2027, 1, day) for day in (3, 4, 5))


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    """It is Monday until a test sets `calendar.today`, and Sunday has been played."""
    calendar = SimpleNamespace(today=MONDAY)
    monkeypatch.setattr(schedule, "today", lambda: calendar.today)
    monkeypatch.setattr(daily, "YARDSTICK", "easy")
    monkeypatch.setitem(kings.DAILY_RULES, "hands", 1)
    progress.change(lambda so_far: so_far.note_day(SUNDAY))
    return calendar


def test_a_puzzle_finished_after_midnight_counts_for_its_own_day(calendar):
    player = Player(PuzzleWish("kings", day=MONDAY))
    calendar.today = TUESDAY
    assert "2 days in a row" in solve(player).words
    assert "make it 3 days in a row" in player.press("escape").screen


def test_yesterdays_puzzle_may_be_finished_after_todays(calendar):
    left_open = Player(PuzzleWish("kings", day=MONDAY))
    calendar.today = TUESDAY
    assert "days in a row" not in solve(Player(PuzzleWish("kings", day=TUESDAY))).words
    assert "3 days in a row" in solve(left_open).words


@pytest.mark.parametrize("is_resumed", [False, True])
def test_a_deal_finished_after_midnight_counts_for_its_own_day(calendar, is_resumed):
    player = Player(DailyWish("kings", MONDAY))
    calendar.today = TUESDAY
    if is_resumed:
        path = player.session.file.path
        player.close()
        player = Player(resumed(path))
    assert "2 days in a row" in play_to_the_result(player).screen
    assert not progress.load().played_on(TUESDAY)


@pytest.mark.parametrize("days_ahead", [-2, 1])
def test_an_older_or_later_date_counts_for_nothing(days_ahead):
    day = MONDAY + timedelta(days_ahead)
    solve(Player(PuzzleWish("kings", day=day)))
    play_to_the_result(Player(DailyWish("kings", day)))
    assert not progress.load().played_on(day) and not progress.load().played_on(MONDAY)
