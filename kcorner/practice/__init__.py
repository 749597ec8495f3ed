"""Puzzles, the daily deal and the ladder.

Nothing is imported here, since the home screen reads `progress` and `schedule` as it starts.
"""
