"""What is to be played, and the sessions that it divides into.

A *line-up* is a level for each seat. A *round* is one run of deals, which each line-up plays once
for each rotation of the seats, so that every bot gets every seat's cards. Each of those sessions is
a *sitting*. With two line-ups of four bots, a round has eight sittings.
"""

from collections.abc import Mapping
from typing import NamedTuple

from kcorner.core.record import Player, Record
from kcorner.games.catalog import find_game


class Contest(NamedTuple):
    """All that one run of the arena is to play."""

    game: str
    given_rules: Mapping[str, object]  # As they were typed.
    lineups: tuple[tuple[str, ...], ...]
    hands: int  # Each line-up plays this many.
    seed: int
    keep_moves: bool = False  # Whether a finished hand comes with its deal and moves, for saving.

    @property
    def seats(self) -> int:
        return len(self.lineups[0])

    def record(self, lineup: int = 0, rotation: int = 0) -> Record:
        """Return a session with no hands yet. Raises GameError for rules that can't be played."""
        players = []
        for seat in range(self.seats):
            index = (seat - rotation) % self.seats
            level = self.lineups[lineup][index]
            players.append(Player(f"{level.title()} {index + 1}", level))
        return Record.new(find_game(self.game), self.given_rules, players)


class Sitting(NamedTuple):
    """One session of a contest. Each field counts from 0."""

    round: int
    lineup: int
    rotation: int  # The line-up's first bot sits in this seat, and the others follow it.


class Task(NamedTuple):
    """An order to play a sitting to its end, or for `limit` hands if that comes first."""

    sitting: Sitting
    limit: int
