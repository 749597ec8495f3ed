"""The solver's moves: a turn taken one move at a time on cardsets, and the way back to real moves.

A `TurnState` is all that the solver knows in the middle of a turn: `(laid, hand, sides)`. The first
two are cardsets, which `cardset` explains: the cards on the layout, and those in the mover's hand.
`laid` alone says how many sides are *needed*, once every pile has moved that can.
`sides` says which piles have not moved yet, and its form depends on the rules:

- Usually it is just the number of sides in use. With 4 in use and 3 needed, one pile can move. That
  matters only because moving it is a turn for a player who may not pass.
- Under `must_play` it is the cardset of the side piles' bases. A pile that stays put leaves another
  card exposed, and so changes which cards must be played.

In this module and the solver, `other` is the hand of the player who is waiting.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from kcorner.bots.kings.cardset import (
    FIRST_COPIES,
    KIND,
    KINGS,
    RANK_BITS,
    SIDE_COUNT,
    CardSet,
    bases,
    can_play,
    cardset,
    distinct,
    kinds_in,
    minus,
    one_of,
    playable_kinds,
    plus,
)
from kcorner.bots.kings.turn_builder import CORNERS_THEN_SIDES, Plan, TurnBuilder
from kcorner.games.kings.legality import pile_fits
from kcorner.games.kings.model import SIDES, Move, Table
from kcorner.games.kings.views import View

# The solver makes these by the million, so they are plain tuples.
TurnState = tuple[CardSet, CardSet, int]
"""The cards laid, the mover's hand, and the sides."""

Choice = tuple[int, CardSet, CardSet, int, bool]
"""A state worth searching: `(order, laid, hand, sides, may_continue)`.

The lowest `order` is searched first. Unless `may_continue`, only ending the turn there is tried.
"""

# These make up a choice's order. The less the rival can do, the shorter the proof of a win.
_PER_SIDE_NEEDED = -8
_PER_PLACE_FOR_RIVAL = 1
_PER_CARD_SPENT = 1
_PER_RUN_KEPT = -1


class MoveGenerator(Protocol):
    """The rules of a turn, on turn states."""

    def sides(self, side_bases: CardSet) -> int:
        """Return a state's `sides`, from the cardset of the side piles' bases."""

    def next_states(self, laid: CardSet, hand: CardSet, sides: int) -> list[TurnState]:
        """Return the state after each single move."""

    def can_move(self, laid: CardSet, hand: CardSet, sides: int) -> bool:
        """Return whether there is any move."""

    def may_stop(self, laid: CardSet, hand: CardSet, sides: int) -> bool:
        """Return whether the turn may end here, for a player who isn't obliged to move."""

    def choices(
        self, laid: CardSet, hand: CardSet, other: CardSet, sides: int, moved: bool
    ) -> list[Choice]:
        """Return enough states, each one or more moves on, to find any win. The best is first.

        `moved` says whether the turn already has a move.
        """


def generator_for(table: Table) -> MoveGenerator:
    return MustPlayMoves() if table.rules.must_play else FreePlayMoves()


class FreePlayMoves:
    """The moves when `must_play` is off. `sides` is the number of sides in use.

    A card goes to an empty side while there is one, since a pile move can then take it to any
    other place that it had.
    """

    def sides(self, side_bases: CardSet) -> int:
        return side_bases.bit_count()

    def next_states(self, laid: CardSet, hand: CardSet, sides: int) -> list[TurnState]:
        sides_after = min(sides + 1, SIDE_COUNT)
        cards = _each_card(playable_kinds(laid, hand))
        states = [(plus(laid, card), minus(hand, card), sides_after) for card in cards]
        if sides > bases(laid).bit_count():  # A pile can move.
            states.append((laid, hand, sides - 1))
        return states

    def can_move(self, laid: CardSet, hand: CardSet, sides: int) -> bool:
        return bool(playable_kinds(laid, hand))

    def may_stop(self, laid: CardSet, hand: CardSet, sides: int) -> bool:
        return True

    def choices(
        self, laid: CardSet, hand: CardSet, other: CardSet, sides: int, moved: bool
    ) -> list[Choice]:
        """Return the states worth searching, best first, leaving out needless safe builds.

        A *safe* build is one whose place the rival can't take, so it can always wait. It is tried
        only as a whole turn, or on the way to a card that needs it.
        """
        found: list[Choice] = []
        needed = bases(laid).bit_count()
        if not moved:  # These are the turns that only move piles.
            runs = (hand >> RANK_BITS & ~hand).bit_count()
            order = _PER_RUN_KEPT * runs + _PER_SIDE_NEEDED * needed
            found += [(order, laid, hand, fewer, False) for fewer in range(needed, sides)]
        if sides < SIDE_COUNT:  # Any card can go on the empty side.
            _add_plays(found, laid, hand, other, hand & FIRST_COPIES, sides + 1)
            return sorted(found)
        builds, safe = _builds_and_safe(laid, hand, other)
        if not moved:
            _add_plays(found, laid, hand, other, safe, may_continue=False)
        if needed < SIDE_COUNT:  # A pile move can free a side.
            _add_fills(found, laid, hand, other, safe, skipped=safe, spent=1)
            return sorted(found)
        _add_plays(found, laid, hand, other, builds ^ safe)
        while safe:
            card = safe & -safe
            safe ^= card
            _add_run(found, laid, hand, other, card, builds)
        return sorted(found)


# The next four functions are the solver's inner loop, so they spell out `cardset`'s functions:
#
#     cards & -cards                        lowest(cards)
#     laid | card | (laid & card) << 1      plus(laid, card)
#     hand ^ (hand & card << 1 or card)     minus(hand, card)
#     (places | places >> 1) & ...          distinct(places) & ...
#
# `spent` is the number of cards that a choice plays.


def _builds_and_safe(laid: CardSet, hand: CardSet, other: CardSet) -> tuple[CardSet, CardSet]:
    """Return the kinds in the hand that can be built, and those of them that are safe.

    A build is safe if there are two places for its kind, or the rival holds none of that kind.
    """
    places = (laid >> RANK_BITS | KINGS) & ~laid
    builds = hand & FIRST_COPIES & (places | places >> 1)
    two_places = places & places >> 1
    return builds, builds & (two_places | ~other)


def _add_run(
    found: list[Choice],
    laid: CardSet,
    hand: CardSet,
    other: CardSet,
    card: CardSet,
    earlier_builds: CardSet,
) -> None:
    """Add the choices that a run of safe builds leads to, going down from `card`.

    The run is worth playing only if it frees a side, or makes a place for a build that isn't safe.
    `earlier_builds` could be played without it, so they are left out.
    """
    spent = 1
    while card:
        laid |= card | (laid & card) << 1
        hand ^= hand & card << 1 or card
        spent += 1
        builds, safe = _builds_and_safe(laid, hand, other)
        needed = (laid & ~(laid >> RANK_BITS | KINGS)).bit_count()
        if needed < SIDE_COUNT:
            _add_fills(found, laid, hand, other, safe, safe | (builds & earlier_builds), spent)
            return
        card = card >> RANK_BITS & builds & ~earlier_builds
        if card & ~safe:
            _add_plays(found, laid, hand, other, card, spent=spent)
            return


def _add_fills(
    found: list[Choice],
    laid: CardSet,
    hand: CardSet,
    other: CardSet,
    safe: CardSet,
    skipped: CardSet,
    spent: int,
) -> None:
    """Add a choice for each kind in the hand, but for the `skipped`, now that a side is free.

    Also add each safe pair that has only one place: one card builds, and the other takes the side.
    """
    _add_plays(found, laid, hand, other, hand & FIRST_COPIES & ~skipped, spent=spent)
    two_above = laid >> (RANK_BITS + 1) | KINGS
    pairs = safe & hand >> 1 & ~two_above
    while pairs:
        card = pairs & -pairs
        pairs ^= card
        _add_plays(found, laid | card, hand ^ card << 1, other, card, spent=spent + 1)


def _add_plays(
    found: list[Choice],
    laid: CardSet,
    hand: CardSet,
    other: CardSet,
    cards: CardSet,
    sides: int = SIDE_COUNT,
    spent: int = 1,
    may_continue: bool = True,
) -> None:
    """Add a choice for playing each of the cards, and one for each number of pile moves after it.

    `sides` is how many are in use once the card is played.
    """
    while cards:
        card = cards & -cards
        cards ^= card
        laid_after = laid | card | (laid & card) << 1
        hand_after = hand ^ (hand & card << 1 or card)
        # A card is supported if it can lie on a laid card of the next rank up, or in a corner.
        supported = laid_after >> RANK_BITS | KINGS
        needed = (laid_after & ~supported).bit_count()
        places = supported & ~laid_after
        places_for_rival = (other & FIRST_COPIES & (places | places >> 1)).bit_count()
        runs_kept = (hand_after >> RANK_BITS & ~hand_after).bit_count()
        order = (
            _PER_PLACE_FOR_RIVAL * places_for_rival
            + _PER_RUN_KEPT * runs_kept
            + _PER_CARD_SPENT * spent
            + _PER_SIDE_NEEDED * needed
        )
        found.append((order, laid_after, hand_after, sides, may_continue))
        for fewer in range(needed, sides):
            found.append((order, laid_after, hand_after, fewer, False))


class MustPlayMoves:
    """The moves under `must_play`. `sides` is the cardset of the side piles' bases.

    Each next state is exactly one real move away.
    """

    def sides(self, side_bases: CardSet) -> int:
        return side_bases

    def next_states(self, laid: CardSet, hand: CardSet, sides: int) -> list[TurnState]:
        """Return the states after each build, each card on an empty side, and each pile move."""
        places = _exposed_places(laid, sides)
        states = []
        for card in _each_card(hand & places):
            states.append((plus(laid, card), minus(hand, card), sides))
        if sides.bit_count() < SIDE_COUNT:
            for card in _each_card(hand & FIRST_COPIES):
                states.append((plus(laid, card), minus(hand, card), plus(sides, card)))
        for base in _each_card(sides & places):
            states.append((laid, hand, minus(sides, base)))
        return states

    def can_move(self, laid: CardSet, hand: CardSet, sides: int) -> bool:
        return bool(self.next_states(laid, hand, sides))

    def may_stop(self, laid: CardSet, hand: CardSet, sides: int) -> bool:
        return sides.bit_count() == SIDE_COUNT and not hand & _exposed_places(laid, sides)

    def choices(
        self, laid: CardSet, hand: CardSet, other: CardSet, sides: int, moved: bool
    ) -> list[Choice]:
        return [(0, *state, True) for state in self.next_states(laid, hand, sides)]


def _each_card(cards: CardSet) -> Iterator[CardSet]:
    """Yield each card as a cardset of its own, from kings down."""
    return map(one_of, kinds_in(cards))


def _exposed_places(laid: CardSet, side_bases: CardSet) -> CardSet:
    """Return the kinds that have an exposed card or an empty corner to go on, as the piles lie."""
    built = minus(laid, side_bases)
    return distinct((laid >> RANK_BITS | KINGS) & ~built)


def possible_turns(
    generator: MoveGenerator, start: TurnState, spend_step: Callable[[], None]
) -> Iterator[TurnState]:
    """Yield every state in which a turn of one or more moves can end, the shortest turns first."""
    queue = [start]
    seen = {start}
    for current in queue:
        spend_step()
        for state in generator.next_states(*current):
            if state not in seen:
                seen.add(state)
                queue.append(state)
                if generator.may_stop(*state):
                    yield state


def side_bases(table: Table) -> CardSet:
    """Return the cardset of the bottom card of each side pile."""
    return cardset(table.piles[side][0] for side in SIDES if table.piles[side])


def state_after(view: View, plan: Sequence[Move]) -> TurnState:
    """Return the state in which some real moves leave the turn."""
    turn = TurnBuilder(view, plan)
    return turn.laid, cardset(turn.hand), generator_for(view.table).sides(side_bases(turn.table))


def plan_to(view: View, goal: TurnState) -> Plan:
    """Return the real moves of a turn that ends in that state."""
    turn = TurnBuilder(view)
    generator = generator_for(view.table)
    single_moves = MustPlayMoves()  # Its states follow the real piles, whatever the rules are.
    goal_laid, _, goal_sides = goal
    sides_in_use = goal_sides.bit_count() if view.table.rules.must_play else goal_sides
    tried = set()

    def route(laid: CardSet, to_play: CardSet, piles: CardSet) -> list[TurnState] | None:
        """Return the states on a way from here to the goal, found depth first, or None."""
        if not to_play and generator.sides(piles) == goal_sides:
            return []
        most_sides = piles.bit_count() + to_play.bit_count()
        if most_sides < sides_in_use or not can_play(laid, to_play):
            return None
        for state in single_moves.next_states(laid, to_play, piles):
            if state not in tried:
                tried.add(state)
                rest = route(*state)
                if rest is not None:
                    return [state, *rest]
        return None

    states = route(turn.laid, minus(goal_laid, turn.laid), side_bases(turn.table))
    assert states is not None, "the solver chose a turn that the rules don't allow"
    for laid, _, piles in states:
        turn.make(_real_move(turn, laid, piles))
    return turn.finish()


def _real_move(turn: TurnBuilder, laid: CardSet, bases_after: CardSet) -> Move:
    """Return the one move after which those cards are laid, and the side piles have those bases."""
    piles = turn.table.piles
    bases_before = side_bases(turn.table)
    if laid == turn.laid:
        moved_base = minus(bases_before, bases_after)
        return next(
            Move(turn.seat, "move", None, source, target)
            for target in CORNERS_THEN_SIDES
            for source in SIDES
            if pile_fits(source, piles, target) and one_of(KIND[piles[source][0]]) == moved_base
        )
    [kind] = kinds_in(minus(laid, turn.laid))
    card = turn.card_of(kind)
    if bases_after == bases_before and (build := turn.play_for(card)):
        return build
    return Move(turn.seat, "play", card, target=turn.empty_sides()[0])
