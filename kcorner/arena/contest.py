"""What is to be played, and the sessions that it divides into.

A *round* is one seed's deals, played as a whole session once for each rotation of each line-up.
"""

from collections.abc import Mapping
from typing import NamedTuple

from kcorner.core.record import Player, Record
from kcorner.games.catalog import find_game


class Contest(NamedTuple):
    """Each line-up plays `hands` hands. `given` is the rules as typed; `keep` asks for moves."""

    game: str
    given: Mapping[str, object]
    lineups: tuple[tuple[str, ...], ...]
    hands: int
    seed: int
    keep: bool = False

    @property
    def seats(self) -> int:
        return len(self.lineups[0])

    def record(self, lineup: int = 0, rotation: int = 0) -> Record:
        """A session with no hands yet. Raises GameError for rules that can't be played."""
        levels = self.lineups[lineup]
        entrants = ((seat - rotation) % self.seats for seat in range(self.seats))
        players = (Player(f"{levels[at].title()} {at + 1}", levels[at]) for at in entrants)
        return Record.new(find_game(self.game), self.given, players)


class Sitting(NamedTuple):
    """One session. The line-up's first bot sits in seat `rotation`, and the others follow it."""

    round: int
    lineup: int
    rotation: int


class Task(NamedTuple):
    """Play a sitting to its end, or for `limit` hands."""

    sitting: Sitting
    limit: int
