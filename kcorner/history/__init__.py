"""What the saved games add up to: the list, the statistics, the trash, and hands lifted out."""

from kcorner.history.excerpts import export_hand, practice_from, transcript
from kcorner.history.listing import sessions
from kcorner.history.records import HeadToHead, Score, head_to_heads, others_have_played
from kcorner.history.stats import FormPoint, Group, Statistics, Streak, Tally, statistics
from kcorner.history.summary import HandResult, Summary, matches
from kcorner.history.trashcan import Trashed, restore, trash, trashed

__all__ = [
    "FormPoint",
    "Group",
    "HandResult",
    "HeadToHead",
    "Score",
    "Statistics",
    "Streak",
    "Summary",
    "Tally",
    "Trashed",
    "export_hand",
    "head_to_heads",
    "matches",
    "others_have_played",
    "practice_from",
    "restore",
    "sessions",
    "statistics",
    "transcript",
    "trash",
    "trashed",
]
