"""What crosses the link, all of it JSON.

A browser sends objects with exactly the fields of `Hello` or `Tap`. It is sent patches.
"""

import json
from typing import NamedTuple, TypeVar, get_type_hints


class Hello(NamedTuple):
    """The first message."""

    code: str
    tab: str  # A random name that the browser's tab keeps, across reloads too.
    is_automatic: bool  # Whether the page came back by itself, with no tap on Join.
    bookmark: str  # Where the page last was, as its frame said.


class Tap(NamedTuple):
    """A tap, a submitted form or a drop. The times are in ms, by the browser's clock."""

    target: str  # The id of an element.
    source: str  # That of what was dragged to it, or "".
    text: str  # The value of a field, or a button's stamp.
    question: int  # That of the frame which was showing when the finger went down.
    asked_at: int  # When that question was first shown.
    at: int


class Malformed(Exception):
    """No page of ours would send that."""


_Message = TypeVar("_Message", Hello, Tap)
_FIELDS = {kind: get_type_hints(kind) for kind in (Hello, Tap)}
_LARGEST_NUMBER = 2**53  # JavaScript has no larger whole ones.


def read_message(kind: type[_Message], text: str) -> _Message:
    """Parse a message. Raises Malformed."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise Malformed from None
    if not isinstance(data, dict):
        raise Malformed
    if {field: type(value) for field, value in data.items()} != _FIELDS[kind]:
        raise Malformed
    if any(isinstance(value, int) and abs(value) > _LARGEST_NUMBER for value in data.values()):
        raise Malformed
    return kind(**data)


def patch_between(old: str, new: str) -> str:
    """Return the message that turns one frame into the next.

    It is a list, in which a string is a line, and [start, stop] is a slice of the old frame's.
    """
    old_lines = old.split("\n")
    found_at = {line: index for index, line in enumerate(old_lines)}
    patch: list[str | list[int]] = []
    for line in new.split("\n"):
        last = patch[-1] if patch else ""
        if isinstance(last, list) and old_lines[last[1] : last[1] + 1] == [line]:
            last[1] += 1
        elif line in found_at:
            patch.append([found_at[line], found_at[line] + 1])
        else:
            patch.append(line)
    return json.dumps(patch, ensure_ascii=False, separators=(",", ":"))
