"""`kcorner resume`."""

import argparse
from pathlib import Path

from kcorner.cli.common import load_played
from kcorner.cli.output import complain
from kcorner.cli.screens import has_terminal, require_terminal, show
from kcorner.live.session import Session
from kcorner.storage.saves import BadFile, GameFile, find, latest_unfinished, load
from kcorner.storage.saves.hosted import is_hosted, refuse_if_hosted


def _latest() -> Path:
    """The last game played or, if that is over, hosted or past saving, the last that can go on."""
    try:
        path = find(None)
        ruin = None
    except BadFile:
        if rescued := latest_unfinished(thorough=True):  # From a folder that can't be read.
            return rescued
        raise
    try:
        if not (load(path).finished or is_hosted(path)):
            return path
    except BadFile as error:
        if error.good:
            return path
        ruin = error
    other = latest_unfinished(thorough=True)
    if other and ruin:
        complain(f"passing over {ruin}")
    return other or path


def run(args: argparse.Namespace) -> int:
    path = _latest() if args.file is None else find(args.file)
    refuse_if_hosted(path)
    try:
        load_played(path)
    except BadFile as error:
        if error.good is None or not has_terminal() or (status := show(error, args)) == 1:
            raise
        return status
    require_terminal()
    file, record = GameFile.open(path)
    return show(Session(record, file), args)
