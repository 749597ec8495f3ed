"""Changing settings in the text of a file, so that its owner's comments and layout survive."""

from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import cast

import tomli_w
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item

from kcorner.storage.files import UnreadableFile
from kcorner.storage.tomlfile import parse_toml, plain_key
from kcorner.storage.tomlfile.repair import repair_slips

_EditableTable = MutableMapping[str, object]
"""One of tomlkit's tables, which keep the comments and layout around their values."""


def _on_one_line(value: object) -> Item:
    """Return a value in the form that tomlkit writes on one line, with no table headers."""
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
    table: _EditableTable, before: Mapping[str, object], after: Mapping[str, object], inline: bool
) -> None:
    """Change a table that holds `before` to hold `after`, with new tables `inline` if asked.

    Only what differs is touched, since a value that is replaced loses the comments inside it.
    """
    orphaned_comments = {}  # A key that is respelt, as `PACE` is, keeps the comment on its line.
    for key in before.keys() - after.keys():
        if trivia := getattr(table[key], "trivia", None):
            orphaned_comments[plain_key(key)] = trivia.comment
        del table[key]
    for key, new in after.items():
        old = before.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            _edit(cast(_EditableTable, table[key]), old, new, inline)
        elif comment := orphaned_comments.get(key):
            table[key] = _on_one_line(new).comment(comment)
        elif old != new or type(old) is not type(new):  # In Python, 1 equals True.
            table[key] = _on_one_line(new) if inline else new


def rewrite(text: str, before: Mapping[str, object], after: Mapping[str, object]) -> str:
    """Return TOML that holds `after`, by editing `text`, which holds `before`.

    If no edit reads back right, the result is written afresh, without the comments.
    """
    # Among dotted keys, tomlkit's header for a new table can take in the keys that follow it.
    for inline in (False, True):
        with suppress(TOMLKitError, UnreadableFile, ValueError):
            document = tomlkit.parse(repair_slips(text))
            _edit(document, before, after, inline)
            edited = document.as_string()
            if parse_toml(edited) == after:
                return edited
    return tomli_w.dumps(after)
