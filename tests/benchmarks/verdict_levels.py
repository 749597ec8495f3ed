"""How often the verdict names a bot's own level or its neighbour, on seeds that weren't fitted.

`python -m tests.benchmarks.verdict_levels` exits with status 1 if that is under nine times in ten.
A verdict of too few decisions counts as a miss.
"""

import argparse
import sys
from collections import Counter
from itertools import chain
from pathlib import Path

from kcorner.coach.scale import LEVELS_BY_SHARE, played_like
from kcorner.games.catalog import GAMES, find_game
from kcorner.training.verdicts.samples import mixed_table, samples

FIRST_SEED = 5000
TARGET = 0.9


def confusion(game, sessions, folder):
    """Count each (level, level named), for one seat of four under the default rules."""
    preset = next(iter(game.PRESETS))
    tables = [mixed_table(FIRST_SEED + n, preset, 4, judge_all=False) for n in range(sessions)]
    counts = Counter()
    for sample in samples(game, tables, folder):
        (seat,), (by_hand,) = sample.table.judged, sample.decisions
        counts[sample.table.levels[seat], played_like(game.KEY, list(chain(*by_hand)))] += 1
    return counts


def within(counts, steps):
    return sum(
        times
        for (level, named), times in counts.items()
        if named and abs(LEVELS_BY_SHARE.index(level) - LEVELS_BY_SHARE.index(named)) <= steps
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--sessions", type=int, default=100)
    parser.add_argument("--keep", type=Path, default=Path("build/verdicts"), help="raw results")
    args = parser.parse_args()
    missed = False
    for key in [args.game] if args.game else GAMES:
        counts = confusion(find_game(key), args.sessions, args.keep)
        columns = (*reversed(LEVELS_BY_SHARE), None)
        print(f"{key:10}" + "".join(f"{named or 'too few':>9}" for named in columns))
        for level in reversed(LEVELS_BY_SHARE):
            print(f"{level:10}" + "".join(f"{counts[level, named]:9}" for named in columns))
        near = within(counts, 1)
        print(f"Exact in {within(counts, 0)} of {args.sessions}, and within a level in {near}.\n")
        missed |= near < TARGET * args.sessions
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
