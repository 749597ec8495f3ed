"""Turning a choice of cards into moves on the real layout."""

from collections.abc import Iterable, Sequence

from kcorner.bots.kings.cardset import (
    KIND,
    can_play,
    cardset,
    fitting,
    kinds,
    minus,
    one,
    plus,
    wanted,
)
from kcorner.core.cards import Card, by_rank
from kcorner.core.events import EventLog
from kcorner.games.kings.legality import closing_move, must_move, owed_cards, pile_fits, places_for
from kcorner.games.kings.model import CORNERS, SIDES, Event, Move, Pile, State, Table
from kcorner.games.kings.play import apply
from kcorner.games.kings.views import View


def laid_cards(events: Iterable[Event]) -> int:
    """A collected corner still counts: a run from king to ace changes nothing by being there."""
    return cardset(e.card for e in events if e.card and e.kind in ("play", "turn up"))


class TurnBuilder:
    """A turn being put together, move by move, under the real rules."""

    def __init__(self, view: View, moves: Sequence[Move] = ()) -> None:
        self._stock_size = view.stock_size
        self._state = State(view.table, tuple(hand or () for hand in view.hands), (), EventLog())
        self.seat = view.table.turn
        self.laid = laid_cards(view.events)
        self.moves: list[Move] = []
        for move in moves:
            if move.kind in ("play", "move"):
                self.make(move)

    @property
    def table(self) -> Table:
        return self._state.table

    @property
    def hand(self) -> Pile:
        return self._state.hands[self.seat]

    @property
    def obliged(self) -> bool:
        return must_move(self.table, self.hand)

    def make(self, move: Move) -> None:
        state = self._state
        if state.table.must_play_drawn:  # What follows that play is hidden, so stop short of it.
            state = state._replace(table=state.table._replace(must_play_drawn=False))
        self._state = apply(state, move)
        self.moves.append(move)
        if move.card:
            self.laid = plus(self.laid, one(KIND[move.card]))

    def empty_sides(self) -> list[int]:
        return [side for side in SIDES if not self.table.piles[side]]

    def pile_move(self, targets: Iterable[int] = (*CORNERS, *SIDES)) -> Move | None:
        piles = self.table.piles
        for target in targets:
            for source in SIDES:
                if pile_fits(source, piles, target):
                    return Move(self.seat, "move", None, source, target)
        return None

    def move_piles(self, targets: Sequence[int] = (*CORNERS, *SIDES)) -> None:
        while self.hand and (move := self.pile_move(targets)):
            self.make(move)

    def play_for(self, card: Card) -> Move | None:
        """The card's natural place: a corner, then a side pile, then an empty side."""
        piles = self.table.piles
        places = places_for(card, piles)
        if not places:
            return None
        target = min(places, key=lambda place: (place in SIDES, not piles[place]))
        return Move(self.seat, "play", card, target=target)

    def play(self, card: Card) -> None:
        """Play a card that fits, moving a pile first only if that is the way to make room."""
        while not (move := self.play_for(card)):
            room = self.pile_move()
            assert room, f"{card} was chosen, but has no place"
            self.make(room)
        self.make(move)

    def play_all(self, cards: int, tidy: bool = False) -> None:
        """Play a cardset that `can_play`. A tidy player also moves every pile that can move."""
        while cards:
            if tidy:
                self.move_piles(CORNERS)
            kind = self._next_kind(cards)
            self.play(min((card for card in self.hand if KIND[card] == kind), key=by_rank))
            cards = minus(cards, one(kind))
        if tidy:
            self.move_piles()

    def _next_kind(self, cards: int) -> int:
        return next(
            kind
            for kind in kinds(cards & wanted(self.laid) or fitting(self.laid, cards))
            if can_play(plus(self.laid, one(kind)), minus(cards, one(kind)))
        )

    def _what_it_opens(self, play: Move) -> tuple[bool, int]:
        """Builds go first, and then the lowest card into a side."""
        assert play.card
        return play.target in self.empty_sides(), KIND[play.card]

    def closed(self) -> tuple[Move, ...]:
        """The moves so far as a plan, with any move that the rules won't let it leave out."""
        if self.obliged and not owed_cards(self.table, self.hand):
            plays = filter(None, map(self.play_for, self.hand))
            self.make(self.pile_move() or min(plays, key=self._what_it_opens))
        while owed := owed_cards(self.table, self.hand):
            plays = filter(None, map(self.play_for, owed))
            self.make(min(plays, key=self._what_it_opens))
        if not self.hand:
            return tuple(self.moves)
        return (*self.moves, closing_move(self.table, self._stock_size))


def play_drawn(view: View) -> tuple[Move, ...]:
    """The card that was drawn until it fitted, to its natural place."""
    line = TurnBuilder(view)
    line.play(view.hand[-1])
    return tuple(line.moves)


def way_out(view: View) -> tuple[Move, ...] | None:
    """A line that plays the whole hand this turn, collecting what corners it can on the way."""
    line = TurnBuilder(view)
    hand = cardset(view.hand)
    if view.table.must_play_drawn or not can_play(line.laid, hand):
        return None
    if view.table.rules.scoring != "corners":
        line.play_all(hand)
        return line.closed()
    # The last card ends the hand at once, so it shouldn't be one that a pile is waiting for.
    laid = line.laid
    lines = []
    for last in map(one, kinds(hand)):
        rest = minus(hand, last)
        if can_play(laid, rest) and can_play(plus(laid, rest), last):
            line = TurnBuilder(view)
            line.play_all(rest, tidy=True)
            line.play_all(last)
            lines.append(line)
    return max(lines, key=lambda line: line.table.corners[line.seat]).closed()
