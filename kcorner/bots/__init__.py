"""Bots. Each gets a seat's view and nothing else, and is imported on first use.

A loader's return type is what makes mypy hold that package to the `Brain` Protocol.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from kcorner.bots.brain import Brain, Cancelled, Judgement, Thinking
from kcorner.core.game import Game, MoveT, StateT, ViewT

if TYPE_CHECKING:
    from kcorner.games import kings as kings_rules
    from kcorner.games import liverpool as liverpool_rules

__all__ = ["Brain", "Cancelled", "Judgement", "Thinking", "brain_for", "brain_of"]


def _kings() -> Brain[kings_rules.View, kings_rules.Move]:
    from kcorner.bots import kings

    return kings


def _liverpool() -> Brain[liverpool_rules.View, liverpool_rules.Move]:
    from kcorner.bots import liverpool

    return liverpool


_LOADERS: dict[str, Callable[[], Brain]] = {"kings": _kings, "liverpool": _liverpool}


def brain_for(key: str) -> Brain:
    """Return the bots of the game with that key, importing them on first use."""
    return _LOADERS[key]()


def brain_of(game: Game[StateT, ViewT, MoveT]) -> Brain[ViewT, MoveT]:
    """Return the game's bots, typed so that they take its views and not its states."""
    return brain_for(game.KEY)
