"""A hint's reason: how its turn beats one that the player might play instead."""

from collections.abc import Sequence
from typing import NamedTuple

from kcorner.bots.brain import Thinking
from kcorner.bots.kings import expert, solved_reasons
from kcorner.bots.kings.alternatives import tempting_turns, without_first_move
from kcorner.bots.kings.differences import Difference, Reason
from kcorner.bots.kings.endings import Ending
from kcorner.bots.kings.estimates import estimate
from kcorner.bots.kings.search import BUDGETS, Search
from kcorner.bots.kings.turn_builder import Plan, TurnBuilder
from kcorner.bots.kings.weighing import Weighing
from kcorner.games.kings.legality import table_moves
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View

# A reason weighs no more other turns than these, to keep the hint quick.
_MOST_PLAYED_OUT = 3
_MOST_SOLVED = 6
_DEALS = (2048, 8192)  # The second, longer look is only for what seems a close call.

_LOST = "your rival can win by force"


class Explanation(NamedTuple):
    """A hint's reason, and the turn that it compares the hint's with.

    There is no other turn if the hint goes out, if the rules leave no choice, or if the solver
    found none that does worse.
    """

    text: str
    other: Plan | None = None
    other_is_better: bool = False


def best_turn(view: View, ending: Ending | None, thinking: Thinking) -> tuple[Plan, Explanation]:
    """Return `expert`'s turn and its reason, unless the search for a reason finds a better turn."""
    plan = expert.choose(view, ending, thinking)
    explanation = explain(view, plan, ending, thinking)
    if explanation.other and explanation.other_is_better:
        plan = explanation.other
        explanation = explain(view, plan, ending, thinking)
    return plan, explanation


def explain(
    view: View, plan: Sequence[Move], ending: Ending | None, thinking: Thinking
) -> Explanation:
    """Return the reason for the plan's first move. `ending` is the view's `ending_of`."""
    if not TurnBuilder(view, plan).hand:
        if len(plan) == 1:
            return Explanation(f"the {plan[0].card} is your last card, so you go out")
        return Explanation(f"you can go out this turn, in {len(plan)} moves")
    if view.table.must_play_drawn:
        return Explanation(f"the {plan[0].card} just drawn must be played")
    if ending and ending.won is False and view.table.rules.scoring != "corners":
        return _in_lost_ending(ending, plan)
    if ending and ending.won:
        keeps_win = ending.wins_after(plan)
        if keeps_win:
            return _in_won_ending(ending, plan)
        if keeps_win is False:
            return Explanation("this is not the best play: it gives up a forced win")
    is_unsolved = ending and ending.won is None and expert.trusts_solver(view)
    if ending and is_unsolved and not ending.lets_rival_out(plan):
        return _holding_out(ending, plan)
    others = without_first_move(view, plan)
    if not others:
        return Explanation(_why_no_choice(view, plan[0]))
    # A move is held against the turn most like it, since any move beats some bad turn.
    # Stopping has to beat each card that fits.
    most = _MOST_PLAYED_OUT if plan[0].kind in ("end", "draw") else 1
    return _by_playouts(view, plan, others[:most], thinking)


def _why_no_choice(view: View, first: Move) -> str:
    """Return the rule that calls for a move."""
    if not table_moves(view.table, view.hand):
        return "none of your cards fits, and no pile can move"
    if first.card and view.table.rules.must_play:
        return f"the {first.card} fits, and you can't end your turn while a card fits"
    if TurnBuilder(view).obliged:
        return "everybody has passed, so you must move"
    return "the order of your moves makes no difference here"


def _by_playouts(
    view: View, plan: Sequence[Move], others: Sequence[Plan], thinking: Thinking
) -> Explanation:
    """Return the most telling comparison with one of the other turns.

    A fact with a clear gain is best, then a clear gain, then a fact, and last a close call.
    """
    first = plan[0]
    subject = view.table.piles[first.source][0] if first.kind == "move" else first.card

    def is_about_first_move(fact: Reason) -> bool:
        return subject is None or fact.card in (subject, None)

    search = Search(view, BUDGETS["expert"], thinking)
    for deals in _DEALS:
        advised, *estimates = estimate(search, [plan, *others], deals)
        weighings = [
            Weighing(view, plan, other, advised, measured)
            for other, measured in zip(others, estimates, strict=True)
        ]
        if any(weighing.gain for weighing in weighings):
            break
    found = []
    for other, weighing in zip(others, weighings, strict=True):
        fact = weighing.fact(is_about_first_move)
        merit = weighing.gain > 0, fact is not None, not weighing.other_is_better
        text = (fact or weighing.figures()).text
        found.append((merit, Explanation(text, other, weighing.other_is_better)))
    _, explanation = max(found, key=lambda each: each[0])
    return explanation


def _in_won_ending(ending: Ending, plan: Sequence[Move]) -> Explanation:
    """Return the reason for a plan that keeps a forced win."""
    for other in tempting_turns(ending.view, plan)[:_MOST_SOLVED]:
        also_wins = ending.wins_after(other)
        if also_wins is None:
            break
        if not also_wins:
            return Explanation(solved_reasons.why_it_wins(ending, plan, other), other)
    return Explanation(solved_reasons.why_it_wins(ending, plan, None))


def _holding_out(ending: Ending, plan: Sequence[Move]) -> Explanation:
    """Return the reason for a plan that isn't known to win, but keeps the rival in for a turn."""
    losers = filter(ending.lets_rival_out, tempting_turns(ending.view, plan))

    def cards_apart(other: Plan) -> int:
        difference = Difference(ending.view, plan, other)
        return len(difference.shed + difference.kept)

    loser = min(losers, key=cards_apart, default=None)
    return Explanation(solved_reasons.why_it_holds_out(ending, plan, loser), loser)


def _in_lost_ending(ending: Ending, plan: Sequence[Move]) -> Explanation:
    """Return the reason for a plan in an ending that the rival wins by force."""
    view = ending.view
    if not table_moves(view.table, view.hand):
        return Explanation(f"you have no move, and {_LOST}")
    if not ending.lets_rival_out(plan):
        return _holding_out(ending, plan)
    cost = ending.amount_after(plan, winning=False) if ending.has_stakes else None
    for other in filter(ending.lets_rival_out, tempting_turns(view, plan)):
        others_cost = ending.amount_after(other, winning=False)
        if cost is not None and others_cost is not None and others_cost > cost:
            text = solved_reasons.why_loss_is_smaller(ending, plan, other, others_cost - cost)
            return Explanation(text, other)
    return Explanation(f"{_LOST} whatever you do")
