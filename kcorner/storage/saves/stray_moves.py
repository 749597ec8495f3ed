"""Recognising moves under a key that kcorner doesn't read, whatever it is called."""

import re
from collections.abc import Iterator
from itertools import islice

from kcorner.core.errors import GameError
from kcorner.core.game import Game
from kcorner.core.text import narrow

SHOULD_BE_MOVES = "holds moves, and should be moves"

_MOST_TEXTS = 20  # A huge file must still open quickly.
_LONGEST_TEXT = 200
_BETWEEN_MOVES = re.compile(r"[\n,;]")


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from _BETWEEN_MOVES.split(value[:_LONGEST_TEXT])
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)


def _is_move(game: Game, text: str) -> bool:
    try:
        game.read_move(narrow(text))
    except GameError:
        return False
    return True


def holds_moves(game: Game, value: object) -> bool:
    """Whether any of the first texts in a value, however they are nested, reads as a move."""
    return any(_is_move(game, text) for text in islice(_texts_in(value), _MOST_TEXTS))
