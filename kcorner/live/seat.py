"""The seam between a game and a screen. No card that is hidden from a seat crosses it."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeAlias

from kcorner.core.game import MoveT, ViewT
from kcorner.core.record import Record
from kcorner.live.lesson import Guidance
from kcorner.live.presence import Friends
from kcorner.storage.saves.notes import Memo as Memo

Refusal = str
"""Why a change was not made, fit to show."""


@dataclass(frozen=True)
class Update(Generic[ViewT, MoveT]):
    """The game as one seat knows it."""

    serial: int  # Names the position, for the move that answers it.
    record: Record[Any, ViewT, MoveT]  # The rules and players, and only the finished hands.
    number: int  # Of the hand on the table, which may be over.
    view: ViewT
    to_act: int | None  # CHANCE while an offer is open to others, who are not named.
    can_take_back: bool
    beat: float  # Seconds for which a bot's move stands alone just now.
    guidance: Guidance[MoveT] | None
    save_error: str
    stopped: str  # Why the game can no longer change here, if it can't.
    cannot_deal: str
    friends: Friends | None = None  # Where each person has a screen of their own.


class Seat(Protocol[ViewT, MoveT]):
    """A person's place at a game, or an onlooker's."""

    @property
    def latest(self) -> Update[ViewT, MoveT]: ...

    def watch(self) -> AsyncIterator[Update[ViewT, MoveT]]:
        """The latest, and then each change. A slow reader skips to the newest."""

    async def submit(self, serial: int, moves: Sequence[MoveT]) -> Refusal | None:
        """Make all of the moves or none. A late or repeated `serial` is refused."""

    async def take_back(self, serial: int) -> Refusal | None: ...

    def lapse(self, serial: int, move: MoveT | None) -> None:
        """Make the move after a bot's pause, unless the position changes. None calls it off."""

    @property
    def memo(self) -> Memo:
        """What this seat's screen last asked to have kept, in this run or an earlier one."""

    def keep(self, memo: Memo) -> None: ...

    def say(self, text: str) -> Refusal | None:
        """A line of chat."""

    def ready(self) -> None:
        """For the next hand, which is dealt once everybody is."""

    def hurry(self) -> None:
        """Past the bots' pace, until a person is to act or the hand ends."""

    def set_away(self, away: bool) -> None:
        """The bots wait while nobody at this keyboard is looking at the table."""


Seats: TypeAlias = Mapping[int | None, Seat[ViewT, MoveT]]
"""What one screen holds: the seat of each person at its keyboard, and an onlooker's under None."""
