"""Reading and changing settings.toml."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kcorner import paths
from kcorner.files import (
    SIZE_LIMIT,
    BadToml,
    decode,
    make_folder,
    parse_toml,
    read_bytes,
    write_atomic,
)
from kcorner.game import Unreadable
from kcorner.game.reading import near_miss, read_number
from kcorner.settings.values import READERS, Settings, read_keys
from kcorner.text import quote

FORMAT = 1
_NAME = "settings.toml"


def settings_path() -> Path:
    return paths.config_dir() / _NAME


def _plain(spelling: str) -> str:
    return spelling.strip().lower().replace("-", "_").replace("color", "colour")


def _read_text() -> str:
    """Raises BadToml."""
    path = settings_path()
    return decode(read_bytes(path)) if os.path.exists(path) else ""


def _is_newer(table: Mapping[str, Any]) -> bool:
    given = next((value for key, value in table.items() if _plain(key) == "format"), FORMAT)
    try:
        return read_number(given, "format", range(10**9)) > FORMAT
    except Unreadable:
        return False


def load_settings() -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each thing in the file that couldn't be used."""
    try:
        table = parse_toml(_read_text())
    except BadToml as error:
        return Settings(), [f"{_NAME} can't be read, so the defaults are used: {error}."]
    values: dict[str, Any] = {}
    faults: list[str] = []
    problems: list[str] = []
    for spelling, given in table.items():
        key = _plain(spelling)
        if key in values:
            problems.append(f"In {_NAME}, {key} is given twice. The first is used.")
        elif key in READERS:
            try:
                values[key] = READERS[key](given, key)
            except Unreadable as error:
                faults.append(str(error))
        elif key != "format" and (meant := near_miss(key, list(READERS))):
            problems.append(f"In {_NAME}, {quote(spelling)} is no setting; did you mean {meant}?")
    values["keys"] = read_keys(values.get("keys", {}), faults)
    problems += [f"In {_NAME}, {fault}. The default is used." for fault in faults]
    if _is_newer(table):
        problems.insert(0, f"{_NAME} is in a newer format; upgrade kcorner to use all of it.")
    return Settings(**values), problems


def _storable(value: Any) -> Any:
    """The value as TOML would give it back. TOML has no None, so that is left out."""
    if isinstance(value, Mapping):
        return {str(key): _storable(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_storable(item) for item in value if item is not None]
    return value


def save_settings(**changes: Any) -> None:
    """Change these settings in the file as it is now, and nothing else. Raises OSError."""
    from kcorner.settings.editing import rewritten

    if unknown := changes.keys() - READERS.keys():
        raise TypeError(f"no such setting: {', '.join(sorted(unknown))}")
    try:
        text = _read_text()
        before = parse_toml(text)
    except BadToml as error:
        raise OSError(f"{_NAME} is left as it is, because {error}") from None
    if _is_newer(before):
        raise OSError(f"{_NAME} is left as it is, because it is in a newer format")
    replaced = {"format", *changes}
    kept = {key: value for key, value in before.items() if _plain(key) not in replaced}
    after = {"format": FORMAT, **kept, **_storable(changes)}
    if after == before:
        return
    changed = [key for key in replaced if before.get(key) != after.get(key)]
    data = rewritten(text, after, changed).encode(errors="replace")
    if len(data) > SIZE_LIMIT:
        raise OSError(f"{_NAME} would be too large")
    make_folder(paths.config_dir())
    write_atomic(settings_path(), data)
