"""Bots against bots, on the same deals with the seats rotated."""
