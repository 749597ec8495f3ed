"""Changing settings in the text of a file, so that its owner's comments and layout survive."""

from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from kcorner.files import BadToml
from kcorner.tomlfile import parse_toml, plain_key
from kcorner.tomlfile.slips import mended


def _edit(
    table: MutableMapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> None:
    """Touch only what differs, since a value that is replaced loses the comments inside it."""
    remarks = {}
    for key in before.keys() - after.keys():
        if trivia := getattr(table[key], "trivia", None):
            remarks[plain_key(key)] = trivia.comment
        del table[key]
    # Tables last: tomlkit can put a new plain key under the header of one that was just added.
    for key, value in sorted(after.items(), key=lambda pair: isinstance(pair[1], dict)):
        old = before.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            _edit(table[key], old, value)
        elif old != value or type(old) is not type(value):
            item = tomlkit.item(value) if remarks.get(key) else value
            table[key] = item.comment(remarks[key]) if remarks.get(key) else item


def rewritten(text: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """The text of `after`: an edit of `text` where that comes out right, and otherwise afresh."""
    with suppress(TOMLKitError, BadToml, ValueError):
        document = tomlkit.parse(mended(text))
        _edit(document, before, after)
        if parse_toml(edited := document.as_string()) == after:
            return edited
    import tomli_w

    return tomli_w.dumps(after)
