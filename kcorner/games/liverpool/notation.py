"""Reading and writing the deals and moves of a game file. `str(move)` writes a move.

Parsing is lenient: cards that make no valid meld are read as the meld that they most nearly are,
so that the rules can say what is wrong with it. Parsing errors are Unreadable.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kcorner.core.cards import ACE, JOKER, Card, codes, find_card, words
from kcorner.core.dealing import read_cuts, write_cuts
from kcorner.core.errors import Unreadable
from kcorner.core.game import CHANCE, DealTable
from kcorner.core.text import quote
from kcorner.core.values import (
    check_length,
    read_card,
    read_cards,
    read_hands,
    read_number,
    read_seat,
)
from kcorner.games.liverpool.contracts import RUN_SIZE
from kcorner.games.liverpool.model import (
    HIGH_ACE,
    Deal,
    Kind,
    Meld,
    Move,
    Play,
    as_played,
    naturals_in,
)
from kcorner.games.liverpool.presets import SEATS, Rules

DEAL_KEYS = ("dealer", "cut_for_deal", "deal", "upcard", "stock")

_MELD_NUMBER = re.compile(r"m?([1-9][0-9]?)")
_EQUALS = re.compile(r" ?= ?")
_BARE_VERBS: dict[str, Kind] = {"take": "take", "draw": "draw", "buy": "buy", "pass": "pass"}
_SKIPPED_IN_PLAYS = ("lay", "swap", "call", "on", "to", "meld")  # As in "lay 7D on meld 3".
_EXAMPLES = {
    "cut": "p1 cut 41",
    "down": "p1 down 7S 7H 7D / 9C Jk=10C JC QC",
    "meld": "p1 meld 7S 7H 7D",
    "lay": "p1 lay 7D 8D m3",
    "swap": "p1 swap 10C m2 / lay Jk=KC m2",
    "call": "p1 call 7D m3",
    "discard": "p1 discard QH",
    "slip": "chance slip -1",
    "stock": "chance stock QH 4S 9D",
}


_Wilds = frozenset[Card]


class _Typed(NamedTuple):
    """One card of a move as it was typed, with what it stands for."""

    card: Card
    face: Card  # A natural card's is itself. A wild card's is JOKER, unless it was given one.


def read_deal(table: Mapping[str, object]) -> Deal:
    """Parse a deal from a hand's TOML table."""
    dealer = read_number(table.get("dealer"), "dealer", range(1, SEATS.stop)) - 1
    hands = read_hands(table.get("deal"), "deal")
    upcard = read_cards(table.get("upcard"), "upcard")
    if len(upcard) != 1:
        raise Unreadable(f"upcard must be one card, not {len(upcard)}")
    stock = read_cards(table.get("stock"), "stock")
    return Deal(dealer, hands, upcard[0], stock, read_cuts(table))


def write_deal(deal: Deal) -> DealTable:
    """Return a deal as a hand's TOML table."""
    return {
        "dealer": deal.dealer + 1,
        **write_cuts(deal.cuts),
        "deal": [codes(hand) for hand in deal.hands],
        "upcard": deal.upcard.code,
        "stock": codes(deal.stock),
    }


def read_move(text: str, rules: Rules | None = None) -> Move:
    """Parse a move such as "p1 discard QH", whether or not it is legal.

    The rules say which cards are wild. With none, only jokers are.
    """
    return _read_move(text, rules.wilds if rules else frozenset())


@lru_cache(maxsize=4096)  # A long file repeats the same few thousand moves.
def _read_move(text: str, wilds: _Wilds) -> Move:
    check_length(text, "a move")
    single_spaced = " ".join(text.lower().split())
    tidy = _EQUALS.sub("=", single_spaced)
    # A slash separates melds, or groups of plays. Each part is a list of words.
    first, *later = [words(part) for part in tidy.split("/")]
    match first:
        case ["chance", "slip", number] if not later:
            return Move(CHANCE, "slip", number=read_number(number, "a slip", range(-99, 100)))
        case ["chance", "stock", *cards] if cards and not later:
            return Move(CHANCE, "stock", as_played(read_cards(cards, "the new stock"), wilds))
        case [seat, "cut", number] if not later:
            return Move(read_seat(seat), "cut", number=read_number(number, "a cut", range(1000)))
        case [seat, verb] if verb in _BARE_VERBS and not later:
            return Move(read_seat(seat), _BARE_VERBS[verb])
        case [seat, "discard", card] if not later:
            return Move(read_seat(seat), "discard", as_played([read_card(card)], wilds))
        case [seat, "down", *cards] if cards and all(later):
            return _read_down(read_seat(seat), [cards, *later], wilds)
        case [seat, "meld", *cards] if cards and not later:
            return Move(read_seat(seat), "meld", melds=(_read_meld(cards, wilds),))
        case [seat, "lay" | "swap" | "call" as verb, *rest]:
            if plays := _read_plays([[verb, *rest], *later], wilds):
                return Move(read_seat(seat), "call" if verb == "call" else "lay", plays=plays)
    raise Unreadable(_usage(first))


def _usage(move_words: list[str]) -> str:
    """Say how to write a move: by an example if its first two words have a verb, or in general."""
    for word in move_words[:2]:
        if word in _EXAMPLES:
            return f"that move is written as {_EXAMPLES[word]}"
    return (
        "a move is a seat and then cut, take, draw, buy, pass, down, meld, lay, swap, call or "
        "discard, such as p1 take or p1 discard QH"
    )


def _read_typed(word: str, wilds: _Wilds) -> _Typed:
    """Parse a card such as `8S` or `Jk`, or a wild one with its face, such as `Jk=8S` or `2H=8`."""
    card_word, equals, face_word = word.partition("=")
    [card] = as_played([read_card(card_word)], wilds)
    if not equals:
        return _Typed(card, JOKER if card.wild else card)
    if not card.wild:
        raise Unreadable(f"{card.code} is not wild in this game, so it can't stand for a card")
    face = _find_face(face_word)
    if face is None or face == JOKER:
        examples = f"{card.code}=8S or {card.code}=8"
        raise Unreadable(f"{quote(word)} is not a wild card with its place, such as {examples}")
    return _Typed(card, face)


def _find_face(word: str) -> Card | None:
    """Return the card that "8S" names, or the rank with no suit that "8" names, or None."""
    if card := find_card(word):
        return card
    if spade := find_card(word + "s"):
        return Card(spade.rank, "")
    return None


def _read_plays(parts: Sequence[list[str]], wilds: _Wilds) -> tuple[Play, ...] | None:
    """Parse parts such as "swap 10C m2" and "lay 7D 8D m3", or return None if one is not like that.

    Each part is a verb, some cards and a meld's number. A part with no verb is a lay-off.
    """
    plays = []
    for part in parts:
        given = [word for word in part if word not in _SKIPPED_IN_PLAYS]
        if len(given) < 2:
            return None
        *card_words, meld_word = given
        number = _MELD_NUMBER.fullmatch(meld_word)
        if number is None:
            return None
        meld = int(number.group(1)) - 1
        for word in card_words:
            card, face = _read_typed(word, wilds)
            joker_face = face if card.wild else JOKER
            plays.append(Play(card, meld, joker_face, swap=part[0] == "swap"))
    return tuple(plays)


def _read_down(seat: int, parts: Sequence[list[str]], wilds: _Wilds) -> Move:
    """Parse the melds of a `down` move, and note those that could be a book or a run."""
    melds = []
    undecided = []
    for index, part in enumerate(parts):
        meld = _read_meld(part, wilds)
        melds.append(meld)
        has_one_natural = len(naturals_in(meld.cards)) == 1
        names_a_face = any("=" in word for word in part)
        if meld.is_run and has_one_natural and not names_a_face:
            undecided.append(index)
    return Move(seat, "down", melds=tuple(melds), undecided=tuple(undecided))


def _read_meld(card_words: Sequence[str], wilds: _Wilds) -> Meld:
    """Parse the book or run that some cards most nearly are. The rules say if it is valid."""
    typed = [_read_typed(word, wilds) for word in card_words]
    meld = _guess_run(typed) or _guess_book(typed)
    joker_faces = meld.joker_faces
    for card, face in typed:
        if not card.wild or face == JOKER:
            continue
        if face not in joker_faces and Card(face.rank, "") not in joker_faces:
            as_typed = " ".join(card_words).upper()
            raise Unreadable(f"{card.code}={face.code} has no place in {quote(as_typed)}")
    return meld


def _known_faces(typed: list[_Typed]) -> list[Card]:
    """Return the faces of the natural cards, and of the jokers that were given one."""
    return [face for _, face in typed if face != JOKER]


def _guess_book(typed: list[_Typed]) -> Meld:
    """Return the cards as a book of their commonest rank."""
    ranks = Counter(face.rank for face in _known_faces(typed))
    commonest = max(ranks, key=lambda rank: ranks[rank], default=0)
    return Meld(tuple(card for card, _ in typed), commonest)


def _guess_run(typed: list[_Typed]) -> Meld | None:
    """Return the cards as a run, or None if they are more likely meant as a book."""
    faces = _known_faces(typed)
    suits = [face.suit for face in faces if face.suit]
    if not suits:
        return None
    if len(faces) == 1:
        # One card among bare jokers is a run if that is possible. See `Move.undecided`.
        run = _arrange_run(typed, suits[0])
        possible = len(typed) >= RUN_SIZE and run.low >= 1 and run.high <= HIGH_ACE
        return run if possible else None
    if _looks_like_a_book(faces):
        return None
    return _arrange_run(typed, suits[0])


def _looks_like_a_book(faces: Sequence[Card]) -> bool:
    """Return whether one rank has most of the cards, or more than any suit has. No run does."""
    most_of_a_rank = max(Counter(face.rank for face in faces).values())
    most_of_a_suit = max(Counter(face.suit for face in faces).values())
    return 2 * most_of_a_rank > len(faces) or most_of_a_rank > most_of_a_suit


def _arrange_run(typed: list[_Typed], suit: str) -> Meld:
    """Return the cards as a run, sorted if that makes them valid, and otherwise as typed.

    A joker with no face has only its position to say what it is, so it stops any sorting.
    """
    if all(face != JOKER for _, face in typed):
        ace_low = sorted(typed, key=lambda each: each.face.rank)
        ace_high = ace_low[1:] + ace_low[:1]
        for order in (typed, ace_low, ace_high):
            run = _run_in_order(order, suit)
            if run.high <= HIGH_ACE and run.faces == tuple(face for _, face in order):
                return run
    return _run_in_order(typed, suit)


def _run_in_order(typed: list[_Typed], suit: str) -> Meld:
    """Return the cards as a run in the order given, placed by the first whose face is known."""
    index = next(index for index, each in enumerate(typed) if each.face != JOKER)
    place = typed[index].face.rank
    if place == ACE and index > 0:  # An ace that has cards before it must be high.
        place = HIGH_ACE
    return Meld(tuple(card for card, _ in typed), low=place - index, suit=suit)
