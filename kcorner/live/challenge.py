"""One turn with a goal and a verdict: what a puzzle and a retry have in common."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol

from kcorner.bots import Thinking
from kcorner.core.game import Move, MoveT
from kcorner.core.record import Record


class BestLine(NamedTuple, Generic[MoveT]):
    """A sequence of moves to be shown one by one, and the reason for them."""

    moves: Sequence[MoveT]
    why: str = ""
    face_up: bool = False  # Whether to show every hand. Only where no card is hidden anyway.


class Verdict(NamedTuple):
    """The judgement of a try. If play goes on after it, a `sequel` or `rebuttal` can prove it."""

    passed: bool
    headline: str
    detail: str = ""
    sequel: "Callable[[Thinking], Challenge] | None" = None  # The next turn of a win.
    rebuttal: Callable[[Thinking], BestLine] | None = None  # The try, and how it is beaten.


class Challenge(Protocol):
    """A position with a goal. `tried` is always its record with the moves of a try added."""

    @property
    def record(self) -> Record:
        """The game up to the position, with its one person to act."""

    @property
    def solution(self) -> Sequence[Move]:
        """One right answer. Others may be as good."""

    def brief(self) -> list[str]:
        """Return the goal, and then whatever else the player must know."""

    def is_over(self, tried: Record) -> bool:
        """Return whether the try has gone far enough to be judged."""

    def judge(self, tried: Record, thinking: Thinking) -> Verdict:
        """Return the verdict on a finished try."""

    def best_line(self, thinking: Thinking) -> BestLine:
        """Return the best play from the position, to show to the player."""
