"""`kcorner new`: start a session."""

import argparse

from kcorner.cli.game_flags import new_record
from kcorner.cli.screens import require_terminal, show
from kcorner.live.session import Session
from kcorner.storage.saves import GameFile


def run(args: argparse.Namespace) -> int:
    record = new_record(args)
    require_terminal()
    return show(Session(record, GameFile.create(record), args.seed), args)
