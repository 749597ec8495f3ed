"""The nouns of Kings. A place indexes PLACES, and a pile runs from base to exposed card."""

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

Pile = tuple[Card, ...]


class Deal(NamedTuple):
    dealer: int
    hands: tuple[Pile, ...]
    cross: Pile
    stock: Pile
    cuts: Cuts = ()


class Move(NamedTuple):
    """`play` has a card and a target, and `move` a source and a target."""

    seat: int
    kind: Literal["play", "move", "end", "draw"]
    card: Card | None = None
    source: int = NOWHERE
    target: int = NOWHERE

    def __str__(self) -> str:
        words = [f"p{self.seat + 1}", self.kind]
        if self.target != NOWHERE:
            words += [self.card.code if self.card else PLACES[self.source], PLACES[self.target]]
        return " ".join(words)


class Event(NamedTuple):
    """Something that happened, chosen or not. The events of a hand rebuild its layout.

    `card` is the card played, turned up or drawn, or the base of a moved pile; a view blanks
    other seats' draws. `onto` is the card covered. Every turn that doesn't win closes with `end`.
    """

    kind: Literal["turn up", "play", "move", "collect", "pass", "draw", "end", "out"]
    seat: int
    card: Card | None = None
    source: int = NOWHERE
    target: int = NOWHERE
    onto: Card | None = None
    forced: bool = False


class Table(NamedTuple):
    """The part of a hand that everybody can see."""

    rules: Rules
    standing: Standing
    seats: tuple[int, ...]  # Those dealt in.
    dealer: int
    cuts: Cuts
    piles: tuple[Pile, ...]
    turn: int
    passes: tuple[int, ...]
    corners: tuple[int, ...]  # Collected in this hand, by seat.
    moved: bool = False  # By choice, in this turn.
    began_dry: bool = False  # The stock was empty when this turn began.
    idle: int = 0  # Passes in a row on such turns.
    must_play_drawn: bool = False  # The last card in the hand was drawn until it fitted.
    winner: int | None = None


class State(NamedTuple):
    """Hands keep the order in which their cards arrived. The stock's top card is first."""

    table: Table
    hands: tuple[Pile, ...]
    stock: Pile
    events: EventLog[Event]
