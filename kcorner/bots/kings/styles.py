"""Styles of play: rules of thumb that choose which cards to play in a turn, on cardsets.

A *build* is a card played on a pile or in a corner. A *stray* is a card with nothing to build on,
either laid or in the hand, so it can only go on a free side. A *spare* is a build that nothing else
in the turn depends on, which can be kept to play next turn in place of a pass.

    greedy      Every build, and its highest card on each free side
    shedding    Every build, and its lowest stray on each free side
    brisk       The same, but it keeps a spare where a pass costs something
    blocking    Kings, the lowest builds, and strays
    hoarding    Only its lowest card, on a side that is already empty
    waiting     Only aces

Every style but `greedy` goes out when it can. `policies` has the same styles for many deals at
once, and a test holds the two together.
"""

from typing import Literal

from kcorner.bots.kings.cardset import (
    ACES,
    ALL_CARDS,
    FIRST_COPIES,
    KINGS,
    RANK_BITS,
    CardSet,
    all_builds,
    bases,
    can_play,
    distinct,
    free_sides,
    highest,
    lowest,
    minus,
    open_places,
    playable_kinds,
    plus,
)
from kcorner.games.kings.presets import Rules

Style = Literal["greedy", "shedding", "brisk", "blocking", "hoarding", "waiting"]

MUST_PLAY_STYLES: tuple[Style, ...] = ("greedy", "shedding", "brisk")
"""The styles that `must_play` allows: with no spare kept, they leave no card that fits."""

LOW_CARDS = (1 << 3 * RANK_BITS) - 1  # Aces, twos and threes.


def spares_pay(rules: Rules) -> bool:
    """Return whether keeping a spare is allowed, and would save the cost of a pass."""
    return rules.pass_cost > 0 and not rules.must_play


def cards_for(
    style: Style, laid: CardSet, hand: CardSet, empty_side: bool, may_keep_spare: bool
) -> CardSet:
    """Return the cards that a style plays this turn. `empty_side` says if a side is empty now."""
    if style == "greedy":
        return greedy_cards(laid, hand)
    if can_play(laid, hand):
        return hand
    if style == "shedding":
        return shedding_cards(laid, hand)
    if style == "brisk":
        return brisk_cards(laid, hand, may_keep_spare)
    if style == "blocking":
        return blocking_cards(laid, hand)
    if style == "waiting":
        return waiting_cards(laid, hand)
    return lowest(hand) if empty_side else 0


def greedy_cards(laid: CardSet, hand: CardSet) -> CardSet:
    """Return every build, and the highest card left for each side that comes free."""
    played = 0
    while hand:
        cards = hand & open_places(laid)
        if not cards:
            if not free_sides(laid):
                break
            cards = highest(hand)
        laid = plus(laid, cards)
        hand = minus(hand, cards)
        played = plus(played, cards)
    return played


def shedding_cards(laid: CardSet, hand: CardSet) -> CardSet:
    """Return every build, and low strays for the free sides, where they open least to others."""
    return _builds_and_strays(laid, hand, ALL_CARDS)


def brisk_cards(laid: CardSet, hand: CardSet, may_keep_spare: bool) -> CardSet:
    """Return the `shedding_cards`, less the lowest spare if one may be kept."""
    played = shedding_cards(laid, hand)
    if not may_keep_spare or played.bit_count() < 2:
        return played
    after = plus(laid, played)
    covered_first_copies = after >> 1 & FIRST_COPIES
    last_of_their_kind = (after ^ laid) & ~covered_first_copies
    built = after >> RANK_BITS
    built_on = after << RANK_BITS
    spares = last_of_their_kind & built & ~built_on
    return minus(played, distinct(lowest(spares)))


def blocking_cards(laid: CardSet, hand: CardSet) -> CardSet:
    """Return kings, low builds and strays. Other builds stay in hand, where they help nobody."""
    return _builds_and_strays(laid, hand, KINGS | LOW_CARDS)


def waiting_cards(laid: CardSet, hand: CardSet) -> CardSet:
    """Return the aces that fit, since nothing can be built on an ace."""
    return all_builds(laid, hand & ACES)


def safest_card(laid: CardSet, hand: CardSet) -> CardSet:
    """Return the card that a careful player gives up when it may not pass, or 0 for a pile move.

    Each run that a player holds is a gap that costs the others a side. So the card comes from
    the middle of a run, or else from one end, and a card that stands alone goes last.
    """
    fits = playable_kinds(laid, hand)
    builds = hand & open_places(laid)
    run_tops = distinct(hand & ~(hand >> RANK_BITS))
    run_bottoms = distinct(hand & ~(hand << RANK_BITS | ACES))
    preferences = (fits & ~run_tops & ~run_bottoms, builds & ~run_bottoms, fits & ~run_tops, builds)
    for cards in preferences:
        if cards:
            return lowest(cards)
    return 0


def _builds_and_strays(laid: CardSet, hand: CardSet, willing: CardSet) -> CardSet:
    """Return the builds among the `willing` cards, and the lowest stray for each free side."""
    all_bases = bases(plus(laid, hand))
    played = 0
    while True:
        built = all_builds(plus(laid, played), minus(hand, played) & willing)
        played = plus(played, built)
        after = plus(laid, played)
        next_copies = FIRST_COPIES | after << 1  # A second copy counts once the first is laid.
        strays = all_bases & ~after & next_copies
        if not (strays and free_sides(after)):
            return played
        played = plus(played, distinct(lowest(strays)))
