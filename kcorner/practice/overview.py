"""How the player is doing at one game's ladder, puzzles and daily deals, for the statistics."""

from typing import NamedTuple

from kcorner.practice import progress
from kcorner.practice.daily import Daily
from kcorner.practice.daily_files import days_begun
from kcorner.practice.ladder.standing import LadderStanding
from kcorner.practice.progress import Form
from kcorner.practice.requests import DailyRequest

RECENT_DAILIES = 30
"""How many of the latest daily deals are counted. Each has two games to replay."""


class Dailies(NamedTuple):
    """How many recent daily deals were finished, and in how many the first go beat `expert`."""

    played: int
    won: int


class Overview(NamedTuple):
    """One game's ladder, puzzles and daily deals."""

    ladder: LadderStanding
    puzzles: Form
    dailies: Dailies

    @classmethod
    def read(cls, game: str) -> "Overview":
        so_far = progress.load()
        return cls(LadderStanding.of(so_far, game), so_far.form(game), _dailies(game))

    @property
    def is_blank(self) -> bool:
        return not (self.ladder.climbed or self.puzzles.tried or self.dailies.played)

    def in_words(self) -> tuple[str, str, str]:
        """Return the rungs climbed, the puzzle rating and the dailies won, or "" for none tried."""
        dailies = self.dailies
        return (
            f"{self.ladder.climbed} of {self.ladder.total}",
            str(self.puzzles.rating) if self.puzzles.tried else "",
            f"{dailies.won} of {dailies.played}" if dailies.played else "",
        )


def _dailies(game: str) -> Dailies:
    wins = []
    for day in days_begun(game)[-RECENT_DAILIES:]:
        daily = Daily(DailyRequest(game, day))
        first = daily.stored("first")
        if first and first.finished and (result := daily.compare(first)).complete:
            wins.append(result.credited and sum(result.leads) > 0)
    return Dailies(played=len(wins), won=sum(wins))
