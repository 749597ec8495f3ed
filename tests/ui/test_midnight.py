"""Puzzles, the daily deal and the screens that offer them, as one day turns into the next."""

from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from kcorner.practice import daily, kings, progress, schedule
from kcorner.practice.requests import DailyRequest, PuzzleRequest
from kcorner.ui.menus.home import HomeScreen
from kcorner.ui.menus.today import Today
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
    player = Player(PuzzleRequest("kings", day=MONDAY))
    calendar.today = TUESDAY
    assert "2 days in a row" in solve(player).words
    assert "make it 3 days in a row" in player.press("escape").screen


def test_yesterdays_puzzle_may_be_finished_after_todays(calendar):
    left_open = Player(PuzzleRequest("kings", day=MONDAY))
    calendar.today = TUESDAY
    assert "days in a row" not in solve(Player(PuzzleRequest("kings", day=TUESDAY))).words
    assert "3 days in a row" in solve(left_open).words


@pytest.mark.parametrize("is_resumed", [False, True])
def test_a_deal_finished_after_midnight_counts_for_its_own_day(calendar, is_resumed):
    player = Player(DailyRequest("kings", MONDAY))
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
    solve(Player(PuzzleRequest("kings", day=day)))
    play_to_the_result(Player(DailyRequest("kings", day)))
    assert not progress.load().played_on(day) and not progress.load().played_on(MONDAY)


def test_the_home_screen_shows_the_new_day_without_a_key(calendar):
    play_to_the_result(Player(DailyRequest("kings", MONDAY))).close()
    player = Player(size=(120, 40))
    assert "Monday 4 January" in player.screen and "Daily deal done waiting" in player.words
    calendar.today = TUESDAY
    assert "Tuesday 5 January" in player.wait(2).screen
    assert "Daily deal waiting waiting" in player.words and "make it 3 days" in player.words
    assert player.press("d enter").session.file.path.name == "2027-01-05-kings-first.toml"


def test_a_home_screen_with_nothing_new_sends_nothing():
    player = Player().wait(1)
    player.app.sent.clear()
    assert not player.wait(10).app.sent


def test_the_home_screen_acts_on_the_day_that_it_shows(calendar, monkeypatch):
    monkeypatch.setattr(HomeScreen, "_check_date", lambda _: None)  # It has yet to notice.
    for_deal, for_puzzle = Player(), Player()
    calendar.today = TUESDAY
    assert for_deal.press("d enter").session.file.path.name == "2027-01-04-kings-first.toml"
    assert "Puzzle of 2027-01-04" in for_puzzle.press("p down down enter").screen


@pytest.mark.parametrize("key", ["d", "p"])
def test_an_offer_of_yesterdays_is_withdrawn(calendar, key):
    player = Player(size=(120, 40)).press(key)
    calendar.today = TUESDAY
    assert isinstance(player.wait(2).page, HomeScreen)
    assert "a new day" in player.status and "Tuesday 5 January" in player.screen


@pytest.mark.parametrize("keys", ["p enter", "d ?", "?"])
def test_midnight_closes_no_other_screen(calendar, keys):
    player = Player().press(keys)
    page = player.page
    calendar.today = TUESDAY
    assert player.wait(2).page is page


def test_a_result_left_open_stops_speaking_of_its_day_as_today(calendar):
    player = play_to_the_result(Player(DailyRequest("kings", MONDAY)))
    assert "new cards tomorrow" in player.screen
    calendar.today = TUESDAY
    assert "new cards tomorrow" not in player.wait(2).screen and "2 days in a row" in player.screen
    calendar.today += timedelta(1)
    assert "days in a row" not in player.wait(2).screen


@pytest.mark.parametrize(
    ("stages", "days", "words"),
    [
        ("done waiting", 1, "Kings done · Liverpool to go"),
        ("waiting done", 1, "Liverpool done · Kings to go"),
        ("done waiting", 100, "Liverpool to go · 100 days in a row"),
        ("done begun", 1, "go on with today's hands"),
        ("done done", 1, "played · more tomorrow"),
        ("done done", 2, "played · 2 days in a row"),
    ],
)
def test_the_daily_deal_is_played_only_when_both_games_are(monkeypatch, stages, days, words):
    so_far = progress.Progress(last_day=MONDAY.toordinal(), days=days)
    deals = dict(zip(("kings", "liverpool"), stages.split(), strict=True))
    monkeypatch.setattr(Today, "read", lambda: Today(MONDAY, so_far, deals))
    assert f"Daily deal {words}" in Player(size=(60, 20)).words
