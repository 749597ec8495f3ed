"""Setting a seat's plays against the obvious ones, in the same positions.

What mistakes cost depends on the rules, the table's size and how hard the positions were. So does
what the obvious plays would have cost, which makes that a fair measure.
"""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from kcorner.bots import Thinking, brain_of
from kcorner.coach.reviews import Mark, judging_seed, own_plans, plans_of
from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.record import Record

OBVIOUS = "normal"
"""The level whose play counts as the obvious one. It follows rules of thumb."""


class Decision(NamedTuple):
    """A position that mattered: the play made there was a mistake, or the obvious one was."""

    cost: float
    obvious_cost: float


class Find(NamedTuple, Generic[MoveT]):
    """A sound plan, `played` after `at` moves, where the `obvious` one would have cost `gain`."""

    at: int
    played: tuple[MoveT, ...]
    obvious: tuple[MoveT, ...]
    gain: float


class Comparison(NamedTuple, Generic[MoveT]):
    """One seat's decisions in a hand, and the find that gained most, if it made any."""

    decisions: list[Decision]
    best: Find[MoveT] | None


def compare(
    record: Record[StateT, ViewT, MoveT],
    index: int,
    seat: int,
    marks: Sequence[Mark[MoveT]],
    seed: int = 0,
    cancelled: Callable[[], bool] | None = None,
) -> Comparison[MoveT]:
    """Judge the obvious play wherever the seat moved in the finished hand at `index`.

    `marks` are the seat's own, from a review with the same seed. Raises Cancelled.
    """
    game = record.game
    brain = brain_of(game)
    hand = record.hands[index]
    states = hand.positions()
    past = record.past(index)
    costs = {mark.at: mark.cost for mark in marks}
    decisions = []
    finds = []
    for plan in own_plans(hand, plans_of(hand, states), [seat]):
        at = plan.start
        played = hand.moves[plan]
        cost = costs.get(at, 0.0)
        offer = game.pending_offers(states[at]).get(seat)
        if offer and played == (offer[1],) and not cost:
            continue  # The table declines a poor offer without asking, which is no credit.
        # The review's own generator, so that both plays are judged on the same invented deals.
        thinking = Thinking(judging_seed(seed, at), cancelled)
        thinking.check()
        view = game.view(states[at], seat, past)
        obvious = tuple(brain.plan(view, OBVIOUS, Thinking(f"{seed} obvious {at}", cancelled)))
        obvious_cost = cost
        if obvious != played:
            judgement = brain.judge(view, obvious, thinking)
            obvious_cost = judgement.cost if judgement else 0.0
        if cost or obvious_cost:
            decisions.append(Decision(cost, obvious_cost))
        if obvious_cost and not cost:
            finds.append(Find(at, played, obvious, obvious_cost))
    return Comparison(decisions, max(finds, key=lambda find: find.gain, default=None))
