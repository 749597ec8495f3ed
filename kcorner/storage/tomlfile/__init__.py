"""Reading TOML however it was typed and saved, for every kind of file that kcorner has.

A small, clean file needs only this module. The others are imported for a file that needs them:
`bulk` for a large one, `slips` for one with a mistake, and `strays` for one with unknown keys.
"""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import webencodings

from kcorner.storage.files import NESTING_LIMIT, SIZE_LIMIT, TOO_DEEP, TOO_LONG, BadToml, read_bytes

SMALL_FILE_LIMIT = 100_000
"""Bytes in a file that is read before the first screen, such as the settings or a theme."""

SUFFIX = ".toml"
NOTEPAD_SUFFIX = ".toml.txt"  # Notepad adds .txt, and Explorer hides it.
SUFFIXES = (SUFFIX, NOTEPAD_SUFFIX)
MOST_WARNINGS = 10

_BULKY = 20_000  # Characters. No shorter text is slow to parse, but for a key of many dots.

Table = dict[str, Any]


class Document(NamedTuple):
    """A TOML file's values, and the text that they were read from."""

    table: Table
    text: str


def stem(name: str) -> str:
    """A file's name without its ending, whatever the letter case of that."""
    if name.lower().endswith(NOTEPAD_SUFFIX):
        return name[: -len(NOTEPAD_SUFFIX)]
    return name.rpartition(".")[0] or name


def by_stem(names: Iterable[str]) -> dict[str, str]:
    """The TOML files among these names, by lower-case stem. The plainest ending wins a clash."""
    found = [name for name in names if name.lower().endswith(SUFFIXES) and name[0] != "."]
    found.sort(key=lambda name: (name.endswith(SUFFIX), name))
    return dict(sorted({stem(name).lower(): name for name in found}.items()))


def plain_key(spelling: str) -> str:
    return spelling.strip().lower().replace("-", "_").replace("color", "colour")


def few(warnings: Iterable[str]) -> tuple[str, ...]:
    """As many warnings as anybody would read, and then a count of the rest."""
    distinct = tuple(dict.fromkeys(warnings))
    if len(distinct) <= MOST_WARNINGS:
        return distinct
    rest = len(distinct) - MOST_WARNINGS + 1
    return (*distinct[: MOST_WARNINGS - 1], f"There are {rest:,} more warnings.")


def decode(data: bytes, errors: str = "strict") -> str:
    """Return the text of a file in UTF-8, or in UTF-16 with its byte-order mark."""
    text, _ = webencodings.decode(data, webencodings.UTF8, errors)
    # Editors can leave a second byte-order mark, and DOS tools an end-of-file mark.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _settle(values: Table | list[Any], packed: Mapping[str, list[str]], depth: int = 1) -> None:
    """Put the packed lists back in their places, and refuse what couldn't be written again."""
    if depth > NESTING_LIMIT:
        raise BadToml(TOO_DEEP)
    for key, value in values.items() if isinstance(values, dict) else enumerate(values):
        if isinstance(value, str):
            if value in packed and isinstance(values, dict):
                if depth == NESTING_LIMIT:
                    raise BadToml(TOO_DEEP)
                values[str(key)] = packed[value]
        elif isinstance(value, dict | list):
            _settle(value, packed, depth + 1)
        elif isinstance(value, int) and value.bit_length() > 64:
            raise BadToml(TOO_LONG)


def _is_bulky(text: str) -> bool:
    return len(text) > _BULKY or any(line.count(".") >= NESTING_LIMIT for line in text.split("\n"))


def _loads(text: str) -> Table:
    if _is_bulky(text):
        from kcorner.storage.tomlfile.bulk import pack
        from kcorner.storage.tomlfile.repair import mended

        text, packed = pack(text)
        table = tomllib.loads(mended(text))  # Mending first costs less than parsing twice.
        _settle(table, packed)
        return table
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        from kcorner.storage.tomlfile.repair import mended

        table = tomllib.loads(mended(text))
    _settle(table, {})
    return table


def parse_toml(text: str) -> Table:
    """Raises BadToml."""
    try:
        return _loads(text)
    except tomllib.TOMLDecodeError as error:
        from kcorner.storage.tomlfile.repair import syntax_error

        raise syntax_error(str(error), text) from None
    except RecursionError:
        raise BadToml(TOO_DEEP) from None
    except ValueError:
        raise BadToml(TOO_LONG) from None


def parse_document(data: bytes) -> Document:
    """Raises BadToml."""
    try:
        text = decode(data)
    except UnicodeDecodeError as error:
        from kcorner.storage.tomlfile.repair import encoding_error

        raise encoding_error(error, decode(data, "replace")) from None
    return Document(parse_toml(text), text)


def read_document(path: Path, limit: int = SIZE_LIMIT) -> Document:
    """Raises BadToml."""
    return parse_document(read_bytes(path, limit))
