"""Make the bank of puzzles: python -m kcorner.training.puzzles GAME FOLDER

The same bots give the same bank. A new one in kcorner/practice/banked changes every date's puzzle.
"""

import argparse
from pathlib import Path
from random import Random

from kcorner.practice.bank import entry_for, write_entries
from kcorner.practice.puzzle import Puzzle
from kcorner.practice.schedule import LEVELS, level_of
from kcorner.training.puzzles import kings, liverpool
from kcorner.training.puzzles.mining import PuzzleKind, mine

KINDS: dict[str, list[tuple[PuzzleKind, int]]] = {
    "kings": [(kings.WaysOut(), 9000), (kings.Endings(), 1500)],
    "liverpool": [(liverpool.WaysOut(), 4500)],
}
"""Each game's kinds of puzzle, with the number of hands to play in search of each."""
MOST_AT_A_LEVEL = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=KINDS)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    puzzles: list[Puzzle] = []
    for kind, hands in KINDS[args.game]:
        puzzles += mine(kind, hands)
    Random(0).shuffle(puzzles)
    for level in LEVELS:
        at_level = [puzzle for puzzle in puzzles if level_of(puzzle.rating) == level]
        banked = at_level[:MOST_AT_A_LEVEL]
        write_entries(args.folder, args.game, level, map(entry_for, banked))
        wins = [puzzle for puzzle in banked if puzzle.goal == "win"]
        print(f"{level}: {len(banked)}, of which {len(wins)} are wins")


if __name__ == "__main__":
    main()
