"""The Liverpool bots and coach. This package meets the `Brain` Protocol.

Whatever needs the networks is imported on first use, because NumPy is slow to load.
"""

from collections.abc import Sequence

from kcorner.bots.brain import Judgement, Thinking
from kcorner.bots.liverpool.heuristic import Easy, Normal
from kcorner.bots.liverpool.opponent_model import win_chances
from kcorner.bots.liverpool.turns import Strategy, goes_out, plan_turn
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

__all__ = ["chances", "explain", "goes_out", "judge", "plan"]

_SIMPLE_LEVELS = {"greedy": Strategy, "easy": Easy, "normal": Normal}


def _strategy_of(level: str) -> type[Strategy]:
    if level in _SIMPLE_LEVELS:
        return _SIMPLE_LEVELS[level]
    from kcorner.bots.liverpool.learnt import Expert, Hard

    return Hard if level == "hard" else Expert


def plan(view: View, level: str, thinking: Thinking) -> list[Move]:
    strategy = _strategy_of(level)(thinking)
    return plan_turn(view, strategy)


def explain(view: View, plan: Sequence[Move]) -> str:
    from kcorner.bots.liverpool import reasons

    return reasons.explain(view, plan)


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    from kcorner.bots.liverpool import review

    return review.judge(view, played, thinking)


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    thinking.check()
    return win_chances(view)
