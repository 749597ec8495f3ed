"""The coach's eye: what a choice cost by `expert`'s prices, and who is likely to go out."""

from collections.abc import Sequence
from functools import reduce
from math import exp, log

from kcorner.ai.brain import Judgement, Thinking
from kcorner.ai.liverpool.pricing import EXPERT, Prices, too_big
from kcorner.ai.liverpool.turns import after, goes_out, plan_turn, stuck
from kcorner.ai.liverpool.weighing import Weigher
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.scoring import hand_cost
from kcorner.games.liverpool.views import View

NOISE = 4.0
"""Points. Prices are estimates, so a smaller difference is not worth a word."""
_GOING_OUT = 15.0
"""Roughly what the rivals shed in the lap that a missed way out gives them."""


def _tabling_cost(view: View, played: Sequence[Move], best: list[Move], prices: Prices) -> float:
    """What it cost to keep cards that `best` gets rid of."""
    ours, theirs = reduce(after, played, view), reduce(after, best, view)
    rules = view.table.rules
    kept = hand_cost(rules, ours.hand) - hand_cost(rules, theirs.hand)
    if not theirs.hand:
        return _GOING_OUT + prices.urgency * kept
    return prices.urgency * kept if len(ours.hand) > len(theirs.hand) else 0.0


def _discard_judged(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement:
    *tabling, discard = played
    there = reduce(after, tabling, view)
    prices = Prices(there, EXPERT, thinking).discarding(also=discard.card)
    card = max(prices, key=prices.__getitem__)
    return Judgement(
        (*tabling, discard._replace(cards=(card,))), prices[card] - prices[discard.card]
    )


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement | None:
    table = view.table
    if table.phase == "cut" or too_big(view) or goes_out(view, played):
        return None
    best = plan_turn(view, Weigher(thinking, EXPERT))
    if list(played) == best:
        return None
    prices, better = Prices(view, EXPERT, thinking), tuple(best)
    if table.phase in ("draw", "buy"):
        gain = prices.taking if table.phase == "draw" else prices.buying
        found = [
            Judgement(
                better, gain(table.discards[-1]) * (1 if best[0].kind in ("take", "buy") else -1)
            )
        ]
    else:
        found = [Judgement(better, _tabling_cost(view, played, best, prices))]
        if played[-1].kind == "discard":
            found.append(_discard_judged(view, played, thinking))
    worst = max(found, key=lambda judgement: judgement.cost)
    return worst if worst.cost >= NOISE else None


def _pace(view: View, seat: int) -> float:
    """The log of a seat's share of the chances. The weights are a fit to games between bots."""
    table, hand = view.table, view.hands[seat] or ()
    waits = (seat - table.turn) % table.seats / table.seats
    holding = table.phase in ("play", "shed") and seat == table.to_act  # One card will go.
    if table.is_down(seat):
        return -3.0 * log(1 + max(0, len(stuck(table, hand)) - holding)) - 0.5 * waits
    near = nearness(hand, table.contract, len(hand) + (not holding))
    left = log(1 + max(0, len(stuck(table, near.spare)) - holding))
    if table.contract.whole:
        return -0.5 * near.short - 0.7 * left - 0.3 * waits
    return -2.9 - 0.35 * near.short - 1.4 * left - 0.5 * waits


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    seats = range(view.table.seats)
    if view.table.phase == "over":
        return tuple(float(seat == view.table.winner) for seat in seats)
    thinking.check()
    shares = [exp(_pace(view, seat)) if view.counts[seat] else 1.0 for seat in seats]
    return tuple(share / sum(shares) for share in shares)
