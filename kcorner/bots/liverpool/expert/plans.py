"""Every way that a hand could grow into the contract, with how likely its cards are to come."""

from typing import NamedTuple

from kcorner.bots.liverpool.expert.faces import (
    ACES,
    HIGH_ACE,
    RANKS,
    SUITS,
    WILD,
    face_at,
    held_over,
    product,
    run_mask,
    total,
)
from kcorner.bots.liverpool.expert.position import Terms, most_jokers

BOOK = SUITS  # In place of a suit.
_LONGEST_RUN = RANKS
_LONGEST_BOOK = 8
_MOST_STARTS, _MOST_PLANS = 250, 1500  # The best come first, and only odd hands have more.
_CODE_BITS = 12


class Spot(NamedTuple):
    """Where a meld could lie, and the `holes` that it would have with the whole hand to pick from.

    `ends` are the faces that would lengthen it. A run touches one whose `first` is its `next`.
    """

    holes: int
    suit: int
    low: int
    size: int
    mask: int
    ends: int
    first: int
    next: int


class Plan(NamedTuple):
    """A spot for each meld so far. `wanted` would fill a hole, and `weight` is how likely that is.

    `again` would still be wanted after one had come. The cards left over are in three masks, one
    for each copy. `spare` has those too that a book could do without. `over` counts the holes that
    the wild limit keeps jokers out of.
    """

    holes: int
    over: int
    weight: float
    wanted: int
    again: int
    once: int
    twice: int
    thrice: int
    spare: int
    ends: int
    firsts: int
    nexts: int
    size: int
    last: int  # Which spot was taken last, so that like melds come in only one order.
    code: int


def no_melds(hand: list[int], holes: int, weight: float) -> Plan:
    once = held_over(hand, 0)
    twice = held_over(hand, 1)
    thrice = held_over(hand, 2)
    return Plan(holes, 0, weight, 0, 0, once, twice, thrice, 0, 0, 0, 0, holes, 0, 0)


def melds_of(plan: Plan) -> list[tuple[int, int, int]]:
    """The suit, the lowest place and the size of each."""
    melds = []
    code = plan.code
    while code:
        melds.append((code >> 8 & 15, code >> 4 & 15, code & 15))
        code >>= _CODE_BITS
    return melds


def lack(plan: Plan, jokers: int) -> int:
    """Its holes, counted so that taking the jokers away gives the cards that it is short."""
    return max(plan.holes, plan.over + jokers) if plan.over else plan.holes


def _run_spots(held: int, least: int, most: int) -> list[Spot]:
    spots = []
    for size in range(most, least - 1, -1):
        for low in range(HIGH_ACE - size + 1, 0, -1):
            for suit in range(SUITS):
                mask = run_mask(suit, low, size)
                high = low + size - 1
                if mask & held or not held:
                    under = 1 << face_at(suit, low - 1) if low > 1 else 0
                    over = 1 << face_at(suit, high + 1) if high < HIGH_ACE else 0
                    first = 1 << face_at(suit, low) if under else 0
                    holes = (mask & ~held).bit_count()
                    spots.append(Spot(holes, suit, low, size, mask, under | over, first, over))
    return spots


def _book_spots(start: Plan, least: int, most: int) -> list[Spot]:
    spots = []
    for size in range(most, least - 1, -1):
        for place in range(HIGH_ACE, 1, -1):
            rank = face_at(0, place)
            mask = ACES << rank
            if mask & start.once or not start.once:
                holes = max(0, size - _copies(start, mask))
                spots.append(Spot(holes, BOOK, rank + 1, size, mask, mask, 0, 0))
    return spots


def _best_first(spots: list[Spot], most: int) -> list[Spot]:
    return [spot for holes in range(most + 1) for spot in spots if spot.holes == holes]


def _copies(plan: Plan, mask: int) -> int:
    once = plan.once & mask
    twice = plan.twice & mask
    thrice = plan.thrice & mask
    return once.bit_count() + twice.bit_count() + thrice.bit_count()


def _with(plan: Plan, spot: Spot, at: int, holes: int, wild: int, odds: list[float]) -> Plan:
    """The plan with one more meld, which may hold `wild` jokers."""
    mask = spot.mask
    once = plan.once
    twice = plan.twice
    thrice = plan.thrice
    weight = plan.weight
    wanted = plan.wanted
    again = plan.again
    spare = plan.spare & ~mask
    if spot.suit != BOOK:
        weight *= product(mask & ~once, odds)
        again |= wanted & mask & ~once
        wanted |= mask & ~once
        once = once & ~mask | twice & mask
        twice = twice & ~mask | thrice & mask
        thrice = thrice & ~mask
    elif _copies(plan, mask) <= spot.size:
        for hole in range(holes):
            weight *= total(mask, odds) / (hole + 1)
        wanted |= mask if holes else 0
        again |= mask if holes > 1 else 0
        once = once & ~mask
        twice = twice & ~mask
        thrice = thrice & ~mask
    else:
        spare |= once & mask
        for _ in range(spot.size):
            copies = thrice & mask or twice & mask or once & mask
            card = copies & -copies
            if thrice & card:
                thrice ^= card
            elif twice & card:
                twice ^= card
            else:
                once ^= card
    return Plan(
        plan.holes + holes,
        plan.over + max(0, holes - wild),
        weight,
        wanted,
        again,
        once,
        twice,
        thrice,
        spare,
        plan.ends | spot.ends if holes < 2 else plan.ends,
        plan.firsts | spot.first,
        plan.nexts | spot.next,
        plan.size + spot.size,
        at,
        plan.code << _CODE_BITS | spot.suit << 8 | spot.low << 4 | spot.size,
    )


def _longest(terms: Terms, meld: int) -> int:
    if not terms.whole:
        return terms.sizes[meld]
    return _LONGEST_RUN if meld < terms.runs else _LONGEST_BOOK


def _is_like_the_last(terms: Terms, meld: int) -> bool:
    return 0 < meld != terms.runs and terms.sizes[meld] == terms.sizes[meld - 1]


def _within(
    terms: Terms, start: Plan, spots: list[list[Spot]], size: int, limit: int, odds: list[float]
) -> list[Plan]:
    """The plans of `size` cards that have at most `limit` holes."""
    plans = [start]
    for meld in range(terms.melds):
        alike, others, least, room = 1, 0, 0, 0  # Of the melds still to come.
        for later in range(meld + 1, terms.melds):
            if alike == later - meld and _is_like_the_last(terms, later):
                alike += 1
            else:
                others += spots[later][0].holes
            least = least + terms.sizes[later]
            room = room + _longest(terms, later)
        choices = spots[meld]
        in_order = _is_like_the_last(terms, meld)
        most = _MOST_STARTS if least else _MOST_PLANS
        grown: list[Plan] = []
        for plan in plans:
            allowed = limit - plan.holes - others
            for at in range(plan.last if in_order else 0, len(choices)):
                spot = choices[at]
                if spot.holes * alike > allowed or len(grown) >= most:
                    break
                if not least <= size - plan.size - spot.size <= room:
                    continue
                if spot.suit == BOOK:
                    holes = max(0, spot.size - _copies(plan, spot.mask))
                elif spot.first & plan.nexts or spot.next & plan.firsts:
                    continue
                else:
                    holes = (spot.mask & ~plan.once).bit_count()
                if holes + spot.holes * (alike - 1) <= allowed:
                    grown.append(_with(plan, spot, at, holes, most_jokers(terms, spot.size), odds))
        plans = grown
    return plans


def best_plans(
    terms: Terms, hand: list[int], size: int, slack: int, odds: list[float]
) -> tuple[int, list[Plan]]:
    """The least `lack` of any plan, and the plans that are within `slack` of it. Never none.

    A whole contract must come to `size` cards. `odds` says how likely each face is to come.
    """
    start = no_melds(hand, 0, 1.0)
    room = sum([_longest(terms, meld) for meld in range(terms.melds)])
    size = max(terms.size, min(size, room))
    jokers = hand[WILD]
    spots: list[list[Spot]] = []
    for meld in range(terms.melds):
        least = terms.sizes[meld]
        most = min(_longest(terms, meld), least + size - terms.size)
        if _is_like_the_last(terms, meld):
            spots.append(spots[-1])
        elif meld < terms.runs:
            spots.append(_best_first(_run_spots(start.once, least, most), most))
        else:
            spots.append(_best_first(_book_spots(start, least, most), most))
    limit = max(size - sum(hand) + jokers, sum([each[0].holes for each in spots])) + slack
    while limit <= size + jokers + slack:
        plans = _within(terms, start, spots, size, limit, odds)
        if not plans:
            limit += 1 + slack + limit // 8
            continue
        best = min([lack(plan, jokers) for plan in plans])
        if best + slack <= limit:
            return best, [plan for plan in plans if lack(plan, jokers) <= best + slack]
        limit = best + slack
    return size, [no_melds(hand, size, 1e-6)]
