"""`kcorner export`: write one finished hand as a game file or a transcript."""

import argparse
import io
import os
import sys
from pathlib import Path

from kcorner.cli.common import finished_hand, load_played
from kcorner.history import export_hand, transcript
from kcorner.storage.saves import SaveFailed, dumps, find, write_new


def run(args: argparse.Namespace) -> int:
    path = find(args.file)
    record = load_played(path)
    index = finished_hand(path, record, args.hand)
    text = transcript(record, index) if args.transcript else dumps(export_hand(record, index))
    if args.output not in (None, "-"):
        try:
            write_new(Path(os.path.expanduser(args.output)), text, readers="anybody")
        except SaveFailed as error:
            raise SaveFailed(f"{args.output}: {error}") from None
    elif not args.transcript and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.buffer.write(text.encode())  # TOML is UTF-8, whatever the locale.
    else:
        print(text, end="")
    return 0
