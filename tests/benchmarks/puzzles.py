"""Check the bank, and time the opening of a puzzle: python -m tests.benchmarks.puzzles

Each puzzle is written as `kcorner puzzle --json` writes it, and read back through the rules.
"""

import argparse
import os
import tempfile
from pathlib import Path
from statistics import fmean, quantiles

from kcorner.bots import Thinking
from kcorner.games.catalog import GAMES
from kcorner.practice.bank import from_bank
from kcorner.practice.schedule import LEVELS, Pick
from kcorner.storage.saves import dumps, load
from kcorner.training.puzzles.mining import bot_solves
from tests.benchmarks.table_probes import cpu_ms
from tests.terminal.window import Window
from tests.ui.past_games import played, save

_BEGINNERS_TRIES = 4


def check_bank(each, folder):
    print("game       level   puzzles  distinct  wins  solved  greedy  easy bot  moves")
    for game in GAMES:
        for level in LEVELS:
            puzzles = [from_bank(Pick(game, level, number)) for number in range(each)]
            texts, solved = set(), 0
            for puzzle in puzzles:
                texts.add(text := dumps(puzzle.record))
                (folder / "puzzle.toml").write_text(text, encoding="utf-8")
                tried = load(folder / "puzzle.toml").play(*puzzle.solution)
                solved += puzzle.is_over(tried) and puzzle.judge(tried, Thinking(0)).passed
            greedy = sum(bot_solves(puzzle, "greedy") for puzzle in puzzles)
            easy = fmean(
                bot_solves(puzzle, "easy", f"{puzzle.key} {seed}")
                for puzzle in puzzles
                for seed in range(_BEGINNERS_TRIES)
            )
            wins = sum(puzzle.goal == "win" for puzzle in puzzles)
            moves = fmean(len(puzzle.solution) for puzzle in puzzles)
            print(
                f"{game:11}{level:8}{each:7}{len(texts):10}{wins:6}{solved:8}{greedy:8}"
                f"{easy:10.1%}{moves:7.1f}"
            )


def time_opening(launches, folder):
    """From the shell to the table, with saved games that have never been looked through."""
    for number in range(10):
        save(f"kings-{number}", played("kings", count=8, seed=number))
        save(f"liverpool-{number}", played("liverpool", count=3, seed=number))
    for game in GAMES:
        times = []
        for number in range(launches):
            (folder / "missed.cache").unlink(missing_ok=True)
            with Window("puzzle", "--game", game, *["--seed", number] * (number % 2)) as window:
                window.wait_for("Goal")
                times.append(cpu_ms(window))
        p95 = quantiles(times, n=20, method="inclusive")[-1]
        print(f"{game}: opens in {p95:.0f} ms of CPU at p95, over {launches} launches")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=125, help="puzzles for each game and level")
    parser.add_argument("--launches", type=int, default=20)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["KCORNER_HOME"] = home
        if args.each:
            check_bank(args.each, Path(home))
        if args.launches:
            time_opening(args.launches, Path(home))
