"""Checking the choices that settings.toml remembers from one game's set-up screen.

They aren't checked with the other settings, because that would import every game at start-up.
"""

from collections.abc import Iterator, Mapping

from kcorner.core.errors import Unreadable
from kcorner.core.game import Game
from kcorner.core.options import NoSuchRule
from kcorner.core.record import HUMAN
from kcorner.core.text import as_sentence, listing
from kcorner.games.catalog import GAMES
from kcorner.games.rule_names import with_rule_hint
from kcorner.storage.tomlfile import cap_warnings


def _rule_faults(rules: object, game: Game, preset: str) -> Iterator[str]:
    if not isinstance(rules, dict):
        yield "rules must be a table"
        return
    offered = game.PRESETS[preset].defaults
    for key, given in rules.items():
        if key not in offered:
            yield with_rule_hint(NoSuchRule(preset, key), game)
            continue
        try:
            game.OPTIONS[key].read(key, given)
        except Unreadable as error:
            yield str(error)


def _player_faults(players: object, game: Game) -> Iterator[str]:
    levels = (HUMAN, *game.BOT_LEVELS)
    seated = players if isinstance(players, list) else [players]
    for seat, player in enumerate(seated, 1):
        table = player if isinstance(player, dict) else {}
        if not isinstance(table.get("name"), str) or table.get("level") not in levels:
            yield f"player {seat} needs a name, and a level of {listing(levels, 'or')}"


def _faults(setup: Mapping[str, object], game: Game) -> Iterator[str]:
    """Yield a clause for each thing in [setup] and [setup.GAME] that can't be used."""
    if setup.get("game", game.KEY) not in GAMES:
        yield f"game must be {listing(GAMES, 'or')}"
    choices = setup.get(game.KEY, {})
    if not isinstance(choices, dict):
        yield f"{game.KEY} must be a table"
        return
    presets = list(game.PRESETS)
    default_preset = presets[0]
    preset = choices.get("preset", default_preset)
    if preset not in presets:
        yield f"preset must be {listing(presets, 'or')}"
        preset = default_preset
    yield from _rule_faults(choices.get("rules", {}), game, preset)
    yield from _player_faults(choices.get("players", []), game)


def setup_warnings(setup: Mapping[str, object], game: Game) -> tuple[str, ...]:
    """Return a sentence for each of a game's remembered choices that can't be used."""
    faults = _faults(setup, game)
    return cap_warnings(
        as_sentence(f"in the [setup] of settings.toml, {fault}") for fault in faults
    )
