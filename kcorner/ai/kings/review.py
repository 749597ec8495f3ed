"""For the coach: what a turn cost, and who was likely to win."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from kcorner.ai.brain import Judgement, Thinking
from kcorner.ai.kings.bitplanes import spread
from kcorner.ai.kings.payoffs import card_worth
from kcorner.ai.kings.playouts import Playouts
from kcorner.ai.kings.policies import policy_of
from kcorner.ai.kings.reasons import fault
from kcorner.ai.kings.search import BUDGETS, Search, styles_afterwards
from kcorner.ai.kings.trials import Trial, try_out
from kcorner.ai.kings.turn_builder import laid_cards, way_out
from kcorner.ai.kings.worlds import Worlds
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View

_JUDGING_DEALS, _BATCHES = 2048, 16
_STANDARD_ERRORS = 3.0
_LEAST_COST = 0.5  # In cards. More deals can't make the guess at how others play finer than this.
_CHANCE_DEALS = 4096


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    """The expert's choice must beat the turn played on fresh deals, which had no part in it."""
    if view.table.must_play_drawn:
        return None
    search = Search(view, BUDGETS["expert"], thinking)
    better = way_out(view) or search.plan()
    candidates = search.candidates.candidate_of(better), search.candidates.candidate_of(played)
    if candidates[0] == candidates[1]:
        return None
    styles = styles_afterwards(view.table.rules)
    trials = [Trial(candidate, style) for candidate in candidates for style in styles]
    worlds, each = search.worlds(_JUDGING_DEALS), len(styles)
    means, _ = try_out(view, trials, worlds, range(_JUDGING_DEALS), _BATCHES, thinking.check)
    advised, actual = max(means[:each], key=sum), max(means[each:], key=sum)
    gains = [one - other for one, other in zip(advised, actual, strict=True)]
    noise = _STANDARD_ERRORS * stdev(gains) / sqrt(len(gains))
    if (cost := fmean(gains)) <= max(noise, _LEAST_COST * card_worth(view.table.rules)):
        return None
    return Judgement(better, cost, fault(view, played, better))


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    """From here everybody plays all they can and misses no way out. Only the stock is unknown."""
    table = view.table
    worlds = Worlds(view, {}, _CHANCE_DEALS, thinking)
    laid = spread(laid_cards(view.events), worlds.lanes)
    playouts = Playouts(table, worlds.lanes, laid, worlds.hands, worlds.stock, view.stock_size)
    policy = policy_of([("shedding", worlds.lanes)])
    playouts.play_turn(policy)
    playouts.run([policy] * len(view.counts), thinking.check)
    return tuple(wins.bit_count() / _CHANCE_DEALS for wins in playouts.wins)
