"""Named rule sets: a preset with a family's house rules, as a file in the config folder."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from kcorner.core.errors import GameError, Unreadable
from kcorner.core.game import Game
from kcorner.core.options import LengthOf, PerSeat, Value, read_rules
from kcorner.core.text import NAME_LIMIT, as_sentence, printable, quote, shorten
from kcorner.games.catalog import GAMES, find_game
from kcorner.storage import paths
from kcorner.storage.files import BadToml, make_folder, names_in, why, write_atomic
from kcorner.storage.saves import BadFile, SaveFailed
from kcorner.storage.saves.formats import FORMAT, check_format
from kcorner.storage.saves.tables import split_keys
from kcorner.storage.tomlfile import (
    SMALL_FILE_LIMIT,
    SUFFIX,
    Table,
    by_stem,
    few,
    read_document,
    stem,
)

MOST_LISTED = 100
_KEYS = ("format", "game", "rules")
_NOT_IN_NAMES = r'[/\\:*?"<>|]'
_DEVICES = r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?"  # Windows has no such files.


class RuleSet(NamedTuple):
    """`changed` has only the options that differ from the preset's own."""

    name: str
    game: Game
    preset: str
    changed: Mapping[str, Value]
    warnings: tuple[str, ...] = ()

    @property
    def given(self) -> dict[str, Value]:
        return {"preset": self.preset, **self.changed}


def rules_dir() -> Path:
    return paths.config_dir() / "rules"


def saved_paths() -> dict[str, Path]:
    """By lower-case name. Raises BadFile if the folder can't be read."""
    folder = rules_dir()
    try:
        return {name: folder / file for name, file in by_stem(names_in(folder)).items()}
    except OSError as error:
        raise BadFile(folder, f"the folder can't be read ({why(error)})") from None


def path_of(name: str) -> Path | None:
    return saved_paths().get(name.strip().lower())


def _strays(unread: Table, games: list[Game]) -> Iterator[str]:
    if unread:
        from kcorner.storage.tomlfile.unknown_keys import KeyHome, UnknownKeys

        top = KeyHome("at the top of the file, above [rules]", _KEYS)
        options = ["preset", *(key for game in games for key in game.OPTIONS)]
        yield from UnknownKeys([top, KeyHome("under [rules]", options, "[rules]")]).explain(
            unread, top
        )


def _read(name: str, table: Table) -> RuleSet:
    known, unread = split_keys(table, _KEYS)
    for key in _KEYS:
        if key not in known:
            clauses = [f"this is not a rule set: {'[rules]' if key == 'rules' else key} is missing"]
            clauses += list(_strays(unread, list(map(find_game, GAMES))))[:1]
            raise Unreadable("; ".join(clauses))
        if key == "format":
            check_format(known[key])
    game = find_game(known["game"])
    if not isinstance(known["rules"], dict):
        raise Unreadable("[rules] must be a table")
    try:
        preset, read = read_rules(game.PRESETS, game.OPTIONS, known["rules"])
    except GameError as error:
        raise Unreadable(f"[rules]: {error}") from None
    defaults = game.PRESETS[preset].defaults
    changed = {key: value for key, value in read.items() if value != defaults[key]}
    warnings = few(map(as_sentence, _strays(unread, [game])))
    return RuleSet(name, game, preset, changed, warnings)


def load_set(path: Path) -> RuleSet:
    """Raises BadFile."""
    try:
        table = read_document(path, SMALL_FILE_LIMIT).table
        return _read(shorten(printable(stem(path.name)), NAME_LIMIT), table)
    except (BadToml, GameError) as error:
        raise BadFile(path, str(error)) from None


def saved_sets() -> tuple[list[RuleSet], list[str]]:
    """Those that open, by name, and a sentence for each thing that couldn't be used."""
    sets = []
    problems = []
    try:
        found = list(saved_paths().values())
    except BadFile as error:
        return [], [as_sentence(f"no rule sets are offered: {error.reason}")]
    for path in found[:MOST_LISTED]:
        file = f"rules/{printable(path.name)}"
        try:
            sets.append(load_set(path))
            problems += [f"{file}: {warning}" for warning in sets[-1].warnings]
        except BadFile as error:
            problems.append(f"{file} is not offered: {error.reason}.")
    if len(found) > MOST_LISTED:
        problems.append(f"Only the first {MOST_LISTED} rule sets are offered.")
    return sets, problems


def check_name(name: str) -> None:
    """Raises SaveFailed unless the name can be a file's on any system, and be given to --rules."""
    if not name:
        raise SaveFailed("a rule set needs a name")
    if len(name) > NAME_LIMIT:
        raise SaveFailed(f"a name can have at most {NAME_LIMIT} characters")
    if bad := re.search(_NOT_IN_NAMES, name):
        raise SaveFailed(f"a name can't have {quote(bad[0])} in it")
    if not name.isprintable() or name[0] in ".-" or re.fullmatch(_DEVICES, name):
        raise SaveFailed(f"{quote(name)} can't be the name of a file")
    for game in map(find_game, GAMES):
        if name.lower() in game.PRESETS:
            raise SaveFailed(f"{name.lower()} is a preset of {game.TITLE}; choose another name")


def dumps(rules: RuleSet) -> str:
    """Every option is written out, but for those that follow the table or the contracts."""
    import tomli_w

    defaults = rules.game.PRESETS[rules.preset].defaults
    table = {
        key: value
        for key, value in {**defaults, **rules.changed}.items()
        if not isinstance(value, PerSeat | LengthOf)
    }
    top = {"format": FORMAT, "game": rules.game.KEY}
    return tomli_w.dumps({**top, "rules": {"preset": rules.preset, **table}})


def save_set(rules: RuleSet, replace: bool = False) -> Path:
    """Raises SaveFailed, and for a name that is taken unless it is to `replace` that set."""
    check_name(rules.name)
    try:
        taken = path_of(rules.name)
        if taken and not replace:
            raise SaveFailed(f"there is a rule set called {quote(rules.name)} already")
        path = taken or rules_dir() / f"{rules.name}{SUFFIX}"
        make_folder(path.parent)
        write_atomic(path, dumps(rules).encode(), overwrite=bool(taken))
    except BadFile as error:
        raise SaveFailed(error.reason) from None
    except OSError as error:
        raise SaveFailed(why(error)) from None
    return path
