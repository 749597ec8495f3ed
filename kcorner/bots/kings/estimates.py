"""Measuring whole turns on fresh deals, for the coach: their payoffs, and where those come from."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from kcorner.bots.arithmetic import add_up
from kcorner.bots.kings.bitslice import Mask, and_not, block_counts
from kcorner.bots.kings.card_costs import expected_costs
from kcorner.bots.kings.payoffs import count_terms
from kcorner.bots.kings.search import Search, styles_afterwards
from kcorner.bots.kings.trials import Trial, try_out
from kcorner.games.kings.model import Move, Pile
from kcorner.games.kings.scoring import usual_cost

_DEALS = 2048
_BATCHES = 16
_STANDARD_ERRORS = 3.0


class Estimate(NamedTuple):
    """What a turn comes to, on average, by the end of the hand."""

    payoffs: list[float]  # The mean in each batch of deals.
    win_rates: list[float]  # The share of each batch in which the seat goes out first.
    passes: float  # What it pays for passes in the deals that it loses.
    costly_cards: float  # What it pays for its cards, beyond the cost of as many ordinary ones.

    @property
    def payoff(self) -> float:
        return fmean(self.payoffs)

    @property
    def wins(self) -> float:
        return fmean(self.win_rates)


def clear_lead(higher: Sequence[float], lower: Sequence[float], least: float) -> float:
    """Return the mean lead over the same batches of deals, or 0 if it may be only noise.

    A lead of `least` or under also gives 0.
    """
    leads = [high - low for high, low in zip(higher, lower, strict=True)]
    lead = fmean(leads)
    noise = _STANDARD_ERRORS * stdev(leads) / sqrt(len(leads))
    return lead if lead > max(noise, least) else 0.0


def estimate(
    search: Search, plans: Sequence[Sequence[Move]], deals: int = _DEALS
) -> list[Estimate]:
    """Return an estimate for each plan, played on in whichever style suits that plan best."""
    view = search.view
    rules = view.table.rules
    seat = view.table.turn
    styles = styles_afterwards(rules)
    candidates = map(search.candidates.candidate_of, plans)
    trials = [Trial(candidate, style) for candidate in candidates for style in styles]
    worlds = search.worlds(deals)
    payoffs, playouts = try_out(view, trials, worlds, range(deals), _BATCHES, search.thinking.check)

    def means(amount: float, masks: Iterable[Mask]) -> list[float]:
        """Return each trial's mean, where a deal scores `amount` for each mask that it is in."""
        totals = [0.0] * len(trials)
        for term, mask in count_terms(amount, masks):
            for index, count in enumerate(block_counts(mask, deals, len(trials))):
                totals[index] += term * count / deals
        return totals

    @cache
    def extra_costs(cheap_twins: Pile) -> list[list[float]]:
        """Return each trial's mean for each card that doesn't cost what an ordinary one does."""
        usual = usual_cost(rules)
        cards = zip(expected_costs(view, cheap_twins)[seat], playouts.hands[seat], strict=True)
        return [means(cost - usual, [held]) for cost, held in cards if cost != usual]

    won = playouts.wins[seat]
    batch = deals // _BATCHES
    rates = [count / batch for count in block_counts(won, batch, len(trials) * _BATCHES)]
    wins = [rates[start : start + _BATCHES] for start in range(0, len(rates), _BATCHES)]
    passes = means(rules.pass_cost, (and_not(passed, won) for passed in playouts.passes[seat]))
    costly = [
        add_up(by_trial[index] for by_trial in extra_costs(trial.candidate.cheap_twins))
        for index, trial in enumerate(trials)
    ]
    found = list(map(Estimate, payoffs, wins, passes, costly))
    plan_starts = range(0, len(trials), len(styles))
    return [_best_style(found[start : start + len(styles)]) for start in plan_starts]


def _best_style(by_style: list[Estimate]) -> Estimate:
    """Return the estimate with the best payoff, but with the best rate of wins of any of them.

    Styles that score alike may go out at very different rates, so one style's rate would mislead.
    """
    best = max(by_style, key=lambda each: each.payoff)
    surest = max(by_style, key=lambda each: each.wins)
    return best._replace(win_rates=surest.win_rates)
