"""What a seat may know."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from kcorner.core.cards import PACK, Card
from kcorner.core.events import EventLog
from kcorner.games.kings.legality import moves_for
from kcorner.games.kings.model import Event, Move, Pile, State, Table


class View(NamedTuple):
    """`hands` has None for each hand that is face down. `past` is oldest first."""

    seat: int | None
    table: Table
    hands: tuple[Pile | None, ...]
    counts: tuple[int, ...]
    stock_size: int
    events: EventLog[Event]
    past: tuple["View", ...] = ()

    @property
    def hand(self) -> Pile:
        return () if self.seat is None else self.hands[self.seat] or ()

    def legal_moves(self) -> list[Move]:
        if self.seat != self.table.turn:
            return []
        return moves_for(self.table, self.hand, self.stock_size)

    def unseen(self) -> list[Card]:
        """The cards in the stock or in face-down hands, in pack order."""
        seen = {event.card for event in self.events}
        seen.update(card for hand in self.hands if hand for card in hand)
        return [card for card in PACK if card not in seen]


@cache
def _seen_by(seat: int | None) -> Callable[[EventLog[Event], Sequence[Event]], EventLog[Event]]:
    """The step that blanks the others' draws. It is made once, so that logs remember its work."""

    def blanked(event: Event) -> Event:
        return Event("draw", event.seat) if event.kind == "draw" and event.seat != seat else event

    return lambda seen, events: seen.then(*map(blanked, events))


def view(state: State, seat: int | None, past: tuple[View, ...] = ()) -> View:
    return View(
        seat,
        state.table,
        tuple(hand if owner == seat else None for owner, hand in enumerate(state.hands)),
        tuple(map(len, state.hands)),
        len(state.stock),
        state.events.fold(_seen_by(seat), EventLog()),
        past,
    )


def open_view(state: State) -> View:
    counts = tuple(map(len, state.hands))
    return View(None, state.table, state.hands, counts, len(state.stock), state.events)
