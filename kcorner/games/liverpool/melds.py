"""What makes a meld and a contract, and what a meld will take."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, starmap

from kcorner.core.cards import JOKER, RANK_WORDS, Card, labels
from kcorner.core.errors import Illegal
from kcorner.core.text import count, listing
from kcorner.games.liverpool.contracts import BOOK_SIZE, RUN_SIZE, Contract
from kcorner.games.liverpool.model import HIGH_ACE, Meld, Move, Pile, Play, card_at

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


def joker_rule(contract: Contract) -> str:
    return {
        "any": NEEDS_NATURAL,
        "half": "a new meld may have no more jokers than natural cards",
        "one": "a new meld may have only one joker",
    }[contract.wild_limit]


def check_meld(meld: Meld, contract: Contract, runs: bool) -> None:
    """A bad meld is explained as a book if it looks like one, or if no `runs` are in question."""
    naturals = [pair for pair in zip(meld.cards, meld.faces, strict=True) if pair[0] != JOKER]
    shown = _shown(meld)
    if not naturals:
        raise Illegal(NEEDS_NATURAL)
    wraps = meld.low < 1 or meld.high > HIGH_ACE
    if not meld.suit:
        if any(card.rank != meld.low for card, _ in naturals):
            raise _not_a_book(meld)
    elif wraps or len(meld.cards) < RUN_SIZE or any(card != face for card, face in naturals):
        if not runs:
            raise _not_a_book(meld)
        if wraps:
            raise Illegal(f"{shown} is not a run: a run stops at the ace, and never wraps")
        if any(card != face for card, face in naturals):
            raise Illegal(f"{shown} is neither a book of one rank nor a run in one suit")
    noun, size = ("run", RUN_SIZE) if meld.suit else ("book", BOOK_SIZE)
    if len(meld.cards) < size:
        raise Illegal(f"{shown} is {count(size - len(meld.cards), 'card')} short of a {noun}")
    if (jokers := meld.cards.count(JOKER)) > contract.most_jokers(len(meld.cards)):
        raise Illegal(f"{shown} has {jokers} jokers, and {joker_rule(contract)}")


def _wrong_size(melds: Sequence[Meld], contract: Contract) -> str:
    """The longest meld of each kind answers for the longest that the contract asks, and so on."""
    longest_first = sorted(melds, key=lambda meld: -len(meld.cards))
    for noun, sizes in (("book", contract.books), ("run", contract.runs)):
        of_kind = (meld for meld in longest_first if bool(meld.suit) == (noun == "run"))
        for meld, size in zip(of_kind, sizes, strict=False):
            if (lacks := size - len(meld.cards)) > 0:
                return f"{_shown(meld)} is {count(lacks, 'card')} short of a {noun} of {size}"
            if lacks and not contract.any_length:
                exactly = listing(dict.fromkeys(sizes), "or")
                return f"a {noun} goes down as exactly {exactly} cards; lay off the rest later"
    return ""


def check_contract(melds: Sequence[Meld], contract: Contract) -> None:
    for meld in melds:
        check_meld(meld, contract, bool(contract.runs))
    runs = sum(bool(meld.suit) for meld in melds)
    if (len(melds), runs) != (contract.melds, len(contract.runs)):
        given = Contract(0, (BOOK_SIZE,) * (len(melds) - runs), (RUN_SIZE,) * runs)
        raise Illegal(f"the contract is {contract}, not {str(given) or 'nothing'}")
    if fault := _wrong_size(melds, contract):
        raise Illegal(fault)
    for one, other in combinations(melds, 2):
        if touch(one, other):
            raise Illegal(f"{labels(one.cards)} and {labels(other.cards)} touch; {NEEDS_GAP}")


def decided(move: Move, contract: Contract) -> tuple[Meld, ...]:
    """A move's melds, with as many of the undecided ones made books as the contract needs."""
    surplus = sum(bool(meld.suit) for meld in move.melds) - len(contract.runs)
    if surplus <= 0 or not move.undecided or len(move.melds) != contract.melds:
        return move.melds
    readings = [
        tuple(_as_book(meld) if at in books else meld for at, meld in enumerate(move.melds))
        for books in combinations(move.undecided, min(surplus, len(move.undecided)))
    ]

    def faults(melds: tuple[Meld, ...]) -> tuple[bool, bool]:
        return bool(_wrong_size(melds, contract)), any(starmap(touch, combinations(melds, 2)))

    return min(readings, key=faults)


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


def may_swap(meld: Meld, swaps: str) -> bool:
    """Whether the rule `swaps` lets a joker out of that meld."""
    return swaps == "any" or (swaps == "runs" and bool(meld.suit))


def check_swaps(melds: Sequence[Meld], plays: Iterable[Play], swaps: str) -> None:
    for play in plays:
        if play.swap and play.meld < len(melds) and not may_swap(melds[play.meld], swaps):
            where = "on the table" if swaps == "none" else "in a book"
            raise Illegal(f"a joker {where} can't be swapped")


def plays_for(card: Card, melds: Sequence[Meld], swaps: str = "none") -> list[Play]:
    """Each way to put one card on the table, with the swaps that the rule `swaps` allows."""
    plays = []
    for index, meld in enumerate(melds):
        if card == JOKER:
            plays += [Play(card, index, face) for face in dict.fromkeys(openings(meld))]
        elif meld.suit in ("", card.suit):
            if placed(meld, play := Play(card, index)):
                plays.append(play)
            if may_swap(meld, swaps) and placed(meld, swap := Play(card, index, swap=True)):
                plays.append(swap)
    return plays


def placed(meld: Meld, play: Play) -> Meld | None:
    """The meld with the card on it, if it fits."""
    cards, low, suit = meld
    face = play.face if play.card == JOKER else play.card
    if not suit and play.swap:
        fits = play.card.rank == low and JOKER in cards
        return Meld((*without(cards, [JOKER]), play.card), low) if fits else None
    if not suit:
        return Meld((*cards, play.card), low) if face == JOKER or face.rank == low else None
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
