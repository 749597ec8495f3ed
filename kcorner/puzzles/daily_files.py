"""Where the games of a daily deal are kept."""

from datetime import date
from pathlib import Path
from typing import Literal

from kcorner import paths
from kcorner.saves.rescues import rescued_copy

Go = Literal["first", "again", "expert"]
"""Whose playing of a day's deals."""


def daily_dir() -> Path:
    """Apart from the saves, so that Continue keeps to the player's own game."""
    return paths.data_dir() / "daily"


def daily_path(game: str, day: date, go: Go = "first") -> Path:
    return daily_dir() / f"{day}-{game}-{go}.toml"


def file_of_go(game: str, day: date, go: Go = "first") -> Path:
    """Where a go is now: in its own file, or in the copy that it was rescued to."""
    path = daily_path(game, day, go)
    copy = rescued_copy(path)
    return copy.path if copy else path
