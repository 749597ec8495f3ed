"""One saved session, as a list shows it."""

import unicodedata
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from kcorner.core.text import count, listing

State = Literal["finished", "unfinished", "damaged", "unread"]


class HandResult(NamedTuple):
    """How one finished hand came out."""

    scores: tuple[int, ...]  # By seat.
    winner: int | None  # The seat that went out, if any did.
    seats: tuple[int, ...]  # The seats that were dealt in.
    stand_ins: tuple[int, ...] = ()  # The people's seats in which a bot made any move.


class Summary(NamedTuple):
    """What the history knows of one saved session. Seats count from 0. Any text is safe to show.

    A "damaged" one describes the good part of its file, if there is any. An "unread" one holds the
    place of a file that is still to be replayed.
    """

    id: str
    path: Path
    when: datetime  # Local time: when it began or, where that isn't known, was last changed.
    state: State
    problem: str = ""  # Why a "damaged" file can't be used.
    trouble: str = ""  # The kind of that problem, as in BadFile, such as "newer".
    game: str = ""
    preset: str = ""
    names: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    totals: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    length: int | None = None  # The session's number of hands, where the rules fix it.
    results: tuple[HandResult, ...] = ()
    lowest_wins: bool = False
    practice: bool = False
    daily: bool = False  # A daily deal that was rescued or copied.
    ladder: bool = False  # The same, for a match of the ladder.
    hosted: bool = False  # Whether another window is hosting it just now.
    recovered_from: str = ""  # The id of the game that it is a copy of.
    warnings: tuple[str, ...] = ()
    you: int | None = None  # The seat whose results are this player's.
    given_up_by: int | None = None  # That seat lost, and `winners` are the best of the others.
    club: str = ""  # The id of the club at which it was hosted.
    members: tuple[tuple[int, int], ...] = ()  # The seat and the member's id of each person.
    mostly_absent: tuple[int, ...] = ()  # The people who made under half of their seat's moves.
    ended: datetime | None = None  # When a club's game was finished.

    def placing(self, seat: int) -> tuple[bool, bool, int, int]:
        """Return a value that is greater for a seat that did better in a finished session.

        A winner is placed first, then whoever lasted longer before a knockout, then the better
        total. Whoever gave up is last.
        """
        hands_lasted = len([hand for hand in self.results if seat in hand.seats])
        stayed = seat != self.given_up_by
        total = -self.totals[seat] if self.lowest_wins else self.totals[seat]
        return stayed, seat in self.winners, hands_lasted, total

    def had_stand_in(self, seat: int | None) -> bool:
        """Return whether a bot made any move of a finished hand for the person in that seat."""
        return any(seat in result.stand_ins for result in self.results)

    @property
    def played(self) -> int:
        """The number of finished hands."""
        return len(self.results)

    @property
    def stand_in_note(self) -> str:
        """Words such as "a bot stood in for 2 of 5", or empty if none did."""
        hands = sum(1 for result in self.results if result.stand_ins)
        return f"a bot stood in for {hands} of {self.played}" if hands else ""

    @property
    def tag(self) -> str:
        """A word such as "practice" for a session that is no ordinary one, or else empty."""
        if self.hosted:
            return "hosted"
        if self.trouble:
            return self.trouble
        if self.practice:
            return "practice"
        if self.ladder:
            return "ladder"
        return "daily" if self.daily else ""

    @property
    def opponents(self) -> str:
        """The level of all the other seats, or "mixed"."""
        levels = {level for seat, level in enumerate(self.levels) if seat != self.you}
        if len(levels) > 1:
            return "mixed"
        return levels.pop() if levels else ""

    @property
    def outcome(self) -> str:
        """Who won, or how far it has got."""
        if self.state == "damaged":
            return self.problem
        if self.state == "unread":
            return "not read yet"
        if self.given_up_by is not None:
            return f"{self.names[self.given_up_by]} gave up"
        if self.winners:
            names = listing(self.names[seat] for seat in self.winners)
            return f"{names} {'tied' if len(self.winners) > 1 else 'won'}"
        if self.length:
            return f"{self.played} of {self.length} played"
        return f"{count(self.played, 'hand')} played"


def _folded(text: str) -> str:
    """Return the text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


def _searchable_text(summary: Summary) -> str:
    """Return everything but the state that a search looks at."""
    fields = [
        summary.id,
        f"{summary.when:%Y-%m-%d %H:%M %B %A}",
        summary.game,
        summary.preset,
        *summary.names,
        *summary.levels,
        summary.tag,
        summary.problem,
    ]
    if summary.given_up_by is not None:
        fields.append("gave up given up")
    if summary.winners and summary.you is not None:
        fields.append("won" if summary.you in summary.winners else "lost")
    return _folded(" ".join(fields))


def matches(summary: Summary, text: str) -> bool:
    """Return whether every word of a search is in the session, whatever its case and accents."""
    words = _folded(text).split()
    if not words:
        return True
    searchable = _searchable_text(summary)

    def is_found(word: str) -> bool:
        # The state is matched from its start, or "finished" would find "unfinished" too.
        if summary.state.startswith(word):
            return True
        return word != "finished" and word in searchable

    return all(is_found(word) for word in words)
