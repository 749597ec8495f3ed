"""Finding somebody's comments in a game file, so that saving can keep them."""

import re

from kcorner.storage.saves.writing import FINISHED, UNFINISHED
from kcorner.storage.tomlfile import decode
from kcorner.storage.tomlfile.tokens import COMMENT, PLAIN_LIST, STRING

_OWN = (FINISHED.strip().decode(), UNFINISHED.strip().decode())
_HEADER = r"^[ \t]*+\[\[[ \t]*+(?i:hands)[ \t]*+\]\]"


def comments_in(data: bytes, hands: int) -> dict[int, str]:
    """Lines by the hand that they are in or just above, counting from 1, or else by 0."""
    if data.count(b"#") == int(data.endswith((FINISHED, UNFINISHED))):
        return {}
    text = decode(data)
    found: dict[int, list[str]] = {}
    above: list[str] = []  # Whole lines of comment, with nothing else after them so far.
    hand = end = 0
    pattern = rf"({COMMENT})|({_HEADER})|=[ \t]*+{PLAIN_LIST}|{STRING}"
    for token in re.finditer(pattern, text, re.MULTILINE):
        gap = text[end : token.start()]
        end = token.end()
        if gap.strip() or not (token[1] or token[2]):
            found.setdefault(hand, []).extend(above)
            above.clear()
        if token[2]:
            hand = min(hand + 1, hands)
        elif token[1] and token[1].rstrip() not in _OWN:
            starts_line = "\n" in gap and not gap.rpartition("\n")[2].strip()
            (above if starts_line else found.setdefault(hand, [])).append(token[1])
    found.setdefault(hand, []).extend(above)
    return {at: "\n".join(lines) + "\n" for at, lines in found.items() if lines}
