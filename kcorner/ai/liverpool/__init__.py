"""The Liverpool bots. This package meets the `Brain` Protocol."""

from collections.abc import Sequence
from functools import reduce

from kcorner.ai.brain import Judgement, Thinking
from kcorner.ai.liverpool.turns import Style, after, plan_turn
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.narration import phrase
from kcorner.games.liverpool.views import View


def plan(view: View, level: str, thinking: Thinking) -> list[Move]:
    return plan_turn(view, Style(thinking))


def goes_out(view: View, plan: Sequence[Move]) -> bool:
    return bool(view.hand) and not reduce(after, plan, view).hand


def explain(view: View, plan: Sequence[Move]) -> str:
    return f"it is time to {phrase(plan[0])}"


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement | None:
    return None


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    return (1 / view.table.seats,) * view.table.seats
