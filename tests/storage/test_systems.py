"""Saving where the system isn't Linux, or the file system lacks something."""

import errno
import os
import stat
import subprocess
import sys
from types import SimpleNamespace

import pytest

from kcorner.storage import files, paths
from kcorner.storage.saves import Superseded, latest_unfinished, load, saved_games, take_over
from kcorner.storage.settings import load_settings, save_settings
from tests.storage.playing import new_session, play_of, put, sample_text, step


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(files, "WINDOWS", True)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)


def held_open(monkeypatch, tries, meanwhile=lambda: None):
    """Refuse that many replacements of a game, as Windows does while it is open elsewhere."""
    replace, refusals = os.replace, iter(range(tries))

    def refusing(source, target):
        if str(target).endswith(".toml") and next(refusals, None) is not None:
            meanwhile()
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)


def test_windows_waits_for_a_file_that_is_open_for_a_moment(windows, monkeypatch):
    session = new_session()
    held_open(monkeypatch, 3)
    step(session)
    assert session.save_error is None
    assert play_of(load(session.file.path)) == play_of(session.record)
    assert latest_unfinished() == session.file.path


def test_windows_reports_a_file_that_stays_open(windows, monkeypatch):
    session = new_session()
    held_open(monkeypatch, 999)
    step(session)
    assert session.save_error == "access is denied"
    assert os.listdir(paths.saves_dir()) == [session.file.path.name]


def test_a_takeover_during_the_wait_stops_the_save(windows, monkeypatch):
    session = new_session()
    before = session.file.path.read_bytes()
    held_open(monkeypatch, 1, lambda: take_over(session.file.path))
    with pytest.raises(Superseded):
        step(session)
    assert session.file.path.read_bytes() == before


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("chmod", code)
        for code in (errno.EPERM, errno.ENOTSUP, errno.ENOSYS, errno.EINVAL, errno.EIO)
    ]
    + [("fsync", code) for code in (errno.ENOTSUP, errno.ENOSYS, errno.EINVAL)],
)
def test_a_file_system_without_modes_or_flushing_still_saves(call, code, monkeypatch):
    def refuse(*args):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, call, refuse)
    session = new_session()
    step(session)
    assert play_of(load(session.file.path)) == play_of(session.record)
    for pace in ("slow", "fast"):
        save_settings(pace=pace)
    assert load_settings()[0].pace == "fast"


@pytest.mark.parametrize("offered", [True, False])
def test_macos_flushes_through_the_drives_cache(offered, monkeypatch):
    session, flushed = new_session(), []

    def full_sync(handle, request):
        if not offered:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        flushed.append((request, stat.S_ISDIR(os.fstat(handle).st_mode)))

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=full_sync))
    monkeypatch.setattr(os, "fsync", lambda handle: flushed.append("fsync"))
    step(session)
    assert flushed == ([(51, False), (51, True)] if offered else ["fsync", "fsync"])


@pytest.fixture
def mac(outside, monkeypatch):
    """A Mac with the XDG variables set. Gives the folder that it used before they counted."""
    monkeypatch.delenv("KCORNER_HOME")
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="darwin"))
    for kind in ("DATA", "CONFIG", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(outside["user"] / kind))
    return outside["user"] / "Library" / "Application Support" / "kcorner"


def test_a_mac_keeps_to_the_folder_that_it_has(mac, outside):
    assert paths.data_dir() == outside["user"] / "DATA" / "kcorner"
    old = put(mac / "saves", sample_text("chips-mid-turn"))
    put(mac, 'pace = "fast"', "settings")
    assert [saved.path for saved in saved_games()] == [old]
    assert new_session().file.path.parent == old.parent and load_settings()[0].pace == "fast"


def test_a_mac_with_games_in_both_folders_lists_them_all(mac):
    new = new_session().file.path
    old = put(mac / "saves", sample_text("chips-mid-turn"))
    assert {saved.path for saved in saved_games()} == {old, new} and new.parent != old.parent


def test_a_mac_whose_two_folders_are_one_lists_each_game_once(mac, outside):
    old = put(mac / "saves", sample_text("chips-mid-turn"))
    (outside["user"] / "DATA").symlink_to(mac.parent)
    assert [saved.name for saved in saved_games()] == [old.name]


PRINTING_TO_A_DEAD_TERMINAL = """
import contextlib, sys
from kcorner.cli import home, main

def run(args):
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            print("The game is saved as", file=stream)
    return 129

home.run = run
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pty")
@pytest.mark.parametrize(("argv", "status"), [([], 129), (["check", "x"], 1), (["dance"], 2)])
def test_a_dead_terminal_does_not_change_the_exit_status(argv, status, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    outer, terminal = os.openpty()
    os.close(outer)
    command = [sys.executable, "-c", PRINTING_TO_A_DEAD_TERMINAL, *argv]
    done = subprocess.run(command, stdout=terminal, stderr=terminal, timeout=60)
    os.close(terminal)
    assert done.returncode == status


def test_a_rename_that_windows_refuses_blames_no_folder(tmp_path):
    source, target = tmp_path / "draft", tmp_path / "game"
    source.touch()
    target.touch()
    error = FileExistsError(errno.EEXIST, "It exists", str(source), None, str(target))
    assert files.failure_reason(error) == "it exists"
