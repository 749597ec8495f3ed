"""What the loser of a solved ending pays, when the winner wants most and the loser least.

It is an alpha-beta search over the turns that don't change who wins. The winner never risks the win
for a bigger one, and takes a way out as soon as there is one.
"""

from collections.abc import Iterator, Sequence

from kcorner.bots.kings.cardset import CardSet
from kcorner.bots.kings.move_generation import TurnState, possible_turns
from kcorner.bots.kings.solver import NOT_A_PASS, Position, Solver, goes_out
from kcorner.games.kings.presets import Rules

# Every amount lies strictly between these.
BELOW_ANY = -1
ABOVE_ANY = 10**9


class Stakes:
    """Finds the *amount* of a position: the cost of the loser's last cards and the passes to come.

    Throughout, `winning` says whether the player to move is the one who wins. `low` and `high` are
    the alpha-beta window: a result between them is exact, and any other is only a bound. The
    methods raise OutOfReach when the solver's budget runs out.

    `costs` is the `card_costs.exact_costs` of the loser's hand.
    """

    def __init__(self, solver: Solver, rules: Rules, costs: Sequence[int]) -> None:
        self._solver = solver
        self._losers_pass = rules.pass_cost
        # The winner gains by its own passes only where whole pools are counted.
        self._winners_pass = rules.pass_cost if rules.scoring == "pools" else 0
        self._cards_by_cost: dict[int, CardSet] = {}
        for bit, cost in enumerate(costs):
            self._cards_by_cost[cost] = self._cards_by_cost.get(cost, 0) | (1 << bit)
        self._bounds: dict[Position, tuple[int, int]] = {}  # The least and most that it can be.

    def cost(self, hand: CardSet) -> int:
        """Return what the cards cost the loser, if it is left with them."""
        return sum(cost * (hand & cards).bit_count() for cost, cards in self._cards_by_cost.items())

    def options(self, position: Position, winning: bool) -> Iterator[TurnState]:
        """Yield the winner's turns that keep the win, or all the loser's, cheapest hand first."""
        solver = self._solver
        if winning:
            yield from solver.winning_turns(position)
            return

        def cost_left(state: TurnState) -> int:
            _, hand, _ = state
            return self.cost(hand)

        turns = possible_turns(solver.generator, position.state, solver.budget.spend)
        yield from sorted(turns, key=cost_left)
        if solver.may_end(position):
            yield position.state

    def amount_after(
        self,
        position: Position,
        state: TurnState,
        winning: bool,
        low: int = BELOW_ANY,
        high: int = ABOVE_ANY,
    ) -> int:
        """Return the amount if this turn ends in that state, with its own cost if it is a pass."""
        paid = 0
        if state == position.state and position.idle != NOT_A_PASS:
            paid = self._winners_pass if winning else self._losers_pass
        return paid + self._amount(position.after(state), not winning, low - paid, high - paid)

    def _amount(self, position: Position, winning: bool, low: int, high: int) -> int:
        """Return the amount with best play on both sides."""
        if winning and goes_out(position.laid, position.hand, position.other):
            return self.cost(position.other)
        least, most = self._bounds.get(position, (0, ABOVE_ANY))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        self._solver.budget.spend()
        best = BELOW_ANY if winning else ABOVE_ANY
        for state in self.options(position, winning):
            if winning:
                best = max(best, self.amount_after(position, state, winning, max(low, best), high))
                if best >= high:
                    break
            else:
                best = min(best, self.amount_after(position, state, winning, low, min(high, best)))
                if best <= low:
                    break
        if best > low:
            least = best
        if best < high:
            most = best
        self._bounds[position] = least, most
        return best
