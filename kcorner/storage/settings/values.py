"""The settings, and how each is read. A new one needs a field in `Settings` and a reader."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from kcorner.core.errors import Unreadable
from kcorner.core.text import quote
from kcorner.core.values import read_flag, read_word
from kcorner.games.catalog import GAMES
from kcorner.storage.tomlfile import Table

PACES = ("slow", "normal", "fast", "instant")
SORTS = ("rank", "suit")
COLOUR_DEPTHS = ("auto", "truecolor", "256", "16", "none")
SYMBOLS = ("auto", "unicode", "ascii")
ASSISTS = ("all", "none")
BUY_OFFERS = ("helpful", "all")


@dataclass(frozen=True)
class Settings:
    """A player's preferences. docs/reference/settings.md says what each does."""

    theme: str = "felt"
    four_colour: bool = False
    pace: str = "normal"
    sort: str = "rank"
    symbols: str = "auto"
    show_cursor: bool = False
    colour_depth: str = "auto"
    bell: bool = False
    assists: str = "all"
    buy_offers: str = "helpful"
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # By action id.
    setup: Mapping[str, object] = field(default_factory=dict)  # The set-up screen's last choices.
    guided: tuple[str, ...] = ()  # The games whose guide has been offered.


def guest_settings(changed: Mapping[str, Any]) -> Settings:
    """Return the settings of a guest who has changed only those."""
    return replace(Settings(guided=GAMES, bell=True), **changed)


def _read_name(given: object, what: str) -> str:
    name = given.strip() if isinstance(given, str) else ""
    if not name or not name.isprintable():
        raise Unreadable(f"{what} must be a name in quotes")
    return name


def _read_names(given: object, what: str) -> tuple[str, ...]:
    """Read a list of names, or one string of them with commas between."""
    items: list[object]
    if isinstance(given, list):
        items = given
    elif isinstance(given, str) and given.strip() != ",":  # A comma alone names that key.
        items = list(given.split(","))
    else:
        items = [given]
    # The key of a digit may be typed without its quotes.
    return tuple(_read_name(str(item) if type(item) is int else item, what) for item in items)


def _read_table(given: object, what: str) -> Table:
    if not isinstance(given, dict):
        raise Unreadable(f"{what} must be a table")
    return given


def _read_colour_depth(given: object, what: str) -> str:
    return read_word(str(given), what, COLOUR_DEPTHS)  # 256 may be typed without its quotes.


def read_keys(table: Table, faults: list[str], prefix: str = "") -> dict[str, tuple[str, ...]]:
    """Return each action's keys from the [keys] table, and add to `faults` for each bad entry.

    TOML reads an unquoted id such as `kings.end_turn` as nested tables, which are flattened here.
    """
    keys: dict[str, tuple[str, ...]] = {}
    for name, given in table.items():
        action = prefix + name
        if isinstance(given, dict):
            keys |= read_keys(given, faults, prefix=f"{action}.")
            continue
        try:
            keys[action] = _read_names(given, f"the key for {quote(action)}")
        except Unreadable as error:
            faults.append(str(error))
    return keys


READERS: Mapping[str, Callable[[object, str], object]] = {
    "theme": _read_name,
    "four_colour": read_flag,
    "pace": partial(read_word, allowed=PACES),
    "sort": partial(read_word, allowed=SORTS),
    "symbols": partial(read_word, allowed=SYMBOLS),
    "show_cursor": read_flag,
    "colour_depth": _read_colour_depth,
    "bell": read_flag,
    "assists": partial(read_word, allowed=ASSISTS),
    "buy_offers": partial(read_word, allowed=BUY_OFFERS),
    "keys": _read_table,
    "setup": _read_table,
    "guided": _read_names,
}
"""Each setting's reader, which takes the value in the file and its key, or raises Unreadable."""
