"""Which puzzle a seed, a date or a rating gives.

It is plain arithmetic, so every system agrees.
"""

from bisect import bisect
from datetime import date
from typing import NamedTuple

LEVELS = ("easy", "normal", "hard", "expert")
_LEAST_RATINGS = (1100, 1400, 1700)  # Of each level but the first.


class Pick(NamedTuple):
    """A puzzle of the bank. Any whole number names one."""

    game: str
    level: str
    number: int

    def __str__(self) -> str:
        return f"{self.game}-{self.level}-{self.number}"


def level_of(rating: int) -> str:
    return LEVELS[bisect(_LEAST_RATINGS, rating)]


def pick_by_seed(game: str, seed: int, level: str | None = None) -> Pick:
    if level:
        return Pick(game, level, seed)
    number, at = divmod(seed, len(LEVELS))
    return Pick(game, LEVELS[at], number)


def pick_by_date(game: str, day: date, level: str | None = None) -> Pick:
    """The week climbs: two days at each level, and `expert` on Sunday."""
    if level:
        return Pick(game, level, day.toordinal())
    week, weekday = divmod(day.toordinal() - 1, 7)
    level = LEVELS[weekday // 2]
    return Pick(game, level, week if level == LEVELS[-1] else 2 * week + weekday % 2)


def today() -> date:
    return date.today()


def keeps_streak(day: date) -> bool:
    """Whether that day's puzzle or deal, if it is opened now, counts towards days in a row.

    Yesterday's does, since it may have been begun, or offered, just before midnight.
    """
    return (today() - day).days in (0, 1)
