"""Going down and laying off on the compact table. It leaves out extra melds and swaps in books."""

from kcorner.bots.liverpool.expert.faces import (
    ACES,
    FACES,
    HIGH_ACE,
    WILD,
    face_at,
    held_over,
    run_mask,
)
from kcorner.bots.liverpool.expert.plans import BOOK, Plan, melds_of
from kcorner.bots.liverpool.expert.position import Run, Terms

BOOKS = 0
SWAPS = 1
"""The two masks of a `faces` list: what goes on a book, and what a joker in a run stands for."""
_WAYS_WEIGHED = 8


def _extend(hand: list[int], runs: list[Run], gap: int) -> bool:
    """Lay one natural card on a run, with that many jokers on the way to it."""
    for at, (suit, low, high) in enumerate(runs):
        for place in (high + 1 + gap, low - 1 - gap):
            if 1 <= place <= HIGH_ACE and hand[face_at(suit, place)]:
                hand[face_at(suit, place)] -= 1
                hand[WILD] -= gap
                runs[at] = Run(suit, min(low, place), max(high, place))
                return True
    return False


def _pad(hand: list[int], runs: list[Run], faces: list[int], swaps: bool) -> None:
    """Lay the jokers off: on a book if there is one."""
    if faces[BOOKS]:
        hand[WILD] = 0
    for at in range(len(runs)):
        while hand[WILD] and runs[at].high - runs[at].low < HIGH_ACE - 1:
            suit, low, high = runs[at]
            place = high + 1 if high < HIGH_ACE else low - 1
            runs[at] = Run(suit, min(low, place), max(high, place))
            faces[SWAPS] |= swaps << face_at(suit, place)
            hand[WILD] -= 1


def lay_off(hand: list[int], runs: list[Run], faces: list[int], swaps: bool, kept: int) -> None:
    """As much as will go, changing all three lists. Up to `kept` jokers that only pad are kept."""
    own = hand[WILD]
    for face in range(WILD):
        if hand[face] and faces[SWAPS] >> face & 1:
            hand[face] -= 1
            hand[WILD] += 1
            faces[SWAPS] &= ~(1 << face)
    while _extend(hand, runs, 0):
        pass
    for face in range(WILD):
        if faces[BOOKS] >> face & 1:
            hand[face] = 0
    gap = 0
    while gap <= hand[WILD]:
        gap = 0 if _extend(hand, runs, gap) else gap + 1
    kept = min(kept, own, hand[WILD])
    hand[WILD] -= kept
    _pad(hand, runs, faces, swaps)
    hand[WILD] += kept


def _table(plan: Plan, hand: list[int], runs: list[Run], faces: list[int], swaps: bool) -> None:
    held = held_over(hand, 0)
    for suit, low, size in melds_of(plan):
        if suit == BOOK:
            faces[BOOKS] |= ACES << low - 1
        else:
            runs.append(Run(suit, low, low + size - 1))
            faces[SWAPS] |= run_mask(suit, low, size) & ~held if swaps else 0
    for face in range(WILD):
        left = (plan.once >> face & 1) + (plan.twice >> face & 1) + (plan.thrice >> face & 1)
        hand[face] = left + max(0, hand[face] - 3)
    hand[WILD] -= plan.holes


def go_down(
    terms: Terms,
    plans: list[Plan],
    costs: list[float],
    hand: list[int],
    runs: list[Run],
    faces: list[int],
) -> None:
    """By whichever of the plans leaves least that can't be laid off."""
    best = plans[0]
    least = 1e9
    for plan in plans[:_WAYS_WEIGHED]:
        left = hand.copy()
        tried_runs = runs.copy()
        tried_faces = faces.copy()
        _table(plan, left, tried_runs, tried_faces, terms.swaps)
        lay_off(left, tried_runs, tried_faces, terms.swaps, 0)
        burden = sum([left[face] * (100 + costs[face]) for face in range(FACES)])
        if burden < least:
            best = plan
            least = burden
    own_runs = runs[:0]
    own_faces = [0, 0]
    _table(best, hand, own_runs, own_faces, terms.swaps)
    if terms.long_melds and not terms.lay_at_once:
        lay_off(hand, own_runs, own_faces, False, hand[WILD])
    runs.extend(own_runs)
    faces[BOOKS] |= own_faces[BOOKS]
    faces[SWAPS] |= own_faces[SWAPS]
