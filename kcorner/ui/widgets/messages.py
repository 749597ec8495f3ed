"""What a screen can ask of the app, which alone decides which screen follows which."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from textual.message import Message

from kcorner.core.game import Game
from kcorner.core.record import Record
from kcorner.practice.requests import DailyRequest, PuzzleRequest
from kcorner.storage.saves import BadFile

if TYPE_CHECKING:
    from kcorner.coach import Mark


PageName = Literal["setup", "friends", "settings", "history", "statistics"]


class GoBack(Message):
    pass


class GoHome(Message):
    pass


class ShowHelp(Message):
    pass


class ShowPeople(Message):
    pass


class TableStopped(Message):
    """The game's file is no longer this window's."""


@dataclass
class Open(Message):
    page: PageName
    in_place: bool = False


@dataclass
class Play(Message):
    """A game that has no file yet."""

    record: Record
    notice: str = ""


@dataclass
class Gather(Message):
    """A new game, for friends to join."""

    record: Record


@dataclass
class Resume(Message):
    path: Path


@dataclass
class Recover(Message):
    error: BadFile


@dataclass
class Learn(Message):
    game: Game


@dataclass
class Solve(Message):
    request: PuzzleRequest


@dataclass
class PlayDaily(Message):
    request: DailyRequest


@dataclass
class RetryMarks(Message):
    """Those of the hand at `index`, in their order, from the `first` on."""

    record: Record
    index: int
    marks: Sequence["Mark"]
    first: int


class Filed(NamedTuple):
    """A session that was opened from the history. `problem` is why its file is damaged."""

    path: Path
    problem: str
    delete: Callable[[], None]


@dataclass
class ShowSheet(Message):
    """`in_play` is for a record that leaves out the hand on the table."""

    record: Record
    filed: Filed | None = None
    in_play: bool = False


@dataclass
class ShowReplay(Message):
    record: Record
    index: int
    marks: Sequence["Mark"] = ()
    at: int | None = None


@dataclass
class ShowCoach(Message):
    record: Record
    index: int
    seat: int | None = None


@dataclass
class Export(Message):
    record: Record
    index: int
