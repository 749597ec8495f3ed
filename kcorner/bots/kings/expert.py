"""The strongest level: it solves what can be solved, and otherwise searches invented deals."""

from itertools import islice

from kcorner.bots.brain import Thinking
from kcorner.bots.kings.endings import Ending, Plan, ending_of
from kcorner.bots.kings.estimates import estimate
from kcorner.bots.kings.opponent_model import plays_by_rote
from kcorner.bots.kings.search import BUDGETS, Search
from kcorner.bots.kings.turn_builder import play_drawn, way_out
from kcorner.games.kings.views import View

_WINS_COMPARED = 8
_FEW_DEALS = 256


def plan(view: View, thinking: Thinking) -> Plan:
    return choose(view, ending_of(view, thinking), thinking)


def choose(view: View, ending: Ending | None, thinking: Thinking) -> Plan:
    """`ending` is the view's own, which keeps what it has learnt for the caller."""
    if out := way_out(view):
        return out
    if view.table.must_play_drawn:
        return ending.plan() if ending else play_drawn(view)
    # Play-outs know more than the solver of corners, and of what a rival who plays by rote will do.
    # Then they choose, and the solver only keeps them from giving up a win.
    if ending and view.table.rules.scoring != "corners" and not plays_by_rote(view):
        return ending.plan()
    search = Search(view, BUDGETS["expert"], thinking)
    chosen = search.plan()
    if ending and ending.won and not ending.wins_after(chosen):
        wins = [*islice(ending.winning_plans(), _WINS_COMPARED)]
        payoffs = [each.payoff for each in estimate(search, wins, _FEW_DEALS)]
        return wins[payoffs.index(max(payoffs))]
    return chosen
