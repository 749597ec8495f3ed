"""Saving where the system isn't Linux, or the file system lacks something."""

import errno
import os

import pytest

from kcorner import files, paths
from kcorner.saves import Superseded, latest_unfinished, load, take_over
from tests.storage.playing import new_session, play_of, step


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
