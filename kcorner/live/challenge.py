"""One turn with a goal and a verdict: what puzzles, retries and lessons have in common."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol

from kcorner.bots import Thinking
from kcorner.core.game import CHANCE, Move, MoveT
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


def moves_tried(record: Record, tried: Record) -> tuple[Move, ...]:
    """Return the player's moves in a try that began where `record` ends."""
    start = len(record.hands[-1].moves)
    return tuple(move for move in tried.hands[-1].moves[start:] if move.seat != CHANCE)


def plan_is_over(record: Record, tried: Record) -> bool:
    """Return whether a try has reached the end of a plan: it revealed a card, or ended the turn."""
    made = moves_tried(record, tried)
    if not made:
        return False
    before = record.play(*made[:-1]).hands[-1].state
    return tried.to_act != record.to_act or tried.game.ends_plan(before, made[-1])
