"""The compact position: a set of cards as one int, and what can be played from it.

Cards of one rank and colour play alike, so there are 26 *kinds* with two copies each. Kinds form
two chains of thirteen, and kind `k` builds on kind `k + 2`. A *cardset* has two bits for each kind:
00, 01 or 11 for none, one or both.

Once every pile that can move has moved, the layout follows from the cardset of the cards laid: a
side is in use for each card that lacks a card of the kind above it. So the order of play and the
places of the piles drop out, and a way out is found by counting instead of by search.
"""

from collections.abc import Iterable, Iterator

from kcorner.core.cards import PACK, Card

KINDS = 26
FIRST_KING = 24
SIDE_COUNT = 4
KIND = {card: 2 * (card.rank - 1) + (card.rank + card.red) % 2 for card in PACK}
EVERY = (1 << 2 * KINDS) - 1
FIRSTS = EVERY // 3
KINGS = 0b1111 << 2 * FIRST_KING


def one(kind: int) -> int:
    return 1 << 2 * kind


def plus(first: int, second: int) -> int:
    return first | second | (first & second) << 1


def minus(whole: int, part: int) -> int:
    """`part` must be within `whole`."""
    left = whole ^ part
    return (left | left >> 1) & FIRSTS | left & left << 1 & ~FIRSTS


def cardset(cards: Iterable[Card]) -> int:
    total = 0
    for card in cards:
        total = plus(total, one(KIND[card]))
    return total


def present(bits: int) -> int:
    """One copy of each kind that has either of its bits set."""
    return (bits | bits >> 1) & FIRSTS


def kinds(cards: int) -> Iterator[int]:
    """The kind of each card, from kings down."""
    while cards:
        top = cards.bit_length() - 1
        cards ^= 1 << top
        yield top >> 1


def highest(cards: int) -> int:
    return one(cards.bit_length() - 1 >> 1)


def bases(laid: int) -> int:
    """The bits of the cards that have nothing to build on."""
    return laid & ~(laid >> 4 | KINGS)


def free_sides(laid: int) -> int:
    """The sides that are empty, or that pile moves alone can empty."""
    return SIDE_COUNT - bases(laid).bit_count()


def wanted(laid: int) -> int:
    """The kinds that can be played without using up a side."""
    return present((laid >> 4 | KINGS) & ~laid)


def fitting(laid: int, hand: int) -> int:
    """The kinds in the hand that can be played next, after any pile moves."""
    return hand & (FIRSTS if free_sides(laid) else wanted(laid))


def builds(laid: int, hand: int) -> int:
    """All that can be played from the hand without filling a side."""
    played = 0
    while step := hand & wanted(laid):
        laid = plus(laid, step)
        hand = minus(hand, step)
        played = plus(played, step)
    return played


def can_play(laid: int, cards: int) -> bool:
    """Whether all of these cards can be played in one turn.

    The sides must suffice at the end. One free side is then enough to get there, because runs
    that take in a side pile give their side back, and can go first.
    """
    if free_sides(plus(laid, cards)) < 0:
        return False
    built = builds(laid, cards)
    return built == cards or free_sides(plus(laid, built)) > 0
