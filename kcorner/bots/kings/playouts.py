"""Playing thousands of deals to their ends together, a turn at a time.

This is the rules once more, bit-sliced (see `bitslice`). It knows which cards are laid and how many
sides stand empty, but not which pile is where. A test holds it to the real rules.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import and_, or_, xor

from kcorner.bots.kings.bitslice import (
    CARD_BITS,
    Mask,
    SlicedCard,
    SlicedCards,
    add_card,
    and_not,
    sliced_minus,
    sliced_plus,
    union,
)
from kcorner.bots.kings.cardset import RANK_BITS, SIDE_COUNT
from kcorner.bots.kings.policies import FIRST_KING_BIT, Policy, Turn
from kcorner.bots.kings.styles import spares_pay
from kcorner.core.dealing import left_of
from kcorner.games.kings.model import SIDES, Table


class Playouts:
    """Many deals that go on from one table. The same seat is to play in all of them.

    `hands` is by seat, and `stock(n)` gives the card at depth `n`. The results are by seat too:
    `wins` has the deals in which it went out, and `hands` what it was left with. `passes` and
    `corners` gain a mask whenever it passes or completes a corner, for the deals where it did.
    """

    def __init__(
        self,
        table: Table,
        all_deals: Mask,
        laid: SlicedCards,
        hands: list[SlicedCards],
        stock: Callable[[int], SlicedCard],
        stock_size: int,
    ) -> None:
        self.table = table
        self.rules = table.rules
        self.seat = table.turn
        self.turns = 0
        self.all_deals = all_deals
        self.unfinished = all_deals
        self.laid = laid + [all_deals] * RANK_BITS  # The extra rank is the corners: see `Turn`.
        self.hands = hands
        self.wins: list[Mask] = [0] * len(hands)
        self.passes: list[list[Mask]] = [[] for _ in hands]
        self.corners: list[list[Mask]] = [[] for _ in hands]

        # These two are small counts: item `n` has the deals in which the count is more than `n`.
        empty = sum(not table.piles[side] for side in SIDES)
        self.empty_sides = [all_deals if empty > n else 0 for n in range(SIDE_COUNT)]
        self._idle = [all_deals if table.idle > n else 0 for n in range(len(table.seats))]

        self._stock = stock
        self._undrawn = [all_deals] * stock_size  # By depth, the deals that still have that card.
        self._began_without_stock = all_deals if table.began_without_stock else 0
        self._complete_runs = self._find_complete_runs()

    def run(
        self, policies: Sequence[Policy], check: Callable[[], None], stragglers: int = 0
    ) -> None:
        """Play on from the end of a turn, until at most `stragglers` deals are unfinished.

        `policies` is by seat. `check` is called before each turn, and raises to cancel.
        """
        while self.unfinished.bit_count() > stragglers:
            check()
            self._begin_turn()
            self.play_turn(policies[self.seat])

    def play_turn(self, policy: Policy) -> None:
        """Make the current seat's moves in every unfinished deal, and end its turn."""
        hand = self.hands[self.seat]
        laid_and_hand = sliced_plus(self.laid, hand)
        turn = Turn(self.laid, laid_and_hand)
        has_empty_side = self.empty_sides[0]
        turn.play(policy, self.unfinished, has_empty_side, spares_pay(self.rules))
        played = turn.moved()

        # Where every seat has passed on an empty stock, one that would pass again must move.
        moved_pile = 0
        everybody_passed = self._idle[-1]
        if obliged := (self.unfinished ^ played) & everybody_passed:
            moved_pile = turn.play_obliged(policy, obliged, hand)
            played = turn.moved()

        if may_have_filled := played & has_empty_side:
            self._update_empty_sides(turn, policy, may_have_filled)
        self.empty_sides[0] |= moved_pile  # A pile that moves leaves its side empty.

        if played:
            self.laid = turn.laid
            self.hands[self.seat] = sliced_minus(laid_and_hand, turn.laid)
        self.end_turn(played | moved_pile)

    def end_turn(self, moved: Mask) -> None:
        """Count passes, find winners and draw, once the seat has moved in the `moved` deals."""
        passed = self.unfinished ^ moved
        self.passes[self.seat].append(passed)
        if self._began_without_stock:
            # A pass on an empty stock adds one to the count, and anything else resets it.
            one_more = (self.all_deals, *self._idle[:-1])
            self._idle = [passed & self._began_without_stock & deals for deals in one_more]
        if moved:
            self._record_results()
        if self.rules.draw == "until-playable":
            self._draw_until_playable(passed)
        if self.rules.draw != "start":
            self._draw(self.unfinished)
            self._force_kings()

    def _begin_turn(self) -> None:
        """Pass the turn to the next seat, and make any draw or forced play that opens it."""
        self.turns += 1
        self.seat = left_of(self.seat, self.table.seats)
        self._began_without_stock = self.all_deals ^ self._with_stock()
        if self.rules.draw == "start":
            self._draw(self.unfinished)
        self._force_kings()

    def _update_empty_sides(self, turn: Turn, policy: Policy, deals: Mask) -> None:
        """Recount the empty sides in deals that had some, and in which a card was then played.

        A style that fills one side a turn has used exactly one. The other styles' fills aren't
        counted, so for them the count changes only when no side is left free.
        """
        self._use_empty_side(deals & policy.fills_once)
        no_side_left = deals ^ turn.with_free_side(deals)
        self.empty_sides = [and_not(count, no_side_left) for count in self.empty_sides]

    def _use_empty_side(self, deals: Mask) -> None:
        """Take one from the count of empty sides in these deals."""
        one_fewer = (*self.empty_sides[1:], 0)
        self.empty_sides = [
            now ^ ((now ^ fewer) & deals)  # This is `fewer` in the deals, and `now` elsewhere.
            for now, fewer in zip(self.empty_sides, one_fewer, strict=True)
        ]

    def _record_results(self) -> None:
        """Credit the seat with any corners just completed, and end the deals where it is out."""
        if self.rules.scoring == "corners":
            before = self._complete_runs
            self._complete_runs = self._find_complete_runs()
            self.corners[self.seat].extend(map(xor, before, self._complete_runs))
        holds_cards = union(self.hands[self.seat][::2])
        out = and_not(self.unfinished, holds_cards)
        self.wins[self.seat] |= out
        self.unfinished ^= out

    def _find_complete_runs(self) -> list[Mask]:
        """Return, for each of the four runs from ace to king, the deals where all of it is laid."""
        return [reduce(and_, self.laid[ace::RANK_BITS]) for ace in range(RANK_BITS)]

    def _force_kings(self) -> None:
        """Lay the seat's kings, if the rules force it to."""
        if not self.rules.forced_kings:
            return
        hand = self.hands[self.seat]
        king_bits = slice(FIRST_KING_BIT, CARD_BITS)
        kings = [deals & self.unfinished for deals in hand[king_bits]]
        if forced := union(kings):
            self.laid[king_bits] = sliced_plus(self.laid[king_bits], kings)
            hand[king_bits] = map(xor, hand[king_bits], kings)
            self._idle = [and_not(deals, forced) for deals in self._idle]
            self._record_results()

    def _with_stock(self) -> Mask:
        """Return the deals whose stock isn't empty."""
        return self._undrawn[-1] if self._undrawn else 0

    def _draw(self, deals: Mask) -> None:
        """Give the seat the top card of the stock in each of the deals.

        That is at the same depth in all of them, unless somebody has drawn until a card fitted.
        """
        for depth, undrawn in enumerate(self._undrawn):
            if drawing := undrawn & deals:
                add_card(self.hands[self.seat], self._stock(depth), drawing)
                self._undrawn[depth] = undrawn & (self.unfinished ^ drawing)
                deals ^= drawing
                if not deals:
                    return

    def _draw_until_playable(self, deals: Mask) -> None:
        """Draw cards in each of the deals until one fits, and play that one."""
        if not deals & self._with_stock():
            return
        laid = self.laid
        places_by_bit = list(map(and_not, laid[RANK_BITS:], laid))
        places_by_kind = list(map(or_, places_by_bit[::2], places_by_bit[1::2]))
        for depth, undrawn in enumerate(self._undrawn):
            if drawing := undrawn & deals:
                card = self._stock(depth)
                built = drawing & union(map(and_, card, places_by_kind))
                played = built | (drawing & self.empty_sides[0])
                add_card(laid, card, played)
                add_card(self.hands[self.seat], card, drawing ^ played)
                self._use_empty_side(played ^ built)
                self._undrawn[depth] ^= drawing
                deals ^= played
        self._record_results()
