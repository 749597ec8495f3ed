"""From a seat's view to the compact position."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from typing import NamedTuple

from kcorner.bots.liverpool.expert.faces import ACES, FACES, beside
from kcorner.bots.liverpool.expert.position import UNLIMITED, Player, Position, Run, Terms, fitting
from kcorner.core.cards import JOKER, PACK, SUITS, Card
from kcorner.games.liverpool.bookkeeping import played
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.melds import plays_for
from kcorner.games.liverpool.model import Event, Meld
from kcorner.games.liverpool.presets import Rules
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.views import View

CARDS = (*PACK, JOKER)
FACE = {card: face for face, card in enumerate(CARDS)}
MOST_SEATS = 8


class _Seen(NamedTuple):
    players: tuple[Player, ...]
    declined: bool  # The last event left the discard, so the next seat to leave it is a buyer.


def counted(cards: Iterable[Card]) -> list[int]:
    counts = [0] * FACES
    for card in cards:
        counts[FACE[card]] += 1
    return counts


def terms_of(rules: Rules, contract: Contract) -> Terms:
    first, second, third, fourth, *_ = *contract.runs, *contract.books, 0, 0, 0
    return Terms(
        (first, second, third, fourth),
        len(contract.runs),
        contract.melds,
        contract.size,
        contract.cards,
        contract.whole,
        ("any", "half", "one").index(contract.wild_limit),
        rules.long_melds,
        rules.lay_at_once,
        rules.must_discard and not contract.whole,
        rules.calls,
        rules.swaps != "none",
        UNLIMITED if rules.buys is None else rules.buys,
    )


@cache
def costs_of(rules: Rules) -> list[float]:
    return [float(card_cost(rules, card)) for card in CARDS]


def _runs(melds: Iterable[Meld]) -> list[Run]:
    return [Run(SUITS.index(meld.suit), meld.low, meld.high) for meld in melds if meld.suit]


def _fixed(melds: Iterable[Meld], swaps: str) -> int:
    faces = 0
    for meld in melds:
        if not meld.suit:
            faces |= ACES << meld.low - 1
            continue
        for card, face in zip(meld.cards, meld.faces, strict=True):
            if card == JOKER and plays_for(face, (meld,), swaps):
                faces |= 1 << FACE[face]
    return faces


def _opened_by(event: Event) -> int:
    """The faces that it may have made fit. Those that don't fit now are left out later."""
    opened = fitting(_runs(event.melds), _fixed(event.melds, "runs"))
    for play in event.plays:
        opened |= beside(1 << FACE[play.card])
    return opened


def _after(seen: _Seen, events: Sequence[Event]) -> _Seen:
    players = tuple(map(copy, seen.players))
    declined = seen.declined
    for event in events:
        player = players[event.seat]
        if event.card and event.kind in ("take", "buy"):
            player.picks_up(FACE[event.card])
        elif event.card and event.kind == "decline":
            player.leaves(FACE[event.card], in_turn=not declined)
        elif event.card and event.kind == "discard":
            player.discards(FACE[event.card])
        elif event.melds or event.plays:
            if event.kind == "down":
                player.goes_down()
            for card in played(event):
                player.parts_with(FACE[card])
            opened = _opened_by(event)
            for each in players:
                each.opened |= opened
        declined = event.kind == "decline"
    return _Seen(players, declined)


_NOTHING_SEEN = _Seen((Player(),) * MOST_SEATS, False)


def _player(view: View, seat: int) -> Player:
    player = copy(view.events.fold(_after, _NOTHING_SEEN).players[seat])
    table = view.table
    player.cards, player.down = view.counts[seat], table.is_down(seat)
    player.bought = table.bought[seat]
    if view.past:
        player.habit = 1.0 if any(deal.table.bought[seat] for deal in view.past) else -1.0
    return player


def position_of(view: View) -> Position:
    table = view.table
    seat = view.seat
    assert seat is not None
    players = [_player(view, each) for each in (seat, *table.after(seat))]
    unseen = [
        max(0, copies - sum(rival.known >> face & 1 for rival in players[1:]))
        for face, copies in enumerate(counted(view.unseen()))
    ]
    remakes = table.rules.remakes - table.remade
    return Position(
        terms_of(table.rules, table.contract),
        costs_of(table.rules),
        counted(view.hand),
        unseen,
        players,
        (seat - table.turn) % table.seats,
        _runs(table.melds),
        _fixed(table.melds, table.rules.swaps),
        view.stock_size + remakes * (view.stock_size + len(table.discards)),
    )
