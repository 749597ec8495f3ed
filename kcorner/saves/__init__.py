"""Game files: reading them, writing them, finding them, and owning one during play."""

from kcorner.saves.claims import take_over
from kcorner.saves.errors import BadFile, SaveFailed, Superseded
from kcorner.saves.folder import Saved, find, latest_unfinished, saved_games
from kcorner.saves.gamefile import GameFile, write_new
from kcorner.saves.loading import collector_paused, good_part, load, refuse_if_over_before_play
from kcorner.saves.writing import dumps

__all__ = [
    "BadFile",
    "GameFile",
    "SaveFailed",
    "Saved",
    "Superseded",
    "collector_paused",
    "dumps",
    "find",
    "good_part",
    "latest_unfinished",
    "load",
    "refuse_if_over_before_play",
    "saved_games",
    "take_over",
    "write_new",
]
