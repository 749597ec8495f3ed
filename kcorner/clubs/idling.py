"""Noticing that the table is waiting for somebody who isn't looking."""

from collections.abc import Collection

WARNING_SECONDS = 15
"""How long somebody who is warned has to press a key, before a bot stands in for them."""
_A_LONG_WAIT = 20  # Seconds with no key, after which the others are shown the way on.


class IdleClock:
    """How long each member has kept the table waiting. Times are the caller's, in seconds."""

    def __init__(self) -> None:
        self._idle_since: dict[int, float] = {}
        self._deadlines: dict[int, float] = {}
        self.is_held_up = False
        """Whether anybody had been idle for a long time, at the last `advance` or `reset`."""

    @property
    def warned(self) -> frozenset[int]:
        return frozenset(self._deadlines)

    def warn(self, member: int, now: float, seconds: float = WARNING_SECONDS) -> None:
        """Start a member's warning, unless it is running already."""
        self._deadlines.setdefault(member, now + seconds)

    def reset(self, member: int) -> None:
        """Note a sign of life, which ends any warning."""
        self._idle_since.pop(member, None)
        self._deadlines.pop(member, None)
        self.is_held_up = self.is_held_up and bool(self._idle_since)

    def advance(self, awaited: Collection[int], turn_time: int, now: float) -> list[int]:
        """Warn anybody whose `turn_time` is nearly up, and return those whose warning has ended."""
        self._idle_since = {member: self._idle_since.get(member, now) for member in awaited}
        self.is_held_up = any(now - since >= _A_LONG_WAIT for since in self._idle_since.values())
        if turn_time:
            warning = min(WARNING_SECONDS, turn_time / 2)
            for member, since in self._idle_since.items():
                if now >= since + turn_time - warning:
                    self.warn(member, now, warning)
        overdue = [member for member, deadline in self._deadlines.items() if now >= deadline]
        for member in overdue:
            self.reset(member)
        return overdue
