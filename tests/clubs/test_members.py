"""Inviting, renaming and removing members, by command, and the file that keeps them."""

import json
import shutil
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest
from filelock import FileLock

from kcorner.clubs.club_format import dumps, loads
from kcorner.clubs.names import name_key
from kcorner.clubs.store import change_or_make, find_club
from kcorner.core.errors import Illegal
from kcorner.storage import paths
from tests.clubs.evening import Evening, new_club
from tests.storage.playing import open_table

STORED = Path(__file__).parents[1] / "fixtures" / "hosting2"


@pytest.fixture
def invite(run):
    def command(person, *more, club="Smiths"):
        status, out, err = run("club", "invite", club, person, "--json", *more)
        assert status == 0, err
        return json.loads(out)

    return command


def members(run):
    return json.loads(run("club", "show", "Smiths", "--json")[1])["members"]


def club_file():
    (file,) = paths.hosting_dir().glob("*.json")
    return file


@pytest.mark.parametrize(
    "spelling",
    ["ZOË", "Zoe\u0308", " Zoë ", "Zo\u200bë", "\ufeffZoë", "Zoe\u200d\u0308", "Zoë\ufe0f", "Ｚoë"],
)
def test_names_that_look_alike_are_one_member(spelling, invite, run):
    assert invite("Zoë") == invite(spelling, club="SMITHS") and members(run) == ["Zoë"]


def test_a_name_without_its_accent_is_another():
    assert name_key("Zoe") != name_key("Zoë") and name_key("Straße") == name_key("STRASSE")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "name is needed"),
        ("\u200b\u3164", "name is needed"),
        ("YOU", "not 'YOU'"),
        ("x" * 25, "24"),
    ],
)
def test_a_bad_name_is_refused_and_makes_no_club(name, cause, run):
    status, _, err = run("club", "invite", "Smiths", name)
    assert status == 2 and cause in err and run("club", "list", "--json")[1] == "[]\n"


def test_a_line_is_kept_until_it_is_renewed(invite, run):
    ann = invite("Ann")
    assert ann["ssh"] == f"ssh -p 2222 {ann['code']}@127.0.0.1"
    assert run("club", "rename", "Smiths", "ann", "Annie")[0] == 0
    assert invite("Annie")["code"] == ann["code"] != invite("Annie", "--renew")["code"]
    assert find_club("Smiths").club.admits(ann["code"]) is None
    assert stat.S_IMODE(club_file().stat().st_mode) == 0o600


def test_a_removed_member_is_shut_out_and_can_come_back_as_themselves(invite, run):
    code = invite("Ann")["code"]
    invite("Ben")
    assert run("club", "remove", "Smiths", "Ann")[0] == 0
    club = find_club("Smiths").club
    assert (members(run), club.admits(code), club.admits("")) == (["Ben"], None, None)
    new_code = invite("ann")["code"]
    assert find_club("Smiths").club.admits(new_code) == 1 and new_code != code


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("show Jones", "no club is called 'Jones'; there is 'Smiths'"),
        ("remove Smiths Di", "no member called 'Di'; it has Ann and Ben"),
        ("rename Smiths Ann BEN", "has that name"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(command, cause, invite, run):
    invite("Ann"), invite("Ben")
    before = club_file().read_bytes()
    status, _, err = run("club", *command.split())
    assert (status, club_file().read_bytes()) == (1, before) and cause in err


def test_commands_at_the_same_moment_make_one_club_and_lose_nobody():
    names = [f"Cousin {number}" for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: change_or_make("Smiths", lambda c: c.invite(name)), names))
    assert {member.name for member in loads(club_file(), club_file().read_bytes()).roll} == {*names}


def test_an_open_club_and_a_command_keep_each_others_changes(loop, invite, run):
    evening = Evening.at(loop, new_club())
    (ann,) = evening.come("Ann")
    evening.do(ann.store_settings, {"theme": "night"})
    code = invite("Di")["code"]
    evening.wait(0.3)
    for club in (evening.room.club, find_club("Smiths").club):
        assert club.admits(code) == 4 and club.named("Ann").settings == {"theme": "night"}
    assert json.loads(run("club", "list", "--json")[1])[0]["open"] is True
    assert "is open, in another window" in run("host", "--club", "smiths", "--headless")[2]


def edited(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


def with_member(**changes):
    def spoil(text):
        data = json.loads(text)
        data["members"][1] |= changes
        return json.dumps(data)

    return spoil


DAMAGE = {
    "cut short": (lambda text: text[:90], "cut short, or line"),
    "empty": (lambda text: "", "cut short"),
    "newer": (edited(format=4), "upgrade kcorner"),
    "no members": (edited(members=None), "members must be a list"),
    "a short code": (with_member(code="abc"), "number 2 of members, each code must have 16"),
    "a code for a shell": (with_member(code="a" * 16 + "; ls"), "each code must have 16"),
    "one name twice": (with_member(name="ANN"), "two members have the same name"),
    "one id twice": (with_member(id=1), "two members have the same id"),
    "a circle": (with_member(successor=2), "successor must be"),
    "a setting": (with_member(settings={"sort": "up"}), "sort must be"),
    "an address": (edited(address="a b"), "not a host name"),
    "rules": (edited(rule_sets=[{"name": "", "game": "chess"}]), "number 1 of rule_sets"),
    "organiser": (edited(organiser=9), "organiser must be"),
}


@pytest.mark.parametrize(
    "command", ["host --club Smiths --headless", "club invite Smiths Di", "club list"]
)
@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_file_is_named_with_its_cause_and_left_alone(how, command, invite, run):
    code = invite("Ann")["code"]
    invite("Ben")
    spoil, cause = DAMAGE[how]
    club_file().write_text(spoil(club_file().read_text()))
    before = club_file().read_bytes()
    status, _, err = run(*command.split())
    assert status == 1 and cause in err and str(club_file()) in err and code not in err
    assert club_file().read_bytes() == before


def test_damage_while_it_is_open_stops_nobody_and_is_told_only_to_the_host(loop):
    evening = Evening.at(loop, new_club())
    club_file().write_text("{")
    evening.start("Ann")
    assert evening.finish().finished and club_file().read_text() == "{"
    assert all("damaged" in warning for warning in evening.room.warnings) and evening.room.warnings
    assert not any("damaged" in remark for remark in evening.remarks)


def test_no_invitation_is_handed_out_on_a_full_disk_but_a_removal_holds(loop, disk):
    evening = Evening.at(loop, new_club())
    room = evening.room
    disk.full = True
    with pytest.raises(Illegal, match="the disk is full"):
        evening.do(room.change_club, lambda club: club.invite("Di"))
    with pytest.raises(Illegal, match="the disk is full"):
        evening.do(room.shut_out, lambda club: club.remove(2))
    assert [member.name for member in room.club.members] == ["Ann", "Cy"]
    disk.full = False
    evening.wait(0.3)
    assert find_club("Smiths").club == room.club


def test_a_club_in_format_2_opens_whole_from_a_folder_that_has_moved(home, loop, run):
    shutil.copytree(STORED, home)
    club = find_club("Smiths").club
    added = {"format": 3, "web": True, "web_port": None, "url": ""}
    assert json.loads(dumps(club)) == json.loads(club_file().read_bytes()) | added
    assert [(each.name, bool(each.code)) for each in club.roll] == [
        ("Ann", True),
        ("Ben", False),
        ("Cy", True),
    ]
    assert (club.port, club.address, club.turn_time) == (2345, "cards.example.org", 60)
    assert (club.named("Ann").settings, club.plan.rules.name) == ({"bell": False}, "nana")
    shown = json.loads(run("club", "show", "Smiths", "--json")[1])
    assert len(shown["games"]) == 2
    assert {row["name"] for row in shown["standings"]} == {"Ann", "Ben", "Cy"}
    evening = Evening.at(loop)
    (ann,) = evening.come("Ann")
    (waiting,) = evening.do(ann.archive.put_aside)
    evening.do(ann.take_up, waiting)
    assert evening.record.game.KEY == "liverpool" and not evening.room.club.put_aside


def test_a_former_members_name_is_not_free_for_somebody_else(invite, run):
    invite("Ann"), invite("Ben"), run("club", "remove", "Smiths", "Ann")
    assert "a former member has that name" in run("club", "rename", "Smiths", "Ben", "ann")[2]


def test_a_file_that_goes_while_the_club_is_open_is_written_again(loop):
    evening = Evening.at(loop, new_club())
    club_file().unlink()
    evening.wait(2)
    assert find_club("Smiths").club == evening.room.club and len(evening.room.warnings) == 1


def test_a_command_that_holds_the_lock_does_not_hold_up_the_table(loop, monkeypatch):
    evening = Evening.at(loop, new_club())
    (ann,) = evening.come("Ann")
    monkeypatch.setattr(time, "sleep", Mock(side_effect=AssertionError("the table waited")))
    with FileLock(paths.hosting_dir() / "clubs.lock"):
        evening.do(ann.store_settings, {"bell": False})
        evening.wait(1)
    evening.wait(1)
    assert find_club("Smiths").club.named("Ann").settings and not evening.room.warnings


def test_a_club_whose_file_is_lost_gets_its_standings_back_from_its_games(home, run, monkeypatch):
    shutil.copytree(STORED, home)
    before = json.loads(run("club", "show", "Smiths", "--json")[1])
    club_file().unlink()

    def open_and_close(room, as_json):
        open_table(room).close()
        return 0

    monkeypatch.setattr("kcorner.cli.headless.run_headless", open_and_close)
    assert run("host", before["games"][0], "--club", "Smiths", "--headless")[0] == 0
    after = json.loads(run("club", "show", "Smiths", "--json")[1])
    assert (after["standings"], {*after["games"]}) == (before["standings"], {*before["games"]})


def test_a_club_that_is_deleted_can_be_brought_back(invite, run):
    assert "one has been made" in run("club", "invite", "Smiths", "Ann")[1]
    ann = invite("Ann")
    file = club_file()
    assert run("club", "delete", "smiths")[0] == 0 and find_club("Smiths") is None
    file.with_suffix(".deleted").rename(file)
    assert invite("Ann") == ann
