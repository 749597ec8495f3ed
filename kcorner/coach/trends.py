"""Whether the player is getting better, from what their mistakes have cost over time.

The coach judges each play by what its player knew, so luck has no part in these figures.
"""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from math import fsum, sqrt
from typing import Literal, NamedTuple

from kcorner.core.text import count, tenths
from kcorner.history.stats import moving_windows

RECENT = 100
"""The most hands that count as lately, and the most before them that they are set against."""
FEWEST_COMPARED = 10  # Hands on each side of a comparison.
_STANDARD_ERRORS = 2  # How far a mean must move to count as a change.
_UNNAMED = "other mistakes"

Change = Literal["better", "worse", "unclear"]
_ANSWERS = {"better": "getting better", "worse": "slipping", "unclear": "no clear change"}


def format_cost(cost: float) -> str:
    """Return a cost as it is shown, which is a plain 0 if it rounds to nothing."""
    return "0" if round(cost, 2) == 0 else tenths(cost)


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
    """What mistakes have cost in one game and one unit of score, as chips and points don't add.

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
        """The answer to "am I getting better?", with its figures."""
        if self.before is None:
            return f"too soon to say; it takes {2 * FEWEST_COMPARED} hands"
        lately = f"{format_cost(self.lately)} {self.unit}s a hand"
        return f"{_ANSWERS[self.change]}: {lately}, from {format_cost(self.before)}"

    def in_words(self, habit: Habit) -> str:
        """Return how often a kind of mistake was made, and what it cost."""
        return f"{count(habit.times, 'time')}, {format_cost(habit.cost)} {self.unit}s a hand"


def _mean(costs: Sequence[float]) -> float:
    return fsum(costs) / len(costs)


def _variance_of_mean(costs: Sequence[float]) -> float:
    mean = _mean(costs)
    return fsum((cost - mean) ** 2 for cost in costs) / (len(costs) - 1) / len(costs)


def _change(lately: Sequence[float], before: Sequence[float]) -> Change:
    """Return how the mean cost has changed, if by more than the spread of the costs explains.

    One costly hand can move a mean a long way.
    """
    improvement = _mean(before) - _mean(lately)
    standard_error = sqrt(_variance_of_mean(lately) + _variance_of_mean(before))
    if abs(improvement) <= _STANDARD_ERRORS * standard_error:
        return "unclear"
    return "better" if improvement > 0 else "worse"


def _habits(hands: Sequence[Reviewed]) -> tuple[Habit, ...]:
    """Return each kind of mistake that was made in these hands, the commonest first."""
    costs_by_kind: dict[str, list[float]] = {}
    for hand in hands:
        for kind, cost in hand.marks:
            costs_by_kind.setdefault(kind or _UNNAMED, []).append(cost)
    habits = [
        Habit(kind, times=len(costs), cost=fsum(costs) / len(hands))
        for kind, costs in costs_by_kind.items()
    ]
    return tuple(sorted(habits, key=lambda habit: (-habit.times, -habit.cost)))


def _moving_mean(hands: Sequence[Reviewed], costs: Sequence[float], span: int) -> tuple[Point, ...]:
    """Return the points of a chart of the cost a hand, each over the `span` hands up to it."""
    running_total = [0, *accumulate(costs)]
    points = []
    for start, end in moving_windows(len(hands), span):
        mean = (running_total[end] - running_total[start]) / (end - start)
        points.append(Point(end, hands[end - 1].when, mean))
    return tuple(points)


def trend(game: str, unit: str, hands: Sequence[Reviewed]) -> Trend:
    """Return the trend of one or more reviewed hands, which are given oldest first."""
    costs = [fsum(cost for _, cost in hand.marks) for hand in hands]
    can_compare = len(hands) >= 2 * FEWEST_COMPARED
    span = min(RECENT, len(hands) // 2) if can_compare else len(hands)
    lately = costs[-span:]
    before = costs[-2 * span : -span]
    return Trend(
        game=game,
        unit=unit,
        hands=len(hands),
        span=span,
        lately=_mean(lately),
        before=_mean(before) if can_compare else None,
        change=_change(lately, before) if can_compare else "unclear",
        habits=_habits(hands[-span:]),
        points=_moving_mean(hands, costs, span),
    )
