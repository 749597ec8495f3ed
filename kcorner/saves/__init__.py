"""Game files: reading them, writing them, finding them, and owning one during play."""

from kcorner.saves.errors import BadFile, SaveFailed, Superseded
from kcorner.saves.folder import find, latest_unfinished, saved_games
from kcorner.saves.gamefile import RECOVERED_FROM, GameFile, write_new
from kcorner.saves.loading import load
from kcorner.saves.writing import dumps

__all__ = [
    "RECOVERED_FROM",
    "BadFile",
    "GameFile",
    "SaveFailed",
    "Superseded",
    "dumps",
    "find",
    "latest_unfinished",
    "load",
    "saved_games",
    "write_new",
]
