"""What every game has in common: the Protocol it meets, its errors and its running score."""

from kcorner.game.errors import GameError, Illegal, Unreadable
from kcorner.game.options import Option, PerSeat, Preset, Value, choose_rules
from kcorner.game.protocol import CHANCE, Game, Line, Move, Result, Standing

__all__ = [
    "CHANCE",
    "Game",
    "GameError",
    "Illegal",
    "Line",
    "Move",
    "Option",
    "PerSeat",
    "Preset",
    "Result",
    "Standing",
    "Unreadable",
    "Value",
    "choose_rules",
]
