"""Cutting a terminal's bytes into whole sequences, for Textual's parser to name.

Left to itself, that parser types out a sequence that is unknown, garbled or late, and its digits,
letters and spaces are moves at a card table. Here such a one is dropped whole.
"""

import os
import re
from codecs import getincrementaldecoder

_ESC = b"\x1b"
_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_LONG_WAIT = 3.0  # Seconds for the end of a paste, and for an O to follow its Esc.
_TAIL = re.compile(rb"\[|O.")
_TOKEN = re.compile(
    rb"""
      (?P<text>[^\x1b]+)
    | \x1b\[200~(?P<paste>.*?)\x1b\[201~
    | (?P<unfinished>\x1b(?:\[200~.*|\[M[ -\xff]{0,2}|\[\[|\[[0-?]*|\[\?[\d;]*\$|O[\d;]*)?\Z)
    | \x1b\[M(?P<old_mouse>[ -\xff]{3})
    | (?P<whole>\x1b(?:\[[0-?]*(?:\[[A-E]|\$y?|[@-~])|O[\d;]*[@-~]))
    | (?P<noise>\x1b(?:\[[0-?]*|O[\d;]*|[]P_][^\x07\x1b\r]*(?:\x07|\x1b\\)))
    | (?P<escape>\x1b[!-~]?)
    """,
    re.VERBOSE | re.DOTALL,
)


def _escape_wait() -> float:
    """Seconds before a lone Esc is taken for the key. ESCDELAY is in milliseconds, as in curses."""
    given = os.environ.get("ESCDELAY", "")
    return int(given) / 1000 if re.fullmatch("[0-9]{1,4}", given) else 0.1


class Splitter:
    """Each piece that it gives is plain text, a paste, or one sequence."""

    def __init__(self) -> None:
        self._escape_wait = _escape_wait()
        self._pending = b""  # Once it is more than an Esc, it waits for its end however late.
        self._escaped = self._just_escaped = False
        self._torn = False
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode

    @property
    def patience(self) -> float | None:
        """Seconds to wait for more bytes before calling `give_up`, or None for ever."""
        if self._pending == _ESC:
            return self._escape_wait
        return _LONG_WAIT if self._just_escaped or self._pending.startswith(_PASTE_START) else None

    @property
    def pending(self) -> int:
        return len(self._pending)

    def forget_most(self) -> None:
        """Of a paste or a sequence that never ends."""
        self._pending = self._pending[:1000] + self._pending[-len(_PASTE_END) :]

    def feed(self, data: bytes) -> list[str]:
        if self._escaped and (_TAIL.match(data) or (self._just_escaped and data == b"O")):
            # That Esc began a sequence that a slow link split. It has changed what the key
            # would do, so the rest does nothing.
            data = _ESC + data
            self._torn = True
        data = self._pending + data
        self._pending = b""
        self._escaped = self._just_escaped = False
        return list(filter(None, map(self._read, _TOKEN.finditer(data))))

    def give_up(self) -> list[str]:
        if self._pending.startswith(_PASTE_START):
            return self.feed(_PASTE_END)
        self._just_escaped = self._pending == _ESC
        if not self._just_escaped:
            return []
        self._pending = b""
        self._escaped = True
        return [_ESC.decode()]

    def _read(self, token: re.Match[bytes]) -> str:
        kind = token.lastgroup
        data = token[kind or 0]
        if kind == "unfinished":
            self._pending = data
            return ""
        torn = self._torn
        self._torn = False
        if kind == "paste":
            return (_PASTE_START + data.replace(_ESC, b"") + _PASTE_END).decode(errors="ignore")
        if torn or kind == "noise":
            return ""
        if kind == "old_mouse":  # As tmux may send, once reattached. Textual reads only new ones.
            button, x, y = (byte - 32 for byte in data)
            return f"\x1b[<0;{x};{y}m" if button & 67 == 3 else f"\x1b[<{button};{x};{y}M"
        return self._decode(data).replace("\r\n", "\r").replace("\n", "\r")
