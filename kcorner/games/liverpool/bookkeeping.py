"""What a careful player keeps track of, from a view alone: melds, pickups and the contract."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kcorner.cards import JOKER, Card, labels
from kcorner.games.liverpool import legality, scoring
from kcorner.games.liverpool.finder import Nearness, nearness
from kcorner.games.liverpool.melds import (
    face_name,
    openings,
    spent,
)
from kcorner.games.liverpool.model import Contract, Event, Meld, Pile
from kcorner.games.liverpool.views import View
from kcorner.text import listing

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


def _played(event: Event) -> Sequence[Card]:
    """The cards that everybody saw leave the hand of the event's seat."""
    if event.kind == "discard" and event.card:
        return [event.card]
    if event.kind == "down":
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
        for card in _played(event):
            if copies := held.get((event.seat, card)):
                index = copies.pop(0)
                found[index] = found[index]._replace(held=False)
    return found


def _still_held(before: Known, events: Sequence[Event]) -> Known:
    held = list(before)
    for event in events:
        if event.kind in ("take", "buy") and event.card:
            held.append((event.seat, event.card))
        for card in _played(event):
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


def cut_bonus(view: View, seat: int) -> int:
    """50 for the seat that cut this deal exactly, and otherwise 0."""
    return scoring.cut_bonus(view.table, seat)


def hand_value(view: View, seat: int) -> int | None:
    """What the seat's cards would cost if the deal ended now; None if they are face down."""
    hand = view.hands[seat]
    return None if hand is None else scoring.hand_cost(view.table.rules, hand)


def progress(view: View, extra: Iterable[Card] = ()) -> Nearness:
    """How near the hand is to the contract, with any `extra` cards, such as the discard on offer.

    In deal 7 the runs must hold the whole hand after a draw, so between turns it is never 0 short.
    """
    table, cards = view.table, (*view.hand, *extra)
    drawn = table.turn == view.seat and (table.phase == "play" or len(cards) > len(view.hand))
    return nearness(cards, table.contract, len(cards) + (not drawn))


def lacking(near: Nearness) -> str:
    """What the best partial melds still need, such as "J♠ J♥ needs a jack"."""
    needs, unstarted = [], []
    for run, cards, lacks in near.partials:
        if lacks and set(cards) <= {JOKER}:
            unstarted.append(run)
        elif lacks:
            wanted = listing(lacks) if run else face_name(lacks[0])
            wanted = wanted if run or len(lacks) == 1 else f"{len(lacks)} more"
            needs.append(f"{labels(cards)} needs {wanted}")
    if unstarted:
        missing = Contract(0, unstarted.count(False), unstarted.count(True))
        needs.append(f"{missing} {'is' if len(unstarted) == 1 else 'are'} missing")
    return "; ".join(needs)
