"""What a screen can ask of the app, which alone decides which screen follows which."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from textual.message import Message

from kcorner.core.game import Game
from kcorner.core.record import Record
from kcorner.practice.requests import DailyRequest, LadderRequest, PuzzleRequest
from kcorner.storage.saves import BadFile

if TYPE_CHECKING:
    from kcorner.coach import Mark
    from kcorner.practice.ladder.rungs import Rung


PageName = Literal["setup", "friends", "settings", "history", "statistics"]


class GoBack(Message):
    """Close this page, or go home if it is the only one."""


class GoHome(Message):
    """Close every page and the game, and show the home screen."""


class ShowHelp(Message):
    """Open the help for the page on top."""


class ShowPeople(Message):
    """Show who is at a hosted table."""


class TableStopped(Message):
    """Explain that play has stopped, since the game's file is no longer this window's."""


@dataclass
class GoToLobby(Message):
    """Leave a hosted game's results for the lobby."""

    for_a_rematch: bool


@dataclass
class Open(Message):
    """Open a page on top of this one, or with `in_place`, instead of it."""

    page: PageName
    in_place: bool = False


@dataclass
class Play(Message):
    """Start a game that has no file yet, with a notice for its table."""

    record: Record
    notice: str = ""


@dataclass
class HostGame(Message):
    """Host a new game, for friends to join."""

    record: Record


@dataclass
class OpenClub(Message):
    """Host the club of that name."""

    name: str


@dataclass
class Resume(Message):
    """Go on with a saved game."""

    path: Path


@dataclass
class Recover(Message):
    """Offer what can be done about a file that can't be opened."""

    error: BadFile


@dataclass
class Learn(Message):
    """Start a game's guided hand."""

    game: Game


@dataclass
class Solve(Message):
    """Start a puzzle."""

    request: PuzzleRequest


@dataclass
class PlayDaily(Message):
    """Start, or go on with, a daily deal."""

    request: DailyRequest


@dataclass
class ShowLadder(Message):
    """Close any game, and show a ladder."""

    request: LadderRequest


@dataclass
class PlayMatch(Message):
    """Start, or go on with, a rung's match."""

    rung: "Rung"


@dataclass
class RetryMarks(Message):
    """Replay as puzzles the turns that the coach marked, from `first` on."""

    record: Record
    index: int | Sequence[int]  # Of the marks' hand, or of each mark's.
    marks: Sequence["Mark"]
    first: int


class Filed(NamedTuple):
    """A session that was opened from the history. `problem` is why its file is damaged."""

    path: Path
    problem: str
    delete: Callable[[], None]


@dataclass
class ShowSheet(Message):
    """Open a score sheet. `in_play` says that the record leaves out a hand on the table."""

    record: Record
    filed: Filed | None = None
    in_play: bool = False


@dataclass
class ShowReplay(Message):
    """Replay the hand at `index`, with the coach's marks, from the position `at` if it is given."""

    record: Record
    index: int
    marks: Sequence["Mark"] = ()
    at: int | None = None


@dataclass
class ShowCoach(Message):
    """Open the coach's review of the hand at `index`, for a seat if one is given."""

    record: Record
    index: int
    seat: int | None = None


@dataclass
class ShowVerdict(Message):
    """Open the verdict on a session's finished hands, for a seat if one is given."""

    record: Record
    seat: int | None = None


@dataclass
class Export(Message):
    """Offer to write the hand at `index`, or its session, to a file."""

    record: Record
    index: int
