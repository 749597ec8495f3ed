"""Telling a slip of the finger from a key that was meant, by when it arrived."""

FIRST_REPEAT = 0.7
"""Seconds. A held key starts to repeat within this, and a doubled one sooner."""
_NEXT_REPEAT = 0.25
_HELD = 0.12  # Nobody taps faster than this for long.
_BURST = 0.05
_REFLEX = 0.25  # Nobody reads a new screen faster than this.


class SlipGuard:
    def __init__(self) -> None:
        self._key = ""
        self._time = 0.0
        self._repeats_until = 0.0
        self._burst_until = 0.0
        self._arrived = 0.0
        self._wary_until = 0.0

    def note(self, key: str, time: float) -> bool:
        """Take in a key. Returns whether it repeats one that has already done something final."""
        repeats = key == self._key and time < self._repeats_until
        self._repeats_until = 0.0
        if repeats:
            # A slow repeat may be meant, so the one after it is let through unless it is quick.
            held = time - self._time < _HELD
            self._repeats_until = time + (FIRST_REPEAT if held else _NEXT_REPEAT)
        self._key, self._time = key, time
        return repeats

    def spend(self) -> None:
        """The last key did something that a repeat of it must not do again."""
        self._repeats_until = self._time + FIRST_REPEAT

    def drop_burst(self, now: float) -> None:
        self._burst_until = now + _BURST

    def in_dropped_burst(self, time: float) -> bool:
        if time >= self._burst_until:
            return False
        self._burst_until = max(self._burst_until, time + _BURST)
        return True

    def arrive(self, now: float) -> None:
        """Something new asks for an answer, and no key of the player's brought it up."""
        self._arrived, self._wary_until = now, now + _REFLEX

    def too_early(self, time: float, final: bool) -> bool:
        """Whether the key was pressed for what came before. Choosing something shows it wasn't."""
        if time < self._arrived or (final and time < self._wary_until):
            return True
        self._wary_until = 0.0
        return False
