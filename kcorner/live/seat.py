"""The interface between a game and a screen. No card that is hidden from a seat crosses it."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias

from kcorner.core.game import MoveT, ViewT
from kcorner.core.record import Hand, Record
from kcorner.live.lesson import Guidance
from kcorner.storage.saves.notes import Memo as Memo

LONGEST_CHAT_LINE = 200
"""The most characters in one line of chat."""

TIME_TO_SEND_A_MOVE = 0.15
"""The seconds in which a move reaches all the screens of a full hosted table."""

STAND_IN_LEVEL = "normal"
"""The level of a bot that plays for a person."""

LASTING_MEMO_KEYS = ("sort",)
"""The keys of a memo that a club's member takes from one game to the next."""

Refusal = str
"""The reason that a request was refused, in words fit to show to a player."""


class Remark(NamedTuple):
    """A line for the log that is no part of the game, such as chat or "Ann is away."."""

    number: int  # A later remark has a higher number.
    after: int  # How many lines of the hand's own log come before it.
    text: str
    is_chat: bool = False
    is_own: bool = False  # Whether it is by or about its reader.


class Friends(NamedTuple, Generic[MoveT]):
    """What one seat is told about a hosted table, besides the game itself."""

    hints: bool  # Whether they are allowed.
    remarks: tuple[Remark, ...]
    is_member: bool  # A watcher isn't, and can't chat or call for a stand-in.
    promised_seat: int | None  # The bot's seat that this latecomer will take at the next deal.
    not_ready: tuple[int, ...]  # The seats that the next hand is waiting for.
    is_held_up: bool  # Whether somebody has kept the table waiting for a while.
    seconds_to_answer: int  # The time limit on an offer that is put to this seat; 0 for none.
    may_answer_early: bool  # Whether it may answer an offer that is still on its way.
    answer: MoveT | None  # Its answer to that offer or an open one, while that is held back.


@dataclass(frozen=True)
class Update(Generic[ViewT, MoveT]):
    """The game as one seat knows it."""

    serial: int  # Identifies the position. A move must quote it.
    record: Record[Any, ViewT, MoveT]  # The rules and players, and only the finished hands.
    number: int  # The number of the hand on the table, which may be over.
    view: ViewT
    to_act: int | None  # None once play has ended; CHANCE while an offer is open to unnamed others.
    can_take_back: bool
    beat: float  # Seconds of pause before each of a bot's moves, just now.
    guidance: Guidance[MoveT] | None  # What the guide says, in a guided hand.
    save_error: str  # Why the last save failed, if it did.
    stopped: str  # Why the game can no longer change here, if it can't.
    cannot_deal: str  # Why there will be no next hand, if the file has no room for one.
    friends: Friends[MoveT] | None = None  # None unless the table is hosted.
    stand_in: bool = False  # Whether a bot is playing this person's cards.

    @property
    def ended_hand(self) -> Hand[Any, ViewT, MoveT] | None:
        """The hand on the table, if it was played to its end."""
        hands = self.record.hands
        return hands[-1] if hands and hands[-1].number == self.number else None

    @property
    def plays_alone(self) -> bool:
        """Whether one person plays bots, unguided, so that a quick pass tells no friend."""
        if self.friends or self.guidance:
            return False
        return len(self.record.humans) == 1


class Seat(Protocol[ViewT, MoveT]):
    """A person's place at a game, or an onlooker's."""

    @property
    def latest(self) -> Update[ViewT, MoveT]:
        """The game as this seat knows it now."""

    def watch(self) -> AsyncIterator[Update[ViewT, MoveT]]:
        """Yield the latest update, and then each new one. A slow reader skips to the newest."""

    async def submit(self, serial: int, moves: Sequence[MoveT]) -> Refusal | None:
        """Make all of the moves or none. A late or repeated `serial` is refused."""

    async def take_back(self, serial: int) -> Refusal | None:
        """Undo this seat's last move, if the rules allow it and `serial` is current."""

    def submit_after_pause(self, serial: int, move: MoveT | None) -> None:
        """Make the move after a bot's pause, unless the position changes. None calls it off."""

    def set_stand_in(self, wanted: bool) -> Refusal | None:
        """Have a bot play out this hand for a person who plays alone, or take the hand back."""

    async def give_up(self) -> Refusal | None:
        """End the session as lost, for a person who plays alone."""

    @property
    def memo(self) -> Memo:
        """The player's own choices, such as the order of the hand, as they were last stored."""

    def store_memo(self, memo: Memo) -> None:
        """Store the player's own choices for when they come back."""

    def ready(self) -> None:
        """Declare this seat ready for the next hand, which is dealt once everybody is."""

    def hurry(self) -> None:
        """Skip the bots' pauses until a person is to act or the hand ends."""

    def set_away(self, away: bool) -> None:
        """Say whether the screen has left the table. The bots wait while nobody is looking."""


Seats: TypeAlias = Mapping[int | None, Seat[ViewT, MoveT]]
"""What one screen holds: the seat of each person at its keyboard, and an onlooker's under None."""
