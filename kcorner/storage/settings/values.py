"""The settings, and how each is read."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from kcorner.core.errors import Unreadable
from kcorner.core.text import quote
from kcorner.core.values import read_flag, read_word
from kcorner.games.catalog import GAMES
from kcorner.storage.tomlfile import plain_key

PACES = ("slow", "normal", "fast", "instant")
SORTS = ("rank", "suit")
COLOUR_DEPTHS = ("auto", "truecolor", "256", "16", "none")
SYMBOLS = ("auto", "unicode", "ascii")
ASSISTS = ("all", "none")
BUY_OFFERS = ("helpful", "all")


@dataclass(frozen=True)
class Settings:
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
    setup: Mapping[str, Any] = field(default_factory=dict)  # The set-up screen's last choices.
    guided: tuple[str, ...] = ()  # The games whose guide has been offered.


def _read_name(given: object, what: str) -> str:
    if not isinstance(given, str) or not given.strip() or not given.strip().isprintable():
        raise Unreadable(f"{what} must be a name in quotes")
    return given.strip()


def _read_names(given: object, what: str) -> tuple[str, ...]:
    """A list of names, or one string of them with commas between."""
    if isinstance(given, str) and given.strip() != ",":
        given = given.split(",")
    names = given if isinstance(given, list) else [given]
    return tuple(_read_name(str(name) if type(name) is int else name, what) for name in names)


def _read_table(given: object, what: str) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise Unreadable(f"{what} must be a table")
    return given


def read_keys(table: Mapping[str, Any], faults: list[str], prefix: str = "") -> dict[str, Any]:
    """Each action's keys. A bad one spoils only itself, and an id may have dots in it."""
    keys: dict[str, Any] = {}
    for action, given in table.items():
        if isinstance(given, dict):
            keys |= read_keys(given, faults, f"{prefix}{action}.")
            continue
        try:
            keys[prefix + action] = _read_names(given, f"the key for {quote(prefix + action)}")
        except Unreadable as error:
            faults.append(str(error))
    return keys


READERS: Mapping[str, Callable[[object, str], Any]] = {
    "theme": _read_name,
    "four_colour": read_flag,
    "pace": partial(read_word, allowed=PACES),
    "sort": partial(read_word, allowed=SORTS),
    "symbols": partial(read_word, allowed=SYMBOLS),
    "show_cursor": read_flag,
    "colour_depth": lambda given, what: read_word(str(given), what, COLOUR_DEPTHS),
    "bell": read_flag,
    "assists": partial(read_word, allowed=ASSISTS),
    "buy_offers": partial(read_word, allowed=BUY_OFFERS),
    "keys": _read_table,
    "setup": _read_table,
    "guided": _read_names,
}

SETUP_KEYS = ("game", *GAMES)
CHOICE_KEYS = ("preset", "rules", "players")
PLAYER_KEYS = ("name", "level")
_FIXED_KEYS = {"format", *READERS, *SETUP_KEYS, *CHOICE_KEYS, *PLAYER_KEYS}


class Unread(NamedTuple):
    """The keys that nothing reads in one table."""

    header: str  # Empty for the top of the file.
    keys: Mapping[str, object]
    real_keys: Collection[str]


def unread_keys(
    unknown: Mapping[str, object], keys: Mapping[str, object], setup: Mapping[str, object]
) -> list[Unread]:
    """Actions and rules are left to those who know them, unless they are keys from elsewhere."""

    def closed(header: str, table: object, real: Collection[str]) -> Unread:
        given = table if isinstance(table, Mapping) else {}
        return Unread(header, {key: given[key] for key in given if key not in real}, real)

    def open_ended(header: str, table: object) -> Unread:
        given = table if isinstance(table, Mapping) else {}
        strays = {key: given[key] for key in given if plain_key(key) in _FIXED_KEYS}
        return Unread(header, strays, ())

    actions = {key: given for key, given in keys.items() if key not in GAMES}  # As in kings.draw.
    found = [
        Unread("", unknown, ("format", *READERS)),
        open_ended("[keys]", actions),
        closed("[setup]", setup, SETUP_KEYS),
    ]
    for game in GAMES:
        if isinstance(choice := setup.get(game), dict):
            players = choice.get("players")
            found.append(closed(f"[setup.{game}]", choice, CHOICE_KEYS))
            found.append(open_ended(f"[setup.{game}.rules]", choice.get("rules")))
            for player in players if isinstance(players, list) else ():
                found.append(closed(f"[[setup.{game}.players]]", player, PLAYER_KEYS))
    return [unread for unread in found if unread.keys]
