"""Endings of three or more players: each invented deal is solved, instead of played out by rote.

The rivals keep to the styles that they were dealt, and the seat finds its best line against them.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import sqrt
from statistics import fmean, stdev

from kcorner.bots.brain import Thinking
from kcorner.bots.kings.cardset import KINGS, SIDE_COUNT, bases, can_play, minus, plus
from kcorner.bots.kings.payoffs import card_worth, payoff
from kcorner.bots.kings.solver import Effort, OutOfReach
from kcorner.bots.kings.stakes import pricer
from kcorner.bots.kings.steps import Step, step_after, stepper_for, turns
from kcorner.bots.kings.styles import cards_for, least_card, spares_pay
from kcorner.bots.kings.worlds import Worlds
from kcorner.games.kings.model import Move
from kcorner.games.kings.scoring import paid
from kcorner.games.kings.views import View

WORLDS = 256
_STEPS = 25_000
_STEPS_A_WORLD = 4_000
_FEWEST_WORLDS = 16
_STANDARD_ERRORS = 2.0
_LEAST_GAIN = 0.1  # In cards.
_MOST_CARDS = 10  # A bigger hand has too many lines for enough worlds to be solved.


def in_reach(view: View) -> bool:
    """Corners are left out, since who collects one depends on which pile is where."""
    table = view.table
    if view.stock_size or len(table.seats) == 2 or table.rules.scoring == "corners":
        return False
    return len(view.hand) <= _MOST_CARDS


class World:
    """One deal. `hands` are the rivals', in the order that they play."""

    def __init__(self, view: View, worlds: Worlds, lane: int, effort: Effort) -> None:
        table = self._table = view.table
        at = table.seats.index(table.turn)
        rivals = table.seats[at + 1 :] + table.seats[:at]
        self._hands = tuple(worlds.hand_in(lane, seat) for seat in rivals)
        self._styles = [worlds.style_in(lane, seat) for seat in rivals]
        self._paid = paid(table, table.turn), sum(paid(table, seat) for seat in rivals)
        self._stepper = stepper_for(table)
        self._cost = pricer(table.rules)
        self._effort = effort
        self._known: dict[tuple[object, ...], float] = {}

    def value(self, step: Step, passed: bool) -> float:
        """What the hand is worth once the seat's turn has ended at that step."""
        table = self._table
        (own, theirs) = self._paid
        if passed:
            idle = table.idle + table.began_dry
            return self._rivals_play(step, self._hands, idle, own + table.rules.pass_cost, theirs)
        return self._rivals_play(step, self._hands, 0, own, theirs)

    def _rivals_play(
        self, step: Step, hands: tuple[int, ...], idle: int, own: int, theirs: int
    ) -> float:
        """`own` and `theirs` are what the seat and its rivals have paid so far."""
        laid, hand, sides = step
        rules = self._table.rules
        left = [*hands]
        for at, style in enumerate(self._styles):
            self._effort.spend()
            in_use = sides.bit_count() if rules.must_play else sides
            cards = cards_for(style, laid, left[at], in_use < SIDE_COUNT, spares_pay(rules))
            obliged = idle > len(hands)
            if obliged and not cards:
                cards = least_card(laid, left[at])
            if cards:
                laid = plus(laid, cards)
                left[at] = minus(left[at], cards)
                idle = 0
                if not left[at]:
                    return self._payoff(hand, left, own, theirs)
                sides = self._sides_after(laid, in_use + (style == "hoarding"))
            elif obliged and not rules.must_play and sides > bases(laid).bit_count():
                sides = sides - 1
                idle = 0
            else:
                idle = idle + 1
                theirs = theirs + rules.pass_cost
        return self._best((laid, hand, sides), tuple(left), idle, own, theirs)

    def _sides_after(self, laid: int, in_use: int) -> int:
        """A rival moves every pile under `must_play`, and otherwise only those that it must."""
        needed = minus(laid, laid & (laid >> 4 | KINGS))
        if self._table.rules.must_play:
            return needed
        return max(min(in_use, SIDE_COUNT), needed.bit_count())

    def _best(self, here: Step, hands: tuple[int, ...], idle: int, own: int, theirs: int) -> float:
        laid, hand, _ = here
        if can_play(laid, hand):
            return self._payoff(0, hands, own, theirs)
        key = here, hands, idle, own, theirs
        if key not in self._known:
            stepper = self._stepper
            pass_cost = self._table.rules.pass_cost
            values = [
                self._rivals_play(step, hands, 0, own, theirs)
                for step in turns(stepper, here, self._effort.spend)
            ]
            if not values or (idle <= len(hands) and stepper.may_stop(*here)):
                values.append(self._rivals_play(here, hands, idle + 1, own + pass_cost, theirs))
            self._known[key] = max(values)
        return self._known[key]

    def _payoff(self, hand: int, hands: Sequence[int], own: int, theirs: int) -> float:
        own = own + self._cost(hand)
        theirs = theirs + sum(map(self._cost, hands))
        return payoff(self._table.rules, len(hands), not hand, own, theirs)


def solved_values(
    view: View, plans: Sequence[Sequence[Move]], worlds: Worlds, thinking: Thinking
) -> list[list[float]]:
    """Each plan's value, in each of as many worlds as there are steps for."""
    start = step_after(view, ())
    spent = 0
    rows: list[list[float]] = []
    steps = [step_after(view, plan) for plan in plans]
    with suppress(OutOfReach):
        while len(rows) < worlds.width and spent < _STEPS:
            effort = Effort(_STEPS_A_WORLD, thinking.check)
            world = World(view, worlds, len(rows), effort)
            rows.append([world.value(s, s == start and not view.table.moved) for s in steps])
            spent += _STEPS_A_WORLD - effort.left
            thinking.check()
    return rows


def best_of(
    view: View, plans: Sequence[tuple[Move, ...]], worlds: Worlds, thinking: Thinking
) -> tuple[Move, ...]:
    """The first plan, which the play-outs chose, unless another is clearly better when solved."""
    rows = solved_values(view, plans, worlds, thinking)
    if len(rows) < _FEWEST_WORLDS:
        return plans[0]

    def sure_gain(at: int) -> float:
        gains = [row[at] - row[0] for row in rows]
        return fmean(gains) - _STANDARD_ERRORS * stdev(gains) / sqrt(len(gains))

    best = max(range(len(plans)), key=sure_gain)
    return plans[best if sure_gain(best) > _LEAST_GAIN * card_worth(view.table.rules) else 0]
