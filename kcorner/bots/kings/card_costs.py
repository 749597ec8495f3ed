"""What the cards of a cardset cost, though it doesn't say which of two twins it holds.

Under an entry of `costs` such as "AH: 25", twins cost different amounts. A player who holds both
does best to play the dearer first. So a kind's first bit stands for the card that is kept longest,
and the costs of the bits depend on whose hand it is.
"""

from collections.abc import Sequence
from functools import lru_cache

from kcorner.bots.kings.cardset import KIND, TWIN
from kcorner.core.cards import PACK, Card
from kcorner.games.kings.model import Pile
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.scoring import card_cost
from kcorner.games.kings.views import View

BitCosts = Sequence[float]
"""A cost for each bit of a cardset."""


@lru_cache
def exact_costs(rules: Rules, hand: Pile) -> tuple[int, ...]:
    """Return the cost of each bit, for whatever is left of a hand that draws no more cards."""

    def bit_order(card: Card) -> tuple[int, bool, int]:
        return KIND[card], card not in hand, card_cost(rules, card)

    return tuple(card_cost(rules, card) for card in sorted(PACK, key=bit_order))


def expected_costs(view: View, played: Pile = ()) -> list[BitCosts]:
    """Return the cost of each bit of each seat's hand, once the cards `played` have gone.

    A card that is face down, or yet to be drawn, costs the mean of the unseen cards of its kind.
    """
    rules = view.table.rules
    unseen = view.unseen() if rules.costs else []  # Without that rule, twins cost the same.
    by_seat: list[BitCosts] = []
    for hand in view.hands:
        known = tuple(card for card in hand or () if card not in played)
        costs: list[float] = list(exact_costs(rules, known))
        for card in unseen:
            twin = TWIN[card]
            if twin in known:
                continue
            cost: float = card_cost(rules, card)
            if twin in unseen:
                cost = (cost + card_cost(rules, twin)) / 2
            first_bit = 2 * KIND[card]
            costs[first_bit] = costs[first_bit + 1] = cost
        by_seat.append(costs)
    return by_seat
