"""Rules of thumb that choose which cards to play in a turn. All of it is on tallies."""

from typing import Literal

from kcorner.ai.kings.tally import (
    FIRSTS,
    KINGS,
    bases,
    builds,
    free_sides,
    highest,
    minus,
    plus,
    present,
    wanted,
)

Style = Literal["greedy", "shedding", "brisk", "blocking", "hoarding", "waiting"]
"""Every style but `greedy` goes out when it can, and `waiting` does nothing else."""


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


def _with_strays(laid: int, hand: int, played: int, building: bool) -> int:
    """Give each free side the lowest card that has nothing known to build on."""
    known = plus(laid, hand)
    while free_sides(now := plus(laid, played)):
        strays = bases(known) & ~now & (FIRSTS | now << 1)
        if not strays:
            break
        played = plus(played, present(strays & -strays))
        if building:
            played = plus(played, builds(plus(laid, played), minus(hand, played)))
    return played


def shedding_cards(laid: int, hand: int) -> int:
    """Every build, and low cards into the sides, where they open least to others."""
    return _with_strays(laid, hand, builds(laid, hand), building=True)


def brisk_cards(laid: int, hand: int, passes_cost: bool) -> int:
    """As `shedding_cards`, but keeping the lowest spare build to save the next turn a pass."""
    played = shedding_cards(laid, hand)
    if not passes_cost or played.bit_count() < 2:
        return played
    after = plus(laid, played)
    uppermost = (after ^ laid) & ~(after >> 1 & FIRSTS)
    spares = uppermost & after >> 4 & ~(after << 4)
    return minus(played, present(spares & -spares))


def blocking_cards(laid: int, hand: int) -> int:
    """The kings, and strays to close the sides. Builds stay in hand, where they feed nobody."""
    return _with_strays(laid, hand, hand & KINGS, building=False)


def hoarding_cards(hand: int, empty_side: bool) -> int:
    return hand & -hand if empty_side else 0
