"""Changing settings in the text of a file, so that its owner's comments and layout survive."""

import re
from collections.abc import Container, Mapping
from typing import Any

import tomli_w

from kcorner.files import BadToml, parse_toml


def _with_setting(text: str, key: str, value: Any) -> str:
    written = tomli_w.dumps({key: value})
    if isinstance(value, dict):
        # A table ends with its last key: comments after that belong to whatever comes next.
        table = rf"(?m)^\[+{key}[.\]].*\n(?:(?:(?:#.*)?\n)*(?:[^\[#\n].*\n))*\n?"
        return f"{re.sub(table, '', text).rstrip()}\n\n{written}".lstrip("\n")
    top, *tables = re.split(r"(?m)^(?=\[)", text, maxsplit=1)
    line = re.search(rf"(?m)^{key}[ \t]*=[ \t]*(?:\[[^\]]*\]|\"[^\"\n]*\"|[^\s#]+)", top)
    if line:
        top = top[: line.start()] + written.rstrip("\n") + top[line.end() :]
    else:
        keys = list(re.finditer(r"(?m)^[^#\s].*\n", top))
        end = keys[-1].end() if keys else 0
        top = top[:end] + written + top[end:]
    return "".join((top, *tables))


def rewritten(text: str, after: Mapping[str, Any], changed: Container[str]) -> str:
    """The text of `after`: an edit of `text` where that comes out right, and otherwise afresh."""
    text += "\n" * (text[-1:] not in ("", "\n"))
    for key, value in after.items():
        if key in changed:
            text = _with_setting(text, key, value)
    try:
        if parse_toml(text) == after:
            return text
    except BadToml:
        pass
    return tomli_w.dumps(after)
