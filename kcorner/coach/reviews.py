"""Reviewing a finished hand: the plays that cost most, and how each seat's chances moved.

The unit that is judged is a *plan*: one seat's moves, up to the first that reveals a card or
passes the play on.
"""

from collections.abc import Callable, Collection, Sequence
from functools import reduce
from itertools import takewhile
from math import ceil
from typing import Generic, NamedTuple

from kcorner.bots import Thinking, brain_of
from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE, Move, MoveT, StateT, ViewT
from kcorner.core.record import Hand, Record

CHART_POINTS = 60
"""A long hand's chances are worked out at about this many places, which is all a chart shows."""


class Mark(NamedTuple, Generic[MoveT]):
    """A mistake: the plan `played` after `at` moves, and a `better` one.

    `cost` is how much more the better plan was worth, in the game's score.
    `reason` explains the difference: a move of `better`, or a card that it keeps.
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
    """The coach's findings on one hand.

    `marks` are the mistakes, costliest first. Each item of `chances` is a number of moves, and
    every seat's chance to go out first after that many.
    """

    marks: list[Mark[MoveT]]
    chances: list[tuple[int, tuple[float, ...]]]


class _HeadStart(NamedTuple):
    """A hand as it was in play, and the mark, or None, for each plan judged, by where it stops."""

    hand: Hand
    marks: dict[int, Mark | None]


_head_start: _HeadStart | None = None


def _judged_early(hand: Hand) -> dict[int, Mark | None]:
    """Return the part of the head start that holds for this hand, which an undo may cut short."""
    if _head_start is None or _head_start.hand.deal is not hand.deal:
        return {}
    pairs = zip(_head_start.hand.moves, hand.moves, strict=False)
    same_moves = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    return {stop: mark for stop, mark in _head_start.marks.items() if stop <= same_moves}


def judging_seed(seed: int, at: int) -> str:
    """Return the seed of the invented deals on which any plan that starts at a move is judged."""
    return f"{seed} judge {at}"


def get_a_head_start(record: Record, cancelled: Callable[[], bool] | None = None) -> None:
    """Judge the plans so far of the hand in play, so that its review is quick once it ends.

    Only `review` of the finished hand gives them out. Raises Cancelled.
    """
    global _head_start
    hand = record.hands[-1]
    states = hand.positions()
    past = record.past(len(record.hands) - 1)
    marks = _judged_early(hand)
    for plan in own_plans(hand, plans_of(hand, states), range(len(record.players))):
        if plan.stop not in marks:
            thinking = Thinking(judging_seed(0, plan.start), cancelled)
            thinking.check()
            marks[plan.stop] = _judge_plan(hand, states, past, plan, thinking)
    _head_start = _HeadStart(hand, marks)


def review(
    record: Record[StateT, ViewT, MoveT],
    index: int,
    seats: Collection[int],
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
    cancelled: Callable[[], bool] | None = None,
    chart: bool = True,
) -> Review[MoveT]:
    """Judge those seats' plans in the hand at `index`.

    `progress` is called with the steps done and the total. With `chart=False`, the only chances
    given are those at the end. Raises Cancelled, or Illegal if the hand is not finished.
    """
    index = range(len(record.hands))[index]  # A negative index counts from the end.
    game = record.game
    hand = record.hands[index]
    if hand.result is None:
        raise Illegal(
            f"{game.HAND} {hand.number} is not finished, and a review would show hidden cards"
        )
    states = hand.positions()
    past = record.past(index)
    plans = plans_of(hand, states)
    judged = own_plans(hand, plans, seats)
    charted = _chart_points(hand, plans) if chart else []
    steps = iter(range(len(judged) + len(charted) + 1))

    def next_step(step_seed: str) -> Thinking:
        """Report progress, and return the random generator for the next piece of work."""
        # Seeded from public facts alone, so that no judgement depends on any other.
        thinking = Thinking(step_seed, cancelled)
        thinking.check()
        if progress:
            progress(next(steps), len(judged) + len(charted))
        return thinking

    known = _judged_early(hand) if seed == 0 else {}
    marks = []
    for plan in judged:
        thinking = next_step(judging_seed(seed, plan.start))
        if plan.stop not in known:
            known[plan.stop] = _judge_plan(hand, states, past, plan, thinking)
        if mark := known[plan.stop]:
            marks.append(mark)
    marks.sort(key=lambda mark: (-mark.cost, mark.at))

    brain = brain_of(game)
    chances = []
    for at in charted:
        face_up = game.open_view(states[at])
        chances.append((at, tuple(brain.chances(face_up, next_step(f"{seed} chances {at}")))))
    outcome = tuple(float(seat == hand.result.winner) for seat in range(len(record.players)))
    chances.append((len(hand.moves), outcome))
    next_step("done")
    return Review(marks, chances)


def plans_of(hand: Hand[StateT, ViewT, MoveT], states: Sequence[StateT]) -> list[slice]:
    """Cut the hand's moves into plans, and return the slice of each."""
    plans = []
    start = 0
    for at, move in enumerate(hand.moves):
        if move.seat == CHANCE:
            start = at + 1
        elif hand.game.ends_plan(states[at], move) or hand.game.to_act(states[at + 1]) != move.seat:
            plans.append(slice(start, at + 1))
            start = at + 1
    return plans


def own_plans(hand: Hand, plans: Sequence[slice], seats: Collection[int]) -> list[slice]:
    """Return those seats' plans, but for any in which a bot moved for a person."""
    return [
        plan
        for plan in plans
        if hand.moves[plan.start].seat in seats
        and hand.stand_in_moves.isdisjoint(range(plan.start, plan.stop))
    ]


def _chart_points(hand: Hand[StateT, ViewT, MoveT], plans: list[slice]) -> list[int]:
    """Return where to work out the chances: at the start of each turn, or of every nth turn."""
    starts = [plan.start for plan in plans]
    turns = [at for at in starts if at == 0 or hand.moves[at].seat != hand.moves[at - 1].seat]
    stride = max(1, ceil(len(turns) / CHART_POINTS))
    return turns[::stride]


def _judge_plan(
    hand: Hand[StateT, ViewT, MoveT],
    states: Sequence[StateT],
    past: tuple[ViewT, ...],
    plan: slice,
    thinking: Thinking,
) -> Mark[MoveT] | None:
    """Return a mark if there was a clearly better plan, judged from the mover's own view."""
    game = hand.game
    brain = brain_of(hand.game)
    at = plan.start
    played = hand.moves[plan]
    seat = played[0].seat
    judgement = brain.judge(game.view(states[at], seat, past), played, thinking)
    if judgement is None:
        return None
    better = tuple(judgement.better)
    key_move = key_move_index(played, better)
    # No move before the last of a plan shows a card, so this view holds nothing new.
    before_key_move = reduce(game.apply, better[:key_move], states[at])
    view = game.view(before_key_move, seat, past)
    reason = judgement.fault or brain.explain(view, better[key_move:])
    return Mark(at, seat, played, better, judgement.cost, reason, judgement.kind)


def key_move_index(played: Sequence[Move], better: Sequence[Move]) -> int:
    """Return the index of the move in `better` that best shows how it differs from `played`.

    That is the first card that wasn't played at all; or else the last move, if `better` stops
    sooner; or else the first card that goes to another place.
    """

    def without_place(move: Move) -> str:
        return " ".join(str(move).split()[:3])  # Such as "p1 play KC".

    made = {without_place(move) for move in played}
    wanted = [without_place(move) for move in better]
    for index, move in enumerate(wanted):
        if move not in made:
            return index
    if made != set(wanted):
        return len(better) - 1
    return next((index for index, move in enumerate(better) if move not in played), 0)
