"""What makes a meld and a contract, and what a meld will take."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, starmap

from kcorner.cards import JOKER, RANK_WORDS, Card, labels
from kcorner.game import Illegal
from kcorner.games.liverpool.model import (
    BOOK_SIZE,
    HIGH_ACE,
    RUN_SIZE,
    Contract,
    Meld,
    Move,
    Pile,
    Play,
    card_at,
)
from kcorner.text import count, listing

NEEDS_NATURAL = "a meld needs at least one natural card"
NEEDS_GAP = "two runs of one suit need a gap or an overlap"


def face_name(face: Card) -> str:
    """A card, or any card of a rank: "8♠", "a jack", "an 8"."""
    if face.suit:
        return str(face)
    word = RANK_WORDS[face.rank]
    return f"{'an' if word in ('ace', '8') else 'a'} {word}"


def named(cards: Sequence[Card]) -> str:
    """The cards for a message, cut short if they are many."""
    return listing(cards if len(cards) <= 5 else [*cards[:4], f"{len(cards) - 4} more"])


def without(hand: Sequence[Card], cards: Iterable[Card]) -> Pile:
    """The hand less one copy of each card. Raises Illegal for a card that isn't there."""
    left = list(hand)
    for card in cards:
        try:
            left.remove(card)
        except ValueError:
            raise Illegal(f"the hand has no {'other ' if card in hand else ''}{card}") from None
    return tuple(left)


def touch(one: Meld, other: Meld) -> bool:
    """Whether two runs would be one if they were pushed together."""
    same_suit = bool(one.suit) and one.suit == other.suit
    return same_suit and (one.high + 1 == other.low or other.high + 1 == one.low)


def _shown(meld: Meld) -> str:
    """The cards for a message, cut short beyond the longest run."""
    cut = " …" if len(meld.cards) > HIGH_ACE else ""
    return labels(meld.cards[:HIGH_ACE]) + cut


def _not_a_book(meld: Meld) -> Illegal:
    naturals = [card for card in meld.cards if card != JOKER]
    rank = Counter(card.rank for card in naturals).most_common(1)[0][0]
    odd = [card for card in naturals if card.rank != rank]
    if not odd:
        return Illegal(f"{_shown(meld)} is not a book: its jokers must stand for the same rank")
    return Illegal(
        f"{_shown(meld)} is not a book: a book is all of one rank, "
        f"and {odd[0]} is not {face_name(Card(rank, ''))}"
    )


def check_meld(meld: Meld, contract: Contract, any_length: bool) -> None:
    """A bad meld is explained as a book if it looks like one, or if the contract has no runs."""
    naturals = [pair for pair in zip(meld.cards, meld.faces, strict=True) if pair[0] != JOKER]
    shown = _shown(meld)
    if not naturals:
        raise Illegal(NEEDS_NATURAL)
    wraps = meld.low < 1 or meld.high > HIGH_ACE
    if not meld.suit:
        if any(card.rank != meld.low for card, _ in naturals):
            raise _not_a_book(meld)
    elif wraps or len(meld.cards) < RUN_SIZE or any(card != face for card, face in naturals):
        if not contract.runs:
            raise _not_a_book(meld)
        if wraps:
            raise Illegal(f"{shown} is not a run: a run stops at the ace, and never wraps")
        if any(card != face for card, face in naturals):
            raise Illegal(f"{shown} is neither a book of one rank nor a run in one suit")
    noun, size = ("run", RUN_SIZE) if meld.suit else ("book", BOOK_SIZE)
    if len(meld.cards) < size:
        raise Illegal(f"{shown} is {count(size - len(meld.cards), 'card')} short of a {noun}")
    if len(meld.cards) > size and not any_length:
        raise Illegal(f"a {noun} goes down as exactly {size} cards; lay off the rest later")


def check_contract(melds: Sequence[Meld], contract: Contract, any_length: bool) -> None:
    for meld in melds:
        check_meld(meld, contract, any_length)
    runs = sum(bool(meld.suit) for meld in melds)
    given = contract._replace(books=len(melds) - runs, runs=runs)
    if given != contract:
        raise Illegal(f"the contract is {contract}, not {str(given) or 'nothing'}")
    for one, other in combinations(melds, 2):
        if touch(one, other):
            raise Illegal(f"{labels(one.cards)} and {labels(other.cards)} touch; {NEEDS_GAP}")


def decided(move: Move, contract: Contract) -> tuple[Meld, ...]:
    """A move's melds, with as many of the undecided ones made books as the contract needs."""
    surplus = sum(bool(meld.suit) for meld in move.melds) - contract.runs
    if surplus <= 0 or not move.undecided or len(move.melds) != contract.books + contract.runs:
        return move.melds
    readings = [
        tuple(_as_book(meld) if at in books else meld for at, meld in enumerate(move.melds))
        for books in combinations(move.undecided, min(surplus, len(move.undecided)))
    ]
    return min(readings, key=lambda melds: any(starmap(touch, combinations(melds, 2))))


def _as_book(meld: Meld) -> Meld:
    return Meld(meld.cards, next(card.rank for card in meld.cards if card != JOKER))


@cache
def _whole_suit(suit: str) -> Pile:
    return tuple(card_at(place, suit) for place in range(1, HIGH_ACE + 1))


def beyond(run: Meld) -> tuple[Pile, Pile]:
    """The cards that would go on a run, in order: above it, and below it."""
    suit = _whole_suit(run.suit)
    return suit[run.high :], suit[: run.low - 1][::-1]


def openings(meld: Meld) -> list[Card]:
    """What the meld takes next: a rank with no suit, or the cards at a run's open ends."""
    if not meld.suit:
        return [Card(meld.low, "")]
    above, below = beyond(meld)
    return [*below[:1], *above[:1]]


def plays_for(card: Card, melds: Sequence[Meld], swaps: bool = False) -> list[Play]:
    """Each way to put one card on the table."""
    plays = []
    for index, meld in enumerate(melds):
        if card == JOKER:
            plays += [Play(card, index, face) for face in dict.fromkeys(openings(meld))]
        elif meld.suit in ("", card.suit):
            if placed(meld, play := Play(card, index)):
                plays.append(play)
            if swaps and placed(meld, swap := Play(card, index, swap=True)):
                plays.append(swap)
    return plays


def placed(meld: Meld, play: Play) -> Meld | None:
    """The meld with the card on it, if it fits."""
    cards, low, suit = meld
    face = play.face if play.card == JOKER else play.card
    if not suit:
        fits = not play.swap and (face == JOKER or face.rank == low)
        return Meld((*cards, play.card), low) if fits else None
    if face.suit != suit:
        return None
    if play.swap:
        for index, card in enumerate(cards):
            if card == JOKER != play.card and card_at(low + index, suit) == face:
                return Meld((*cards[:index], face, *cards[index + 1 :]), low, suit)
    elif face.rank == low - 1:
        return Meld((play.card, *cards), low - 1, suit)
    elif meld.high < HIGH_ACE and face == card_at(meld.high + 1, suit):
        return Meld((*cards, play.card), low, suit)
    return None


def _misfit(meld: Meld, play: Play) -> Illegal:
    shown = _shown(meld)
    if play.swap:
        if not meld.suit:
            return Illegal("a joker in a book can't be swapped")
        return Illegal(f"no joker stands for {play.card} in {shown}")
    takes = listing(map(face_name, dict.fromkeys(openings(meld))), "or") or "nothing more"
    if play.card == JOKER == play.face:
        return Illegal(f"say what the joker stands for on {shown}, which takes {takes}")
    what = f"a joker as {face_name(play.face)}" if play.card == JOKER else play.card
    return Illegal(f"{what} doesn't fit {shown}, which takes {takes}")


def laid(melds: Sequence[Meld], plays: Iterable[Play]) -> tuple[Meld, ...]:
    """The table after the plays, which may come in any order. Raises Illegal."""
    table = list(melds)
    waiting = sorted(plays, key=lambda play: not play.swap)
    for play in waiting:
        if not 0 <= play.meld < len(table):
            raise Illegal(f"there is no meld {play.meld + 1}; the table has {len(table)}")
    while waiting:
        stuck = []
        for play in waiting:
            if grown := placed(table[play.meld], play):
                table[play.meld] = grown
            elif play.swap:
                raise _misfit(table[play.meld], play)
            else:
                stuck.append(play)
        if len(stuck) == len(waiting):
            raise _misfit(table[stuck[0].meld], stuck[0])
        waiting = stuck
    return tuple(table)


def spent(plays: Sequence[Play]) -> list[Card]:
    """The cards that the plays take from the hand. Raises Illegal if they keep a swapped joker."""
    cards = [play.card for play in plays]
    for play in plays:
        if play.swap:
            if JOKER not in cards:
                raise Illegal("a swapped joker must go back on the table in the same move")
            cards.remove(JOKER)
    return cards
