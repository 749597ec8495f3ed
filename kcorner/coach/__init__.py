"""Hints and reviews. Both judge a turn from its seat's view alone, and are safe on a thread."""

from kcorner.coach.hints import Hint, hint, in_words, read_level
from kcorner.coach.reviews import Mark, Review, review

__all__ = ["Hint", "Mark", "Review", "hint", "in_words", "read_level", "review"]
