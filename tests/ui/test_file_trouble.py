"""What the screens say of files that open with a warning, can't be listed, or are slow to read."""

import shutil
from pathlib import Path

import pytest

from kcorner.history import listing
from kcorner.storage import paths
from kcorner.storage.saves import load
from kcorner.storage.settings import save_settings
from kcorner.ui import save_dialogs
from kcorner.ui.menus import last_game
from tests.ui.harness import Player, resumed, saved_sample

CASE = next(Path(__file__).parents[1].rglob("second-hand-misspelt.toml"))


@pytest.fixture
def doubtful():
    paths.saves_dir().mkdir(parents=True)
    return shutil.copyfile(CASE, paths.saves_dir() / CASE.name)


def test_a_warning_shows_at_the_table_in_a_replay_and_in_the_history(doubtful):
    record = load(doubtful)
    [warning] = record.warnings
    assert warning in Player().press("h").words
    assert warning in Player((record, 0)).page.lines
    table = Player(resumed(doubtful))
    assert warning in table.page.lines and "About this game's file" in table.screen
    assert "About this" not in table.press("enter").screen


@pytest.mark.parametrize("key", ["n", "enter"])
def test_a_remembered_set_up_that_cannot_be_used_is_mentioned(key):
    save_settings(setup={"kings": {"rules": {"handz": 3}}})
    assert "handz" in Player().press(key).screen


def test_a_finished_game_gives_its_warning_before_its_standings():
    player = Player(
        resumed(
            shutil.copy(CASE.with_name("rule-above-its-table.toml"), saved_sample("points").parent)
        )
    )
    assert "About this game's file" in player.screen
    assert "Final standings" in player.press("enter").screen


def test_a_themes_warning_shows_at_start_up():
    (paths.config_dir() / "themes").mkdir(parents=True)
    (paths.config_dir() / "themes" / "sea.toml").write_text(
        'bsae = "dark"\n[colours]\nfelt = "red"'
    )
    save_settings(theme="sea")
    assert "bsae" in Player().screen


@pytest.mark.parametrize("keys", ["", "h", "t"])
def test_a_saves_folder_that_cannot_be_read_is_never_called_empty(keys):
    paths.data_dir().mkdir(parents=True)
    paths.saves_dir().symlink_to(paths.saves_dir())
    words = Player().press(keys).words
    assert "can't be read" in words
    assert "No games yet" not in words and "Nothing to count" not in words


def test_the_home_screen_never_waits_for_a_file(gate, monkeypatch):
    path = saved_sample("chips-mid-turn")
    monkeypatch.setattr(last_game, "latest_unfinished", lambda: gate.stop_here() or path)
    with gate:
        player = Player().wait(0.2)
        assert "K C O R N E R" in player.screen
        assert "▶ New game" in player.press("down").screen
        assert "takes a while" in player.press("up enter").wait(1).screen
    assert "You play Q♠ on K♥." in player.wait(1).screen


@pytest.mark.parametrize(("key", "status"), [("escape", None), ("ctrl+c", 0)])
def test_a_slow_file_can_be_given_up(gate, monkeypatch, key, status):
    saved_sample("chips-mid-turn")
    player, real = Player(), save_dialogs.GameFile.open
    monkeypatch.setattr(save_dialogs.GameFile, "open", lambda path: gate.stop_here() or real(path))
    with gate:
        assert player.press("enter").wait(1).press(key).exit_status == status
    assert player.wait(1).app.current_game.running is None


def test_the_history_is_listed_at_once_and_then_filled_in(gate, monkeypatch):
    for name in ("chips-finished", "points", "corners"):
        saved_sample(name)
    player, real = Player(), listing.load
    monkeypatch.setattr(listing, "load", lambda path: gate.stop_here() or real(path))
    with gate:
        assert player.press("h down").screen.count("not read yet") == 3
    assert "not read yet" not in player.wait(1).screen and "Kings points" in player.screen
