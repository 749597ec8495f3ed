"""Making a large text quick to parse, or refusing it before it is tried.

tomllib takes some microseconds for each value and a kilobyte for each table, and is quadratic in
the parts of a dotted key. The limits leave room for the largest file that kcorner itself writes.
"""

import os
import re
from itertools import islice

from kcorner.storage.files import NESTING_LIMIT, TOO_DEEP, TOO_LONG, BadToml
from kcorner.storage.tomlfile.tokens import COMMENT, PLAIN_LIST, STRING

LISTED_LIMIT = 700_000
PART_LIMIT = 200_000
KEY_LIMIT = 100_000
TABLE_LIMIT = 100_000
DOT_LIMIT = 20_000
ESCAPE_LIMIT = 100_000

_TOKEN = re.compile(rf"=[ \t]*+({PLAIN_LIST})|{STRING}|{COMMENT}")
_LONG_NUMBER = re.compile(r"(?<![\w.+-])[\d+-][\w.+-]{5000}")  # A digit takes 100 bytes.
_ESCAPES = "backslashes, or quotes inside texts"
_PARTS = "lines and values besides its lists of moves"


def _refuse_over(found: int, limit: int, what: str) -> None:
    if found > limit:
        raise BadToml(f"it has too many {what}: the limit is {limit:,}")


def _check_syntax(bare: str) -> None:
    """`bare` is the text without its strings and comments."""
    _refuse_over(sum(map(bare.count, "\n,:")), PART_LIMIT, _PARTS)  # A time is slow to parse.
    opened = bare.count("[") + bare.count("{")
    if opened - bare.count("]") - bare.count("}") > TABLE_LIMIT // 2:
        raise BadToml(TOO_DEEP)
    _refuse_over(bare.count("="), KEY_LIMIT, "keys")
    dots = max(part.count(".") for part in re.split("[=,\n]", bare)) if "." in bare else 0
    if dots >= NESTING_LIMIT:
        raise BadToml(TOO_DEEP)
    if _LONG_NUMBER.search(bare):
        raise BadToml(TOO_LONG)
    _refuse_over(bare.count("."), DOT_LIMIT, "dots in its keys and numbers")
    _refuse_over(opened, TABLE_LIMIT, "tables and lists")
    # Each key costs a walk down the whole of its table's header.
    _refuse_over(bare.count("="), KEY_LIMIT // (1 + dots // 4), "keys for so deep a nesting")


def pack(text: str) -> tuple[str, dict[str, list[str]]]:
    """The text with a short string for each plain list, and those lists by their strings.

    Every line keeps its number. Raises BadToml for a text that is over a limit.
    """
    escapes = text.count("\\")
    _refuse_over(escapes, ESCAPE_LIMIT, _ESCAPES)
    tag = os.urandom(8).hex()  # So that none of the file's own strings passes for a stand-in.
    packed: dict[str, list[str]] = {}
    slim: list[str] = []
    bare: list[str] = []
    at = listed = 0
    for token in islice(_TOKEN.finditer(text), PART_LIMIT + 1):
        before = text[at : token.start()]
        at = token.end()
        if written := token[1]:
            listed += written.count('"') // 2
            _refuse_over(listed, LISTED_LIMIT, "items in its lists")
            stand_in = f"{tag}{len(packed)}" + "\n" * written.count("\n")
            packed[stand_in] = written.split('"')[1::2]
            slim.append(f"{before}= '''{stand_in}''' ")
            bare.append(f"{before}=s")
        else:
            if token[0].startswith('"""'):
                escapes += token[0].count('"', 3, -3)
                _refuse_over(escapes, ESCAPE_LIMIT, _ESCAPES)
            slim.append(before + token[0])
            bare.append(before + "s")
    _refuse_over(len(bare), PART_LIMIT, _PARTS)
    _check_syntax("".join(bare) + text[at:])
    return "".join(slim) + text[at:], packed
