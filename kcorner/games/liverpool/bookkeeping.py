"""What a careful player keeps track of: the melds, who picked up what, and their own progress.

Everything here is worked out from a view, so screens and bots may use it freely.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.games.liverpool import legality, scoring
from kcorner.games.liverpool.finder import Nearness, nearness
from kcorner.games.liverpool.melds import cards_of, distinct_openings, without
from kcorner.games.liverpool.model import Event, Meld, Pile
from kcorner.games.liverpool.prospects import Prospects, prospects
from kcorner.games.liverpool.views import View

Known = tuple[tuple[int, Card], ...]
"""The (seat, card) of each card that everybody knows to be in a hand, oldest first."""


class Tabled(NamedTuple):
    """A meld on the table, with what a screen shows beside it."""

    number: int  # From 1, as files and hints count. `Play.meld` counts from 0.
    owner: int
    meld: Meld
    jokers: Pile  # The face that each joker stands for.
    takes: Pile  # The faces that the meld takes next.


class Pickup(NamedTuple):
    """A discard that everybody saw go into a hand."""

    seat: int
    card: Card
    bought: bool  # It was bought out of turn, and not taken in turn.
    held: bool  # No copy of the card has been seen to leave that hand since.


def tabled(view: View) -> list[Tabled]:
    """Return the melds on the table, in the order that they went down."""
    table = view.table
    return [
        Tabled(index + 1, table.owners[index], meld, meld.joker_faces, distinct_openings(meld))
        for index, meld in enumerate(table.melds)
    ]


def played(event: Event) -> Sequence[Card]:
    """Return the cards that everybody saw leave the hand of the event's seat."""
    if event.kind == "discard" and event.card:
        return [event.card]
    if event.kind in ("down", "meld"):
        return cards_of(event.melds)
    if event.kind == "lay":
        return without([play.card for play in event.plays], event.freed)
    return []


def pickups(view: View) -> list[Pickup]:
    """Return every discard that was taken or bought in this deal, oldest first."""
    found: list[Pickup] = []
    still_held: dict[tuple[int, Card], list[int]] = {}  # Indexes into `found`, by seat and card.
    for event in view.events:
        if event.kind in ("take", "buy") and event.card:
            still_held.setdefault((event.seat, event.card), []).append(len(found))
            found.append(Pickup(event.seat, event.card, bought=event.kind == "buy", held=True))
        for card in played(event):
            if indexes := still_held.get((event.seat, card)):
                oldest = indexes.pop(0)
                found[oldest] = found[oldest]._replace(held=False)
    return found


def known_cards(view: View) -> Known:
    """Return the pickups that are still held. Unlike `pickups`, this reads only the new events."""
    return view.events.fold(_update_known, ())


def _update_known(before: Known, events: Sequence[Event]) -> Known:
    """Return the known cards after some more events."""
    known = list(before)
    for event in events:
        if event.kind in ("take", "buy") and event.card:
            known.append((event.seat, event.card))
        for card in played(event):
            if (event.seat, card) in known:
                known.remove((event.seat, card))
    return tuple(known)


def turns_taken(view: View) -> int:
    """Return how many turns of this deal, by all seats together, have had their take or draw."""
    return view.events.fold(_count_turns, 0)


def _count_turns(before: int, events: Sequence[Event]) -> int:
    return before + sum(1 for event in events if event.kind in ("take", "draw"))


def buys_left(view: View, seat: int) -> int | None:
    """Return how many more times a seat may buy in this deal, or None if there is no limit."""
    return legality.buys_left(view.table, seat)


def buys_needed(view: View) -> int:
    """Return how often the view's seat must still buy, for its hand to be big enough to go down."""
    table = view.table
    if table.is_down(view.seat):
        return 0
    size_between_turns = len(view.hand)
    if _has_drawn(view):
        size_between_turns -= 1
    return legality.buys_needed(table.rules, table.contract, size_between_turns)


def cut_bonus(view: View, seat: int) -> int:
    """Return the points that come off a seat's score for an exact cut, or 0 if it made none."""
    return scoring.cut_bonus(view.table, seat)


def hand_value(view: View, seat: int) -> int | None:
    """Return what a seat's cards would cost if the deal ended now, or None if they are hidden."""
    hand = view.hands[seat]
    return None if hand is None else scoring.hand_cost(view.table.rules, hand)


def progress(view: View, extra: Iterable[Card] = ()) -> Nearness:
    """Return how near the hand is to the contract, with any `extra` cards, such as the discard.

    A whole contract must also hold the next card drawn, so between turns it is never 0 short.
    """
    cards = (*view.hand, *extra)
    return nearness(cards, view.table.contract, _size_after_draw(view, len(cards)))


def prospects_of(view: View) -> Prospects:
    """Return the hand's `progress`, with the cards that would help it and those it can spare."""
    return prospects(view.hand, view.table.contract, _size_after_draw(view, len(view.hand)))


def _has_drawn(view: View) -> bool:
    """Return whether it is the seat's turn, and it has taken or drawn its card."""
    return view.table.turn == view.seat and view.table.phase == "play"


def _size_after_draw(view: View, held: int) -> int:
    """Return the size of the hand when the seat could next go down, if it now has `held` cards.

    In the seat's own turn, a card beyond those in the view counts as that turn's draw.
    """
    is_own_turn = view.table.turn == view.seat
    if _has_drawn(view) or (is_own_turn and held > len(view.hand)):
        return held
    return held + 1
