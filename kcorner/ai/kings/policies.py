"""The styles of `styles.py` on planes, so that each plays a turn in every lane at once."""

from collections.abc import Callable
from operator import and_

from kcorner.ai.kings.planes import ABOVE, CELLS, Cells, union
from kcorner.ai.kings.styles import Style
from kcorner.ai.kings.tally import FIRST_KING, KINDS

# A kind's first copy always comes before its second, which keeps cells a valid tally.
DOWNWARD = tuple(2 * kind + copy for kind in reversed(range(KINDS)) for copy in (0, 1))
KING_CELLS = range(2 * FIRST_KING, CELLS)
_QUADS = tuple(start + chain for start in (0, 16, 32) for chain in range(ABOVE))


def sides_used(laid: Cells) -> tuple[int, int]:
    """The lanes where the cards need four sides or more, and those where they need five."""
    ones = twos = fours = eights = 0
    for cell in _QUADS:
        a, b, c, d, e = laid[cell : cell + 17 : ABOVE]
        # Neighbours in a chain can't both be the base of a pile, so each pair counts as one.
        low, high = (a | b) ^ b & c, (c | d) ^ d & e
        either = low ^ high
        carry = low & high | ones & either
        ones ^= either
        if four := twos & carry:
            eights |= fours & four
            fours |= four
        twos ^= carry
    return fours, eights | fours & (ones | twos)


class Turn:
    """One seat's turn. `laid` ends in four full planes, for the corners that kings build on.

    `known` is the layout and the hand together, which no play changes.
    """

    def __init__(self, laid: Cells, known: Cells, empty: int, passes_cost: bool) -> None:
        self.before = laid
        self.laid = laid.copy()
        self.known = known
        self.empty = empty
        self.passes_cost = passes_cost

    def held(self, lanes: int) -> Cells:
        return [(known ^ laid) & lanes for known, laid in zip(self.known, self.laid, strict=False)]

    def moved(self) -> int:
        return union(a ^ b for a, b in zip(self.laid, self.before, strict=True) if a is not b)

    def with_free_side(self, lanes: int) -> int:
        return lanes ^ lanes & sides_used(self.laid)[0]

    def go_out(self, lanes: int) -> int:
        """Play the whole hand wherever that can be done, and return the other lanes."""
        hopeful = lanes ^ lanes & sides_used(self.known)[1]
        if not hopeful:
            return lanes
        known, built, left = self.known, self.laid.copy(), 0
        for cell in DOWNWARD:
            built[cell] |= known[cell] & built[cell + ABOVE]
            left |= known[cell] ^ built[cell]
        out = hopeful ^ hopeful & left & sides_used(built)[0]
        if out:
            self.laid[:CELLS] = [a | b & out for a, b in zip(self.laid, known, strict=False)]
        return lanes ^ out

    def build(self, held: Cells, filling: int = 0) -> int:
        """Make every build, after the highest card in the `filling` lanes. Returns who had none."""
        laid = self.laid
        for cell in DOWNWARD:
            if (cards := held[cell]) and (played := cards & (laid[cell + ABOVE] | filling)):
                laid[cell] |= played
                held[cell] = cards ^ played
                filling ^= filling & played
        return filling

    def lay_one(self, held: Cells, choice: Cells, lanes: int) -> int:
        """Lay the lowest card of `choice` in each lane, and return the lanes that had none."""
        for cell, cards in enumerate(choice):
            if played := cards & lanes:
                self.laid[cell] |= played
                held[cell] ^= played
                if not (lanes := lanes ^ played):
                    break
        return lanes

    def lay_kings(self, held: Cells) -> None:
        for cell in KING_CELLS:
            self.laid[cell] |= held[cell]
            held[cell] = 0

    def lay_lowest_build(self, lanes: int) -> int:
        """Returns the lanes that had none."""
        held = self.held(lanes)
        return self.lay_one(held, [*map(and_, held, self.laid[ABOVE:])], lanes)

    def fill_with_strays(self, held: Cells, lanes: int, building: bool) -> None:
        """Give each free side the lowest card that has nothing known to build on."""
        if not (lanes := self.with_free_side(lanes)):
            return
        above = self.known[ABOVE:] + self.laid[CELLS:]
        strays = [cards ^ cards & up for cards, up in zip(held, above, strict=True)]
        while lanes:
            choice = [*map(and_, strays, held)]
            choice[1::2] = map(and_, choice[1::2], self.laid[::2])
            if lanes := lanes ^ self.lay_one(held, choice, lanes):
                if building:
                    self.build(held)
                lanes = self.with_free_side(lanes)


def greedy(turn: Turn, lanes: int) -> None:
    held = turn.held(lanes)
    turn.build(held)
    while lanes := turn.with_free_side(lanes):
        lanes ^= turn.build(held, lanes)


def shedding(turn: Turn, lanes: int) -> int:
    lanes = turn.go_out(lanes)
    held = turn.held(lanes)
    turn.build(held)
    turn.fill_with_strays(held, lanes, building=True)
    return lanes


def brisk(turn: Turn, lanes: int) -> None:
    lanes = shedding(turn, lanes)
    if turn.passes_cost:
        _take_back_spare(turn, lanes)


def _take_back_spare(turn: Turn, lanes: int) -> None:
    laid = turn.laid
    played = [now ^ before for now, before in zip(laid, turn.before, strict=True)]
    any_card = several = 0
    for cards in played:
        several |= any_card & cards
        any_card |= cards
    lanes &= several
    for kind in range(FIRST_KING):
        for cell in (2 * kind + 1, 2 * kind):
            if spare := played[cell] & lanes & laid[cell + ABOVE]:
                needed = laid[cell - ABOVE] if cell >= ABOVE else 0
                spare ^= spare & (needed | laid[cell | 1] if cell % 2 == 0 else needed)
                laid[cell] ^= spare
                lanes ^= spare


def hoarding(turn: Turn, lanes: int) -> None:
    if lanes := turn.go_out(lanes) & turn.empty:
        held = turn.held(lanes)
        turn.lay_one(held, held, lanes)


def blocking(turn: Turn, lanes: int) -> None:
    lanes = turn.go_out(lanes)
    held = turn.held(lanes)
    turn.lay_kings(held)
    turn.fill_with_strays(held, lanes, building=False)


def waiting(turn: Turn, lanes: int) -> None:
    turn.go_out(lanes)


Policy = Callable[[Turn, int], object]
POLICIES: dict[Style, Policy] = {
    "greedy": greedy,
    "brisk": brisk,
    "blocking": blocking,
    "hoarding": hoarding,
}
