"""Reading and changing settings.toml."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from kcorner.core.errors import Unreadable
from kcorner.core.text import as_sentence
from kcorner.core.values import read_number
from kcorner.storage import paths
from kcorner.storage.files import BadToml, make_folder, names_in, why, write_atomic
from kcorner.storage.settings.values import READERS, Settings, read_keys, unread_keys
from kcorner.storage.tomlfile import (
    SMALL_FILE_LIMIT,
    Document,
    by_stem,
    few,
    plain_key,
    read_document,
)

FORMAT = 1
_NAME = "settings.toml"


def _found_name() -> str | None:
    """The file's name as it was saved, which may be `Settings.toml.txt`. Raises OSError."""
    try:
        names = names_in(paths.config_dir())
    except NotADirectoryError:
        return None
    return _NAME if _NAME in names else by_stem(names).get("settings")


def settings_path() -> Path:
    with suppress(OSError):
        return paths.config_dir() / (_found_name() or _NAME)
    return paths.config_dir() / _NAME


def _read() -> Document:
    """Raises BadToml."""
    try:
        name = _found_name()
    except OSError as error:
        raise BadToml(f"its folder can't be read ({why(error)})") from None
    return read_document(paths.config_dir() / name, SMALL_FILE_LIMIT) if name else Document({}, "")


def _read_format(table: Mapping[str, Any]) -> int:
    """Raises Unreadable."""
    given = next((value for key, value in table.items() if plain_key(key) == "format"), FORMAT)
    return read_number(given, "format", range(10**9))


def _is_newer(table: Mapping[str, Any]) -> bool:
    try:
        return _read_format(table) > FORMAT
    except Unreadable:
        return False


def load_settings() -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each thing in the file that couldn't be used."""
    try:
        table = _read().table
    except BadToml as error:
        return Settings(), [f"{_NAME} can't be read, so the defaults are used: {error}."]
    values: dict[str, Any] = {}
    unknown: dict[str, Any] = {}
    faults: list[str] = []
    clauses: list[str] = []
    for spelling, given in table.items():
        key = plain_key(spelling)
        try:
            if key in values:
                clauses.append(f"{key} is given twice. The first is used")
            elif key in READERS:
                values[key] = READERS[key](given, key)
            elif key == "format":
                _read_format(table)
            else:
                unknown[spelling] = given
        except Unreadable as error:
            faults.append(str(error))
    unread = unread_keys(unknown, values.get("keys", {}), values.get("setup", {}))
    if unread:
        from kcorner.storage.settings.unknown_keys import explain

        clauses = explain(unread) + clauses
    # A setting that fell under [keys] has been reported, and would be again as an unknown action.
    bound = {key: given for key, given in values.get("keys", {}).items() if key not in READERS}
    values["keys"] = read_keys(bound, faults)
    clauses += [f"{fault}. The default is used" for fault in faults]
    problems = [as_sentence(f"in {_NAME}, {clause}") for clause in clauses]
    if _is_newer(table):
        problems.insert(0, f"{_NAME} is in a newer format; upgrade kcorner to use all of it.")
    return Settings(**values), list(few(problems))


def _storable(value: Any) -> Any:
    """The value as TOML would give it back. TOML has no None, so that is left out."""
    if isinstance(value, Mapping):
        return {str(key): _storable(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_storable(item) for item in value if item is not None]
    return value


def save_settings(**changes: Any) -> None:
    """Change these settings in the file as it is now, and nothing else. Raises OSError."""
    from kcorner.storage.settings.editing import rewritten

    if unknown := changes.keys() - READERS.keys():
        raise TypeError(f"no such setting: {', '.join(sorted(unknown))}")
    try:
        before, text = _read()
    except BadToml as error:
        raise OSError(f"{_NAME} is left as it is, because {error}") from None
    if _is_newer(before):
        raise OSError(f"{_NAME} is left as it is, because it is in a newer format")
    replaced = {"format", *changes}
    kept = {key: value for key, value in before.items() if plain_key(key) not in replaced}
    after = {"format": FORMAT, **kept, **_storable(changes)}
    if after == before:
        return
    data = rewritten(text, before, after).encode(errors="replace")
    if len(data) > SMALL_FILE_LIMIT:
        raise OSError(f"{_NAME} would be too large")
    make_folder(paths.config_dir())
    write_atomic(settings_path(), data)
