"""What a seat can see and count for itself. Nothing here is learnt or estimated."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from kcorner.core.cards import JOKER, KING, Card
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.contracts import RUN_SIZE, Contract
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.legality import may_buy
from kcorner.games.liverpool.melds import cards_of, plays_for, run_extensions, without
from kcorner.games.liverpool.model import Pile, naturals_in, wilds_in
from kcorner.games.liverpool.prospects import Prospects, prospects
from kcorner.games.liverpool.scoring import hand_cost
from kcorner.games.liverpool.spans import BIT, run_spans
from kcorner.games.liverpool.suggestions import stuck, ways_down
from kcorner.games.liverpool.views import View

# A reason names no more cards than these.
_MOST_PARTNERS = 3
_MOST_PICKED_UP = 2
_FEW_LAPS = 5  # A stock that lasts no more laps of the table than this is running out.
_NEARLY_OUT = 3  # A rival who is down with this few cards may soon end the deal.
_MOST_BETWEEN = 2  # A card with more than these between it and a run is nowhere near that run.
_SUGGESTS_A_RUN = 3  # Two cards of a suit suggest a run if they fit in this many places.


class Gap(NamedTuple):
    """A meld on the table that a card would fit, once any cards between them are laid on it."""

    lacking: int  # How many of the cards between aren't in the hand.
    between: Pile
    meld_number: int  # Melds are numbered from 1, as the player sees them.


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

    def cost(self, *cards: Card) -> int:
        """Return the points that the cards cost if they are left in hand."""
        return hand_cost(self.table.rules, cards)

    def hand_without(self, *cards: Card) -> Pile:
        return without(self.hand, cards)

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

    def share_of_draws(self, cards: Iterable[Card]) -> int:
        """Return the percentage of the unseen cards that are copies of these."""
        copies = sum(self.unseen[card] for card in cards)
        return round(100 * copies / max(1, self.unseen.total()))

    @cached_property
    def average_cost(self) -> int:
        """The cost of the average unseen card, to the nearest point."""
        return round(sum(map(self.cost, self.unseen.elements())) / max(1, self.unseen.total()))

    def chance_of_help(self, hand: Pile) -> int | None:
        """Return the percentage of draws that would bring the hand nearer to the contract.

        Return None if it holds the contract already, or is too big for an exact count.
        """
        found = self.prospects(hand)
        if not (found.short and found.search_finished):
            return None
        return self.share_of_draws([*found.helpful_cards, *self._helpful_wilds(hand)])

    def chance_of_help_after_discard(self, hand: Pile, kept: Card) -> int:
        """Return the best `chance_of_help` that is left by a spare discard other than `kept`."""
        found = self.prospects(hand)
        spares = [card for card in set(naturals_in(hand)) - {kept} if found.can_spare(card)]
        if not (spares and found.search_finished):
            return 0
        best = max(
            sorted(spares), key=lambda card: self.share_of_draws(found.helpful_cards_without(card))
        )
        return self.chance_of_help(without(hand, [best])) or 0

    def _helpful_wilds(self, hand: Pile) -> list[Card]:
        """Return each unseen kind of wild card if one would help, which a limit may prevent."""
        with_joker = nearness((*hand, JOKER), self.contract, self._size_after_draw)
        return wilds_in(self.unseen) if with_joker.short < self.cards_short(hand) else []

    def book_partners(self, card: Card, others: Pile) -> list[Card]:
        """Return the others that could share one of the contract's books with the card."""
        if card.wild or not self.contract.books:
            return []
        return sorted(held for held in others if held.rank == card.rank)[:_MOST_PARTNERS]

    def run_partners(self, card: Card, others: Pile) -> list[Card]:
        """Return the most of the others that could share a run with the card.

        A second copy of a card has none, since the first copy takes its place in the run.
        """
        if card.wild or card in others or not self.contract.runs:
            return []
        return _run_neighbours(others, card, RUN_SIZE)

    def partners(self, card: Card, others: Pile) -> list[Card]:
        """Return the biggest group of the others that could share a meld with the card."""
        return max(self.book_partners(card, others), self.run_partners(card, others), key=len)

    def own_meld_for(self, card: Card, others: Pile) -> list[Card]:
        """Return a finished meld among the others that the card would lengthen, or no cards."""
        book = sorted(held for held in others if held.rank == card.rank)
        if self.contract.books and len(book) >= (size := min(self.contract.books)):
            return book[:size]
        if self.contract.runs:
            size = min(self.contract.runs)
            run = _run_neighbours(others, card, size + 1)
            if len(run) == size and nearness(run, Contract(0, (), (size,))).short == 0:
                return run
        return []

    def chance_of_a_partner(self, card: Card, others: Pile) -> int:
        """Return the percentage of draws that would give the card a new partner for a meld."""
        new = [other for other in self.unseen if other.rank == card.rank and self.contract.books]
        if self.contract.runs and card not in others:
            wanted = set(self.unseen) - set(others)
            new += [other for other in wanted if _run_neighbours([other], card, _SUGGESTS_A_RUN)]
        return self.share_of_draws(new)

    def planned_partners(self, card: Card, hand: Pile) -> list[Card]:
        """Return the natural cards next to this one, in the hand's nearest way to the contract.

        The list is empty if that way doesn't use the card.
        """
        partial_melds = self.prospects(hand).near.partials
        meld = next((partial.cards for partial in partial_melds if card in partial.cards), ())
        naturals = naturals_in(meld)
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

    def gap_to_meld(self, card: Card, others: Pile) -> Gap | None:
        """Return the meld that the card is nearest to, given the other cards held, or None."""
        if number := self.meld_for(card):
            return Gap(0, (), number)
        gaps = []
        for number, meld in enumerate(self.table.melds, 1):
            for extension in run_extensions(meld) if meld.is_run else ():
                if card in extension[: _MOST_BETWEEN + 1]:
                    between = extension[: extension.index(card)]
                    lacking = [other for other in between if other not in others]
                    if all(self.unseen[other] for other in lacking):
                        gaps.append(Gap(len(lacking), between, number))
        return min(gaps, default=None)

    @cached_property
    def _once_down(self) -> View:
        """The view as it is, or as it would be after going down if the hand holds the contract."""
        # The hand has yet to draw, so it needn't keep one of these cards back to discard.
        rules = self.table.rules._replace(must_discard=False)
        ways = ways_down(self.view._replace(table=self.table._replace(rules=rules)), most=1)
        if not ways:
            return self.view
        (way,) = ways
        table = self.table._replace(melds=self.table.melds + way.melds)
        hands = list(self.view.hands)
        hands[self.seat] = without(self.hand, cards_of(way.melds))
        return self.view._replace(table=table, hands=tuple(hands))

    @cached_property
    def stuck_cards(self) -> Pile:
        """The cards that can't be laid off, for a seat that is down or holds the contract."""
        return stuck(self._once_down.table, self._once_down.hand)

    def could_lay_off(self, card: Card) -> bool:
        """Return whether such a seat could lay off a new card, if need be with cards it holds."""
        view = self._once_down
        return len(stuck(view.table, (*view.hand, card))) <= len(self.stuck_cards)

    @cached_property
    def chance_of_a_lay_off(self) -> int:
        """The percentage of draws that such a seat could lay off."""
        return self.share_of_draws(filter(self.could_lay_off, self.unseen))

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

    def sign_of_the_end(self) -> str | None:
        """Say why the deal may soon be over, or return None if nothing shows that."""
        table = self.table
        held = [self.view.counts[seat] for seat in self.rivals if table.is_down(seat)]
        if held and min(held) <= _NEARLY_OUT:
            return "a rival nearly out"
        is_last_stock = table.remade >= table.rules.remakes
        if is_last_stock and self.view.stock_size <= _FEW_LAPS * table.seats:
            return "the stock low"
        return "a rival down" if held else None

    def who_could_table(self, card: Card) -> int | None:
        """Return the rival with fewest cards who could call or lay off this discard, or None."""
        table = self.table
        seats = []
        if table.rules.calls and table.phase == "play" and self.meld_for(card, swaps=False):
            seats = list(self.rivals)
        elif self.next_to_draw in self.rivals and self.meld_for(card):
            seats = [self.next_to_draw]
        down = filter(table.is_down, seats)
        return min(down, key=lambda seat: self.view.counts[seat], default=None)

    def possible_takers(self) -> list[int]:
        """Return the rivals who aren't down and could take or buy the discard, nearest first."""
        takers = []
        for seat in self.rivals:
            can_buy = may_buy(self.table, seat, self.view.stock_size)
            if not self.table.is_down(seat) and (seat == self.next_to_draw or can_buy):
                takers.append(seat)
        return takers

    def picked_up_like(self, seat: int, card: Card) -> list[Card]:
        """Return cards that a rival picked up and still holds, which could meld with this one."""
        held = [known for owner, known in bookkeeping.known_cards(self.view) if owner == seat]
        return self._alike(card, held)

    def discarded_like(self, seat: int, card: Card) -> list[Card]:
        """Return cards that a rival has discarded, which are this one or could meld with it."""
        discards = [event for event in self.view.events if event.kind == "discard"]
        thrown = [event.card for event in discards if event.seat == seat and event.card]
        return [card] if card in thrown else self._alike(card, thrown)

    def _alike(self, card: Card, others: list[Card]) -> list[Card]:
        """Return a few of the others that suggest a meld with the card."""
        book = self.book_partners(card, tuple(others))
        wanted_in_a_run = self.contract.runs and not card.wild and card not in others
        run = _run_neighbours(others, card, _SUGGESTS_A_RUN) if wanted_in_a_run else []
        return max(book, run, key=len)[:_MOST_PICKED_UP]


def _run_neighbours(cards: Iterable[Card], card: Card, length: int) -> list[Card]:
    """Return the most of the cards that fit with this one in a run of that length, low to high.

    Between groups of one size, the one that lies closest to the card is chosen.
    """
    others = set(naturals_in(cards)) - {card}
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
