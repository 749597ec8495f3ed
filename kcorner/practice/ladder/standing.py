"""How far up each game's ladder the player is."""

from typing import NamedTuple

from kcorner.practice import progress
from kcorner.practice.ladder.rungs import LADDERS
from kcorner.practice.progress import Progress


class LadderStanding(NamedTuple):
    """How many of a ladder's rungs have been climbed."""

    climbed: int
    total: int

    @classmethod
    def of(cls, so_far: Progress, game: str) -> "LadderStanding":
        total = len(LADDERS[game])
        return cls(min(max(so_far.rungs.get(game, 0), 0), total), total)

    @property
    def current(self) -> int:
        """The number of the rung to climb next, or of the top one once all are climbed."""
        return min(self.climbed + 1, self.total)

    @property
    def words(self) -> str:
        if self.climbed == self.total:
            return f"all {self.total} rungs climbed"
        return f"rung {self.current} of {self.total}"


def read_standing(game: str) -> LadderStanding:
    """Return the player's place on a game's ladder."""
    return LadderStanding.of(progress.load(), game)
