"""Hosting loses no file and no code: leaving a lobby, rescues, full disks and spoilt codes."""

import asyncio
import errno
import json
import os
import shutil
from unittest.mock import Mock

import pytest

from kcorner import history
from kcorner.clubs.club import WATCH
from kcorner.clubs.opening import Host, room_for_game
from kcorner.clubs.reopening import club_of_game, find_table
from kcorner.clubs.visit import Visit
from kcorner.core.errors import Illegal
from kcorner.storage import paths
from kcorner.storage.saves import BadFile, GameFile, latest_unfinished, load, recent, take_over
from kcorner.storage.saves.hosted import is_hosted
from tests.storage.playing import (
    FIXTURES,
    SAMPLES,
    case,
    codes_of,
    open_table,
    play_of,
    put,
    reopened,
    step,
)

RELEASED = FIXTURES.with_name("hosting1")
CODES = {1: "kyhv-e52u-ay7t-cupn", 2: "9vv7-ymbn-g8sq-s4z9", WATCH: "y3mc-x2ym-knm2-7evd"}


@pytest.fixture
def game(home):
    """A game that was hosted, with its codes in format 1."""
    shutil.copytree(RELEASED, home)
    codes = codes_file()
    codes.write_text(codes.read_text().replace("KCORNER_HOME", home.as_posix()))
    return next(paths.saves_dir().iterdir())


@pytest.fixture
def host(run, opened):
    """`kcorner host`, as far as the open table."""
    tables = []

    def command(*arguments):
        status, _, err = run("host", *arguments)
        assert status == 0, err
        tables.append(opened[-1][0])
        return open_table(tables[-1])

    yield command
    for table in tables:
        table.game.autosave.abandoned = True
        table.close()


def codes_file():
    (file,) = paths.hosting_dir().glob("*.json")
    return file


def test_codes_in_format_1_open_whole(game, host):
    table = host(game.stem)
    table.close()
    assert json.loads(codes_file().read_text())["format"] == 3
    for kept in (table.club, host(game.stem).club):
        assert (kept.listen, kept.port, kept.hints, kept.answer_time) == (
            "127.0.0.1",
            2345,
            False,
            15,
        )
        assert kept.line(2) == "ssh -p 2345 9vv7-ymbn-g8sq-s4z9@127.0.0.1"
        assert tuple(member.shown_name for member in kept.members) == load(game).names[:2]
        assert (kept.name, kept.organiser) == ("", 1)
    assert (codes_of(table), table.warnings) == (CODES, [])


@pytest.mark.parametrize("whose", ["the user's", "a new one"])
def test_leaving_a_lobby_keeps_the_file_and_the_lines(whose, host, tmp_path):
    own = shutil.copy(case("set-up-only"), tmp_path)
    table = host(own) if whose == "the user's" else host()
    lines = [table.club.line(member) for member in codes_of(table)]
    table.close()
    assert load(table.game.path).players == table.game.record.players and os.path.exists(own)
    again = host(table.game.path)
    assert [again.club.line(member) for member in codes_of(again)] == lines


def test_no_other_window_can_take_or_delete_a_hosted_game(game, host, run, tmp_path):
    table = host(game)
    link = tmp_path / "link.toml"
    link.symlink_to(game)
    for take in (history.trash, take_over, GameFile.open):
        for name in (game, link):
            with pytest.raises(BadFile, match="being hosted"):
                take(name)
    step(table.game.session)
    assert play_of(load(game)) == play_of(table.game.session.record)
    assert "hosted: 0 of 6 played" in run("history")[1]
    assert json.loads(run("history", "--json")[1])[0]["hosted"] is True
    table.close()
    assert json.loads(run("history", "--json")[1])[0]["hosted"] is False
    assert history.trash(game).path.exists()


def rescue(table, disk, place):
    """Play on with a full disk, and then save in another place. Returns that file."""
    disk.full = True
    step(table.game.session, 2)
    assert table.autosave.save_elsewhere(str(place)) is None
    table.close()
    disk.full = False
    return table.game.path


@pytest.mark.parametrize("named", ["the old id", "the old path", "the copy"])
@pytest.mark.parametrize("name", ["", "friday.toml"])
def test_a_rescued_game_is_the_one_hosted_and_keeps_its_codes(
    named, name, game, host, disk, outside
):
    copy = rescue(host(game), disk, outside["user"] / name)
    argument = {"the old id": game.stem, "the old path": game, "the copy": copy}[named]
    table = host(argument)
    assert (table.game.path, codes_of(table)) == (copy, CODES)
    assert len(table.game.record.hands[0].moves) == 2
    assert (str(copy) in " ".join(table.warnings)) == (named != "the copy")
    assert is_hosted(copy) and len(list(paths.hosting_dir().glob("*.json"))) == 1


def test_so_is_the_rescue_of_a_rescue(game, host, disk, outside, home):
    (home / "stick").mkdir()
    first = host(game)
    step(first.game.session)
    assert first.autosave.save_elsewhere(str(home / "stick")) is None
    first.close()
    second = rescue(host(game), disk, outside["temp"])
    table = host(game)
    assert (table.game.path, codes_of(table)) == (second, CODES)


def test_and_a_game_that_was_never_saved_in_its_own_place(host, home, outside):
    home.mkdir()
    paths.saves_dir().write_text("in the way")
    table = host()
    assert table.game.session.save_error
    table.close()
    assert table.game.path.parent == outside["user"]
    assert codes_of(host(table.game.path)) == codes_of(table)


def test_the_host_is_told_if_the_last_copy_has_gone(game, host, disk, outside):
    copy = rescue(host(game), disk, outside["temp"])
    host(game).close()
    copy.unlink()
    table = host(game)
    assert table.game.path == game and f"{copy}, which is not there" in table.warnings[0]


def test_another_game_of_the_same_name_is_no_copy(game, host, disk, outside, tmp_path):
    rescue(host(game), disk, outside["user"])
    other = put(tmp_path / "other", case("turns-for-moves").read_text(), game.stem)
    table = host(other)
    assert table.game.path == other and not set(codes_of(table).values()) & {*CODES.values()}


def test_nor_is_a_set_up_of_the_same_name(game, host, disk, outside, tmp_path, run):
    rescue(host(game), disk, outside["user"])
    other = put(tmp_path / "other", case("set-up-only").read_text(), game.stem)
    assert "hosted" not in run("hint", other)[2].replace(str(other), "")
    table = host(other)
    assert table.game.path == other and not set(codes_of(table).values()) & {*CODES.values()}


def test_a_copy_that_is_back_in_the_saves_folder_is_the_one_hosted(game, host, disk, outside):
    copy = history.restore(history.trash(rescue(host(game), disk, outside["user"])))
    table = host(game)
    assert copy.parent == game.parent and (table.game.path, codes_of(table)) == (copy, CODES)


def test_the_host_is_told_of_a_copy_on_an_unplugged_drive(game, host, disk, outside):
    copy = rescue(host(game), disk, outside["temp"])
    copy.unlink()
    assert f"{copy}, which is not there" in host(game).warnings[0]


def test_but_not_of_one_that_was_moved_back_over_its_original(game, host, disk, outside):
    shutil.move(rescue(host(game), disk, outside["temp"]), game)
    assert host(game).warnings == []


@pytest.mark.parametrize("room_at_the_end", [False, True])
def test_a_rematch_on_a_full_disk_keeps_the_codes(room_at_the_end, game, host, disk):
    table = host(game)
    disk.full = True

    async def rematch():
        table._release(table.game)
        Visit(table, 2)
        table.deal()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(rematch())
    step(table.game.session, 3)
    disk.full = not room_at_the_end
    table.close()
    disk.full = False
    for named in (game, table.game.path):
        found = find_table(named)
        assert (found.path, codes_of(found.store)) == (
            table.game.path,
            CODES,
        ) and table.game.path != game


def test_a_copy_of_a_game_begun_this_evening_keeps_its_codes(host):
    table = host()
    table.game.session.file.started = "2020-01-01T20:00:00+00:00"
    table.game.session.save()
    copy = table.autosave.copy()
    assert codes_of(club_of_game(copy.file.path, load(copy.file.path))) == codes_of(table)


def edited(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


SPOILT = {
    "cut short": (lambda text: text[:40], "damaged"),
    "empty": (lambda text: "", "damaged"),
    "a list": (lambda text: "[]", "damaged"),
    "newer": (edited(format=4), "upgrade kcorner"),
    "newer, with other keys": (lambda text: '{"format": 4}', "upgrade kcorner"),
    "port": (edited(port=70_000), "port must be a whole number from 0 to 65535"),
    "negative port": (edited(port=-1), "port must be"),
    "address": (edited(address=None), "address must be text"),
    "hints": (edited(hints="no"), "hints must be true or false"),
    "answer_time": (edited(answer_time=-5), "answer_time must be"),
    "games": (edited(games=[5]), "games must be a list of paths"),
    "short code": (edited(codes={"0": "-" * 20}), "each code must have 16"),
    "seat": (edited(codes={"one": CODES[1]}), "a seat's number"),
}


@pytest.mark.parametrize("command", ["host", "revoke --seat 2"])
@pytest.mark.parametrize("how", SPOILT)
def test_spoilt_codes_are_reported_and_left_as_they_are(how, command, game, run, opened):
    spoil, cause = SPOILT[how]
    file = codes_file()
    file.write_text(spoil(file.read_text()))
    before = file.read_bytes()
    status, _, err = run(*command.split(), game)
    assert status == 1 and cause in err and str(file) in err and CODES[1] not in err
    assert (codes_file().read_bytes(), opened) == (before, [])


def test_so_are_codes_that_cannot_be_read(game, run, opened, monkeypatch):
    read = type(game).read_bytes

    def refuse(path):
        if path.suffix == ".json":
            raise PermissionError(errno.EACCES, "Permission denied")
        return read(path)

    monkeypatch.setattr(type(game), "read_bytes", refuse)
    status, _, err = run("host", game)
    assert status == 1 and "file can't be read: permission denied" in err and not opened


def test_an_open_table_does_not_write_over_spoilt_codes(game, host):
    table = host(game)
    codes_file().write_text('{"format": 4}')
    with pytest.raises(Illegal, match="upgrade kcorner"):
        table.shut_out(lambda club: club.revoke(2))
    assert codes_file().read_text() == '{"format": 4}'
    assert table.club.admits(CODES[2]) is None


def test_another_tables_spoilt_codes_keep_nobody_out(game, host, tmp_path):
    other = json.loads(codes_file().read_text()) | {"games": ["elsewhere"], "port": 70_000}
    (paths.hosting_dir() / "0.json").write_text(json.dumps(other))
    (paths.hosting_dir() / "1.json").write_text("{")
    assert codes_of(host(game)) == CODES
    assert host(shutil.copy(case("set-up-only"), tmp_path)).warnings == []


def test_the_host_is_told_when_deleted_codes_are_replaced(game, host):
    codes_file().unlink()
    table = host(game)
    assert "new lines" in table.warnings[0] and codes_of(table) != CODES


@pytest.mark.parametrize("flags", [(), ("--hints",)])
def test_a_table_reopens_on_a_full_disk(flags, game, host, disk):
    host(game).close()
    disk.full = True
    table = host(game, *flags)
    assert table.game.runner and codes_of(table) == CODES and is_hosted(game)
    assert ("the disk is full" in " ".join(table.warnings)) == bool(flags)
    marks = [path for path in paths.hosting_dir().iterdir() if path.suffix != ".json"]
    assert [path.stat().st_size for path in marks] == [0] * 5


def test_but_new_codes_that_cannot_be_kept_are_not_handed_out(host, disk):
    disk.full = True
    with pytest.raises(Illegal, match="the disk is full"):
        host()


def test_revoke_names_a_full_disk(game, host, disk, run):
    host(game)
    disk.full = True
    assert run("revoke", "--seat", "2") == (
        1,
        "",
        "kcorner: not revoked, as the club can't be saved: the disk is full\n",
    )
    assert codes_of(club_of_game(game)) == CODES


def test_no_command_prints_a_bare_error_number(disk, run):
    disk.full = True
    assert run("puzzle", "--json", "--seed", "1") == (1, "", "kcorner: the disk is full\n")


@pytest.mark.parametrize("own_seat", [None, 1])
def test_at_a_headless_table_everybody_is_a_guest(own_seat, game, host):
    if own_seat is None:
        game.write_text(game.read_text().replace("own_seat = 1\n", ""))
    headless = room_for_game(club_of_game(game), reopened(game), Host("fast", headless=True))
    open_table(headless).close()
    assert load(game).extras["own_seat"] == 0 and host(game).host is None


def test_hint_refuses_a_game_that_is_or_has_been_hosted(game, host, run):
    def refused(*arguments):
        status, out, err = run("hint", *arguments)
        return (status, out) == (1, "") and "has been hosted" in err

    assert refused() and refused(game, "--json")
    host(game)
    assert refused()


def test_and_one_whose_own_file_could_not_be_marked(game, host, run, disk, outside):
    game.write_text(game.read_text().replace("own_seat = 1\n", ""))
    assert run("hint", game, "--level", "easy")[0] == 0
    disk.full = True
    table = host(game)
    assert "own_seat" not in game.read_text() and "has been hosted" in run("hint", game)[2]
    rescue(table, disk, outside["user"])
    assert "has been hosted" in run("hint", game)[2]


@pytest.mark.parametrize("trouble", ["newer", "unreadable", "damaged"])
def test_the_history_calls_only_a_damaged_game_damaged(trouble, game, run, monkeypatch):
    sound = game.read_text()
    game.write_text({"newer": "format = 99", "damaged": "format ="}.get(trouble, sound))
    with monkeypatch.context() as patch:
        if trouble == "unreadable":
            patch.setattr(type(game), "read_bytes", Mock(side_effect=OSError(errno.EIO, "Fault")))
        assert f" {trouble}: " in run("history")[1]
        assert json.loads(run("history", "--json")[1])[0]["state"] == "damaged"
    assert (f" {trouble}: " in run("history")[1]) == (trouble != "unreadable")


def test_the_host_is_told_of_a_seat_that_had_no_code(game, host):
    without_seat_2 = edited(codes={"0": CODES[1], "-1": CODES[WATCH]})
    codes_file().write_text(without_seat_2(codes_file().read_text()))
    table = host(game)
    assert table.warnings == ["Seat 2 had no code, so its line is new."]
    assert codes_of(table)[1] == CODES[1]


def test_hint_knows_a_hosted_game_by_its_codes_until_its_file_is_replaced(game, run):
    game.write_text(game.read_text().replace("own_seat = 1", ""))
    os.utime(game, (0, 0))
    assert "it has been hosted" in run("hint", game)[2]
    os.utime(codes_file(), (0, 0))
    game.write_text((SAMPLES / "chips-mid-turn.toml").read_text())
    assert run("hint", game)[0] == 0


def test_a_lobby_that_was_left_does_not_take_continue_from_a_game_in_play(host):
    lobby = host()
    lobby.close()
    assert latest_unfinished() == lobby.game.path
    real = put(paths.saves_dir(), (SAMPLES / "chips-mid-turn.toml").read_text())
    os.utime(real, (0, 0))
    assert latest_unfinished() == latest_unfinished(thorough=True) == real


def test_a_list_of_rescues_that_cannot_be_read_is_not_replaced(home, monkeypatch, tmp_path):
    home.mkdir()
    paths.saves_dir().touch()  # No note can go in there, so the first goes in the list.
    recent.note_rescued(tmp_path / "first.toml")
    with monkeypatch.context() as patch:
        patch.setattr(type(home), "read_bytes", Mock(side_effect=OSError(errno.EIO, "Fault")))
        recent.note_rescued(tmp_path / "unlisted.toml")
        paths.saves_dir().unlink()
        recent.note_rescued(tmp_path / "second.toml")
    noted = recent.rescued_games(os.listdir(paths.saves_dir()))
    assert {path.name for path in noted} == {"first.toml", "second.toml"}


def test_a_host_is_told_why_they_have_no_seat_after_a_headless_evening(game, host):
    open_table(
        room_for_game(club_of_game(game), reopened(game), Host("fast", headless=True))
    ).close()
    assert "this window only watches" in host(game).warnings[0]
