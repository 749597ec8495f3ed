"""An open club's remarks: lines of chat, and notices such as "Ann is away."."""

from collections import deque
from typing import NamedTuple

from kcorner.clubs.club import Member
from kcorner.clubs.names import one_line
from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.core.text import listing, with_verb
from kcorner.live.seat import LONGEST_CHAT_LINE, Remark

_REMARKS_KEPT = 50
# A member may send this many lines in any period of this many seconds.
_RATE_LINES = 5
_RATE_SECONDS = 10.0


class LogPosition(NamedTuple):
    """How far the game's own log has got, which is where a new remark goes."""

    hand: int  # The hand's number; 0 in the lobby.
    lines: int


class Wording(NamedTuple):
    """A remark as others read it, and as the member whom it is about does."""

    text: str
    subject: int | None = None
    text_for_subject: str = ""
    is_chat: bool = False


def about(member: Member, verb: str, rest: str) -> Wording:
    """Word a sentence about a member: "Ann is here." for others, and "You are here." for Ann."""
    for_others = f"{with_verb(member.shown_name, verb)} {rest}."
    return Wording(for_others, member.id, f"{with_verb('You', verb)} {rest}.")


def naming(member: Member, sentence: str) -> Wording:
    """Word a sentence that has the member's name, or "you", in place of its {}."""
    return Wording(sentence.format(member.shown_name), member.id, sentence.format("you"))


def outcome_of(finished: Record) -> Wording:
    winners = [finished.names[seat] for seat in finished.winners]
    outcome = with_verb(winners[0], "win") if len(winners) == 1 else f"{listing(winners)} tie"
    return Wording(f"{finished.game.TITLE} is over: {outcome}.")


class _Entry(NamedTuple):
    number: int
    position: LogPosition
    wording: Wording


class Chat:
    """The latest remarks, each with its place among the lines of the game's log."""

    def __init__(self) -> None:
        self._entries: list[_Entry] = []
        self._sent_at: dict[int, deque[float]] = {}  # For each member, their latest lines' times.

    def add(self, position: LogPosition, wording: Wording) -> None:
        self.rewind(position.lines)  # Taking a move back shortens the log.
        number = self._entries[-1].number + 1 if self._entries else 0
        self._entries.append(_Entry(number, position, wording))
        del self._entries[:-_REMARKS_KEPT]

    def rewind(self, lines: int) -> None:
        """Move up any remark that lies beyond the end of a log that now has only so many lines."""
        for index, entry in enumerate(self._entries):
            if entry.position.lines > lines:
                position = LogPosition(entry.position.hand, lines)
                self._entries[index] = entry._replace(position=position)

    def accept_line(self, member: Member, text: str, now: float) -> Wording | None:
        """Count typed text against the member's rate limit, and word it as one printable line.

        Raises Illegal if they have sent too many lines. An empty line is None, and isn't counted.
        """
        sent_at = self._sent_at.setdefault(member.id, deque(maxlen=_RATE_LINES))
        if len(sent_at) == _RATE_LINES and now - sent_at[0] < _RATE_SECONDS:
            raise Illegal(f"the limit is {_RATE_LINES} lines in {_RATE_SECONDS:.0f} seconds")
        line = one_line(text[:LONGEST_CHAT_LINE])
        if not line:
            return None
        sent_at.append(now)
        return Wording(f"{member.shown_name}: “{line}”", member.id, f"You: “{line}”", is_chat=True)

    def remarks_for(self, viewer: int | None, hand: int = 0) -> tuple[Remark, ...]:
        """Return the remarks as a member reads them. Those of earlier hands open this one's log."""
        remarks = []
        for number, position, wording in self._entries:
            about_viewer = viewer is not None and viewer == wording.subject
            text = wording.text_for_subject if about_viewer else wording.text
            after = position.lines if position.hand == hand else 0
            remarks.append(Remark(number, after, text, wording.is_chat, about_viewer))
        return tuple(remarks)
