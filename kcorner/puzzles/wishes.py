"""What a command or the home screen asks for."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from kcorner.games.catalog import GAMES
from kcorner.puzzles.schedule import daily_dir


class PuzzleWish(NamedTuple):
    game: str
    level: str | None = None
    seed: int | None = None
    day: date | None = None

    def onward(self) -> "PuzzleWish":
        """For the puzzle after this one."""
        return self._replace(seed=None if self.seed is None else self.seed + 1, day=None)


class DailyWish(NamedTuple):
    game: str
    day: date


def wish_for(path: Path) -> DailyWish | None:
    """The day's deals that a file holds, if it is one of the player's goes."""
    with suppress(ValueError):
        day, game, go = path.stem.rsplit("-", 2)
        if path.parent == daily_dir() and game in GAMES and go != "expert":
            return DailyWish(game, date.fromisoformat(day))
    return None
