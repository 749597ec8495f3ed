"""Small helpers for the words that people read."""

import unicodedata
from collections.abc import Iterable

NAME_LIMIT = 24
"""The most characters of a player's name that are shown."""

VALUE_LIMIT = 10_000
"""The most characters in a move, a list of cards or any other value that the rules read."""

BARS = "▁▂▃▄▅▆▇█"
"""The bars of a sparkline, from lowest to highest."""

# These characters switch between left-to-right and right-to-left text.
_DIRECTION_MARKS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)
_CONTROLS_AND_SURROGATES = ("Cc", "Cs")
_IRREGULAR_VERBS = {"be": "is", "have": "has", "go": "goes", "pass": "passes", "miss": "misses"}


def printable(text: str) -> str:
    """Return the text without anything that would control a terminal or break a line."""
    if text.isprintable():
        return text
    return "".join(map(_printable_char, text))


def _printable_char(char: str) -> str:
    if char.isspace():
        return " "
    if unicodedata.category(char) in _CONTROLS_AND_SURROGATES or char in _DIRECTION_MARKS:
        return ""
    return char


def normalise_width(text: str) -> str:
    """Convert the full-width letters and digits of an East Asian keyboard to ordinary ones."""
    if text.isascii() or len(text) > VALUE_LIMIT:  # Normalising can take quadratic time.
        return text
    return unicodedata.normalize("NFKC", text)


def shorten(text: str, limit: int) -> str:
    """Cut text to at most `limit` characters, ending with "…" if anything was cut."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(value: object) -> str:
    """Put something that a person typed in quotes, safe and short enough for a message."""
    safe = printable(str(value)[:200])
    return f"'{shorten(safe, 40)}'"


def count(number: int, noun: str, plural: str = "") -> str:
    """Write a number with its noun: "1 card", "2 cards". Give `plural` if it is irregular."""
    if abs(number) == 1:
        return f"{number} {noun}"
    return f"{number} {plural or noun + 's'}"


def listing(words: Iterable[object], last: str = "and") -> str:
    """Join items as English does: "a, b and c". `last` is the word before the final item."""
    items = [str(word) for word in words]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def with_verb(name: str, verb: str) -> str:
    """Write a name with its verb in agreement: "You pass", "Ann passes"."""
    if name.casefold() == "you":
        conjugated = "are" if verb == "be" else verb
    else:
        conjugated = _IRREGULAR_VERBS.get(verb, verb + "s")
    return f"{name} {conjugated}"


def possessive(name: str) -> str:
    """Write a name as a possessive: "Your", "Ann's"."""
    return "Your" if name.casefold() == "you" else f"{name}'s"


def as_sentence(clause: str) -> str:
    """Give a clause a capital letter and a full stop, unless it is a sentence already."""
    if clause.endswith("."):
        return clause  # A finished sentence may start with a key, such as "b", so keep its case.
    capitalised = clause[:1].upper() + clause[1:]
    if clause.endswith(("!", "?", "…")):
        return capitalised
    return capitalised + "."


def tenths(number: float) -> str:
    """Format a number to one decimal place, or to two if it is under a tenth."""
    places = 1 if abs(number) >= 0.095 else 2
    return f"{number:.{places}f}"
