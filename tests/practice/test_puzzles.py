"""The bank, the schedule, the command, and the misses that come back."""

import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from kcorner.bots import Thinking
from kcorner.cli import main
from kcorner.coach.retry import Retry
from kcorner.coach.reviews import Mark
from kcorner.core.cards import codes
from kcorner.games.catalog import GAMES
from kcorner.practice import missed, progress
from kcorner.practice.bank import entries, from_bank
from kcorner.practice.next_puzzle import choose
from kcorner.practice.progress import Form
from kcorner.practice.requests import PuzzleRequest
from kcorner.practice.schedule import LEVELS, Pick, level_of, pick_by_date
from kcorner.storage import paths
from kcorner.storage.saves import dumps, load
from kcorner.training.puzzles import kings as kings_seams
from kcorner.training.puzzles.mining import LIKELIEST, bot_solves, chance_at_random, mine
from tests.practice.positions import first_with, let_go
from tests.ui.past_games import save


def passes(puzzle, moves):
    tried = puzzle.record.play(*moves)
    return puzzle.is_over(tried) and puzzle.judge(tried, Thinking(0)).passed


@pytest.fixture
def printed(capsys):
    def run(*flags):
        assert main(["puzzle", "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_the_solution_works_and_greedy_fails(game, level):
    size = len(entries(game, level))
    for number in range(0, 4 * size, size // 2 + 1):
        puzzle = from_bank(Pick(game, level, number))
        assert passes(puzzle, puzzle.solution) and not bot_solves(puzzle, "greedy")
        assert level_of(puzzle.rating) == level and puzzle.record.humans == (puzzle.seat,)


def test_another_way_out_counts():
    puzzle = from_bank(Pick("kings", "easy", 0))
    seam, other = kings_seams.WaysOut(), []
    while not other or not puzzle.is_over(puzzle.record.play(*other)):
        here = replace(puzzle, record=puzzle.record.play(*other))
        other.append(
            next(
                move
                for move in reversed(seam.fits(here.record.hands[-1].state))
                if chance_at_random(replace(here, record=here.record.play(move)), seam)
            )
        )
    assert tuple(other) != puzzle.solution and passes(puzzle, other)


def test_a_win_is_judged_after_the_turn_and_shown_to_its_end():
    puzzle = first_with("win")
    careless = kings_seams.Endings().careless_turns(puzzle.record.hands[0].state)
    assert not any(passes(puzzle, turn) for turn in careless)
    line = puzzle.best_line(Thinking(0)).moves
    assert line[: len(puzzle.solution)] == puzzle.solution
    assert puzzle.record.play(*line).hands[-1].result.winner == puzzle.seat


@pytest.mark.parametrize("level", LEVELS[1:])
def test_no_win_is_solved_without_playing_a_card(level):
    wins = [entry for entry in map(json.loads, entries("kings", level)) if entry["goal"] == "win"]
    assert wins and all(any(" play " in move for move in win["solution"]) for win in wins)


def test_a_retry_that_goes_out_is_not_told_that_it_could_have():
    puzzle = first_with("out")
    at, played = len(puzzle.record.hands[0].moves), let_go(puzzle).hands[0].moves
    mark = Mark(
        at=at,
        seat=puzzle.seat,
        played=played[at : at + 1],
        better=puzzle.solution,
        cost=9,
        reason="you could have gone out",
    )
    verdict = Retry(puzzle.record, mark).judge(puzzle.record.play(*puzzle.solution), Thinking(0))
    assert verdict[:3] == (True, "You go out!", "The first try cost about 9.0 chips.")


def test_mining_is_repeatable_and_finds_only_what_carelessness_misses():
    seam = kings_seams.WaysOut()
    found, again = (list(mine(seam, 8)) for _ in range(2))
    assert found and [p.solution for p in found] == [p.solution for p in again]
    for puzzle in found:
        assert passes(puzzle, puzzle.solution) and not bot_solves(puzzle, "greedy")
        assert 0 < chance_at_random(puzzle, seam) <= LIKELIEST


@pytest.mark.parametrize(
    ("game", "day", "hand"),
    [
        ("kings", "2027-01-04", "2D 5H 6C 6D 7S 8H 9C"),
        ("kings", "2031-06-29", "5H 6S 8S JD JH QD"),
        ("liverpool", "2027-01-06", "Jk Jk Jk 3H 4H 6H 7D 7D 7H 8C 8C 8H 10D"),
        ("liverpool", "1999-12-31", "Jk 2C 2S 4S 6D 7D 7S 8D 9D 10S JS QS KS"),
    ],
)
def test_a_date_always_gives_this_puzzle(game, day, hand, printed):
    progress.change(lambda so_far: so_far.forms.update({game: Form(2000)}))
    record = load(printed("--game", game, "--date", day)["path"])
    assert codes(sorted(record.view(record.to_act).hand)) == hand


def test_the_days_of_a_week_climb_and_differ():
    picks = [pick_by_date("kings", date(2027, 1, day)) for day in range(4, 18)]
    assert [LEVELS.index(pick.level) for pick in picks] == [0, 0, 1, 1, 2, 2, 3] * 2
    assert len(set(picks)) == 14


def test_the_printed_file_ends_at_the_position_and_is_no_saved_game(printed):
    shown = printed("--game", "liverpool", "--level", "hard", "--seed", "-3")
    record = load(shown["path"])
    end = record.play(*map(record.game.read_move, shown["solution"]))
    assert (shown["goal"], shown["level"], record.to_act + 1) == ("out", "hard", shown["seat"])
    assert end.hands[-1].result.winner == record.to_act and not paths.saves_dir().exists()
    Path(shown["path"]).write_text(dumps(end), encoding="utf-8")
    assert printed("--game", "liverpool", "--level", "hard", "--seed", "-3") != shown
    assert load(shown["path"]).finished


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("puzzle --json --date 2025-02-30", "not a date"),
        ("puzzle --json --date 20250101", "such as 2025-03-09"),
        ("puzzle --json --level greedy", "easy"),
        ("puzzle --json --daily --seed 1", "only one"),
        ("daily --game snap", "snap"),
        ("daily", "needs a terminal"),
    ],
)
def test_bad_usage_names_its_cause(line, cause, capsys):
    assert main(line.split()) == 2 and cause in capsys.readouterr().err


def test_puzzles_follow_the_rating():
    progress.change(lambda so_far: so_far.forms.update(kings=Form(1500)))
    assert [choose(PuzzleRequest(game)).pick.level for game in GAMES] == ["hard", "easy"]


@pytest.mark.parametrize("game", GAMES)
def test_a_missed_way_out_comes_back_until_it_is_found(game, monkeypatch):
    monkeypatch.setattr(missed, "_SEARCH_SECONDS", 1000)
    original, request = first_with("out", game), PuzzleRequest(game)
    save("practice", let_go(original))
    assert choose(request).pick
    save("mine", replace(let_go(original), practice=False))
    own = choose(request)
    assert own.pick is None and passes(own, own.solution)
    assert len(own.record.hands[0].moves) <= len(original.record.hands[0].moves)

    def waits_after(mended):
        progress.change(lambda so_far: so_far.note_miss(own.key, mended))
        for waited in range(6):
            if not (pick := choose(request).pick):
                return waited
            progress.change(lambda so_far, pick=pick: so_far.note_puzzle(pick, 0, False, False))
        return None

    assert (waits_after(mended=False), waits_after(mended=True)) == (4, None)


def test_a_way_out_that_was_taken_is_no_miss():
    puzzle = first_with("out")
    assert missed.missed_in(puzzle.record.play(*puzzle.solution).hands[0], puzzle.seat) is None
