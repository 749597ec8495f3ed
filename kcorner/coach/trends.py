"""What reviewed hands add up to. A mark is judged by what its player knew, so luck has no part."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from math import fsum, sqrt
from typing import Literal, NamedTuple

from kcorner.core.text import count, tenths
from kcorner.history.stats import stretches

RECENT = 100
"""The most hands that count as lately, and the most before them that they are set against."""
FEWEST_COMPARED = 10
_STANDARD_ERRORS = 2
_UNNAMED = "other mistakes"

Change = Literal["better", "worse", "unclear"]
ANSWERS = {"better": "getting better", "worse": "slipping", "unclear": "no clear change"}


def figure(cost: float) -> str:
    return tenths(cost) if round(cost, 2) else "0"


class Reviewed(NamedTuple):
    """A hand of the player's, with the kind and the cost of each of its marks."""

    when: datetime
    marks: Sequence[tuple[str, float]]


class Point(NamedTuple):
    """The mean cost of the hands leading up to the `hand`th that has been reviewed."""

    hand: int
    when: datetime
    cost: float


class Habit(NamedTuple):
    """A kind of mistake, with how often it was made lately, and what it cost a hand."""

    kind: str
    times: int
    cost: float


class Trend(NamedTuple):
    """For one game and one unit of score, since chips can't be added to points.

    `lately` is the cost a hand of the last `span` hands, and `before` of the `span` before them.
    With too few hands to compare, `span` is all of them and `before` is None.
    """

    game: str
    unit: str
    hands: int
    span: int
    lately: float
    before: float | None
    change: Change
    habits: tuple[Habit, ...]  # The commonest first.
    points: tuple[Point, ...]  # Oldest first, each over `span` hands.

    @property
    def verdict(self) -> str:
        if self.before is None:
            return f"too soon to say; it takes {2 * FEWEST_COMPARED} hands"
        lately = f"{figure(self.lately)} {self.unit}s a hand"
        return f"{ANSWERS[self.change]}: {lately}, from {figure(self.before)}"

    def in_words(self, habit: Habit) -> str:
        return f"{count(habit.times, 'time')}, {figure(habit.cost)} {self.unit}s a hand"


def _mean(costs: Sequence[float]) -> float:
    return fsum(costs) / len(costs)


def _variance_of_mean(costs: Sequence[float]) -> float:
    mean = _mean(costs)
    return fsum((cost - mean) ** 2 for cost in costs) / (len(costs) - 1) / len(costs)


def _change(lately: Sequence[float], before: Sequence[float]) -> Change:
    """One costly hand can move a mean a long way, so a change must stand out from the spread."""
    saved = _mean(before) - _mean(lately)
    noise = _STANDARD_ERRORS * sqrt(_variance_of_mean(lately) + _variance_of_mean(before))
    return "unclear" if abs(saved) <= noise else "better" if saved > 0 else "worse"


def _habits(hands: Sequence[Reviewed]) -> tuple[Habit, ...]:
    marks = [(kind or _UNNAMED, cost) for hand in hands for kind, cost in hand.marks]
    found = (
        Habit(kind, times, fsum(cost for other, cost in marks if other == kind) / len(hands))
        for kind, times in Counter(kind for kind, _ in marks).items()
    )
    return tuple(sorted(found, key=lambda habit: (-habit.times, -habit.cost)))


def trend(game: str, unit: str, hands: Sequence[Reviewed]) -> Trend:
    """Of one or more hands, oldest first."""
    costs = [fsum(cost for _, cost in hand.marks) for hand in hands]
    compared = len(hands) >= 2 * FEWEST_COMPARED
    span = min(RECENT, len(hands) // 2) if compared else len(hands)
    lately = costs[-span:]
    before = costs[-2 * span : -span]
    sums = [0, *accumulate(costs)]
    return Trend(
        game,
        unit,
        len(hands),
        span,
        _mean(lately),
        _mean(before) if compared else None,
        _change(lately, before) if compared else "unclear",
        _habits(hands[-span:]),
        tuple(
            Point(end, hands[end - 1].when, (sums[end] - sums[start]) / (end - start))
            for start, end in stretches(len(hands), span)
        ),
    )
