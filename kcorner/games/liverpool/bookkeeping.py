"""What a careful player keeps track of, from a view alone: melds, pickups and the contract."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kcorner.core.cards import JOKER, Card, labels
from kcorner.core.text import listing
from kcorner.games.liverpool import legality, scoring
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.finder import Nearness, nearness
from kcorner.games.liverpool.melds import (
    face_name,
    openings,
    spent,
)
from kcorner.games.liverpool.model import Event, Meld, Pile
from kcorner.games.liverpool.prospects import Prospects, prospects
from kcorner.games.liverpool.views import View

Known = tuple[tuple[int, Card], ...]
"""Seats, each with a card that it is known to hold, oldest first."""


class Tabled(NamedTuple):
    """A meld on the table. Moves call it `number - 1`, and files and hints `number`."""

    number: int
    owner: int
    meld: Meld
    jokers: Pile  # What each joker stands for; in a book, a rank with no suit.
    takes: Pile  # What it takes next, likewise.


class Pickup(NamedTuple):
    """A discard that everybody saw go into a hand. `held` until a copy is seen to leave."""

    seat: int
    card: Card
    bought: bool
    held: bool


def tabled(view: View) -> list[Tabled]:
    return [
        Tabled(
            number,
            owner,
            meld,
            tuple(face for card, face in zip(meld.cards, meld.faces, strict=True) if card == JOKER),
            tuple(dict.fromkeys(openings(meld))),
        )
        for number, (owner, meld) in enumerate(
            zip(view.table.owners, view.table.melds, strict=True), 1
        )
    ]


def played(event: Event) -> Sequence[Card]:
    """The cards that everybody saw leave the hand of the event's seat."""
    if event.kind == "discard" and event.card:
        return [event.card]
    if event.kind in ("down", "meld"):
        return [card for meld in event.melds for card in meld.cards]
    return spent(event.plays) if event.kind == "lay" else []


def pickups(view: View) -> list[Pickup]:
    """Who took or bought what, oldest first."""
    found: list[Pickup] = []
    held: dict[tuple[int, Card], list[int]] = {}
    for event in view.events:
        if event.kind in ("take", "buy") and event.card:
            held.setdefault((event.seat, event.card), []).append(len(found))
            found.append(Pickup(event.seat, event.card, event.kind == "buy", True))
        for card in played(event):
            if copies := held.get((event.seat, card)):
                index = copies.pop(0)
                found[index] = found[index]._replace(held=False)
    return found


def _still_held(before: Known, events: Sequence[Event]) -> Known:
    held = list(before)
    for event in events:
        if event.kind in ("take", "buy") and event.card:
            held.append((event.seat, event.card))
        for card in played(event):
            if (event.seat, card) in held:
                held.remove((event.seat, card))
    return tuple(held)


def known_cards(view: View) -> Known:
    """The pickups that are still held, without going over the whole deal as `pickups` does."""
    return view.events.fold(_still_held, ())


def _count_turns(before: int, events: Sequence[Event]) -> int:
    return before + sum(event.kind in ("take", "draw") for event in events)


def turns_taken(view: View) -> int:
    return view.events.fold(_count_turns, 0)


def buys_left(view: View, seat: int) -> int | None:
    """None where there is no limit."""
    return legality.buys_left(view.table, seat)


def buys_needed(view: View) -> int:
    """How often the seat must still buy, for its hand to be big enough to go down."""
    table = view.table
    if table.is_down(view.seat):
        return 0
    drawn = table.turn == view.seat and table.phase == "play"
    return legality.buys_needed(table.rules, table.contract, len(view.hand) - drawn)


def cut_bonus(view: View, seat: int) -> int:
    """The bonus for the seat that cut this deal exactly, and otherwise 0."""
    return scoring.cut_bonus(view.table, seat)


def hand_value(view: View, seat: int) -> int | None:
    """What the seat's cards would cost if the deal ended now; None if they are face down."""
    hand = view.hands[seat]
    return None if hand is None else scoring.hand_cost(view.table.rules, hand)


def _size_at_draw(view: View, held: int) -> int:
    """What a hand of that many cards comes to with this turn's draw, or else with the next."""
    drawn = view.table.turn == view.seat and (view.table.phase == "play" or held > len(view.hand))
    return held + (not drawn)


def progress(view: View, extra: Iterable[Card] = ()) -> Nearness:
    """How near the hand is to the contract, with any `extra` cards, such as the discard on offer.

    A whole contract must hold the hand after a draw, so between turns it is never 0 short.
    """
    cards = (*view.hand, *extra)
    return nearness(cards, view.table.contract, _size_at_draw(view, len(cards)))


def prospects_of(view: View) -> Prospects:
    """The hand's `progress`, with every other way in which it is as near."""
    return prospects(view.hand, view.table.contract, _size_at_draw(view, len(view.hand)))


def lacking(near: Nearness) -> str:
    """What the best partial melds still need, such as "J♠ J♥ needs a jack"."""
    needs = []
    unstarted = []
    for run, cards, lacks in near.partials:
        if lacks and set(cards) <= {JOKER}:
            unstarted.append((len(cards) + len(lacks), run))
        elif lacks:
            wanted = listing(lacks) if run else face_name(lacks[0])
            wanted = wanted if run or len(lacks) == 1 else f"{len(lacks)} more"
            needs.append(f"{labels(cards)} needs {wanted}")
    if unstarted:
        unstarted.sort(reverse=True)
        books = tuple(size for size, run in unstarted if not run)
        missing = Contract(0, books, tuple(size for size, run in unstarted if run))
        needs.append(f"{missing} {'is' if len(unstarted) == 1 else 'are'} missing")
    return "; ".join(needs)
