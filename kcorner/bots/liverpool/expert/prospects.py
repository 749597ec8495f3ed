"""Looking ahead: the plans that a hand keeps alive, and the chances of laying its cards off."""

from typing import NamedTuple

from kcorner.bots.liverpool.expert.faces import FACES, HIGH_ACE, WILD, face_at, lowest, same_rank
from kcorner.bots.liverpool.expert.inference import Beliefs
from kcorner.bots.liverpool.expert.plans import Plan, lack
from kcorner.bots.liverpool.expert.position import Position

_LAPS = 3.5  # How far ahead the odds of a card look.
_BOUGHT = 0.6  # The share of the cards for sale that can be had.
_A_JOKER = 0.15  # What a joker in the hand adds to the odds of filling any one hole.
_FARTHEST_GAP = 3


class Prospect(NamedTuple):
    """`outs` would bring the hand a card nearer, and `helps` would open another way.

    `near` is the weight of the plans that `lack` least, `far` of those a card behind.
    """

    lack: int
    outs: int
    helps: int
    near: float
    far: float
    plan: Plan


def odds_of_coming(position: Position, beliefs: Beliefs, jokers: int) -> list[float]:
    """For each face, roughly the chance that it or a joker will fill a hole in the next laps."""
    drawn = beliefs.drawn
    offered = beliefs.offered
    for_sale = beliefs.for_sale
    bought = _BOUGHT * (0.2 if position.terms.whole else 1.0)
    wild = 0.01 + 0.25 * _LAPS * drawn[WILD] + _A_JOKER * min(jokers, 3)
    return [
        min(1.0, _LAPS * (drawn[face] + offered[face] + bought * for_sale[face]) + wild)
        for face in range(FACES)
    ]


def lay_off_chances(position: Position, hand: list[int], beliefs: Beliefs) -> list[float]:
    """For each face, 1 if the hand could lay it off, and less for each gap on the way to it."""
    chances = [float(position.fixed >> face & 1) for face in range(FACES)]
    chances[WILD] = 1.0
    for run in position.runs:
        for step in (-1, 1):
            place = (run.low if step < 0 else run.high) + step
            chance = 1.0
            gaps = -hand[WILD]
            while 1 <= place <= HIGH_ACE and gaps < _FARTHEST_GAP:
                face = face_at(run.suit, place)
                chances[face] = max(chances[face], chance)
                gaps += not hand[face]
                if not hand[face] and gaps > 0:
                    chance *= min(0.7, 0.15 + 15 * beliefs.drawn[face])
                place += step
    return chances


def later_outs(plans: list[Plan], lacking: int, jokers: int, given: int) -> list[int]:
    """For each face, the outs that the hand would have after getting it, and giving a card or -1.

    They are in two halves: for a face that is an out now, and for one that only opens another way.
    An out is missed where a book and a run are both a card short, and of the same rank.
    """
    found = [0] * (2 * FACES)
    for plan in plans:
        behind = lack(plan, jokers) - lacking
        wanted = plan.wanted
        if 0 <= given < WILD and not (plan.once | plan.spare) >> given & 1:
            behind = behind + 1
            wanted = wanted | 1 << given
        faces = wanted if 0 <= behind <= 1 else 0
        while faces:
            card = faces & -faces
            rank = same_rank(faces & -faces)
            filled = rank if wanted & rank == rank else card  # Any suit fills a book's hole.
            found[behind * FACES + lowest(card)] |= wanted & ~filled | plan.again
            faces ^= card
    return found


def prospects(least: int, plans: list[Plan], jokers: int, odds: list[float]) -> list[Prospect]:
    """For each natural face, the hand's prospect without one such card; at WILD, with them all."""
    # Two entries for each face: for the nearest plans that can spare it, and for the next.
    weights = [0.0] * (2 * FACES)
    wanted = [0] * (2 * FACES)
    best = [0] * (2 * FACES)
    most = [0.0] * (2 * FACES)
    for index, plan in enumerate(plans):
        behind = lack(plan, jokers) - least
        spare = plan.once | plan.spare | 1 << WILD
        while spare:
            at = 2 * lowest(spare) + behind
            spare &= spare - 1
            weights[at] += plan.weight
            wanted[at] |= plan.wanted
            if plan.weight > most[at]:
                best[at] = index
                most[at] = plan.weight
    near = weights[2 * WILD]
    far = weights[2 * WILD + 1]
    outs = wanted[2 * WILD]
    helps = wanted[2 * WILD + 1]
    found = []
    for face in range(FACES):
        at = 2 * face
        back = odds[face]
        behind_it = weights[at + 1] + max(0.0, near - weights[at]) * back
        if weights[at]:
            others = (wanted[at + 1] | outs) & ~wanted[at]
            found.append(
                Prospect(least, wanted[at], others, weights[at], behind_it, plans[best[at]])
            )
        else:
            nearer = wanted[at + 1] | outs | 1 << face
            further = max(0.0, far - weights[at + 1]) * back
            plan = plans[best[at + 1] if weights[at + 1] else best[2 * WILD]]
            found.append(Prospect(least + 1, nearer, helps & ~nearer, behind_it, further, plan))
    return found
