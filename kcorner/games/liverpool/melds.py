"""What makes a valid meld and a valid contract, and which cards a meld will take.

Each `check_` function raises Illegal with the reason, or returns nothing. An argument called
`swaps` is the house rule that says where a joker may be swapped: "runs", "any" or "none".
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

from kcorner.core.cards import JOKER, RANK_WORDS, Card, labels
from kcorner.core.errors import Illegal
from kcorner.core.text import count, listing
from kcorner.games.liverpool.contracts import BOOK_SIZE, RUN_SIZE, Contract
from kcorner.games.liverpool.model import (
    HIGH_ACE,
    Meld,
    Move,
    Pile,
    Play,
    card_at,
    has_face,
    naturals_in,
    wilds_in,
)
from kcorner.games.liverpool.spans import Span

NEEDS_NATURAL = "a meld needs at least one natural card"
NEEDS_GAP = "two runs of one suit need a gap or an overlap"


def without(hand: Sequence[Card], cards: Iterable[Card]) -> Pile:
    """Return the hand less one copy of each card. Raises Illegal for a card that isn't there."""
    left = list(hand)
    for card in cards:
        try:
            left.remove(card)
        except ValueError:
            missing = f"other {card}" if card in hand else card
            raise Illegal(f"the hand has no {missing}") from None
    return tuple(left)


def cards_of(melds: Iterable[Meld]) -> list[Card]:
    """Return all the cards in some melds."""
    return [card for meld in melds for card in meld.cards]


def face_name(face: Card) -> str:
    """Name a face in a sentence: "8♠" in a run, and "a jack" or "an 8" in a book."""
    if face.suit:
        return str(face)
    rank = RANK_WORDS[face.rank]
    article = "an" if rank in ("ace", "8") else "a"
    return f"{article} {rank}"


def wild_name(card: Card) -> str:
    """Name a wild card in a sentence: "a joker", or "a wild 2♠"."""
    return "a joker" if card == JOKER else f"a wild {card}"


def joker_rule(contract: Contract) -> str:
    """Word the contract's limit on jokers, as the reason for refusing a meld."""
    return {
        "any": NEEDS_NATURAL,
        "half": f"a new meld may have no more {contract.wild_noun}s than natural cards",
        "one": f"a new meld may have only one {contract.wild_noun}",
    }[contract.wild_limit]


def _label(meld: Meld) -> str:
    """Write a meld's cards for a message, cut short if there are more than any run has."""
    if len(meld.cards) > HIGH_ACE:
        return f"{labels(meld.cards[:HIGH_ACE])} …"
    return labels(meld.cards)


# New melds


def check_meld(meld: Meld, contract: Contract, runs_allowed: bool) -> None:
    """Check that a new meld is a book or a run, with no more jokers than the contract allows.

    `runs_allowed` only chooses the message: without it, a bad run is explained as a bad book.
    """
    size = len(meld.cards)
    jokers = len(wilds_in(meld.cards))
    if jokers == size:
        raise Illegal(NEEDS_NATURAL)
    if not meld.is_run:
        _check_book(meld)
    elif reason := _why_not_a_run(meld):
        raise Illegal(reason if runs_allowed else _why_not_a_book(meld))
    if jokers > contract.most_jokers(size):
        too_many = count(jokers, contract.wild_noun)
        raise Illegal(f"{_label(meld)} has {too_many}, and {joker_rule(contract)}")


def _check_book(book: Meld) -> None:
    if any(card.rank != book.low for card in naturals_in(book.cards)):
        raise Illegal(_why_not_a_book(book))
    if len(book.cards) < BOOK_SIZE:
        raise Illegal(_too_short(book, BOOK_SIZE, "book"))


def _why_not_a_run(run: Meld) -> str | None:
    """Return why a meld that has a suit is not a valid run, or None if it is one."""
    if run.low < 1 or run.high > HIGH_ACE:
        return f"{_label(run)} is not a run: a run stops at the ace, and never wraps"
    for card, face in zip(run.cards, run.faces, strict=True):
        if card != face and not card.wild:
            return f"{_label(run)} is neither a book of one rank nor a run in one suit"
    if len(run.cards) < RUN_SIZE:
        return _too_short(run, RUN_SIZE, "run")
    return None


def _why_not_a_book(meld: Meld) -> str:
    """Explain why a meld is not a book, by naming a card that is not of its commonest rank."""
    naturals = naturals_in(meld.cards)
    [(rank, _)] = Counter(card.rank for card in naturals).most_common(1)
    misfits = [card for card in naturals if card.rank != rank]
    if not misfits:
        return f"{_label(meld)} is not a book: its wild cards must stand for the same rank"
    return (
        f"{_label(meld)} is not a book: a book is all of one rank, "
        f"and {misfits[0]} is not {face_name(Card(rank, ''))}"
    )


def _too_short(meld: Meld, size: int, noun: str) -> str:
    return f"{_label(meld)} is {count(size - len(meld.cards), 'card')} short of a {noun}"


def touch(one: Meld | Span, other: Meld | Span) -> bool:
    """Return whether two melds are runs of one suit that would join up, as 2-5 and 6-9 would."""
    if one.suit != other.suit or not one.is_run:
        return False
    return one.high + 1 == other.low or other.high + 1 == one.low


def check_contract(melds: Sequence[Meld], contract: Contract) -> None:
    """Check that the melds are valid, are what the contract asks for, and don't touch."""
    for meld in melds:
        check_meld(meld, contract, runs_allowed=bool(contract.runs))
    runs = _count_runs(melds)
    books = len(melds) - runs
    if books != len(contract.books) or runs != len(contract.runs):
        given = Contract(cards=0, books=(BOOK_SIZE,) * books, runs=(RUN_SIZE,) * runs)
        raise Illegal(f"the contract is {contract}, not {str(given) or 'nothing'}")
    if reason := _why_wrong_size(melds, contract):
        raise Illegal(reason)
    for one, other in combinations(melds, 2):
        if touch(one, other):
            raise Illegal(f"{labels(one.cards)} and {labels(other.cards)} touch; {NEEDS_GAP}")


def _count_runs(melds: Iterable[Meld]) -> int:
    return sum(1 for meld in melds if meld.is_run)


def _why_wrong_size(melds: Sequence[Meld], contract: Contract) -> str | None:
    """Return why a meld is too short or too long for the contract, or None if none is.

    The longest book is compared with the longest that the contract asks for, and so on down, and
    then the runs are.
    """
    longest_first = sorted(melds, key=lambda meld: -len(meld.cards))
    books = [meld for meld in longest_first if not meld.is_run]
    runs = [meld for meld in longest_first if meld.is_run]
    for noun, given, sizes in (("book", books, contract.books), ("run", runs, contract.runs)):
        for meld, size in zip(given, sizes, strict=False):
            if len(meld.cards) < size:
                return _too_short(meld, size, f"{noun} of {size}")
            if len(meld.cards) > size and not contract.any_length:
                allowed = listing(dict.fromkeys(sizes), "or")
                return f"a {noun} goes down as exactly {allowed} cards; lay off the rest later"
    return None


def resolve_melds(move: Move, contract: Contract) -> tuple[Meld, ...]:
    """Return a move's melds, with as many `undecided` runs made books as the contract needs.

    If there is a choice, one that has the right sizes and no touching runs is preferred.
    """
    surplus_runs = _count_runs(move.melds) - len(contract.runs)
    if surplus_runs <= 0 or not move.undecided or len(move.melds) != contract.melds:
        return move.melds
    readings = []
    for indexes in combinations(move.undecided, min(surplus_runs, len(move.undecided))):
        reading = list(move.melds)
        for index in indexes:
            reading[index] = _as_book(reading[index])
        readings.append(tuple(reading))

    def faults(melds: tuple[Meld, ...]) -> tuple[bool, bool]:
        wrong_size = _why_wrong_size(melds, contract) is not None
        touching = any(touch(one, other) for one, other in combinations(melds, 2))
        return wrong_size, touching

    return min(readings, key=faults)


def _as_book(meld: Meld) -> Meld:
    """Return the same cards as a book of the first natural card's rank."""
    return Meld(meld.cards, naturals_in(meld.cards)[0].rank)


# Laying off


@cache
def _ace_to_ace(suit: str) -> Pile:
    return tuple(card_at(place, suit) for place in range(1, HIGH_ACE + 1))


def run_extensions(run: Meld) -> tuple[Pile, Pile]:
    """Return (the cards above a run, the cards below it), each in the order they would be laid.

    For 4♠ 5♠ 6♠ 7♠ they are 8♠ up to A♠, and 3♠ down to A♠.
    """
    suit = _ace_to_ace(run.suit)
    above = suit[run.high :]
    below = suit[: run.low - 1]
    return above, below[::-1]


def openings(meld: Meld) -> list[Card]:
    """Return the faces that a meld takes next: a book's rank, or one for each open end of a run."""
    if not meld.is_run:
        return [Card(meld.low, "")]
    above, below = run_extensions(meld)
    return [*below[:1], *above[:1]]


def distinct_openings(meld: Meld) -> Pile:
    """Return `openings` with no repeat. A run from 2 to king takes the same ace at either end."""
    return tuple(dict.fromkeys(openings(meld)))


def may_swap(meld: Meld, swaps: str) -> bool:
    """Return whether the rule `swaps` lets a joker be swapped out of that meld."""
    return swaps == "any" or (swaps == "runs" and meld.is_run)


def check_swaps(melds: Sequence[Meld], plays: Iterable[Play], swaps: str) -> None:
    """Check that the rule `swaps` allows each swap among the plays."""
    for play in plays:
        if play.swap and play.meld < len(melds) and not may_swap(melds[play.meld], swaps):
            where = "on the table" if swaps == "none" else "in a book"
            raise Illegal(f"a wild card {where} can't be swapped")


def plays_for(card: Card, melds: Sequence[Meld], swaps: str = "none") -> list[Play]:
    """Return each way to put one card on the melds, including the swaps that `swaps` allows."""
    plays = []
    for index, meld in enumerate(melds):
        if card.wild:
            plays += [Play(card, index, face) for face in distinct_openings(meld)]
        elif meld.suit in ("", card.suit):  # This skips the runs of other suits, for speed.
            lay_off = Play(card, index)
            if meld_after(meld, lay_off):
                plays.append(lay_off)
            if may_swap(meld, swaps):
                swap = Play(card, index, swap=True)
                if meld_after(meld, swap):
                    plays.append(swap)
    return plays


def meld_after(meld: Meld, play: Play) -> Meld | None:
    """Return the meld with the play made on it, or None if the card doesn't fit."""
    if play.swap:
        return _swap_into(meld, play.card)
    cards, low, suit = meld
    face = play.face if play.card.wild else play.card
    if not suit:  # This is a book, in which a joker needn't say what it stands for.
        fits = face == JOKER or face.rank == low
        return Meld((*cards, play.card), low) if fits else None
    if face.suit != suit:
        return None
    if face.rank == low - 1:
        return Meld((play.card, *cards), low - 1, suit)
    if meld.high < HIGH_ACE and face == card_at(meld.high + 1, suit):
        return Meld((*cards, play.card), low, suit)
    return None


def _index_to_swap(meld: Meld, natural: Card) -> int | None:
    """Return where in a meld the first wild card is that stands for a card, or None."""
    for index, card in enumerate(meld.cards):
        if card.wild and has_face(natural, meld.face_at(index)):
            return index
    return None


def _swap_into(meld: Meld, natural: Card) -> Meld | None:
    """Return the meld with a card in place of the wild one that stands for it, or None."""
    index = _index_to_swap(meld, natural)
    if index is None:
        return None
    before = meld.cards[:index]
    after = meld.cards[index + 1 :]
    if meld.is_run:
        return meld._replace(cards=(*before, natural, *after))
    return meld._replace(cards=(*before, *after, natural))  # A book's newest card is its last.


def _why_misfit(meld: Meld, play: Play) -> str:
    """Explain why a play that doesn't fit a meld doesn't."""
    label = _label(meld)
    if play.swap:
        return f"no wild card stands for {play.card} in {label}"
    takes = listing(map(face_name, distinct_openings(meld)), "or") or "nothing more"
    if not play.card.wild:
        return f"{play.card} doesn't fit {label}, which takes {takes}"
    if play.face == JOKER:
        return f"say what {wild_name(play.card)} stands for on {label}, which takes {takes}"
    as_face = f"{wild_name(play.card)} as {face_name(play.face)}"
    return f"{as_face} doesn't fit {label}, which takes {takes}"


def melds_after(melds: Sequence[Meld], plays: Iterable[Play]) -> tuple[Meld, ...]:
    """Return the melds after all the plays, which may be in any order. Raises Illegal.

    Swaps are made first. A card that doesn't fit yet, such as 9♠ before 8♠, is tried again.
    """
    after = list(melds)
    waiting = sorted(plays, key=lambda play: not play.swap)
    for play in waiting:
        if not 0 <= play.meld < len(after):
            raise Illegal(f"there is no meld {play.meld + 1}; the table has {len(after)}")
    while waiting:
        misfits = []
        for play in waiting:
            if changed := meld_after(after[play.meld], play):
                after[play.meld] = changed
            elif play.swap:
                raise Illegal(_why_misfit(after[play.meld], play))
            else:
                misfits.append(play)
        if len(misfits) == len(waiting):
            first = misfits[0]
            raise Illegal(_why_misfit(after[first.meld], first))
        waiting = misfits
    return tuple(after)


def freed_by(melds: Sequence[Meld], plays: Iterable[Play]) -> Pile:
    """Return the wild card that each swap takes out of the melds. The plays must fit them."""
    freed: list[Card] = []
    for play in plays:
        if play.swap:
            after = melds_after(melds, [play])
            freed += without((*melds[play.meld].cards, play.card), after[play.meld].cards)
            melds = after
    return tuple(freed)


def cards_spent(melds: Sequence[Meld], plays: Sequence[Play]) -> list[Card]:
    """Return the cards that plays on these melds take from the hand, which no freed card is.

    Raises Illegal if the plays don't table a freed card again.
    """
    cards = [play.card for play in plays]
    for wild in freed_by(melds, plays):
        if wild not in cards:
            raise Illegal(
                f"{wild_name(wild)} that is swapped out must go back on the table in the same move"
            )
        cards.remove(wild)
    return cards
