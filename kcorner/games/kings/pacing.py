"""How long a table should stand before each of a bot's moves, and who can be asked at once."""

from collections.abc import Container

from kcorner.games.kings.model import Move, State


def beats_before(state: State, move: Move, people: Container[int]) -> int:
    """A turn's end shows with its last move, and bots' passes in a row show together."""
    if move.kind != "end":
        return 1
    last = next(event for event in reversed(state.events) if event.kind not in ("draw", "end"))
    bot_passed = last.kind == "pass" and last.seat not in people
    return 0 if state.table.moved or bot_passed else 1


def offer(state: State) -> dict[int, tuple[State, Move]]:
    """Nobody is ever asked anything out of turn."""
    return {}
