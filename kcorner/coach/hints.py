"""What a bot would do in a player's place, and why."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from kcorner.bots import Thinking, brain_of
from kcorner.bots.brain import Adviser
from kcorner.core.game import Game, MoveT, StateT, ViewT
from kcorner.core.values import read_word


class Hint(NamedTuple, Generic[MoveT]):
    """A bot's next moves, and the reason for the first of them.

    `moves` ends with the first move that reveals a card or passes the play to another seat.
    """

    moves: tuple[MoveT, ...]
    reason: str
    goes_out: bool


def read_level(game: Game, level: str) -> str:
    """Return the level that was typed, in its usual spelling. Raises Unreadable if unknown."""
    return read_word(level, f"a level for {game.TITLE}", game.BOT_LEVELS)


def hint(
    game: Game[StateT, ViewT, MoveT],
    view: ViewT,
    level: str = "expert",
    seed: int = 0,
    cancelled: Callable[[], bool] | None = None,
) -> Hint[MoveT]:
    """Return what a bot of that level would do, given the view of the seat to act.

    Raises Cancelled, or Unreadable for an unknown level.
    """
    level = read_level(game, level)
    brain = brain_of(game)
    thinking = Thinking(seed, cancelled).for_hint(seed)
    thinking.check()
    if isinstance(brain, Adviser):
        moves, reason = brain.advise(view, level, thinking)
    else:
        moves = brain.plan(view, level, thinking)
        reason = brain.explain(view, moves)
    return Hint(tuple(moves), reason, brain.goes_out(view, moves))


def in_words(game: Game[StateT, ViewT, MoveT], moves: Sequence[MoveT]) -> str:
    """Describe moves, as in "play Q♥ to NW, play J♠ to NW, then end the turn"."""
    *most, last = [game.describe_move(move) for move in moves] or [""]
    return f"{', '.join(most)}, then {last}" if most else last
