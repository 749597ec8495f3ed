"""`kcorner puzzle`."""

import argparse
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from kcorner.cli.common import UsageError, print_json
from kcorner.cli.daily import chosen_game
from kcorner.cli.screens import require_terminal, show
from kcorner.practice import schedule
from kcorner.practice.requests import PuzzleRequest
from kcorner.storage import paths
from kcorner.storage.files import make_folder, write_atomic
from kcorner.storage.saves import dumps

if TYPE_CHECKING:
    from kcorner.practice.puzzle import Puzzle


def _request(args: argparse.Namespace) -> PuzzleRequest:
    day = args.date or (schedule.today() if args.daily else None)
    if day and args.seed is not None:
        raise UsageError("--seed and a date each pick the puzzle; give only one of them")
    return PuzzleRequest(chosen_game(args), args.level, args.seed, day)


def _file_for(puzzle: "Puzzle") -> Path:
    """Never over one that has been played on."""
    folder = paths.cache_dir() / "puzzles"
    data = dumps(puzzle.record).encode()
    make_folder(folder)
    stem = puzzle.key[:100]
    names = (folder / f"{stem}{f'.{copy}' if copy > 1 else ''}.toml" for copy in count(1))
    path = next(path for path in names if not path.exists() or path.read_bytes() == data)
    write_atomic(path, data, durable=False)
    return path


def run(args: argparse.Namespace) -> int:
    request = _request(args)
    if not args.json:
        require_terminal()
        return show(request, args)
    from kcorner.practice.next_puzzle import choose

    puzzle = choose(request)
    print_json(
        {
            "path": str(_file_for(puzzle)),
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
