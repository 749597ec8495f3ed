"""The games on offer. Each is imported on first use, to keep start-up short.

Each loader's return type makes mypy check that package against the `Game` protocol.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from kcorner.core.game import Game
from kcorner.core.values import read_word

if TYPE_CHECKING:
    from kcorner.games import kings, liverpool


def _kings() -> Game[kings.State, kings.View, kings.Move, kings.Rules, kings.Deal]:
    from kcorner.games import kings

    return kings


def _liverpool() -> Game[
    liverpool.State, liverpool.View, liverpool.Move, liverpool.Rules, liverpool.Deal
]:
    from kcorner.games import liverpool

    return liverpool


_LOADERS: dict[str, Callable[[], Game]] = {"kings": _kings, "liverpool": _liverpool}
GAMES = tuple(_LOADERS)


def find_game(name: object) -> Game:
    """Return the game of that name. Raises Unreadable for a name that isn't one of GAMES."""
    key = read_word(name, "game", GAMES)
    return _LOADERS[key]()
