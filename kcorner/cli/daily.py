"""`kcorner daily`: play the day's deals."""

import argparse

from kcorner.cli.game_flags import chosen_game
from kcorner.cli.screens import require_terminal, show
from kcorner.practice import schedule
from kcorner.practice.requests import DailyRequest


def run(args: argparse.Namespace) -> int:
    request = DailyRequest(chosen_game(args), args.date or schedule.today())
    require_terminal()
    return show(request, args)
