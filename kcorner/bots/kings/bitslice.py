"""Bit slicing: working on thousands of deals at once, with one bit of a long int for each.

A *mask* is an int whose bit `n` answers one yes-or-no question about deal `n`. It can also be read
as a set of deals. One `&` of two masks does the work of thousands of `if`s, at the speed of C.

`SlicedCards` holds a different cardset (see `cardset`) for each deal. It is a list of 52 masks,
one for each bit of a cardset. Here are the hands of three deals:

                             deal 2     deal 1    deal 0
                             A♥ A♦      A♠        A♥
    [0] has a red ace        1          0         1         = 0b101
    [1] has both red aces    1          0         0         = 0b100
    [2] has a black ace      0          1         0         = 0b010

So `cards[::2]` are the first copies of the 26 kinds, and `cards[1::2]` the second copies. The card
at `[bit]` builds on the one at `[bit + RANK_BITS]`. A single card in each deal, such as the top of
the stock, is a `SlicedCard`: 26 masks, one for each kind, of which each deal is in just one.

Negative ints are slow, so `~` is never used on a mask. `a ^ (a & b)` stands for `a & ~b`, and where
`b` is known to be within `a`, `a ^ b` takes it out.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from random import Random

from kcorner.bots.kings.cardset import KIND_COUNT, CardSet

Mask = int
SlicedCards = list[Mask]
SlicedCard = list[Mask]

CARD_BITS = 2 * KIND_COUNT


def full_mask(width: int) -> Mask:
    """Return the mask of all of `width` deals."""
    return (1 << width) - 1


def union(masks: Iterable[Mask]) -> Mask:
    """Return the deals that are in any of the masks."""
    return reduce(or_, masks, 0)


def and_not(mask: Mask, excluded: Mask) -> Mask:
    """Return the deals that are in the first mask and not in the second."""
    return mask ^ (mask & excluded)


def sliced(cards: CardSet, deals: Mask) -> SlicedCards:
    """Return the same cardset in each of the deals."""
    return [deals if cards >> bit & 1 else 0 for bit in range(CARD_BITS)]


def sliced_plus(left: SlicedCards, right: SlicedCards) -> SlicedCards:
    """Return the two sets together in each deal, as `cardset.plus` does for one."""
    total: SlicedCards = []
    kinds = zip(left[::2], left[1::2], right[::2], right[1::2], strict=False)
    for left_one, left_both, right_one, right_both in kinds:
        if right_one:
            total += left_one | right_one, left_both | right_both | (left_one & right_one)
        else:
            total += left_one, left_both
    return total


def sliced_minus(whole: SlicedCards, part: SlicedCards) -> SlicedCards:
    """Return `whole` without `part` in each deal, as `cardset.minus` does for one."""
    rest: SlicedCards = []
    kinds = zip(whole[::2], whole[1::2], part[::2], part[1::2], strict=False)
    for whole_one, whole_both, part_one, part_both in kinds:
        first_left = whole_one ^ part_one
        second_left = whole_both ^ part_both
        rest += first_left | second_left, first_left & second_left
    return rest


def add_card(cards: SlicedCards, card: SlicedCard, deals: Mask) -> None:
    """Add a card to `cards`, in place, in the given deals only."""
    for kind, of_this_kind in enumerate(card):
        if gaining := of_this_kind & deals:
            cards[2 * kind + 1] |= cards[2 * kind] & gaining
            cards[2 * kind] |= gaining


def count_per_deal(masks: Iterable[Mask]) -> list[Mask]:
    """Count how many of the masks each deal is in. Return the counts' binary digits, lowest first.

    `[0b011, 0b110]` gives `[0b101, 0b010]`: deals 0 and 2 have a count of 1, and deal 1 has 2.
    """
    digits = []
    column = [mask for mask in masks if mask]
    while column:
        if len(column) % 2 == 0:
            column.append(0)
        total = column[0]
        carries = []
        # Each pass is a full adder, which adds two more masks to the total.
        for first, second in zip(column[1::2], column[2::2], strict=True):
            just_one = first ^ second
            if carry := (first & second) | (total & just_one):
                carries.append(carry)
            total ^= just_one
        digits.append(total)
        column = carries
    return digits


def repeated(mask: Mask, width: int, times: int) -> Mask:
    """Return copies of a mask of `width` deals, end to end: `0b01` thrice is `0b010101`."""
    if not mask or times == 1:
        return mask
    half = repeated(mask, width, times // 2)
    doubled = (half << width * (times // 2)) | half
    if times % 2:
        return (doubled << width) | mask
    return doubled


def block_counts(mask: Mask, width: int, blocks: int) -> list[int]:
    """Cut a mask into blocks of `width` deals, and count the bits set in each, lowest block first.

    `width` must be a multiple of 8.
    """
    size = width // 8
    from_bytes = int.from_bytes
    data = mask.to_bytes(size * blocks)  # The lowest block comes last.
    return [from_bytes(data[end - size : end]).bit_count() for end in range(len(data), 0, -size)]


def random_mask(chance: float, width: int, rng: Random) -> Mask:
    """Return a mask that has each of `width` deals with that chance, to the nearest sixteenth."""
    sixteenths = round(chance * 16)
    if sixteenths >= 16:
        return full_mask(width)
    # Random bits turn a chance p into (p + 1) / 2 by `|`, and into p / 2 by `&`. So the chance can
    # be built up from its four binary digits, lowest first.
    mask = 0
    for digit in range(4):
        if sixteenths >> digit & 1:
            mask |= rng.getrandbits(width)
        elif mask:
            mask &= rng.getrandbits(width)
    return mask
