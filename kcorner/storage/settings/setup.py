"""Checking the remembered set-up of one game. It is apart because it needs that game imported."""

from collections.abc import Iterator, Mapping
from typing import Any

from kcorner.core.errors import Unreadable
from kcorner.core.game import Game
from kcorner.core.record import HUMAN
from kcorner.core.text import as_sentence, listing, quote
from kcorner.games.catalog import GAMES
from kcorner.storage.tomlfile import few


def _faults(setup: Mapping[str, Any], game: Game, levels: tuple[str, ...]) -> Iterator[str]:
    if setup.get("game", game.KEY) not in GAMES:
        yield f"game must be {listing(GAMES, 'or')}"
    choice = setup.get(game.KEY, {})
    if not isinstance(choice, dict):
        yield f"{game.KEY} must be a table"
        return
    preset = choice.get("preset", next(iter(game.PRESETS)))
    if preset not in list(game.PRESETS):
        yield f"preset must be {listing(game.PRESETS, 'or')}"
        preset = next(iter(game.PRESETS))
    yield from _rule_faults(choice.get("rules", {}), game, preset)
    players = choice.get("players", [])
    for seat, player in enumerate(players if isinstance(players, list) else [players], 1):
        named = isinstance(player, dict) and isinstance(player.get("name"), str)
        if not named or player.get("level") not in levels:
            yield f"player {seat} needs a name, and a level of {listing(levels, 'or')}"


def _rule_faults(rules: object, game: Game, preset: str) -> Iterator[str]:
    if not isinstance(rules, dict):
        yield "rules must be a table"
        return
    offered = game.PRESETS[preset].defaults
    for key, given in rules.items():
        if key not in offered:
            yield f"{preset} has no rule {quote(key)}; its rules are {listing(offered)}"
            continue
        try:
            game.OPTIONS[key].read(key, given)
        except Unreadable as error:
            yield str(error)


def setup_warnings(setup: Mapping[str, Any], game: Game) -> tuple[str, ...]:
    """A sentence for each of a game's remembered choices that can't be used."""
    faults = _faults(setup, game, (HUMAN, *game.BOT_LEVELS))
    return few(as_sentence(f"in the [setup] of settings.toml, {fault}") for fault in faults)
