"""The styles of `styles`, bit-sliced, so that one pass plays a turn in every deal at once.

See `bitslice` for the masks. The loops over a cardset's bits are where a search spends its time, so
they spell out `and_not`, and skip the masks that are empty.
"""

from collections.abc import Iterable
from operator import and_, or_
from typing import NamedTuple

from kcorner.bots.kings.bitslice import CARD_BITS, Mask, SlicedCards, and_not, union
from kcorner.bots.kings.cardset import ACES, FIRST_KING, KIND_COUNT, RANK_BITS
from kcorner.bots.kings.styles import LOW_CARDS, Style

FIRST_KING_BIT = 2 * FIRST_KING
_ACE_BITS = ACES.bit_length()
_LOW_BITS = LOW_CARDS.bit_length()
# A kind's first copy comes before its second, so that a second is never laid alone.
_KINGS_DOWN = tuple(2 * kind + copy for kind in reversed(range(KIND_COUNT)) for copy in (0, 1))
_THREES_DOWN = _KINGS_DOWN[-_LOW_BITS:]
# The bits of the aces, fives and nines. Each starts four ranks, which together reach the queens.
_GROUP_STARTS = tuple(rank * RANK_BITS + bit for rank in (0, 4, 8) for bit in range(RANK_BITS))
_FIVE_RANKS = 4 * RANK_BITS + 1


class Policy(NamedTuple):
    """How a seat plays: for each habit, the deals in which it has that habit.

    A seat's style differs from deal to deal. Styles that share a habit share the work of it.
    """

    goes_out: Mask = 0  # It plays its whole hand when it can.
    builds_all: Mask = 0
    builds_kings_and_low: Mask = 0
    builds_aces: Mask = 0
    fills_with_highest: Mask = 0  # It puts its highest card on each free side.
    fills_with_strays: Mask = 0  # It puts its lowest stray on each free side.
    fills_once: Mask = 0  # It puts its lowest card on one side that is already empty.
    keeps_spare: Mask = 0
    careful_when_obliged: Mask = 0  # It gives up the `safest_card`, and not just its lowest build.


_HABITS: dict[Style, Policy] = {
    "greedy": Policy(builds_all=1, fills_with_highest=1),
    "shedding": Policy(goes_out=1, builds_all=1, fills_with_strays=1),
    "brisk": Policy(goes_out=1, builds_all=1, fills_with_strays=1, keeps_spare=1),
    "blocking": Policy(
        goes_out=1, builds_kings_and_low=1, fills_with_strays=1, careful_when_obliged=1
    ),
    "hoarding": Policy(goes_out=1, fills_once=1),
    "waiting": Policy(goes_out=1, builds_aces=1, careful_when_obliged=1),
}


def policy_of(styles: Iterable[tuple[Style, Mask]]) -> Policy:
    """Return a seat's policy, from each of its styles and the deals in which it plays that way."""
    by_style = [[deals if habit else 0 for habit in _HABITS[style]] for style, deals in styles]
    by_habit = zip(*by_style, strict=True)
    return Policy(*map(union, by_habit))


class SideUse(NamedTuple):
    """The deals whose cards need at least all four sides, and those that need more than four."""

    full: Mask
    overfull: Mask


def sides_used(laid: SlicedCards) -> SideUse:
    """Count the bases in each deal, as `cardset.bases` does, and compare the counts with four."""
    # These are the binary digits of the count. The top two stay set once they are reached.
    ones = twos = fours = eights = 0
    for bit in _GROUP_STARTS:
        # Each of these five cards builds on the next, and is a base if it is laid without it.
        first, second, third, fourth, fifth = laid[bit : bit + _FIVE_RANKS : RANK_BITS]
        # Two neighbours can't both be bases, so each pair adds one at most.
        low_base = (first | second) ^ (second & third)
        high_base = (third | fourth) ^ (fourth & fifth)
        just_one = low_base ^ high_base
        carry_two = (low_base & high_base) | (ones & just_one)
        ones ^= just_one
        if carry_four := twos & carry_two:
            eights |= fours & carry_four
            fours |= carry_four
        twos ^= carry_two
    return SideUse(fours, eights | (fours & (ones | twos)))


def _outnumbering(hand: SlicedCards, neighbours: SlicedCards) -> list[Mask]:
    """Return, at both bits of each kind, the deals with more of it in `hand` than `neighbours`."""
    masks = list(map(and_not, hand, neighbours))
    by_kind = list(map(or_, masks[::2], masks[1::2]))
    masks[::2] = by_kind
    masks[1::2] = by_kind
    return masks


class Turn:
    """One seat's turn in every deal. Playing a card sets its bit in `laid`.

    `laid` has four extra masks above the kings, all full, which stand for the corners that kings
    build on. `laid_and_hand` is the layout and the hand together, which no play changes.

    Several methods take `held`, which is the bits of `laid_and_hand` that are not laid yet. They
    clear the bits of the cards that they play.
    """

    def __init__(self, laid: SlicedCards, laid_and_hand: SlicedCards) -> None:
        self.laid = laid.copy()
        self._laid_before = laid
        self._laid_and_hand = laid_and_hand

    def play(self, policy: Policy, deals: Mask, empty_side: Mask, may_keep_spare: bool) -> None:
        """Play the cards that the policy chooses. `empty_side` is the deals with an empty side."""
        deals ^= self._go_out(deals & policy.goes_out)
        builders = deals & policy.builds_all
        blockers = deals & policy.builds_kings_and_low
        if builders or blockers:
            held = self._held(builders | blockers)
            self._lay_kings(held)
            self._build(held, builders, blockers)
            self._fill_sides(held, policy, builders, blockers)
        if waiting := deals & policy.builds_aces:
            self._build_aces(waiting)
        sparing = deals & policy.keeps_spare
        if may_keep_spare and sparing:
            self._take_back_spare(sparing)
        if hoarding := deals & policy.fills_once & empty_side:
            held = self._held(hoarding)
            self._lay_lowest(held, held, hoarding)

    def play_obliged(self, policy: Policy, deals: Mask, hand: SlicedCards) -> Mask:
        """Lay one card in deals where the seat may not pass, as `styles.safest_card` does.

        Return the deals in which it moves a pile instead.
        """
        held = self._held(deals)
        free_side = self.with_free_side(deals)
        self._drop_early_second_copies(held)
        builds = list(map(and_, held, self.laid[RANK_BITS:]))
        if careful := deals & policy.careful_when_obliged:
            deals ^= careful
            fits = [(cards & free_side) | built for cards, built in zip(held, builds, strict=True)]
            run_tops = _outnumbering(hand, hand[RANK_BITS:] + [0] * RANK_BITS)
            # Aces are compared with themselves, so they never count as the bottom of a run.
            run_bottoms = _outnumbering(hand, hand[:RANK_BITS] + hand[:-RANK_BITS])
            below_tops = list(map(and_not, fits, run_tops))
            mid_run = map(and_not, below_tops, run_bottoms)
            builds_above_bottoms = map(and_not, builds, run_bottoms)
            for choice in (mid_run, builds_above_bottoms, below_tops):
                if careful:
                    careful = self._lay_lowest(held, choice, careful)
            deals |= careful  # These found no such card, so they choose as the others do.
        if not deals:
            return 0
        without_build = self._lay_lowest(held, builds, deals)
        return without_build & free_side

    def moved(self) -> Mask:
        """Return the deals in which a card has been played in this turn."""
        masks = zip(self.laid, self._laid_before, strict=True)
        return union(now ^ before for now, before in masks if now is not before)

    def with_free_side(self, deals: Mask) -> Mask:
        """Return those of the deals in which a side is empty, or pile moves can empty one."""
        if not deals:
            return 0
        return and_not(deals, sides_used(self.laid).full)

    def _held(self, deals: Mask) -> list[Mask]:
        """Return the cards still to be played, at the bits that they will have in `laid`."""
        masks = zip(self._laid_and_hand, self.laid, strict=False)
        return [(either ^ laid) & deals for either, laid in masks]

    def _drop_early_second_copies(self, choice: list[Mask]) -> None:
        """Clear each second copy in `choice` whose first copy is not laid yet."""
        choice[1::2] = map(and_, choice[1::2], self.laid[::2])

    def _go_out(self, deals: Mask) -> Mask:
        """Play the whole hand wherever `cardset.can_play` allows it, and return those deals."""
        everything = self._laid_and_hand
        if deals:
            deals = and_not(deals, sides_used(everything).overfull)
        if not deals:
            return 0
        built = self.laid.copy()
        cards_left = 0
        for bit in _KINGS_DOWN:
            built[bit] |= everything[bit] & built[bit + RANK_BITS]
            cards_left |= everything[bit] ^ built[bit]
        stuck = cards_left & sides_used(built).full
        out = and_not(deals, stuck)
        if out:
            masks = zip(self.laid, everything, strict=False)
            self.laid[:CARD_BITS] = [laid | (cards & out) for laid, cards in masks]
        return out

    def _lay_kings(self, held: list[Mask]) -> None:
        for bit in range(FIRST_KING_BIT, CARD_BITS):
            self.laid[bit] |= held[bit]
            held[bit] = 0

    def _build_aces(self, deals: Mask) -> None:
        for bit in range(_ACE_BITS):
            if aces := (self._laid_and_hand[bit] ^ self.laid[bit]) & deals:
                self.laid[bit] |= aces & self.laid[bit + RANK_BITS]

    def _build(self, held: list[Mask], builders: Mask, blockers: Mask, filling: Mask = 0) -> Mask:
        """Play every build in the `builders` deals, and only the low ones in the `blockers` deals.

        In the `filling` deals the highest card first goes on a free side. Return those of them that
        had no card for it.
        """
        laid = self.laid
        for bit in _KINGS_DOWN if builders else _THREES_DOWN:
            cards = held[bit]
            if not cards:
                continue
            has_place = laid[bit + RANK_BITS]
            if filling:
                has_place |= filling
            played = cards & has_place
            if blockers and bit >= _LOW_BITS:
                played &= builders
            if played:
                laid[bit] |= played
                held[bit] = cards ^ played
                filling ^= filling & played
        return filling

    def _fill_sides(self, held: list[Mask], policy: Policy, builders: Mask, blockers: Mask) -> None:
        """Put a card on a free side and build on it, until no deal has both a side and a card."""
        deals = builders | blockers
        strays: list[Mask] = []
        while deals := self.with_free_side(deals):
            if using_strays := deals & policy.fills_with_strays:
                if not strays:
                    masks = zip(held, self._laid_and_hand[RANK_BITS:], strict=False)
                    strays = [cards ^ (cards & above) for cards, above in masks]
                choice = list(map(and_, strays, held))
                self._drop_early_second_copies(choice)
                deals ^= self._lay_lowest(held, choice, using_strays)
            using_highest = deals & policy.fills_with_highest
            deals ^= self._build(held, deals & builders, blockers, using_highest)

    def _lay_lowest(self, held: list[Mask], choice: Iterable[Mask], deals: Mask) -> Mask:
        """Lay the lowest card of `choice` in each of the deals. Return those that had none."""
        for bit, cards in enumerate(choice):
            if played := cards & deals:
                self.laid[bit] |= played
                held[bit] ^= played
                deals ^= played
                if not deals:
                    break
        return deals

    def _take_back_spare(self, deals: Mask) -> None:
        """Return the lowest spare to the hand, in deals where several cards were played."""
        laid = self.laid
        played = [now ^ before for now, before in zip(laid, self._laid_before, strict=True)]
        played_any = played_several = 0
        for cards in filter(None, played):
            played_several |= played_any & cards
            played_any |= cards
        deals &= played_several
        for bit in range(FIRST_KING_BIT):
            if spare := played[bit] & deals:
                spare &= laid[bit + RANK_BITS]  # It must be a build.
                if bit >= RANK_BITS:
                    spare ^= spare & laid[bit - RANK_BITS]  # Nothing may be built on it.
                if bit % 2 == 0:
                    spare ^= spare & laid[bit + 1]  # A first copy can't leave before its second.
                laid[bit] ^= spare
                deals ^= spare
