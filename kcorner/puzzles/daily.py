"""The daily deal: the same few hands for everybody, and how `expert` does with them."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from random import Random
from typing import NamedTuple

from kcorner.background import in_thread
from kcorner.files import make_folder, set_aside, write_atomic
from kcorner.game import Move
from kcorner.games.catalog import find_game
from kcorner.puzzles import progress, schedule
from kcorner.puzzles.dice import PortableRandom
from kcorner.puzzles.schedule import Go, daily_path
from kcorner.puzzles.solvers import solver_of
from kcorner.puzzles.wishes import DailyWish
from kcorner.record import Record, bot, default_players
from kcorner.saves import BadFile, GameFile, dumps, load
from kcorner.session import Session
from kcorner.text import count

SEAT = 0
YARDSTICK = "expert"


class DailySession(Session):
    """Its deals follow from the date alone, so they are the same after a resume."""

    def __init__(self, record: Record, file: GameFile | None, day: date) -> None:
        super().__init__(record, file, day.toordinal())
        self._day = day
        self._keeps_streak = bool(file) and day == schedule.today()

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
        lead, noun = sum(self.leads), self.record.game.score_noun(self.record.rules)
        if not lead:
            return f"level with {YARDSTICK}"
        return f"{count(abs(lead), noun)} {'ahead of' if lead > 0 else 'behind'} {YARDSTICK}"


def mark_for(lead: int) -> str:
    return "▲" if lead > 0 else "▼" if lead else "="


class Daily:
    """One game's deals on one day. Each go is a game file, so the first result is its record."""

    def __init__(self, wish: DailyWish) -> None:
        self.game, self.day = find_game(wish.game), wish.day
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

    def _path(self, go: Go) -> Path:
        return daily_path(self.game.KEY, self.day, go)

    def _fits(self, record: Record, go: Go) -> bool:
        people = () if go == "expert" else (SEAT,)
        blank = self._blank
        return (record.rules, record.opening, record.humans) == (blank.rules, blank.opening, people)

    def stored(self, go: Go) -> Record | None:
        """None unless it has been begun, and its file is sound."""
        with suppress(BadFile):
            record = load(self._path(go))
            return record if self._fits(record, go) else None
        return None

    def session(self, go: Go, afresh: bool = False) -> Session:
        """A damaged file is put aside, and play goes on from its last good move."""
        path, record = self._path(go), self._blank
        with suppress(OSError):  # The first save will report it.
            make_folder(path.parent)
            if afresh:
                path.unlink()
        try:
            file, found = GameFile.open(path)
            if self._fits(found, go):
                return DailySession(found, file, self.day)
        except BadFile as error:
            if error.good and self._fits(error.good, go):
                record = error.good
        with suppress(OSError):
            self.notice = f"Its file was damaged, and is kept as {set_aside(path).name}."
        return DailySession(record, GameFile(path), self.day)

    async def work_out_par(self, on_hand: Callable[[], object]) -> None:
        """A plan at a time, giving way to keys, bots and the coach. Each finished hand is kept."""
        session = self._yardstick
        while not session.record.finished:
            session.advance()
            while (seat := session.record.to_act) is not None:
                session.submit(seat, *await in_thread(session.planner(seat), "advice"))
            with suppress(OSError):  # It can be worked out again.
                write_atomic(self._path("expert"), dumps(session.record).encode(), durable=False)
            on_hand()

    def compare(self, record: Record) -> Comparison:
        yours, par = (
            [hand.result.scores[SEAT] for hand in played.hands if hand.result]
            for played in (record, self.par)
        )
        return Comparison(record, yours, par)

    def line_to_share(self, first: Comparison) -> str:
        marks = "".join(map(mark_for, first.leads))
        return f"kcorner {self.day} {self.game.KEY.title()} {marks} {first.outcome()}"
