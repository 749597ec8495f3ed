"""Turning a choice of cards into moves on the real layout."""

from collections.abc import Iterable, Sequence

from kcorner.bots.kings.cardset import (
    KIND,
    TWIN,
    CardSet,
    can_play,
    cardset,
    kinds_in,
    minus,
    one_of,
    open_places,
    playable_kinds,
    plus,
)
from kcorner.core.cards import Card, by_rank
from kcorner.core.events import EventLog
from kcorner.games.kings.legality import closing_move, must_move, owed_cards, pile_fits, places_for
from kcorner.games.kings.model import CORNERS, SIDES, Event, Move, Pile, State, Table
from kcorner.games.kings.play import apply
from kcorner.games.kings.scoring import card_cost
from kcorner.games.kings.views import View

Plan = tuple[Move, ...]
"""A seat's moves, up to and including one that ends its turn, draws, or goes out."""

CORNERS_THEN_SIDES = (*CORNERS, *SIDES)


def laid_cards(events: Iterable[Event]) -> CardSet:
    """Return the cardset of every card that has been turned up or played.

    A collected corner still counts: a whole run from king to ace needs no side and opens no place.
    """
    return cardset(
        event.card for event in events if event.card and event.kind in ("play", "turn up")
    )


class TurnBuilder:
    """A turn being put together, move by move, under the real rules.

    It starts with the plays and pile moves among `moves` already made, so `TurnBuilder(view, plan)`
    also shows what a plan leaves just before the turn ends.
    """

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
    def events(self) -> list[Event]:
        """What the moves so far have done."""
        return list(self._state.events)

    @property
    def corners(self) -> int:
        """How many corners the seat has collected in this hand."""
        return self.table.corners[self.seat]

    @property
    def obliged(self) -> bool:
        """Whether the seat has yet to move and may not pass, since everybody just has."""
        return must_move(self.table, self.hand)

    @property
    def cheap_twins(self) -> Pile:
        """The cards played whose twins cost more and are still in the hand."""
        played = (move.card for move in self.moves if move.card)
        return tuple(card for card in played if self.or_dearer_twin(card) != card)

    def or_dearer_twin(self, card: Card) -> Card:
        """Return the card, or its twin if that is in the hand and costs more to be left with."""
        rules = self.table.rules
        if not rules.costs or self.table.must_play_drawn:
            return card
        twin = TWIN[card]
        is_dearer = card_cost(rules, twin) > card_cost(rules, card)
        return twin if is_dearer and twin in self.hand else card

    def make(self, move: Move) -> None:
        """Apply a play or a pile move, and add it to the turn."""
        state = self._state
        if state.table.must_play_drawn:
            # That play would end the turn and draw a hidden card, so treat it as an ordinary one.
            state = state._replace(table=state.table._replace(must_play_drawn=False))
        self._state = apply(state, move)
        self.moves.append(move)
        if move.card:
            self.laid = plus(self.laid, one_of(KIND[move.card]))

    def empty_sides(self) -> list[int]:
        return [side for side in SIDES if not self.table.piles[side]]

    def pile_move(self, targets: Iterable[int] = CORNERS_THEN_SIDES) -> Move | None:
        """Return a move of a side pile to the first of the targets that takes one, or None."""
        piles = self.table.piles
        for target in targets:
            for source in SIDES:
                if pile_fits(source, piles, target):
                    return Move(self.seat, "move", None, source, target)
        return None

    def move_a_pile(self) -> None:
        """Move one pile, if any can move."""
        if move := self.pile_move():
            self.make(move)

    def move_piles(self, targets: Sequence[int] = CORNERS_THEN_SIDES) -> None:
        """Move piles to the targets until none can move."""
        while self.hand and (move := self.pile_move(targets)):
            self.make(move)

    def play_for(self, card: Card) -> Move | None:
        """Return the card's natural play: to a corner, else a side pile, else an empty side.

        Return None if it fits nowhere.
        """
        piles = self.table.piles
        places = places_for(card, piles)
        if not places:
            return None
        target = min(places, key=lambda place: (place in SIDES, not piles[place]))
        return Move(self.seat, "play", card, target=target)

    def plays_for(self, cards: Iterable[Card]) -> list[Move]:
        """Return the natural play of each of the cards that fits, or of its dearer twin."""
        return [move for move in map(self.play_for, map(self.or_dearer_twin, cards)) if move]

    def fills_side(self, play: Move) -> bool:
        """Return whether the play puts its card on an empty side."""
        return play.target in SIDES and not self.table.piles[play.target]

    def card_of(self, kind: int) -> Card:
        """Return the hand's dearest card of that kind, the same whatever order it is held in."""
        first = min((card for card in self.hand if KIND[card] == kind), key=by_rank)
        return self.or_dearer_twin(first)

    def play(self, card: Card) -> None:
        """Play a card that fits, moving a pile first only if that is the way to make room."""
        while not (move := self.play_for(card)):
            room = self.pile_move()
            assert room, f"{card} was chosen, but has no place"
            self.make(room)
        self.make(move)

    def play_all(self, cards: CardSet, move_all_piles: bool = False) -> None:
        """Play every one of the cards. `can_play` must be true of them.

        A pile moves only when a card needs its side. With `move_all_piles`, piles also go to the
        corners before each card, and anywhere that they fit after the last.
        """
        while cards:
            if move_all_piles:
                self.move_piles(CORNERS)
            kind = self._next_kind(cards)
            self.play(self.card_of(kind))
            cards = minus(cards, one_of(kind))
        if move_all_piles:
            self.move_piles()

    def finish(self) -> Plan:
        """Make any move that the rules still demand, and return the turn with its ending."""
        if self.obliged and not owed_cards(self.table, self.hand):
            self.make(self.pile_move() or self._least_helpful_play(self.hand))
        while owed := owed_cards(self.table, self.hand):
            self.make(self._least_helpful_play(owed))
        if not self.hand:
            return tuple(self.moves)
        return (*self.moves, closing_move(self.table, self._stock_size))

    def _next_kind(self, cards: CardSet) -> int:
        """Return the highest kind to play now that leaves the rest playable. Builds go first."""
        choices = cards & open_places(self.laid)
        if not choices:
            choices = playable_kinds(self.laid, cards)
        return next(
            kind
            for kind in kinds_in(choices)
            if can_play(plus(self.laid, one_of(kind)), minus(cards, one_of(kind)))
        )

    def _least_helpful_play(self, cards: Iterable[Card]) -> Move:
        """Return the play that opens least to others: the lowest build, or else the lowest card."""

        def order(play: Move) -> tuple[bool, int]:
            assert play.card
            return self.fills_side(play), KIND[play.card]

        return min(self.plays_for(cards), key=order)


def play_drawn(view: View) -> Plan:
    """Return the natural play of the card that was just drawn until it fitted."""
    turn = TurnBuilder(view)
    turn.play(view.hand[-1])
    return tuple(turn.moves)


def way_out(view: View) -> Plan | None:
    """Return moves that play the whole hand this turn, or None if there are none.

    Under `corners` they collect what corners they can on the way.
    """
    turn = TurnBuilder(view)
    hand = cardset(view.hand)
    if view.table.must_play_drawn or not can_play(turn.laid, hand):
        return None
    if view.table.rules.scoring == "corners":
        return _way_out_with_most_corners(view, turn.laid, hand)
    turn.play_all(hand)
    return turn.finish()


def _way_out_with_most_corners(view: View, laid: CardSet, hand: CardSet) -> Plan:
    """Try each card as the last one, and return the way out that collects most corners.

    The last card ends the hand at once, so it shouldn't be one that a pile is waiting for.
    """
    turns = []
    for last in map(one_of, kinds_in(hand)):
        rest = minus(hand, last)
        if can_play(laid, rest) and can_play(plus(laid, rest), last):
            turn = TurnBuilder(view)
            turn.play_all(rest, move_all_piles=True)
            turn.play_all(last)
            turns.append(turn)
    return max(turns, key=lambda turn: turn.corners).finish()
