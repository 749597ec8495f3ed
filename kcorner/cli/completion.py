"""`kcorner completion`: print a script that makes Tab complete the commands."""

import argparse

import shtab

from kcorner.cli.arguments import build_parser
from kcorner.games.catalog import GAMES, find_game

_PATHS = {"file": shtab.FILE, "output": shtab.FILE, "save_dir": shtab.DIRECTORY}


def _completions() -> dict[str, list[str]]:
    """Return the words to offer for each flag whose values come from the games."""
    games = [find_game(key) for key in GAMES]
    levels = list(dict.fromkeys(level for game in games for level in game.BOT_LEVELS))
    options = dict.fromkeys(option for game in games for option in game.OPTIONS)
    return {
        "game": list(GAMES),
        "rules": [preset for game in games for preset in game.PRESETS],
        "rule": [f"{option}=" for option in options],
        **dict.fromkeys(("level", "bots", "each"), levels),
    }


def run(args: argparse.Namespace) -> int:
    words = _completions()

    def add_completions(argument: argparse.Action) -> None:
        if argument.dest in words and not argument.choices:
            argument.choices = words[argument.dest]
        elif argument.dest in _PATHS:
            vars(argument)["complete"] = _PATHS[argument.dest]

    print(shtab.complete(build_parser(add_completions, colour=False), args.shell))
    return 0
