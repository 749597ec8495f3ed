"""One turn with a goal and a verdict: what a puzzle and a retry have in common."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol

from kcorner.bots import Thinking
from kcorner.core.game import Move, MoveT
from kcorner.core.record import Record


class BestLine(NamedTuple, Generic[MoveT]):
    """Moves to be shown one by one. `face_up` only where no card is hidden anyway."""

    moves: Sequence[MoveT]
    why: str = ""
    face_up: bool = False


class Verdict(NamedTuple):
    """Where play goes on after the try, it can be proved: by a `sequel` or by a `rebuttal`."""

    passed: bool
    headline: str
    detail: str = ""
    sequel: "Callable[[Thinking], Challenge] | None" = None  # The next turn of a win.
    rebuttal: Callable[[Thinking], BestLine] | None = None  # The try, and how it is beaten.


class Challenge(Protocol):
    """`tried` is its record, with the moves of a try added."""

    @property
    def record(self) -> Record:
        """It ends at the position, with its one person to act."""

    @property
    def solution(self) -> Sequence[Move]:
        """One right answer. Others may be as good."""

    def brief(self) -> list[str]:
        """The goal, and then whatever else the player must know."""

    def is_over(self, tried: Record) -> bool: ...

    def judge(self, tried: Record, thinking: Thinking) -> Verdict: ...

    def best_line(self, thinking: Thinking) -> BestLine: ...
