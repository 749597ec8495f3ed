"""A turn taken one move at a time, on cardsets, and the way back to real moves.

Beyond the cards laid, all that matters of a layout is which cards are the bases of its side piles.
Unless `must_play` is on, only their number does: a pile that can move is a turn in hand for
whoever may not pass.
"""

from collections.abc import Iterator
from typing import Protocol

from kcorner.ai.kings.cardset import (
    FIRSTS,
    KIND,
    KINGS,
    SIDE_COUNT,
    can_play,
    cardset,
    kinds,
    minus,
    one,
    plus,
    present,
)
from kcorner.ai.kings.turn_builder import TurnBuilder
from kcorner.cards import by_rank
from kcorner.games.kings.legality import pile_fits
from kcorner.games.kings.model import CORNERS, SIDES, Move, Table
from kcorner.games.kings.views import View

Step = tuple[int, int, int]
"""What a move leaves: the cards laid, the mover's hand, and the sides."""


class Stepper(Protocol):
    def sides(self, side_bases: int) -> int:
        """As much as matters of the cardset of the side piles' bases."""

    def steps(self, laid: int, hand: int, sides: int) -> list[Step]: ...

    def may_stop(self, laid: int, hand: int, sides: int) -> bool: ...


class FreePlay:
    """`sides` is how many are in use.

    A card goes to an empty side while there is one, since a pile move can then take it to any
    other place that it had.
    """

    def sides(self, side_bases: int) -> int:
        return side_bases.bit_count()

    def steps(self, laid: int, hand: int, sides: int) -> list[Step]:
        # This is the solver's inner loop, so `bases`, `fitting`, `plus` and `minus` are spelt out.
        places = laid >> 4 | KINGS
        needed = (laid & ~places).bit_count()
        cards = hand & FIRSTS
        if needed == SIDE_COUNT:
            places &= ~laid
            cards &= places | places >> 1
        steps = [(laid, hand, sides - 1)] if sides > needed else []
        if sides < SIDE_COUNT:
            sides += 1
        while cards:
            card = cards & -cards
            cards ^= card
            steps.append(
                (laid | card | (laid & card) << 1, hand ^ (hand & card << 1 or card), sides)
            )
        return steps

    def may_stop(self, laid: int, hand: int, sides: int) -> bool:
        return True


class MustPlay:
    """`sides` is the cardset of their bases, and each step is one real move."""

    def sides(self, side_bases: int) -> int:
        return side_bases

    def steps(self, laid: int, hand: int, sides: int) -> list[Step]:
        """Builds, then cards into an empty side, then pile moves."""
        places = _places(laid, sides)
        fills = hand & FIRSTS if sides.bit_count() < SIDE_COUNT else 0
        return [
            *((plus(laid, card), minus(hand, card), sides) for card in _each(hand & places)),
            *((plus(laid, card), minus(hand, card), plus(sides, card)) for card in _each(fills)),
            *((laid, hand, minus(sides, base)) for base in _each(sides & places)),
        ]

    def may_stop(self, laid: int, hand: int, sides: int) -> bool:
        return sides.bit_count() == SIDE_COUNT and not hand & _places(laid, sides)


def _each(cards: int) -> Iterator[int]:
    return map(one, kinds(cards))


def _places(laid: int, side_bases: int) -> int:
    """The kinds that have an exposed card or an empty corner to go on."""
    return present((laid >> 4 | KINGS) & ~minus(laid, side_bases))


def stepper_for(table: Table) -> Stepper:
    return MustPlay() if table.rules.must_play else FreePlay()


def side_bases(table: Table) -> int:
    return cardset(table.piles[side][0] for side in SIDES if table.piles[side])


def plan_to(view: View, goal: Step) -> tuple[Move, ...]:
    """The real moves of a turn that ends at that step."""
    line, stepper, tried = TurnBuilder(view), stepper_for(view.table), set()
    goal_laid, _, goal_sides = goal
    in_use = goal_sides.bit_count() if view.table.rules.must_play else goal_sides

    def route(laid: int, cards: int, sides: int) -> list[Step] | None:
        if not cards and stepper.sides(sides) == goal_sides:
            return []
        if sides.bit_count() + cards.bit_count() >= in_use and can_play(laid, cards):
            for step in MustPlay().steps(laid, cards, sides):
                if step not in tried:
                    tried.add(step)
                    if (rest := route(*step)) is not None:
                        return [step, *rest]
        return None

    steps = route(line.laid, minus(goal_laid, line.laid), side_bases(line.table))
    assert steps is not None, "the solver chose a turn that the rules don't allow"
    for laid, _, sides in steps:
        line.make(_real_move(line, laid, sides))
    return line.closed()


def _real_move(line: TurnBuilder, laid: int, sides: int) -> Move:
    piles, before = line.table.piles, side_bases(line.table)
    if laid == line.laid:
        return next(
            Move(line.seat, "move", None, source, target)
            for target in (*CORNERS, *SIDES)
            for source in SIDES
            if pile_fits(source, piles, target)
            and one(KIND[piles[source][0]]) == minus(before, sides)
        )
    played = minus(laid, line.laid)
    card = min((card for card in line.hand if one(KIND[card]) == played), key=by_rank)
    build = line.play_for(card) if sides == before else None
    return build or Move(line.seat, "play", card, target=line.empty_sides()[0])
