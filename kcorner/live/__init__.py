"""A live game with no screen: its session, its bots, their pace and its file.

The names here are all that a table may know. `hosting.Host` is for whoever opens the game.
"""

from kcorner.live.lesson import Guidance, Lesson, Step
from kcorner.live.seat import Memo, Refusal, Seat, Seats, Update

__all__ = ["Guidance", "Lesson", "Memo", "Refusal", "Seat", "Seats", "Step", "Update"]
