"""Which puzzle a seed, a date or a rating gives, by arithmetic that every system agrees on."""

from bisect import bisect
from datetime import date
from typing import NamedTuple

LEVELS = ("easy", "normal", "hard", "expert")
_LEAST_RATINGS = (1100, 1400, 1700)  # Where normal, hard and expert begin.


class Pick(NamedTuple):
    """The address of a puzzle in the bank. Any whole `number` names one."""

    game: str
    level: str
    number: int

    def __str__(self) -> str:
        return f"{self.game}-{self.level}-{self.number}"


def level_of(rating: int) -> str:
    """Return the level of puzzle that suits a rating."""
    return LEVELS[bisect(_LEAST_RATINGS, rating)]


def pick_by_seed(game: str, seed: int, level: str | None = None) -> Pick:
    """Return the puzzle for a seed. With no level given, successive seeds cycle through them."""
    if level:
        return Pick(game, level, seed)
    number, index = divmod(seed, len(LEVELS))
    return Pick(game, LEVELS[index], number)


def pick_by_date(game: str, day: date, level: str | None = None) -> Pick:
    """Return a day's puzzle.

    With no level given, the week climbs: two days at each level, and `expert` on Sunday.
    """
    if level:
        return Pick(game, level, day.toordinal())
    week, weekday = divmod(day.toordinal() - 1, 7)
    level = LEVELS[weekday // 2]
    if level == "expert":
        return Pick(game, level, week)
    return Pick(game, level, 2 * week + weekday % 2)


def today() -> date:
    """Return the local date. Tests replace this function."""
    return date.today()


def keeps_streak(day: date) -> bool:
    """Whether that day's puzzle or deal, if it is opened now, counts towards days in a row.

    Yesterday's does, since it may have been begun, or offered, just before midnight.
    """
    return (today() - day).days in (0, 1)
