"""`kcorner` with no command: open the home screen."""

import argparse

from kcorner.cli.screens import require_terminal, show


def run(args: argparse.Namespace) -> int:
    require_terminal()
    return show(None, args)
