"""Naming the level that some decisions were played like.

`scale.json` has the shares that part each game's levels. `kcorner.training.verdicts` fits them.
"""

import json
from bisect import bisect
from collections.abc import Collection
from functools import cache
from math import fsum
from pathlib import Path

from kcorner.coach.obvious import Decision

LEVELS_BY_SHARE = ("expert", "hard", "normal", "easy")
"""The levels that a verdict can name, from the lowest share to the highest."""
FEWEST_DECISIONS = 4
SCALE_FILE = Path(__file__).with_name("scale.json")


@cache
def _boundaries() -> dict[str, list[float]]:
    boundaries: dict[str, list[float]] = json.loads(SCALE_FILE.read_bytes())
    return boundaries


def share_of_cost(decisions: Collection[Decision]) -> float:
    """Return the plays' share of what they and the obvious plays cost together.

    It is 0 for faultless play, a half for the obvious play, and has no unit.
    """
    cost = fsum(decision.cost for decision in decisions)
    obvious_cost = fsum(decision.obvious_cost for decision in decisions)
    return cost / (cost + obvious_cost)


def played_like(game_key: str, *groups: Collection[Decision]) -> str | None:
    """Return the level that these decisions were played like, or None if they are too few.

    Costs in different units don't add, so give the decisions of each unit as a group.
    """
    decisions = sum(map(len, groups))
    if decisions < FEWEST_DECISIONS:
        return None
    share = fsum(share_of_cost(group) * len(group) for group in groups if group) / decisions
    return LEVELS_BY_SHARE[bisect(_boundaries()[game_key], share)]
