"""The bots of Kings. This package is a `Brain` and an `Adviser`. It loads the search late."""

from collections.abc import Sequence

from kcorner.bots.brain import Judgement, Thinking
from kcorner.bots.kings import heuristic
from kcorner.bots.kings.turn_builder import play_drawn
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View

_HEURISTIC = {
    "easy": heuristic.easy,
    "normal": heuristic.normal,
    "greedy": heuristic.greedy,
    "hoarder": heuristic.hoarder,
}


def plan(view: View, level: str, thinking: Thinking) -> Sequence[Move]:
    if level == "expert":
        from kcorner.bots.kings import expert

        return expert.plan(view, thinking)
    if view.table.must_play_drawn:
        return play_drawn(view)
    if level in _HEURISTIC:
        return _HEURISTIC[level](view, thinking.rng)
    from kcorner.bots.kings import search

    return search.best_plan(view, level, thinking)


def advise(view: View, level: str, thinking: Thinking) -> tuple[Sequence[Move], str]:
    from kcorner.bots.kings import endings, expert, reasons

    ending = endings.ending_of(view, thinking)
    moves = (
        expert.choose(view, ending, thinking) if level == "expert" else plan(view, level, thinking)
    )
    return moves, reasons.explain(view, moves, ending, thinking)


def explain(view: View, plan: Sequence[Move]) -> str:
    from kcorner.bots.kings import endings, reasons

    thinking = Thinking("explain")
    return reasons.explain(view, plan, endings.ending_of(view, thinking), thinking)


def goes_out(view: View, plan: Sequence[Move]) -> bool:
    return sum(move.kind == "play" for move in plan) == len(view.hand)


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    from kcorner.bots.kings import review

    return review.judge(view, played, thinking)


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    if view.table.winner is not None:
        return tuple(float(seat == view.table.winner) for seat in range(len(view.counts)))
    from kcorner.bots.kings import review

    return review.chances(view, thinking)
