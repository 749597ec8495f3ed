"""Reading the other seats: how soon one may go out, and which discards would help them."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from math import sqrt

from kcorner.bots.arithmetic import add_up, power
from kcorner.core.cards import ACE, JOKER, KING, Card
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.legality import buys_left
from kcorner.games.liverpool.melds import plays_for
from kcorner.games.liverpool.views import View

_MOST_LAPS = 30.0


@cache
def _pace(contract: Contract) -> tuple[float, float]:
    """The laps in which a hand goes out: as dealt, and for each card that it holds once down.

    The numbers are a fit to games between bots.
    """
    books = contract.books
    runs = contract.runs
    a_card = 0.0 if contract.whole else max(0.6, 2.3 - 0.45 * len(books) - 0.4 * len(runs))
    to_go_down = add_up(size * size / 3 for size in books)
    to_go_down += add_up(0.92 * power(size, 1.5) for size in runs)
    spare = max(0, contract.cards - contract.size)
    as_dealt = to_go_down * 10 / contract.cards + spare * (a_card or 4.0)
    return min(as_dealt, _MOST_LAPS), a_card


def _distance(one: Card, other: Card) -> int:
    """How many places apart two cards would be in a run, with an ace at its nearer end."""
    apart = abs(one.rank - other.rank)
    return min(apart, KING - apart) if ACE in (one.rank, other.rank) else apart


def meld_mates(contract: Contract, cards: Iterable[Card], card: Card) -> list[Card]:
    """Those of the cards that could share a meld of the contract with `card`."""
    return [
        held
        for held in cards
        if (contract.books and held.rank == card.rank)
        or (
            contract.runs
            and held.suit == card.suit
            and 0 < _distance(held, card) < contract.runs[0]
        )
    ]


class Rivals:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._view = view
        self.seats = view.table.after(view.seat)

    @cached_property
    def known(self) -> dict[int, list[Card]]:
        """The cards that each rival was seen to pick up, and still holds."""
        known: dict[int, list[Card]] = {seat: [] for seat in self.seats}
        for seat, card in bookkeeping.known_cards(self._view):
            if seat in known:
                known[seat].append(card)
        return known

    @cached_property
    def laps_played(self) -> float:
        return bookkeeping.turns_taken(self._view) / self._view.table.seats

    @cached_property
    def live(self) -> Counter[Card]:
        """The cards that may yet be drawn or discarded."""
        cards = Counter(self._view.unseen())
        return cards - Counter(card for held in self.known.values() for card in held)

    def _laps_to_go_out(self, seat: int) -> float:
        table = self._view.table
        cards = self._view.counts[seat]
        usual, a_card = _pace(table.contract)
        if table.is_down(seat):
            return 0.4 + a_card * cards
        return max(0.3 * usual, usual - 1.1 * self.laps_played)

    @cached_property
    def laps(self) -> float:
        """How many more turns this seat can expect, unless it goes out itself."""
        each_rival = [self._laps_to_go_out(seat) for seat in self.seats]
        racing = 1 / sqrt(add_up(1 / (laps * laps) for laps in each_rival))
        return max(0.3, min(racing, self.laps_of_stock))

    @property
    def laps_of_stock(self) -> float:
        view = self._view
        table = self._view.table
        remade = (table.rules.remakes - table.remade) * (view.stock_size + len(table.discards))
        return (view.stock_size + remade) / table.seats

    def can_lay_off(self, card: Card) -> list[int]:
        """The rivals who could table this card if it were discarded now."""
        table = self._view.table
        reach = self.seats if table.rules.calls else self.seats[:1]
        down = [seat for seat in reach if table.is_down(seat)]
        return down if down and plays_for(card, table.melds, table.rules.swaps) else []

    def collects(self, seat: int, card: Card) -> float:
        """From 0 to 1, how well the card goes with what a rival who isn't down has picked up."""
        contract = self._view.table.contract
        known = self.known[seat]
        if card == JOKER:
            return 1.0
        fit = 0.0
        for held in known:
            if held.rank == card.rank and contract.books:
                fit += 0.4 if contract.runs else 0.6
            elif held.suit == card.suit and contract.runs and card not in known:
                fit += {1: 0.4, 2: 0.3, 3: 0.15}.get(_distance(held, card), 0.0)
        return min(1.0, fit)

    def collectors(self, card: Card) -> list[tuple[int, float]]:
        """Each rival who could pick the card up for a contract, and how much it would want to."""
        table = self._view.table
        return [
            (seat, fit)
            for seat in self.seats
            if not table.is_down(seat) and (seat == self.seats[0] or buys_left(table, seat) != 0)
            if (fit := self.collects(seat, card))
        ]
