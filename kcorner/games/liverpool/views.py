"""What a seat may know of a position. Screens, bots and hints get a View, and never a State."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.core.events import EventLog
from kcorner.games.liverpool.legality import moves_for
from kcorner.games.liverpool.model import Event, Move, Pile, State, Table


class View(NamedTuple):
    """A position with the stock, and the hands that the seat can't see, left out.

    Until the cut is done every hand is empty, and `stock_size` is the whole pack.
    """

    seat: int | None  # None for an onlooker's view or an open view.
    table: Table
    hands: tuple[Pile | None, ...]  # None for each hand that is face down.
    counts: tuple[int, ...]  # How many cards each seat holds.
    stock_size: int
    events: EventLog[Event]
    past: tuple["View", ...] = ()  # Open views of earlier deals, oldest first.

    @property
    def hand(self) -> Pile:
        """The seat's own cards. An onlooker has none."""
        if self.seat is None:
            return ()
        return self.hands[self.seat] or ()

    @property
    def discard(self) -> Card | None:
        """The top of the discard pile, or None if the pile is empty."""
        return self.table.discards[-1] if self.table.discards else None

    @property
    def acting(self) -> bool:
        """Whether this view's seat is the one to move."""
        return self.seat is not None and self.seat == self.table.to_act

    def legal_moves(self) -> list[Move]:
        """Return the moves that `legality.moves_for` lists, or none if another seat is to act."""
        if self.seat is None or not self.acting:
            return []
        return moves_for(self.table, self.seat, self.hand)

    def unseen(self) -> list[Card]:
        """Return the cards that are in the stock or in face-down hands, once for each copy."""
        cards = Counter(self.table.pack)
        cards.subtract(self.table.discards)
        for meld in self.table.melds:
            cards.subtract(meld.cards)
        for hand in self.hands:
            cards.subtract(hand or ())
        return list(cards.elements())


@cache
def _hide_draws_from(
    seat: int | None,
) -> Callable[[EventLog[Event], Sequence[Event]], EventLog[Event]]:
    """Return a step for `EventLog.fold` that copies events without the cards that others drew.

    `fold` caches its work by the step function, so each seat must always get the same one.
    """

    def hide(event: Event) -> Event:
        if event.drawn and event.seat != seat:
            return event._replace(drawn=())
        return event

    return lambda log, events: log.then(*map(hide, events))


def view(state: State, seat: int | None, past: tuple[View, ...] = ()) -> View:
    """Return what a seat knows, or what an onlooker knows if `seat` is None."""
    hands = tuple(hand if owner == seat else None for owner, hand in enumerate(state.hands))
    counts = tuple(map(len, state.hands))
    events: EventLog[Event] = state.events.fold(_hide_draws_from(seat), EventLog())
    return View(seat, state.table, hands, counts, len(state.stock), events, past)


def open_view(state: State) -> View:
    """Return a view with every hand and every draw face up."""
    counts = tuple(map(len, state.hands))
    return View(None, state.table, state.hands, counts, len(state.stock), state.events)
