"""The tables of wordings, and what their measures have in common."""

from collections import Counter

from tests.bots.liverpool.advised import less

REASONS = {}
DRAWBACKS = {}
"""What a reason says that it outweighs. Each returns whether that speaks for the other move."""
NO_DIFFERENCE = {}
"""What is said when there is no choice, or no fact to give. Each returns whether that is so."""

SIGN = "(a rival nearly out|a rival down|the stock low)"


def says(wording, table=REASONS):
    return lambda measure: table.update({wording: measure})


def higher(figures, said=None):
    """Return two figures, unless they aren't those that were said."""
    return (said is None or tuple(figures) == said) and tuple(figures)


def lower(figures, said=None):
    return higher(figures, said) and tuple(-figure for figure in figures)


def held_either_way(good, other):
    """Return the cards that are held whichever of the two is chosen."""
    return less(good.left, other.card) if good.discarding else good.hand


def goes_with(good, other, partners):
    """Return whether the kept card, or the one on offer, goes with those of the hand, if any."""
    if partners is None:
        return True
    held = Counter(partners) <= Counter(held_either_way(good, other))
    return held and good.could_meld(other.card, *partners)


def is_a_sign(good, sign):
    table = good.table
    held = [len(good.state.hands[seat]) for seat in set(table.owners) - {good.seat}]
    last_laps = table.remade == table.rules.remakes and len(good.state.stock) <= 5 * table.seats
    return {
        None: True,
        "a rival nearly out": any(cards <= 3 for cards in held),
        "a rival down": bool(held),
        "the stock low": last_laps,
    }[sign]
