"""A finished hand gone over: the plans that cost most, and how the chances moved."""

from collections.abc import Callable, Collection, Sequence
from functools import reduce
from math import ceil
from typing import Generic, NamedTuple

from kcorner.bots import Thinking, brain_of
from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE, Move, MoveT, StateT, ViewT
from kcorner.core.record import Hand, Record

CHART_POINTS = 60
"""A long hand's chances are worked out at about this many places, which is all a chart shows."""


class Mark(NamedTuple, Generic[MoveT]):
    """A plan that began after `at` moves, and one that was worth `cost` more, in the game's score.

    `reason` is for what makes the difference: a move of `better`, or a card that it keeps.
    `kind` names the sort of mistake in a few words, such as "missed a way out".
    """

    at: int
    seat: int
    played: tuple[MoveT, ...]
    better: tuple[MoveT, ...]
    cost: float
    reason: str
    kind: str = ""


class Review(NamedTuple, Generic[MoveT]):
    """`marks` are costliest first. `chances` has each seat's, after so many moves."""

    marks: list[Mark[MoveT]]
    chances: list[tuple[int, tuple[float, ...]]]


def review(
    record: Record[StateT, ViewT, MoveT],
    index: int,
    seats: Collection[int],
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
    cancelled: Callable[[], bool] | None = None,
    chart: bool = True,
) -> Review[MoveT]:
    """Judge the seats' plans in the hand at `index`. Raises Cancelled, or Illegal if it is live.

    Without `chart`, the only chances given are those at the end.
    """
    index = range(len(record.hands))[index]
    game = record.game
    hand = record.hands[index]
    if hand.result is None:
        raise Illegal(
            f"{game.HAND} {hand.number} is not finished, and a review would show hidden cards"
        )
    states = hand.positions()
    past = record.past(index)
    plans = plans_of(hand, states)
    judged = [plan for plan in plans if hand.moves[plan.start].seat in seats]
    charted = _chart_points(hand, plans) if chart else []
    steps = iter(range(len(judged) + len(charted) + 1))

    def step(purpose: str) -> Thinking:
        # Seeded from public facts alone, so that no judgement depends on any other.
        thinking = Thinking(f"{seed} {purpose}", cancelled)
        thinking.check()
        if progress:
            progress(next(steps), len(judged) + len(charted))
        return thinking

    marks = [_mark(hand, states, past, plan, step(f"judge {plan.start}")) for plan in judged]
    brain = brain_of(game)
    chances = [
        (at, tuple(brain.chances(game.open_view(states[at]), step(f"chances {at}"))))
        for at in charted
    ]
    step("done")
    outcome = tuple(float(seat == hand.result.winner) for seat in range(len(record.players)))
    return Review(
        sorted(filter(None, marks), key=lambda mark: (-mark.cost, mark.at)),
        [*chances, (len(hand.moves), outcome)],
    )


def plans_of(hand: Hand[StateT, ViewT, MoveT], states: Sequence[StateT]) -> list[slice]:
    """The hand's moves, cut wherever a seat learns something or the play passes on."""
    plans = []
    start = 0
    for at, move in enumerate(hand.moves):
        if move.seat == CHANCE:
            start = at + 1
        elif hand.game.closes(states[at], move) or hand.game.to_act(states[at + 1]) != move.seat:
            plans.append(slice(start, at + 1))
            start = at + 1
    return plans


def _chart_points(hand: Hand[StateT, ViewT, MoveT], plans: list[slice]) -> list[int]:
    starts = [plan.start for plan in plans]
    turns = [at for at in starts if not at or hand.moves[at].seat != hand.moves[at - 1].seat]
    return turns[:: ceil(len(turns) / CHART_POINTS) or 1]


def _mark(
    hand: Hand[StateT, ViewT, MoveT],
    states: Sequence[StateT],
    past: tuple[ViewT, ...],
    plan: slice,
    thinking: Thinking,
) -> Mark[MoveT] | None:
    game = hand.game
    brain = brain_of(hand.game)
    at = plan.start
    played = hand.moves[plan]
    seat = played[0].seat
    judgement = brain.judge(game.view(states[at], seat, past), played, thinking)
    if judgement is None:
        return None
    better = tuple(judgement.better)
    point = telling_move(played, better)
    # No move before the last of a plan shows a card, so this view holds nothing new.
    there = reduce(game.apply, better[:point], states[at])
    reason = judgement.fault or brain.explain(game.view(there, seat, past), better[point:])
    return Mark(at, seat, played, better, judgement.cost, reason, judgement.kind)


def telling_move(played: Sequence[Move], better: Sequence[Move]) -> int:
    """Which move of the better plan makes the difference. Order and place count for least."""

    def gist(move: Move) -> str:
        return " ".join(str(move).split()[:3])  # Such as "p1 play KC", wherever it goes.

    made = set(map(gist, played))
    wanted = list(map(gist, better))
    if fresh := [at for at, move in enumerate(wanted) if move not in made]:
        return fresh[0]
    if made != set(wanted):
        return len(better) - 1  # It stops sooner.
    return next((at for at, move in enumerate(better) if move not in played), 0)
