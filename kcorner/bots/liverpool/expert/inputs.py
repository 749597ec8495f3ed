"""The names of the valuer's inputs.

Those of `context` come first. The groups here describe one choice, and `choices` works them out.
Each field is one input. The names are stored with the weights, so a change needs new weights.
"""

from typing import NamedTuple

from kcorner.bots.liverpool.expert.context import CONTEXT_INPUTS


class ActionInputs(NamedTuple):
    """The kind of choice: one of these is 1, and the rest are 0."""

    take: float
    draw: float
    buy: float
    pass_up: float
    discard: float


class ContractInputs(NamedTuple):
    """How near the hand would be to the contract. `prospects` explains outs and helps."""

    cards_short: float
    ready: float
    short_by_1: float
    short_by_2: float
    short_by_3: float
    jokers: float
    spare_jokers: float
    draws_out: float  # The chance that the top of the stock is an out.
    offered_out: float  # The chance that the seat before ours discards one.
    out_for_sale: float  # The chance that one can be bought in the next lap.
    log_gets_out: float  # The three together.
    draws_help: float
    offered_help: float
    log_near_weight: float  # Of the nearest plans.
    log_all_weight: float  # Of those, and the plans one card further off.
    log_best_weight: float  # Of the likeliest plan.
    outs_wanted: float  # By rivals, on average.
    buys_needed: float


class LookaheadInputs(NamedTuple):
    """The chances over the next two laps."""

    log_two_outs: float  # Of an out in each.
    second_out: float  # The same, given the first.
    help_then_out: float  # Of a help, and then one of the outs that it adds.
    help_then_out_ratio: float  # The same, over the chance of an out now.


class PointInputs(NamedTuple):
    """What the cards kept would cost.

    A card is *spare* in the measure that the plans can do without it. The likeliest plan's
    leftovers are *laid* if they could be laid off now, and otherwise *stuck*.
    """

    held: float
    spare: float
    stuck: float
    dearest_stuck: float
    second_dearest_stuck: float
    third_dearest_stuck: float
    laid: float


class LayOffInputs(NamedTuple):
    """The chances of being rid of the cards that the contract doesn't use.

    `fits` is for the melds on the table and our own, and `will_fit` adds those that rivals are
    building. An *opening* is a face that could be laid off on those on the table or our own.
    """

    extra_cards: float  # Beyond the contract, or all of them once down.
    few_extra_cards: float
    spare: float
    spare_fits: float
    laid: float
    stuck: float
    none_stuck: float
    one_stuck: float
    two_stuck: float
    three_stuck: float
    stuck_fits: float
    stuck_points_fit: float
    spare_will_fit: float
    stuck_will_fit: float
    stuck_points_will_fit: float
    all_stuck_will_fit: float
    stuck_wanted: float  # By the rivals who aren't down.
    stuck_wanted_by_next: float
    draws_opening: float
    offered_opening: float
    opening_for_sale: float
    best_stuck_fit: float
    second_best_stuck_fit: float
    third_best_stuck_fit: float


class GiftInputs(NamedTuple):
    """What the card would do for a rival who got it. `next` is the seat after ours."""

    next_wants: float
    next_finishes: float
    buyers_finish: float
    buyers_want: float
    wanted: float
    fits: float
    next_lays_off: float
    next_lays_off_nearly_out: float
    called: float  # By those who are down, and more for those with few cards.
    next_known_of_rank: float
    next_known_beside: float
    next_known_two_away: float


class CardInputs(NamedTuple):
    """The card itself, and what the hand has that goes with it."""

    cost: float
    spare: float
    fits: float
    will_fit: float
    duplicate: float
    held_of_rank: float
    held_beside: float
    held_two_away: float


CHOICE_INPUTS = (
    *(f"action.{name}" for name in ActionInputs._fields),
    *(f"contract.{name}" for name in ContractInputs._fields),
    *(f"lookahead.{name}" for name in LookaheadInputs._fields),
    *(f"points.{name}" for name in PointInputs._fields),
    *(f"lay_offs.{name}" for name in LayOffInputs._fields),
    *(f"gift.{name}" for name in GiftInputs._fields),
    *(f"card.{name}" for name in CardInputs._fields),
)
VALUER_INPUTS = (*CONTEXT_INPUTS, *CHOICE_INPUTS)
VALUER_OUTPUTS = ("lead",)
"""The points by which the seat should beat its average rival in this deal."""
