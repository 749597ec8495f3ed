"""What a seat can see and count for itself. Nothing here is learnt or estimated."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from kcorner.core.cards import JOKER, KING, Card
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.contracts import RUN_SIZE
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.legality import buys_left
from kcorner.games.liverpool.melds import beyond, plays_for, without
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.prospects import Prospects, prospects
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.spans import BIT, run_spans
from kcorner.games.liverpool.views import View

_MOST_MATES = 3
_FEW_LAPS = 5
_NEAR = 3
"""Two cards of a suit suggest a run if they fit in this many places."""


def _in_a_stretch(cards: Iterable[Card], card: Card, places: int) -> list[Card]:
    """The most of the cards that lie within one stretch of a suit with this one, low to high."""
    others = set(cards) - {card, JOKER}
    found = (
        sorted(
            (other for other in others if span.mask & BIT[other]),
            key=lambda other: (other.rank - span.low) % KING,
        )
        for span in run_spans(places)
        if span.mask & BIT[card]
    )

    def apart(other: Card) -> int:
        return min((other.rank - card.rank) % KING, (card.rank - other.rank) % KING)

    return max(found, key=lambda near: (len(near), -sum(map(apart, near))))


class Facts:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seat = view.seat
        self.table = view.table
        self.hand = view.hand
        self.contract = view.table.contract
        self.down = view.table.is_down(view.seat)
        self.rivals = view.table.after(view.seat)
        self._size = len(view.hand) + (view.table.phase != "play")  # With this turn's draw.

    def cost(self, card: Card) -> int:
        return card_cost(self.table.rules, card)

    def less(self, card: Card) -> Pile:
        return without(self.hand, [card])

    # The contract

    def prospects(self, hand: Pile) -> Prospects:
        """For this hand, or for it with a card more or less."""
        return prospects(hand, self.contract, self._size)

    def short(self, hand: Pile) -> int:
        return self.prospects(hand).short

    @cached_property
    def unseen(self) -> Counter[Card]:
        """The cards that are neither in sight nor known to be in a rival's hand."""
        known = bookkeeping.known_cards(self.view)
        held = Counter(card for seat, card in known if seat != self.seat)
        return Counter(self.view.unseen()) - held

    def outs(self, hand: Pile) -> int | None:
        """How many unseen cards would bring the contract nearer. None if they can't be counted."""
        found = self.prospects(hand)
        if not (found.short and found.complete):
            return None
        wild = nearness((*hand, JOKER), self.contract, self._size).short < found.short
        return sum(self.unseen[card] for card in found.helpers) + wild * self.unseen[JOKER]

    def mates(self, card: Card, others: Pile) -> list[Card]:
        """The most of the others that could share a meld of the contract with the card."""
        if card == JOKER:
            return []
        book = [held for held in others if held.rank == card.rank] if self.contract.books else []
        run = _in_a_stretch(others, card, RUN_SIZE) if self.contract.runs else []
        return max(sorted(book), run, key=len)[:_MOST_MATES]

    def partners(self, card: Card, hand: Pile) -> list[Card]:
        """Its nearest natural cards in the meld that a card is held for."""
        melds = (each.cards for each in self.prospects(hand).near.partials if card in each.cards)
        naturals = [held for held in next(melds, ()) if held != JOKER]
        if card not in naturals:
            return []
        start = max(0, min(naturals.index(card) - 1, len(naturals) - _MOST_MATES - 1))
        return list(without(naturals[start:], [card])[:_MOST_MATES])

    # The table

    def meld_for(self, card: Card, swaps: bool = True) -> int | None:
        """The number of a meld that the card fits."""
        plays = plays_for(card, self.table.melds, self.table.rules.swaps if swaps else "none")
        return plays[0].meld + 1 if plays else None

    def fitting(self) -> int:
        """How many unseen cards fit a meld."""
        return sum(copies for card, copies in self.unseen.items() if self.meld_for(card))

    def gap_to_meld(self, card: Card) -> tuple[int, Card] | None:
        """The number of a run that the card would fit after one other, with that other."""
        for number, meld in enumerate(self.table.melds, 1):
            for end in beyond(meld) if meld.suit else ():
                if end[1:2] == (card,):
                    return number, end[0]
        return None

    # The rivals

    @property
    def taker(self) -> int:
        """Who draws after this seat's discard. After a call, that needn't be its neighbour."""
        return self.table.turn if self.table.phase == "shed" else self.rivals[0]

    def who(self, seat: int) -> str:
        if seat == self.taker:
            return "the next player"
        if seat == self.rivals[-1]:
            return "the player before you"
        if self.table.phase != "shed" and seat == self.rivals[1]:
            return "the player after next"
        return f"the player in seat {seat + 1}"

    def nearest_out(self) -> int | None:
        """The rival who is down with fewest cards."""
        down = filter(self.table.is_down, self.rivals)
        return min(down, key=self.view.counts.__getitem__, default=None)

    def last_cards(self) -> int | None:
        """The cards in a stock that won't be remade, once they will last only a few laps."""
        table = self.table
        stock = self.view.stock_size
        ending = table.remade >= table.rules.remakes and stock <= _FEW_LAPS * table.seats
        return stock if ending else None

    def builders(self) -> list[int]:
        """The rivals who aren't down, and could take or buy this seat's discard. Nearest first."""
        return [
            seat
            for seat in self.rivals
            if not self.table.is_down(seat)
            and (seat == self.taker or (self.view.stock_size and buys_left(self.table, seat) != 0))
        ]

    def picked_up_like(self, seat: int, card: Card) -> list[Card]:
        """The discards that a rival picked up and still holds, which could meld with the card."""
        held = [known for owner, known in bookkeeping.known_cards(self.view) if owner == seat]
        book = [other for other in held if other.rank == card.rank] if self.contract.books else []
        wanted_in_a_run = self.contract.runs and card not in (JOKER, *held)
        run = _in_a_stretch(held, card, _NEAR) if wanted_in_a_run else []
        return max(book, run, key=len)[:2]
