"""The people at a table where each has a screen of their own: who is here, and what they say."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from kcorner.core.record import Player
from kcorner.core.text import printable
from kcorner.live import seat as seats
from kcorner.live.seat import CHAT_LIMIT, Friends, RoomOptions

_CHATS_IN_A_ROW = 5
_CHAT_SECONDS = 10.0
_REMEMBERED = 50


class Remark(NamedTuple):
    """A line for the log that is no part of the game. Later ones have higher numbers."""

    number: int
    after: int  # That many lines of the hand's log.
    text: str
    about: int | None = None  # A seat, whose own screen has `to_them` in place of `text`.
    to_them: str = ""

    def as_seen_by(self, viewer: int | None) -> seats.Remark:
        own = viewer is not None and viewer == self.about
        return seats.Remark(self.number, self.after, self.to_them if own else self.text)


class Presence:
    def __init__(self, options: RoomOptions, host_seat: int | None = None) -> None:
        self.options = options
        self.host_seat = host_seat
        self.here: Counter[int] = Counter()  # How many screens show each seat.
        self.stand_ins: set[int] = set()
        self.remarks: deque[Remark] = deque(maxlen=_REMEMBERED)
        self.listeners: list[Callable[[], None]] = []
        self.lines_logged: Callable[[], int] = lambda: 0
        self._chats: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_CHATS_IN_A_ROW))

    def changed(self) -> None:
        for listener in self.listeners:
            listener()

    def note_of(self, seat: int, name: str, sentence: Callable[[str], str]) -> None:
        """`sentence` takes what the reader calls that seat."""
        self.note(sentence(name), seat, sentence("You"))

    def note(self, text: str, about: int | None = None, to_them: str = "") -> None:
        number = self.remarks[-1].number + 1 if self.remarks else 0
        after = self.lines_logged()
        self.rewind_log(after)
        self.remarks.append(Remark(number, after, text, about, to_them))
        self.changed()

    def rewind_log(self, lines: int) -> None:
        """The log has only so many lines now, after a deal or a move taken back."""
        for at, remark in enumerate(list(self.remarks)):
            self.remarks[at] = remark._replace(after=min(remark.after, lines))

    def chat(self, seat: int, name: str, text: str, now: float) -> str | None:
        """Returns why not, if it is refused."""
        times = self._chats[seat]
        line = " ".join(printable(text[:CHAT_LIMIT]).split())
        if len(times) == _CHATS_IN_A_ROW and now - times[0] < _CHAT_SECONDS:
            return f"the limit is {_CHATS_IN_A_ROW} lines in {_CHAT_SECONDS:.0f} seconds"
        if line:
            times.append(now)
            self.note_of(seat, name, lambda who: f"{who}: “{line}”")
        return None

    def friends(self, viewer: int | None, not_ready: tuple[int, ...], asked: bool) -> Friends:
        seconds = self.options.answer_time if asked else 0
        remarks = tuple(remark.as_seen_by(viewer) for remark in self.remarks)
        return Friends(replace(self.options), remarks, not_ready, seconds)

    def as_seen_by(self, viewer: int | None, players: tuple[Player, ...]) -> tuple[Player, ...]:
        """Each screen calls its own seat You, and nobody else."""
        return tuple(
            Player("You" if seat == viewer else name_of(player, seat), player.level)._replace(
                presence=self._presence(seat) if player.human else ""
            )
            for seat, player in enumerate(players)
        )

    def _presence(self, seat: int) -> str:
        return "bot" if seat in self.stand_ins else "" if self.here[seat] else "away"


def name_of(player: Player, seat: int) -> str:
    """A game that began at one keyboard may have stored You as a name."""
    return f"Player {seat + 1}" if player.name.strip().casefold() == "you" else player.name
