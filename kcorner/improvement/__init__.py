"""Am I getting better? The coach's marks on the saved games, as what they cost a hand over time."""

from kcorner.improvement.ledger import Ledger
from kcorner.improvement.trends import ANSWERS, Habit, Point, Trend, figure

__all__ = ["ANSWERS", "Habit", "Ledger", "Point", "Trend", "figure"]
