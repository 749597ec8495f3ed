"""How long a table should stand before each of a bot's moves, and who can be asked at once."""

from collections.abc import Container

from kcorner.games.liverpool.model import Move, State


def beats_before(state: State, move: Move, people: Container[int]) -> int:
    """A declined buy takes no time, and a contract stands for longer, to be read."""
    if move.kind == "pass":
        return 0
    return 2 if state.events and state.events[-1].kind == "down" else 1


def offer(state: State) -> dict[int, tuple[State, Move]]:
    table = state.table
    return {
        seat: (state._replace(table=table._replace(asked=(seat,))), Move(seat, "pass"))
        for seat in (table.asked if table.phase in ("buy", "call") else ())
    }
