"""What a finished hand is worth to one seat, under each way of scoring.

A seat's *stake* is what it pays for its passes and the cards left in its hand. Under `corners` it
is the corners that it collected. The *payoff* is a weighted sum of its own stake and its rivals',
and higher is always better.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kcorner.bots.kings.bitslice import Mask, block_counts, count_per_deal, union
from kcorner.bots.kings.card_costs import BitCosts
from kcorner.bots.kings.playouts import Playouts
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.scoring import has_pool, paid, usual_cost

GOING_OUT = 0.02
"""The worth of going out, in corners. Between equal corners, most hands gone out wins."""

_Terms = Iterator[tuple[float, Mask]]
"""A number for each deal, as the terms of a sum: an amount, and the deals that it is added to."""


class _Weights(NamedTuple):
    """What a stake counts for in the seat's payoff, if the seat goes out and if it doesn't."""

    if_won: float
    if_lost: float


def card_worth(rules: Rules) -> float:
    """Return roughly what one card left in hand costs, in the units of a payoff."""
    return 0.04 if rules.scoring in ("corners", "wins") else usual_cost(rules)


def payoff(rules: Rules, rivals: int, won: bool, own_stake: int, their_stakes: int) -> float:
    """Return the payoff of one finished hand, as `mean_payoffs` counts it for many."""
    if rules.scoring == "wins":
        return float(won)
    own, theirs = _stake_weights(rules, rivals)
    if won:
        return own.if_won * own_stake + theirs.if_won * their_stakes
    return own.if_lost * own_stake + theirs.if_lost * their_stakes


def mean_payoffs(
    playouts: Playouts, costs: Sequence[BitCosts], seat: int, width: int, blocks: int
) -> list[float]:
    """Return the seat's mean payoff in each block of `width` deals. An unfinished deal gives 0.

    `costs` has what each seat's cards cost.
    """
    totals = [0.0] * blocks
    for amount, deals in _payoff_terms(playouts, costs, seat):
        if amount and deals:
            counts = block_counts(deals, width, blocks)
            totals = [total + amount * count for total, count in zip(totals, counts, strict=True)]
    return [total / width for total in totals]


def count_terms(amount: float, masks: Iterable[Mask]) -> _Terms:
    """Yield terms that add `amount` to a deal once for each of the masks that it is in."""
    for place, digit in enumerate(count_per_deal(masks)):
        yield amount * (1 << place), digit


def _stake_weights(rules: Rules, rivals: int) -> tuple[_Weights, _Weights]:
    """Return the weights of the seat's own stake, and of a rival's.

    Net chips are worth what they say. Other scores count as a lead over the average rival.
    """
    share = 1 / rivals
    match rules.scoring:
        case "net":
            return _Weights(0, -1), _Weights(1, 0)
        case "pools":
            return _Weights(1, -share), _Weights(1, -share)
        case "corners":
            return _Weights(1, 1), _Weights(-share, -share)
    return _Weights(-1, -1), _Weights(share, share)


def _payoff_terms(playouts: Playouts, costs: Sequence[BitCosts], seat: int) -> _Terms:
    """Yield the terms of the seat's payoff in each deal."""
    scoring = playouts.rules.scoring
    won = playouts.wins[seat]
    if scoring == "wins":  # The chance to go out is all that counts.
        yield 1, won
        return
    if scoring == "corners":
        yield GOING_OUT, won
    lost = union(playouts.wins) ^ won
    rivals = [other for other in playouts.table.seats if other != seat]
    own, theirs = _stake_weights(playouts.rules, len(rivals))
    yield from _weighted(_stake_terms(playouts, costs, [seat]), own, won, lost)
    yield from _weighted(_stake_terms(playouts, costs, rivals), theirs, won, lost)


def _weighted(stakes: _Terms, weights: _Weights, won: Mask, lost: Mask) -> _Terms:
    """Yield each term times the weight that applies in the `won` deals, and in the `lost` ones."""
    if weights.if_won == weights.if_lost:
        outcomes = [(weights.if_won, won | lost)]
    else:
        outcomes = [(weights.if_won, won), (weights.if_lost, lost)]
    for amount, deals in stakes:
        for weight, outcome in outcomes:
            if weight:
                yield amount * weight, deals & outcome


def _stake_terms(playouts: Playouts, costs: Sequence[BitCosts], seats: list[int]) -> _Terms:
    """Yield the terms of these seats' total stake in each deal."""
    rules = playouts.rules
    table = playouts.table
    if rules.scoring == "corners":
        yield sum(table.corners[seat] for seat in seats), playouts.all_deals
        yield from count_terms(1, (deals for seat in seats for deals in playouts.corners[seat]))
        return
    if has_pool(rules):
        yield sum(paid(table, seat) for seat in seats), playouts.all_deals
    # Passes and cards that cost the same are counted together, which makes fewer terms.
    passes = [deals for seat in seats for deals in playouts.passes[seat]]
    masks_by_cost: dict[float, list[Mask]] = {rules.pass_cost: passes}
    for seat in seats:
        for cost, deals in zip(costs[seat], playouts.hands[seat], strict=True):
            masks_by_cost.setdefault(cost, []).append(deals)
    for cost, masks in masks_by_cost.items():
        if cost:
            yield from count_terms(cost, masks)
