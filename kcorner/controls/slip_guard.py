"""Telling a slip of the finger from a key that was meant, by when it arrived."""

# All of these are in seconds.
DOUBLED = 0.2
"""The same key again within this time is a slip."""
FIRST_REPEAT = 1.05
"""A held key starts to repeat within this time."""
NEXT_REPEAT = 0.12
"""A held key goes on repeating within this time."""
_BURST = 0.05  # Keys that are closer together than this were sent without looking.
_REFLEX = 0.25  # Nobody reads a new screen faster than this.


class SlipGuard:
    """The recent history of a player's keys, for deciding which of them to ignore.

    A key is *final* where it would do something that can't be taken back.
    """

    def __init__(self, doubled: float = DOUBLED) -> None:
        self._doubled = doubled
        self.key = ""
        """The last key."""
        self.time = 0.0
        """When the last key arrived."""
        self.repeating = False
        """Whether the last key is a doubled or held one that has already done something final."""
        self.doubtful = False
        """Whether it may be meant, or may be a held key's first repeat. What follows will tell."""
        self._spent = False  # Whether this run of one key has done something final.
        self._burst_until = 0.0
        self._asked_at = 0.0
        self._wary_until = 0.0

    def note(self, key: str, time: float) -> None:
        """Record a key as it arrives."""
        gap = time - self.time
        if key != self.key or gap > FIRST_REPEAT:
            self._spent = False
        self.repeating = self._spent and gap <= self._doubled
        self.doubtful = self._spent and not self.repeating
        self.key = key
        self.time = time

    def spend(self) -> None:
        """Record that the last key did something that a repeat of it must not do again."""
        self._spent = True

    def drop_burst(self, now: float) -> None:
        """Ignore the keys that follow at once, since they counted on one that was refused."""
        self._burst_until = now + _BURST

    def in_dropped_burst(self) -> bool:
        """Return whether the last key is part of an ignored burst, which it then prolongs."""
        if self.time >= self._burst_until:
            return False
        self._burst_until = max(self._burst_until, self.time + _BURST)
        return True

    def note_question(self, now: float) -> None:
        """Record that a new question has come up, which no key of the player's asked for."""
        self._asked_at = now
        self._wary_until = now + _REFLEX

    def is_stray(self, final: bool) -> bool:
        """Return whether the last key was meant for whatever came before the present question."""
        if self.time < self._asked_at:
            return True
        if final and self.time < self._wary_until:
            return True
        self._wary_until = 0.0  # A harmless key shows that the player has seen the question.
        return final and self.repeating
