"""Which games are listed, and which comes first: odd names, bad folders, clocks and rescues."""

import errno
import json
import os
import shutil
import time
import zlib
from itertools import count
from pathlib import Path

import pytest

from kcorner import history
from kcorner.history import listing
from kcorner.storage import paths
from kcorner.storage.saves import BadFile, dumps, find, latest_unfinished, load, recent, saved_games
from tests.storage.playing import new_session, play_of, put, reopened, sample, sample_text, step

UNFINISHED = dumps(sample("chips-mid-turn"))
HOUR = 3600


def test_a_game_that_notepad_saved_is_a_game(tmp_path):
    path = put(paths.saves_dir(), UNFINISHED).rename(paths.saves_dir() / "game.toml.txt")
    assert [summary.id for summary in history.sessions()] == ["game"]
    assert latest_unfinished() == find("game") == find("game.toml") == find(str(path)[:-4]) == path
    gone = history.trash(path)
    plain = put(paths.saves_dir(), UNFINISHED)
    assert history.restore(gone) == path
    assert {saved.id: find(saved.id) for saved in saved_games()} == {"game": plain, "game-2": path}


def refusing(monkeypatch, function, under):
    """As for a folder without permission, which a test run by root can't make."""
    real = getattr(os, function)

    def refuse(path, *args, **kwargs):
        if str(path).startswith(under):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *args, **kwargs)

    monkeypatch.setattr(os, function, refuse)


@pytest.fixture(params=["no listing", "no entry", "a file", "a broken link"])
def cause(request, home, monkeypatch):
    """Spoils the saves folder, and gives the words that should say how."""
    folder = paths.saves_dir()
    home.mkdir()
    if request.param == "a file":
        folder.write_text("")
        return "a file is in its place"
    if request.param == "a broken link":
        folder.symlink_to(home / "unplugged")
        return "leads nowhere"
    put(folder, UNFINISHED)
    if request.param == "no listing":
        refusing(monkeypatch, "listdir", str(folder))
    else:
        for function in ("stat", "lstat", "open"):
            refusing(monkeypatch, function, f"{folder}{os.sep}")
    return "permission denied"


def test_a_saves_folder_that_cannot_be_read_is_not_taken_for_empty(cause, run):
    for look in (history.sessions, saved_games, latest_unfinished):
        with pytest.raises(BadFile, match=cause) as caught:
            look()
        assert str(paths.saves_dir()) in str(caught.value)
    for command in ("history", "stats", "resume", "replay", "check"):
        status, out, err = run(command)
        assert (status, out) == (1, "") and cause in err


def test_nor_is_the_trash(monkeypatch):
    history.trash(put(paths.saves_dir(), UNFINISHED))
    refusing(monkeypatch, "listdir", str(paths.data_dir() / "trash"))
    with pytest.raises(BadFile, match="trash can't be read"):
        history.trashed()


def stamp(path, seconds_from_now):
    os.utime(path, (time.time() + seconds_from_now,) * 2)


@pytest.mark.parametrize("since", [0, 5 * HOUR], ids=["at once", "when the clock has caught up"])
def test_continue_follows_the_order_of_play_after_the_clock_is_set_back(since):
    before = new_session().file.path
    stamp(before, -since)
    after = new_session().file.path
    stamp(after, -since - HOUR)
    assert latest_unfinished() == find(None) == after
    step(reopened(before))
    stamp(before, -since - 2 * HOUR)
    assert [saved.path for saved in saved_games()] == [before, after]


def test_a_game_from_the_future_gives_way_to_any_that_is_played():
    future = put(paths.saves_dir(), UNFINISHED)
    stamp(future, HOUR)
    played = [new_session().file.path for _ in range(2)]
    assert [saved.path for saved in saved_games()] == [*reversed(played), future]


def test_two_windows_take_turns_at_being_the_last_played():
    sessions = [new_session(), new_session()]
    for session in sessions * 2:
        step(session)
        assert latest_unfinished() == session.file.path


@pytest.mark.parametrize(
    "junk", [b"\xff\0", b"x y\n1 %00\n\n", b"9" * 5000 + b" z\n"], ids=range(3)
)
def test_the_notes_are_safe_to_spoil(junk, home):
    session = new_session()
    for name in ("last-played", "rescued"):
        (home / name).write_bytes(junk)
    assert latest_unfinished() == session.file.path
    step(session)
    assert session.save_error is None


def fill_disk(monkeypatch, folder, even_for_empty_files):
    write = recent.write_atomic

    def full(path, *args, **kwargs):
        if path.is_relative_to(folder):
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, *args, **kwargs)

    monkeypatch.setattr(recent, "write_atomic", full)
    if even_for_empty_files:
        refusing(monkeypatch, "open", str(folder))


@pytest.mark.parametrize("room", ["room", "room for an empty file", "none"])
@pytest.mark.parametrize("place", ["user", "temp", "stick"])
def test_a_rescued_game_is_offered_again(place, room, home, outside, monkeypatch, run, opened):
    session = new_session()
    left_behind, session.file = session.file, None
    step(session, 2)
    stick = outside["user"].parent / f"{outside['user'].name} 100%: Zoë's"
    stick.mkdir()
    with monkeypatch.context() as patch:
        if room == "room for an empty file":  # And no more, in any folder.
            fill_disk(patch, home.anchor, even_for_empty_files=False)
        elif room == "none":
            fill_disk(patch, home, even_for_empty_files=True)
        stamp(left_behind.path, -1)
        left_behind.move_to(outside.get(place, stick), session.record)
    rescued = left_behind.path
    assert rescued.parent == outside.get(place, stick) and latest_unfinished() == rescued
    assert run("resume")[0] == 0 and play_of(opened[0][0].record) == play_of(session.record)
    listed = json.loads(run("history", "--json")[1])
    assert len(listed) == 2 and all(str(find(entry["id"])) == entry["path"] for entry in listed)
    rescued.unlink()
    assert latest_unfinished().parent == paths.saves_dir()


def test_rescues_that_an_older_release_noted_in_any_place_are_found(home, outside, monkeypatch):
    noted = Path(__file__).parents[1] / "fixtures" / "rescued1"  # Its paths are relative.
    monkeypatch.chdir(outside["user"])
    games = [put(Path("stick/100%: Zoë's"), UNFINISHED, id) for id in ("usual", "marker", "temp")]
    games.append(put(Path("user/100%: Zoë's"), UNFINISHED, "home"))
    paths.saves_dir().mkdir(parents=True)
    hidden_name = f".kcorner-rescued-{zlib.crc32(os.fsencode(home)):08x}"
    shutil.copy(noted / "rescued", home)
    shutil.copy(noted / "last-played", home)
    shutil.copy(noted / "list-in-home", outside["user"] / hidden_name)
    shutil.copy(noted / "list-in-temp", outside["temp"] / hidden_name)
    (paths.saves_dir() / (noted / "name-in-saves").read_text("utf-8").strip()).touch()
    assert {saved.path for saved in saved_games()} == set(games)
    assert list(recent.play_times()) == games[:1]


def test_a_rescue_outlasts_the_temporary_folder(home, outside, monkeypatch):
    session = new_session()
    with monkeypatch.context() as patch:
        fill_disk(patch, home, even_for_empty_files=True)
        session.file.move_to(outside["user"], session.record)
    shutil.rmtree(outside["temp"])
    assert session.file.path in {saved.path for saved in saved_games()}


def test_a_rescue_is_noted_though_its_path_is_too_long_for_the_name_of_a_file(outside):
    session = new_session()
    deep = outside["temp"] / ("x" * 200) / ("y" * 200)
    deep.mkdir(parents=True)
    session.file.move_to(deep, session.record)
    assert session.file.path.parent == deep and latest_unfinished() == session.file.path


def test_a_game_rescued_from_a_spoilt_folder_can_be_continued(cause, outside, run, opened):
    session = new_session()
    session.file.move_to(outside["user"], session.record)
    assert latest_unfinished() == session.file.path
    assert run("resume")[0] == 0 and opened[0][0].file.path == session.file.path


def test_a_game_and_its_rescued_copy_count_once(outside):
    session = reopened(put(paths.saves_dir(), UNFINISHED))
    session.file.move_to(outside["temp"] / "other name", session.record)
    step(session)
    assert load(session.file.path).warnings == () and len(history.sessions()) == 2
    assert history.statistics(history.sessions()).overall.hands.played == 1


def test_the_history_is_shown_at_once_and_then_filled_in(monkeypatch):
    put(paths.saves_dir(), sample_text("typed"), "cached")
    history.sessions()
    for number in range(6):
        put(paths.saves_dir(), UNFINISHED, f"new{number}")
    clock, shown = count(step=0.1), []
    monkeypatch.setattr(listing, "monotonic", lambda: next(clock))
    whole = history.sessions(partial=shown.append)
    unread = [sum(summary.state == "unread" for summary in rows) for rows in shown]
    assert unread == [6, 3] and all(summary.state != "unread" for summary in whole)
    assert [summary[:3] for summary in shown[0]] == [summary[:3] for summary in whole]
    assert history.sessions(partial=shown.append) == whole and len(shown) == 2
