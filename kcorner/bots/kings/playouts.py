"""Playing thousands of deals to their ends together, a turn at a time.

This is the rules once more, on planes. It knows which cards are laid and how many sides stand
empty, but not which pile is where.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import and_

from kcorner.bots.kings.bitplanes import ABOVE, CELLS, Cells, add_card, joined, union, without
from kcorner.bots.kings.cardset import KINDS, SIDE_COUNT
from kcorner.bots.kings.policies import KING_CELLS, Policy, Turn
from kcorner.bots.kings.styles import spares_pay
from kcorner.core.dealing import left_of
from kcorner.games.kings.model import SIDES, Table


class Playouts:
    """`stock(n)` is the nth card down, as a plane for each kind.

    `empty[n]` has the lanes with more than n empty sides, and `idle[n]` those with more than n
    passes in a row on an empty stock. `passes` and `corners` gain a plane at each of those events.
    """

    def __init__(
        self,
        table: Table,
        lanes: int,
        laid: Cells,
        hands: list[Cells],
        stock: Callable[[int], Sequence[int]],
        stock_size: int,
    ) -> None:
        self.table = table
        self.rules = table.rules
        self.seat = table.turn
        self.lanes = self.live = lanes
        self.laid = [*laid, *[lanes] * ABOVE]
        self.hands = hands
        self.turns = 0
        empty = sum(not table.piles[side] for side in SIDES)
        self.empty = [lanes if empty > count else 0 for count in range(SIDE_COUNT)]
        self.idle = [lanes if table.idle > count else 0 for count in range(len(table.seats))]
        self.wins = [0] * len(hands)
        self.passes: list[list[int]] = [[] for _ in hands]
        self.corners: list[list[int]] = [[] for _ in hands]
        self._stock = stock
        self._undrawn = [lanes] * stock_size
        self._began_dry = lanes if table.began_dry else 0
        self._complete = self._complete_runs()

    def run(
        self, players: Sequence[Policy], check: Callable[[], None], stragglers: int = 0
    ) -> None:
        """Play on from the end of a turn, until no more than that many lanes are unfinished."""
        while self.live.bit_count() > stragglers:
            check()
            self.begin_turn()
            self.play_turn(players[self.seat])

    def begin_turn(self) -> None:
        self.turns += 1
        self.seat = left_of(self.seat, self.table.seats)
        self._began_dry = self.lanes ^ self._stocked()
        if self.rules.draw == "start":
            self._draw(self.live)
        self._force_kings()

    def play_turn(self, policy: Policy) -> None:
        known = joined(self.laid, self.hands[self.seat])
        turn = Turn(self.laid, known)
        turn.play(policy, self.live, self.empty[0], spares_pay(self.rules))
        moved = turn.moved()
        shifted = 0
        if obliged := (self.live ^ moved) & self.idle[-1]:
            shifted = turn.yield_card(policy, obliged, self.hands[self.seat])
            moved = turn.moved()
        if filled := moved & self.empty[0]:
            self._take_empty_side(filled & policy.fills_once)
            full = filled ^ turn.with_free_side(filled)
            self.empty = [lanes ^ lanes & full for lanes in self.empty]
        self.empty[0] |= shifted
        if moved:
            self.laid = turn.laid
            self.hands[self.seat] = without(known, turn.laid)
        self.end_turn(moved | shifted)

    def end_turn(self, moved: int) -> None:
        """All that follows the seat's own moves, which it made in the `moved` lanes."""
        passed = self.live ^ moved
        self.passes[self.seat].append(passed)
        if self._began_dry:
            self.idle = [
                passed & self._began_dry & count for count in (self.lanes, *self.idle[:-1])
            ]
        if moved:
            self._settle()
        if self.rules.draw == "until-playable":
            self._dig(passed)
        if self.rules.draw != "start":
            self._draw(self.live)
            self._force_kings()

    def _take_empty_side(self, lanes: int) -> None:
        fewer = (*self.empty[1:], 0)
        self.empty = [
            now ^ (now ^ then) & lanes for now, then in zip(self.empty, fewer, strict=True)
        ]

    def _settle(self) -> None:
        """Credit any corners just completed, and end the lanes where the seat is out."""
        if self.rules.scoring == "corners":
            before = self._complete
            self._complete = self._complete_runs()
            self.corners[self.seat] += [a ^ b for a, b in zip(before, self._complete, strict=True)]
        out = self.live ^ self.live & union(self.hands[self.seat][::2])
        self.wins[self.seat] |= out
        self.live ^= out

    def _complete_runs(self) -> list[int]:
        return [reduce(and_, self.laid[chain::ABOVE]) for chain in range(ABOVE)]

    def _force_kings(self) -> None:
        hand = self.hands[self.seat]
        first = KING_CELLS[0]
        if not self.rules.forced_kings:
            return
        kings = [cards & self.live for cards in hand[first:]]
        if forced := union(kings):
            self.laid[first:CELLS] = joined(self.laid[first:CELLS], kings)
            hand[first:] = [held ^ gone for held, gone in zip(hand[first:], kings, strict=True)]
            self.idle = [lanes ^ lanes & forced for lanes in self.idle]
            self._settle()

    def _stocked(self) -> int:
        return self._undrawn[-1] if self._undrawn else 0

    def _draw(self, lanes: int) -> None:
        """Lanes differ in how far down the stock they are only after drawing until a card fits."""
        for depth, undrawn in enumerate(self._undrawn):
            if drawing := undrawn & lanes:
                add_card(self.hands[self.seat], self._stock(depth), drawing)
                self._undrawn[depth] = undrawn & (self.live ^ drawing)
                if not (lanes := lanes ^ drawing):
                    return

    def _dig(self, lanes: int) -> None:
        if not lanes & self._stocked():
            return
        laid = self.laid
        wants = [up ^ up & cards for cards, up in zip(laid, laid[ABOVE:], strict=False)]
        builds = [wants[2 * kind] | wants[2 * kind + 1] for kind in range(KINDS)]
        for depth, undrawn in enumerate(self._undrawn):
            if drawing := undrawn & lanes:
                card = self._stock(depth)
                built = drawing & union(map(and_, card, builds))
                played = built | drawing & self.empty[0]
                add_card(laid, card, played)
                add_card(self.hands[self.seat], card, drawing ^ played)
                self._take_empty_side(played ^ built)
                self._undrawn[depth] ^= drawing
                lanes ^= played
        self._settle()
