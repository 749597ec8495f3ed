"""How whole turns compare on fresh deals, and where the difference comes from."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from kcorner.bots.arithmetic import add_up
from kcorner.bots.kings.bitplanes import block_counts, counted
from kcorner.bots.kings.cardset import KIND
from kcorner.bots.kings.search import Search, styles_afterwards
from kcorner.bots.kings.trials import Trial, try_out
from kcorner.core.cards import PACK
from kcorner.games.kings.model import Move
from kcorner.games.kings.scoring import card_cost

DEALS = 2048
_BATCHES = 16


class Estimate(NamedTuple):
    """A turn's mean payoff in each batch of deals, and how often the seat goes out first.

    The rest is what it pays, on average, for passes and for the extra that kings and faces cost.
    """

    payoffs: list[float]
    wins: float
    passes: float
    costly_cards: float

    @property
    def payoff(self) -> float:
        return fmean(self.payoffs)


def estimate(search: Search, plans: Sequence[Sequence[Move]], deals: int = DEALS) -> list[Estimate]:
    """After each plan the seat plays on in whichever style suits that plan best."""
    view = search.view
    rules = view.table.rules
    seat = view.table.turn
    styles = styles_afterwards(rules)
    candidates = map(search.candidates.candidate_of, plans)
    trials = [Trial(candidate, style) for candidate in candidates for style in styles]
    worlds = search.worlds(deals)
    payoffs, playouts = try_out(view, trials, worlds, range(deals), _BATCHES, search.thinking.check)

    def means(weight: float, planes: Iterable[int]) -> list[float]:
        totals = [0.0] * len(trials)
        for place, digit in enumerate(counted(planes)):
            for at, count in enumerate(block_counts(digit, deals, len(trials))):
                totals[at] += weight * 2**place * count / deals
        return totals

    won = playouts.wins[seat]
    hand = playouts.hands[seat]
    extras = {KIND[card]: card_cost(rules, card) - rules.card_cost for card in PACK}
    by_kind = [means(extra, hand[2 * k : 2 * k + 2]) for k, extra in extras.items() if extra]
    costly = [add_up(kind[at] for kind in by_kind) for at in range(len(trials))]
    passes = means(rules.pass_cost, (lanes ^ lanes & won for lanes in playouts.passes[seat]))
    found = [*map(Estimate, payoffs, means(1, [won]), passes, costly)]
    return [_best(found[at : at + len(styles)]) for at in range(0, len(trials), len(styles))]


def _best(by_style: list[Estimate]) -> Estimate:
    """Styles that score alike may go out at very different rates, so the best rate is given."""
    best = max(by_style, key=lambda each: each.payoff)
    return best._replace(wins=max(each.wins for each in by_style))
