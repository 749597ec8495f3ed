"""Parsing the numbers, flags, words and cards that people type in files and on the command line.

Each `read_` function returns a checked value or raises Unreadable. Its argument `what` is the name
of the value in that message, such as "dealer". A message never repeats a list of hidden cards,
which would give away a hand or the stock.
"""

import re
from collections.abc import Sequence

from kcorner.core.cards import Card, find_card, find_rank, words
from kcorner.core.errors import Unreadable
from kcorner.core.text import VALUE_LIMIT, listing, normalise_width, quote

_NUMBER = re.compile(r"\s*[+-]?[0-9]{1,18}\s*")
_SEAT = re.compile(r"[pP]([1-9][0-9]?)")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_PUBLIC_VERB = r"(?i)\b(?:down|lay|swap|call)\b"  # The cards of these moves go face up.
_CODE = "(?:(?:10|[2-9AJQKT])[SHCD♠♥♣♦♤♡♧♢]|JK)"
_CARD = rf"(?i)(?<![a-z]){_CODE}"  # A card's code that doesn't start in the middle of a word.
_TWO_CARDS = rf"{_CARD}[\W_]*{_CODE}(?:{_CODE}|(?![a-z]))"  # Even if they are run together.
_MOST_HANDS = 99


def _lists_cards(text: str) -> bool:
    """Return whether the text starts to list cards, so that quoting it could show a hand."""
    return bool(re.search(_TWO_CARDS, normalise_width(text[:200])))


def _describe(given: object) -> str:
    """Quote a bad value for a message, or only say what it is if it is too long or secret."""
    if isinstance(given, int) and abs(given) > 10**18:
        return "a number of that size"
    if isinstance(given, dict):
        return "a table"
    if isinstance(given, list):
        return "a list"
    if isinstance(given, str) and _lists_cards(given):
        return "a string of cards"
    return quote(given)


def bad_value(given: object, what: str, expected: str) -> Unreadable:
    """Return the error for a value that is missing (None) or is not what was expected."""
    if given is None:
        return Unreadable(f"{what} is missing; it must be {expected}")
    return Unreadable(f"{what} must be {expected}, not {_describe(given)}")


def check_length(text: str, what: str) -> None:
    """Raise Unreadable if the text is too long to be worth parsing."""
    if len(text) > VALUE_LIMIT:
        raise Unreadable(f"{what} can have at most {VALUE_LIMIT:,} characters, not {len(text):,}")


def quote_move(given: object) -> str:
    """Quote a move for a message, cutting off any list of hidden cards, such as a new stock."""
    text = normalise_width(str(given)[:200])
    if _lists_cards(text) and not re.search(_PUBLIC_VERB, text):
        before_cards = re.split(_CARD, text)[0]
        return quote(before_cards + "…")
    return quote(given)


def read_number(given: object, what: str, allowed: range, other: str = "") -> int:
    """Parse a whole number in the range `allowed`, from a number or a string of digits.

    `other` is a word that the caller accepts too, such as "auto". It is only for the message.
    """
    number = given
    if isinstance(given, str) and _NUMBER.fullmatch(normalise_width(given)):
        number = int(normalise_width(given).strip())
    elif isinstance(given, float) and given.is_integer():
        number = int(given)
    if type(number) is int and number in allowed:  # `isinstance` would let True and False in.
        return number
    expected = f"a whole number from {allowed[0]} to {allowed[-1]}"
    if other:
        expected = f"{other} or {expected}"
    raise bad_value(given, what, expected)


def read_flag(given: object, what: str) -> bool:
    """Parse a bool, or a word such as "yes" or "off"."""
    flag = _FLAGS.get(normalise_width(given).strip().lower()) if isinstance(given, str) else given
    if not isinstance(flag, bool):
        raise bad_value(given, what, "true or false")
    return flag


def read_word(given: object, what: str, allowed: Sequence[str]) -> str:
    """Parse one of the `allowed` words, in any case, and with "_" or a space for a hyphen."""
    if isinstance(given, str):
        word = "-".join(normalise_width(given).lower().replace("_", " ").split())
        if word in allowed:
            return word
    raise bad_value(given, what, listing(allowed, "or"))


def read_card(word: str) -> Card:
    """Parse one card, such as "QH"."""
    card = find_card(word) or find_card(normalise_width(word))
    if card is not None:
        return card
    if _lists_cards(word):
        raise Unreadable("some cards are run together; put a space or a comma between them")
    raise Unreadable(f"{quote(word)} is not a card; write rank then suit, such as QH or 10S")


def read_rank_or_card(word: str) -> Card:
    """Parse one card, such as "AH", or a rank, such as "A" or "aces", as a card with no suit."""
    rank = find_rank(word.replace("’", "'"))  # A phone curls the apostrophe of "2's".
    if rank is not None:
        return Card(rank, "")
    card = find_card(word)
    if card is None:
        raise Unreadable(f"{quote(word)} is not a rank or a card, such as 2, Q or AH")
    if word.endswith("s"):  # "2s" is how people write twos.
        rank_code = Card(card.rank, "").code
        raise Unreadable(
            f"{quote(word)} has two meanings; write {rank_code} for every suit, "
            f"or {card.code} for the spade"
        )
    return card


def read_cards(given: object, what: str) -> tuple[Card, ...]:
    """Parse cards from one string, such as "QH 10S", or from a list of strings."""
    if isinstance(given, list) and all(isinstance(item, str) for item in given):
        given = " ".join(given)
    if not isinstance(given, str):
        raise bad_value(given, what, 'cards, such as "QH 10S"')
    check_length(given, what)
    try:
        return tuple(map(read_card, words(given)))
    except Unreadable as error:
        raise Unreadable(f"{what}: {error}") from None


def read_hands(given: object, what: str) -> tuple[tuple[Card, ...], ...]:
    """Parse a list that has one string of cards for each seat."""
    if not isinstance(given, list):
        raise bad_value(given, what, "a list with one string of cards for each seat")
    if len(given) > _MOST_HANDS:
        raise Unreadable(f"{what} has {len(given):,} hands, and needs one for each seat")
    return tuple(read_cards(hand, f"{what}, seat {seat}") for seat, hand in enumerate(given, 1))


def read_seat(word: str) -> int:
    """Parse a seat as files write it: "p1" is seat 0."""
    if match := _SEAT.fullmatch(word):
        return int(match[1]) - 1
    raise Unreadable(f"{quote(word)} is not a seat; a move starts with one, such as p1")
