"""Finding and reading theme files. A bad one spoils only itself."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rich.color import Color, ColorParseError, ColorType

from kcorner.core.errors import Unreadable
from kcorner.core.text import as_sentence, listing, narrow, printable, quote, shorten
from kcorner.core.values import read_number, read_word
from kcorner.storage import paths
from kcorner.storage.files import BadToml, names_in, why
from kcorner.storage.tomlfile import (
    SMALL_FILE_LIMIT,
    SUFFIXES,
    Table,
    by_stem,
    few,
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
    pass


class Theme(NamedTuple):
    name: str
    colours: Mapping[str, str]
    warnings: tuple[str, ...] = ()


def _folders() -> tuple[Path, Path]:
    return paths.shipped("themes"), paths.config_dir() / "themes"


def _files_in(folder: Path) -> dict[str, Path]:
    """Raises OSError."""
    return {key: folder / name for key, name in by_stem(names_in(folder)).items()}


def theme_files(own: bool = True) -> dict[str, Path]:
    """Each theme's file by its id, the default first. A person's own wins over a shipped one."""
    files = {DEFAULT_THEME: _folders()[0] / f"{DEFAULT_THEME}.toml"}
    for folder in _folders() if own else _folders()[:1]:
        with suppress(OSError):  # It is reported if one of its themes is asked for.
            files |= _files_in(folder)
    return files


def shipped_theme(key: str) -> Theme:
    data = read_document(_folders()[0] / f"{key}.toml").table
    return Theme(data["name"], data["colours"])


def _read_colour(key: str, given: object) -> str:
    if isinstance(given, str):
        name = re.sub(r"(?<=[a-z])[ -](?=[a-z])", "_", narrow(given).strip().lower())
        if re.fullmatch("#[0-9a-f]{3}", name):
            name = "#" + "".join(digit * 2 for digit in name[1:])
        with suppress(ColorParseError, ValueError):  # The second is for such as "rgb(1,2,)".
            colour = Color.parse(name)
            return colour.get_truecolor().hex if colour.type == ColorType.TRUECOLOR else name
    raise BadTheme(f'{key} must be a colour such as "#0d5a2d" or "red", not {quote(given)}')


def _split(table: Table, keys: Collection[str], doubts: list[str]) -> tuple[Table, Table]:
    """The values of `keys`, however they are spelt, and then all the others."""
    known = {key: table[key] for key in keys if key in table}
    unknown = {}
    for spelling, value in table.items():
        key = plain_key(spelling).replace(" ", "_")
        if key not in keys:
            unknown[spelling] = value
        elif key not in known:
            known[key] = value
        elif spelling != key:
            doubts.append(f"{quote(spelling)} is not read, since {key} is given twice")
    return known, unknown


def _explain_strays(above: Table, within: Table, colours: Collection[str]) -> list[str]:
    """Raises BadTheme for an unknown key `within` [colours]."""
    if not (above or within):
        return []
    from kcorner.storage.tomlfile.unknown_keys import KeyHome, UnknownKeys

    top = KeyHome("at the top of the file, above [colours]", _KEYS)
    under = KeyHome("under [colours]", colours, "[colours]")
    strays = UnknownKeys([top, under])
    if within:
        unknown = f"{quote(next(iter(within)))} is not one of its colours; felt.toml has them all"
        raise BadTheme(next(strays.explain(within, under), unknown))
    return list(strays.explain(above, top))


def _doubt_format(given: object) -> list[str]:
    try:
        if read_number(given, "format", range(10**9)) > FORMAT:
            return ["the format is newer than this kcorner reads; upgrade to use all of it"]
    except Unreadable as error:
        return [str(error)]
    return []


def _read_own_theme(path: Path) -> Theme:
    """Colours that it leaves out come from the shipped theme named as its `base`."""
    table = read_document(path, SMALL_FILE_LIMIT).table
    doubts: list[str] = []
    known, above = _split(table, _KEYS, doubts)
    base = read_word(known.get("base", DEFAULT_THEME), "base", list(_files_in(_folders()[0])))
    colours = dict(shipped_theme(base).colours)
    given = known.get("colours")
    own, within = _split(given if isinstance(given, dict) else {}, colours, doubts)
    strays = _explain_strays(above, within, colours)
    if not own:
        raise BadTheme("; ".join(["it needs a [colours] table", *strays[:1]]))
    colours |= {key: _read_colour(key, value) for key, value in own.items()}
    doubts += strays + _doubt_format(known.get("format", FORMAT))
    key = stem(path.name)
    name = shorten(printable(str(known.get("name", ""))).strip() or printable(key), _NAME_LIMIT)
    warnings = few(as_sentence(f"in the theme {quote(key)}, {doubt}") for doubt in doubts)
    return Theme(name, colours, warnings)


def _why_missing(key: str, files: Collection[str]) -> str:
    try:
        names_in(_folders()[1])
    except OSError as error:
        return f"The theme {quote(key)} can't be found: its folder can't be read ({why(error)})."
    return f"There is no theme {quote(key)}; there are {shorten(printable(listing(files)), 160)}."


def load_theme(key: str) -> Theme:
    """Raises BadTheme. The key may be a file's whole name."""
    files = theme_files()
    key = key.strip().lower()
    if key not in files:
        key = stem(key) if key.endswith(SUFFIXES) else narrow(key)
    if key not in files:
        raise BadTheme(_why_missing(key, files))
    if files[key].parent == _folders()[0]:
        return shipped_theme(key)
    try:
        return _read_own_theme(files[key])
    except (BadTheme, BadToml, Unreadable) as error:
        raise BadTheme(as_sentence(f"the theme {quote(key)} can't be used: {error}")) from None
