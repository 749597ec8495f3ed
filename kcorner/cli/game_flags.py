"""Reading --game, --rules, --rule, --players and --level, which describe a new session."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

from kcorner.cli.common import UsageError, warn
from kcorner.core.errors import GameError
from kcorner.core.game import Game
from kcorner.core.options import NONE, NoSuchRule, choose_rules, read_rules, rule_key
from kcorner.core.record import Record, default_players
from kcorner.core.spelling import likely_meant
from kcorner.core.text import listing, normalise_width, quote
from kcorner.core.values import read_word
from kcorner.games.catalog import GAMES, find_game
from kcorner.games.rule_names import with_rule_hint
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


def _game_with_preset(named: str) -> Game | None:
    """Return the game that has a preset of that name, if one does."""
    name = normalise_width(named).strip().lower()
    return next((game for game in map(find_game, GAMES) if name in game.PRESETS), None)


def _unknown_rules(args: argparse.Namespace, saved_sets: list[str]) -> UsageError:
    """Return the error for a --rules that names nothing, with what may have been meant."""
    presets = [preset for game in map(find_game, GAMES) for preset in game.PRESETS]
    if meant := likely_meant(args.rules, [*presets, *saved_sets]):
        return UsageError(f"no preset or rule set is {quote(args.rules)}; did you mean {meant}?")
    if args.game is not None:
        presets = list(find_game(args.game).PRESETS)
    sets = saved_sets[:_MOST_SETS_LISTED]
    saved = f"a rule set ({listing(sets, 'or')})" if sets else "a rule set"
    return UsageError(
        f"--rules takes a preset ({listing(presets, 'or')}), {saved} or the path of one, "
        f"not {quote(args.rules)}"
    )


def named_rule_set(args: argparse.Namespace) -> "tuple[Path, RuleSet] | None":
    """Return the rule set that --rules names, after its file, or None for a preset."""
    named = args.rules
    if named is None or _game_with_preset(named) is find_game(chosen_game(args)):
        return None
    from kcorner.storage import rulesets  # Late, to keep start-up short.

    if path := rulesets.path_of(named):
        return path, rulesets.load_set(path)
    if _game_with_preset(named):
        return None
    path = Path(os.path.expanduser(named))
    looks_like_a_path = os.sep in named or named.lower().endswith(SUFFIXES)
    if named and (os.path.lexists(path) or looks_like_a_path):
        return path, rulesets.load_set(path)
    raise _unknown_rules(args, list(rulesets.saved_paths()))


def _starting_rules(args: argparse.Namespace) -> tuple[Game, dict[str, object]]:
    """Return the game and the rules that --game and --rules give, before any --rule."""
    game = find_game(chosen_game(args))
    if args.rules is None:
        return game, {}
    named = named_rule_set(args)
    if named is None:
        owner = _game_with_preset(args.rules) or game
        if args.game is not None and owner is not game:
            raise UsageError(
                f"{quote(args.rules)} is a preset of {owner.KEY}, not {game.KEY}; leave out --game"
            )
        return owner, {"preset": args.rules}
    path, rules = named
    if args.game is not None and rules.game.KEY != game.KEY:
        raise UsageError(
            f"the rule set {quote(rules.name)} is for {rules.game.KEY}, not {game.KEY}; "
            "leave out --game"
        )
    warn(path, rules.warnings)
    return rules.game, dict(rules.given)


def given_rules(args: argparse.Namespace) -> tuple[Game, dict[str, object]]:
    """Return the game and its [rules] table. Raises GameError.

    The last of a repeated rule wins, but for one that adds up, such as `costs`.
    """
    game, given = _starting_rules(args)
    flags: dict[str, str] = {}
    for rule in args.rule or ():
        key, equals, value = rule.partition("=")
        if not equals or not key.strip():
            raise UsageError(f"--rule takes KEY=VALUE, such as hands=4, not {quote(rule)}")
        key = rule_key(key)
        adds_up = key in game.OPTIONS and game.OPTIONS[key].adds_up
        if key in flags and adds_up and value.strip().lower() != NONE:
            value = f"{flags[key]}, {value}"
        flags[key] = value
    given |= flags
    try:
        read_rules(game.PRESETS, game.OPTIONS, given)
    except NoSuchRule as error:
        raise UsageError(with_rule_hint(error, game)) from None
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
