"""What puzzles and the daily deal need from each game. A game's part is imported on first use."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from typing_extensions import TypeVar

from kcorner.bots import Thinking
from kcorner.bots.brain import ViewT_contra
from kcorner.core.game import Game, Move, MoveT, StateT, ViewT
from kcorner.core.options import Value

if TYPE_CHECKING:
    from kcorner.games import kings as kings_rules
    from kcorner.games import liverpool as liverpool_rules

_Move = TypeVar("_Move", bound=Move, covariant=True, default=Any)


class Solver(Protocol[ViewT_contra, _Move]):
    """The module that knows how to solve one game's puzzles."""

    @property
    def DAILY_RULES(self) -> Mapping[str, Value]:
        """The [rules] table of the game's daily deal."""

    @property
    def DAILY_SEATS(self) -> int:
        """The number of players in the daily deal."""

    def way_out(self, view: ViewT_contra) -> Sequence[_Move] | None:
        """Return moves that empty the hand in this turn, with no help from a hidden card."""

    def forced_win(self, view: ViewT_contra, thinking: Thinking) -> Sequence[_Move] | None:
        """Return this turn's moves of a win that nobody can stop."""

    def wins_by_force(self, view: ViewT_contra, seat: int, thinking: Thinking) -> bool | None:
        """Whether that seat goes out first with best play, or None if that can't be known."""

    def givens(self, view: ViewT_contra) -> str:
        """Say what the player must know to solve the position, and the table doesn't show."""


def _kings() -> Solver[kings_rules.View, kings_rules.Move]:
    from kcorner.practice import kings

    return kings


def _liverpool() -> Solver[liverpool_rules.View, liverpool_rules.Move]:
    from kcorner.practice import liverpool

    return liverpool


_LOADERS: dict[str, Callable[[], Solver]] = {"kings": _kings, "liverpool": _liverpool}


def solver_of(game: Game[StateT, ViewT, MoveT]) -> Solver[ViewT, MoveT]:
    """Return the game's solver."""
    return _LOADERS[game.KEY]()
