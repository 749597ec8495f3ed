"""Who is at an open club just now. Members are known by their ids."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Presence:
    """The people who are connected, and what each of them is up to."""

    screens: Counter[int] = field(default_factory=Counter)
    """How many screens each member has. There are two for a moment when one takes over."""
    watchers: int = 0
    ready: set[int] = field(default_factory=set)
    """Those who have said that they are ready for the next game."""
    sitting_out: set[int] = field(default_factory=set)
    benched: set[int] = field(default_factory=set)
    """Those who sit out by the organiser's choice, which they can't undo."""
    at_results: set[int] = field(default_factory=set)
    """The last game's players who have yet to come back to the lobby."""
    stand_ins: set[int] = field(default_factory=set)
    """Those whom a bot is playing for."""

    def is_here(self, member: int) -> bool:
        return self.screens[member] > 0

    def set_sitting_out(self, member: int, sits_out: bool, by_organiser: bool = False) -> None:
        self.ready.discard(member)
        self.sitting_out.discard(member)
        self.benched.discard(member)
        if sits_out:
            self.sitting_out.add(member)
        if sits_out and by_organiser:
            self.benched.add(member)

    def mark(self, member: int) -> str:
        """Return the word that the table shows beside a player's name, if any."""
        if member in self.stand_ins:
            return "bot"
        return "" if self.is_here(member) else "away"
