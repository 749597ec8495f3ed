"""`kcorner replay`: watch a finished hand again."""

import argparse
from contextlib import suppress
from pathlib import Path

from kcorner.cli.common import finished_hand, load_played
from kcorner.cli.screens import require_terminal, show
from kcorner.storage.saves import BadFile, find, load, saved_games


def _latest_to_watch() -> Path:
    """Return the latest game with a finished hand, or else the latest of all."""
    for saved in saved_games():
        with suppress(BadFile):
            if load(saved.path).finished_hands:
                return saved.path
    return find(None)


def run(args: argparse.Namespace) -> int:
    path = _latest_to_watch() if args.file is None else find(args.file)
    record = load_played(path)
    first_hand = record.opening.played + 1
    index = finished_hand(path, record, args.hand or first_hand)
    require_terminal()
    return show((record, index), args)
