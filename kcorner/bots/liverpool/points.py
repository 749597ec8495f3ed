"""Usual points: the unit in which the bots weigh their choices.

Their networks and rules of thumb were fitted where a card costs about 7.5. Under a family's own
`costs` it may cost 1 or 100, so costs are scaled back to that size first.
"""

from functools import lru_cache

from kcorner.core.cards import PACK
from kcorner.games.liverpool.model import as_played, naturals_in
from kcorner.games.liverpool.presets import Rules
from kcorner.games.liverpool.scoring import hand_cost


@lru_cache(maxsize=16)
def point_scale(rules: Rules) -> float:
    """Return the points of these rules that make one usual point. With no `costs` it is 1."""
    naturals = naturals_in(as_played(PACK, rules.wilds))
    usual = hand_cost(rules._replace(costs=()), naturals)
    return (hand_cost(rules, naturals) or usual) / usual
