"""`kcorner ladder`: open a game's ladder."""

import argparse

from kcorner.cli.game_flags import chosen_game
from kcorner.cli.screens import require_terminal, show
from kcorner.practice.requests import LadderRequest


def run(args: argparse.Namespace) -> int:
    request = LadderRequest(chosen_game(args))
    require_terminal()
    return show(request, args)
