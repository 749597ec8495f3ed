"""What the loser of a solved ending pays, when the winner wants most and the loser least.

The winner never risks the win for it, and takes a way out as soon as there is one.
"""

from collections.abc import Callable, Iterator

from kcorner.bots.kings.cardset import KIND, one
from kcorner.bots.kings.solver import MOVED, Position, Solver, goes_out
from kcorner.bots.kings.steps import Step, turns
from kcorner.core.cards import PACK
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.scoring import card_cost

UNBOUNDED = 10**9


def pricer(rules: Rules) -> Callable[[int], int]:
    """What a cardset costs the player who is left with it."""
    by_cost: dict[int, int] = {}
    for card in PACK:
        cost = card_cost(rules, card)
        by_cost[cost] = by_cost.get(cost, 0) | 3 * one(KIND[card])
    return lambda hand: sum(cost * (hand & cards).bit_count() for cost, cards in by_cost.items())


class Stakes:
    """Amounts are for the loser's last cards and the passes still to come. Raises OutOfReach."""

    def __init__(self, solver: Solver, rules: Rules) -> None:
        self._solver = solver
        self.matter = rules.scoring not in ("corners", "wins")
        self.cost = pricer(rules)
        # Only where whole pools are counted does the winner gain by its own passes.
        self._pass_cost = {
            False: rules.pass_cost,
            True: rules.pass_cost * (rules.scoring == "pools"),
        }
        self._bounds: dict[Position, tuple[int, int]] = {}

    def options(self, position: Position, winning: bool) -> Iterator[Step]:
        """The winner's turns that keep the win, or all the loser's, the cheapest hand first."""
        solver = self._solver
        if winning:
            yield from solver.winning_turns(position)
            return
        moves = turns(solver.stepper, position.step, solver.effort.spend)
        yield from sorted(moves, key=lambda step: self.cost(step[1]))
        if solver.may_end(position):
            yield position.step

    def after(
        self, position: Position, step: Step, winning: bool, low: int = -1, high: int = UNBOUNDED
    ) -> int:
        """The amount once that turn is played. At `low`, `high` or beyond, it is only a bound."""
        passed = step == position.step and position.idle != MOVED
        paid = self._pass_cost[winning] if passed else 0
        return paid + self.amount(position.after(step), not winning, low - paid, high - paid)

    def amount(
        self, position: Position, winning: bool, low: int = -1, high: int = UNBOUNDED
    ) -> int:
        """`winning` says whether the player to move is the one who wins."""
        if winning and goes_out(position.laid, position.hand, position.other):
            return self.cost(position.other)
        least, most = self._bounds.get(position, (0, UNBOUNDED))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        self._solver.effort.spend()
        best = -1 if winning else UNBOUNDED
        for step in self.options(position, winning):
            if winning:
                best = max(best, self.after(position, step, winning, max(low, best), high))
            else:
                best = min(best, self.after(position, step, winning, low, min(high, best)))
            if best >= high if winning else best <= low:
                break
        self._bounds[position] = (best if best > low else least, best if best < high else most)
        return best
