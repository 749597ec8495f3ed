"""Turning a seat's view into the compact position."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from typing import NamedTuple

from kcorner.bots.liverpool.expert.faces import ACES, FACES, WILD, beside, faces_in
from kcorner.bots.liverpool.expert.position import (
    UNLIMITED_BUYS,
    WILD_ANY,
    WILD_HALF,
    WILD_ONE,
    Player,
    Position,
    Run,
    Terms,
    fitting_faces,
)
from kcorner.bots.liverpool.points import point_scale
from kcorner.core.cards import JOKER, PACK, SUITS, Card
from kcorner.games.liverpool.bookkeeping import played
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.legality import buy_size
from kcorner.games.liverpool.melds import plays_for
from kcorner.games.liverpool.model import Event, Meld, pack_in_play, wilds_in
from kcorner.games.liverpool.presets import Rules
from kcorner.games.liverpool.scoring import card_cost, hand_cost
from kcorner.games.liverpool.views import View

CARDS = (*PACK, JOKER)
FACE = {card: face for face, card in enumerate(CARDS)} | {card.as_wild(): WILD for card in PACK}
MOST_SEATS = 8
_WILD_LIMITS = {"any": WILD_ANY, "half": WILD_HALF, "one": WILD_ONE}


class _Seen(NamedTuple):
    """What the deal's events so far have shown of each seat."""

    players: tuple[Player, ...]
    for_sale: bool  # The last event left the discard, so the next seat to leave it is a buyer.


_NOTHING_SEEN = _Seen((Player(),) * MOST_SEATS, for_sale=False)


def count_faces(cards: Iterable[Card]) -> list[int]:
    """Return how many of the cards have each face."""
    counts = [0] * FACES
    for card in cards:
        counts[FACE[card]] += 1
    return counts


def terms_of(rules: Rules, contract: Contract) -> Terms:
    # Numba needs a tuple of one length, so the sizes are padded with zeros.
    first, second, third, fourth, *_ = *contract.runs, *contract.books, 0, 0, 0
    return Terms(
        meld_sizes=(first, second, third, fourth),
        runs=len(contract.runs),
        books=len(contract.books),
        size=contract.size,
        dealt=contract.cards,
        whole=contract.whole,
        wild_limit=_WILD_LIMITS[contract.wild_limit],
        long_melds=rules.long_melds,
        lay_at_once=rules.lay_at_once,
        must_discard=rules.must_discard and not contract.whole,
        calls=rules.calls,
        swaps=rules.swaps != "none",
        buy_size=buy_size(rules),
        most_buys=UNLIMITED_BUYS if rules.buys is None else rules.buys,
    )


@cache
def costs_of(rules: Rules) -> list[float]:
    """Return what each face costs if it is left in a hand, in usual points.

    Wild cards all have one face, which costs what the average one does.
    """
    wilds = wilds_in(pack_in_play(rules, MOST_SEATS)) or [JOKER]
    wild_cost = hand_cost(rules, wilds) / len(wilds)
    costs = [*(card_cost(rules, card) for card in PACK), wild_cost]
    scale = point_scale(rules)
    return [cost / scale for cost in costs]


def _runs(melds: Iterable[Meld]) -> list[Run]:
    return [Run(SUITS.index(meld.suit), meld.low, meld.high) for meld in melds if meld.suit]


def _book_or_swap_faces(melds: Iterable[Meld], swaps: str) -> int:
    """Return the mask of the faces that go on one of the books, or replace a joker in a run."""
    faces = 0
    for meld in melds:
        if not meld.suit:
            faces |= ACES << (meld.low - 1)
            continue
        for card, stands_for in zip(meld.cards, meld.faces, strict=True):
            if card.wild and plays_for(stands_for, (meld,), swaps):
                faces |= 1 << FACE[stands_for]
    return faces


def _faces_opened_by(event: Event) -> int:
    """Return the mask of the faces that may fit the table because of the event.

    It can have too many. The clues use only those that really fit.
    """
    faces = fitting_faces(_runs(event.melds), _book_or_swap_faces(event.melds, "runs"))
    for play in event.plays:
        faces |= beside(1 << FACE[play.card])
    return faces


def _note_tabling(players: Sequence[Player], event: Event) -> None:
    """Record that a seat went down, tabled a meld or laid off."""
    player = players[event.seat]
    if event.kind == "down":
        player.note_going_down()
    for card in played(event):
        player.note_played(FACE[card])
    opened = _faces_opened_by(event)
    for onlooker in players:
        onlooker.newly_fitting |= opened


def _seen_after(seen: _Seen, events: Sequence[Event]) -> _Seen:
    """Return what has been seen once these further events have happened."""
    players = tuple(map(copy, seen.players))
    for_sale = seen.for_sale
    for event in events:
        player = players[event.seat]
        if event.card and event.kind in ("take", "buy"):
            player.note_pickup(FACE[event.card])
        elif event.card and event.kind == "decline":
            player.note_refusal(FACE[event.card], in_turn=not for_sale)
        elif event.card and event.kind == "discard":
            player.note_discard(FACE[event.card])
        elif event.melds or event.plays:
            _note_tabling(players, event)
        for_sale = event.kind == "decline"
    return _Seen(players, for_sale)


def _player_at(view: View, seat: int) -> Player:
    """Return what the view shows of the player in that seat."""
    seen = view.events.fold(_seen_after, _NOTHING_SEEN)
    player = copy(seen.players[seat])
    player.card_count = view.counts[seat]
    player.down = view.table.is_down(seat)
    player.buys = view.table.bought[seat]
    if view.past:
        has_bought = any(deal.table.bought[seat] for deal in view.past)
        player.buying_habit = 1.0 if has_bought else -1.0
    return player


def position_of(view: View) -> Position:
    table = view.table
    assert view.seat is not None
    rivals = [_player_at(view, seat) for seat in table.seats_after(view.seat)]
    unseen = count_faces(view.unseen())
    for rival in rivals:
        for face in faces_in(rival.known):
            unseen[face] = max(0, unseen[face] - 1)
    remakes_left = table.rules.remakes - table.remade
    return Position(
        terms=terms_of(table.rules, table.contract),
        costs=costs_of(table.rules),
        hand=count_faces(view.hand),
        unseen=unseen,
        players=[_player_at(view, view.seat), *rivals],
        seats_to_wait=(view.seat - table.turn) % table.seats,
        runs=_runs(table.melds),
        book_or_swap_faces=_book_or_swap_faces(table.melds, table.rules.swaps),
        cards_to_come=view.stock_size + remakes_left * (view.stock_size + len(table.discards)),
    )
