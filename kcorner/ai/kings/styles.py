"""Rules of thumb that choose which cards to play in a turn. All of it is on tallies."""

from kcorner.ai.kings.tally import (
    KINGS,
    builds,
    can_play,
    fitting,
    free_sides,
    highest,
    kinds,
    minus,
    one,
    plus,
    present,
    wanted,
)


def greedy_cards(laid: int, hand: int) -> int:
    """Every build, and the highest card into each side that comes free."""
    played = 0
    while hand:
        step = hand & wanted(laid)
        if not step:
            if not free_sides(laid):
                break
            step = highest(hand)
        laid, hand, played = plus(laid, step), minus(hand, step), plus(played, step)
    return played


def most_cards(laid: int, hand: int) -> int:
    """As `greedy_cards`, but a side goes to a run that gives it back, or else to the longest."""
    played = builds(laid, hand)
    while (left := minus(hand, played)) and free_sides(now := plus(laid, played)):
        runs = [
            plus(head, builds(plus(now, head), minus(left, head)))
            for head in map(one, kinds(present(left)))
        ]
        played = plus(
            played, max(runs, key=lambda run: (free_sides(plus(now, run)), run.bit_count()))
        )
    return played


def spare_card(laid: int, played: int) -> int:
    """The lowest of these cards that could wait for the next turn, or 0.

    It must build on the others, and neither free a side nor be a king.
    """
    sides = free_sides(plus(laid, played))
    for card in map(one, reversed([*kinds(present(played & ~KINGS))])):
        rest = minus(played, card)
        after = plus(laid, rest)
        if rest and card & wanted(after) and free_sides(after) == sides and can_play(laid, rest):
            return card
    return 0


def brisk_cards(laid: int, hand: int, passes_cost: bool) -> int:
    """All that can go, but for one card to spare the next turn a pass."""
    played = most_cards(laid, hand)
    return minus(played, spare_card(laid, played)) if passes_cost else played


def sparing_cards(laid: int, hand: int) -> int:
    """The kings, or else the lowest card that fits, which opens the least to others."""
    fits = fitting(laid, hand)
    return hand & KINGS or fits & -fits
