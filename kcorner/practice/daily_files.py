"""Where the games of a daily deal are kept."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal

from kcorner.storage import paths
from kcorner.storage.saves.rescues import current_file

Go = Literal["first", "again", "expert"]
"""One playing of a day's deals: the player's first, their latest repeat, or the expert bot's."""


def daily_dir() -> Path:
    """Return the daily deals' folder. It is not the saves folder, so Continue passes them by."""
    return paths.data_dir() / "daily"


def daily_path(game: str, day: date, go: Go = "first") -> Path:
    """Return the file that a go is saved in, unless it has been rescued to another."""
    return daily_dir() / f"{day}-{game}-{go}.toml"


def current_daily_file(game: str, day: date, go: Go = "first") -> Path:
    """Return the file that a go is in now, which may be a rescued copy."""
    return current_file(daily_path(game, day, go))


def days_begun(game: str) -> list[date]:
    """Return each day whose deal the player has begun, oldest first."""
    days = []
    for path in daily_dir().glob(f"*-{game}-first.toml"):
        with suppress(ValueError):  # A file that the player has renamed.
            days.append(date.fromisoformat(path.name.partition(f"-{game}")[0]))
    return sorted(days)
