"""Puzzles, retries and the daily deal."""
