"""Reading --game, --rules, --rule, --players and --level, which describe a new session."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

from kcorner.cli.common import UsageError, warn
from kcorner.core.errors import GameError
from kcorner.core.game import Game
from kcorner.core.options import choose_rules, rule_key
from kcorner.core.record import Record, default_players
from kcorner.core.text import listing, normalise_width, quote
from kcorner.core.values import read_word
from kcorner.games.catalog import GAMES, find_game
from kcorner.storage.tomlfile import SUFFIXES

if TYPE_CHECKING:
    from kcorner.storage.rulesets import RuleSet

DEFAULT_SEATS = 4
_MOST_SETS_LISTED = 8


def chosen_game(args: argparse.Namespace) -> str:
    """Return the key of the game that --game names, or of the default game."""
    try:
        return GAMES[0] if args.game is None else find_game(args.game).KEY
    except GameError as error:
        raise UsageError(str(error)) from None


def _rule_set_path(named: str, game: Game) -> Path:
    """Return the file of the rule set that --rules gives by name or by path."""
    from kcorner.storage import rulesets  # Late, to keep start-up short.

    if path := rulesets.path_of(named):
        return path
    for other in map(find_game, GAMES):
        if named.strip().lower() in other.PRESETS:
            raise UsageError(f"{quote(named)} is a preset of {other.KEY}; add --game {other.KEY}")
    path = Path(os.path.expanduser(named))
    looks_like_a_path = os.sep in named or named.lower().endswith(SUFFIXES)
    if named and (os.path.lexists(path) or looks_like_a_path):
        return path
    sets = list(rulesets.saved_paths())[:_MOST_SETS_LISTED]
    saved = f"a rule set ({listing(sets, 'or')})" if sets else "a rule set"
    raise UsageError(
        f"--rules takes a preset ({listing(game.PRESETS, 'or')}), {saved} or the path of one, "
        f"not {quote(named)}"
    )


def named_rule_set(args: argparse.Namespace) -> "tuple[Path, RuleSet] | None":
    """Return the rule set that --rules names, after its file, or None for a preset."""
    game = find_game(GAMES[0] if args.game is None else args.game)
    if args.rules is None or normalise_width(args.rules).strip().lower() in game.PRESETS:
        return None
    from kcorner.storage.rulesets import load_set  # Late, to keep start-up short.

    path = _rule_set_path(args.rules, game)
    return path, load_set(path)


def _starting_rules(args: argparse.Namespace) -> tuple[Game, dict[str, object]]:
    """Return the game and the rules that --game and --rules give, before any --rule."""
    game = find_game(GAMES[0] if args.game is None else args.game)
    named = named_rule_set(args)
    if named is None:
        return game, {} if args.rules is None else {"preset": args.rules}
    path, rules = named
    if args.game is not None and rules.game.KEY != game.KEY:
        raise UsageError(
            f"the rule set {quote(rules.name)} is for {rules.game.KEY}, not {game.KEY}; "
            "leave out --game"
        )
    warn(path, rules.warnings)
    return rules.game, dict(rules.given)


def given_rules(args: argparse.Namespace) -> tuple[Game, dict[str, object]]:
    """Return the game and its [rules] table. The last of a repeated rule wins. Raises GameError."""
    game, given = _starting_rules(args)
    for rule in args.rule or ():
        key, equals, value = rule.partition("=")
        if not equals or not key.strip():
            raise UsageError(f"--rule takes KEY=VALUE, such as hands=4, not {quote(rule)}")
        given[rule_key(key)] = value
    return game, given


def new_record(args: argparse.Namespace) -> Record:
    """Return a new session with a person in the first seat, and bots in the rest.

    Raises UsageError, or BadFile for a bad rule set.
    """
    seats = args.players or DEFAULT_SEATS
    try:
        game, given = given_rules(args)
        level = read_word(args.level or "normal", "--level", game.BOT_LEVELS)
        # This refuses a huge --players before any players are made.
        chosen = choose_rules(game.PRESETS, game.OPTIONS, given, seats)
        return Record.new(game, chosen, default_players(seats, level))
    except GameError as error:
        raise UsageError(str(error)) from None
