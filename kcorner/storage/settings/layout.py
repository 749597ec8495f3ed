"""Where each key of settings.toml belongs, for warning about those that are somewhere else."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from kcorner.games.catalog import GAMES, find_game
from kcorner.storage.settings.values import READERS
from kcorner.storage.tomlfile import Table, plain_key

_TOP_KEYS = ("format", *READERS)
_SETUP_KEYS = ("game", *GAMES)
_CHOICE_KEYS = ("preset", "rules", "players")
_PLAYER_KEYS = ("name", "level")
_FIXED_KEYS = {*_TOP_KEYS, *_SETUP_KEYS, *_CHOICE_KEYS, *_PLAYER_KEYS}


class _Unread(NamedTuple):
    """The keys that nothing reads in one table."""

    header: str  # Empty for the top of the file.
    keys: Table
    real_keys: Collection[str]  # Empty for a table whose keys are open-ended.


def _in_fixed_table(header: str, table: object, real_keys: Collection[str]) -> _Unread:
    """Return the unread keys of a table that takes only `real_keys`."""
    given = table if isinstance(table, dict) else {}
    unread = {key: value for key, value in given.items() if key not in real_keys}
    return _Unread(header, unread, real_keys)


def _in_open_table(header: str, table: object) -> _Unread:
    """Return the keys of other tables that are in a table of actions or of rules.

    The actions and rules themselves are checked by the code that knows them.
    """
    given = table if isinstance(table, dict) else {}
    misplaced = {key: value for key, value in given.items() if plain_key(key) in _FIXED_KEYS}
    return _Unread(header, misplaced, ())


def _unread_by_table(unknown: Table, keys: Table, setup: Mapping[str, object]) -> Iterator[_Unread]:
    yield _Unread("", unknown, _TOP_KEYS)
    # A game's name is in its right place at the start of an id, as in `kings.end_turn`.
    yield _in_open_table("[keys]", {key: value for key, value in keys.items() if key not in GAMES})
    yield _in_fixed_table("[setup]", setup, _SETUP_KEYS)
    for game in GAMES:
        choices = setup.get(game)
        if not isinstance(choices, dict):
            continue
        yield _in_fixed_table(f"[setup.{game}]", choices, _CHOICE_KEYS)
        yield _in_open_table(f"[setup.{game}.rules]", choices.get("rules"))
        players = choices.get("players")
        if isinstance(players, list):
            for player in players:
                yield _in_fixed_table(f"[[setup.{game}.players]]", player, _PLAYER_KEYS)


def explain_unknown_keys(unknown: Table, keys: Table, setup: Table) -> list[str]:
    """Return a clause for each key that looks like a mistake.

    `unknown` has the top-level keys that are no setting. `keys` and `setup` are whole tables.
    """
    tables = [table for table in _unread_by_table(unknown, keys, setup) if table.keys]
    if not tables:
        return []  # What follows imports both games, which costs start-up time.
    from kcorner.storage.tomlfile.unknown_keys import KeyHome, UnknownKeys

    rules: set[str] = set()
    for game in GAMES:
        rules.update(find_game(game).OPTIONS)
    homes = [
        KeyHome("at the top of the file, above any table", _TOP_KEYS),
        KeyHome("under [keys]", (), "[keys]", also_takes=lambda action: "." in action),
        KeyHome("under [setup]", _SETUP_KEYS, "[setup]"),
        KeyHome("under [setup.GAME]", _CHOICE_KEYS, "[setup.GAME]"),
        KeyHome("under [setup.GAME.rules]", rules, "[setup.GAME.rules]"),
        KeyHome("in one of the players of [setup.GAME]", _PLAYER_KEYS),
        KeyHome("in a theme's own file", ("base", "colours")),
    ]
    unknown_keys = UnknownKeys(homes)
    clauses = []
    for table in tables:
        same_kind = (home for home in homes if home.keys and home.keys == table.real_keys)
        here = next(same_kind, KeyHome(table.header, ()))
        under = f"under {table.header}, " if table.header else ""
        clauses += [under + clause for clause in unknown_keys.explain(table.keys, here)]
    return clauses
