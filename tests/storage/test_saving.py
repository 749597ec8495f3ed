"""Autosave: writes that fail, and files that another window or an editor has had."""

import errno
import os
import shutil
import stat
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from kcorner.storage import files, paths
from kcorner.storage.saves import (
    BadFile,
    GameFile,
    SaveFailed,
    Superseded,
    dumps,
    find,
    folder,
    latest_unfinished,
    load,
    write_new,
)
from tests.schema import assert_fits_schema
from tests.storage.playing import new_session, play_of, put, reopened, sample, sample_text, step


def on_disk(session):
    return play_of(load(session.file.path))


def test_a_new_game_is_written_by_its_first_save_with_a_start_time(home):
    record = sample("chips-mid-turn")
    file = GameFile.create(record)
    assert not home.exists()
    file.save(record)
    assert datetime.fromisoformat(load(file.path).started).tzinfo
    assert_fits_schema(file.path.read_text())


def test_the_cached_text_follows_new_hands_and_rewinds():
    record = sample("knockout")
    file = GameFile.create(record)
    for index in (0, 1, 4, 2, 5):
        file.save(record.rewound(index, 3))
        assert play_of(load(file.path)) == play_of(record.rewound(index, 3))


def test_the_file_is_flushed_before_the_rename_and_its_folder_after(monkeypatch):
    session, steps = new_session(), []
    rename = os.replace
    monkeypatch.setattr(os, "fsync", lambda fd: steps.append(stat.S_ISDIR(os.fstat(fd).st_mode)))
    monkeypatch.setattr(os, "replace", lambda *names: steps.append("rename") or rename(*names))
    step(session)
    assert steps == [False, "rename", True]


def disk_full(*args, **kwargs):
    raise OSError(errno.ENOSPC, "No space left on device")


class HalfWriter:
    def __init__(self, path, mode, opener):
        self.path = path
        path.touch()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        return False

    def write(self, data):
        self.path.write_bytes(data[: len(data) // 2])
        disk_full()


FAULTS = {
    "create": (files, "open", disk_full),
    "chmod": (os, "chmod", disk_full),
    "write": (files, "open", HalfWriter),
    "flush": (os, "fsync", disk_full),
    "rename": (os, "replace", disk_full),
    "flush folder": (files, "flush_folder", disk_full),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_write_that_fails_at_any_step_loses_nothing(fault, monkeypatch):
    session = new_session()
    before = on_disk(session)
    with monkeypatch.context() as patch:
        patch.setattr(*FAULTS[fault], raising=False)
        step(session, 2)
        assert session.save_error == "the disk is full"
        assert on_disk(session) == (play_of(session.record) if fault == "flush folder" else before)
        assert os.listdir(paths.saves_dir()) == [session.file.path.name]
    session.file.check()
    session.save()
    assert session.save_error is None
    assert on_disk(session) == play_of(session.record) != before


def test_a_missing_saves_folder_is_made_again(home):
    session = new_session()
    shutil.rmtree(home)
    step(session)
    assert on_disk(session) == play_of(session.record)


def test_any_other_missing_folder_fails_until_it_is_back(tmp_path):
    session = reopened(put(tmp_path / "stick", sample_text("chips-mid-turn")))
    (tmp_path / "stick").rename(tmp_path / "unplugged")
    step(session)
    assert session.save_error == "the folder is missing"
    (tmp_path / "unplugged").rename(tmp_path / "stick")
    session.save()
    assert on_disk(session) == play_of(session.record)


def test_a_read_only_file_opens_and_can_be_saved_elsewhere(tmp_path):
    path = put(tmp_path, sample_text("chips-mid-turn"))
    path.chmod(0o444)
    session = reopened(path)
    step(session)
    assert session.save_error == "the file is read-only"
    for place, reason in ((path, "already exists"), (tmp_path / "no" / "x", "folder is missing")):
        with pytest.raises(SaveFailed, match=reason):
            session.file.move_to(place, session.record)
    for place in (tmp_path, tmp_path / "copy"):
        session.file.move_to(place, session.record)
        step(session)
        assert session.save_error is None
        assert on_disk(session) == play_of(session.record)
    assert session.file.path == tmp_path / "copy.toml"
    assert path.read_text() == sample_text("chips-mid-turn")


def test_saving_follows_a_link_and_keeps_the_mode(tmp_path):
    path = put(tmp_path / "real", sample_text("chips-mid-turn"), "x" * 250)
    path.chmod(0o640)
    (link := tmp_path / "link.toml").symlink_to(path)
    session = reopened(link)
    step(session)
    assert link.is_symlink() and stat.S_IMODE(path.stat().st_mode) == 0o640
    assert play_of(load(path)) == play_of(session.record)


@pytest.mark.parametrize("has_links", [True, False])
def test_write_new_never_overwrites(has_links, tmp_path, monkeypatch):
    if not has_links:
        monkeypatch.setattr(os, "link", disk_full)
    write_new(tmp_path / "a", "first")
    with pytest.raises(SaveFailed, match="already exists"):
        write_new(tmp_path / "a", "second")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["first"]


def test_the_newest_window_takes_over_before_it_moves():
    older, other_game = new_session(), new_session()
    newer, shown = reopened(older.file.path), older.record
    with pytest.raises(Superseded, match="Another window"):
        older.file.check()
    with pytest.raises(Superseded, match="Another window"):
        step(older)
    assert older.record is shown
    for session in (newer, other_game):
        step(session, 2)
        assert on_disk(session) == play_of(session.record)


def test_newer_moves_are_safe_even_where_no_claim_can_be_written(home):
    older = new_session()
    (home / "claims").write_text("in the way")
    newer = reopened(older.file.path)
    step(newer, 2)
    with pytest.raises(Superseded):
        step(older)
    assert on_disk(newer) == play_of(newer.record)


def test_an_edited_file_is_not_overwritten_but_a_touched_one_is():
    session = new_session()
    path = session.file.path
    os.utime(path, (0, 0))
    step(session)
    session.file.check()
    path.write_text(edited := path.read_text().replace("You", "Anne"))
    for attempt in (session.file.check, session.save):
        with pytest.raises(Superseded, match="edited"):
            attempt()
    assert path.read_text() == edited


# It makes one move, and stalls in the next at the last instant before its rename.
STALLED_WINDOW = """
import os, sys
from kcorner.storage.saves import Superseded
from tests.storage.playing import reopened, step

session = reopened(sys.argv[1])
step(session)
rename = os.replace
os.replace = lambda *names: (print("stalled", flush=True), input(), rename(*names))
try:
    step(session)
except Superseded as error:
    print(error)
"""


@pytest.mark.parametrize("fate", ["wakes", "is killed"])
def test_a_stalled_process_neither_blocks_nor_overwrites_a_newer_one(fate):
    path = new_session().file.path
    with subprocess.Popen(
        [sys.executable, "-c", STALLED_WINDOW, path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=Path(__file__).parents[2],
    ) as older:
        assert older.stdout.readline() == "stalled\n"
        if fate == "is killed":
            older.kill()
        newer = reopened(path)
        assert len(newer.record.hands[0].moves) == 1
        step(newer, 3)
        assert ("taken over" in older.communicate("\n", timeout=60)[0]) == (fate == "wakes")
    newer.file.check()
    assert on_disk(newer) == play_of(newer.record)
    assert os.listdir(path.parent) == [path.name]


def test_recovery_goes_on_in_a_copy_and_leaves_the_original():
    cut = sample_text("chips-mid-turn")[:-9]
    path = put(paths.saves_dir(), cut)
    with pytest.raises(BadFile) as caught:
        GameFile.open(path)
    file, record = GameFile.recover(caught.value)
    file.save(record)
    assert path.read_text() == cut
    assert play_of(load(file.path)) == play_of(caught.value.good)
    assert latest_unfinished() == file.path


def save_in_order(**texts):
    for age, (name, text) in enumerate(texts.items()):
        os.utime(put(paths.saves_dir(), text, name), (age, age))


def test_finished_and_damaged_games_hide_no_unfinished_one():
    assert latest_unfinished() is None
    unfinished = dumps(sample("chips-mid-turn"))
    save_in_order(
        older=unfinished,
        wanted=sample_text("chips-mid-turn"),
        typed=sample_text("typed"),
        broken=unfinished.replace("p2 end", "p3 end"),
        huge="x" * 100_000,
        empty="",
    )
    (paths.saves_dir() / "folder.toml").mkdir()
    (paths.saves_dir() / "dangling.toml").symlink_to("nowhere")
    os.mkfifo(paths.saves_dir() / "pipe.toml")
    assert latest_unfinished().stem == "wanted"


@pytest.mark.parametrize("written_by_kcorner", [True, False])
def test_looking_for_a_game_to_continue_replays_few_files(written_by_kcorner, monkeypatch):
    finished = dumps(sample("knockout")) if written_by_kcorner else sample_text("knockout")
    save_in_order(wanted=dumps(sample("chips-mid-turn")), **{f"f{n}": finished for n in range(40)})
    replayed = []
    monkeypatch.setattr(folder, "load", lambda path: replayed.append(path) or load(path))
    assert latest_unfinished().stem == "wanted"
    assert len(replayed) <= (1 if written_by_kcorner else 8)


def test_a_game_is_found_by_path_by_id_or_as_the_latest(tmp_path):
    with pytest.raises(BadFile, match="no saved games"):
        find(None)
    save_in_order(first="", second="")
    assert [find(game).stem for game in (None, "FIRST", "first.toml")] == ["second", *["first"] * 2]
    assert find(str(put(tmp_path, ""))) == tmp_path / "game.toml"
    with pytest.raises(BadFile, match="third: no such file"):
        find("third")
