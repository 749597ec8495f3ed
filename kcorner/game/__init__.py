"""What every game has in common: the Protocol it meets, its errors and its running score."""

from kcorner.game.errors import GameError, Illegal, Unreadable
from kcorner.game.events import EventLog
from kcorner.game.options import Option, PerSeat, Preset, Value, choose_rules
from kcorner.game.protocol import (
    CHANCE,
    Deal,
    DealTable,
    Game,
    Line,
    Move,
    MoveT,
    Result,
    Rules,
    Standing,
    StateT,
    View,
    ViewT,
)

__all__ = [
    "CHANCE",
    "Deal",
    "DealTable",
    "EventLog",
    "Game",
    "GameError",
    "Illegal",
    "Line",
    "Move",
    "MoveT",
    "Option",
    "PerSeat",
    "Preset",
    "Result",
    "Rules",
    "Standing",
    "StateT",
    "Unreadable",
    "Value",
    "View",
    "ViewT",
    "choose_rules",
]
