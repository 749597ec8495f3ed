"""Developers' tools that make the game's data: the bots' weights and the bank of puzzles.

The wheel leaves this package out, so nothing else may import it.
"""
