"""`kcorner hint` and `kcorner review`, with the real bots."""

import json
from pathlib import Path

import pytest

from kcorner.cli import main
from kcorner.core.record import Record, default_players
from kcorner.games import kings
from kcorner.storage.saves import dumps, load
from tests.rules.kings_positions import deal_of

SAMPLES = Path(__file__).parents[1] / "samples"
CHAIN = "KS QH JC 10H 9C 8H 7C"
WAY_OUT = [f"p1 play {card} NW" for card in CHAIN.split()]
OTHER_WAY_OUT = [f"p2 play {card} NE" for card in ["KD", "QS", "JH", "10S", "9H", "8S", "7H"]]


@pytest.fixture
def game_file(tmp_path):
    """Both seats are dealt a way out, and seat 1 leads. Under `points`, waiting can't pay."""

    def write(*moves):
        record = Record.new(kings, {"preset": "points", "target": 99}, default_players(2))
        record = record.deal(deal_of(CHAIN, "KD QS JH 10S 9H 8S 7H", cross="AS AH AC AD"))
        for move in moves:
            record = record.play(kings.read_move(move))
        path = tmp_path / "game.toml"
        path.write_text(dumps(record), encoding="utf-8")
        return str(path)

    return write


def output(capsys, *line):
    assert main(line) == 0
    out = capsys.readouterr().out
    return json.loads(out) if "--json" in line else out


def test_a_hint_shows_the_whole_way_out(capsys, game_file):
    given = output(capsys, "hint", game_file(), "--json")
    assert (given["goes_out"], given["seat"], given["level"]) == (True, 1, "expert")
    assert load(Path(game_file(*given["moves"]))).hands[0].result.winner == 0
    assert output(capsys, "hint", game_file()).startswith("You (seat 1): play K♠ to ")


def test_a_hint_goes_on_from_the_middle_of_a_turn_and_leaves_the_file_alone(capsys):
    path = SAMPLES / "chips-mid-turn.toml"
    before, record = path.read_bytes(), load(path)
    seat = record.to_act
    for move in output(capsys, "hint", str(path), "--level", "normal", "--json")["moves"]:
        record = record.play(kings.read_move(move))
    assert record.to_act != seat
    assert path.read_bytes() == before


def test_a_review_marks_a_missed_way_out(capsys, game_file):
    path = game_file("p1 end", *OTHER_WAY_OUT)
    found = output(capsys, "review", path, "--json")
    [mark] = found["marks"]
    assert (found["hand"], found["seats"]) == (1, [1])
    assert (mark["at"], mark["seat"], mark["played"], len(mark["better"])) == (0, 1, ["p1 end"], 7)
    assert mark["cost"] > 0
    assert found["chances"][-1] == {"at": 8, "chances": [0, 1]}
    assert "  Played: end the turn.\n  Better: play K♠" in output(capsys, "review", path)
    assert "Otter: no clear mistake" in output(capsys, "review", path, "--seat", "2")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("hint chips-finished", 1, "the session is finished"),
        ("hint chips-illegal", 1, "move 2"),
        ("hint chips-mid-turn --level human", 2, "must be easy, normal"),
        ("review chips-big-hand", 1, "no hand is finished"),
        ("review chips-mid-turn --hand 2", 2, "hand 2 is not finished"),
        ("review chips-finished --hand 99", 2, "--hand can be"),
        ("review chips-finished --seat 5", 2, "--seat can be 1 to 4"),
    ],
)
def test_a_refusal_names_its_cause(capsys, line, status, cause):
    command, sample, *rest = line.split()
    assert main([command, str(SAMPLES / f"{sample}.toml"), *rest]) == status
    out, err = capsys.readouterr()
    assert (out, cause in err) == ("", True), err


def test_a_seat_that_was_knocked_out_has_nothing_to_review(capsys):
    path = SAMPLES / "knockout.toml"
    seat = load(path).hands[-1].deal.hands.index(()) + 1
    assert main(["review", str(path), "--seat", str(seat)]) == 2
    assert f"seat {seat} was knocked out" in capsys.readouterr().err


def test_there_is_no_hint_between_hands(capsys, game_file):
    assert main(["hint", game_file(*WAY_OUT)]) == 1
    assert "hand 2 is not dealt yet" in capsys.readouterr().err
