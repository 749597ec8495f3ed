"""The puzzle, daily deal or ladder that a command or the home screen asks for."""

from datetime import date
from typing import NamedTuple


class PuzzleRequest(NamedTuple):
    """A request for a puzzle. With no `seed` or `day`, it is chosen by the player's rating."""

    game: str
    level: str | None = None
    seed: int | None = None
    day: date | None = None

    def onward(self) -> "PuzzleRequest":
        """Return the request for the puzzle after this one."""
        return self._replace(seed=None if self.seed is None else self.seed + 1, day=None)


class DailyRequest(NamedTuple):
    """A request for one game's daily deal."""

    game: str
    day: date


class LadderRequest(NamedTuple):
    """A request for one game's ladder."""

    game: str
