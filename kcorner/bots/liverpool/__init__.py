"""The Liverpool bots. This package meets the `Brain` Protocol, and loads the odds on first use."""

from collections.abc import Sequence

from kcorner.bots.brain import Judgement, Thinking
from kcorner.bots.liverpool.heuristic import Easy, Normal
from kcorner.bots.liverpool.turns import Style, goes_out, plan_turn
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

__all__ = ["chances", "explain", "goes_out", "judge", "plan"]

_HEURISTIC = {"greedy": Style, "easy": Easy, "normal": Normal}


def plan(view: View, level: str, thinking: Thinking) -> list[Move]:
    if level in _HEURISTIC:
        return plan_turn(view, _HEURISTIC[level](thinking))
    if level == "hard":
        from kcorner.bots.liverpool.hard.style import Hard

        return plan_turn(view, Hard(thinking))
    from kcorner.bots.liverpool.expert.style import Expert

    return plan_turn(view, Expert(thinking))


def explain(view: View, plan: Sequence[Move]) -> str:
    from kcorner.bots.liverpool import reasons

    return reasons.explain(view, plan)


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    from kcorner.bots.liverpool import review

    return review.judge(view, played, thinking)


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    from kcorner.bots.liverpool import review

    return review.chances(view, thinking)
