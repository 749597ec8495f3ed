"""Make the bank of puzzles: python -m kcorner.training.puzzles GAME FOLDER

The same bots give the same bank. A new one in kcorner/practice/banked changes every date's puzzle.
"""

import argparse
from pathlib import Path
from random import Random

from kcorner.practice.bank import entry_for, write_entries
from kcorner.practice.schedule import LEVELS, level_of
from kcorner.training.puzzles import kings, liverpool
from kcorner.training.puzzles.mining import Seam, mine

SEAMS: dict[str, list[tuple[Seam, int]]] = {
    "kings": [(kings.WaysOut(), 9000), (kings.Endings(), 1500)],
    "liverpool": [(liverpool.WaysOut(), 4500)],
}
"""With the number of hands to play for each."""
MOST_AT_A_LEVEL = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=SEAMS)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    puzzles = [puzzle for seam, hands in SEAMS[args.game] for puzzle in mine(seam, hands)]
    Random(0).shuffle(puzzles)
    for level in LEVELS:
        kept = [puzzle for puzzle in puzzles if level_of(puzzle.rating) == level][:MOST_AT_A_LEVEL]
        write_entries(args.folder, args.game, level, map(entry_for, kept))
        print(f"{level}: {len(kept)}, of which {sum(p.goal == 'win' for p in kept)} are wins")


if __name__ == "__main__":
    main()
