"""The Protocol that each game's package of bots meets."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, runtime_checkable

from typing_extensions import TypeVar

from kcorner.core.game import Move, MoveT, View

ViewT_contra = TypeVar("ViewT_contra", bound=View, contravariant=True, default=Any)
MoveT_co = TypeVar("MoveT_co", bound=Move, covariant=True, default=Any)


class Cancelled(Exception):
    """Nobody is waiting for the answer any more."""


class Thinking:
    """A bot's own random generator, and its way to learn that it should stop."""

    def __init__(self, seed: int | str, cancelled: Callable[[], bool] | None = None) -> None:
        self.rng = Random(seed)
        self._cancelled = cancelled

    def check(self) -> None:
        """A search calls this every few milliseconds."""
        if self._cancelled and self._cancelled():
            raise Cancelled


class Judgement(NamedTuple, Generic[MoveT]):
    """A better plan than the one played, and how much more it was worth, in the game's score.

    `fault` says what was wrong with the plan played, where no move of `better` shows it.
    `kind` names the sort of mistake in a few words, such as "missed a way out", for statistics.
    """

    better: tuple[MoveT, ...]
    cost: float
    fault: str = ""
    kind: str = ""


class Brain(Protocol[ViewT_contra, MoveT]):
    """A *plan* is a seat's moves up to and including the first that `Game.closes`, or that wins."""

    def plan(self, view: ViewT_contra, level: str, thinking: Thinking) -> Sequence[MoveT]:
        """What a bot of that level does. Never empty."""

    def goes_out(self, view: ViewT_contra, plan: Sequence[MoveT]) -> bool: ...

    def explain(self, view: ViewT_contra, plan: Sequence[MoveT]) -> str:
        """A true reason for the plan's first move, as a short clause in lower case."""

    def judge(
        self, view: ViewT_contra, played: Sequence[MoveT], thinking: Thinking
    ) -> Judgement[MoveT] | None:
        """None where the plan that was played is the best, or within noise of it."""

    def chances(self, view: ViewT_contra, thinking: Thinking) -> tuple[float, ...]:
        """Each seat's chance to win the hand, from an open view."""


@runtime_checkable
class Adviser(Protocol[ViewT_contra, MoveT_co]):
    """A brain may also be this, if its reasons take a search that the plan has already made."""

    def advise(
        self, view: ViewT_contra, level: str, thinking: Thinking
    ) -> tuple[Sequence[MoveT_co], str]:
        """What `plan` gives, and a reason such as `explain` does."""
