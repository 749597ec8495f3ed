"""Reading TOML however it was typed and saved, for every kind of file that kcorner has.

A small, clean file needs only this module. To keep start-up short, the others are imported when a
file needs them: `bulk` for a large one, `repair` for one with a mistake, and `unknown_keys` for one
with keys that nothing reads.
"""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import webencodings

from kcorner.storage.files import (
    NESTING_LIMIT,
    SIZE_LIMIT,
    TOO_DEEP,
    TOO_LONG,
    UnreadableFile,
    read_bytes,
)

SMALL_FILE_LIMIT = 100_000
"""The most bytes in a file that is read before the first screen, such as the settings."""

SUFFIX = ".toml"
NOTEPAD_SUFFIX = ".toml.txt"  # Notepad adds .txt, and Explorer hides it.
SUFFIXES = (SUFFIX, NOTEPAD_SUFFIX)
MOST_WARNINGS = 10

_BULKY = 20_000  # Characters. No shorter text is slow to parse, but for a key of many dots.
_WHOLE_NUMBER_BITS = 64

Table = dict[str, object]
"""A TOML table as it was read. None of its values has been checked yet."""


class Document(NamedTuple):
    """A TOML file's values, and the text that they were read from."""

    table: Table
    text: str


def is_toml_name(name: str) -> bool:
    """Return whether a name is that of a TOML file which isn't hidden."""
    return name.lower().endswith(SUFFIXES) and not name.startswith(".")


def stem(name: str) -> str:
    """Return a file's name without its suffix, which may be `.toml.txt` in any letter case."""
    if name.lower().endswith(NOTEPAD_SUFFIX):
        return name[: -len(NOTEPAD_SUFFIX)]
    before_dot, _, _ = name.rpartition(".")
    return before_dot or name


def by_stem(names: Iterable[str]) -> dict[str, str]:
    """Return the names of TOML files by lower-case stem, in order. Plain `.toml` wins a clash."""
    toml_names = filter(is_toml_name, names)
    plainest_last = sorted(toml_names, key=lambda name: (name.endswith(SUFFIX), name))
    chosen = {stem(name).lower(): name for name in plainest_last}
    return dict(sorted(chosen.items()))


def plain_key(spelling: str) -> str:
    """Return a key as kcorner spells it, so that `Four-Color` is `four_colour`."""
    return spelling.strip().lower().replace("-", "_").replace("color", "colour")


def cap_warnings(warnings: Iterable[str]) -> tuple[str, ...]:
    """Return the distinct warnings, with a count in place of those beyond MOST_WARNINGS."""
    distinct = tuple(dict.fromkeys(warnings))
    if len(distinct) <= MOST_WARNINGS:
        return distinct
    shown = distinct[: MOST_WARNINGS - 1]
    return (*shown, f"There are {len(distinct) - len(shown):,} more warnings.")


def decode(data: bytes, errors: str = "strict") -> str:
    """Return the text of a file in UTF-8, or in UTF-16 with its byte-order mark."""
    text, _ = webencodings.decode(data, webencodings.UTF8, errors)
    # Editors can leave a second byte-order mark, and DOS tools an end-of-file mark.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _check_and_unpack(
    container: Table | list[object], packed: Mapping[str, list[str]], depth: int = 1
) -> None:
    """Refuse values that couldn't be written again, and put back the lists that `pack` took out."""
    if depth > NESTING_LIMIT:
        raise UnreadableFile(TOO_DEEP)
    if packed and isinstance(container, dict):
        for key, value in container.items():
            if isinstance(value, str) and value in packed:
                container[key] = packed[value]
    for value in container.values() if isinstance(container, dict) else container:
        if isinstance(value, str):
            continue  # Nearly every value is a move, so this comes first.
        if isinstance(value, dict | list):
            _check_and_unpack(value, packed, depth + 1)
        elif isinstance(value, int) and value.bit_length() > _WHOLE_NUMBER_BITS:
            raise UnreadableFile(TOO_LONG)


def _is_bulky(text: str) -> bool:
    """Return whether tomllib might be slow over a text."""
    return len(text) > _BULKY or any(line.count(".") >= NESTING_LIMIT for line in text.split("\n"))


def _parse_bulky(text: str) -> Table:
    from kcorner.storage.tomlfile.bulk import pack
    from kcorner.storage.tomlfile.repair import repair_slips

    short_text, packed = pack(text)
    table = tomllib.loads(repair_slips(short_text))  # Repairing costs less than parsing twice.
    _check_and_unpack(table, packed)
    return table


def _parse_small(text: str) -> Table:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        from kcorner.storage.tomlfile.repair import repair_slips

        table = tomllib.loads(repair_slips(text))
    _check_and_unpack(table, {})
    return table


def parse_toml(text: str) -> Table:
    """Return the values in a TOML text, forgiving the usual slips. Raises UnreadableFile."""
    try:
        return _parse_bulky(text) if _is_bulky(text) else _parse_small(text)
    except tomllib.TOMLDecodeError as error:
        from kcorner.storage.tomlfile.repair import syntax_error

        raise syntax_error(str(error), text) from None
    except RecursionError:
        raise UnreadableFile(TOO_DEEP) from None
    except ValueError:  # Python refuses to convert a number of thousands of digits.
        raise UnreadableFile(TOO_LONG) from None


def parse_document(data: bytes) -> Document:
    """Decode and parse the bytes of a TOML file. Raises UnreadableFile."""
    try:
        text = decode(data)
    except UnicodeDecodeError as error:
        from kcorner.storage.tomlfile.repair import encoding_error

        raise encoding_error(error, decode(data, "replace")) from None
    return Document(parse_toml(text), text)


def read_document(path: Path, limit: int = SIZE_LIMIT) -> Document:
    """Read a TOML file of at most `limit` bytes. Raises UnreadableFile."""
    return parse_document(read_bytes(path, limit))
