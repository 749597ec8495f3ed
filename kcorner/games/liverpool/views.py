"""What a seat may know. `bookkeeping` and `suggestions` work from that alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.core.events import EventLog
from kcorner.games.liverpool.legality import moves_for
from kcorner.games.liverpool.model import Event, Move, Pile, State, Table


class View(NamedTuple):
    """`hands` has None for each hand that is face down. `past` is oldest first.

    Until the cut is done every hand is empty, and `stock_size` is the whole pack.
    """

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
        cards = Counter(self.table.pack)
        for pile in (self.table.discards, *(meld.cards for meld in self.table.melds), *self.hands):
            cards.subtract(pile or ())
        return list(cards.elements())


@cache
def _seen_by(seat: int | None) -> Callable[[EventLog[Event], Sequence[Event]], EventLog[Event]]:
    """The step that blanks the others' draws. It is made once, so that logs remember its work."""

    def blanked(event: Event) -> Event:
        return event._replace(drawn=None) if event.drawn and event.seat != seat else event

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
