"""A game in play, with no screen: its session, its bots, their pace and its file.

A table's screen may know only the names exported here. Whoever opens the game uses `runner.Runner`.
"""

from kcorner.live.lesson import Guidance, Lesson, Step
from kcorner.live.seat import Memo, Refusal, Seat, Seats, Update

__all__ = ["Guidance", "Lesson", "Memo", "Refusal", "Seat", "Seats", "Step", "Update"]
