"""What a seat may know. `bookkeeping` and `suggestions` work from that alone."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from kcorner.cards import Card
from kcorner.games.liverpool.legality import moves_for
from kcorner.games.liverpool.model import Event, Move, Pile, State, Table, pack_for


class View(NamedTuple):
    """`hands` has None for each hand that is face down. `past` is oldest first.

    Until the cut is done every hand is empty, and `stock_size` is the whole pack.
    """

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

    @property
    def discard(self) -> Card | None:
        """The top of the discard pile."""
        return self.table.discards[-1] if self.table.discards else None

    @property
    def acting(self) -> bool:
        """Whether this view's seat is the one to move."""
        return self.seat is not None and self.seat == self.table.to_act

    def legal_moves(self) -> list[Move]:
        if self.seat is None or not self.acting:
            return []
        return moves_for(self.table, self.seat, self.hand)

    def unseen(self) -> list[Card]:
        """The cards in the stock or in face-down hands."""
        cards = Counter(pack_for(self.table.seats))
        for pile in (self.table.discards, *(meld.cards for meld in self.table.melds), *self.hands):
            cards.subtract(pile or ())
        return list(cards.elements())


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
            Event(*event[:3]) if event.drawn and event.seat not in shown else event
            for event in state.events
        ),
        past,
    )


def view(state: State, seat: int | None, past: tuple[View, ...] = ()) -> View:
    return _showing(state, seat, (seat,), past)


def open_view(state: State) -> View:
    return _showing(state, None, range(len(state.hands)), ())
