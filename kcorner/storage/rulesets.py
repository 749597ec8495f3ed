"""Named rule sets: a preset with a family's house rules, as a file in the config folder."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from kcorner.core.errors import GameError, Unreadable
from kcorner.core.game import Game
from kcorner.core.options import LengthOf, PerSeat, Value, read_rules
from kcorner.core.text import NAME_LIMIT, as_sentence, printable, quote, shorten
from kcorner.games.catalog import GAMES, find_game
from kcorner.games.rule_names import with_rule_hint
from kcorner.storage import paths
from kcorner.storage.files import (
    UnreadableFile,
    failure_reason,
    make_folder,
    names_in,
    write_atomic,
)
from kcorner.storage.saves import BadFile, SaveFailed
from kcorner.storage.saves.formats import FORMAT, check_format
from kcorner.storage.saves.tables import split_keys
from kcorner.storage.tomlfile import (
    SMALL_FILE_LIMIT,
    SUFFIX,
    Table,
    by_stem,
    cap_warnings,
    read_document,
    stem,
)

MOST_LISTED = 100
_KEYS = ("format", "game", "rules")
_NOT_IN_NAMES = r'[/\\:*?"<>|]'
_DEVICES = r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?"  # Windows has no such files.


class RuleSet(NamedTuple):
    """A named preset with changes. `changed` has only the options that differ from the preset's."""

    name: str
    game: Game
    preset: str
    changed: Mapping[str, Value]
    warnings: tuple[str, ...] = ()

    @property
    def given(self) -> dict[str, Value]:
        """The rules in the form that `Record.new` takes."""
        return {"preset": self.preset, **self.changed}


def rules_dir() -> Path:
    return paths.config_dir() / "rules"


def saved_paths() -> dict[str, Path]:
    """Return each rule set's file by lower-case name. Raises BadFile for an unreadable folder."""
    folder = rules_dir()
    try:
        return {name: folder / file for name, file in by_stem(names_in(folder)).items()}
    except OSError as error:
        raise BadFile(folder, f"the folder can't be read ({failure_reason(error)})") from None


def path_of(name: str) -> Path | None:
    """Return the file of the rule set that has a name, in any letter case. Raises BadFile."""
    return saved_paths().get(name.strip().lower())


def _explain_unknown_keys(unknown: Table, games: list[Game]) -> list[str]:
    """Return a clause for each unknown top-level key that looks like a mistake."""
    if not unknown:
        return []
    from kcorner.storage.tomlfile.unknown_keys import KeyHome, UnknownKeys

    options = ["preset"]
    for game in games:
        options += game.OPTIONS
    top = KeyHome("at the top of the file, above [rules]", _KEYS)
    rules = KeyHome("under [rules]", options, "[rules]")
    return list(UnknownKeys([top, rules]).explain(unknown, top))


def _missing_key(name: str, unknown: Table) -> Unreadable:
    """Return the error for a file that lacks a key, with a hint at where that key may be."""
    hints = _explain_unknown_keys(unknown, [find_game(key) for key in GAMES])
    return Unreadable("; ".join([f"this is not a rule set: {name} is missing", *hints[:1]]))


def _read_rule_set(name: str, table: Table) -> RuleSet:
    """Return the rule set that a file's values describe. Raises GameError."""
    known, unknown = split_keys(table, _KEYS)
    if "format" not in known:
        raise _missing_key("format", unknown)
    check_format(known["format"])  # A newer format may have other keys, so this comes first.
    if "game" not in known:
        raise _missing_key("game", unknown)
    if "rules" not in known:
        raise _missing_key("[rules]", unknown)
    game = find_game(known["game"])
    if not isinstance(known["rules"], dict):
        raise Unreadable("[rules] must be a table")
    try:
        preset, options = read_rules(game.PRESETS, game.OPTIONS, known["rules"])
    except GameError as error:
        raise Unreadable(f"[rules]: {with_rule_hint(error, game)}") from None
    defaults = game.PRESETS[preset].defaults
    changed = {key: value for key, value in options.items() if value != defaults[key]}
    warnings = cap_warnings(map(as_sentence, _explain_unknown_keys(unknown, [game])))
    return RuleSet(name, game, preset, changed, warnings)


def load_set(path: Path) -> RuleSet:
    """Read a rule set, which is named after its file. Raises BadFile."""
    name = shorten(printable(stem(path.name)), NAME_LIMIT)
    try:
        return _read_rule_set(name, read_document(path, SMALL_FILE_LIMIT).table)
    except (UnreadableFile, GameError) as error:
        raise BadFile(path, str(error)) from None


def saved_sets() -> tuple[list[RuleSet], list[str]]:
    """Return the rule sets that open, in order of name, and a sentence for each problem met."""
    try:
        files = list(saved_paths().values())
    except BadFile as error:
        return [], [as_sentence(f"no rule sets are offered: {error.reason}")]
    rule_sets = []
    problems = []
    for path in files[:MOST_LISTED]:
        label = f"rules/{printable(path.name)}"
        try:
            rule_set = load_set(path)
        except BadFile as error:
            problems.append(f"{label} is not offered: {error.reason}.")
            continue
        rule_sets.append(rule_set)
        problems += [f"{label}: {warning}" for warning in rule_set.warnings]
    if len(files) > MOST_LISTED:
        problems.append(f"Only the first {MOST_LISTED} rule sets are offered.")
    return rule_sets, problems


def check_name(name: str) -> None:
    """Raise SaveFailed unless the name can be a file's on any system, and be given to --rules."""
    if not name:
        raise SaveFailed("a rule set needs a name")
    if len(name) > NAME_LIMIT:
        raise SaveFailed(f"a name can have at most {NAME_LIMIT} characters")
    if forbidden := re.search(_NOT_IN_NAMES, name):
        raise SaveFailed(f"a name can't have {quote(forbidden.group())} in it")
    if not name.isprintable() or name.startswith((".", "-")) or re.fullmatch(_DEVICES, name):
        raise SaveFailed(f"{quote(name)} can't be the name of a file")
    for game in map(find_game, GAMES):
        if name.lower() in game.PRESETS:
            raise SaveFailed(f"{name.lower()} is a preset of {game.TITLE}; choose another name")


def dumps(rules: RuleSet) -> str:
    """Return the text of a rule set's file.

    Every option is written out, but for a default that follows the number of players or contracts.
    """
    import tomli_w  # Only here: it costs start-up time.

    options = {"preset": rules.preset, **rules.game.PRESETS[rules.preset].defaults, **rules.changed}
    fixed = {
        key: value for key, value in options.items() if not isinstance(value, PerSeat | LengthOf)
    }
    return tomli_w.dumps({"format": FORMAT, "game": rules.game.KEY, "rules": fixed})


def save_set(rules: RuleSet, replace: bool = False) -> Path:
    """Write a rule set and return its file. Raises SaveFailed.

    A name that is taken is refused, unless the caller asks to `replace` that set.
    """
    check_name(rules.name)
    try:
        existing = path_of(rules.name)
        if existing and not replace:
            raise SaveFailed(f"there is a rule set called {quote(rules.name)} already")
        path = existing or rules_dir() / f"{rules.name}{SUFFIX}"
        make_folder(path.parent)
        write_atomic(path, dumps(rules).encode(), overwrite=existing is not None)
    except BadFile as error:
        raise SaveFailed(error.reason) from None
    except OSError as error:
        raise SaveFailed(failure_reason(error)) from None
    return path
