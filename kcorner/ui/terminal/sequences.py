"""A terminal's control sequences, and the cutting of its input into whole ones.

Left to itself, Textual's parser types out a sequence that is unknown, garbled or late, and its
digits, letters and spaces are moves at a card table. The `Splitter` drops such a sequence whole.
"""

import os
import re
from codecs import getincrementaldecoder

ESCAPE = "\x1b"
PASTE_START = "\x1b[200~"
ENTER_ALTERNATE_SCREEN = "\x1b[?1049h"
LEAVE_ALTERNATE_SCREEN = "\x1b[?1049l"
SHOW_CURSOR = "\x1b[?25h"
HIDE_CURSOR = "\x1b[?25l"
REPORT_DRAGS = "\x1b[?1002h"
"""Asks for the mouse's movements, but only while one of its buttons is down."""
RESET_MODES = "\x1b[<99u\x1b[?1002l\x1b[?1003l\x1b[?1004l\x1b>\x1b[m"
"""Turns off what a dropped link may have left on: kitty's keys, more mouse reports, and so on."""

_ESC = ESCAPE.encode()
_PASTE_START = PASTE_START.encode()
_PASTE_END = b"\x1b[201~"
_LONG_WAIT = 3.0  # Seconds for the end of a paste, and for an O to follow its Esc.
_REST_OF_SEQUENCE = re.compile(rb"\[|O.")  # How a sequence goes on after its Esc.
_TOKEN = re.compile(
    rb"""
      (?P<text>[^\x1b]+)
    | \x1b\[200~(?P<paste>.*?)\x1b\[201~
      # The start of a paste or of any sequence, at the very end of the data.
    | (?P<unfinished>\x1b
        (?:\[200~.*|\[M[ -\xff]{0,2}|\[\[|\[[0-?]*|\[<[-\d;]*|\[\?[\d;]*\$|O[\d;]*)?\Z)
    | (?P<mouse>\x1b\[<[-\d;]*[Mm])
    | \x1b\[M(?P<old_mouse>[ -\xff]{3})
      # A key or a report, which begins with Esc and then [ or O.
    | (?P<whole>\x1b(?:\[[0-?]*(?:\[[A-E]|\$y?|[@-~])|O[\d;]*[@-~]))
      # A sequence that was cut short, or a terminal's answer to another program's query.
    | (?P<noise>\x1b(?:\[<[\d;]*-[-\d;]*|\[[0-?]*|O[\d;]*|[]P_][^\x07\x1b\r]*(?:\x07|\x1b\\)))
      # Esc, or Alt with a key.
    | (?P<escape>\x1b[!-~]?)
    """,
    re.VERBOSE | re.DOTALL,
)

# Some terminals follow a drag out of the window, and so report a column or a row below 1.
_BEFORE_FIRST_CELL = re.compile(rb"(?<=;)(?:-\d+|0)(?=[;Mm])")

# An old mouse report is three bytes, each 32 more than its value: the button, x and y.
_OLD_MOUSE_BIAS = 32
_BUTTON_AND_WHEEL_BITS = 0b100_0011
_RELEASED = 0b11


def _escape_wait() -> float:
    """Return the seconds before a lone Esc is taken for the key. ESCDELAY is in milliseconds."""
    given = os.environ.get("ESCDELAY", "")
    return int(given) / 1000 if re.fullmatch("[0-9]{1,4}", given) else 0.1


def _modern_mouse_report(old_report: bytes) -> str:
    """Convert the kind of report that tmux may send once reattached. Textual can't read those."""
    button, x, y = (byte - _OLD_MOUSE_BIAS for byte in old_report)
    if button & _BUTTON_AND_WHEEL_BITS == _RELEASED:
        return f"\x1b[<0;{x};{y}m"
    return f"\x1b[<{button};{x};{y}M"


class Splitter:
    """Cuts a terminal's bytes into pieces, each of which is plain text, a paste or one sequence.

    Give it bytes with `feed`. If no more come within `timeout`, call `give_up`.
    """

    def __init__(self) -> None:
        self._escape_wait = _escape_wait()
        self._pending = b""  # Once this is more than an Esc, it waits for its end however late.
        self._last_was_escape = False  # The last piece was an Esc that nothing followed in time.
        self._escape_is_recent = False  # That was less than `_LONG_WAIT` ago.
        self._drop_next_piece = False
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode

    @property
    def timeout(self) -> float | None:
        """The seconds to wait for more bytes before calling `give_up`, or None for ever."""
        if self._pending == _ESC:
            return self._escape_wait
        if self._escape_is_recent or self._pending.startswith(_PASTE_START):
            return _LONG_WAIT
        return None

    @property
    def pending(self) -> int:
        """The number of bytes that are waiting for the end of their paste or sequence."""
        return len(self._pending)

    def shorten_pending(self) -> None:
        """Drop the middle of a paste or a sequence that never ends."""
        self._pending = self._pending[:1000] + self._pending[-len(_PASTE_END) :]

    def feed(self, data: bytes) -> list[str]:
        """Return the pieces that these bytes finish."""
        if self._continues_last_escape(data):
            # A slow link split this sequence. Its Esc has already changed what the key would do,
            # so the rest does nothing.
            data = _ESC + data
            self._drop_next_piece = True
        data = self._pending + data
        self._pending = b""
        self._last_was_escape = False
        self._escape_is_recent = False
        pieces = [self._read(token) for token in _TOKEN.finditer(data)]
        return [piece for piece in pieces if piece]

    def give_up(self) -> list[str]:
        """Stop waiting, and return a pending paste as it stands, or a lone Esc as that key."""
        if self._pending.startswith(_PASTE_START):
            return self.feed(_PASTE_END)
        if self._pending != _ESC:
            self._escape_is_recent = False
            return []
        self._pending = b""
        self._last_was_escape = True
        self._escape_is_recent = True
        return [ESCAPE]

    def _continues_last_escape(self, data: bytes) -> bool:
        if not self._last_was_escape:
            return False
        if data == b"O":  # Long after the Esc, this is more likely to be the letter.
            return self._escape_is_recent
        return bool(_REST_OF_SEQUENCE.match(data))

    def _read(self, token: re.Match[bytes]) -> str:
        """Return the piece for a token, or "" if it is dropped or must wait for more bytes."""
        kind = token.lastgroup
        assert kind
        data = token[kind]
        if kind == "unfinished":
            self._pending = data
            return ""
        dropped = self._drop_next_piece
        self._drop_next_piece = False
        if kind == "paste":
            return (_PASTE_START + data.replace(_ESC, b"") + _PASTE_END).decode(errors="ignore")
        if dropped or kind == "noise":
            return ""
        if kind == "mouse":  # Textual would drop such a report, even that of the release.
            return _BEFORE_FIRST_CELL.sub(b"1", data).decode()
        if kind == "old_mouse":
            return _modern_mouse_report(data)
        return self._decode(data).replace("\r\n", "\r").replace("\n", "\r")
