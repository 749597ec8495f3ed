"""Looking ahead: the plans that a hand keeps alive, and the chances of laying its cards off.

An *out* is a card that would bring the hand nearer to the contract. A *help* is one that wouldn't,
but would open another way that is as near.
"""

from typing import NamedTuple

from kcorner.bots.liverpool.expert.faces import (
    FACES,
    HIGH_ACE,
    WILD,
    face_at,
    faces_held,
    has_face,
    lowest_face,
    same_rank,
)
from kcorner.bots.liverpool.expert.inference import Beliefs
from kcorner.bots.liverpool.expert.plans import Plan, best_plans, deficit, empty_plan
from kcorner.bots.liverpool.expert.position import Position, Run

_LAPS_AHEAD = 3.5
_SHARE_BOUGHT = 0.6  # Of the cards for sale, those that can be had.
_ODDS_PER_JOKER = 0.15  # What a joker in the hand adds to the odds of filling any one hole.
_MOST_GAPS = 3  # A card with this many missing between it and a run will never be laid off there.


class Prospect(NamedTuple):
    """How a hand stands towards the contract."""

    deficit: int  # Of its nearest plans.
    outs: int
    helps: int
    near_weight: float  # Of all its nearest plans.
    far_weight: float  # Of all the plans that are one card further off.
    plan: Plan  # The likeliest of the nearest.


class LaterOuts(NamedTuple):
    """For each face, the mask of the outs that a hand would have once it had got that card."""

    after_out: list[int]  # For a face that is an out now.
    after_help: list[int]  # For a face that is a help now.


class Holding(NamedTuple):
    """A hand that a choice would lead to, or be made from, with all that is worked out about it."""

    hand: list[int]
    held: int  # The mask of its natural faces.
    size: int  # The cards that it will have after its next draw.
    plans: list[Plan]
    prospect: Prospect
    prospects_without: list[Prospect]  # By face, with one such card fewer. WILD's is `prospect`.
    lay_off_chances: list[float]  # For each face.
    sure_lay_offs: int  # The mask of the natural faces whose chance is 1.


class _Tally(NamedTuple):
    """For each face, totals over the plans that can spare such a card. WILD has every plan."""

    weight: list[float]
    wanted: list[int]
    likeliest: list[int]  # The index of the plan with the most weight.
    likeliest_weight: list[float]


def _odds_of_coming(position: Position, beliefs: Beliefs, jokers: int) -> list[float]:
    """Return for each face roughly the chance that it, or a joker, fills a hole in a few laps."""
    # A whole contract has to use every card bought, so few are.
    bought = _SHARE_BOUGHT * (0.2 if position.terms.whole else 1.0)
    by_joker = 0.01 + 0.25 * _LAPS_AHEAD * beliefs.drawn[WILD] + _ODDS_PER_JOKER * min(jokers, 3)
    odds = []
    for face in range(FACES):
        in_a_lap = beliefs.drawn[face] + beliefs.offered[face] + bought * beliefs.for_sale[face]
        odds.append(min(1.0, _LAPS_AHEAD * in_a_lap + by_joker))
    return odds


def _raise_chances_along(
    chances: list[float], run: Run, step: int, hand: list[int], drawn: list[float]
) -> None:
    """Raise the lay-off chances of the faces beyond one end of a run: step is -1 or 1."""
    place = run.low - 1 if step < 0 else run.high + 1
    chance = 1.0
    gaps = -hand[WILD]  # Each joker held bridges one.
    while 1 <= place <= HIGH_ACE and gaps < _MOST_GAPS:
        face = face_at(run.suit, place)
        chances[face] = max(chances[face], chance)
        if not hand[face]:
            gaps += 1
            if gaps > 0:
                chance *= min(0.7, 0.15 + 15 * drawn[face])  # Roughly, that the gap gets filled.
        place += step


def _lay_off_chances(position: Position, hand: list[int], beliefs: Beliefs) -> list[float]:
    """Return for each face 1 if the hand could lay it off, and less for each gap on the way."""
    chances = [float(has_face(position.book_or_swap_faces, face)) for face in range(FACES)]
    chances[WILD] = 1.0
    for run in position.runs:
        for step in (-1, 1):
            _raise_chances_along(chances, run, step, hand, beliefs.drawn)
    return chances


def later_outs(plans: list[Plan], least_deficit: int, jokers: int, discard: int) -> LaterOuts:
    """Return the outs one draw further on, for a hand that first makes that discard, or NO_FACE.

    An out is missed where a book and a run are both a card short, and of the same rank.
    """
    later = LaterOuts(after_out=[0] * FACES, after_help=[0] * FACES)
    discards_a_natural = 0 <= discard < WILD
    for plan in plans:
        behind = deficit(plan, jokers) - least_deficit
        wanted = plan.wanted
        if discards_a_natural and not has_face(plan.left_once | plan.replaceable, discard):
            behind += 1
            wanted |= 1 << discard
        if not 0 <= behind <= 1:
            continue
        outs = later.after_help if behind else later.after_out
        remaining = wanted
        while remaining:
            face = lowest_face(remaining)
            remaining &= remaining - 1
            rank = same_rank(1 << face)
            filled = rank if wanted & rank == rank else 1 << face  # Any suit fills a book's hole.
            outs[face] |= (wanted & ~filled) | plan.wanted_again
    return later


def _tally(plans: list[Plan], jokers: int, with_deficit: int) -> _Tally:
    """Add up those of the plans that have that deficit."""
    tally = _Tally([0.0] * FACES, [0] * FACES, [0] * FACES, [0.0] * FACES)
    weight, wanted, likeliest, likeliest_weight = tally
    for index, plan in enumerate(plans):
        if deficit(plan, jokers) != with_deficit:
            continue
        spare = plan.left_once | plan.replaceable | 1 << WILD
        while spare:
            face = lowest_face(spare)
            spare &= spare - 1
            weight[face] += plan.weight
            wanted[face] |= plan.wanted
            if plan.weight > likeliest_weight[face]:
                likeliest[face] = index
                likeliest_weight[face] = plan.weight
    return tally


def prospects(least: int, plans: list[Plan], jokers: int, odds: list[float]) -> list[Prospect]:
    """Return the hand's prospect without one card of each natural face, and at WILD with them all.

    `least` and `plans` are what `best_plans` gives with a slack of 1.
    """
    near = _tally(plans, jokers, least)
    far = _tally(plans, jokers, least + 1)
    found = []
    for face in range(FACES):
        # A plan that needs the card falls one card behind, and has to get such a card back.
        fallen_from_near = max(0.0, near.weight[WILD] - near.weight[face]) * odds[face]
        behind_weight = far.weight[face] + fallen_from_near
        behind_wanted = far.wanted[face] | near.wanted[WILD]
        if near.weight[face]:
            outs = near.wanted[face]
            helps = behind_wanted & ~outs
            plan = plans[near.likeliest[face]]
            found.append(Prospect(least, outs, helps, near.weight[face], behind_weight, plan))
        else:
            outs = behind_wanted | 1 << face
            helps = far.wanted[WILD] & ~outs
            fallen_from_far = max(0.0, far.weight[WILD] - far.weight[face]) * odds[face]
            plan = plans[far.likeliest[face] if far.weight[face] else near.likeliest[WILD]]
            found.append(Prospect(least + 1, outs, helps, behind_weight, fallen_from_far, plan))
    return found


def holding_of(position: Position, beliefs: Beliefs, hand: list[int], size: int) -> Holding:
    """Look ahead from a hand that will have `size` cards after its next draw."""
    jokers = hand[WILD]
    if position.players[0].down:
        plans = [empty_plan(hand, 0, 1.0)]
        by_face = [Prospect(0, 0, 0, 1.0, 0.0, plans[0])] * FACES
    else:
        odds = _odds_of_coming(position, beliefs, jokers)
        least, plans = best_plans(position.terms, hand, size, 1, odds)
        by_face = prospects(least, plans, jokers, odds)
    chances = _lay_off_chances(position, hand, beliefs)
    return Holding(
        hand=hand,
        held=faces_held(hand, 1),
        size=size,
        plans=plans,
        prospect=by_face[WILD],
        prospects_without=by_face,
        lay_off_chances=chances,
        sure_lay_offs=sum([1 << face for face in range(WILD) if chances[face] == 1]),
    )
