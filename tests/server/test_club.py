"""Three evenings of one club, with real OpenSSH clients who only ever paste their own lines."""

import json
import re
import shutil
import time
from collections import Counter
from pathlib import Path

import pytest

from kcorner.storage.saves import load
from tests.server.table import SSH, ClubTable, Table, club_command, drop, play_until
from tests.server.test_safety import kcorner
from tests.storage.test_hosted_files import RELEASED
from tests.terminal.window import Window

pytestmark = pytest.mark.slow

FAMILY = ("Ann", "Ben", "Cy", "Di")
SIZES = {"Ann": (80, 24), "Ben": (60, 20), "Cy": (100, 30), "Di": (80, 24)}
READY = "says that you are ready"


def ready(guests):
    for guest in guests:
        guest.wait_for(READY)
        guest.act("enter")
    for guest in guests:
        guest.wait_for("Esc menu", "Summary", "Enter cut")


def play_a_hand(guests):
    def all_at_summary():
        return all(guest.read() >= 0 and "Summary" in guest.text for guest in guests)

    play_until(guests, all_at_summary)
    for guest in guests:
        guest.act("enter")


def to_the_lobby(guests):
    for guest in guests:
        guest.wait_for("Final standings")
        guest.wait_until(lambda guest=guest: "Any key skips" not in guest.status)
        guest.press("escape")
        guest.wait_for("Lobby")


def go_to(guest, label):
    def at_cursor():
        return re.findall(r"(?m)[│┃] +▶ +(\S+ ?\S*)", guest.text)

    for _ in range(30):
        if re.search(f"▶ +{label}", guest.text):
            return
        before = at_cursor()
        guest.press("down")
        guest.wait_until(lambda before=before: at_cursor() != before)
    raise AssertionError(guest.text)


def choose(guest, label):
    """Pick that line of the People box."""

    def is_open():
        if "─ People" not in guest.text:
            guest.press("p")  # A key that crosses with the start of a turn is dropped.
            guest.read(0.5)
        return label in guest.text

    guest.wait_until(is_open, label)
    go_to(guest, label)
    guest.press("enter")


def people(path):
    record = load(Path(path))
    return [record.names[seat] for seat in record.humans]


def standings_from(paths):
    """Each person's sessions and wins in each game, by another route than the product's."""
    sessions, wins = Counter(), Counter()
    for record in (load(Path(path)) for path in paths):
        for seat in record.humans:
            by_bot = [
                index in hand.stand_in_moves
                for hand in record.hands
                for index, move in enumerate(hand.moves)
                if move.seat == seat
            ]
            if record.finished and by_bot.count(True) <= by_bot.count(False):
                sessions[record.names[seat], record.game.KEY] += 1
                wins[record.names[seat], record.game.KEY] += seat in record.winners
    return {(*who, played, wins[who]) for who, played in sessions.items()}


def test_three_evenings(home):
    first_game = ("--rule", "hands=3", "--level", "greedy", "--seed", "4")
    with ClubTable(FAMILY, *first_game, "--answer-time", "1") as table:
        assert (table.facts["path"], table.facts["seats"]) == (None, [])
        lines = {name: club_command("invite", name)["ssh"] for name in FAMILY}

        def come(name, shows="? help"):
            program = [*SSH, *lines[name].split()[1:]]
            guest = table.enter_context(Window(program=program, size=SIZES[name]))
            guest.wait_for(shows)
            return guest

        # The first evening. Di never comes, Cy is late, and Ben goes home after one game.
        ann, ben = come("Ann", READY), come("Ben", READY)
        ready([ann, ben])
        kings = table.path
        cy = come("Cy", "You take")
        assert people(kings) == ["Ann", "Ben"]
        play_a_hand([ann, ben])
        cy.wait_until(lambda: people(kings) == ["Ann", "Ben", "Cy"])
        cy.wait_for("hand 2 of 3")
        play_a_hand([ann, ben, cy]), play_a_hand([ann, ben, cy])
        to_the_lobby([ann, ben, cy])
        assert ben.quit() == 0 and ben.restored
        go_to(cy, "Game")
        cy.press("right")
        cy.wait_for("Smiths · Liverpool rummy")
        go_to(cy, "House rules…")
        cy.press("enter")
        cy.wait_for("the next game's rules")
        go_to(cy, "Deals")
        cy.act("1")
        cy.act("enter")
        ann.wait_for("Liverpool rummy · standard, with house rules")
        cy.wait_for("Lobby")
        go_to(cy, "Cy ")
        ready([ann, cy])
        liverpool = table.path
        assert people(liverpool) == ["Ann", "Cy"]
        play_until([ann, cy], lambda: len(table.moves) > 12)
        choose(ann, "Put the game aside")
        ann.wait_for("Put it aside")
        go_to(ann, "Put it aside")
        ann.press("enter")
        cy.wait_for("Put aside…")
        put_aside = table.moves

        # The second evening, after a kill. They finish that game, and Di watches.
        table.kill_and_restart()
        assert table.facts["path"] is None
        ann, cy, di = (come(name, READY) for name in ("Ann", "Cy", "Di"))
        go_to(ann, "Put aside…")
        ann.act("enter")
        ann.wait_for("Take up which game?")
        time.sleep(0.3)  # A question takes no answer before it can have been read.
        ann.press("enter")
        for guest in (ann, cy, di):
            guest.wait_for("deal 1 of 1")
        assert table.path == liverpool and table.moves[: len(put_aside)] == put_aside
        play_a_hand([ann, cy])
        to_the_lobby([ann, cy])
        assert load(Path(liverpool)).finished
        drop(di)

        # The third. Ben has a new name. He drops out, and a bot plays most of his game.
        table.process.terminate()
        table.process.wait()
        assert kcorner("club", "rename", "Smiths", "Ben", "Benjamin").returncode == 0
        table.start("--club", "Smiths", "--game", "kings", "--rule", "hands=2", "--seed", "5")
        ann, ben, di = (come(name, READY) for name in ("Ann", "Ben", "Di"))
        assert "▶ Benjamin" in ben.text
        ready([ann, ben, di])
        drop(ben)
        ann.wait_for("away")
        choose(ann, "Let a bot stand in for Benjamin")
        play_a_hand([ann, di]), play_a_hand([ann, di])
        to_the_lobby([ann, di])

        shown = club_command("show")
        assert shown["games"] == [kings, liverpool, table.path]
        rows = {tuple(row.values())[:4] for row in shown["standings"]}
        expected = standings_from(shown["games"])
        assert rows == {(name.replace("Ben", "Benjamin"), *rest) for name, *rest in expected}
        assert {row[:3] for row in rows} >= {("Ann", "kings", 2), ("Benjamin", "kings", 1)}
        di.act("s")
        di.wait_for("Avg place")
        for name, _, played, won in rows:
            assert re.search(rf"{name} +{played} +{won} ", di.text)
        lines["Benjamin"] = lines.pop("Ben")
        assert {name: club_command("invite", name)["ssh"] for name in lines} == lines

        assert kcorner("club", "remove", "Smiths", "Di").returncode == 0
        assert di.wait_for_exit() == 0 and "revoked" in di.last_words[0]
    assert not (home / "crash.log").exists()


def test_a_table_that_the_release_hosted_opens_with_the_same_lines(home):
    shutil.copytree(RELEASED, home, dirs_exist_ok=True)
    (codes,) = (home / "hosting").glob("*.json")
    codes.write_text(codes.read_text().replace("KCORNER_HOME", home.as_posix()))
    old = json.loads(codes.read_text())["codes"]
    with Table("20261230-hgpy") as table:
        assert (table.codes, table.watch) == ([old["0"], old["1"]], old["-1"])
        for code in old.values():
            table.join(code, "hand 1 of 6")
