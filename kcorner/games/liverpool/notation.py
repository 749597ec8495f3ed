"""Deals and moves as a game file spells them. `str(move)` writes a move."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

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
from kcorner.games.liverpool.model import HIGH_ACE, Deal, Kind, Meld, Move, Play
from kcorner.games.liverpool.presets import SEATS

DEAL_KEYS = ("dealer", "cut_for_deal", "deal", "upcard", "stock")

_MELD = re.compile(r"m?([1-9][0-9]?)")
_EQUALS = re.compile(r" ?= ?")
_BARE_VERBS: dict[str, Kind] = {"take": "take", "draw": "draw", "buy": "buy", "pass": "pass"}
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


def read_deal(table: Mapping[str, object]) -> Deal:
    dealer = read_number(table.get("dealer"), "dealer", range(1, SEATS.stop)) - 1
    hands = read_hands(table.get("deal"), "deal")
    upcard = read_cards(table.get("upcard"), "upcard")
    if len(upcard) != 1:
        raise Unreadable(f"upcard must be one card, not {len(upcard)}")
    return Deal(dealer, hands, upcard[0], read_cards(table.get("stock"), "stock"), read_cuts(table))


def write_deal(deal: Deal) -> DealTable:
    return {
        "dealer": deal.dealer + 1,
        **write_cuts(deal.cuts),
        "deal": [codes(hand) for hand in deal.hands],
        "upcard": deal.upcard.code,
        "stock": codes(deal.stock),
    }


def _read_placed(word: str) -> tuple[Card, Card]:
    """A card and what it stands for: itself, unless it is written as `Jk=8S` or `Jk=8`."""
    name, equals, meaning = word.partition("=")
    card = read_card(name)
    if not equals:
        return card, card
    ranked = find_card(meaning + "s")
    face = find_card(meaning) or (ranked and Card(ranked.rank, ""))
    if card != JOKER or not face or face == JOKER:
        raise Unreadable(f"{quote(word)} is not a joker with its place, such as Jk=8S or Jk=8")
    return card, face


def _as_written(placed: list[tuple[Card, Card]], suit: str) -> Meld:
    index, face = next((i, face) for i, (_, face) in enumerate(placed) if face != JOKER)
    place = HIGH_ACE if face.rank == ACE and index else face.rank
    return Meld(tuple(card for card, _ in placed), place - index, suit)


def _read_run(placed: list[tuple[Card, Card]], suit: str) -> Meld:
    """Any order will do, unless a bare joker has only its position to say what it is."""
    if any(face == JOKER for _, face in placed):
        return _as_written(placed, suit)
    rising = sorted(placed, key=lambda pair: pair[1].rank)
    for order in (placed, rising, rising[1:] + rising[:1]):
        run = _as_written(order, suit)
        if run.high <= HIGH_ACE and run.faces == tuple(face for _, face in order):
            return run
    return _as_written(placed, suit)


def _looks_like_a_book(faces: Sequence[Card]) -> bool:
    """Whether one rank holds most of the cards, or more than any suit does. No run is like that."""
    of_a_rank = max(Counter(face.rank for face in faces).values())
    of_a_suit = max(Counter(face.suit for face in faces).values())
    return 2 * of_a_rank > len(faces) or of_a_rank > of_a_suit


def _read_meld(given: Sequence[str]) -> Meld:
    """The meld that the words most nearly are. Whether it is legal is for the rules to say."""
    placed = [_read_placed(word) for word in given]
    cards = tuple(card for card, _ in placed)
    known = [face for _, face in placed if face != JOKER]
    ranks = Counter(face.rank for face in known)
    meld = Meld(cards, max(ranks, key=ranks.__getitem__, default=0))
    if len(ranks) > 1 and not _looks_like_a_book(known):
        suit = next((face.suit for face in known if face.suit), "")
        meld = _read_run(placed, suit) if suit else meld
    elif len(known) == 1 and known[0].suit and len(cards) >= RUN_SIZE:
        run = _read_run(placed, known[0].suit)
        meld = run if run.low >= 1 and run.high <= HIGH_ACE else meld
    said = [face for card, face in placed if card == JOKER != face]
    meant = [face for card, face in zip(meld.cards, meld.faces, strict=True) if card == JOKER]
    for face in said:
        if face not in meant and Card(face.rank, "") not in meant:
            raise Unreadable(f"Jk={face.code} has no place in {quote(' '.join(given).upper())}")
    return meld


def _read_down(seat: int, parts: Sequence[list[str]]) -> Move:
    melds = tuple(map(_read_meld, parts))
    undecided = tuple(
        at
        for at, (meld, given) in enumerate(zip(melds, parts, strict=True))
        if meld.suit and meld.cards.count(JOKER) == len(given) - 1 and "=" not in "".join(given)
    )
    return Move(seat, "down", melds=melds, undecided=undecided)


def _read_plays(parts: Sequence[list[str]]) -> tuple[Play, ...] | None:
    """Each part is a verb (`lay` may be left out), cards, and a meld."""
    plays = []
    for part in parts:
        given = [word for word in part if word not in ("lay", "swap", "call", "on", "to", "meld")]
        if len(given) < 2 or not (target := _MELD.fullmatch(given[-1])):
            return None
        for card, face in map(_read_placed, given[:-1]):
            stands = face if card == JOKER else JOKER
            plays.append(Play(card, int(target[1]) - 1, stands, part[0] == "swap"))
    return tuple(plays)


@lru_cache(maxsize=4096)  # A long file repeats the same few thousand moves.
def read_move(text: str) -> Move:
    check_length(text, "a move")
    tidy = _EQUALS.sub("=", " ".join(text.lower().split()))
    first, *later = [words(part) for part in tidy.split("/")]
    match first:
        case ["chance", "slip", number] if not later:
            return Move(CHANCE, "slip", number=read_number(number, "a slip", range(-99, 100)))
        case ["chance", "stock", *cards] if cards and not later:
            return Move(CHANCE, "stock", read_cards(cards, "the new stock"))
        case [seat, "cut", number] if not later:
            return Move(read_seat(seat), "cut", number=read_number(number, "a cut", range(1000)))
        case [seat, verb] if verb in _BARE_VERBS and not later:
            return Move(read_seat(seat), _BARE_VERBS[verb])
        case [seat, "discard", card] if not later:
            return Move(read_seat(seat), "discard", (read_card(card),))
        case [seat, "down", *cards] if cards and all(later):
            return _read_down(read_seat(seat), [cards, *later])
        case [seat, "meld", *cards] if cards and not later:
            return Move(read_seat(seat), "meld", melds=(_read_meld(cards),))
        case [seat, "lay" | "swap" | "call" as verb, *_] if plays := _read_plays(
            [first[1:], *later]
        ):
            return Move(read_seat(seat), "call" if verb == "call" else "lay", plays=plays)
    for word in first[:2]:
        if word in _EXAMPLES:
            raise Unreadable(f"that move is written as {_EXAMPLES[word]}")
    raise Unreadable(
        "a move is a seat and then cut, take, draw, buy, pass, down, meld, lay, swap, call or "
        "discard, such as p1 take or p1 discard QH"
    )
