"""Reading a contract's melds as people say them: "two books and a run of 7" is "B3 B3 R7"."""

import re

_NUMBERS = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN")
_NUMBER = "|".join(["[0-9]{1,2}", *_NUMBERS])
_MELDS = re.compile(
    rf"""\b
    (?: (?P<number> {_NUMBER} | A ) \s* | (?! [A-Z]+ S \b ) )  # A plural needs its number.
    (?P<noun> BOOK | SET | RUN ) S?
    (?: \s+ OF \s+ (?P<size> {_NUMBER} ) (?: \s+ CARDS )? )?
    \b""",
    re.VERBOSE,
)
_WHOLE_HAND = re.compile(r"\b(?:FROM )?(?:THE )?WHOLE HAND\b")
_AND = re.compile(r"\bAND\b|[&+]")


def _number(word: str) -> int:
    return _NUMBERS.index(word) + 1 if word in _NUMBERS else int(word)


def words_to_codes(text: str, book_size: int, run_size: int) -> str:
    """Replace the words in upper-case text with the codes of melds, and leave all the rest.

    The sizes are those of a book and a run that aren't given one.
    """

    def codes(melds: re.Match[str]) -> str:
        letter, usual_size = ("R", run_size) if melds["noun"] == "RUN" else ("B", book_size)
        size = _number(melds["size"]) if melds["size"] else usual_size
        number = 1 if melds["number"] in (None, "A") else _number(melds["number"])
        return f" {letter}{size} " * number

    text = _MELDS.sub(codes, text)
    text = _WHOLE_HAND.sub("ALL", text)
    return _AND.sub(" ", text)
