"""The types of Kings.

The layout has eight *places*, each an index into PLACES: four sides round the stock, and four
corners for kings. A pile runs from its *base* card, at index 0, to its *exposed* card, at -1.
"""

from typing import Literal, NamedTuple

from kcorner.core.cards import Card
from kcorner.core.dealing import Cuts
from kcorner.core.events import EventLog
from kcorner.core.game import Standing
from kcorner.games.kings.presets import Rules

PLACES = ("N", "E", "S", "W", "NW", "NE", "SE", "SW")
SIDES = range(4)
CORNERS = range(4, 8)
NOWHERE = -1
"""The source or target of a move or event that has none."""

Pile = tuple[Card, ...]


class Deal(NamedTuple):
    """Where every card lay when a hand began."""

    dealer: int
    hands: tuple[Pile, ...]  # A seat that is knocked out has an empty hand.
    cross: Pile  # The four cards turned up on the sides: N, E, S and W.
    stock: Pile  # The top card is first.
    cuts: Cuts = ()


class Move(NamedTuple):
    """One step of a turn. The kinds are:

    play  Put `card` from the hand on the place `target`.
    move  Move the whole pile at `source` onto `target`.
    end   End the turn. With no move made, that is a pass.
    draw  Pass by drawing until a card fits, under the rule `draw = "until-playable"`.
    """

    seat: int
    kind: Literal["play", "move", "end", "draw"]
    card: Card | None = None
    source: int = NOWHERE
    target: int = NOWHERE

    def __str__(self) -> str:
        seat_and_kind = f"p{self.seat + 1} {self.kind}"
        if self.target == NOWHERE:
            return seat_and_kind
        what = self.card.code if self.card else PLACES[self.source]
        return f"{seat_and_kind} {what} {PLACES[self.target]}"


class Event(NamedTuple):
    """Something that happened in a hand, whether or not a player chose it.

    One move may cause several events, and a hand's events are enough to rebuild its layout. Every
    turn finishes with `end`, except the winning turn, which finishes with `out`.
    """

    kind: Literal["turn up", "play", "move", "collect", "pass", "draw", "end", "out"]
    seat: int
    # The card played, turned up or drawn, or the base of a moved pile. In a view, it is None for
    # another seat's draw.
    card: Card | None = None
    source: int = NOWHERE
    target: int = NOWHERE
    onto: Card | None = None  # The card that was covered.
    forced: bool = False  # The rules sent a king to a corner, and no player chose to.


class Table(NamedTuple):
    """The part of a position that everybody can see."""

    rules: Rules
    standing: Standing  # The session's score before this hand.
    seats: tuple[int, ...]  # The seats that were dealt in.
    dealer: int
    cuts: Cuts
    piles: tuple[Pile, ...]  # The pile at each place.
    turn: int  # The seat whose turn it is.
    passes: tuple[int, ...]  # How often each seat has passed in this hand.
    corners: tuple[int, ...]  # How many corners each seat has collected in this hand.
    moved: bool = False  # The player has chosen to play a card or move a pile in this turn.
    began_without_stock: bool = False  # The stock was empty when this turn began.
    idle: int = 0  # How many turns in a row began with an empty stock and were passed.
    must_play_drawn: bool = False  # The player drew until a card fitted, and must now play it.
    winner: int | None = None


class State(NamedTuple):
    """A whole position, hidden cards included."""

    table: Table
    hands: tuple[Pile, ...]  # Each hand is in the order that its cards arrived.
    stock: Pile  # The top card is first.
    events: EventLog[Event]
