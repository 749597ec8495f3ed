"""The compact position: a set of cards as one int, and what can be played from it.

Cards of one rank and colour play alike, so there are 26 *kinds*, with two copies of each. They are
numbered so that kind `k` builds on kind `k + 2`:

    kind     0      1        2        3      4      5        ...  24     25
    cards    red A  black A  black 2  red 2  red 3  black 3  ...  red K  black K

A *cardset* has two bits for each kind, with kind 0 lowest. They are 00, 01 or 11 for no copy, one
or both. One black 2 and both red aces are `0b01_00_11`. So `bit_count` counts the cards, and a
cardset of first copies alone also serves as a set of kinds.

Throughout this package, `laid` is the cardset of all the cards on the table. Shifting it down by
four bits, which is one rank, turns each card into the place that it offers. In the example that
gives `0b01`, a place for one red ace. The other ace and the 2 have nothing to build on, so each of
them must be the base of a side pile.

That holds in general: once every pile that can move has moved, one side is in use for each card
that has no place. The order of play and the positions of the piles don't matter, so whether a hand
can go out is found by counting, with no search.
"""

from collections.abc import Iterable, Iterator

from kcorner.core.cards import PACK, Card

CardSet = int

_SAME_COLOUR = {"S": "C", "C": "S", "H": "D", "D": "H"}

KIND = {card: 2 * (card.rank - 1) + (card.rank + card.red) % 2 for card in PACK}
TWIN = {card: Card(card.rank, _SAME_COLOUR[card.suit]) for card in PACK}
"""The other card of each card's kind. Only the rule `costs` can tell twins apart."""
KIND_COUNT = 26
FIRST_KING = 24  # The lower of the two kinds of king.
RANK_BITS = 4  # A rank has two kinds, of two bits each.
SIDE_COUNT = 4

ALL_CARDS = (1 << 2 * KIND_COUNT) - 1
FIRST_COPIES = ALL_CARDS // 0b11  # This is 0b01_01_..._01.
KINGS = 0b1111 << 2 * FIRST_KING
ACES = 0b1111


def one_of(kind: int) -> CardSet:
    """Return the cardset of a single card of that kind."""
    return 1 << 2 * kind


def both_copies(kinds: CardSet) -> CardSet:
    """Return both cards of each kind in a set of first copies."""
    return kinds * 0b11


def plus(first: CardSet, second: CardSet) -> CardSet:
    """Return the two sets together. A kind that is in both gains its second copy."""
    return first | second | (first & second) << 1


def minus(whole: CardSet, part: CardSet) -> CardSet:
    """Return `whole` without `part`, which must be within it."""
    left = whole ^ part
    # Taking 01 from 11 leaves 10, which has to become 01.
    at_least_one = (left | left >> 1) & FIRST_COPIES
    both = left & left << 1 & ~FIRST_COPIES
    return at_least_one | both


def cardset(cards: Iterable[Card]) -> CardSet:
    """Return the cardset of some real cards."""
    total = 0
    for card in cards:
        total = plus(total, one_of(KIND[card]))
    return total


def distinct(bits: int) -> CardSet:
    """Return one card of each kind that has either of its bits set."""
    return (bits | bits >> 1) & FIRST_COPIES


def kinds_in(cards: CardSet) -> Iterator[int]:
    """Yield the kind of each card, from kings down. A pair gives its kind twice."""
    while cards:
        top_bit = cards.bit_length() - 1
        cards ^= 1 << top_bit
        yield top_bit >> 1


def highest(cards: CardSet) -> CardSet:
    """Return one card of the highest kind in a set that isn't empty."""
    return one_of((cards.bit_length() - 1) // 2)


def lowest(cards: CardSet) -> CardSet:
    """Return the lowest bit that is set, which in a cardset is its lowest card. 0 gives 0."""
    return cards & -cards


def bases(laid: CardSet) -> int:
    """Return the bits of the laid cards that have nothing to build on, and so each need a side."""
    return laid & ~(laid >> RANK_BITS | KINGS)


def free_sides(laid: CardSet) -> int:
    """Count the sides that are empty, or that pile moves alone can empty.

    The count is negative if the cards would need more sides than there are.
    """
    return SIDE_COUNT - bases(laid).bit_count()


def open_places(laid: CardSet) -> CardSet:
    """Return the kinds that can go on a pile or in a corner, and so need no free side."""
    return distinct((laid >> RANK_BITS | KINGS) & ~laid)


def playable_kinds(laid: CardSet, hand: CardSet) -> CardSet:
    """Return the kinds in the hand that can be played next, after any pile moves."""
    return hand & (FIRST_COPIES if free_sides(laid) else open_places(laid))


def all_builds(laid: CardSet, hand: CardSet) -> CardSet:
    """Return all the cards that can be played from the hand, in turn, without filling a side."""
    played = 0
    while cards := hand & open_places(laid):
        laid = plus(laid, cards)
        hand = minus(hand, cards)
        played = plus(played, cards)
    return played


def can_play(laid: CardSet, cards: CardSet) -> bool:
    """Return whether all of these cards can be played in one turn.

    There must be enough sides at the end. One free side is then enough to get there, because a run
    that a side pile can move onto gives its side back, and can be played first.
    """
    if free_sides(plus(laid, cards)) < 0:
        return False
    built = all_builds(laid, cards)
    return built == cards or free_sides(plus(laid, built)) > 0
