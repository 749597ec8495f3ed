"""Reading and changing settings.toml."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from kcorner.core.errors import Unreadable
from kcorner.core.text import as_sentence
from kcorner.core.values import read_number
from kcorner.storage import paths
from kcorner.storage.files import (
    UnreadableFile,
    failure_reason,
    make_folder,
    names_in,
    write_atomic,
)
from kcorner.storage.settings.layout import explain_unknown_keys
from kcorner.storage.settings.values import READERS, Settings, read_keys
from kcorner.storage.tomlfile import (
    SMALL_FILE_LIMIT,
    Document,
    Table,
    by_stem,
    cap_warnings,
    plain_key,
    read_document,
)

FORMAT = 1
_NAME = "settings.toml"


def _name_on_disk() -> str | None:
    """Return the file's name as it was saved, which may be `Settings.toml.txt`. Raises OSError."""
    try:
        names = names_in(paths.config_dir())
    except NotADirectoryError:
        return None
    return _NAME if _NAME in names else by_stem(names).get("settings")


def settings_path() -> Path:
    """Return where the settings are, or else where they will be written."""
    name = None
    with suppress(OSError):
        name = _name_on_disk()
    return paths.config_dir() / (name or _NAME)


def _read_file() -> Document:
    """Return the settings file, which is empty if there is none. Raises UnreadableFile."""
    try:
        name = _name_on_disk()
    except OSError as error:
        raise UnreadableFile(f"its folder can't be read ({failure_reason(error)})") from None
    if name is None:
        return Document({}, "")
    return read_document(paths.config_dir() / name, SMALL_FILE_LIMIT)


def _read_format(table: Table) -> int:
    """Return the number of the file's format, which may be left out. Raises Unreadable."""
    for key, given in table.items():
        if plain_key(key) == "format":
            return read_number(given, "format", range(10**9))
    return FORMAT


def _is_newer(table: Table) -> bool:
    try:
        return _read_format(table) > FORMAT
    except Unreadable:
        return False


def _read_settings(table: Table) -> tuple[Settings, list[str]]:
    """Return the settings in a file's values, and a clause for each that couldn't be used."""
    values: dict[str, Any] = {}  # Each has the type of the field that it is named for.
    unknown: Table = {}
    repeats: list[str] = []
    faults: list[str] = []
    for spelling, given in table.items():
        key = plain_key(spelling)
        try:
            if key in values:
                repeats.append(f"{key} is given twice. The first is used")
            elif key in READERS:
                values[key] = READERS[key](given, key)
            elif key == "format":
                _read_format(table)
            else:
                unknown[spelling] = given
        except Unreadable as error:
            faults.append(str(error))
    keys_table = values.get("keys", {})
    misplaced = explain_unknown_keys(unknown, keys_table, values.get("setup", {}))
    # A setting that fell under [keys] has been reported, and would be again as an unknown action.
    bindings = {key: given for key, given in keys_table.items() if key not in READERS}
    values["keys"] = read_keys(bindings, faults)
    defaulted = [f"{fault}. The default is used" for fault in faults]
    return Settings(**values), [*misplaced, *repeats, *defaulted]


def load_settings() -> tuple[Settings, list[str]]:
    """Return the settings, and a sentence for each thing in the file that couldn't be used."""
    try:
        table = _read_file().table
    except UnreadableFile as error:
        return Settings(), [f"{_NAME} can't be read, so the defaults are used: {error}."]
    settings, clauses = _read_settings(table)
    problems = [as_sentence(f"in {_NAME}, {clause}") for clause in clauses]
    if _is_newer(table):
        problems.insert(0, f"{_NAME} is in a newer format; upgrade kcorner to use all of it.")
    return settings, list(cap_warnings(problems))


def _as_toml_table(table: Mapping[str, object]) -> Table:
    """Return a table as TOML would give it back. TOML has no None, so that is left out."""
    return {str(key): _as_toml_value(value) for key, value in table.items() if value is not None}


def _as_toml_value(value: object) -> object:
    if isinstance(value, Mapping):
        return _as_toml_table(value)
    if isinstance(value, list | tuple):
        return [_as_toml_value(item) for item in value if item is not None]
    return value


def save_settings(**changes: object) -> None:
    """Change these settings in the file as it is now, and nothing else. Raises OSError."""
    from kcorner.storage.settings.editing import rewrite  # Only here: it costs start-up time.

    if unknown := changes.keys() - READERS.keys():
        raise TypeError(f"no such setting: {', '.join(sorted(unknown))}")
    try:
        before, text = _read_file()
    except UnreadableFile as error:
        raise OSError(f"{_NAME} is left as it is, because {error}") from None
    if _is_newer(before):
        raise OSError(f"{_NAME} is left as it is, because it is in a newer format")
    replaced = {"format", *changes}
    unchanged = {key: value for key, value in before.items() if plain_key(key) not in replaced}
    after = {"format": FORMAT, **unchanged, **_as_toml_table(changes)}
    if after == before:
        return
    data = rewrite(text, before, after).encode(errors="replace")
    if len(data) > SMALL_FILE_LIMIT:
        raise OSError(f"{_NAME} would be too large")
    make_folder(paths.config_dir())
    write_atomic(settings_path(), data)
