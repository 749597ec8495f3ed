"""The coach: hints, reviews of finished hands, retries, and the trend of a player's mistakes.

Hints and reviews judge a turn from its seat's view alone, and are safe to run on a thread.
"""

from kcorner.coach.hints import Hint, hint, in_words, read_level
from kcorner.coach.reviews import Mark, Review, review

__all__ = ["Hint", "Mark", "Review", "hint", "in_words", "read_level", "review"]
