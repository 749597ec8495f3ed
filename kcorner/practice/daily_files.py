"""Where the games of a daily deal are kept."""

from datetime import date
from pathlib import Path
from typing import Literal

from kcorner.storage import paths
from kcorner.storage.saves.rescues import current_file

Go = Literal["first", "again", "expert"]
"""Whose playing of a day's deals."""


def daily_dir() -> Path:
    """Apart from the saves, so that Continue keeps to the player's own game."""
    return paths.data_dir() / "daily"


def daily_path(game: str, day: date, go: Go = "first") -> Path:
    return daily_dir() / f"{day}-{game}-{go}.toml"


def file_of_go(game: str, day: date, go: Go = "first") -> Path:
    """The file that a go is in now, which may be a rescued copy."""
    return current_file(daily_path(game, day, go))
