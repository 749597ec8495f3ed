"""Why a hint discards one card: choosing the other discard to set it against."""

from kcorner.bots.liverpool.differences import discards_by_value
from kcorner.bots.liverpool.reasons.comparing import Comparison
from kcorner.bots.liverpool.reasons.facts import Facts
from kcorner.bots.liverpool.reasons.ranking import UNEXPLAINED, Reason
from kcorner.core.cards import Card
from kcorner.games.liverpool.model import naturals_in


def for_discarding(facts: Facts, card: Card) -> Reason:
    """Return a hint's reason for a discard, which sets it against the likeliest other choice."""
    if set(facts.hand) == {card}:
        return Reason("you have no other card to discard")
    spares = _spare_cards(facts)
    if not facts.down and spares == [card] and facts.prospects(facts.hand).search_finished:
        return Reason(f"{card} is the only card that can go without setting you back")
    others = _alternatives(facts, card)
    # A card that is needed is a poor thing to compare with, so the spare ones are tried first.
    likely = [other for other in others if other in spares]
    needed = [other for other in others if other not in spares]
    if likely and card not in spares:  # Only a spare card shows up what this one gives away.
        return _against(facts, card, likely) or Comparison(facts, card, likely[0]).judgement()
    return _against(facts, card, likely) or _against(facts, card, needed) or Reason(UNEXPLAINED)


def _against(facts: Facts, card: Card, others: list[Card]) -> Reason | None:
    """Return the best reason to discard the card and not one of those others, if there is any."""
    comparisons = {other: Comparison(facts, card, other) for other in others}
    for only_leads in (True, False):
        for comparison in comparisons.values():
            if reason := comparison.reason(only_leads):
                return reason
    for other, comparison in comparisons.items():
        if comparison.is_even():
            return Reason(f"there is little to choose between {card} and {other}")
    return None


def _spare_cards(facts: Facts) -> list[Card]:
    """Return the natural cards that could be discarded with no setback."""
    if facts.down:
        return sorted(set(naturals_in(facts.stuck_cards)))
    naturals = set(naturals_in(facts.hand))
    return sorted(filter(facts.prospects(facts.hand).can_spare, naturals))


def _alternatives(facts: Facts, card: Card) -> list[Card]:
    """Return the other discards, in the order that a player would think of them.

    Any that would shed more points come first, and the rest go by `expert`'s values.
    """
    others = [other for other in discards_by_value(facts.view) if other != card]

    def extra_points(other: Card) -> int:
        return max(0, facts.cost(other) - facts.cost(card))

    return sorted(others, key=extra_points, reverse=True)
