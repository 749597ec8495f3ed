"""Finding and reading theme files. A bad one spoils only itself."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from rich.color import Color, ColorParseError

from kcorner import paths
from kcorner.files import BadToml, read_toml
from kcorner.text import listing, printable, quote

DEFAULT_THEME = "felt"
PLAIN_THEME = "terminal"


class BadTheme(Exception):
    pass


class Theme(NamedTuple):
    name: str
    colours: Mapping[str, str]


def _folders() -> tuple[Path, Path]:
    return paths.shipped("themes"), paths.config_dir() / "themes"


def theme_files() -> dict[str, Path]:
    """Each theme's file by its id, the default first. A person's own wins over a shipped one."""
    files = {DEFAULT_THEME: _folders()[0] / f"{DEFAULT_THEME}.toml"}
    for folder in _folders():
        try:
            files |= {path.stem.lower(): path for path in sorted(folder.glob("*.toml"))}
        except OSError:
            continue  # An unreadable folder offers no themes.
    return files


def shipped_theme(key: str) -> Theme:
    data = read_toml(_folders()[0] / f"{key}.toml")
    return Theme(data["name"], data["colours"])


def _read_colour(key: str, given: object) -> str:
    try:
        if isinstance(given, str):
            return Color.parse(given.strip()).name
    except ColorParseError:
        pass
    raise BadTheme(f'{key} must be a colour such as "#0d5a2d" or "red", not {quote(given)}')


def _read_own_theme(path: Path) -> Theme:
    """Colours that it leaves out come from the shipped theme named as its `base`."""
    data = read_toml(path)
    bases = sorted(shipped.stem for shipped in _folders()[0].glob("*.toml"))
    base, given = data.get("base", DEFAULT_THEME), data.get("colours", {})
    if base not in bases:
        raise BadTheme(f"base must be {listing(bases, 'or')}")
    if not isinstance(given, dict) or not given:
        raise BadTheme("it needs a [colours] table")
    colours = dict(shipped_theme(base).colours)
    for key, value in given.items():
        if key not in colours:
            raise BadTheme(f"{quote(key)} is not one of its colours: {listing(colours)}")
        colours[key] = _read_colour(key, value)
    return Theme(printable(str(data.get("name", path.stem))), colours)


def load_theme(key: str) -> Theme:
    files, key = theme_files(), key.strip().lower()
    if key not in files:
        raise BadTheme(f"There is no theme {quote(key)}; there are {listing(files)}.")
    if files[key].parent == _folders()[0]:
        return shipped_theme(key)
    try:
        return _read_own_theme(files[key])
    except (BadTheme, BadToml) as error:
        raise BadTheme(f"The theme {quote(key)} can't be used: {error}.") from None
