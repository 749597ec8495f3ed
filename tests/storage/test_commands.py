import json
import os
import subprocess
import sys

import pytest

from kcorner import __version__
from kcorner.core.record import Player
from kcorner.storage import paths
from kcorner.storage.saves import load
from tests.storage.playing import FORMAT_1, SAMPLES, new_session, put, sample_text

TYPED, ILLEGAL, MID_TURN = (
    str(SAMPLES / f"{name}.toml") for name in ("typed", "chips-illegal", "chips-mid-turn")
)


def program(*argv, env=None, **streams):
    command = [sys.executable, "-X", "importtime", "-m", "kcorner", *argv]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(command, env=os.environ | (env or {}), timeout=60, **streams)


@pytest.mark.parametrize("path", [*sorted(SAMPLES.glob("*.toml")), *FORMAT_1], ids=lambda p: p.stem)
def test_each_sample_gives_the_result_on_its_first_line(path, run):
    stated = path.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ")
    status, out, err = run("check", path, "--json")
    if stated.startswith("Refused at "):
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert stated.removeprefix("Refused at ").partition(", with")[0] in err
    else:
        assert (status, err) == (0, "")
        assert json.loads(stated).items() <= json.loads(out).items()


def test_check_reports_in_words(run):
    assert "Finished: Bot 2 wins." in run("check", TYPED)[1]
    assert "into hand 2" in run("check", MID_TURN)[1]
    assert run("--version")[:2] == (0, f"kcorner {__version__}\n")


@pytest.mark.parametrize(
    ("argv", "status", "message"),
    [
        (["dance"], 2, "invalid choice"),
        (["new", "--players", "0"], 2, "at least 1"),
        (["new", "--players", "9" * 12], 2, "2 to 6 players"),
        (["new", "--game", "poker"], 2, "kings or liverpool"),
        (["new", "--rules", "x"], 2, "chips, paper"),
        (["new", "--rule", "hands"], 2, "KEY=VALUE"),
        (["new", "--rule", "hnads=2"], 2, "did you mean hands?"),
        (["new", "--rule", "draw=never"], 2, "end, start or until-playable"),
        (["new", "--level", "human"], 2, "easy, normal"),
        (["replay", MID_TURN, "--hand", "2"], 2, "hand 2 is not finished"),
        (["replay", SAMPLES / "chips-big-hand.toml"], 1, "no hand is finished"),
        (["resume"], 1, "no saved games"),
        (["resume", ILLEGAL], 1, "hand 1, move 2"),
        (["replay", "nothing"], 1, "no such file"),
        (["check", SAMPLES], 1, "a folder"),
        (["export", TYPED, "--output", MID_TURN + "/x"], 1, "folder is missing"),
        ([], 2, "ssh -t"),
        (["new"], 2, "ssh -t"),
        (["resume", MID_TURN], 2, "ssh -t"),
        (["replay", TYPED], 2, "ssh -t"),
    ],
)
def test_a_refusal_says_why_and_makes_no_file(argv, status, message, run, home):
    got, out, err = run(*argv)
    assert (got, out) == (status, "") and message in err
    assert not home.exists()


def test_a_dumb_terminal_is_refused(run, opened, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    assert run()[0] == 2 and not opened


def test_new_opens_the_table_asked_for(run, opened):
    run("--ascii")
    run(
        "new", "--rules", "Paper", "--rule", "Hands=3", "--players", 3, "--level", "HARD", "--ascii"
    )
    home_screen, (session, ascii_only) = opened
    assert home_screen == (None, True) and ascii_only
    assert (session.record.chosen["preset"], session.record.chosen["hands"]) == ("paper", 3)
    assert [player.level for player in session.record.players] == ["human", "hard", "hard"]


def test_resume_and_replay_default_to_the_latest_game_that_suits(run, opened):
    playing = new_session().file.path
    os.utime(playing, (1, 1))
    finished = put(paths.saves_dir(), sample_text("typed"))
    run("resume")
    os.utime(finished, (0, 0))
    put(paths.saves_dir(), "", "ruin")
    run("replay")
    assert "passing over" in run("resume")[2]
    (session, _), ((record, index), _), (again, _) = opened
    assert session.file.path == again.file.path == playing
    assert record.finished and index == 0


def test_resume_offers_a_damaged_game_and_reports_it_if_declined(run, opened):
    status, _, err = run("resume", ILLEGAL)
    assert len(opened[0][0].good.hands[0].moves) == 1
    assert status == 1 and "hand 1, move 2" in err


def test_history_and_stats_with_no_games(run, home):
    assert "No saved games" in run("history")[1] and "No finished hands" in run("stats")[1]
    assert json.loads(run("history", "--json")[1]) == []
    assert json.loads(run("stats", "--json")[1])["hands"]["share"] is None
    assert not home.exists()


def test_history_lists_ids_that_work_and_nothing_that_steers_a_terminal(run):
    new_session(players=[Player("\x1b[2J\n" + "x" * 999, "human"), Player("李", "easy")])
    put(paths.saves_dir(), sample_text("typed"), "odd\x1b[0m")
    put(paths.saves_dir(), "\x1b[2J", "ruin")
    lines = run("history")[1].splitlines()
    assert len(lines) == 5 and all(line.isprintable() and len(line) < 200 for line in lines)
    for entry in json.loads(run("history", "--json")[1]):
        status, _, err = run("check", entry["id"])
        assert status == (entry["state"] == "damaged") and "no such file" not in err


def test_stats_in_words_and_as_json(run):
    put(paths.saves_dir(), sample_text("paper-draw-first"))
    assert "1 of 2" in run("stats")[1]
    hands = json.loads(run("stats", "--json")[1])["by_level"]["normal"]["hands"]
    assert hands == {"played": 2, "won": 1, "share": 0.5, "luck": 0.5}


def test_export_writes_a_hand_and_never_overwrites(run, tmp_path):
    target = tmp_path / "hand.toml"
    assert run("export", MID_TURN, "--output", target)[0] == 0
    assert load(target).standing.totals == (-7, -5, 18, -6)
    assert run("export", MID_TURN, "--hand", 1)[1] == target.read_text()
    status, _, err = run("export", TYPED, "--transcript", "--output", target)
    assert status == 1 and "already exists" in err and load(target).finished


def test_ascii_can_be_asked_for(run):
    assert "Zoe corners KS." in run("export", TYPED, "--transcript", "--ascii")[1]


def test_a_plain_command_copes_with_any_encoding_and_never_imports_textual():
    done = program("export", TYPED, "--transcript", env={"PYTHONIOENCODING": "latin-1"})
    assert "Zoë corners KS.".encode("latin-1") in done.stdout
    assert b"kcorner.history" in done.stderr and b"textual" not in done.stderr


def test_a_bug_is_one_line_and_a_log(run, home, monkeypatch):
    monkeypatch.setattr("kcorner.cli.check.load", lambda path: 1 / 0)
    status, _, err = run("check", TYPED)
    assert (status, err.count("\n")) == (70, 1)
    assert "ZeroDivisionError" in (home / "crash.log").read_text()


def test_a_closed_pipe_is_no_error_to_report():
    reader, writer = os.pipe()
    os.close(reader)
    done = program("check", TYPED, stdout=writer)
    os.close(writer)
    assert done.returncode == 141 and b"BrokenPipe" not in done.stderr


def test_the_end_of_an_id_names_a_game_unless_two_share_it(run):
    put(paths.saves_dir(), sample_text("chips-finished"), "20260101-eh64")
    assert run("check", "EH64")[0] == 0
    put(paths.saves_dir(), sample_text("chips-finished"), "20260102-eh64")
    status, _, error = run("check", "eh64")
    assert status == 1 and "2 ids end like that" in error


def test_a_preset_of_another_game_than_the_one_named_says_how_to_get_it(run):
    status, _, error = run("new", "--game", "kings", "--rules", "family")
    assert status == 2 and "a preset of liverpool, not kings; leave out --game" in error


@pytest.mark.parametrize("blocked", ["", "puzzles"])
def test_a_file_in_a_folders_place_is_named(run, home, blocked):
    (home / blocked).parent.mkdir(exist_ok=True)
    (home / blocked).touch()
    status, _, err = run("puzzle", "--json")
    assert (status, err) == (1, f"kcorner: a file is in the place of the folder {home / blocked}\n")


def test_the_file_is_named_though_it_is_further_up_the_path(run, home):
    home.touch()
    for argv in (["history"], ["arena", "--bots", "easy,easy", "--save-dir", home / "a" / "b"]):
        status, _, err = run(*argv)
        assert status == 1 and err.endswith(f"a file is in the place of the folder {home}\n")
