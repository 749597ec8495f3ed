"""What finished play-outs are worth to one seat, under each way of scoring."""

from collections.abc import Iterable, Iterator

from kcorner.bots.kings.bitplanes import block_counts, counted, union
from kcorner.bots.kings.cardset import KIND
from kcorner.bots.kings.playouts import Playouts
from kcorner.core.cards import PACK
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.scoring import card_cost, has_pool, paid

_Terms = Iterator[tuple[float, int]]
"""A sum in each lane: weights, and the lanes where each counts."""

GOING_OUT = 0.02  # Between equal corners, most hands gone out wins.


def card_worth(rules: Rules) -> float:
    """About as much as one card left in hand."""
    return 0.04 if rules.scoring in ("corners", "wins") else rules.card_cost


def _shares(rules: Rules, rivals: int) -> tuple[tuple[float, float], tuple[float, float]]:
    """What the seat's own stake, and then a rival's, counts for if the seat wins and if not.

    Net chips are worth what they say. Other scores count as a lead over the average rival.
    """
    each = 1 / rivals
    match rules.scoring:
        case "net":
            return (0, -1), (1, 0)
        case "pools":
            return (1, -each), (1, -each)
        case "corners":
            return (1, 1), (-each, -each)
    return (-1, -1), (each, each)


def payoff(rules: Rules, rivals: int, won: bool, own_stake: int, their_stakes: int) -> float:
    """What one finished hand is worth, as `mean_payoffs` counts it."""
    if rules.scoring == "wins":
        return float(won)
    own, theirs = _shares(rules, rivals)
    return own[not won] * own_stake + theirs[not won] * their_stakes


def _number(weight: float, planes: Iterable[int]) -> _Terms:
    return ((weight * 2**place, digit) for place, digit in enumerate(counted(planes)))


def _stakes(playouts: Playouts, seats: list[int]) -> _Terms:
    """All that these seats have at stake between them."""
    rules = playouts.rules
    table = playouts.table
    if rules.scoring == "corners":
        yield sum(table.corners[seat] for seat in seats), playouts.lanes
        yield from _number(1, (plane for seat in seats for plane in playouts.corners[seat]))
        return
    if has_pool(rules):
        yield sum(paid(table, seat) for seat in seats), playouts.lanes
    by_cost = {rules.pass_cost: [plane for seat in seats for plane in playouts.passes[seat]]}
    for kind, cost in {KIND[card]: card_cost(rules, card) for card in PACK}.items():
        for seat in seats:
            by_cost.setdefault(cost, []).extend(playouts.hands[seat][2 * kind : 2 * kind + 2])
    for cost, planes in by_cost.items():
        if cost:
            yield from _number(cost, planes)


def _terms(playouts: Playouts, seat: int) -> _Terms:
    rivals = [other for other in playouts.table.seats if other != seat]
    won = playouts.wins[seat]
    if playouts.rules.scoring == "wins":  # The chance to go out is all that counts.
        yield 1, won
        return
    lost = union(playouts.wins) ^ won
    if playouts.rules.scoring == "corners":
        yield GOING_OUT, won
    weights = _shares(playouts.rules, len(rivals))
    for seats, (winning, losing) in zip(([seat], rivals), weights, strict=True):
        cases = [(winning, won | lost)] if winning == losing else [(winning, won), (losing, lost)]
        for weight, plane in _stakes(playouts, seats):
            yield from ((weight * share, plane & lanes) for share, lanes in cases if share)


def mean_payoffs(playouts: Playouts, seat: int, width: int, blocks: int) -> list[float]:
    """The seat's mean result in each block of `width` lanes. An unfinished lane counts as 0."""
    totals = [0.0] * blocks
    for weight, plane in _terms(playouts, seat):
        if weight and plane:
            counts = block_counts(plane, width, blocks)
            totals = [total + weight * count for total, count in zip(totals, counts, strict=True)]
    return [total / width for total in totals]
