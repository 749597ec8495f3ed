"""The Protocol that each game's package of bots meets."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, runtime_checkable

from typing_extensions import TypeVar

from kcorner.core.game import Move, MoveT, View

ViewT_contra = TypeVar("ViewT_contra", bound=View, contravariant=True, default=Any)
MoveT_co = TypeVar("MoveT_co", bound=Move, covariant=True, default=Any)


class Cancelled(Exception):
    """Raised inside a search when nobody is waiting for its answer any more."""


class Thinking:
    """A bot's own random generator, and its way to learn that it should stop."""

    def __init__(self, seed: int | str, cancelled: Callable[[], bool] | None = None) -> None:
        self.rng = Random(seed)
        self._cancelled = cancelled

    def for_hint(self, seed: int = 0) -> "Thinking":
        """Return the generator that a hint starts with, which stops when this one should."""
        return Thinking(f"{seed} hint", self._cancelled)

    def check(self) -> None:
        """Raise Cancelled if the bot should stop. A search calls this every few milliseconds."""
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
    """One game's bots, hints and coach.

    A *plan* is a seat's moves up to and including the first that `Game.ends_plan`, or that wins.
    """

    def plan(self, view: ViewT_contra, level: str, thinking: Thinking) -> Sequence[MoveT]:
        """Return the plan that a bot of that level plays. It has at least one move."""

    def goes_out(self, view: ViewT_contra, plan: Sequence[MoveT]) -> bool:
        """Return whether the plan empties the seat's hand."""

    def explain(self, view: ViewT_contra, plan: Sequence[MoveT]) -> str:
        """Return a true reason for the plan's first move, as a short clause in lower case."""

    def judge(
        self, view: ViewT_contra, played: Sequence[MoveT], thinking: Thinking
    ) -> Judgement[MoveT] | None:
        """Return a better plan, or None if the one played is the best or within noise of it."""

    def chances(self, view: ViewT_contra, thinking: Thinking) -> tuple[float, ...]:
        """Return each seat's chance to win the hand, from an open view."""


@runtime_checkable
class Adviser(Protocol[ViewT_contra, MoveT_co]):
    """A brain that can give a plan and its reason from one search, instead of searching twice."""

    def advise(
        self, view: ViewT_contra, level: str, thinking: Thinking
    ) -> tuple[Sequence[MoveT_co], str]:
        """Return what `plan` would, and a reason such as `explain` gives."""
