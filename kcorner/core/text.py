"""Small helpers for the words that people read."""

import unicodedata
from collections.abc import Iterable

NAME_LIMIT = 24
VALUE_LIMIT = 10_000
"""The most characters in a move, a list of cards or any other value that the rules read."""
BARS = "▁▂▃▄▅▆▇█"
_DIRECTION_MARKS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)


def printable(text: str) -> str:
    """The text without anything that would steer a terminal or break a line."""
    if text.isprintable():
        return text
    return "".join(
        " " if char.isspace() else char
        for char in text
        if char.isspace()
        or not (unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_MARKS)
    )


def narrow(text: str) -> str:
    """Full-width letters and digits, as an East Asian keyboard types them, made ordinary."""
    if text.isascii() or len(text) > VALUE_LIMIT:  # Normalising can take quadratic time.
        return text
    return unicodedata.normalize("NFKC", text)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(value: object) -> str:
    """Something a person typed, made safe and short enough to repeat in a message."""
    return f"'{shorten(printable(str(value)[:200]), 40)}'"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def listing(words: Iterable[object], last: str = "and") -> str:
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def says(name: str, verb: str) -> str:
    """A name with its verb in agreement: "You pass", "Ann passes"."""
    if name.casefold() == "you":
        return f"{name} {'are' if verb == 'be' else verb}"
    irregular = {"be": "is", "have": "has", "go": "goes", "pass": "passes", "miss": "misses"}
    return f"{name} {irregular.get(verb, verb + 's')}"


def whose(name: str) -> str:
    return "Your" if name.casefold() == "you" else f"{name}'s"


def as_sentence(clause: str) -> str:
    if clause.endswith("."):  # It is one already, and may start with a key such as "b".
        return clause
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith(("!", "?", "…")) else ".")


def tenths(number: float) -> str:
    """To one place, or to two where that would show nothing."""
    return f"{number:.{1 if abs(number) >= 0.095 else 2}f}"
