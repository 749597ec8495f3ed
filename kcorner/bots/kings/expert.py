"""The strongest level: it solves what can be solved, and otherwise searches invented deals."""

from itertools import islice

from kcorner.bots.brain import Thinking
from kcorner.bots.kings import solved_worlds
from kcorner.bots.kings.endings import Ending, Plan, ending_of
from kcorner.bots.kings.estimates import estimate
from kcorner.bots.kings.opponent_model import plays_by_rote
from kcorner.bots.kings.search import BUDGETS, Search
from kcorner.bots.kings.turn_builder import play_drawn, way_out
from kcorner.games.kings.views import View

_RUNNERS_UP = 3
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
    best = search.best()
    chosen = search.candidates.plan_for(best)
    if ending and ending.won and not ending.wins_after(chosen):
        wins = [*islice(ending.winning_plans(), _WINS_COMPARED)]
        payoffs = [each.payoff for each in estimate(search, wins, _FEW_DEALS)]
        return wins[payoffs.index(max(payoffs))]
    if not solved_worlds.in_reach(view):
        return chosen
    # A seat that sees every card gains by waiting, as it can't at the table. So solving may choose
    # other cards than the play-outs did, but never fewer.
    others = [c for c in search.runners_up(best) if c.cards.bit_count() >= best.cards.bit_count()]
    if not others:
        return chosen
    plans = [chosen, *map(search.candidates.plan_for, others[:_RUNNERS_UP])]
    return solved_worlds.best_of(view, plans, search.worlds(solved_worlds.WORLDS), thinking)
