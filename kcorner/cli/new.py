"""`kcorner new`."""

import argparse

from kcorner.cli.common import UsageError, given_rules
from kcorner.cli.screens import require_terminal, show
from kcorner.game import GameError, choose_rules
from kcorner.game.reading import read_word
from kcorner.games.catalog import find_game
from kcorner.record import Record, default_players, levels_for
from kcorner.saves import GameFile
from kcorner.session import Session

DEFAULT_SEATS = 4


def run(args: argparse.Namespace) -> int:
    given, seats = given_rules(args), args.players or DEFAULT_SEATS
    try:
        game = find_game(args.game)
        level = read_word(args.level or "normal", "--level", levels_for(game))
        chosen = choose_rules(game.PRESETS, game.OPTIONS, given, seats)  # Before seating millions.
        record = Record.new(game, chosen, default_players(seats, level))
    except GameError as error:
        raise UsageError(str(error)) from None
    require_terminal()
    return show(Session(record, GameFile.create(record), args.seed), args)
