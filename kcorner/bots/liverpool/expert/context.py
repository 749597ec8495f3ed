"""The valuer's inputs that all the choices of one decision share: the rules, rivals and table.

Each field of the four groups is one input, and the constants only scale it to be about 1 in size.
Any change here needs new weights.
"""

from typing import NamedTuple

from kcorner.bots.arithmetic import add_up, log
from kcorner.bots.liverpool.expert.faces import FACES, WILD, beside, sum_over
from kcorner.bots.liverpool.expert.inference import Beliefs, Scores, infer
from kcorner.bots.liverpool.expert.position import (
    WILD_HALF,
    WILD_ONE,
    Position,
    cards_over_usual,
    fitting_faces,
    has_dear_low_cards,
    nearly_out,
    shows_a_joker,
)


class Situation(NamedTuple):
    """A position, and what follows from it whatever the choice."""

    position: Position
    beliefs: Beliefs
    fits: int  # The mask of the faces that could be laid off now.


class RuleInputs(NamedTuple):
    """The contract and the house rules."""

    books: float
    runs: float
    has_books: float
    has_runs: float
    cards_over_usual: float
    long_first_meld: float
    dealt_over_contract: float
    whole: float
    wild_limit_half: float
    wild_limit_one: float
    long_melds: float
    lay_at_once: float
    must_discard: float
    calls: float
    dear_low_cards: float
    joker_cost: float
    few_buys_left: float
    unlimited_buys: float


class RivalInputs(NamedTuple):
    """How far the deal has gone, and what anybody can see of the rivals.

    A *builder* is a rival who isn't down. `next` plays after us, and `previous` before.
    """

    log_seats: float
    seats_to_wait: float
    laps: float
    earliness: float
    stock_running_out: float
    share_down: float
    down_with_1_card: float
    down_with_2_cards: float
    down_with_3_cards: float
    cards_of_those_down: float
    next_down: float
    next_nearly_out: float
    next_known_cards: float
    previous_down: float
    previous_nearly_out: float
    builders_known_cards: float
    builders_most_known_cards: float
    builders_cards_over_contract: float
    builders_fewest_over_contract: float
    builders_turns_since_pickup: float
    builders_last_discard_cost: float
    known_jokers: float
    buying_habit: float
    buys: float


class PaceInputs(NamedTuple):
    """The chances of what the rivals' next draws will do for them."""

    goes_out: float
    log_goes_out: float
    goes_down: float
    next_finishes: float
    previous_finishes: float
    comes_nearer: float
    draws_future_lay_off: float


class TableInputs(NamedTuple):
    """The melds on the table, and the chances of what our own next card will be."""

    down: float
    runs: float
    draws_lay_off: float
    draws_book_or_swap: float
    offered_lay_off: float
    draws_near_lay_off: float
    draws_joker: float
    cost_of_draw: float


CONTEXT_INPUTS = (
    *(f"rules.{name}" for name in RuleInputs._fields),
    *(f"rivals.{name}" for name in RivalInputs._fields),
    *(f"pace.{name}" for name in PaceInputs._fields),
    *(f"table.{name}" for name in TableInputs._fields),
)


def situation_of(position: Position, scores: list[Scores]) -> Situation:
    """Return the situation, given the reader's scores for each rival in turn order."""
    fits = fitting_faces(position.runs, position.book_or_swap_faces)
    return Situation(position, infer(position, scores), fits)


def _rule_inputs(position: Position) -> RuleInputs:
    terms = position.terms
    us = position.players[0]
    buys_left = 0 if us.down else terms.most_buys - us.buys
    return RuleInputs(
        books=terms.books / 2,
        runs=terms.runs / 2,
        has_books=float(terms.books > 0),
        has_runs=float(terms.runs > 0),
        cards_over_usual=cards_over_usual(terms) / 4,
        long_first_meld=max(0, terms.meld_sizes[0] - 5) / 4,
        dealt_over_contract=(terms.dealt - terms.size) / 4,
        whole=float(terms.whole),
        wild_limit_half=float(terms.wild_limit == WILD_HALF),
        wild_limit_one=float(terms.wild_limit == WILD_ONE),
        long_melds=float(terms.long_melds),
        lay_at_once=float(terms.lay_at_once),
        must_discard=float(terms.must_discard),
        calls=float(terms.calls),
        dear_low_cards=float(has_dear_low_cards(position)),
        joker_cost=min(position.costs[WILD], 50) / 25,
        few_buys_left=1 / (1 + buys_left),
        unlimited_buys=float(terms.most_buys > 9),
    )


def _rival_inputs(position: Position) -> RivalInputs:
    seats = len(position.players)
    laps = min(30, sum([player.turns for player in position.players]) / seats)
    rivals = position.players[1:]
    count = len(rivals)
    following = rivals[0]
    previous = rivals[-1]
    cards_down = [min(rival.card_count, 8) for rival in rivals if rival.down]
    builders = [rival for rival in rivals if not rival.down]
    known = [min(rival.known.bit_count(), 8) for rival in builders]
    over_contract = [min(rival.card_count - position.terms.size, 10) for rival in builders]
    since_pickup = [min(rival.turns_since_pickup, 8) for rival in builders]
    discard_costs = [sum_over(rival.last_discard, position.costs) for rival in builders]
    next_known = 0 if following.down else min(following.known.bit_count(), 8)
    most_known = max(known) if builders else 0
    fewest_over_contract = min(over_contract) if builders else 0
    known_jokers = len([rival for rival in rivals if shows_a_joker(rival)])
    habits = [rival.buying_habit for rival in rivals]
    buys = [rival.buys for rival in rivals]
    return RivalInputs(
        log_seats=log(seats / 4),
        seats_to_wait=position.seats_to_wait / seats,
        laps=laps / 8,
        earliness=2 / (2 + laps),
        stock_running_out=3 / (1 + position.cards_to_come / seats),
        share_down=len(cards_down) / count,
        down_with_1_card=float(cards_down.count(1)),
        down_with_2_cards=float(cards_down.count(2)),
        down_with_3_cards=float(cards_down.count(3)),
        cards_of_those_down=sum(cards_down) / count / 3,
        next_down=float(following.down),
        next_nearly_out=nearly_out(following),
        next_known_cards=next_known / 3,
        previous_down=float(previous.down),
        previous_nearly_out=nearly_out(previous),
        builders_known_cards=sum(known) / count / 2,
        builders_most_known_cards=most_known / 4,
        builders_cards_over_contract=sum(over_contract) / count / 4,
        builders_fewest_over_contract=fewest_over_contract / 4,
        builders_turns_since_pickup=sum(since_pickup) / count / 4,
        builders_last_discard_cost=add_up(discard_costs) / count / 10,
        known_jokers=known_jokers / 2,
        buying_habit=add_up(habits) / count,
        buys=min(3, sum(buys) / count),
    )


def _expected(chances: list[float], amounts: list[float]) -> float:
    """Return the mean amount of a card that has those chances of being each face."""
    mean = 0.0
    for face in range(FACES):
        mean += chances[face] * amounts[face]
    return mean


def _pace_inputs(position: Position, beliefs: Beliefs) -> PaceInputs:
    finishing = [_expected(beliefs.drawn, guess.finishes) for guess in beliefs.rivals]
    nobody_goes_out = 1.0
    going_down = 0.0
    for seat, chance in enumerate(finishing, 1):
        if position.players[seat].down or position.terms.whole:
            nobody_goes_out *= 1 - chance
        else:
            going_down += chance
    return PaceInputs(
        goes_out=3 * (1 - nobody_goes_out),
        log_goes_out=log(1.02 - nobody_goes_out) / 2 + 1,
        goes_down=3 * going_down,
        next_finishes=3 * finishing[0],
        previous_finishes=3 * finishing[-1],
        comes_nearer=3 * _expected(beliefs.drawn, beliefs.wanted) / len(beliefs.rivals),
        draws_future_lay_off=3 * _expected(beliefs.drawn, beliefs.will_fit),
    )


def _table_inputs(situation: Situation) -> TableInputs:
    position, beliefs, fits = situation
    drawn = beliefs.drawn
    natural_cost = add_up([drawn[face] * position.costs[face] for face in range(WILD)])
    return TableInputs(
        down=float(position.players[0].down),
        runs=min(len(position.runs), 8) / 3,
        draws_lay_off=3 * sum_over(fits, drawn),
        draws_book_or_swap=3 * sum_over(position.book_or_swap_faces, drawn),
        offered_lay_off=3 * sum_over(fits, beliefs.offered),
        draws_near_lay_off=3 * sum_over(beside(fits) & ~fits, drawn),
        draws_joker=min(3, 20 * drawn[WILD]),
        cost_of_draw=natural_cost / 3 - 2.5,
    )


def context_row(situation: Situation) -> list[float]:
    """Return the inputs that CONTEXT_INPUTS names, in its order."""
    return (
        list(_rule_inputs(situation.position))
        + list(_rival_inputs(situation.position))
        + list(_pace_inputs(situation.position, situation.beliefs))
        + list(_table_inputs(situation))
    )
