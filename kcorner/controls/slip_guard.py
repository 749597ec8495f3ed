"""Telling a slip of the finger from a key that was meant, by when it arrived."""

DOUBLED = 0.2
"""Seconds within which the same key again is a slip."""
FIRST_REPEAT = 1.05  # A held key starts to repeat within this,
NEXT_REPEAT = 0.12  # and then repeats within this.
_BURST = 0.05
_REFLEX = 0.25  # Nobody reads a new screen faster than this.


class SlipGuard:
    """A key is *final* where it would do something that can't be taken back."""

    def __init__(self) -> None:
        self.repeating = False
        """Whether the last key is a doubled or held one that has already done something final."""
        self.doubtful = False
        """Whether it may be meant, or may be a held key's first repeat. What follows will tell."""
        self.key = ""
        self.time = 0.0
        self._spent = False
        self._burst_until = 0.0
        self._arrived = 0.0
        self._wary_until = 0.0

    def note(self, key: str, time: float) -> None:
        gap = time - self.time
        self._spent = self._spent and key == self.key and gap <= FIRST_REPEAT
        self.repeating = self._spent and gap <= DOUBLED
        self.doubtful = self._spent and not self.repeating
        self.key = key
        self.time = time

    def spend(self) -> None:
        """The last key did something that a repeat of it must not do again."""
        self._spent = True

    def drop_burst(self, now: float) -> None:
        self._burst_until = now + _BURST

    def in_dropped_burst(self) -> bool:
        if self.time >= self._burst_until:
            return False
        self._burst_until = max(self._burst_until, self.time + _BURST)
        return True

    def arrive(self, now: float) -> None:
        """Something new asks for an answer, and no key of the player's brought it up."""
        self._arrived = now
        self._wary_until = now + _REFLEX

    def is_stray(self, final: bool) -> bool:
        """Whether the key was pressed for what came before. Choosing something shows it wasn't."""
        if self.time < self._arrived or (final and self.time < self._wary_until):
            return True
        self._wary_until = 0.0
        return final and self.repeating
