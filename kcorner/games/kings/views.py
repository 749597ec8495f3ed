"""What a seat may know."""

from collections.abc import Container
from typing import NamedTuple

from kcorner.cards import PACK, Card
from kcorner.games.kings.legality import moves_for
from kcorner.games.kings.model import Event, Move, Pile, State, Table


class View(NamedTuple):
    """`hands` has None for each hand that is face down. `past` is oldest first."""

    seat: int | None
    table: Table
    hands: tuple[Pile | None, ...]
    counts: tuple[int, ...]
    stock_size: int
    events: tuple[Event, ...]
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


def _showing(
    state: State, seat: int | None, shown: Container[int | None], past: tuple[View, ...]
) -> View:
    return View(
        seat,
        state.table,
        tuple(hand if owner in shown else None for owner, hand in enumerate(state.hands)),
        tuple(map(len, state.hands)),
        len(state.stock),
        tuple(
            Event("draw", event.seat) if event.kind == "draw" and event.seat not in shown else event
            for event in state.events
        ),
        past,
    )


def view(state: State, seat: int | None, past: tuple[View, ...] = ()) -> View:
    return _showing(state, seat, (seat,), past)


def open_view(state: State) -> View:
    return _showing(state, None, range(len(state.hands)), ())
