"""What a command or the home screen asks for."""

from datetime import date
from typing import NamedTuple


class PuzzleRequest(NamedTuple):
    game: str
    level: str | None = None
    seed: int | None = None
    day: date | None = None

    def onward(self) -> "PuzzleRequest":
        """For the puzzle after this one."""
        return self._replace(seed=None if self.seed is None else self.seed + 1, day=None)


class DailyRequest(NamedTuple):
    game: str
    day: date
