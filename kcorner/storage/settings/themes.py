"""Finding and reading theme files. A bad one spoils only itself.

A theme's *key* is its file's name in lower case, without the suffix.
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast

from rich.color import Color, ColorParseError, ColorType

from kcorner.core.errors import Unreadable
from kcorner.core.text import as_sentence, listing, normalise_width, printable, quote, shorten
from kcorner.core.values import read_number, read_word
from kcorner.storage import paths
from kcorner.storage.files import UnreadableFile, failure_reason, names_in
from kcorner.storage.tomlfile import (
    SMALL_FILE_LIMIT,
    SUFFIXES,
    Table,
    by_stem,
    cap_warnings,
    plain_key,
    read_document,
    stem,
)

DEFAULT_THEME = "felt"
PLAIN_THEME = "terminal"
FORMAT = 1
_KEYS = ("format", "name", "base", "colours")
_NAME_LIMIT = 40


class BadTheme(Exception):
    """The error for a theme that is missing or can't be used."""


class Theme(NamedTuple):
    """A theme's name as it is shown, and all of its colours in a form that Rich reads."""

    name: str
    colours: Mapping[str, str]
    warnings: tuple[str, ...] = ()


def _shipped_folder() -> Path:
    return paths.shipped("themes")


def _own_folder() -> Path:
    return paths.config_dir() / "themes"


def _files_in(folder: Path) -> dict[str, Path]:
    """Return a folder's theme files by key. Raises OSError."""
    return {key: folder / name for key, name in by_stem(names_in(folder)).items()}


def theme_files(own: bool = True) -> dict[str, Path]:
    """Return each theme's file by key, the default first. A person's `own` hides a shipped one."""
    folders = [_shipped_folder(), _own_folder()] if own else [_shipped_folder()]
    files = {DEFAULT_THEME: _shipped_folder() / f"{DEFAULT_THEME}.toml"}
    for folder in folders:
        with suppress(OSError):  # It is reported if one of its themes is asked for.
            files |= _files_in(folder)
    return files


def shipped_theme(key: str) -> Theme:
    """Return a theme that comes with kcorner, whose file needs no checking."""
    table = read_document(_shipped_folder() / f"{key}.toml").table
    return Theme(str(table["name"]), cast(Mapping[str, str], table["colours"]))


def _read_colour(key: str, given: object) -> str:
    """Return a colour as `#rrggbb`, or by Rich's name if it is one of the terminal's own."""
    if isinstance(given, str):
        name = normalise_width(given).strip().lower()
        name = re.sub(r"(?<=[a-z])[ -](?=[a-z])", "_", name)  # As in "bright red".
        if re.fullmatch("#[0-9a-f]{3}", name):
            name = "#" + "".join(digit * 2 for digit in name[1:])
        with suppress(ColorParseError, ValueError):  # The second is for such as "rgb(1,2,)".
            colour = Color.parse(name)
            return colour.get_truecolor().hex if colour.type == ColorType.TRUECOLOR else name
    raise BadTheme(f'{key} must be a colour such as "#0d5a2d" or "red", not {quote(given)}')


def _split_keys(table: Table, keys: Collection[str], warnings: list[str]) -> tuple[Table, Table]:
    """Return the values of `keys`, however they are spelt, and then the rest of the table.

    Of a key that is given twice, the exact spelling wins, and the other is added to `warnings`.
    """
    known = {key: table[key] for key in keys if key in table}
    unknown = {}
    for spelling, value in table.items():
        key = plain_key(spelling).replace(" ", "_")
        if key not in keys:
            unknown[spelling] = value
        elif key not in known:
            known[key] = value
        elif spelling != key:
            warnings.append(f"{quote(spelling)} is not read, since {key} is given twice")
    return known, unknown


def _explain_unknown_keys(at_top: Table, in_colours: Table, colours: Collection[str]) -> list[str]:
    """Return a clause for each unknown key `at_top` that looks like a mistake.

    Raises BadTheme for any unknown key `in_colours`.
    """
    if not at_top and not in_colours:
        return []
    from kcorner.storage.tomlfile.unknown_keys import KeyHome, UnknownKeys

    top = KeyHome("at the top of the file, above [colours]", _KEYS)
    under_colours = KeyHome("under [colours]", colours, "[colours]")
    unknown_keys = UnknownKeys([top, under_colours])
    if in_colours:
        first_key = next(iter(in_colours))
        no_hint = f"{quote(first_key)} is not one of its colours; felt.toml has them all"
        raise BadTheme(next(unknown_keys.explain(in_colours, under_colours), no_hint))
    return list(unknown_keys.explain(at_top, top))


def _format_warnings(given: object) -> list[str]:
    try:
        number = read_number(given, "format", range(10**9))
    except Unreadable as error:
        return [str(error)]
    if number > FORMAT:
        return ["the format is newer than this kcorner reads; upgrade to use all of it"]
    return []


def _read_own_theme(path: Path) -> Theme:
    """Read a person's theme. Colours that it leaves out come from its `base`, a shipped theme."""
    clauses: list[str] = []
    table = read_document(path, SMALL_FILE_LIMIT).table
    known, unknown = _split_keys(table, _KEYS, clauses)
    base = read_word(known.get("base", DEFAULT_THEME), "base", list(_files_in(_shipped_folder())))
    colours = dict(shipped_theme(base).colours)

    given_colours = known.get("colours")
    if not isinstance(given_colours, dict):
        given_colours = {}
    own_colours, unknown_colours = _split_keys(given_colours, colours, clauses)
    hints = _explain_unknown_keys(unknown, unknown_colours, colours)
    if not own_colours:
        raise BadTheme("; ".join(["it needs a [colours] table", *hints[:1]]))
    colours |= {key: _read_colour(key, value) for key, value in own_colours.items()}

    clauses += hints
    clauses += _format_warnings(known.get("format", FORMAT))
    file_stem = stem(path.name)
    warnings = [as_sentence(f"in the theme {quote(file_stem)}, {clause}") for clause in clauses]
    name = printable(str(known.get("name", ""))).strip() or printable(file_stem)
    return Theme(shorten(name, _NAME_LIMIT), colours, cap_warnings(warnings))


def _why_missing(key: str, available: Collection[str]) -> str:
    try:
        names_in(_own_folder())
    except OSError as error:
        reason = failure_reason(error)
        return f"The theme {quote(key)} can't be found: its folder can't be read ({reason})."
    others = shorten(printable(listing(available)), 160)
    return f"There is no theme {quote(key)}; there are {others}."


def load_theme(key: str) -> Theme:
    """Return the theme that has a key, or a file of that whole name. Raises BadTheme."""
    files = theme_files()
    key = key.strip().lower()
    if key not in files:
        key = stem(key) if key.endswith(SUFFIXES) else normalise_width(key)
    if key not in files:
        raise BadTheme(_why_missing(key, files))
    if files[key].parent == _shipped_folder():
        return shipped_theme(key)
    try:
        return _read_own_theme(files[key])
    except (BadTheme, UnreadableFile, Unreadable) as error:
        raise BadTheme(as_sentence(f"the theme {quote(key)} can't be used: {error}")) from None
