"""The numbers that describe a choice, from which the network finds its value.

A row has the `context`, which all of a decision's choices share, and then four parts: about the
contract, the points held, the cards to lay off, and the card that is taken or given.
"""

from typing import NamedTuple

from kcorner.bots.arithmetic import add_up, log
from kcorner.bots.liverpool.expert.faces import (
    FACES,
    WILD,
    beside,
    held_over,
    lowest,
    same_rank,
    total,
    two_away,
)
from kcorner.bots.liverpool.expert.inference import Beliefs, Scores, infer
from kcorner.bots.liverpool.expert.plans import Plan, best_plans, no_melds
from kcorner.bots.liverpool.expert.position import (
    HALF,
    ONE,
    Position,
    buys_needed,
    fitting,
    holds_a_joker,
)
from kcorner.bots.liverpool.expert.prospects import (
    Prospect,
    later_outs,
    lay_off_chances,
    odds_of_coming,
    prospects,
)

TAKE, DRAW, BUY, PASS, DISCARD = range(5)
CONTEXT = 57
PARTS = (5, 22, 7, 24, 12, 8)
"""The step, the contract, the points, the lay-offs, the gift to rivals, and the card itself."""
_MOST_EXTRA = 16  # Cards beyond the contract. The network takes a bigger hand for one this big.


class Scene(NamedTuple):
    """A position, and what follows from it whatever the choice."""

    position: Position
    beliefs: Beliefs
    fits: int


class Holding(NamedTuple):
    """A hand that a choice would lead to, or be made from. It will draw to `size` cards."""

    hand: list[int]
    size: int
    plans: list[Plan]
    prospects: list[Prospect]
    lay_offs: list[float]


def scene_of(position: Position, scores: list[Scores]) -> Scene:
    """`scores` are what the reader makes of each rival."""
    return Scene(position, infer(position, scores), fitting(position.runs, position.fixed))


def holding_of(scene: Scene, hand: list[int], size: int) -> Holding:
    position = scene.position
    jokers = hand[WILD]
    if position.players[0].down:
        plans = [no_melds(hand, 0, 1.0)]
        found = [Prospect(0, 0, 0, 1.0, 0.0, plans[0])] * FACES
    else:
        odds = odds_of_coming(position, scene.beliefs, jokers)
        least, plans = best_plans(position.terms, hand, size, 1, odds)
        found = prospects(least, plans, jokers, odds)
    return Holding(hand, size, plans, found, lay_off_chances(position, hand, scene.beliefs))


def _about_the_rules(position: Position) -> list[float]:
    terms = position.terms
    seat = position.players[0]
    books = terms.melds - terms.runs
    buys = 0 if seat.down else terms.buys - seat.bought
    return [
        books / 2,
        terms.runs / 2,
        float(books > 0),
        float(terms.runs > 0),
        (terms.size - 3 * books - 4 * terms.runs) / 4,
        max(0, terms.sizes[0] - 5) / 4,
        (terms.dealt - terms.size) / 4,
        float(terms.whole),
        float(terms.wild_limit == HALF),
        float(terms.wild_limit == ONE),
        float(terms.long_melds),
        float(terms.lay_at_once),
        float(terms.must_discard),
        float(terms.calls),
        float(position.costs[1] > 2),
        min(position.costs[WILD], 50) / 25,
        1 / (1 + buys),
        float(terms.buys > 9),
    ]


def _about_the_rivals(position: Position) -> list[float]:
    players = position.players
    terms = position.terms
    others = len(players) - 1
    after = players[1]
    before = players[-1]
    down = [min(rival.cards, 8) for rival in players[1:] if rival.down]
    building = [rival for rival in players[1:] if not rival.down]
    pickups = [min(rival.known.bit_count(), 8) for rival in building]
    extra = [min(rival.cards - terms.size, 10) for rival in building]
    laps = min(30, sum([player.turns for player in players]) / len(players))
    return [
        log(len(players) / 4),
        position.waits / len(players),
        laps / 8,
        2 / (2 + laps),
        3 / (1 + position.to_come / len(players)),
        len(down) / others,
        float(down.count(1)),
        float(down.count(2)),
        float(down.count(3)),
        sum(down) / others / 3,
        float(after.down),
        after.down / max(1, after.cards),
        0.0 if after.down else min(after.known.bit_count(), 8) / 3,
        float(before.down),
        before.down / max(1, before.cards),
        sum(pickups) / others / 2,
        max(pickups) / 4 if pickups else 0.0,
        sum(extra) / others / 4,
        min(extra) / 4 if extra else 0.0,
        sum([min(rival.quiet, 8) for rival in building]) / others / 4,
        add_up([total(rival.last, position.costs) for rival in building]) / others / 10,
        sum([holds_a_joker(rival) for rival in players[1:]]) / 2,
        add_up([rival.habit for rival in players[1:]]) / others,
        min(3, sum([rival.bought for rival in players[1:]]) / others),
    ]


def _expected(chances: list[float], amounts: list[float]) -> float:
    found = 0.0
    for face in range(FACES):
        found += chances[face] * amounts[face]
    return found


def _about_the_pace(scene: Scene) -> list[float]:
    """How likely the rivals are to go out, to go down, and to come nearer, at their next draws."""
    position = scene.position
    drawn = scene.beliefs.drawn
    rivals = scene.beliefs.rivals
    lasts = 1.0
    going_down = 0.0
    finishing = [_expected(drawn, rival.finishes) for rival in rivals]
    for seat, chance in enumerate(finishing, 1):
        if position.players[seat].down or position.terms.whole:
            lasts *= 1 - chance
        else:
            going_down += chance
    return [
        3 * (1 - lasts),
        log(1.02 - lasts) / 2 + 1,
        3 * going_down,
        3 * finishing[0],
        3 * finishing[-1],
        3 * _expected(drawn, scene.beliefs.wanted) / len(rivals),
        3 * _expected(drawn, scene.beliefs.will_fit),
    ]


def context(scene: Scene) -> list[float]:
    position = scene.position
    drawn = scene.beliefs.drawn
    table = [
        float(position.players[0].down),
        min(len(position.runs), 8) / 3,
        3 * total(scene.fits, drawn),
        3 * total(position.fixed, drawn),
        3 * total(scene.fits, scene.beliefs.offered),
        3 * total(beside(scene.fits) & ~scene.fits, drawn),
        min(3, 20 * drawn[WILD]),
        add_up([drawn[face] * position.costs[face] for face in range(WILD)]) / 3 - 2.5,
    ]
    return _about_the_rules(position) + _about_the_rivals(position) + _about_the_pace(scene) + table


def _about_the_contract(scene: Scene, ahead: Prospect, jokers: int, size: int) -> list[float]:
    beliefs = scene.beliefs
    terms = scene.position.terms
    down = scene.position.players[0].down
    short = min(9, max(0, ahead.lack - jokers))
    outs, helps = (ahead.outs, ahead.helps) if short else (0, 0)
    drawn = total(outs, beliefs.drawn)
    offered = total(outs, beliefs.offered)
    for_sale = min(1.0, total(outs, beliefs.for_sale))
    return [
        short / 3,
        float(short == 0),
        float(short == 1),
        float(short == 2),
        float(short == 3),
        min(jokers, 6) / 2,
        min(3, max(0, jokers - ahead.lack)) / 2,
        5 * drawn,
        5 * offered,
        3 * for_sale,
        log(0.03 + drawn + offered + for_sale / 2) + 1 if short else 0.0,
        3 * total(helps, beliefs.drawn),
        3 * total(helps, beliefs.offered),
        max(-12, min(6, log(1e-9 + ahead.near))) / 2,
        max(-12, min(6, log(1e-9 + ahead.near + ahead.far))) / 2,
        max(-12, log(1e-9 + ahead.plan.weight)) / 2,
        min(2, total(outs, beliefs.wanted) / max(1, outs.bit_count())),
        0.0 if down else min(4, buys_needed(terms, size)) / 2,
    ]


def _about_the_draw_after(scene: Scene, holding: Holding, given: int) -> list[float]:
    """The chances of two outs running, and of a card that brings more outs and then one of them."""
    ahead = holding.prospects[given if given >= 0 else WILD]
    beliefs = scene.beliefs
    short = ahead.lack - holding.hand[WILD] + (given == WILD)
    if short <= 0:
        return [0.0, 0.0, 0.0, 0.0]
    comes = [
        beliefs.drawn[face] + beliefs.offered[face] + beliefs.for_sale[face] / 2
        for face in range(FACES)
    ]
    later = later_outs(holding.plans, ahead.lack, holding.hand[WILD], given)
    twice = wider = 0.0
    for face in range(WILD):
        if not ahead.outs >> face & 1:
            wider += comes[face] * total(later[FACES + face] & ~ahead.outs, comes)
        elif short > 1:
            twice += comes[face] * total(later[face], comes)
    once = 0.03 + total(ahead.outs, comes)
    logged = log(0.003 + twice) / 2 + 1 if short > 1 else 0.0
    return [logged, 2 * twice / once, min(4, 8 * wider), min(4, 2 * wider / once)]


def _spared(holding: Holding, face: int) -> float:
    """The share of the plans, by their weight, that can do without one such card."""
    every = holding.prospects[WILD]
    without = holding.prospects[face]
    left = without.near + without.far if without.lack == every.lack else without.near
    return min(1.0, left / (every.near + every.far))


def _top_three(values: list[float]) -> list[float]:
    first = second = third = 0.0
    for value in values:
        third = max(third, min(second, value))
        second = max(second, min(first, value))
        first = max(first, value)
    return [first, second, third]


def _about_the_cards_kept(scene: Scene, holding: Holding, given: int) -> list[float]:
    """The points held, and then the lay-offs. `given` is -1 where no card is."""
    position = scene.position
    beliefs = scene.beliefs
    hand = holding.hand
    costs = position.costs
    terms = position.terms
    down = position.players[0].down
    plan = holding.prospects[given if given >= 0 else WILD].plan
    jokers = hand[WILD] - (given == WILD)
    cards = jokers
    cost = jokers * costs[WILD]
    loose = loose_cost = loose_laid = risky = near = collected = 0.0
    loose_later = later = later_cost = 0.0
    all_later = 1.0
    stuck = [0.0]
    chances = [0.0]
    laid = 0
    laid_cost = 0.0
    held = held_over(hand, 0)
    while held:
        face = lowest(held)
        held &= held - 1
        copies = hand[face] - (face == given)
        cards = cards + copies
        cost = cost + copies * costs[face]
        chance = 1.0 if plan.ends >> face & 1 else holding.lay_offs[face]
        chance *= not terms.whole
        spared = copies * _spared(holding, face)
        loose = loose + spared
        loose_cost = loose_cost + spared * costs[face]
        loose_laid += spared * chance
        in_time = chance + (1 - chance) * beliefs.will_fit[face] * (not terms.whole)
        loose_later += spared * in_time
        left = (plan.once >> face & 1) + (plan.twice >> face & 1) + (plan.thrice >> face & 1)
        for _ in range(left - (face == given)):
            if chance == 1:
                laid = laid + 1
                laid_cost = laid_cost + costs[face]
                continue
            stuck.append(costs[face] / 10)
            chances.append(chance)
            near += chance * costs[face]
            collected += beliefs.wanted[face]
            risky += beliefs.rivals[0].wants[face]
            later = later + in_time
            later_cost = later_cost + in_time * costs[face]
            all_later *= in_time
    extra = cards if down else cards - terms.size
    shrink = min(1.0, _MOST_EXTRA / max(1, extra))
    number = len(stuck) - 1
    dearest = _top_three(stuck)
    open_faces = plan.ends
    for face in range(WILD):
        open_faces |= int(holding.lay_offs[face] == 1) << face
    points = [shrink * cost / 50, shrink * loose_cost / 30, shrink * add_up(stuck) / 3]
    lay_offs = [
        shrink * extra / 4,
        1 / (1 + max(0, extra)),
        shrink * loose / 4,
        shrink * loose_laid / 2,
        shrink * laid / 2,
        shrink * number / 4,
        float(number == 0),
        float(number == 1),
        float(number == 2),
        float(number == 3),
        shrink * add_up(chances),
        shrink * near / 10,
        shrink * loose_later / 2,
        shrink * later,
        shrink * later_cost / 10,
        all_later,
        min(3, collected),
        min(3, risky),
        3 * total(open_faces, beliefs.drawn),
        3 * total(open_faces, beliefs.offered),
        min(3, 3 * total(open_faces, beliefs.for_sale)),
    ]
    return points + dearest + [shrink * laid_cost / 20] + lay_offs + _top_three(chances)


def _about_the_gift(scene: Scene, face: int) -> list[float]:
    """What the card would do for a rival who got it."""
    position = scene.position
    beliefs = scene.beliefs
    card = 1 << face
    after = position.players[1]
    fits = face == WILD or scene.fits & card != 0
    known = 0 if after.down else after.known
    callers = [1 / rival.cards for rival in position.players[1:] if rival.down and rival.cards]
    called = add_up(callers) if fits and position.terms.calls else 0.0
    return [
        2 * beliefs.rivals[0].wants[face],
        3 * beliefs.rivals[0].finishes[face],
        min(3, 3 * beliefs.buyers_finish[face]),
        min(3, 2 * beliefs.buyers_want[face]),
        min(3, 2 * beliefs.wanted[face]),
        float(fits),
        float(fits and after.down),
        (fits and after.down) / max(1, after.cards),
        min(2, called),
        min(2, (known & same_rank(card)).bit_count()) * 1.0,
        (known & beside(card)).bit_count() * 1.0,
        (known & two_away(card)).bit_count() * 1.0,
    ]


def _about_the_card(scene: Scene, holding: Holding, face: int) -> list[float]:
    held = held_over(holding.hand, 0)
    card = 1 << face
    return [
        min(25, scene.position.costs[face]) / 10,
        _spared(holding, face),
        holding.lay_offs[face],
        2 * scene.beliefs.will_fit[face],
        float(holding.hand[face] > 1),
        (held & same_rank(card) & ~card).bit_count() / 2,
        (held & beside(card)).bit_count() * 1.0,
        (held & two_away(card)).bit_count() * 1.0,
    ]


def row(scene: Scene, holding: Holding, step: int, face: int) -> list[float]:
    """For a step that concerns that card. A discard is made from the holding; others lead to it."""
    given = face if step == DISCARD else -1
    ahead = holding.prospects[given if given >= 0 else WILD]
    jokers = holding.hand[WILD] - (given == WILD)
    return (
        [float(step == each) for each in range(PARTS[0])]
        + _about_the_contract(scene, ahead, jokers, holding.size)
        + _about_the_draw_after(scene, holding, given)
        + _about_the_cards_kept(scene, holding, given)
        + _about_the_gift(scene, face)
        + _about_the_card(scene, holding, face)
    )


def offer_rows(scene: Scene, face: int, buying: bool) -> list[list[float]]:
    """For leaving the discard, and for having it."""
    hand = scene.position.hand
    size = sum(hand) + 1
    more = hand.copy()
    more[face] += 1
    return [
        row(scene, holding_of(scene, hand, size), PASS if buying else DRAW, face),
        row(scene, holding_of(scene, more, size + 2 * buying), BUY if buying else TAKE, face),
    ]


def could_use(position: Position, face: int) -> bool:
    """A quick test that spares most offers of a buy a closer look."""
    terms = position.terms
    hand = position.hand
    card = 1 << face
    if sum(hand) - terms.size > _MOST_EXTRA - 2:
        return False
    if face == WILD or buys_needed(terms, sum(hand) + 1):
        return True
    mates = same_rank(card) if terms.melds > terms.runs else 0
    if terms.runs and not (terms.whole and hand[face]):
        mates |= beside(card) | two_away(card) | (beside(two_away(card)) & ~card)
    return bool(mates & held_over(hand, 0) or fitting(position.runs, position.fixed) & card)
