"""Kings puzzles. This module meets the `Solver` Protocol."""

from kcorner.bots.kings.endings import forced_win, position_of, wins_by_force
from kcorner.bots.kings.turn_builder import way_out
from kcorner.core.cards import by_rank, labels
from kcorner.core.options import Value
from kcorner.games.kings.views import View

__all__ = ["DAILY_RULES", "DAILY_SEATS", "forced_win", "givens", "way_out", "wins_by_force"]

DAILY_RULES: dict[str, Value] = {"preset": "chips", "hands": 3}
DAILY_SEATS = 4


def givens(view: View) -> str:
    """Name the rival's cards, in an ending where the player could work them out."""
    if position_of(view) is None:
        return ""
    return f"The stock is gone, so your rival holds {labels(sorted(view.unseen(), key=by_rank))}."
