"""How long a table should stand before each of a bot's moves."""

from collections.abc import Container

from kcorner.games.liverpool.model import Move, State


def beats_before(state: State, move: Move, people: Container[int]) -> int:
    """A declined buy takes no time, and a contract stands for longer, to be read."""
    if move.kind == "pass":
        return 0
    return 2 if state.events and state.events[-1].kind == "down" else 1
