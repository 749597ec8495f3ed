"""Playing a rung's match with a bot in the player's seat, to see how often it passes."""

from collections.abc import Sequence
from random import Random

from kcorner.core.record import Record
from kcorner.practice.ladder.matches import BOT_SEED, deals_name, passes
from kcorner.practice.ladder.rungs import Rung
from kcorner.practice.par import SEAT, ParResult, SetDealsSession
from kcorner.practice.schedule import LEVELS


def play(rung: Rung, deals: int, levels: Sequence[str], seed: int) -> Record:
    """Play a match, in which each of the player's plans is that of one of `levels`, at random."""
    session = SetDealsSession(rung.new_record(), None, deals_name(deals), seed)
    rng = Random(seed)
    while not session.record.finished:
        session.advance()
        while (seat := session.record.to_act) is not None:
            level = rng.choice(levels) if seat == SEAT else None
            session.submit(seat, *session.planner(seat, level)(None))
    return session.record


def level_beside(rung: Rung, step: int) -> str | None:
    """Return the level above the rung's (+1) or below it (-1), if there is one."""
    index = LEVELS.index(rung.level) + step
    return LEVELS[index] if index in range(len(LEVELS)) else None


def wavering(rung: Rung) -> list[str]:
    """Return the levels of a player who makes one plan in four as a neighbouring level would.

    Some bots play alike whatever the seed, and a person never plays just as a bot does.
    """
    neighbours = [level for step in (-1, 1) if (level := level_beside(rung, step))]
    return [*neighbours, *[rung.level] * (3 * len(neighbours))]


class Trials:
    """A set of deals for a rung, with its par."""

    def __init__(self, rung: Rung, deals: int) -> None:
        self._rung = rung
        self._deals = deals
        self.par = play(rung, deals, [rung.level], BOT_SEED)

    def passes(self, levels: Sequence[str], seed: int) -> bool:
        """Return whether that player passes, with that seed for all of the bots."""
        record = play(self._rung, self._deals, levels, seed)
        return passes(self._rung, ParResult.of(record, self.par))

    def count_passes(self, levels: Sequence[str], seeds: range) -> int:
        return sum(self.passes(levels, seed) for seed in seeds)
