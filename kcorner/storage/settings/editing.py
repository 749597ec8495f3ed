"""Changing settings in the text of a file, so that its owner's comments and layout survive."""

from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item

from kcorner.storage.files import BadToml
from kcorner.storage.tomlfile import parse_toml, plain_key
from kcorner.storage.tomlfile.repair import mended


def _on_one_line(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _on_one_line(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_on_one_line, value))
        return array
    item: Item = tomlkit.item(value)
    return item


def _edit(
    table: MutableMapping[str, Any],
    before: Mapping[str, Any],
    after: Mapping[str, Any],
    written: Callable[[Any], Any],
) -> None:
    """Touch only what differs, since a value that is replaced loses the comments inside it."""
    remarks = {}
    for key in before.keys() - after.keys():
        if trivia := getattr(table[key], "trivia", None):
            remarks[plain_key(key)] = trivia.comment
        del table[key]
    for key, value in after.items():
        old = before.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            _edit(table[key], old, value, written)
        elif remarks.get(key):
            table[key] = _on_one_line(value).comment(remarks[key])
        elif old != value or type(old) is not type(value):
            table[key] = written(value)


def rewritten(text: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """The text of `after`: an edit of `text` where that comes out right, and otherwise afresh."""
    # Among dotted keys, tomlkit's header for a new table can take in the keys that follow it.
    for written in (lambda value: value, _on_one_line):
        with suppress(TOMLKitError, BadToml, ValueError):
            document = tomlkit.parse(mended(text))
            _edit(document, before, after, written)
            if parse_toml(edited := document.as_string()) == after:
                return edited
    import tomli_w

    return tomli_w.dumps(after)
