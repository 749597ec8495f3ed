"""Choosing the deals of the ladder's matches."""
