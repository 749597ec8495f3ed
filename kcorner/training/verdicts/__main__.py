"""Fit the verdict's scale to bots' sessions, under every preset and at tables of several sizes."""

import argparse
import json
from collections.abc import Iterable
from itertools import chain, pairwise
from pathlib import Path
from statistics import median

from kcorner.coach.scale import FEWEST_DECISIONS, LEVELS_BY_SHARE, SCALE_FILE, share_of_cost
from kcorner.core.game import Game
from kcorner.games.catalog import GAMES, find_game
from kcorner.training.verdicts.samples import Sample, Table, mixed_table, samples

_FIRST_SEED = 1000
_TABLE_SIZES = (4, 3, 2, 4, 5)


def _table(game: Game, number: int) -> Table:
    """Return the table with that number. Every second one has the default preset."""
    default, *others = game.PRESETS
    preset = others[number // 2 % len(others)] if number % 2 else default
    sizes = [size for size in _TABLE_SIZES if size in game.PRESETS[preset].seats]
    return mixed_table(_FIRST_SEED + number, preset, sizes[number % len(sizes)], judge_all=True)


def _shares_by_level(played: Iterable[Sample]) -> dict[str, list[float]]:
    """Return the share of each seat that had enough decisions, under its own level."""
    shares: dict[str, list[float]] = {level: [] for level in LEVELS_BY_SHARE}
    for sample in played:
        for seat, by_hand in zip(sample.table.judged, sample.decisions, strict=True):
            decisions = list(chain(*by_hand))
            if len(decisions) >= FEWEST_DECISIONS:
                shares[sample.table.levels[seat]].append(share_of_cost(decisions))
    return shares


def _fit(game: Game, sessions: int, folder: Path) -> list[float]:
    """Return the shares that lie halfway between the medians of neighbouring levels."""
    tables = [_table(game, number) for number in range(sessions)]
    medians = []
    for level, shares in _shares_by_level(samples(game, tables, folder)).items():
        if not shares:
            raise SystemExit(f"no {level} bot was judged in {game.TITLE}; play more --sessions")
        medians.append(median(shares))
        print(f"{game.KEY} {level}: a median share of {medians[-1]:.3f} in {len(shares)} seats")
    if medians != sorted(medians):
        raise SystemExit(f"the levels of {game.TITLE} are out of order; play more --sessions")
    return [round((low + high) / 2, 3) for low, high in pairwise(medians)]


def main() -> None:
    parser = argparse.ArgumentParser("python -m kcorner.training.verdicts", description=__doc__)
    parser.add_argument("--sessions", type=int, default=6, help="of each game")
    parser.add_argument(
        "--keep",
        type=Path,
        default=Path("build/verdicts"),
        help="a folder for the sessions' results; empty it when the bots or the coach change",
    )
    parser.add_argument("--output", type=Path, default=SCALE_FILE)
    args = parser.parse_args()
    scale = {key: _fit(find_game(key), args.sessions, args.keep) for key in GAMES}
    args.output.write_text(json.dumps(scale) + "\n")


if __name__ == "__main__":
    main()
