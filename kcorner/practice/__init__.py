"""Puzzles and the daily deal.

Nothing is imported here, since the home screen reads `progress` and `schedule` as it starts.
"""
