"""The styles of `styles.py` on planes, so that one pass plays a turn in every lane at once."""

from collections.abc import Iterable
from operator import and_, or_
from typing import NamedTuple

from kcorner.bots.kings.bitplanes import ABOVE, CELLS, Cells, union
from kcorner.bots.kings.cardset import FIRST_KING, KINDS
from kcorner.bots.kings.styles import ACES, LOW, Style

KING_CELLS = range(2 * FIRST_KING, CELLS)
# A kind's first copy always comes before its second, which keeps cells a valid cardset.
_DOWNWARD = tuple(2 * kind + copy for kind in reversed(range(KINDS)) for copy in (0, 1))
_LOW_CELLS = LOW.bit_length()
_QUADS = tuple(start + chain for start in (0, 16, 32) for chain in range(ABOVE))


class Policy(NamedTuple):
    """The lanes where a seat has each habit. Styles share habits, and so share the work."""

    goes_out: int = 0
    builds: int = 0
    builds_kings_and_low: int = 0
    builds_aces: int = 0
    fills_high: int = 0
    fills_with_strays: int = 0
    fills_once: int = 0
    keeps_spare: int = 0
    yields_with_care: int = 0


_HABITS: dict[Style, Policy] = {
    "greedy": Policy(builds=1, fills_high=1),
    "shedding": Policy(goes_out=1, builds=1, fills_with_strays=1),
    "brisk": Policy(goes_out=1, builds=1, fills_with_strays=1, keeps_spare=1),
    "blocking": Policy(goes_out=1, builds_kings_and_low=1, fills_with_strays=1, yields_with_care=1),
    "hoarding": Policy(goes_out=1, fills_once=1),
    "waiting": Policy(goes_out=1, builds_aces=1, yields_with_care=1),
}


def policy_of(cast: Iterable[tuple[Style, int]]) -> Policy:
    """From styles, and the lanes where each is played."""
    rows = [[lanes if habit else 0 for habit in _HABITS[style]] for style, lanes in cast]
    return Policy(*map(union, zip(*rows, strict=True)))


def sides_used(laid: Cells) -> tuple[int, int]:
    """The lanes where the cards need four sides or more, and those where they need five."""
    ones = twos = fours = eights = 0
    for cell in _QUADS:
        a, b, c, d, e = laid[cell : cell + 17 : ABOVE]
        # Neighbours in a chain can't both be the base of a pile, so each pair counts as one.
        low = (a | b) ^ b & c
        high = (c | d) ^ d & e
        either = low ^ high
        carry = low & high | ones & either
        ones ^= either
        if four := twos & carry:
            eights |= fours & four
            fours |= four
        twos ^= carry
    return fours, eights | fours & (ones | twos)


def _but(lanes: int, others: int) -> int:
    return lanes ^ lanes & others


def _lacking(hand: Cells, neighbours: Cells) -> Cells:
    """For both cells of each kind, the lanes that hold more of it than of its neighbour."""
    cells = [*map(_but, hand, neighbours)]
    cells[::2] = cells[1::2] = [*map(or_, cells[::2], cells[1::2])]
    return cells


class Turn:
    """One seat's turn. `laid` ends in four full planes, for the corners that kings build on.

    `known` is the layout and the hand together, which no play changes.
    """

    def __init__(self, laid: Cells, known: Cells) -> None:
        self._before = laid
        self.laid = laid.copy()
        self._known = known

    def play(self, policy: Policy, lanes: int, empty: int, passes_cost: bool) -> None:
        """`empty` has the lanes with an empty side."""
        lanes ^= self._go_out(lanes & policy.goes_out)
        builders = lanes & policy.builds
        blockers = lanes & policy.builds_kings_and_low
        if builders or blockers:
            held = self._held(builders | blockers)
            for cell in KING_CELLS:
                self.laid[cell] |= held[cell]
                held[cell] = 0
            self._build(held, builders, blockers)
            self._fill(held, policy, builders, blockers)
        if waiting := lanes & policy.builds_aces:
            for cell in range(ACES.bit_length()):
                if aces := (self._known[cell] ^ self.laid[cell]) & waiting:
                    self.laid[cell] |= aces & self.laid[cell + ABOVE]
        if passes_cost and (sparing := lanes & policy.keeps_spare):
            self._take_back_spare(sparing)
        if filling := lanes & policy.fills_once & empty:
            held = self._held(filling)
            self._lay_lowest(held, held, filling)

    def yield_card(self, policy: Policy, lanes: int, hand: Cells) -> int:
        """Lay one card, as a seat that may not pass. Returns the lanes that move a pile instead."""
        laid = self.laid
        held = self._held(lanes)
        free = self.with_free_side(lanes)
        held[1::2] = map(and_, held[1::2], laid[::2])
        built = [*map(and_, held, laid[ABOVE:])]
        if careful := lanes & policy.yields_with_care:
            fits = [cards & free | builds for cards, builds in zip(held, built, strict=True)]
            tops = _lacking(hand, hand[ABOVE:] + [0] * ABOVE)
            bottoms = _lacking(hand, hand[:ABOVE] + hand[:-ABOVE])
            below_tops = [*map(_but, fits, tops)]
            lanes ^= careful
            for choice in (map(_but, below_tops, bottoms), map(_but, built, bottoms), below_tops):
                careful = careful and self._lay_lowest(held, choice, careful)
            lanes |= careful
        return lanes and self._lay_lowest(held, built, lanes) & free

    def moved(self) -> int:
        return union(a ^ b for a, b in zip(self.laid, self._before, strict=True) if a is not b)

    def with_free_side(self, lanes: int) -> int:
        return lanes and lanes ^ lanes & sides_used(self.laid)[0]

    def _held(self, lanes: int) -> Cells:
        return [(known ^ laid) & lanes for known, laid in zip(self._known, self.laid, strict=False)]

    def _go_out(self, lanes: int) -> int:
        """Play the whole hand wherever `can_play` would allow it, and return those lanes."""
        known = self._known
        if not (lanes and (lanes := lanes ^ lanes & sides_used(known)[1])):
            return 0
        built = self.laid.copy()
        left = 0
        for cell in _DOWNWARD:
            built[cell] |= known[cell] & built[cell + ABOVE]
            left |= known[cell] ^ built[cell]
        if out := lanes ^ lanes & left & sides_used(built)[0]:
            self.laid[:CELLS] = [a | b & out for a, b in zip(self.laid, known, strict=False)]
        return out

    def _build(self, held: Cells, builders: int, blockers: int, filling: int = 0) -> int:
        """Make the builds, after the highest card in the `filling` lanes. Returns who had none."""
        laid = self.laid
        for cell in _DOWNWARD if builders else _DOWNWARD[-_LOW_CELLS:]:
            if cards := held[cell]:
                played = cards & (laid[cell + ABOVE] | filling if filling else laid[cell + ABOVE])
                if played := played & builders if blockers and cell >= _LOW_CELLS else played:
                    laid[cell] |= played
                    held[cell] = cards ^ played
                    filling ^= filling & played
        return filling

    def _fill(self, held: Cells, policy: Policy, builders: int, blockers: int) -> None:
        lanes = builders | blockers
        strays: Cells = []
        while lanes := self.with_free_side(lanes):
            if straying := lanes & policy.fills_with_strays:
                above = self._known[ABOVE:]
                strays = strays or [a ^ a & up for a, up in zip(held, above, strict=False)]
                choice = [*map(and_, strays, held)]
                choice[1::2] = map(and_, choice[1::2], self.laid[::2])
                lanes ^= self._lay_lowest(held, choice, straying)
            lanes ^= self._build(held, lanes & builders, blockers, lanes & policy.fills_high)

    def _lay_lowest(self, held: Cells, choice: Iterable[int], lanes: int) -> int:
        """Lay the lowest card of `choice` in each lane, and return the lanes that had none."""
        for cell, cards in enumerate(choice):
            if played := cards & lanes:
                self.laid[cell] |= played
                held[cell] ^= played
                if not (lanes := lanes ^ played):
                    break
        return lanes

    def _take_back_spare(self, lanes: int) -> None:
        laid = self.laid
        played = [now ^ before for now, before in zip(laid, self._before, strict=True)]
        any_card = several = 0
        for cards in filter(None, played):
            several |= any_card & cards
            any_card |= cards
        lanes &= several
        for cell in range(KING_CELLS[0]):
            if spare := played[cell] & lanes:
                spare &= laid[cell + ABOVE]
                if cell >= ABOVE:
                    spare ^= spare & laid[cell - ABOVE]
                if cell % 2 == 0:
                    spare ^= spare & laid[cell + 1]
                laid[cell] ^= spare
                lanes ^= spare
