"""What the table does about failed saves, second windows and damaged files."""

import pytest

from kcorner.storage.saves import BadFile, load, saved_games
from tests.ui.harness import Player, dealt, moves_of, resumed, saved_sample


def sit():
    session = dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D")
    return Player(session), session


def saved_moves(path):
    return len(load(path).hands[-1].moves)


def test_a_failed_save_shows_until_it_is_mended_and_play_goes_on(disk):
    player, session = sit()
    disk.full = True
    player.press("k enter q enter")
    assert "NOT SAVED" in player.wait(5).screen
    assert (len(moves_of(session)), saved_moves(session.file.path)) == (2, 0)
    disk.full = False
    assert "NOT SAVED" not in player.wait(1.1).screen
    assert saved_moves(session.file.path) == 2


def test_quitting_is_immediate_when_the_game_is_saved():
    player, _ = sit()
    assert player.press("k enter ctrl+q").exit_status == 0


@pytest.mark.slow
@pytest.mark.parametrize("leave", ["ctrl+q", "ctrl+c ctrl+c", "escape up enter"])
def test_leaving_unsaved_warns_and_offers_another_place(disk, tmp_path, leave):
    player, _ = sit()
    disk.full = True
    player.press(f"k enter {leave}")
    assert player.exit_status is None
    assert "The game is not saved" in player.screen
    player.press("enter ctrl+u").paste(f"{tmp_path}/none/game")
    assert "folder is missing" in player.press("enter").screen
    player.press("ctrl+u").paste(f"{tmp_path}/game")
    player.press("enter")
    assert player.exit_status == 0 or "Settings" in player.screen
    assert saved_moves(tmp_path / "game.toml") == 1
    assert str(tmp_path / "game.toml") in player.close()[0]


def test_unsaved_moves_are_lost_only_by_choice(disk, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    player, _ = sit()
    disk.full = True
    player.press("k enter ctrl+q up enter")
    assert (player.exit_status, player.close()) == (0, [])


def test_a_hang_up_puts_unsaved_moves_in_the_home_folder(disk, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    player, session = sit()
    name = session.file.path.name
    disk.full = True
    assert name in player.press("k enter").close()[0]
    assert saved_moves(tmp_path / name) == 1


def test_the_older_window_says_so_and_can_take_the_game_back():
    older, session = sit()
    newer = Player(resumed(session.file.path)).press("k enter")
    assert "Another window has taken over" in older.wait(1.1).screen
    older.press("escape 9 s space")
    assert moves_of(resumed(session.file.path)) == ["p1 play KS NW"]
    older.press("down enter")
    assert "You corner K♠." in older.screen
    assert "Another window has taken over" in newer.wait(1.1).screen


def test_a_file_edited_during_play_is_left_alone_and_play_can_go_on_in_a_copy():
    player, session = sit()
    edited = player.press("k enter").session.file.path.read_text() + "# A note.\n"
    session.file.path.write_text(edited)
    player.press("q enter", 0)
    assert "edited outside" in player.screen
    player.press("up enter q enter")
    assert session.file.path.read_text() == edited
    assert saved_moves(player.session.file.path) == 2


def damaged():
    path = saved_sample("chips-mid-turn")
    path.write_text(path.read_text().replace("p4 play JC E", "p4 play JC N"))
    with pytest.raises(BadFile) as caught:
        load(path)
    return path, caught.value


def test_a_damaged_game_goes_on_in_a_copy():
    path, error = damaged()
    original = path.read_bytes()
    player = Player(error)
    assert "move 8" in player.words
    player.press("enter")
    assert saved_moves(player.session.file.path) == 7
    assert (path.read_bytes(), len(saved_games())) == (original, 2)


@pytest.mark.parametrize("keys", ["escape", "down enter"])
def test_declining_the_copy_is_exit_status_1(keys):
    player = Player(damaged()[1]).press(keys)
    assert (player.exit_status, len(saved_games())) == (1, 1)
