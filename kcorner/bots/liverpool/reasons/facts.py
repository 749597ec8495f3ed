"""What a seat can see and count for itself. Nothing here is learnt or estimated."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from kcorner.core.cards import JOKER, KING, Card
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.contracts import RUN_SIZE
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.legality import buys_left
from kcorner.games.liverpool.melds import plays_for, run_extensions, without
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.prospects import Prospects, prospects
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.spans import BIT, run_spans
from kcorner.games.liverpool.views import View

# A reason names no more cards than these.
_MOST_PARTNERS = 3
_MOST_PICKED_UP = 2
_FEW_LAPS = 5  # A stock that lasts no more laps of the table than this is running out.
_SUGGESTS_A_RUN = 3  # Two cards of a suit suggest a run if they fit in this many places.


class Gap(NamedTuple):
    """A run on the table that a card would fit, once one other card is laid on it."""

    meld_number: int  # Melds are numbered from 1, as the player sees them.
    missing: Card


class Facts:
    """Answers questions about one seat's position, for the reasons to put into words."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seat = view.seat
        self.table = view.table
        self.hand = view.hand
        self.contract = view.table.contract
        self.down = view.table.is_down(view.seat)
        self.rivals = view.table.seats_after(view.seat)  # They are in order of play.
        self._size_after_draw = len(view.hand)
        if view.table.phase != "play":
            self._size_after_draw += 1

    def cost(self, card: Card) -> int:
        """Return the points that the card costs if it is left in hand."""
        return card_cost(self.table.rules, card)

    def hand_without(self, card: Card) -> Pile:
        return without(self.hand, [card])

    # The contract

    def prospects(self, hand: Pile) -> Prospects:
        """Return the nearest ways to the contract, for the seat's hand give or take a card."""
        return prospects(hand, self.contract, self._size_after_draw)

    def cards_short(self, hand: Pile) -> int:
        """Return how many cards the hand lacks for the contract."""
        return self.prospects(hand).short

    @cached_property
    def unseen(self) -> Counter[Card]:
        """The cards that are neither in sight nor known to be in a rival's hand."""
        known = bookkeeping.known_cards(self.view)
        held = Counter(card for seat, card in known if seat != self.seat)
        return Counter(self.view.unseen()) - held

    def outs(self, hand: Pile) -> int | None:
        """Count the unseen cards that would bring the hand nearer to the contract.

        Return None if it holds the contract already, or is too big for an exact count.
        """
        found = self.prospects(hand)
        if not (found.short and found.search_finished):
            return None
        outs = sum(self.unseen[card] for card in found.helpful_cards)
        with_joker = nearness((*hand, JOKER), self.contract, self._size_after_draw)
        if with_joker.short < found.short:
            outs += self.unseen[JOKER]
        return outs

    def possible_partners(self, card: Card, others: Pile) -> list[Card]:
        """Return the biggest group of the others that could share a meld with the card."""
        if card == JOKER:
            return []
        book = [held for held in others if held.rank == card.rank] if self.contract.books else []
        run = _run_neighbours(others, card, RUN_SIZE) if self.contract.runs else []
        return max(sorted(book), run, key=len)[:_MOST_PARTNERS]

    def planned_partners(self, card: Card, hand: Pile) -> list[Card]:
        """Return the natural cards next to this one, in the hand's nearest way to the contract.

        The list is empty if that way doesn't use the card.
        """
        partial_melds = self.prospects(hand).near.partials
        meld = next((partial.cards for partial in partial_melds if card in partial.cards), ())
        naturals = [held for held in meld if held != JOKER]
        if card not in naturals:
            return []
        # Start just before the card, or earlier if too few cards follow it.
        latest_start = len(naturals) - _MOST_PARTNERS - 1
        start = max(0, min(naturals.index(card) - 1, latest_start))
        return list(without(naturals[start:], [card])[:_MOST_PARTNERS])

    # The table

    def meld_for(self, card: Card, swaps: bool = True) -> int | None:
        """Return the number, from 1, of a meld that the card fits, or None.

        With `swaps`, taking a joker's place counts where the rules allow it.
        """
        plays = plays_for(card, self.table.melds, self.table.rules.swaps if swaps else "none")
        return plays[0].meld + 1 if plays else None

    def unseen_that_fit(self) -> int:
        """Count the unseen cards that fit a meld on the table."""
        return sum(copies for card, copies in self.unseen.items() if self.meld_for(card))

    def gap_to_meld(self, card: Card) -> Gap | None:
        """Return a run that the card misses by just one other card, or None."""
        for number, meld in enumerate(self.table.melds, 1):
            if not meld.suit:
                continue
            for extension in run_extensions(meld):
                if len(extension) >= 2 and extension[1] == card:
                    return Gap(number, missing=extension[0])
        return None

    # The rivals

    @property
    def next_to_draw(self) -> int:
        """The seat that draws after this one discards. After a call it needn't be the neighbour."""
        return self.table.turn if self.table.phase == "shed" else self.rivals[0]

    def name_of(self, seat: int) -> str:
        """Return the words for a rival, such as "the next player"."""
        if seat == self.next_to_draw:
            return "the next player"
        if seat == self.rivals[-1]:
            return "the player before you"
        if self.table.phase != "shed" and seat == self.rivals[1]:
            return "the player after next"
        return f"the player in seat {seat + 1}"

    def nearest_out(self) -> int | None:
        """Return the rival who is down with fewest cards, or None if no rival is down."""
        down = filter(self.table.is_down, self.rivals)
        return min(down, key=lambda seat: self.view.counts[seat], default=None)

    def stock_running_out(self) -> int | None:
        """Return the stock's size if it won't be remade and lasts only a few laps, or else None."""
        table = self.table
        size = self.view.stock_size
        is_last_stock = table.remade >= table.rules.remakes
        return size if is_last_stock and size <= _FEW_LAPS * table.seats else None

    def possible_takers(self) -> list[int]:
        """Return the rivals who aren't down and could take or buy the discard, nearest first."""
        takers = []
        for seat in self.rivals:
            may_buy = self.view.stock_size > 0 and buys_left(self.table, seat) != 0
            if not self.table.is_down(seat) and (seat == self.next_to_draw or may_buy):
                takers.append(seat)
        return takers

    def picked_up_like(self, seat: int, card: Card) -> list[Card]:
        """Return cards that a rival picked up and still holds, which could meld with this one."""
        held = [known for owner, known in bookkeeping.known_cards(self.view) if owner == seat]
        book = [other for other in held if other.rank == card.rank] if self.contract.books else []
        wanted_in_a_run = self.contract.runs and card not in (JOKER, *held)
        run = _run_neighbours(held, card, _SUGGESTS_A_RUN) if wanted_in_a_run else []
        return max(book, run, key=len)[:_MOST_PICKED_UP]


def _run_neighbours(cards: Iterable[Card], card: Card, length: int) -> list[Card]:
    """Return the most of the cards that fit with this one in a run of that length, low to high.

    Between groups of one size, the one that lies closest to the card is chosen.
    """
    others = set(cards) - {card, JOKER}
    groups = []
    for span in run_spans(length):
        if span.mask & BIT[card]:
            by_place = {
                (other.rank - span.low) % KING: other for other in others if span.mask & BIT[other]
            }
            groups.append([by_place[place] for place in sorted(by_place)])

    def distance(other: Card) -> int:  # An ace is next to a king as well as to a two.
        return min((other.rank - card.rank) % KING, (card.rank - other.rank) % KING)

    return max(groups, key=lambda group: (len(group), -sum(map(distance, group))))
