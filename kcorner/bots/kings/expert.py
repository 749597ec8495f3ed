"""The strongest level: it solves what can be solved, and otherwise searches invented deals."""

from itertools import islice

from kcorner.bots.brain import Thinking
from kcorner.bots.kings.endings import Ending, ending_of
from kcorner.bots.kings.estimates import estimate
from kcorner.bots.kings.opponent_model import rivals_are_predictable
from kcorner.bots.kings.search import BUDGETS, Search
from kcorner.bots.kings.turn_builder import Plan, play_drawn, way_out
from kcorner.games.kings.views import View

_WINS_COMPARED = 8
_DEALS_PER_WIN = 256


def plan(view: View, thinking: Thinking) -> Plan:
    """Return the moves of `expert`'s turn."""
    return choose(view, ending_of(view, thinking), thinking)


def trusts_solver(view: View) -> bool:
    """Return whether the solver chooses the turn in an ending.

    Play-outs know more about corners, and about what a predictable rival will do. In those cases
    they choose, and the solver only keeps them from giving up a win.
    """
    return view.table.rules.scoring != "corners" and not rivals_are_predictable(view)


def choose(view: View, ending: Ending | None, thinking: Thinking) -> Plan:
    """Return the same as `plan`, given the view's `ending_of`, whose results a caller can reuse."""
    if out := way_out(view):
        return out
    if view.table.must_play_drawn:
        return ending.plan() if ending else play_drawn(view)
    if ending and trusts_solver(view):
        return ending.plan()
    search = Search(view, BUDGETS["expert"], thinking)
    chosen = search.plan()
    if ending and ending.won and not ending.wins_after(chosen):
        wins = list(islice(ending.winning_plans(), _WINS_COMPARED))
        payoffs = [each.payoff for each in estimate(search, wins, _DEALS_PER_WIN)]
        return wins[payoffs.index(max(payoffs))]
    return chosen
