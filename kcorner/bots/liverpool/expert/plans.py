"""Every way that a hand could grow into the contract, with how likely its cards are to come.

A *plan* places each of the contract's melds: a run at some ranks of a suit, or a book at a rank.
Its *holes* are the cards of those melds that the hand has no natural card for.
"""

from typing import NamedTuple

from kcorner.bots.liverpool.expert.faces import (
    ACES,
    HIGH_ACE,
    RANKS,
    SUITS,
    WILD,
    face_at,
    faces_held,
    product_over,
    run_mask,
    sum_over,
)
from kcorner.bots.liverpool.expert.position import Terms, most_jokers

BOOK = SUITS  # A book has this in place of a suit.
_LONGEST_RUN = RANKS
_LONGEST_BOOK = 8
# The search finds the best plans first, and only odd hands have more than these.
_MOST_PARTIAL_PLANS = 250
_MOST_PLANS = 1500
_BITS_A_MELD = 12  # In `Plan.packed_melds`: four each for the suit, the lowest place and the size.


class Placement(NamedTuple):
    """Where one meld could lie."""

    holes: int  # If it had the whole hand to pick from.
    suit: int
    low: int  # The place of a run's lowest card, or a book's rank.
    size: int
    faces: int  # The mask of its cards. A book has all four suits.
    ends: int  # The mask of the faces that would lengthen it.
    # Two runs may not touch, which they do if one's `bottom` is the other's `past_top`.
    bottom: int  # The mask of a run's lowest card, unless that is an ace.
    past_top: int  # The mask of the card above a run's highest, if there is one.


class Plan(NamedTuple):
    """Some or all of the contract's melds, placed, and what that leaves of the hand."""

    holes: int
    natural_holes: int  # The holes that the wild limit keeps jokers out of.
    weight: float  # Roughly the chance that the holes get filled.
    size: int  # The cards in its melds.
    last_choice: int  # The index of the latest meld's placement.
    packed_melds: int  # `melds_of` unpacks them.

    # The rest are masks.
    wanted: int  # Would fill a hole.
    wanted_again: int  # Would still fill a hole after one copy had come.
    left_once: int  # The hand has at least one copy that no meld uses.
    left_twice: int  # The same, for two copies.
    left_thrice: int  # The same, for three copies.
    replaceable: int  # In a book that has more cards to pick from than it needs.
    ends: int  # Would lengthen a meld that is at most one card short.
    bottoms: int  # The `bottom` of each run.
    past_tops: int  # The `past_top` of each run.


class _LaterMelds(NamedTuple):
    """What the melds after the one being placed will need."""

    alike: int  # How many come next that are of its kind and size.
    fewest_holes: int  # In all the others.
    fewest_cards: int
    most_cards: int


def empty_plan(hand: list[int], holes: int, weight: float) -> Plan:
    """Return a plan with no melds, which leaves the whole hand over."""
    return Plan(
        holes=holes,
        natural_holes=0,
        weight=weight,
        size=holes,
        last_choice=0,
        packed_melds=0,
        wanted=0,
        wanted_again=0,
        left_once=faces_held(hand, 1),
        left_twice=faces_held(hand, 2),
        left_thrice=faces_held(hand, 3),
        replaceable=0,
        ends=0,
        bottoms=0,
        past_tops=0,
    )


def melds_of(plan: Plan) -> list[tuple[int, int, int]]:
    """Return the suit, the lowest place and the size of each of the plan's melds."""
    melds = []
    packed = plan.packed_melds
    while packed:
        melds.append(((packed >> 8) & 0xF, (packed >> 4) & 0xF, packed & 0xF))
        packed >>= _BITS_A_MELD
    return melds


def deficit(plan: Plan, jokers: int) -> int:
    """Return how many cards short the plan is, plus the jokers held.

    That is just its holes, unless the wild limit leaves some of the jokers idle.
    """
    if plan.natural_holes:
        return max(plan.holes, plan.natural_holes + jokers)
    return plan.holes


def copies_left(plan: Plan, faces: int) -> int:
    """Return how many cards of the mask's faces the plan leaves over, up to three of each."""
    firsts = plan.left_once & faces
    seconds = plan.left_twice & faces
    thirds = plan.left_thrice & faces
    return firsts.bit_count() + seconds.bit_count() + thirds.bit_count()


def _run_placements(held: int, shortest: int, longest: int) -> list[Placement]:
    """Return every run of those sizes that uses a held face, or every run if none is held."""
    placements = []
    for size in range(longest, shortest - 1, -1):
        for low in range(HIGH_ACE - size + 1, 0, -1):
            high = low + size - 1
            for suit in range(SUITS):
                faces = run_mask(suit, low, size)
                if held and not faces & held:
                    continue
                holes = (faces & ~held).bit_count()
                bottom = 1 << face_at(suit, low) if low > 1 else 0
                past_bottom = 1 << face_at(suit, low - 1) if low > 1 else 0
                past_top = 1 << face_at(suit, high + 1) if high < HIGH_ACE else 0
                ends = past_bottom | past_top
                placements.append(Placement(holes, suit, low, size, faces, ends, bottom, past_top))
    return placements


def _book_placements(start: Plan, shortest: int, longest: int) -> list[Placement]:
    """Return every book of those sizes whose rank is held, or every book if no rank is."""
    held = start.left_once
    placements = []
    for size in range(longest, shortest - 1, -1):
        for place in range(HIGH_ACE, 1, -1):
            rank = face_at(0, place)
            faces = ACES << rank
            if held and not faces & held:
                continue
            holes = max(0, size - copies_left(start, faces))
            placements.append(Placement(holes, BOOK, rank + 1, size, faces, faces, 0, 0))
    return placements


def _fewest_holes_first(placements: list[Placement], most_holes: int) -> list[Placement]:
    """Sort the placements by their holes, keeping the order of equals even under Numba."""
    ordered = []
    for holes in range(most_holes + 1):
        for placement in placements:
            if placement.holes == holes:
                ordered.append(placement)
    return ordered


def _left_after_book(plan: Plan, book: Placement) -> tuple[int, int, int]:
    """Return the plan's three masks of leftovers, once a book has had its pick of them.

    The book takes duplicates first, which leaves the most different faces for other uses.
    """
    once = plan.left_once
    twice = plan.left_twice
    thrice = plan.left_thrice
    for _ in range(book.size):
        if thrice & book.faces:
            choices = thrice & book.faces
            thrice ^= choices & -choices  # That is the lowest of them.
        elif twice & book.faces:
            choices = twice & book.faces
            twice ^= choices & -choices
        else:
            choices = once & book.faces
            once ^= choices & -choices
    return once, twice, thrice


def _add_meld(
    plan: Plan, meld: Placement, choice: int, holes: int, jokers_allowed: int, odds: list[float]
) -> Plan:
    """Return the plan with one more meld, which has that many holes when made from its leftovers.

    `choice` is the index of the placement, and `odds` how likely each face is to come.
    """
    faces = meld.faces
    once = plan.left_once
    twice = plan.left_twice
    thrice = plan.left_thrice
    weight = plan.weight
    wanted = plan.wanted
    wanted_again = plan.wanted_again
    replaceable = plan.replaceable & ~faces
    if meld.suit != BOOK:
        missing = faces & ~once
        weight *= product_over(missing, odds)
        wanted_again |= wanted & missing
        wanted |= missing
        # The run takes one copy of each of its faces.
        once = (once & ~faces) | (twice & faces)
        twice = (twice & ~faces) | (thrice & faces)
        thrice &= ~faces
    elif copies_left(plan, faces) <= meld.size:
        for hole in range(holes):
            weight *= sum_over(faces, odds) / (hole + 1)
        if holes > 0:
            wanted |= faces
        if holes > 1:
            wanted_again |= faces
        # The book takes every card of its rank.
        once &= ~faces
        twice &= ~faces
        thrice &= ~faces
    else:
        replaceable |= once & faces
        once, twice, thrice = _left_after_book(plan, meld)
    packed_meld = meld.suit << 8 | meld.low << 4 | meld.size
    # The fields are given by position, because this is the search's innermost step.
    return Plan(
        plan.holes + holes,
        plan.natural_holes + max(0, holes - jokers_allowed),
        weight,
        plan.size + meld.size,
        choice,
        plan.packed_melds << _BITS_A_MELD | packed_meld,
        wanted,
        wanted_again,
        once,
        twice,
        thrice,
        replaceable,
        plan.ends | meld.ends if holes < 2 else plan.ends,
        plan.bottoms | meld.bottom,
        plan.past_tops | meld.past_top,
    )


def _longest_size(terms: Terms, meld: int) -> int:
    """Return the most cards for the meld at that index. Only a whole contract's melds grow."""
    if not terms.whole:
        return terms.meld_sizes[meld]
    return _LONGEST_RUN if meld < terms.runs else _LONGEST_BOOK


def _is_like_previous(terms: Terms, meld: int) -> bool:
    """Return whether the meld at that index is of the same kind and size as the one before."""
    is_first_of_its_kind = meld == 0 or meld == terms.runs
    return not is_first_of_its_kind and terms.meld_sizes[meld] == terms.meld_sizes[meld - 1]


def _later_melds(terms: Terms, placements: list[list[Placement]], meld: int) -> _LaterMelds:
    alike = 0
    fewest_holes = 0
    fewest_cards = 0
    most_cards = 0
    for later in range(meld + 1, len(placements)):
        if later == meld + alike + 1 and _is_like_previous(terms, later):
            alike += 1
        else:
            fewest_holes += placements[later][0].holes
        fewest_cards += terms.meld_sizes[later]
        most_cards += _longest_size(terms, later)
    return _LaterMelds(alike, fewest_holes, fewest_cards, most_cards)


def _plans_within(
    terms: Terms,
    start: Plan,
    placements: list[list[Placement]],
    size: int,
    most_holes: int,
    odds: list[float],
) -> list[Plan]:
    """Return the plans of `size` cards with at most that many holes, adding a meld at a time."""
    plans = [start]
    for meld, choices in enumerate(placements):
        alike, fewest_holes, fewest_cards, most_cards = _later_melds(terms, placements, meld)
        most_plans = _MOST_PARTIAL_PLANS if fewest_cards else _MOST_PLANS
        # Like melds are placed in one order only, so each has at least the holes of the last.
        keeps_order = _is_like_previous(terms, meld)
        grown: list[Plan] = []
        for plan in plans:
            holes_allowed = most_holes - plan.holes - fewest_holes
            for choice in range(plan.last_choice if keeps_order else 0, len(choices)):
                placement = choices[choice]
                if placement.holes * (1 + alike) > holes_allowed or len(grown) >= most_plans:
                    break
                if not fewest_cards <= size - plan.size - placement.size <= most_cards:
                    continue
                if placement.suit == BOOK:
                    holes = max(0, placement.size - copies_left(plan, placement.faces))
                elif placement.bottom & plan.past_tops or placement.past_top & plan.bottoms:
                    continue
                else:
                    holes = (placement.faces & ~plan.left_once).bit_count()
                if holes + placement.holes * alike <= holes_allowed:
                    jokers_allowed = most_jokers(terms, placement.size)
                    grown.append(_add_meld(plan, placement, choice, holes, jokers_allowed, odds))
        plans = grown
    return plans


def _placements_of_melds(terms: Terms, start: Plan, size: int) -> list[list[Placement]]:
    """Return the placements of each meld, fewest holes first, for a contract of `size` cards."""
    placements: list[list[Placement]] = []
    for meld in range(terms.runs + terms.books):
        if _is_like_previous(terms, meld):
            placements.append(placements[-1])
            continue
        shortest = terms.meld_sizes[meld]
        longest = min(_longest_size(terms, meld), shortest + size - terms.size)
        if meld < terms.runs:
            choices = _run_placements(start.left_once, shortest, longest)
        else:
            choices = _book_placements(start, shortest, longest)
        placements.append(_fewest_holes_first(choices, longest))
    return placements


def best_plans(
    terms: Terms, hand: list[int], size: int, slack: int, odds: list[float]
) -> tuple[int, list[Plan]]:
    """Return the least `deficit` of any plan, and the plans within `slack` of it: at least one.

    A whole contract must come to `size` cards. `odds` says how likely each face is to come.
    """
    start = empty_plan(hand, 0, 1.0)
    most_cards = sum([_longest_size(terms, meld) for meld in range(terms.runs + terms.books)])
    size = max(terms.size, min(size, most_cards))
    jokers = hand[WILD]
    placements = _placements_of_melds(terms, start, size)
    # Start from the fewest holes that a plan could have, and allow more until some are found.
    naturals = sum(hand) - jokers
    fewest_holes = max(size - naturals, sum([choices[0].holes for choices in placements]))
    most_holes = fewest_holes + slack
    while most_holes <= size + jokers + slack:
        plans = _plans_within(terms, start, placements, size, most_holes, odds)
        if not plans:
            most_holes += 1 + slack + most_holes // 8
            continue
        least = min([deficit(plan, jokers) for plan in plans])
        if least + slack <= most_holes:
            return least, [plan for plan in plans if deficit(plan, jokers) <= least + slack]
        most_holes = least + slack
    return size, [empty_plan(hand, size, 1e-6)]
