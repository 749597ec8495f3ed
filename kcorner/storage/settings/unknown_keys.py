"""Where each key of settings.toml belongs, for explaining those that are somewhere else."""

from collections.abc import Iterable

from kcorner.games.catalog import GAMES, find_game
from kcorner.storage.settings.values import CHOICE_KEYS, PLAYER_KEYS, READERS, SETUP_KEYS, Unread
from kcorner.storage.tomlfile.unknown_keys import KeyHome, UnknownKeys


def _places() -> list[KeyHome]:
    rules = {option for game in GAMES for option in find_game(game).OPTIONS}
    return [
        KeyHome("at the top of the file, above any table", ("format", *READERS)),
        KeyHome("under [keys]", (), "[keys]", also_takes=lambda action: "." in action),
        KeyHome("under [setup]", SETUP_KEYS, "[setup]"),
        KeyHome("under [setup.GAME]", CHOICE_KEYS, "[setup.GAME]"),
        KeyHome("under [setup.GAME.rules]", rules, "[setup.GAME.rules]"),
        KeyHome("in one of the players of [setup.GAME]", PLAYER_KEYS),
        KeyHome("in a theme's own file", ("base", "colours")),
    ]


def explain(tables: Iterable[Unread]) -> list[str]:
    """A clause for each key that looks like a mistake."""
    places = _places()
    strays = UnknownKeys(places)
    clauses = []
    for header, keys, real_keys in tables:
        here = next((p for p in places if real_keys and p.keys == real_keys), KeyHome(header, ()))
        under = f"under {header}, " if header else ""
        clauses += [under + clause for clause in strays.explain(keys, here)]
    return clauses
