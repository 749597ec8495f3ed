"""Every way back to a saved game leads to the right table, and none shows a guest's cards."""

import os
import shutil
from datetime import date

import pytest

from kcorner import history
from kcorner.practice import daily, schedule
from kcorner.practice.daily import Daily
from kcorner.practice.requests import DailyRequest
from kcorner.storage import paths
from kcorner.storage.saves import BadFile, GameFile, load
from kcorner.storage.saves.hosted import is_hosted
from kcorner.storage.saves.provenance import with_own_seat
from tests.practice.positions import played_out
from tests.storage.playing import codes_of, step
from tests.ui.friends import PEOPLE, Guest, open_room, within_loop
from tests.ui.harness import Player, dealt, resumed, started

DAY = date(2027, 1, 4)
AT_THE_KEYBOARD = "Play it at this keyboard"


def hosted_game(own_seat=0):
    """Ann and Ben's game, between evenings and in the middle of a hand."""
    record = dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C", players=PEOPLE[:2]).record
    table = open_room(with_own_seat(record, own_seat), headless=False)
    table.running.cancel()
    within_loop(table.close)
    return table.game.session


def only_hosts(player):
    assert "Host it again" in player.screen and AT_THE_KEYBOARD not in player.screen
    return "once this hand is over" in player.words


@pytest.mark.parametrize("own_seat", [0, None])
def test_playing_at_this_keyboard_waits_for_the_hand_to_end(own_seat):
    session = hosted_game(own_seat)
    assert only_hosts(Player().press("enter")) and only_hosts(Player().press("h p"))
    played_out(resumed(session.file.path))
    player = Player().press("enter")
    assert AT_THE_KEYBOARD in player.screen
    assert len(player.press("down enter").record.hands) == 2


def test_a_hand_begun_at_this_keyboard_goes_on_there_until_it_is_hosted():
    played_out(resumed(hosted_game().file.path))
    Player().press("enter down enter").close()
    player = Player().press("enter")
    assert AT_THE_KEYBOARD in player.screen
    player.press("enter").close()
    assert only_hosts(Player().press("enter"))


def test_a_table_of_the_host_and_bots_has_nothing_to_hide():
    record = dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C").record
    assert AT_THE_KEYBOARD in Player(started(with_own_seat(record, 0))).screen


def test_a_damaged_hosted_game_can_only_be_hosted_and_keeps_its_lines():
    path = hosted_game().file.path
    codes = Player(resumed(path)).press("enter")
    lines = codes_of(codes.app.current_game.running)
    codes.close()
    path.write_text(path.read_text().replace("moves = [", 'moves = ["p2 end",'))
    with pytest.raises(BadFile) as caught:
        load(path)
    player = Player(caught.value).press("enter")
    assert only_hosts(player)
    table = player.press("enter").app.current_game.running
    assert table.game.path != path and codes_of(table) == lines


@pytest.mark.parametrize("choice", ["down", "up"], ids=["as it stands", "in a copy"])
def test_so_can_one_that_was_edited_while_it_was_hosted(choice):
    path = hosted_game().file.path
    host = Player(resumed(path)).press("enter")
    lines = codes_of(host.app.current_game.running)
    path.write_text(path.read_text() + "# A note.\n")
    assert "edited outside" in host.wait(1.1).screen
    assert only_hosts(host.press(f"{choice} enter"))
    table = host.press("enter").app.current_game.running
    assert "Your turn" in host.screen and codes_of(table) == lines and is_hosted(table.game.path)


def test_a_name_like_a_daily_deals_opens_no_other_way():
    path = hosted_game().file.path
    assert only_hosts(Player(resumed(path.rename(path.with_stem("2027-01-04-kings-first")))))


def test_nor_does_a_file_that_could_not_be_saved_as_hosted():
    path = hosted_game().file.path
    path.write_text(path.read_text().replace("own_seat = 1", ""))
    os.utime(path, (0, 0))
    assert only_hosts(Player(resumed(path)))


def test_backing_out_of_a_copy_that_is_not_saved_loses_no_move(disk, outside):
    path = hosted_game().file.path
    host = Player(resumed(path)).press("enter")
    disk.full = True
    host.wait(1).press("k enter")
    path.write_text(path.read_text() + "# A note.\n")
    assert "edited outside" in host.wait(3.1).screen
    assert "The game is not saved" in host.press("up enter escape ctrl+q").screen
    host.close()
    (kept,) = outside["user"].glob("*.toml")
    assert len(load(kept).hands[0].moves) == 1


def rescued(session, disk, outside):
    """Returns the file that is left behind."""
    stale = session.file.path
    disk.full = True
    step(session)
    session.file.move_to(outside["user"], session.record)
    disk.full = False
    return stale


def test_the_stale_file_of_a_hosted_game_leads_only_to_its_copy(disk, outside):
    session = hosted_game()
    player = Player(resumed(rescued(session, disk, outside)))
    assert "later copy" in player.screen and "older file" not in player.screen
    assert only_hosts(player.press("enter"))
    assert player.press("enter").session.file.path == session.file.path


def test_an_older_file_that_was_hosted_since_can_only_be_hosted(disk, outside):
    session = dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C", players=PEOPLE[:2])
    session.save()
    stale = rescued(session, disk, outside)
    stale.write_text("own_seat = 0\n" + stale.read_text())
    assert only_hosts(Player(resumed(stale)).press("down enter"))


def test_that_of_any_other_game_gives_the_choice(disk, outside):
    session = dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C")
    session.save()
    stale = rescued(session, disk, outside)
    assert Player(resumed(stale)).press("enter").session.file.path == session.file.path
    assert Player(resumed(stale)).press("down enter").session.file.path == stale


def test_spoilt_codes_are_reported_on_the_screen_too():
    hosted_game()
    (codes,) = paths.hosting_dir().glob("*.json")
    codes.write_text("{")
    player = Player().press("enter enter")
    assert "can't open" in player.screen and "is damaged" in player.page.lines[0]
    assert "Continue" in player.press("enter").screen and codes.read_text() == "{"
    codes.unlink()
    assert "Send your friends the new lines" in player.press("enter enter").page.lines[0]


@pytest.mark.parametrize("leave", ["escape", "ctrl+q"])
def test_a_lobby_that_is_left_opens_again_with_the_same_lines(leave):
    host = Player().press("f enter")
    table = host.app.current_game.running
    (way_back,) = host.press(leave).close()
    assert way_back.endswith(f"kcorner host {table.game.path.stem}")
    again = Player().press("enter enter")
    assert table.club.line(2) in again.screen


@pytest.mark.parametrize("keys", ["h d", "h enter d"], ids=["the list", "the score sheet"])
def test_the_history_lists_a_hosted_game_and_will_not_delete_it(keys):
    record = dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C", players=PEOPLE[:2]).record
    table = open_room(record)
    ann = Guest(table, 0)
    other = Player().press(keys)
    assert "being hosted" in other.status and " hosted " in other.screen.split("\n")[4]
    assert "You corner K♠." in ann.wait(1.1).press("k enter").screen
    assert len(load(table.game.path).hands[0].moves) == 1


@pytest.fixture
def first_go(monkeypatch):
    monkeypatch.setattr(daily, "YARDSTICK", "easy")
    session = Daily(DailyRequest("kings", DAY)).session("first")
    session.advance()
    return session


def is_daily(player):
    player.wait_until(lambda: player.my_turn)
    return player.screen.startswith(" Daily deal") and "no hints" in player.press("h").screen


def test_a_rescued_daily_deal_is_played_as_one(first_go, disk, outside):
    stale = rescued(first_go, disk, outside)
    player = Player(resumed(stale)).press("enter")
    assert "Another go" not in player.screen
    assert is_daily(player) and player.session.file.path == first_go.file.path


def test_so_is_one_copied_by_hand(first_go, tmp_path):
    player = Player(resumed(shutil.copy(first_go.file.path, tmp_path / "mine.toml")))
    assert "Another go" in player.screen and is_daily(player)


def test_and_one_that_goes_on_in_a_copy(first_go):
    player = Player(DailyRequest("kings", DAY))
    GameFile.open(first_go.file.path)
    assert is_daily(player.wait(1.1).press("up enter"))
    assert player.session.file.path.parent == paths.saves_dir()


@pytest.mark.parametrize("at_home", [False, True])
def test_a_newer_daily_deal_is_not_called_damaged(at_home, first_go, monkeypatch):
    monkeypatch.setattr(schedule, "today", lambda: DAY)
    first_go.file.path.write_text("format = 99")
    player = Player().press("d enter") if at_home else Player(DailyRequest("kings", DAY))
    assert "upgrade kcorner" in player.page.lines[0] and "can't be opened" in player.screen
    assert "K C O R N E R" in player.press("enter").screen
    assert first_go.file.path.read_text() == "format = 99"


def left_lobby():
    player = Player().press("f enter")
    path = player.app.current_game.running.game.path
    player.close()
    return path


@pytest.mark.slow
@pytest.mark.parametrize("choice", ["enter enter enter", "down enter"], ids=["hosted", "here"])
def test_a_game_deleted_just_before_its_first_deal_stops_the_table(choice):
    path = left_lobby()
    player = Player(resumed(path))
    history.trash(path)
    assert "This window has stopped" in player.press(choice).wait(1).screen
    assert not path.exists() and not is_hosted(path)


def test_so_does_one_edited_in_the_lobby():
    path = left_lobby()
    player = Player(resumed(path)).press("enter")
    edited = path.read_text() + "# A note.\n"
    path.write_text(edited)
    assert "edited outside" in player.press("enter").wait(1).screen
    assert path.read_text() == edited


def test_a_guest_with_no_name_yet_is_told_that_the_game_has_begun():
    host = Player().press("f enter")
    guest = Guest(host.app.current_game.running, 1)
    assert "has begun" not in guest.screen
    host.press("enter")
    assert "The game has begun" in guest.screen
