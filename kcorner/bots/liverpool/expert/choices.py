"""Describing one choice as a row of the numbers that `inputs` names.

The row goes to the *valuer*, the network that turns it into points. `prospects` explains plans.
The constants only scale each input to be about 1 in size. Any change here needs new weights.
"""

from typing import NamedTuple

from kcorner.bots.arithmetic import add_up, log
from kcorner.bots.liverpool.expert.context import Situation
from kcorner.bots.liverpool.expert.faces import (
    FACES,
    NO_FACE,
    WILD,
    beside,
    faces_held,
    faces_in,
    has_face,
    same_rank,
    sum_over,
    two_away,
)
from kcorner.bots.liverpool.expert.inference import Beliefs
from kcorner.bots.liverpool.expert.inputs import (
    ActionInputs,
    CardInputs,
    ContractInputs,
    GiftInputs,
    LayOffInputs,
    LookaheadInputs,
    PointInputs,
)
from kcorner.bots.liverpool.expert.plans import copies_left
from kcorner.bots.liverpool.expert.position import Position, buys_needed, fitting_faces, nearly_out
from kcorner.bots.liverpool.expert.prospects import Holding, Prospect, holding_of, later_outs

Row = list[float]
"""The inputs for one choice, in the order of CHOICE_INPUTS."""

TAKE, DRAW, BUY, PASS, DISCARD = range(5)
_MOST_EXTRA_CARDS = 16  # Beyond the contract. A bigger hand's totals are scaled down to this size.


class _Outcome(NamedTuple):
    """The hand that a choice leaves: a holding, less any discard."""

    holding: Holding
    discard: int  # A face, or NO_FACE.
    jokers: int
    prospect: Prospect


class _Kept(NamedTuple):
    """Totals over the cards that a choice keeps. `PointInputs` and `LayOffInputs` explain them."""

    extra_cards: int
    scale: float  # For the totals: 1, or less for a very big hand.
    points: float
    spare: float
    spare_points: float
    spare_fits: float
    spare_will_fit: float
    laid_costs: list[float]
    stuck: list[int]  # A face for each card.


def _action_inputs(action: int) -> ActionInputs:
    return ActionInputs(
        take=float(action == TAKE),
        draw=float(action == DRAW),
        buy=float(action == BUY),
        pass_up=float(action == PASS),
        discard=float(action == DISCARD),
    )


def _log_weight(weight: float) -> float:
    """Return the logarithm of a weight of plans, held within the range that the valuer knows."""
    return max(-12, min(6, log(1e-9 + weight))) / 2


def _contract_inputs(situation: Situation, outcome: _Outcome) -> ContractInputs:
    position, beliefs, _ = situation
    prospect = outcome.prospect
    short = min(9, max(0, prospect.deficit - outcome.jokers))
    outs = prospect.outs if short else 0
    helps = prospect.helps if short else 0
    drawn = sum_over(outs, beliefs.drawn)
    offered = sum_over(outs, beliefs.offered)
    for_sale = min(1.0, sum_over(outs, beliefs.for_sale))
    log_gets_out = log(0.03 + drawn + offered + for_sale / 2) + 1 if short else 0.0
    buys = 0 if position.players[0].down else buys_needed(position.terms, outcome.holding.size)
    return ContractInputs(
        cards_short=short / 3,
        ready=float(short == 0),
        short_by_1=float(short == 1),
        short_by_2=float(short == 2),
        short_by_3=float(short == 3),
        jokers=min(outcome.jokers, 6) / 2,
        spare_jokers=min(3, max(0, outcome.jokers - prospect.deficit)) / 2,
        draws_out=5 * drawn,
        offered_out=5 * offered,
        out_for_sale=3 * for_sale,
        log_gets_out=log_gets_out,
        draws_help=3 * sum_over(helps, beliefs.drawn),
        offered_help=3 * sum_over(helps, beliefs.offered),
        log_near_weight=_log_weight(prospect.near_weight),
        log_all_weight=_log_weight(prospect.near_weight + prospect.far_weight),
        log_best_weight=max(-12, log(1e-9 + prospect.plan.weight)) / 2,
        outs_wanted=min(2, sum_over(outs, beliefs.wanted) / max(1, outs.bit_count())),
        buys_needed=min(4, buys) / 2,
    )


def _lookahead_inputs(beliefs: Beliefs, outcome: _Outcome) -> LookaheadInputs:
    holding, discard, jokers, prospect = outcome
    short = prospect.deficit - jokers
    if short <= 0:
        return LookaheadInputs(0.0, 0.0, 0.0, 0.0)
    # The chance of getting each face in one lap.
    comes = [
        beliefs.drawn[face] + beliefs.offered[face] + beliefs.for_sale[face] / 2
        for face in range(FACES)
    ]
    later = later_outs(holding.plans, prospect.deficit, holding.hand[WILD], discard)
    two_outs = 0.0
    help_then_out = 0.0
    for face in range(WILD):
        if not has_face(prospect.outs, face):
            added_outs = later.after_help[face] & ~prospect.outs
            if added_outs:
                help_then_out += comes[face] * sum_over(added_outs, comes)
        elif short > 1:
            two_outs += comes[face] * sum_over(later.after_out[face], comes)
    one_out = 0.03 + sum_over(prospect.outs, comes)
    return LookaheadInputs(
        log_two_outs=log(0.003 + two_outs) / 2 + 1 if short > 1 else 0.0,
        second_out=2 * two_outs / one_out,
        help_then_out=min(4, 8 * help_then_out),
        help_then_out_ratio=min(4, 2 * help_then_out / one_out),
    )


def _spare_share(holding: Holding, face: int) -> float:
    """Return the share of the plans, by weight, that can do without one card of that face."""
    whole = holding.prospect
    without = holding.prospects_without[face]
    weight_left = without.near_weight
    # If the hand falls a card behind without it, its far plans are then two behind and don't count.
    if without.deficit == whole.deficit:
        weight_left += without.far_weight
    return min(1.0, weight_left / (whole.near_weight + whole.far_weight))


def _fit_chance(situation: Situation, outcome: _Outcome, face: int) -> float:
    """Return the chance of laying a card off on the table's melds, or on our likeliest ones."""
    if situation.position.terms.whole:
        return 0.0
    if has_face(outcome.prospect.plan.ends, face):
        return 1.0
    return outcome.holding.lay_off_chances[face]


def _will_fit_chance(situation: Situation, fit_chance: float, face: int) -> float:
    """Return a card's `_fit_chance` raised by the melds that rivals have yet to table."""
    if situation.position.terms.whole:
        return 0.0
    return fit_chance + (1 - fit_chance) * situation.beliefs.will_fit[face]


def _cards_kept(situation: Situation, outcome: _Outcome) -> _Kept:
    position = situation.position
    holding = outcome.holding
    cards = outcome.jokers
    points = outcome.jokers * position.costs[WILD]
    spare = spare_points = spare_fits = spare_will_fit = 0.0
    laid_costs = []
    stuck = []
    for face in faces_in(holding.held):
        cost = position.costs[face]
        discarded = 1 if face == outcome.discard else 0
        copies = holding.hand[face] - discarded
        cards += copies
        points += copies * cost
        fit_chance = _fit_chance(situation, outcome, face)
        spare_copies = copies * _spare_share(holding, face)
        spare += spare_copies
        spare_points += spare_copies * cost
        spare_fits += spare_copies * fit_chance
        spare_will_fit += spare_copies * _will_fit_chance(situation, fit_chance, face)
        for _ in range(copies_left(outcome.prospect.plan, 1 << face) - discarded):
            if fit_chance == 1:
                laid_costs.append(cost)
            else:
                stuck.append(face)
    extra_cards = cards if position.players[0].down else cards - position.terms.size
    return _Kept(
        extra_cards=extra_cards,
        scale=min(1.0, _MOST_EXTRA_CARDS / max(1, extra_cards)),
        points=points,
        spare=spare,
        spare_points=spare_points,
        spare_fits=spare_fits,
        spare_will_fit=spare_will_fit,
        laid_costs=laid_costs,
        stuck=stuck,
    )


def _top_three(values: list[float]) -> tuple[float, float, float]:
    """Return the three largest values, largest first, with zeros for any that are missing."""
    first = second = third = 0.0
    for value in values:
        third = max(third, min(second, value))
        second = max(second, min(first, value))
        first = max(first, value)
    return first, second, third


def _point_inputs(position: Position, kept: _Kept) -> PointInputs:
    stuck_costs = [position.costs[face] for face in kept.stuck]
    dearest, second_dearest, third_dearest = _top_three(stuck_costs)
    return PointInputs(
        held=kept.scale * kept.points / 50,
        spare=kept.scale * kept.spare_points / 30,
        stuck=kept.scale * add_up(stuck_costs) / 30,
        dearest_stuck=dearest / 10,
        second_dearest_stuck=second_dearest / 10,
        third_dearest_stuck=third_dearest / 10,
        laid=kept.scale * add_up(kept.laid_costs) / 20,
    )


def _lay_off_inputs(situation: Situation, outcome: _Outcome, kept: _Kept) -> LayOffInputs:
    position, beliefs, _ = situation
    fit_chances = []
    points_fit = will_fit = points_will_fit = wanted = wanted_by_next = 0.0
    all_will_fit = 1.0
    for face in kept.stuck:
        fit_chance = _fit_chance(situation, outcome, face)
        will_fit_chance = _will_fit_chance(situation, fit_chance, face)
        fit_chances.append(fit_chance)
        points_fit += fit_chance * position.costs[face]
        will_fit += will_fit_chance
        points_will_fit += will_fit_chance * position.costs[face]
        all_will_fit *= will_fit_chance
        wanted += beliefs.wanted[face]
        wanted_by_next += beliefs.rivals[0].wants[face]
    best_fit, second_best_fit, third_best_fit = _top_three(fit_chances)
    openings = outcome.prospect.plan.ends | outcome.holding.sure_lay_offs
    stuck = len(kept.stuck)
    scale = kept.scale
    return LayOffInputs(
        extra_cards=scale * kept.extra_cards / 4,
        few_extra_cards=1 / (1 + max(0, kept.extra_cards)),
        spare=scale * kept.spare / 4,
        spare_fits=scale * kept.spare_fits / 2,
        laid=scale * len(kept.laid_costs) / 2,
        stuck=scale * stuck / 4,
        none_stuck=float(stuck == 0),
        one_stuck=float(stuck == 1),
        two_stuck=float(stuck == 2),
        three_stuck=float(stuck == 3),
        stuck_fits=scale * add_up(fit_chances),
        stuck_points_fit=scale * points_fit / 10,
        spare_will_fit=scale * kept.spare_will_fit / 2,
        stuck_will_fit=scale * will_fit,
        stuck_points_will_fit=scale * points_will_fit / 10,
        all_stuck_will_fit=all_will_fit,
        stuck_wanted=min(3, wanted),
        stuck_wanted_by_next=min(3, wanted_by_next),
        draws_opening=3 * sum_over(openings, beliefs.drawn),
        offered_opening=3 * sum_over(openings, beliefs.offered),
        opening_for_sale=min(3, 3 * sum_over(openings, beliefs.for_sale)),
        best_stuck_fit=best_fit,
        second_best_stuck_fit=second_best_fit,
        third_best_stuck_fit=third_best_fit,
    )


def _gift_inputs(situation: Situation, face: int) -> GiftInputs:
    position, beliefs, fitting = situation
    card = 1 << face
    fits = face == WILD or has_face(fitting, face)
    following = position.players[1]
    collected = 0 if following.down else following.known
    callers = [nearly_out(rival) for rival in position.players[1:] if rival.card_count]
    return GiftInputs(
        next_wants=2 * beliefs.rivals[0].wants[face],
        next_finishes=3 * beliefs.rivals[0].finishes[face],
        buyers_finish=min(3, 3 * beliefs.buyers_finish[face]),
        buyers_want=min(3, 2 * beliefs.buyers_want[face]),
        wanted=min(3, 2 * beliefs.wanted[face]),
        fits=float(fits),
        next_lays_off=float(fits and following.down),
        next_lays_off_nearly_out=nearly_out(following) if fits else 0.0,
        called=min(2, add_up(callers)) if fits and position.terms.calls else 0.0,
        next_known_of_rank=float(min(2, (collected & same_rank(card)).bit_count())),
        next_known_beside=float((collected & beside(card)).bit_count()),
        next_known_two_away=float((collected & two_away(card)).bit_count()),
    )


def _card_inputs(situation: Situation, holding: Holding, face: int) -> CardInputs:
    card = 1 << face
    return CardInputs(
        cost=min(25, situation.position.costs[face]) / 10,
        spare=_spare_share(holding, face),
        fits=holding.lay_off_chances[face],
        will_fit=2 * situation.beliefs.will_fit[face],
        duplicate=float(holding.hand[face] > 1),
        held_of_rank=(holding.held & same_rank(card) & ~card).bit_count() / 2,
        held_beside=float((holding.held & beside(card)).bit_count()),
        held_two_away=float((holding.held & two_away(card)).bit_count()),
    )


def _outcome_of(holding: Holding, action: int, face: int) -> _Outcome:
    """Return the hand that an action leaves. The holding has any card taken or bought already."""
    jokers = holding.hand[WILD]
    if action != DISCARD:
        return _Outcome(holding, NO_FACE, jokers, holding.prospect)
    jokers_left = jokers - 1 if face == WILD else jokers
    return _Outcome(holding, face, jokers_left, holding.prospects_without[face])


def _row(situation: Situation, holding: Holding, action: int, face: int) -> Row:
    """Describe an action on a card. A discard is made from the holding; the others lead to it."""
    outcome = _outcome_of(holding, action, face)
    kept = _cards_kept(situation, outcome)
    return (
        list(_action_inputs(action))
        + list(_contract_inputs(situation, outcome))
        + list(_lookahead_inputs(situation.beliefs, outcome))
        + list(_point_inputs(situation.position, kept))
        + list(_lay_off_inputs(situation, outcome, kept))
        + list(_gift_inputs(situation, face))
        + list(_card_inputs(situation, holding, face))
    )


def discard_rows(situation: Situation, hand: list[int], faces: list[int]) -> list[Row]:
    """Return a row for discarding each of the faces from the hand."""
    holding = holding_of(situation.position, situation.beliefs, hand, sum(hand))
    return [_row(situation, holding, DISCARD, face) for face in faces]


def offer_rows(situation: Situation, face: int, buying: bool) -> list[Row]:
    """Return two rows: for leaving the top discard, and for taking or buying it."""
    position, beliefs, _ = situation
    with_card = position.hand.copy()
    with_card[face] += 1
    size = sum(position.hand) + 1
    size_with_card = size + position.terms.buy_size if buying else size
    leaving = holding_of(position, beliefs, position.hand, size)
    having = holding_of(position, beliefs, with_card, size_with_card)
    return [
        _row(situation, leaving, PASS if buying else DRAW, face),
        _row(situation, having, BUY if buying else TAKE, face),
    ]


def could_use(position: Position, face: int) -> bool:
    """Return whether the card goes with the hand or a meld. This quick test rules out most buys."""
    terms = position.terms
    hand = position.hand
    if sum(hand) + terms.buy_size - terms.size > _MOST_EXTRA_CARDS:
        return False
    if face == WILD or buys_needed(terms, sum(hand) + 1):
        return True
    if has_face(fitting_faces(position.runs, position.book_or_swap_faces), face):
        return True
    card = 1 << face
    mates = same_rank(card) if terms.books else 0
    is_idle_duplicate = terms.whole and hand[face] > 0
    if terms.runs and not is_idle_duplicate:
        three_away = beside(two_away(card)) & ~card
        mates |= beside(card) | two_away(card) | three_away
    return mates & faces_held(hand, 1) != 0
