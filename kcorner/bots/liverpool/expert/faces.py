"""A *face* is a card's place in one pack, or WILD for a joker. A *mask* has a bit for each face."""

RANKS = 13
SUITS = 4
WILD = RANKS * SUITS
FACES = WILD + 1
NATURALS = (1 << WILD) - 1
ONE_SUIT = (1 << RANKS) - 1
ACES = NATURALS // ONE_SUIT
KINGS = ACES << RANKS - 1
HIGH_ACE = RANKS + 1


def face_at(suit: int, place: int) -> int:
    return suit * RANKS + (place - 1) % RANKS


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def run_mask(suit: int, low: int, size: int) -> int:
    places = (1 << size) - 1 << low - 1
    return (places & ONE_SUIT | places >> RANKS) << suit * RANKS


def above(mask: int) -> int:
    return (mask & NATURALS & ~KINGS) << 1 | (mask & KINGS) >> RANKS - 1


def below(mask: int) -> int:
    return (mask & NATURALS & ~ACES) >> 1 | (mask & ACES) << RANKS - 1


def beside(mask: int) -> int:
    return above(mask) | below(mask)


def two_above(mask: int) -> int:
    """In a run, which never turns the corner at an ace."""
    return above(above(mask & ~KINGS))


def two_below(mask: int) -> int:
    return below(below(mask & ~(ACES << 1)))


def two_away(mask: int) -> int:
    return two_above(mask) | two_below(mask)


def other_suits(mask: int) -> int:
    """The faces that share a rank, but not a suit, with one in the mask."""
    mask = mask & NATURALS
    found = 0
    for _ in range(SUITS - 1):
        mask = mask >> RANKS | (mask & ONE_SUIT) << WILD - RANKS
        found |= mask
    return found


def same_rank(mask: int) -> int:
    return ((mask | mask >> RANKS | mask >> 2 * RANKS | mask >> 3 * RANKS) & ONE_SUIT) * ACES


def total(mask: int, amounts: list[float]) -> float:
    found = 0.0
    while mask:
        found += amounts[lowest(mask)]
        mask &= mask - 1
    return found


def product(mask: int, factors: list[float]) -> float:
    found = 1.0
    while mask:
        found *= factors[lowest(mask)]
        mask &= mask - 1
    return found


def held_over(hand: list[int], copies: int) -> int:
    """The natural faces of which a hand, a count for each face, has more than `copies`."""
    mask = 0
    for face in range(WILD):
        mask |= int(hand[face] > copies) << face
    return mask
