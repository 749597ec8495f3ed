"""Rules of thumb that choose which cards to play in a turn. All of it is on cardsets."""

from typing import Literal

from kcorner.bots.kings.cardset import (
    EVERY,
    FIRSTS,
    KINGS,
    bases,
    builds,
    can_play,
    fitting,
    free_sides,
    highest,
    minus,
    plus,
    present,
    wanted,
)
from kcorner.games.kings.presets import Rules

Style = Literal["greedy", "shedding", "brisk", "blocking", "hoarding", "waiting"]
"""Every style but `greedy` goes out when it can."""

FORTHRIGHT: tuple[Style, ...] = ("greedy", "shedding", "brisk")
"""The styles that leave no card that fits, once they keep no spare, and so suit `must_play`."""

ACES = (1 << 4) - 1
LOW = (1 << 12) - 1  # Aces, twos and threes.


def spares_pay(rules: Rules) -> bool:
    """Whether a card may be kept back, and would save a chip for a pass."""
    return rules.pass_cost > 0 and not rules.must_play


def greedy_cards(laid: int, hand: int) -> int:
    """Every build, and the highest card into each side that comes free."""
    played = 0
    while hand:
        step = hand & wanted(laid)
        if not step:
            if not free_sides(laid):
                break
            step = highest(hand)
        laid = plus(laid, step)
        hand = minus(hand, step)
        played = plus(played, step)
    return played


def _with_strays(laid: int, hand: int, buildable: int) -> int:
    """Build what is `buildable`, and give each free side the lowest stray.

    A stray is a card with nothing to build on, either laid or in the hand.
    """
    known = plus(laid, hand)
    played = 0
    while True:
        played = plus(played, builds(plus(laid, played), minus(hand, played) & buildable))
        now = plus(laid, played)
        strays = bases(known) & ~now & (FIRSTS | now << 1)
        if not (strays and free_sides(now)):
            return played
        played = plus(played, present(strays & -strays))


def shedding_cards(laid: int, hand: int) -> int:
    """Every build, and low cards into the sides, where they open least to others."""
    return _with_strays(laid, hand, EVERY)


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
    """Kings, the lowest builds, and strays. Other builds stay in hand, where they feed nobody."""
    return _with_strays(laid, hand, KINGS | LOW)


def waiting_cards(laid: int, hand: int) -> int:
    """Only aces, on which nothing goes."""
    return builds(laid, hand & ACES)


def least_card(laid: int, hand: int) -> int:
    """What a careful player gives up when it may not pass, or 0 for a pile move.

    Each run that a player holds is a gap that costs the others a side. So the card comes from
    within a run, or from its end, and a card that stands alone goes last.
    """
    fits = fitting(laid, hand)
    built = hand & wanted(laid)
    tops = present(hand & ~(hand >> 4))
    bottoms = present(hand & ~(hand << 4 | ACES))
    choice = fits & ~tops & ~bottoms or built & ~bottoms or fits & ~tops or built
    return choice & -choice


def cards_for(style: Style, laid: int, hand: int, empty_side: bool, passes_cost: bool) -> int:
    if style == "greedy":
        return greedy_cards(laid, hand)
    if can_play(laid, hand):
        return hand
    if style in ("shedding", "brisk"):
        return brisk_cards(laid, hand, passes_cost and style == "brisk")
    if style == "blocking":
        return blocking_cards(laid, hand)
    if style == "waiting":
        return waiting_cards(laid, hand)
    return hand & -hand if empty_side else 0
