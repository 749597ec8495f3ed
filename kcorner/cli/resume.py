"""`kcorner resume`."""

import argparse

from kcorner.cli.screens import has_terminal, require_terminal, show
from kcorner.saves import BadFile, GameFile, find, latest_unfinished, load
from kcorner.session import Session


def run(args: argparse.Namespace) -> int:
    path = find(args.file)
    try:
        record = load(path)
    except BadFile as error:
        if error.good is None or not has_terminal() or (status := show(error, args)) == 1:
            raise
        return status
    if args.file is None and record.finished:
        path = latest_unfinished(thorough=True) or path
    require_terminal()
    file, record = GameFile.open(path)
    return show(Session(record, file), args)
