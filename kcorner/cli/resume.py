"""`kcorner resume`: go on with a saved session."""

import argparse
from pathlib import Path

from kcorner.cli.common import load_played
from kcorner.cli.output import complain
from kcorner.cli.screens import has_terminal, require_terminal, show
from kcorner.live.session import Session
from kcorner.storage.saves import BadFile, GameFile, find, latest_unfinished, load
from kcorner.storage.saves.hosted import is_hosted, refuse_if_hosted


def _latest() -> Path:
    """Return the last game played or, if that can't go on, the last one that can.

    A game can't go on if it is over, is being hosted, or is damaged beyond recovery.
    """
    try:
        path = find(None)
    except BadFile:
        # The saves folder may be unreadable, with a game rescued to another.
        if rescued := latest_unfinished(thorough=True):
            return rescued
        raise
    unrecoverable = None
    try:
        if not load(path).finished and not is_hosted(path):
            return path
    except BadFile as error:
        if error.good:
            return path
        unrecoverable = error
    other = latest_unfinished(thorough=True)
    if other and unrecoverable:
        complain(f"passing over {unrecoverable}")
    return other or path


def run(args: argparse.Namespace) -> int:
    path = _latest() if args.file is None else find(args.file)
    refuse_if_hosted(path)
    try:
        load_played(path)
    except BadFile as error:
        if error.good is None or not has_terminal():
            raise
        status = show(error, args)  # The screen offers to recover the good part.
        if status == 1:  # The player declined.
            raise
        return status
    require_terminal()
    file, record = GameFile.open(path)
    return show(Session(record, file), args)
