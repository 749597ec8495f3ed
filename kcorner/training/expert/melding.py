"""Going down and laying off on the compact table. It leaves out extra melds and swaps in books."""

from typing import NamedTuple

from kcorner.bots.liverpool.expert.faces import (
    ACES,
    FACES,
    HIGH_ACE,
    WILD,
    face_at,
    faces_held,
    has_face,
    run_mask,
)
from kcorner.bots.liverpool.expert.plans import BOOK, Plan, copies_left, melds_of
from kcorner.bots.liverpool.expert.position import Run, Terms

BOOKS, SWAPS = range(2)  # The entries of `Melds.masks`.
_PLANS_COMPARED = 8


class Melds(NamedTuple):
    """Tabled melds. The lists are changed in place."""

    runs: list[Run]
    masks: list[int]  # The faces that go on a book, and those that a joker in a run stands for.


def no_melds() -> Melds:
    runs = [Run(0, 0, 0)][:0]  # Numba can't tell the type of a plain empty list.
    return Melds(runs, [0, 0])


def copy_melds(melds: Melds) -> Melds:
    return Melds(melds.runs.copy(), melds.masks.copy())


def _extend_a_run(hand: list[int], runs: list[Run], jokers: int) -> bool:
    """Lay one natural card on a run, beyond that many jokers. Return False if none fits."""
    for index, (suit, low, high) in enumerate(runs):
        for place in (high + 1 + jokers, low - 1 - jokers):
            if 1 <= place <= HIGH_ACE and hand[face_at(suit, place)]:
                hand[face_at(suit, place)] -= 1
                hand[WILD] -= jokers
                runs[index] = Run(suit, min(low, place), max(high, place))
                return True
    return False


def _lay_off_jokers(hand: list[int], melds: Melds, swaps: bool) -> None:
    """Lay the hand's jokers on a book if there is one, and otherwise at the ends of runs."""
    if melds.masks[BOOKS]:
        hand[WILD] = 0
    runs = melds.runs
    for index in range(len(runs)):
        while hand[WILD] and runs[index].high - runs[index].low < HIGH_ACE - 1:
            suit, low, high = runs[index]
            place = high + 1 if high < HIGH_ACE else low - 1
            runs[index] = Run(suit, min(low, place), max(high, place))
            if swaps:
                melds.masks[SWAPS] |= 1 << face_at(suit, place)
            hand[WILD] -= 1


def lay_off(hand: list[int], melds: Melds, swaps: bool, jokers_to_keep: int) -> None:
    """Move all that will go from the hand to the melds.

    Up to `jokers_to_keep` of the hand's own jokers stay in it, if they bridge no gap.
    """
    own_jokers = hand[WILD]
    for face in range(WILD):
        if hand[face] and has_face(melds.masks[SWAPS], face):
            hand[face] -= 1
            hand[WILD] += 1
            melds.masks[SWAPS] &= ~(1 << face)
    while _extend_a_run(hand, melds.runs, 0):
        pass
    for face in range(WILD):
        if has_face(melds.masks[BOOKS], face):
            hand[face] = 0
    # Bridge the narrowest gaps first.
    gap = 0
    while gap <= hand[WILD]:
        gap = 0 if _extend_a_run(hand, melds.runs, gap) else gap + 1
    kept = min(jokers_to_keep, own_jokers, hand[WILD])
    hand[WILD] -= kept
    _lay_off_jokers(hand, melds, swaps)
    hand[WILD] += kept


def _table_plan(plan: Plan, hand: list[int], melds: Melds, swaps: bool) -> None:
    """Move the plan's cards from the hand to new melds, with jokers in its holes."""
    held = faces_held(hand, 1)
    for suit, low, size in melds_of(plan):
        if suit == BOOK:
            melds.masks[BOOKS] |= ACES << (low - 1)
            continue
        melds.runs.append(Run(suit, low, low + size - 1))
        if swaps:
            melds.masks[SWAPS] |= run_mask(suit, low, size) & ~held
    for face in range(WILD):
        uncounted = max(0, hand[face] - 3)  # A plan knows of only three copies.
        hand[face] = copies_left(plan, 1 << face) + uncounted
    hand[WILD] -= plan.holes


def _burden_after(
    plan: Plan, hand: list[int], melds: Melds, costs: list[float], swaps: bool
) -> float:
    """Score what the plan would leave stuck in the hand: by its cards, and then by their points."""
    left = hand.copy()
    trial = copy_melds(melds)
    _table_plan(plan, left, trial, swaps)
    lay_off(left, trial, swaps, 0)
    return sum([left[face] * (100 + costs[face]) for face in range(FACES)])


def go_down(
    terms: Terms, plans: list[Plan], costs: list[float], hand: list[int], melds: Melds
) -> None:
    """Table whichever of the plans leaves least that can't be laid off."""
    compared = plans[:_PLANS_COMPARED]
    burdens = [_burden_after(plan, hand, melds, costs, terms.swaps) for plan in compared]
    best = compared[burdens.index(min(burdens))]
    own = no_melds()
    _table_plan(best, hand, own, terms.swaps)
    if terms.long_melds and not terms.lay_at_once:
        lay_off(hand, own, False, hand[WILD])  # This lengthens its own melds as they go down.
    melds.runs.extend(own.runs)
    melds.masks[BOOKS] |= own.masks[BOOKS]
    melds.masks[SWAPS] |= own.masks[SWAPS]
