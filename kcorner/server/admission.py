"""Who may come in and stay, and how much they may send. It is the same by `ssh` and by the page."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, Protocol

from kcorner.clubs.club import WATCH
from kcorner.clubs.codes import same_code
from kcorner.clubs.room import Room
from kcorner.clubs.visit import Visit

MOST_ARRIVING = 100
"""The limit on connections that have no screen yet. One more drops the oldest."""
MOST_WATCHERS = 64
KEEPALIVE_SECONDS = 10
CLOSING_SECONDS = 2
"""How long a client has to hang up by itself, after the farewell."""
_LOGIN_SECONDS = 20
_INPUT_BURST = 16_384  # Bytes that a guest may send at once.
_INPUT_RATE = 4096  # Bytes a second that a guest may go on sending.


class Farewell(NamedTuple):
    """Why a connection ends. In `text`, {} stands for the guest's "line" or "link"."""

    text: str
    is_passing: bool = False  # Whether a page should try again by itself.


WRONG_CODE = Farewell("That code is not for this table. Ask the host for the {} again.")
REVOKED = Farewell("The host has revoked this {}.")
FULL = Farewell(f"This table has {MOST_WATCHERS} watchers already.")
TAKEN_OVER = Farewell("Your seat has been taken over from another connection.")
FLOODED = Farewell("That was more than anybody types, so the connection is closed. Join again.")
FAILED = Farewell("Your screen has failed. The game goes on: join again.")
LEFT = Farewell("You have left the table. The same {} brings you back.")
CLOSED = Farewell(
    "The host has closed the table. If it opens again, the same {} brings you back.",
    is_passing=True,
)


class Refused(Exception):
    """A guest can't come in, or can't stay."""

    def __init__(self, farewell: Farewell) -> None:
        self.farewell = farewell


class Guest(Protocol):
    """A connection that has given a right code."""

    code: str
    member: int  # An id, or WATCH.

    def end(self, farewell: Farewell) -> asyncio.Future[None]:
        """Send the guest away. Returns a future for the end of the connection."""


class Arrival:
    """A connection that has no screen yet. It is cut if it is slow, or to make room for a newer.

    When its time is up, `extra_seconds` says whether it deserves more.
    """

    def __init__(
        self,
        arriving: list["Arrival"],
        cut: Callable[[], object],
        extra_seconds: Callable[[], float] = lambda: 0,
    ) -> None:
        self._arriving = arriving
        self._cut = cut
        self._extra_seconds = extra_seconds
        self.has_code = False
        self._deadline = asyncio.get_running_loop().call_later(_LOGIN_SECONDS, self._on_overdue)
        if len(arriving) >= MOST_ARRIVING:
            without_code = [other for other in arriving if not other.has_code]
            oldest = without_code[0] if without_code else arriving[0]
            oldest.drop()
        arriving.append(self)

    def _on_overdue(self) -> None:
        self._deadline = asyncio.get_running_loop().call_later(self._extra_seconds(), self.drop)

    def finish(self) -> None:
        """Lift the deadline and leave the list, on being admitted or on hanging up."""
        self._deadline.cancel()
        if self in self._arriving:
            self._arriving.remove(self)

    def drop(self) -> None:
        """Cut the connection at once."""
        self.finish()
        self._cut()


class InputLimit:
    """A token bucket, for the bytes that one guest sends."""

    def __init__(self) -> None:
        self._allowance = float(_INPUT_BURST)
        self._last_input_at = 0.0

    def allows(self, size: int) -> bool:
        """Count that many bytes, and return whether the guest is still within the limit."""
        now = asyncio.get_running_loop().time()
        earned = (now - self._last_input_at) * _INPUT_RATE
        self._allowance = min(_INPUT_BURST, self._allowance + earned) - size
        self._last_input_at = now
        return self._allowance >= 0


class GuestList:
    """A room's connections. No address is trusted or banned: a tunnel gives everybody the same."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.arriving: list[Arrival] = []
        """The connections that have no screen yet, oldest first."""
        self.guests: list[Guest] = []

    def member_with(self, code: str) -> int | None:
        """Return whose code that is, or WATCH, or None. It may be only a moment old."""
        self.room.refresh_club()
        return self.room.club.admits(code)

    def admit(self, guest: Guest, is_slow_to_draw: bool) -> Visit:
        """Let a guest in, in place of any other connection of that member's. Raises Refused."""
        if not self._has_valid_code(guest):
            raise Refused(REVOKED)
        others = self.connections_of(guest.member)
        is_watcher = guest.member == WATCH
        if is_watcher and len(others) >= MOST_WATCHERS:
            raise Refused(FULL)
        self.guests.append(guest)
        # The new visit comes first, so that the seat is never away.
        member = None if is_watcher else guest.member
        visit = Visit(self.room, member, is_slow_to_draw=is_slow_to_draw)
        if not is_watcher:
            for other in others:
                other.end(TAKEN_OVER)
        return visit

    def discard(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)

    def connections_of(self, member: int) -> list[Guest]:
        return [guest for guest in self.guests if guest.member == member]

    async def enforce_codes(self) -> None:
        """Watch the room for ever, and send away each guest whose code is revoked."""
        async for _ in self.room.changes.watch():
            for guest in list(self.guests):
                if not self._has_valid_code(guest):
                    guest.end(REVOKED)

    def _has_valid_code(self, guest: Guest) -> bool:
        code = self.room.club.code_of(guest.member)
        return bool(code) and same_code(guest.code, code)

    async def close(self) -> None:
        """Send everybody away, waiting only briefly for slow links."""
        for arrival in list(self.arriving):
            arrival.drop()
        if ending := [guest.end(CLOSED) for guest in list(self.guests)]:
            await asyncio.wait(ending, timeout=1)
