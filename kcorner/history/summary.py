"""One saved session, as a list shows it."""

import unicodedata
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from kcorner.core.text import count, listing

State = Literal["finished", "unfinished", "damaged", "unread"]


class HandResult(NamedTuple):
    scores: tuple[int, ...]
    winner: int | None
    seats: tuple[int, ...]  # Those dealt in.


class Summary(NamedTuple):
    """Seats count from 0, and all text is safe to show. A damaged file has any good part.

    An "unread" one holds the place of a file that is still to be replayed.
    """

    id: str
    path: Path
    when: datetime  # Local time: when it began or, where that isn't known, was last changed.
    state: State
    problem: str = ""
    trouble: str = ""  # Of one whose state is "damaged", which may only be newer or unreadable.
    game: str = ""
    preset: str = ""
    names: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    totals: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    length: int | None = None
    results: tuple[HandResult, ...] = ()
    lowest_wins: bool = False
    practice: bool = False
    daily: bool = False  # A daily deal that was rescued or copied.
    hosted: bool = False  # Just now, by another window.
    recovered_from: str = ""
    warnings: tuple[str, ...] = ()
    you: int | None = None  # The seat whose results are this player's.

    @property
    def played(self) -> int:
        return len(self.results)

    @property
    def tag(self) -> str:
        """A word for a session that is no ordinary one."""
        if self.hosted:
            return "hosted"
        if self.trouble:
            return self.trouble
        if self.practice:
            return "practice"
        return "daily" if self.daily else ""

    @property
    def opponents(self) -> str:
        """The level of all the other seats, or "mixed"."""
        you = self.you
        levels = {level for seat, level in enumerate(self.levels) if seat != you}
        return "mixed" if len(levels) > 1 else next(iter(levels), "")

    @property
    def outcome(self) -> str:
        """Who won, or how far it has got."""
        if self.state == "damaged":
            return self.problem
        if self.state == "unread":
            return "not read yet"
        if self.winners:
            names = listing(self.names[seat] for seat in self.winners)
            return f"{names} {'tied' if len(self.winners) > 1 else 'won'}"
        if self.length:
            return f"{self.played} of {self.length} played"
        return f"{count(self.played, 'hand')} played"


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


def matches(summary: Summary, text: str) -> bool:
    """Whether every word of a search is in the session, whatever its case and accents."""
    words = _folded(text).split()
    if not words:
        return True
    you = summary.you
    result = "" if you is None or not summary.winners else ("lost", "won")[you in summary.winners]
    fields = (summary.id, f"{summary.when:%Y-%m-%d %H:%M %B %A}", summary.game, summary.preset)
    tags = (result, summary.tag, summary.problem)
    found = _folded(" ".join((*fields, *summary.names, *summary.levels, *tags)))
    # The state is matched from its start, or "finished" would find "unfinished" too.
    return all(
        summary.state.startswith(word) or (word in found and word != "finished") for word in words
    )
