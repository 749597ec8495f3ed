"""A turn taken one move at a time, on cardsets, and the way back to real moves.

Beyond the cards laid, all that matters of a layout is which cards are the bases of its side piles.
Unless `must_play` is on, only their number does: a pile that can move is a turn in hand for
whoever may not pass.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from kcorner.bots.kings.cardset import (
    FIRSTS,
    KIND,
    KINGS,
    SIDE_COUNT,
    bases,
    can_play,
    cardset,
    fitting,
    kinds,
    minus,
    one,
    plus,
    present,
)
from kcorner.bots.kings.turn_builder import TurnBuilder
from kcorner.core.cards import by_rank
from kcorner.games.kings.legality import pile_fits
from kcorner.games.kings.model import CORNERS, SIDES, Move, Table
from kcorner.games.kings.views import View

Step = tuple[int, int, int]
"""What a move leaves: the cards laid, the mover's hand, and the sides."""


Choice = tuple[int, int, int, int, bool]
"""How unpromising a step is, the step, and whether the turn is worth carrying on from there."""

# What makes a step unpromising. The less the rival can do, the shorter the proof of a win.
_FREE_SIDE = 8
_PLACE_FOR_RIVAL = 1
_CARD_SPENT = 1
_RUN_KEPT = -1


class Stepper(Protocol):
    def sides(self, side_bases: int) -> int:
        """As much as matters of the cardset of the side piles' bases."""

    def steps(self, laid: int, hand: int, sides: int) -> list[Step]: ...

    def can_move(self, laid: int, hand: int, sides: int) -> bool: ...

    def may_stop(self, laid: int, hand: int, sides: int) -> bool: ...

    def choices(self, laid: int, hand: int, other: int, sides: int, moved: bool) -> list[Choice]:
        """Enough of the steps, or runs of steps, to find any win against `other`. Best first."""


class FreePlay:
    """`sides` is how many are in use.

    A card goes to an empty side while there is one, since a pile move can then take it to any
    other place that it had.
    """

    def sides(self, side_bases: int) -> int:
        return side_bases.bit_count()

    def steps(self, laid: int, hand: int, sides: int) -> list[Step]:
        fuller = min(sides + 1, SIDE_COUNT)
        steps = [
            (plus(laid, card), minus(hand, card), fuller) for card in _each(fitting(laid, hand))
        ]
        if sides > bases(laid).bit_count():
            steps.append((laid, hand, sides - 1))
        return steps

    def can_move(self, laid: int, hand: int, sides: int) -> bool:
        return bool(fitting(laid, hand))

    def may_stop(self, laid: int, hand: int, sides: int) -> bool:
        return True

    def choices(self, laid: int, hand: int, other: int, sides: int, moved: bool) -> list[Choice]:
        """A *safe* build is one whose place the rival can't take, so it can always wait.

        It is thus tried only as a whole turn, or on the way to a card that needs it.
        """
        found: list[Choice] = []
        needed = bases(laid).bit_count()
        if not moved:
            rank = _RUN_KEPT * (hand >> 4 & ~hand).bit_count() - _FREE_SIDE * needed
            found += [(rank, laid, hand, fewer, False) for fewer in range(needed, sides)]
        if sides < SIDE_COUNT:
            _add_plays(found, laid, hand, other, hand & FIRSTS, sides + 1)
            return sorted(found)
        builds, safe = _builds(laid, hand, other)
        if not moved:
            _add_plays(found, laid, hand, other, safe, carry_on=False)
        if needed < SIDE_COUNT:
            _add_fills(found, laid, hand, other, safe, safe, 1)
            return sorted(found)
        _add_plays(found, laid, hand, other, builds ^ safe)
        while safe:
            card = safe & -safe
            safe ^= card
            _add_run(found, laid, hand, other, card, builds)
        return sorted(found)


# What follows is the solver's inner loop, so they spell out `wanted`, `bases`, `plus` and `minus`.


def _builds(laid: int, hand: int, other: int) -> tuple[int, int]:
    """The kinds in the hand that build, and those of them that are safe."""
    places = (laid >> 4 | KINGS) & ~laid
    builds = hand & FIRSTS & (places | places >> 1)
    return builds, builds & (places & places >> 1 | ~other)


def _add_run(found: list[Choice], laid: int, hand: int, other: int, card: int, old: int) -> None:
    """Build safely down from a card, until that frees a side or reaches a build that isn't safe."""
    spent = 1
    while card:
        laid |= card | (laid & card) << 1
        hand ^= hand & card << 1 or card
        spent += 1
        builds, safe = _builds(laid, hand, other)
        if (laid & ~(laid >> 4 | KINGS)).bit_count() < SIDE_COUNT:
            _add_fills(found, laid, hand, other, safe, safe | builds & old, spent)
            return
        card = card >> 4 & builds & ~old
        if card & ~safe:
            _add_plays(found, laid, hand, other, card, spent=spent)
            return


def _add_fills(
    found: list[Choice], laid: int, hand: int, other: int, safe: int, skipped: int, spent: int
) -> None:
    """The ways to use a free side. Of a pair with one place, one builds and the other fills."""
    _add_plays(found, laid, hand, other, hand & FIRSTS & ~skipped, spent=spent)
    pairs = safe & hand >> 1 & ~(laid >> 5 | KINGS)
    while pairs:
        card = pairs & -pairs
        pairs ^= card
        _add_plays(found, laid | card, hand ^ card << 1, other, card, spent=spent + 1)


def _add_plays(
    found: list[Choice],
    laid: int,
    hand: int,
    other: int,
    cards: int,
    sides: int = SIDE_COUNT,
    spent: int = 1,
    carry_on: bool = True,
) -> None:
    """Each of the cards, alone and with each number of pile moves after it."""
    while cards:
        card = cards & -cards
        cards ^= card
        now = laid | card | (laid & card) << 1
        held = hand ^ (hand & card << 1 or card)
        above = now >> 4 | KINGS
        needed = (now & ~above).bit_count()
        places = above & ~now
        rank = (
            _PLACE_FOR_RIVAL * (other & FIRSTS & (places | places >> 1)).bit_count()
            + _RUN_KEPT * (held >> 4 & ~held).bit_count()
            + _CARD_SPENT * spent
            - _FREE_SIDE * needed
        )
        found.append((rank, now, held, sides, carry_on))
        if needed < sides:
            found += [(rank, now, held, fewer, False) for fewer in range(needed, sides)]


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

    def can_move(self, laid: int, hand: int, sides: int) -> bool:
        return bool(self.steps(laid, hand, sides))

    def may_stop(self, laid: int, hand: int, sides: int) -> bool:
        return sides.bit_count() == SIDE_COUNT and not hand & _places(laid, sides)

    def choices(self, laid: int, hand: int, other: int, sides: int, moved: bool) -> list[Choice]:
        return [(0, *step, True) for step in self.steps(laid, hand, sides)]


def _each(cards: int) -> Iterator[int]:
    return map(one, kinds(cards))


def _places(laid: int, side_bases: int) -> int:
    """The kinds that have an exposed card or an empty corner to go on."""
    return present((laid >> 4 | KINGS) & ~minus(laid, side_bases))


def stepper_for(table: Table) -> Stepper:
    return MustPlay() if table.rules.must_play else FreePlay()


def turns(stepper: Stepper, start: Step, spend: Callable[[], None]) -> Iterator[Step]:
    """Where each turn that has a move can end, shortest first."""
    queue = [start]
    seen = {start}
    for here in queue:
        spend()
        for step in stepper.steps(*here):
            if step not in seen:
                seen.add(step)
                queue.append(step)
                if stepper.may_stop(*step):
                    yield step


def side_bases(table: Table) -> int:
    return cardset(table.piles[side][0] for side in SIDES if table.piles[side])


def step_after(view: View, plan: Sequence[Move]) -> Step:
    line = TurnBuilder(view, plan)
    return line.laid, cardset(line.hand), stepper_for(view.table).sides(side_bases(line.table))


def plan_to(view: View, goal: Step) -> tuple[Move, ...]:
    """The real moves of a turn that ends at that step."""
    line = TurnBuilder(view)
    stepper = stepper_for(view.table)
    tried = set()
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
    piles = line.table.piles
    before = side_bases(line.table)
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
