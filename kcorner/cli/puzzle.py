"""`kcorner puzzle`: solve a puzzle, or print one as JSON."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from kcorner.cli.common import UsageError, print_json
from kcorner.cli.game_flags import chosen_game
from kcorner.cli.screens import require_terminal, show
from kcorner.practice import schedule
from kcorner.practice.requests import PuzzleRequest
from kcorner.storage import paths
from kcorner.storage.files import make_folder, write_atomic
from kcorner.storage.saves import dumps

if TYPE_CHECKING:
    from kcorner.practice.puzzle import Puzzle

_LONGEST_STEM = 100  # Characters, well within any limit on a file's name.


def _request(args: argparse.Namespace) -> PuzzleRequest:
    day = args.date
    if day is None and args.daily:
        day = schedule.today()
    if day and args.seed is not None:
        raise UsageError("--seed and a date each pick the puzzle; give only one of them")
    return PuzzleRequest(chosen_game(args), args.level, args.seed, day)


def _write_game_file(puzzle: "Puzzle") -> Path:
    """Write the puzzle as a game file in the cache, never over one that has been played on."""
    folder = paths.cache_dir() / "puzzles"
    make_folder(folder)
    data = dumps(puzzle.record).encode()
    stem = puzzle.key[:_LONGEST_STEM]
    path = folder / f"{stem}.toml"
    copy = 1
    while path.exists() and path.read_bytes() != data:
        copy += 1
        path = folder / f"{stem}.{copy}.toml"
    write_atomic(path, data, durable=False)
    return path


def run(args: argparse.Namespace) -> int:
    request = _request(args)
    if not args.json:
        require_terminal()
        return show(request, args)
    from kcorner.practice.next_puzzle import choose  # Late, to keep start-up short.

    puzzle = choose(request)
    print_json(
        {
            "path": str(_write_game_file(puzzle)),
            "goal": puzzle.goal,
            "solution": [str(move) for move in puzzle.solution],
            "game": request.game,
            "seat": puzzle.seat + 1,
            "level": puzzle.pick.level if puzzle.pick else None,
            "rating": puzzle.rating if puzzle.pick else None,
            "date": str(request.day) if request.day else None,
        }
    )
    return 0
