"""Whatever kcorner makes is for its owner alone, and so is a hosted game. Exports are not."""

import os
import re
import shutil
import stat
from datetime import date

import pytest

from kcorner import history
from kcorner.games.catalog import find_game
from kcorner.live.autosave import Autosave
from kcorner.live.signals import report_crash
from kcorner.practice import progress
from kcorner.practice.daily import Daily
from kcorner.practice.requests import DailyRequest
from kcorner.storage import files, paths
from kcorner.storage.rulesets import RuleSet, save_set
from kcorner.storage.settings import save_settings
from tests.storage.playing import (
    SAMPLES,
    case,
    new_session,
    open_table,
    put,
    reopened,
    step,
)

pytestmark = pytest.mark.skipif(files.WINDOWS, reason="Windows has no modes")


@pytest.fixture(autouse=True)
def generous_umask():
    before = os.umask(0o002)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def open_to_others(*folders):
    found = [path for folder in folders for path in folder.rglob("*")]
    return [path for path in found if mode(path) & 0o077]


def test_every_file_and_folder_that_kcorner_makes_is_private(home, outside, run, opened, disk):
    session = new_session()
    step(session)
    history.trash(reopened(new_session().file.path).file.path)
    save_settings(pace="fast")
    save_set(RuleSet("ours", find_game("kings"), "chips", {"hands": 2}))
    progress.change(lambda so_far: so_far.note_day(date(2027, 1, 4)))
    Daily(DailyRequest("kings", date(2027, 1, 4))).session("first").advance()
    report_crash(ValueError())
    arena = ("arena", "--bots", "easy,easy", "--hands", "2", "--jobs", "1")
    for command in (["history"], ["puzzle", "--json"], [*arena, "--save-dir", home / "arena"]):
        assert run(*command)[0] == 0
    assert run("host")[0] == 0
    opened[0][0].open()
    session.file.move_to(outside["user"], session.record)
    disk.full = True
    session.file.move_to(outside["temp"], session.record)
    made = {path.relative_to(home).parts[0] for path in home.rglob("*")}
    assert made >= {"saves", "trash", "notes", "claims", "daily", "hosting", "rules", "crash.log"}
    assert mode(home) == 0o700 and open_to_others(home, *outside.values()) == []
    opened[0][0].close()


def test_no_module_makes_a_file_in_another_way():
    """So that a new kind of file can't be left out of the test above."""
    package = paths.shipped("themes").with_name("kcorner")
    makers = re.compile(
        r"""\.(mkdir|write_text|write_bytes)\(|makedirs|\.touch\(\)|shutil\.copy|tempfile\.mk"""
        r"""|open\((?!.*opener=).*"[wax]\+?[bt]?\""""
    )
    assert makers.search('log.open("a")') and makers.search('open(path, "wb")')
    found = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if makers.search(path.read_text("utf-8")) and "training" not in path.parts
    }
    assert found == {"storage/files.py", "practice/bank.py"}  # The second writes the puzzle bank.


def test_a_draft_is_private_from_its_first_moment(tmp_path, monkeypatch):
    seen = []
    real_open = os.open

    def watching(path, *arguments):
        handle = real_open(path, *arguments)
        seen.append(mode(handle))
        return handle

    monkeypatch.setattr(os, "open", watching)
    files.write_atomic(tmp_path / "game.toml", b"cards", durable=False)
    assert seen == [0o600]


def test_an_export_is_for_anybody(run, tmp_path):
    assert run("export", SAMPLES / "chips-finished.toml", "--output", tmp_path / "a.toml")[0] == 0
    assert mode(tmp_path / "a.toml") == 0o664


@pytest.mark.parametrize("full", [False, True], ids=["saved", "on a full disk"])
def test_a_users_own_game_is_private_from_the_moment_it_is_hosted(full, run, opened, home, disk):
    home.mkdir(exist_ok=True)
    own = shutil.copyfile(case("set-up-only"), home / "ours.toml")
    step(reopened(own))
    assert mode(own) == 0o664
    for _ in range(2):
        os.chmod(own, 0o664)
        assert run("host", own)[0] == 0
        table = open_table(opened[-1][0])
        assert mode(own) == 0o600
        table.autosave.abandoned = True
        table.close()
        disk.full = full


def test_and_stays_so_if_its_mode_is_widened(run, opened):
    assert run("host")[0] == 0
    table = opened[0][0]
    table.open()
    os.chmod(table.game.path, 0o644)
    step(table.game.session)
    assert mode(table.game.path) == 0o600
    table.close()


@pytest.mark.parametrize("how", ["rescued", "copied"])
def test_so_is_the_file_that_a_hosted_copy_left_behind(how, run, opened, outside):
    original = put(paths.saves_dir(), (SAMPLES / "chips-mid-turn.toml").read_text())
    original.chmod(0o644)
    session = reopened(original)
    if how == "rescued":
        step(session)
        session.file.move_to(outside["user"], session.record)
    else:
        session = Autosave(session).copy()
    assert run("host", session.file.path)[0] == 0
    open_table(opened[0][0]).close()
    assert stat.S_IMODE(original.stat().st_mode) == 0o600
