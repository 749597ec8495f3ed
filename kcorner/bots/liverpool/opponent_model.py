"""Rules of thumb about the seats: how soon each may go out, and which discards would help it.

A *lap* is one turn for every seat. The unnamed numbers are fits to games between bots.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from math import sqrt
from typing import NamedTuple

from kcorner.bots.arithmetic import add_up, exp, log, power
from kcorner.core.cards import ACE, KING, Card
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.legality import buys_left
from kcorner.games.liverpool.melds import plays_for
from kcorner.games.liverpool.suggestions import stuck
from kcorner.games.liverpool.views import View

_MOST_LAPS = 30.0
_INTEREST_BY_DISTANCE = {1: 0.4, 2: 0.3, 3: 0.15}
"""A rival's interest in a card that would lie this far from one of its own in a run."""


class _Pace(NamedTuple):
    """The laps that a hand usually takes to go out."""

    from_the_deal: float  # For a hand that has just been dealt.
    per_card_once_down: float  # For each card left in a hand that is down.


@cache
def _pace_of(contract: Contract) -> _Pace:
    to_go_down = add_up(size * size / 3 for size in contract.books)
    to_go_down += add_up(0.92 * power(size, 1.5) for size in contract.runs)
    if contract.whole:
        per_card_once_down = 0.0
        per_spare_card = 4.0
    else:
        per_card_once_down = max(0.6, 2.3 - 0.45 * len(contract.books) - 0.4 * len(contract.runs))
        per_spare_card = per_card_once_down
    spare_cards = max(0, contract.cards - contract.size)
    # The laps to go down are for a deal of 10 cards. With more, the melds come sooner.
    from_the_deal = to_go_down * 10 / contract.cards + spare_cards * per_spare_card
    return _Pace(min(from_the_deal, _MOST_LAPS), per_card_once_down)


def _distance(one: Card, other: Card) -> int:
    """Return how many places apart two cards would be in a run, with an ace at its nearer end."""
    apart = abs(one.rank - other.rank)
    return min(apart, KING - apart) if ACE in (one.rank, other.rank) else apart


def _could_share_a_meld(contract: Contract, one: Card, other: Card) -> bool:
    if contract.books and one.rank == other.rank:
        return True
    if contract.runs and one.suit == other.suit:
        return 0 < _distance(one, other) < max(contract.runs)
    return False


def meld_mates(contract: Contract, cards: Iterable[Card], card: Card) -> list[Card]:
    """Return those of the cards that could share a meld of the contract with `card`."""
    return [held for held in cards if _could_share_a_meld(contract, held, card)]


class Rivals:
    """What one seat's view suggests about the other seats."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._view = view
        self.seats = view.table.seats_after(view.seat)

    @cached_property
    def _known_cards(self) -> dict[int, list[Card]]:
        """The cards that each rival was seen to pick up, and still holds."""
        known: dict[int, list[Card]] = {seat: [] for seat in self.seats}
        for seat, card in bookkeeping.known_cards(self._view):
            if seat in known:
                known[seat].append(card)
        return known

    @cached_property
    def hidden_cards(self) -> Counter[Card]:
        """The cards that are in the stock, or in a rival's hand unseen."""
        hidden = Counter(self._view.unseen())
        for cards in self._known_cards.values():
            hidden -= Counter(cards)
        return hidden

    @cached_property
    def _laps_played(self) -> float:
        return bookkeeping.turns_taken(self._view) / self._view.table.seats

    def _laps_to_go_out(self, seat: int) -> float:
        table = self._view.table
        pace = _pace_of(table.contract)
        if table.is_down(seat):
            return 0.4 + pace.per_card_once_down * self._view.counts[seat]
        return max(0.3 * pace.from_the_deal, pace.from_the_deal - 1.1 * self._laps_played)

    def _laps_of_stock(self) -> float:
        """Return the laps until there is nothing to draw, counting the remakes that are left."""
        table = self._view.table
        stock = self._view.stock_size
        remakes_left = table.rules.remakes - table.remade
        return (stock + remakes_left * (stock + len(table.discards))) / table.seats

    @cached_property
    def laps_left(self) -> float:
        """How many more turns this seat can expect, unless it goes out itself."""
        each_rival = [self._laps_to_go_out(seat) for seat in self.seats]
        # The first of several rivals goes out sooner than any one of them would alone.
        first_rival = 1 / sqrt(add_up(1 / (laps * laps) for laps in each_rival))
        return max(0.3, min(first_rival, self._laps_of_stock()))

    def who_can_lay_off(self, card: Card) -> list[int]:
        """Return the rivals who could table this card if it were discarded now."""
        table = self._view.table
        could_get_it = self.seats if table.rules.calls else self.seats[:1]
        down = [seat for seat in could_get_it if table.is_down(seat)]
        if down and plays_for(card, table.melds, table.rules.swaps):
            return down
        return []

    def _interest(self, seat: int, card: Card) -> float:
        """Return how well the card goes with what a rival has picked up, from 0 to 1."""
        if card.wild:
            return 1.0
        contract = self._view.table.contract
        known = self._known_cards[seat]
        interest = 0.0
        for held in known:
            if held.rank == card.rank and contract.books:
                interest += 0.4 if contract.runs else 0.6
            elif held.suit == card.suit and contract.runs and card not in known:
                interest += _INTEREST_BY_DISTANCE.get(_distance(held, card), 0.0)
        return min(1.0, interest)

    def interest_in(self, card: Card) -> float:
        """Add up the interest in a discard of the rivals who could pick it up for a contract."""
        table = self._view.table
        total = 0.0
        for seat in self.seats:
            could_pick_up = seat == self.seats[0] or buys_left(table, seat) != 0
            if could_pick_up and not table.is_down(seat):
                total += self._interest(seat, card)
        return total


def _log_share_of_wins(view: View, seat: int) -> float:
    """Return the logarithm of a seat's share of the chances, from a view of every hand."""
    table = view.table
    hand = view.hands[seat] or ()
    laps_to_wait = (seat - table.turn) % table.seats / table.seats
    will_discard = table.phase in ("play", "shed") and seat == table.to_act

    def log_stuck(cards: tuple[Card, ...]) -> float:
        count = len(stuck(table, cards))
        return log(1 + (max(0, count - 1) if will_discard else count))

    if table.is_down(seat):
        return -3.0 * log_stuck(hand) - 0.5 * laps_to_wait
    size = len(hand) if will_discard else len(hand) + 1
    near = nearness(hand, table.contract, size)
    if table.contract.whole:
        return -0.5 * near.short - 0.7 * log_stuck(near.spare) - 0.3 * laps_to_wait
    return -2.9 - 0.35 * near.short - 1.4 * log_stuck(near.spare) - 0.5 * laps_to_wait


def win_chances(view: View) -> tuple[float, ...]:
    """Return each seat's chance to go out first, from a view of every hand."""
    seats = range(view.table.seats)
    if view.table.phase == "over":
        return tuple(float(seat == view.table.winner) for seat in seats)
    # Until the cards are dealt, the seats have equal shares.
    shares = [exp(_log_share_of_wins(view, seat)) if view.counts[seat] else 1.0 for seat in seats]
    total = add_up(shares)
    return tuple(share / total for share in shares)
