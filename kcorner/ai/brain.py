"""The Protocol that each game's package of bots meets."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from kcorner.game import Move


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


class Judgement(NamedTuple):
    """A better plan than the one played, and how much more it was worth, in the game's score.

    `fault` says what was wrong with the plan played, where no move of `better` shows it.
    """

    better: tuple[Move, ...]
    cost: float
    fault: str = ""


class Brain(Protocol):
    """A *plan* is a seat's moves up to and including the first that `Game.closes`, or that wins."""

    def plan(self, view: Any, level: str, thinking: Thinking) -> Sequence[Move]:
        """What a bot of that level does. Never empty."""

    def goes_out(self, view: Any, plan: Sequence[Any]) -> bool: ...

    def explain(self, view: Any, plan: Sequence[Any]) -> str:
        """A true reason for the plan's first move, as a short clause in lower case."""

    def judge(self, view: Any, played: Sequence[Any], thinking: Thinking) -> Judgement | None:
        """None where the plan that was played is the best, or within noise of it."""

    def chances(self, view: Any, thinking: Thinking) -> tuple[float, ...]:
        """Each seat's chance to win the hand, from an open view."""
