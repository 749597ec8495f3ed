"""`kcorner daily`."""

import argparse

from kcorner.cli.common import UsageError
from kcorner.cli.screens import require_terminal, show
from kcorner.core.errors import GameError
from kcorner.games.catalog import GAMES, find_game
from kcorner.practice import schedule
from kcorner.practice.requests import DailyRequest


def chosen_game(args: argparse.Namespace) -> str:
    try:
        return GAMES[0] if args.game is None else find_game(args.game).KEY
    except GameError as error:
        raise UsageError(str(error)) from None


def run(args: argparse.Namespace) -> int:
    request = DailyRequest(chosen_game(args), args.date or schedule.today())
    require_terminal()
    return show(request, args)
