"""Reading values as people type them. `what` names the place, for the message."""

import re
from collections.abc import Sequence

from kcorner.core.cards import Card, find_card, words
from kcorner.core.errors import Unreadable
from kcorner.core.text import VALUE_LIMIT, listing, narrow, quote

_NUMBER = re.compile(r"\s*[+-]?[0-9]{1,18}\s*")
_SEAT = re.compile(r"[pP]([1-9][0-9]?)")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TABLING = r"(?i)\b(?:down|lay|swap|call)\b"
_CODE = "(?:(?:10|[2-9AJQKT])[SHCD♠♥♣♦♤♡♧♢]|JK)"
_CARD = rf"(?i)(?<![a-z]){_CODE}"
_TWO_CARDS = rf"{_CARD}[\W_]*{_CODE}(?:{_CODE}|(?![a-z]))"
_MOST_HANDS = 99


def _lists_cards(text: str) -> bool:
    """Whether quoting the text could show a hand or a stock."""
    return bool(re.search(_TWO_CARDS, narrow(text[:200])))


def _refuse(given: object, what: str, wanted: str) -> Unreadable:
    if given is None:
        return Unreadable(f"{what} is missing; it must be {wanted}")
    if isinstance(given, int) and abs(given) > 10**18:
        return Unreadable(f"{what} must be {wanted}, not a number of that size")
    if isinstance(given, dict | list):
        shown = "a table" if isinstance(given, dict) else "a list"
    elif isinstance(given, str) and _lists_cards(given):
        shown = "a string of cards"
    else:
        shown = quote(given)
    return Unreadable(f"{what} must be {wanted}, not {shown}")


def check_length(text: str, what: str) -> None:
    if len(text) > VALUE_LIMIT:
        raise Unreadable(f"{what} can have at most {VALUE_LIMIT:,} characters, not {len(text):,}")


def quote_move(given: object) -> str:
    """A move as typed, for a message. Cards that it doesn't table, such as a stock, are cut off."""
    text = narrow(str(given)[:200])
    if _lists_cards(text) and not re.search(_TABLING, text):
        return quote(re.split(_CARD, text)[0] + "…")
    return quote(given)


def read_number(given: object, what: str, allowed: range, other: str = "") -> int:
    """`other` is a word that the caller would have taken instead, for the message."""
    digits = _NUMBER.fullmatch(narrow(given)) if isinstance(given, str) else None
    number = int(digits[0].strip()) if digits else given
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    if type(number) is not int or number not in allowed:
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
        raise _refuse(given, what, f"{other} or {wanted}" if other else wanted)
    return number


def read_flag(given: object, what: str) -> bool:
    flag = _FLAGS.get(narrow(given).strip().lower()) if isinstance(given, str) else given
    if not isinstance(flag, bool):
        raise _refuse(given, what, "true or false")
    return flag


def read_word(given: object, what: str, allowed: Sequence[str]) -> str:
    if isinstance(given, str):
        word = "-".join(narrow(given).lower().replace("_", " ").split())
        if word in allowed:
            return word
    raise _refuse(given, what, listing(allowed, "or"))


def near_miss(given: str, allowed: Sequence[str]) -> str | None:
    """The word of which `given` looks like a misspelling."""
    from difflib import get_close_matches  # Only here: it costs start-up time.

    return next(iter(get_close_matches(given[:40].lower(), allowed, cutoff=0.75)), None)


def read_card(word: str) -> Card:
    card = find_card(word) or find_card(narrow(word))
    if card is None and _lists_cards(word):
        raise Unreadable("some cards are run together; put a space or a comma between them")
    if card is None:
        raise Unreadable(f"{quote(word)} is not a card; write rank then suit, such as QH or 10S")
    return card


def read_cards(given: object, what: str) -> tuple[Card, ...]:
    """Cards from one string, or from a list of strings."""
    if isinstance(given, list) and all(isinstance(item, str) for item in given):
        given = " ".join(given)
    if not isinstance(given, str):
        raise _refuse(given, what, 'cards, such as "QH 10S"')
    check_length(given, what)
    try:
        return tuple(map(read_card, words(given)))
    except Unreadable as error:
        raise Unreadable(f"{what}: {error}") from None


def read_hands(given: object, what: str) -> tuple[tuple[Card, ...], ...]:
    if not isinstance(given, list):
        raise _refuse(given, what, "a list with one string of cards for each seat")
    if len(given) > _MOST_HANDS:
        raise Unreadable(f"{what} has {len(given):,} hands, and needs one for each seat")
    return tuple(read_cards(hand, f"{what}, seat {seat}") for seat, hand in enumerate(given, 1))


def read_seat(word: str) -> int:
    """The seat that `p1`, `p2` and so on name."""
    if match := _SEAT.fullmatch(word):
        return int(match[1]) - 1
    raise Unreadable(f"{quote(word)} is not a seat; a move starts with one, such as p1")
