"""Bytes from the terminal, as keys, clicks and pastes.

A sequence that is unknown, garbled or late is dropped whole. Textual's parser would type it out,
and its digits, letters and spaces are moves at a card table.
"""

import os
import re
from codecs import getincrementaldecoder
from typing import NamedTuple


class Click(NamedTuple):
    x: int
    y: int


class Paste(NamedTuple):
    text: str


Input = str | Click | Paste
"""A key is its character, or a name such as "left", "ctrl+q" or "wheel_up"."""

_SEQUENCE_WAIT = 3.0  # Seconds before the rest of a sequence is given up for lost.
_ESC, _PASTE_START, _PASTE_END = b"\x1b", b"\x1b[200~", b"\x1b[201~"

_TOKEN = re.compile(
    rb"""
      (?P<text>[^\x00-\x1f\x7f]+)
    | (?P<control>\r\n|[^\x1b])
    | \x1b\[200~(?P<paste>.*?)\x1b\[201~
    | (?P<unfinished>\x1b(?:\[200~.*|\[M.{0,2}|\[\[|\[[0-?]*|\[\?[\d;]*\$|O\d?)?\Z)
    | \x1b\[M(?P<old_mouse>...)
    | \x1b\[<(?P<mouse>\d{1,4};\d{1,4};\d{1,4})M
    | \x1b(?:\[|O(?=\d?[A-Z]))(?P<numbers>[0-?]*)(?P<final>\[[A-E]|\$y?|[@-~])
    | (?P<noise>\x1b\[[0-?]*|\x1b[]P_][^\x07\x1b\r]*(?:\x07|\x1b\\))
    | \x1b(?P<alt>[!-~])?
    """,
    re.VERBOSE | re.DOTALL,
)
_CONTROLS = {
    b"\r": "enter", b"\n": "enter", b"\r\n": "enter", b"\t": "tab",
    b"\x08": "backspace", b"\x7f": "backspace",
}  # fmt: skip
_NAMED = {
    "A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "shift+tab",
    "1~": "home", "2~": "insert", "3~": "delete", "4~": "end", "5~": "pageup", "6~": "pagedown",
    "7~": "home", "8~": "end", "P": "f1", "Q": "f2", "R": "f3", "S": "f4",
    **{f"[{letter}": f"f{n}" for n, letter in enumerate("ABCDE", 1)},  # The Linux console.
    **{f"{c}~": f"f{n}" for n, c in enumerate((*range(11, 16), *range(17, 22), 23, 24), 1)},
}  # fmt: skip
_MODIFIERS = {"": "", "1": "", "2": "shift+", "3": "alt+", "5": "ctrl+"}


def _named_key(numbers: str, final: str) -> list[Input]:
    code, _, modifier = numbers.partition(";")
    name = _NAMED.get(final if final != "~" and code in ("", "1") else code + final)
    return [_MODIFIERS[modifier] + name] if name and modifier in _MODIFIERS else []


def _mouse(button: int, column: int, row: int) -> list[Input]:
    button &= ~0b11100  # Whatever modifier keys were held.
    known: dict[int, Input] = {0: Click(column - 1, row - 1), 64: "wheel_up", 65: "wheel_down"}
    return [known[button]] if button in known else []


def _escape_wait() -> float:
    """Seconds before a lone Esc is taken for the key. ESCDELAY is in milliseconds, as in curses."""
    given = os.environ.get("ESCDELAY", "")
    return int(given) / 1000 if re.fullmatch("[0-9]{1,4}", given) else 0.1


class Keyboard:
    def __init__(self) -> None:
        self._escape_wait = _escape_wait()
        self._pending = b""
        self._escaped = False
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode

    @property
    def patience(self) -> float | None:
        """Seconds to wait for more bytes before calling `give_up`, or None for ever."""
        if self._pending == _ESC:
            return self._escape_wait
        return _SEQUENCE_WAIT if self._pending or self._escaped else None

    def feed(self, data: bytes) -> list[Input]:
        if self._escaped and data.startswith(b"["):
            data = _ESC + data  # That Esc was the start of a sequence that a slow link split.
        data, self._pending, self._escaped = self._pending + data, b"", False
        return [found for token in _TOKEN.finditer(data) for found in self._read(token)]

    def give_up(self) -> list[Input]:
        pending, self._pending = self._pending, b""
        self._escaped = pending == _ESC
        if pending.startswith(_PASTE_START):
            return self.feed(pending + _PASTE_END)
        return ["escape"] if self._escaped else []

    def _read(self, token: re.Match[bytes]) -> list[Input]:
        kind = token.lastgroup
        data = token[kind or 0]
        match kind:
            case "text":
                typed = filter(str.isprintable, self._decode(data))
                return ["space" if char == " " else char for char in typed]
            case "control" if data in _CONTROLS:
                return [_CONTROLS[data]]
            case "control" if 1 <= data[0] <= 26:
                return [f"ctrl+{chr(data[0] + 96)}"]
            case "paste":
                return [Paste(data.decode(errors="ignore"))]
            case "unfinished":
                self._pending = data
            case "old_mouse":
                return _mouse(*(byte - 32 for byte in data))
            case "mouse":
                return _mouse(*map(int, data.split(b";")))
            case "final" if token[0] == b"\x1bOM":
                return ["enter"]  # On the keypad.
            case "final":
                return _named_key(token["numbers"].decode(), data.decode())
            case "alt":
                return [f"alt+{data.decode()}"]
            case None:
                return ["escape"]
        return []
