"""Puzzles, retries, the daily deal and the ladder."""
