"""The daily deal: the same few hands for everybody, scored against `expert` on the same cards.

A day has up to three *goes*, each a game file: the player's first, their latest repeat, and
`expert`'s, whose score is *par*.
"""

from collections.abc import Callable, Iterable, MutableSequence, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from kcorner.core.game import Move
from kcorner.core.record import Record, bot, default_players
from kcorner.core.text import count
from kcorner.games.catalog import find_game
from kcorner.live.background import in_thread
from kcorner.live.session import Session
from kcorner.practice import progress, schedule
from kcorner.practice.daily_files import Go, current_daily_file, daily_dir, daily_path
from kcorner.practice.requests import DailyRequest
from kcorner.practice.solvers import solver_of
from kcorner.storage.files import failure_reason, make_folder, set_aside, write_atomic
from kcorner.storage.saves import BadFile, GameFile, dumps, load
from kcorner.storage.saves.provenance import DAILY_DEAL

SEAT = 0
YARDSTICK = "expert"
"""The level of bot that sets par."""

_Item = TypeVar("_Item")


class PortableRandom(Random):
    """A generator that deals the same cards on every version of Python.

    Python promises that only of `random()`, so the methods that dealing uses are rebuilt on it.
    """

    def shuffle(self, x: MutableSequence[_Item]) -> None:
        for index in reversed(range(1, len(x))):
            other = int(self.random() * (index + 1))
            x[index], x[other] = x[other], x[index]

    def sample(
        self, population: Sequence[_Item], k: int, *, counts: Iterable[int] | None = None
    ) -> list[_Item]:
        assert counts is None
        items = list(population)
        self.shuffle(items)
        return items[:k]


class DailySession(Session):
    """A session whose deals follow from the date alone, so they are the same after a resume."""

    def __init__(self, record: Record, file: GameFile | None, day: date) -> None:
        if file:  # The file says what it is, so that a copy of it is still a daily deal.
            record = replace(record, extras={**record.extras, DAILY_DEAL: str(day)})
        super().__init__(record, file, day.toordinal())
        self._day = day
        self._keeps_streak = bool(file) and schedule.keeps_streak(day)

    def submit(self, seat: int, *moves: Move) -> None:
        """Make the moves, and add the day to the streak if they finish the deal."""
        super().submit(seat, *moves)
        if self._keeps_streak and self.record.finished:
            progress.change(lambda so_far: so_far.note_day(self._day))

    def _rng(self, purpose: str) -> Random:
        generator = PortableRandom()
        generator.seed(f"daily {self._day} {self.record.game.KEY} {purpose}", version=2)
        return generator


class Comparison(NamedTuple):
    """The player's score in each hand, and the yardstick's in those that it has played so far."""

    record: Record
    yours: list[int]
    par: list[int]

    @property
    def leads(self) -> list[int]:
        """The margin over par in each hand that both have played. Above 0, the player leads."""
        sign = -1 if self.record.game.lowest_wins(self.record.rules) else 1
        return [sign * (own - par) for own, par in zip(self.yours, self.par, strict=False)]

    @property
    def complete(self) -> bool:
        """Whether par is known for every hand that the player has finished."""
        return len(self.par) >= len(self.yours)

    def outcome(self) -> str:
        """Describe the overall margin, as in "3 chips ahead of expert"."""
        lead = sum(self.leads)
        noun = self.record.game.score_noun(self.record.rules)
        if not lead:
            return f"level with {YARDSTICK}"
        side = "ahead of" if lead > 0 else "behind"
        return f"{count(abs(lead), noun)} {side} {YARDSTICK}"


def mark_for(lead: int) -> str:
    """Return the symbol for a hand that was won, lost or level."""
    if lead == 0:
        return "="
    return "▲" if lead > 0 else "▼"


def _scores(record: Record) -> list[int]:
    """Return the score of the player's seat in each finished hand."""
    return [hand.result.scores[SEAT] for hand in record.hands if hand.result]


def _may_replace(path: Path) -> bool:
    """Whether a file may be overwritten. One that is newer or unreadable may be sound, so no."""
    try:
        load(path)
    except BadFile as error:
        return error.trouble in ("damaged", "missing")
    return True


class Daily:
    """One game's deals on one day. Each go is a game file, so the first result is its record."""

    def __init__(self, request: DailyRequest) -> None:
        self.game = find_game(request.game)
        self.day = request.day
        self.notice = ""
        """What became of a damaged file."""
        solver = solver_of(self.game)
        players = default_players(solver.DAILY_SEATS)
        self._new_record = Record.new(self.game, solver.DAILY_RULES, players)
        yardstick = Record.new(self.game, solver.DAILY_RULES, (bot(YARDSTICK, SEAT), *players[1:]))
        self._yardstick = DailySession(self.stored("expert") or yardstick, None, self.day)

    @property
    def par(self) -> Record:
        """The yardstick's game, as far as it has got."""
        return self._yardstick.record

    def _own_path(self, go: Go) -> Path:
        """Return the go's usual file, even if the go has been rescued to another."""
        return daily_path(self.game.KEY, self.day, go)

    def path(self, go: Go) -> Path:
        """Return the file that the go is in now, which may be a rescued copy."""
        return current_daily_file(self.game.KEY, self.day, go)

    def fits(self, record: Record, go: Go) -> bool:
        """Whether a game has this deal's rules, with the right player in the seat."""
        people = () if go == "expert" else (SEAT,)
        return (
            record.rules == self._new_record.rules
            and record.opening == self._new_record.opening
            and record.humans == people
        )

    def stored(self, go: Go) -> Record | None:
        """Return the go's record, or None if it isn't begun or its file is bad."""
        with suppress(BadFile):
            record = load(self.path(go))
            return record if self.fits(record, go) else None
        return None

    def session(self, go: Go) -> Session:
        """Open a go where it was left, or begin it. A finished repeat is replaced by a new one.

        A damaged file is put aside, and play goes on from its last good move. Raises BadFile for
        one that may be sound: it is newer, or can't be read just now.
        """
        with suppress(OSError):  # The first save will report it.
            make_folder(daily_dir())
        path = self.path(go)
        try:
            file, record = GameFile.open(path)
        except BadFile as error:
            if error.trouble == "missing":
                return self._in_new_file(path, self._new_record)
            if error.trouble != "damaged":
                raise
            self._set_aside(path, "was damaged")
            good = error.good if error.good and self.fits(error.good, go) else self._new_record
            return self._in_new_file(path, good)
        if not self.fits(record, go):
            self._set_aside(path, "held another game")
            return self._in_new_file(path, self._new_record)
        if go == "again" and record.finished:
            return self._another_go()
        return DailySession(record, file, self.day)

    def _another_go(self) -> Session:
        """Delete the finished repeat, and begin a new one."""
        path = self._own_path("again")
        if not _may_replace(path):
            raise BadFile(path, "the last go can't be read, so it is not replaced")
        with suppress(OSError):  # The first save will report it.
            path.unlink()
        return self._in_new_file(path, self._new_record)

    def _in_new_file(self, path: Path, record: Record) -> Session:
        return DailySession(record, GameFile.create(record, path), self.day)

    def _set_aside(self, path: Path, fault: str) -> None:
        """Rename a bad file out of the way, and say so in `notice`."""
        try:
            self.notice = f"Its file {fault}, and is kept as {set_aside(path).name}."
        except OSError as error:
            raise BadFile(
                path, f"it {fault}, and can't be put aside: {failure_reason(error)}"
            ) from None

    async def work_out_par(self, on_hand: Callable[[], object]) -> None:
        """Play the yardstick's go in the background. After each hand, save and call `on_hand`."""
        session = self._yardstick
        while not session.record.finished:
            session.advance()
            while (seat := session.record.to_act) is not None:
                session.submit(seat, *await in_thread(session.planner(seat), "advice"))
            self._save_par()
            on_hand()

    def _save_par(self) -> None:
        path = self._own_path("expert")
        if _may_replace(path):
            with suppress(OSError):  # It can be worked out again.
                write_atomic(path, dumps(self.par).encode(), durable=False)

    def compare(self, record: Record) -> Comparison:
        """Set one of the player's goes beside par."""
        return Comparison(record, _scores(record), _scores(self.par))

    def line_to_share(self, first: Comparison) -> str:
        """Return the result as one line to paste, which gives no card away."""
        marks = "".join(map(mark_for, first.leads))
        return f"kcorner {self.day} {self.game.KEY.title()} {marks} {first.outcome()}"
