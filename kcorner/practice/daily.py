"""The daily deal: the same few hands for everybody, scored against `expert` on the same cards.

A day has up to three *goes*, each a game file: the player's first, their latest repeat, and
`expert`'s, whose score is par.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kcorner.core.record import Record, default_players
from kcorner.games.catalog import find_game
from kcorner.live.session import Session
from kcorner.practice import progress, schedule
from kcorner.practice.daily_files import Go, current_daily_file, daily_path
from kcorner.practice.par import (
    SEAT,
    ParResult,
    SetDeals,
    SetDealsSession,
    mark_for,
    may_replace,
    why_not_credited,
)
from kcorner.practice.requests import DailyRequest
from kcorner.practice.solvers import solver_of
from kcorner.storage.saves import BadFile, GameFile
from kcorner.storage.saves.provenance import DAILY_DEAL

YARDSTICK = "expert"
"""The level of bot that sets par."""


class Daily(SetDeals):
    """One game's deals on one day. Each go is a game file, so the first result is its record."""

    def __init__(self, request: DailyRequest) -> None:
        self.day = request.day
        game = find_game(request.game)
        solver = solver_of(game)
        new_record = Record.new(game, solver.DAILY_RULES, default_players(solver.DAILY_SEATS))
        super().__init__(new_record, YARDSTICK, daily_path(game.KEY, self.day, "expert"))

    def play(self, record: Record, file: GameFile | None) -> Session:
        day = self.day
        keeps_streak = bool(file) and schedule.keeps_streak(day)

        def add_to_streak(finished: Record) -> None:
            if keeps_streak and not why_not_credited(finished):
                progress.change(lambda so_far: so_far.note_day(day))

        if file:  # The file says what it is, so that a copy of it is still a daily deal.
            record = replace(record, extras={**record.extras, DAILY_DEAL: str(day)})
        return SetDealsSession(record, file, f"daily {day}", day.toordinal(), add_to_streak)

    def path(self, go: Go) -> Path:
        """Return the file that the go is in now, which may be a rescued copy."""
        return current_daily_file(self.game.KEY, self.day, go)

    def stored(self, go: Go) -> Record | None:
        """Return the go's record, or None if it isn't begun or its file is bad."""
        return self.read(self.path(go), people=() if go == "expert" else (SEAT,))

    def session(self, go: Go) -> Session:
        """Open a go as `SetDeals.open` does. A finished repeat is replaced by a new one."""
        session = self.open(self.path(go))
        if go == "again" and session.record.finished:
            return self._another_go()
        return session

    def _another_go(self) -> Session:
        """Delete the finished repeat, and begin a new one."""
        path = daily_path(self.game.KEY, self.day, "again")
        if not may_replace(path):
            raise BadFile(path, "the last go can't be read, so it is not replaced")
        with suppress(OSError):  # The first save will report it.
            path.unlink()
        return self._in_new_file(path, self.new_record)

    def line_to_share(self, first: ParResult) -> str:
        """Return the result as one line to paste, which gives no card away."""
        marks = "".join(map(mark_for, first.leads))
        return f"kcorner {self.day} {self.game.KEY.title()} {marks} {first.outcome(YARDSTICK)}"
