"""The bots of Kings. This package meets the `Brain` and `Adviser` Protocols of `bots.brain`.

The search, the solver and the coach are imported on first use, so that a game starts quickly.
"""

from collections.abc import Sequence

from kcorner.bots.brain import Judgement, Thinking
from kcorner.bots.kings import heuristic
from kcorner.bots.kings.turn_builder import play_drawn
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View

_HEURISTIC_LEVELS = {
    "easy": heuristic.easy,
    "normal": heuristic.normal,
    "greedy": heuristic.greedy,
    "hoarder": heuristic.hoarder,
}


def plan(view: View, level: str, thinking: Thinking) -> Sequence[Move]:
    """Return the moves that a bot of that level makes, up to the end of its turn or a draw."""
    if level == "expert":
        from kcorner.bots.kings import expert

        return expert.plan(view, thinking)
    if view.table.must_play_drawn:
        return play_drawn(view)
    if level in _HEURISTIC_LEVELS:
        return _HEURISTIC_LEVELS[level](view, thinking.rng)
    from kcorner.bots.kings import search

    return search.best_plan(view, level, thinking)


def advise(view: View, level: str, thinking: Thinking) -> tuple[Sequence[Move], str]:
    """Return that level's plan and the reason for it, solving an ending only once for both."""
    from kcorner.bots.kings import endings, reasons

    ending = endings.ending_of(view, thinking)
    if level == "expert":
        best, explanation = reasons.best_turn(view, ending, thinking)
        return best, explanation.text
    moves = plan(view, level, thinking)
    return moves, reasons.explain(view, moves, ending, thinking).text


def explain(view: View, plan: Sequence[Move]) -> str:
    """Return a true reason for the plan's first move."""
    from kcorner.bots.kings import endings, reasons

    thinking = Thinking("explain")
    return reasons.explain(view, plan, endings.ending_of(view, thinking), thinking).text


def goes_out(view: View, plan: Sequence[Move]) -> bool:
    """Return whether the plan plays every card in the hand."""
    plays = [move for move in plan if move.kind == "play"]
    return len(plays) == len(view.hand)


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    """Return a better turn than the one played, or None if none is clearly better."""
    from kcorner.bots.kings import review

    return review.judge(view, played, thinking)


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    """Return each seat's chance of going out first, from a view that shows every hand."""
    if view.table.winner is not None:
        return tuple(float(seat == view.table.winner) for seat in range(len(view.counts)))
    from kcorner.bots.kings import review

    return review.chances(view, thinking)
