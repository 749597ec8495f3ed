"""The daily deal: the same few hands for everybody, and how `expert` does with them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from typing import NamedTuple

from kcorner.core.game import Move
from kcorner.core.record import Record, bot, default_players
from kcorner.core.text import count
from kcorner.games.catalog import find_game
from kcorner.live.background import in_thread
from kcorner.live.session import Session
from kcorner.practice import progress, schedule
from kcorner.practice.daily_files import Go, daily_dir, daily_path, file_of_go
from kcorner.practice.portable_random import PortableRandom
from kcorner.practice.requests import DailyRequest
from kcorner.practice.solvers import solver_of
from kcorner.storage.files import make_folder, set_aside, why, write_atomic
from kcorner.storage.saves import BadFile, GameFile, dumps, load
from kcorner.storage.saves.provenance import DAILY_DEAL

SEAT = 0
YARDSTICK = "expert"


class DailySession(Session):
    """Its deals follow from the date alone, so they are the same after a resume."""

    def __init__(self, record: Record, file: GameFile | None, day: date) -> None:
        if file:  # So that a copy of it is still a daily deal.
            record = replace(record, extras={**record.extras, DAILY_DEAL: str(day)})
        super().__init__(record, file, day.toordinal())
        self._day = day
        self._keeps_streak = bool(file) and schedule.keeps_streak(day)

    def submit(self, seat: int, *moves: Move) -> None:
        super().submit(seat, *moves)
        if self._keeps_streak and self.record.finished:
            progress.change(lambda so_far: so_far.note_day(self._day))

    def _rng(self, purpose: str) -> Random:
        dice = PortableRandom()
        dice.seed(f"daily {self._day} {self.record.game.KEY} {purpose}", version=2)
        return dice


class Comparison(NamedTuple):
    """The player's score in each hand, and the yardstick's in those that it has played so far."""

    record: Record
    yours: list[int]
    par: list[int]

    @property
    def leads(self) -> list[int]:
        """Above 0 where the player did better."""
        sign = -1 if self.record.game.lowest_wins(self.record.rules) else 1
        return [sign * (own - par) for own, par in zip(self.yours, self.par, strict=False)]

    @property
    def complete(self) -> bool:
        return len(self.par) >= len(self.yours)

    def outcome(self) -> str:
        lead = sum(self.leads)
        noun = self.record.game.score_noun(self.record.rules)
        if not lead:
            return f"level with {YARDSTICK}"
        return f"{count(abs(lead), noun)} {'ahead of' if lead > 0 else 'behind'} {YARDSTICK}"


def mark_for(lead: int) -> str:
    return "▲" if lead > 0 else "▼" if lead else "="


def _may_replace(path: Path) -> bool:
    """False for a file that may be sound, though it can't be read here or now."""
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
        self._blank = Record.new(self.game, solver.DAILY_RULES, players)
        yardstick = Record.new(self.game, solver.DAILY_RULES, (bot(YARDSTICK, SEAT), *players[1:]))
        self._yardstick = DailySession(self.stored("expert") or yardstick, None, self.day)

    @property
    def par(self) -> Record:
        """The yardstick's game, as far as it has got."""
        return self._yardstick.record

    def _own_path(self, go: Go) -> Path:
        return daily_path(self.game.KEY, self.day, go)

    def path(self, go: Go) -> Path:
        return file_of_go(self.game.KEY, self.day, go)

    def fits(self, record: Record, go: Go) -> bool:
        """Whether a game has this deal's rules, with the right player in the seat."""
        people = () if go == "expert" else (SEAT,)
        blank = self._blank
        return (record.rules, record.opening, record.humans) == (blank.rules, blank.opening, people)

    def stored(self, go: Go) -> Record | None:
        """None unless it has been begun, and its file is sound."""
        with suppress(BadFile):
            record = load(self.path(go))
            return record if self.fits(record, go) else None
        return None

    def session(self, go: Go) -> Session:
        """The go as far as it has got. Once another go is finished, the next one replaces it.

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
                return self._in_new_file(path, self._blank)
            if error.trouble != "damaged":
                raise
            self._set_aside(path, "was damaged")
            good = error.good if error.good and self.fits(error.good, go) else self._blank
            return self._in_new_file(path, good)
        if not self.fits(record, go):
            self._set_aside(path, "held another game")
            return self._in_new_file(path, self._blank)
        if go == "again" and record.finished:
            return self._another_go()
        return DailySession(record, file, self.day)

    def _another_go(self) -> Session:
        path = self._own_path("again")
        if not _may_replace(path):
            raise BadFile(path, "the last go can't be read, so it is not replaced")
        with suppress(OSError):  # The first save will report it.
            path.unlink()
        return self._in_new_file(path, self._blank)

    def _in_new_file(self, path: Path, record: Record) -> Session:
        return DailySession(record, GameFile.create(record, path), self.day)

    def _set_aside(self, path: Path, fault: str) -> None:
        try:
            self.notice = f"Its file {fault}, and is kept as {set_aside(path).name}."
        except OSError as error:
            raise BadFile(path, f"it {fault}, and can't be put aside: {why(error)}") from None

    async def work_out_par(self, on_hand: Callable[[], object]) -> None:
        """A plan at a time, giving way to keys, bots and the coach. Each finished hand is kept."""
        session = self._yardstick
        while not session.record.finished:
            session.advance()
            while (seat := session.record.to_act) is not None:
                session.submit(seat, *await in_thread(session.planner(seat), "advice"))
            self._keep_par()
            on_hand()

    def _keep_par(self) -> None:
        path = self._own_path("expert")
        if _may_replace(path):
            with suppress(OSError):  # It can be worked out again.
                write_atomic(path, dumps(self.par).encode(), durable=False)

    def compare(self, record: Record) -> Comparison:
        yours, par = (
            [hand.result.scores[SEAT] for hand in played.hands if hand.result]
            for played in (record, self.par)
        )
        return Comparison(record, yours, par)

    def line_to_share(self, first: Comparison) -> str:
        marks = "".join(map(mark_for, first.leads))
        return f"kcorner {self.day} {self.game.KEY.title()} {marks} {first.outcome()}"
