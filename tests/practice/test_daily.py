"""The daily deal, with no screen."""

import errno
import shutil
from datetime import date
from pathlib import Path
from unittest.mock import Mock

import pytest

from kcorner import history
from kcorner.core.cards import codes
from kcorner.practice import daily, daily_files, progress, schedule
from kcorner.practice.daily import Daily
from kcorner.practice.overview import Overview
from kcorner.practice.par import ParResult
from kcorner.practice.requests import DailyRequest
from kcorner.storage import paths
from kcorner.storage.saves import BadFile, GameFile, latest_unfinished, load
from tests.practice import climbing
from tests.practice.positions import played_out
from tests.storage.playing import FIXTURES, play_of, put, reopened

DAY = date(2027, 1, 4)


def finish(session):
    while not session.record.finished:
        session.advance()
        played_out(session)
    return session.record


def deals(record):
    return [hand.deal for hand in record.hands]


@pytest.mark.parametrize(
    ("game", "dealer", "hand"),
    [("kings", 3, "3D 10C KC AS QD 5S 5D"), ("liverpool", 2, "KC 3H 9C 8D 9D QD 6S QC 6H Jk")],
)
def test_a_date_always_gives_these_cards(game, dealer, hand, monkeypatch):
    monkeypatch.setattr("random.Random._randbelow", None)  # Python may change what uses this.
    session = Daily(DailyRequest(game, DAY)).session("first")
    session.advance()
    deal = session.record.hands[0].deal
    assert (deal.dealer, codes(deal.hands[0])) == (dealer, hand)


def test_the_statistics_count_first_goes_that_beat_par(loop, monkeypatch):
    monkeypatch.setattr(daily, "YARDSTICK", "greedy")
    leads = []
    for day in range(1, 5):
        deals = Daily(DailyRequest("kings", DAY.replace(day=day)))
        record = climbing.finish(deals.session("first"), "normal")
        loop.run_until_complete(deals.work_out_par(lambda: None))
        leads.append(sum(deals.compare(record).leads))
    Daily(DailyRequest("kings", DAY.replace(day=5))).session("first").advance()
    (daily_files.daily_dir() / "my-kings-first.toml").touch()
    won = sum(lead > 0 for lead in leads)
    assert 0 < won < 4 and Overview.read("kings").dailies == (4, won)
    assert Overview.read("liverpool").is_blank


def test_a_resume_and_the_yardstick_get_the_same_deals(loop, monkeypatch):
    monkeypatch.setattr(daily, "YARDSTICK", "greedy")
    monkeypatch.setattr(schedule, "today", lambda: DAY)
    request = DailyRequest("kings", DAY)
    begun = Daily(request).session("first")
    begun.advance()
    moves = played_out(begun).hands[0].moves
    record, today = finish(Daily(request).session("first")), Daily(request)
    assert record.hands[0].moves == moves and not today.compare(record).complete
    loop.run_until_complete(today.work_out_par(lambda: None))
    assert deals(Daily(request).par) == deals(record) and len(set(deals(record))) == 3
    assert progress.load().days == 1


@pytest.mark.parametrize(("tail", "kept"), [("[[hands", 1), (None, 0)])
def test_a_damaged_go_is_put_aside_and_play_goes_on(tail, kept):
    today = Daily(DailyRequest("kings", DAY))
    session = today.session("first")
    session.advance()
    played_out(session)
    path = session.file.path
    text = path.read_text("utf-8") + tail if tail else "nonsense"
    path.write_text(text, "utf-8")
    resumed = today.session("first")
    assert len(resumed.record.hands) == kept and "damaged" in today.notice
    assert deals(finish(resumed))[0] == deals(session.record)[0]
    assert path.with_name(f"{path.name}.damaged-1").read_text("utf-8") == text


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("kings", "kcorner 2027-01-04 Kings ▲=▼ 4 chips ahead of expert"),
        ("liverpool", "kcorner 2027-01-04 Liverpool ▼=▲ 4 points behind expert"),
    ],
)
def test_the_line_to_share(game, line):
    today = Daily(DailyRequest(game, DAY))
    assert today.line_to_share(ParResult(today.par, [9, 0, 1], [3, 0, 3])) == line


def begun(go="first"):
    session = Daily(DailyRequest("kings", DAY)).session(go)
    session.advance()
    played_out(session)
    return session


@pytest.mark.parametrize("go", ["first", "again"])
@pytest.mark.parametrize("trouble", ["newer", "newer, in a newer TOML", "unreadable"])
def test_a_go_that_may_be_sound_is_refused_and_left_alone(trouble, go, monkeypatch):
    path = begun(go).file.path
    sound = path.read_text("utf-8")
    text = sound if trouble == "unreadable" else sound.replace("format = 3", "format = 99")
    text += "\n[[[later]]]" if "TOML" in trouble else ""
    path.write_text(text, "utf-8")
    with monkeypatch.context() as patch:
        if trouble == "unreadable":
            patch.setattr(
                Path, "read_bytes", Mock(side_effect=OSError(errno.EIO, "Input/output error"))
            )
        with pytest.raises(BadFile, match="output error" if trouble == "unreadable" else "upgrade"):
            Daily(DailyRequest("kings", DAY)).session(go)
    assert list(path.parent.iterdir()) == [path] and path.read_text("utf-8") == text


def test_nor_is_a_newer_file_of_experts_replaced(loop, monkeypatch):
    monkeypatch.setattr(daily, "YARDSTICK", "greedy")
    path = begun().file.path.with_name("2027-01-04-kings-expert.toml")
    path.write_text("format = 99")
    today = Daily(DailyRequest("kings", DAY))
    loop.run_until_complete(today.work_out_par(lambda: None))
    assert today.par.finished and path.read_text() == "format = 99"


def test_another_go_replaces_only_a_finished_one():
    session = begun("again")
    assert len(Daily(DailyRequest("kings", DAY)).session("again").record.hands) == 1
    finish(Daily(DailyRequest("kings", DAY)).session("again"))
    assert Daily(DailyRequest("kings", DAY)).session("again").record.hands == ()
    assert not session.file.path.exists()


@pytest.mark.parametrize("saved_before", [True, False])
def test_a_rescued_go_is_the_one_that_goes_on(saved_before, disk, outside):
    disk.full = not saved_before
    session = begun()
    disk.full = True
    session.advance()
    session.file.move_to(outside["user"] / "rescue.toml", session.record)
    disk.full = False
    resumed = Daily(DailyRequest("kings", DAY)).session("first")
    assert (resumed.file.path, deals(resumed.record)) == (session.file.path, deals(session.record))
    assert deals(finish(resumed)) == deals(finish(begun("again")))


def copied_by_hand(session):
    paths.saves_dir().mkdir()
    return Path(shutil.copy(session.file.path, paths.saves_dir() / "mine.toml"))


def copied_by_kcorner(session):
    file, record = GameFile.copy(session.file.path, session.record)
    file.save(record)
    return file.path


def rescued(session):
    session.file.move_to(Path("~"), session.record)
    return session.file.path


@pytest.mark.parametrize("copy", [copied_by_hand, copied_by_kcorner, rescued])
def test_a_copy_is_still_a_daily_deal(copy, run):
    session = begun()
    session.advance()
    path = copy(session)
    (listed,) = history.sessions()
    assert (listed.path, listed.tag, listed.warnings) == (path, "daily", ())
    assert history.statistics([listed]).overall.hands.played == 0 and latest_unfinished() is None
    assert "the daily deal has no hints" in run("hint")[2]
    assert "played alone" in run("host", path, "--headless")[2]


@pytest.mark.parametrize("copy", [copied_by_kcorner, rescued])
def test_a_go_without_the_key_opens_whole_and_its_copy_is_known_by_its_id(copy, home):
    shutil.copytree(FIXTURES.with_name("daily1"), daily_files.daily_dir())
    path = daily_files.daily_path("kings", DAY)
    stored = load(path)
    assert play_of(Daily(DailyRequest("kings", DAY)).session("first").record) == play_of(stored)
    copy(reopened(path))
    assert [summary.tag for summary in history.sessions()] == ["daily"]


def test_practice_from_a_daily_deal_is_no_daily_deal():
    assert history.practice_from(begun().record, 0, 0, 0).extras == {}


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("2027-01-04-our-first-game", ("", "")),
        ("2027-01-04-liverpool-first", ("", "")),
        ("2027-01-04-kings-first", ('"You"', '"Ann"')),
        ("2027-01-04-kings-again", ("[rules]", "started = 2027-01-04T20:00:00\n[rules]")),
    ],
)
def test_a_name_alone_makes_no_daily_deal(name, edit):
    (released,) = FIXTURES.with_name("daily1").iterdir()
    put(paths.saves_dir(), released.read_text().replace(*edit), name)
    assert [summary.tag for summary in history.sessions()] == [""]


def test_an_earlier_go_that_was_rescued_is_no_copy_of_the_next(outside):
    earlier = Daily(DailyRequest("kings", DAY)).session("again")
    earlier.file.started = ""  # Files without a start time have to be told apart too.
    finish(earlier)
    rescued(earlier)
    moves = begun("again").record.hands[0].moves
    assert Daily(DailyRequest("kings", DAY)).session("again").record.hands[0].moves == moves


@pytest.mark.parametrize("way_out", ["a stand-in", "giving up"])
def test_a_go_that_the_player_did_not_play_out_earns_nothing(way_out, monkeypatch):
    monkeypatch.setattr(schedule, "today", lambda: DAY)
    today = Daily(DailyRequest("kings", DAY))
    session = today.session("first")
    session.advance()
    if way_out == "giving up":
        session.give_up(0)
    while (seat := session.record.to_act) is not None:
        session.submit_for_bot(seat, *session.planner(seat, "greedy")(None))
    assert not today.compare(finish(session)).credited and progress.load().days == 0
