"""`kcorner new`."""

import argparse

from kcorner.cli.choosing import new_record
from kcorner.cli.screens import require_terminal, show
from kcorner.saves import GameFile
from kcorner.session import Session


def run(args: argparse.Namespace) -> int:
    record = new_record(args)
    require_terminal()
    return show(Session(record, GameFile.create(record), args.seed), args)
