"""Cards as small numbers, and sets of cards as bits.

A *face* is a card's index in one pack: 13 for each suit, from the ace up, and then WILD for a
joker. A *mask* is a set of faces, with one bit for each. A *hand* is a count for each face.
A *place* is a position in a run, from 1 for a low ace to 14 for a high one.
"""

RANKS = 13
SUITS = 4
WILD = RANKS * SUITS
FACES = WILD + 1
NO_FACE = -1
HIGH_ACE = RANKS + 1

NATURALS = (1 << WILD) - 1
"""The mask of every face but the joker."""
ONE_SUIT = (1 << RANKS) - 1
"""The mask of the first suit. Shift it by a multiple of RANKS for another."""
ACES = NATURALS // ONE_SUIT
"""The mask of the four aces. Shift it by 1 to 12 for another rank."""
TWOS = ACES << 1
KINGS = ACES << (RANKS - 1)


def face_at(suit: int, place: int) -> int:
    """Return the face that goes at that place in a run of the suit."""
    return suit * RANKS + (place - 1) % RANKS


def has_face(mask: int, face: int) -> bool:
    return (mask >> face) & 1 == 1


def lowest_face(mask: int) -> int:
    """Return the face of the mask's lowest bit. `mask &= mask - 1` then clears that bit."""
    return (mask & -mask).bit_length() - 1


def faces_in(mask: int) -> list[int]:
    """Return the mask's faces, lowest first."""
    faces = []
    while mask:
        faces.append(lowest_face(mask))
        mask &= mask - 1
    return faces


def faces_held(hand: list[int], copies: int) -> int:
    """Return the mask of the natural faces of which the hand has at least that many copies."""
    mask = 0
    for face in range(WILD):
        if hand[face] >= copies:
            mask |= 1 << face
    return mask


def run_mask(suit: int, low: int, size: int) -> int:
    """Return the mask of a run of `size` cards that starts at the place `low`."""
    places = ((1 << size) - 1) << (low - 1)
    ranks = (places & ONE_SUIT) | (places >> RANKS)  # A high ace wraps round to the ace's bit.
    return ranks << (suit * RANKS)


def above(mask: int) -> int:
    """Return the faces one rank above the mask's, in the same suits. An ace is above a king."""
    return (mask & NATURALS & ~KINGS) << 1 | (mask & KINGS) >> (RANKS - 1)


def below(mask: int) -> int:
    """Return the faces one rank below the mask's, in the same suits. A king is below an ace."""
    return (mask & NATURALS & ~ACES) >> 1 | (mask & ACES) << (RANKS - 1)


def beside(mask: int) -> int:
    """Return the faces that would lie next to one of the mask's in a run."""
    return above(mask) | below(mask)


def two_above(mask: int) -> int:
    """Return the faces two places higher in a run, which never goes king, ace, two."""
    return above(above(mask & ~KINGS))


def two_below(mask: int) -> int:
    """Return the faces two places lower in a run, which never goes king, ace, two."""
    return below(below(mask & ~TWOS))


def two_away(mask: int) -> int:
    """Return the faces that would lie two places from one of the mask's in a run."""
    return two_above(mask) | two_below(mask)


def other_suits(mask: int) -> int:
    """Return the faces that share a rank, but not a suit, with one of the mask's."""
    rotated = mask & NATURALS
    faces = 0
    for _ in range(SUITS - 1):
        # Move every face down a suit, and the first suit's round to the last.
        rotated = rotated >> RANKS | (rotated & ONE_SUIT) << (WILD - RANKS)
        faces |= rotated
    return faces


def same_rank(mask: int) -> int:
    """Return all four suits of every rank that the mask has."""
    ranks = (mask | mask >> RANKS | mask >> (2 * RANKS) | mask >> (3 * RANKS)) & ONE_SUIT
    return ranks * ACES  # The product has a copy of the ranks in each suit.


def sum_over(mask: int, amounts: list[float]) -> float:
    """Add up the amounts of the mask's faces. The list has an amount for every face."""
    total = 0.0
    while mask:
        total += amounts[lowest_face(mask)]
        mask &= mask - 1
    return total


def product_over(mask: int, factors: list[float]) -> float:
    """Multiply the factors of the mask's faces. The list has a factor for every face."""
    product = 1.0
    while mask:
        product *= factors[lowest_face(mask)]
        mask &= mask - 1
    return product
