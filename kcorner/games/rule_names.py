"""Saying what was meant by a rule that a preset doesn't have."""

from kcorner.core.errors import GameError
from kcorner.core.game import Game
from kcorner.core.options import NoSuchRule
from kcorner.core.spelling import likely_meant
from kcorner.core.text import listing
from kcorner.games.catalog import GAMES, find_game

_WHERE_LISTED = "its rules are listed under House rules on the set-up screen"


def with_rule_hint(error: GameError, game: Game) -> str:
    """Return an error's message. For an unknown rule, add what it may be and where that belongs."""
    if not isinstance(error, NoSuchRule):
        return str(error)
    offered = ["preset", *game.PRESETS[error.preset].defaults]
    games = [game, *(find_game(key) for key in GAMES if key != game.KEY)]
    # Of two that are as likely the first wins, so the preset's own rules come first.
    keys = {key: key for key in offered}
    for each in games:
        for key, option in each.OPTIONS.items():
            keys.setdefault(key, key)
            keys.setdefault(option.label, key)
    spelling = likely_meant(error.key, keys)
    if spelling is None:
        return f"{error}; {_WHERE_LISTED}"
    meant = keys[spelling]
    if meant in offered:
        return f"{error}; did you mean {meant}?"
    home = _home_of(meant, games)
    if meant == error.key:
        return f"{error}; it is a rule of {home}"
    return f"{error}; did you mean {meant}, a rule of {home}?"


def _home_of(key: str, games: list[Game]) -> str:
    """Name the presets of the first game that have a rule, or else the other game that has it."""
    if presets := [name for name, preset in games[0].PRESETS.items() if key in preset.defaults]:
        return f"the preset {listing(presets, 'or')}"
    return next(f"the game {game.KEY}" for game in games if key in game.OPTIONS)
