"""Game files: reading them, writing them, finding them, and owning one during play."""

from kcorner.storage.saves.claims import take_over
from kcorner.storage.saves.errors import BadFile, SaveFailed, Superseded
from kcorner.storage.saves.folder import Saved, find, latest_unfinished, saved_games
from kcorner.storage.saves.gamefile import GameFile, write_new
from kcorner.storage.saves.loading import (
    collector_paused,
    load,
    load_good_part,
    refuse_if_over_before_play,
)
from kcorner.storage.saves.writing import dumps

__all__ = [
    "BadFile",
    "GameFile",
    "SaveFailed",
    "Saved",
    "Superseded",
    "collector_paused",
    "dumps",
    "find",
    "latest_unfinished",
    "load",
    "load_good_part",
    "refuse_if_over_before_play",
    "saved_games",
    "take_over",
    "write_new",
]
