"""The bots of Kings. This package meets the `Brain` Protocol, and loads the search on first use."""

from collections.abc import Sequence

from kcorner.ai.brain import Judgement, Thinking
from kcorner.ai.kings import heuristic
from kcorner.ai.kings.reasons import explain
from kcorner.ai.kings.turn_builder import play_drawn
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View

__all__ = ["chances", "explain", "goes_out", "judge", "plan"]

_HEURISTIC = {
    "easy": heuristic.easy,
    "normal": heuristic.normal,
    "greedy": heuristic.greedy,
    "hoarder": heuristic.hoarder,
}


def plan(view: View, level: str, thinking: Thinking) -> Sequence[Move]:
    if level == "expert":
        from kcorner.ai.kings import expert

        return expert.plan(view, thinking)
    if view.table.must_play_drawn:
        return play_drawn(view)
    if level in _HEURISTIC:
        return _HEURISTIC[level](view, thinking.rng)
    from kcorner.ai.kings import search

    return search.best_plan(view, level, thinking)


def goes_out(view: View, plan: Sequence[Move]) -> bool:
    return sum(move.kind == "play" for move in plan) == len(view.hand)


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    from kcorner.ai.kings import review

    return review.judge(view, played, thinking)


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    if view.table.winner is not None:
        return tuple(float(seat == view.table.winner) for seat in range(len(view.counts)))
    from kcorner.ai.kings import review

    return review.chances(view, thinking)
