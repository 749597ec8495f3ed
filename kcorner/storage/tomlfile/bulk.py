"""Making a large text quick to parse, or refusing it before it is tried.

tomllib takes some microseconds for each value and a kilobyte for each table, and is quadratic in
the parts of a dotted key. The limits leave room for the largest file that kcorner itself writes.
"""

import os
import re
from itertools import islice

from kcorner.storage.files import NESTING_LIMIT, TOO_DEEP, TOO_LONG, UnreadableFile
from kcorner.storage.tomlfile.tokens import COMMENT, PLAIN_LIST, STRING

LISTED_LIMIT = 700_000  # Items in plain lists.
PART_LIMIT = 200_000  # Lines and values outside those lists.
KEY_LIMIT = 100_000
TABLE_LIMIT = 100_000
DOT_LIMIT = 20_000
ESCAPE_LIMIT = 100_000

_TOKEN = re.compile(rf"=[ \t]*+(?P<list>{PLAIN_LIST})|{STRING}|{COMMENT}")
_LONG_NUMBER = re.compile(r"(?<![\w.+-])[\d+-][\w.+-]{5000}")  # tomllib takes 100 bytes a digit.
_ESCAPES = "backslashes, or quotes inside texts"
_PARTS = "lines and values besides its lists of moves"


def _refuse_over(found: int, limit: int, what: str) -> None:
    if found > limit:
        raise UnreadableFile(f"it has too many {what}: the limit is {limit:,}")


def _most_dots_in_a_key(skeleton: str) -> int:
    if "." not in skeleton:
        return 0
    return max(part.count(".") for part in re.split("[=,\n]", skeleton))


def _check_limits(skeleton: str) -> None:
    """Raise UnreadableFile if a text would be slow to parse, judging by its skeleton.

    The skeleton is the text with the letter s in place of each string, comment and plain list.
    """
    # Colons are counted because a time is slow to parse.
    parts = skeleton.count("\n") + skeleton.count(",") + skeleton.count(":")
    _refuse_over(parts, PART_LIMIT, _PARTS)
    opened = skeleton.count("[") + skeleton.count("{")
    closed = skeleton.count("]") + skeleton.count("}")
    if opened - closed > TABLE_LIMIT // 2:
        raise UnreadableFile(TOO_DEEP)
    keys = skeleton.count("=")
    _refuse_over(keys, KEY_LIMIT, "keys")
    depth = _most_dots_in_a_key(skeleton)
    if depth >= NESTING_LIMIT:
        raise UnreadableFile(TOO_DEEP)
    if _LONG_NUMBER.search(skeleton):
        raise UnreadableFile(TOO_LONG)
    _refuse_over(skeleton.count("."), DOT_LIMIT, "dots in its keys and numbers")
    _refuse_over(opened, TABLE_LIMIT, "tables and lists")
    # Each key costs a walk down the whole of its table's header.
    _refuse_over(keys, KEY_LIMIT // (1 + depth // 4), "keys for so deep a nesting")


def pack(text: str) -> tuple[str, dict[str, list[str]]]:
    """Take the plain lists out of a text, since splitting them is far quicker than parsing them.

    Returns the text with a placeholder string for each list, and the lists by their placeholders.
    Every line keeps its number. Raises UnreadableFile for a text that is over a limit.
    """
    escapes = text.count("\\")
    _refuse_over(escapes, ESCAPE_LIMIT, _ESCAPES)
    tag = os.urandom(8).hex()  # None of the file's own strings can then pass for a placeholder.
    packed: dict[str, list[str]] = {}
    short_text: list[str] = []
    skeleton: list[str] = []
    position = 0
    list_items = 0
    for token in islice(_TOKEN.finditer(text), PART_LIMIT + 1):
        before = text[position : token.start()]
        position = token.end()
        if plain_list := token["list"]:
            list_items += plain_list.count('"') // 2
            _refuse_over(list_items, LISTED_LIMIT, "items in its lists")
            placeholder = f"{tag}{len(packed)}" + "\n" * plain_list.count("\n")
            packed[placeholder] = plain_list.split('"')[1::2]  # The parts between quotes.
            short_text.append(f"{before}= '''{placeholder}''' ")
            skeleton.append(f"{before}=s")
        else:
            string_or_comment = token.group()
            if string_or_comment.startswith('"""'):
                escapes += string_or_comment.count('"', 3, -3)
                _refuse_over(escapes, ESCAPE_LIMIT, _ESCAPES)
            short_text.append(before + string_or_comment)
            skeleton.append(before + "s")
    _refuse_over(len(skeleton), PART_LIMIT, _PARTS)
    rest = text[position:]
    _check_limits("".join(skeleton) + rest)
    return "".join(short_text) + rest, packed
