"""A hosted table's remarks: lines of chat, and notices such as "Ann is away."."""

from collections import deque
from typing import NamedTuple

from kcorner.core.errors import Illegal
from kcorner.core.text import printable
from kcorner.live.seat import LONGEST_CHAT_LINE, Remark

_REMARKS_KEPT = 50
# A seat may send this many lines in any period of this many seconds.
_RATE_LINES = 5
_RATE_SECONDS = 10.0


class LogPosition(NamedTuple):
    """How far the game's own log has got, which is where a new remark goes."""

    hand: int  # The hand's number; 0 in the lobby.
    lines: int


class _Entry(NamedTuple):
    """A remark with both of its wordings."""

    number: int
    position: LogPosition
    text: str
    subject: int | None  # The seat that it is about, which reads `text_for_subject` instead.
    text_for_subject: str


class Chat:
    """The latest remarks, each with its place among the lines of the game's log."""

    def __init__(self) -> None:
        self._entries: list[_Entry] = []
        self._sent_at: dict[int, deque[float]] = {}  # For each seat, its latest lines' times.

    def add(
        self,
        position: LogPosition,
        text: str,
        subject: int | None = None,
        text_for_subject: str = "",
    ) -> None:
        """Add a remark. The seat that it is about, if any, reads `text_for_subject` instead."""
        self.rewind(position.lines)  # Taking a move back shortens the log.
        number = self._entries[-1].number + 1 if self._entries else 0
        self._entries.append(_Entry(number, position, text, subject, text_for_subject))
        del self._entries[:-_REMARKS_KEPT]

    def rewind(self, lines: int) -> None:
        """Move up any remark that lies beyond the end of a log that now has only so many lines."""
        for index, entry in enumerate(self._entries):
            if entry.position.lines > lines:
                position = LogPosition(entry.position.hand, lines)
                self._entries[index] = entry._replace(position=position)

    def accept_line(self, seat: int, text: str, now: float) -> str:
        """Count typed text against the seat's rate limit, and return it as one printable line.

        Raises Illegal if the seat has sent too many lines. An empty line isn't counted.
        """
        sent_at = self._sent_at.setdefault(seat, deque(maxlen=_RATE_LINES))
        if len(sent_at) == _RATE_LINES and now - sent_at[0] < _RATE_SECONDS:
            raise Illegal(f"the limit is {_RATE_LINES} lines in {_RATE_SECONDS:.0f} seconds")
        line = one_line(text[:LONGEST_CHAT_LINE])
        if line:
            sent_at.append(now)
        return line

    def remarks_for(self, viewer: int | None, hand: int) -> tuple[Remark, ...]:
        """Return the remarks as one seat reads them. Those of earlier hands open this one's log."""
        remarks = []
        for entry in self._entries:
            about_viewer = viewer is not None and viewer == entry.subject
            text = entry.text_for_subject if about_viewer else entry.text
            after = entry.position.lines if entry.position.hand == hand else 0
            remarks.append(Remark(entry.number, after, text))
        return tuple(remarks)


def one_line(text: str) -> str:
    """Return typed text with no control characters, and single spaces between its words."""
    return " ".join(printable(text).split())
