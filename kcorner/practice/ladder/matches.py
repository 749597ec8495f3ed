"""A rung's matches: their files, and whether one passes. The files are the truth of the climb."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.live.session import Session
from kcorner.practice import progress
from kcorner.practice.ladder.rungs import LADDERS, Rung
from kcorner.practice.ladder.standing import read_standing
from kcorner.practice.par import SEAT, Comparison, SetDeals, SetDealsSession
from kcorner.storage import paths
from kcorner.storage.saves import BadFile, GameFile, load
from kcorner.storage.saves.provenance import LADDER_DEALS, LADDER_RUNG, ladder_match
from kcorner.storage.saves.rescues import current_file

BOT_SEED = 0
"""The seed of every match's bots, and of the bot that sets par."""


def ladder_dir() -> Path:
    """Return the matches' folder. Like the daily deals', it is apart from the saves folder."""
    return paths.data_dir() / "ladder"


def _path(rung: Rung, name: str) -> Path:
    return ladder_dir() / f"{rung.game}-rung-{rung.number}-{name}.toml"


def deals_name(deals: int) -> str:
    """Return the name from which a set of deals is shuffled."""
    return f"ladder {deals}"


def passes(rung: Rung, result: Comparison) -> bool:
    """Return whether a match climbs its rung."""
    if not (result.credited and result.complete):
        return False
    if rung.must_win and result.record.winners != (SEAT,):
        return False
    return sum(result.leads) >= 0


class Match(SetDeals):
    """One of a rung's sets of deals. A game that passes is noted as soon as that is known."""

    def __init__(self, rung: Rung, deals: int) -> None:
        self.rung = rung
        self._deals = deals
        par_path = _path(rung, f"par-{deals}")
        super().__init__(rung.new_record(), rung.level, par_path)

    @classmethod
    def of(cls, record: Record) -> "Match | None":
        """Return the match that a game says it is, unless it has been edited into another game."""
        marks = ladder_match(record)
        rungs = LADDERS[record.game.KEY]
        if marks is None or marks.rung > len(rungs):
            return None
        match = cls(rungs[marks.rung - 1], marks.deals)
        return match if match.fits(record) else None

    def play(self, record: Record, file: GameFile | None) -> Session:
        name = deals_name(self._deals)
        if not file:  # It is the yardstick's game.
            return SetDealsSession(record, None, name, BOT_SEED)
        # The file says what it is, so that a copy of it is still a match.
        marks = {LADDER_RUNG: self.rung.number, LADDER_DEALS: self._deals}
        marked = replace(record, extras={**record.extras, **marks})
        return SetDealsSession(marked, file, name, BOT_SEED, on_finish=self.credit)

    def credit(self, record: Record) -> None:
        """Note that the rung is climbed, if this game of the player's passes it."""
        rung = self.rung
        if passes(rung, self.compare(record)):
            progress.change(lambda so_far: so_far.note_rung(rung.game, rung.number))


class RungHistory(NamedTuple):
    """The player's games on one rung: those that are over, oldest first, and the one to play."""

    rung: Rung
    finished: list[Record]
    next_path: Path
    unfinished: Record | None  # The game in `next_path`, if it is begun and sound.

    @classmethod
    def read(cls, rung: Rung) -> "RungHistory":
        finished: list[Record] = []
        while True:
            path = current_file(_path(rung, f"match-{len(finished) + 1}"))
            record = None
            with suppress(BadFile):  # Opening the match will deal with it.
                record = load(path)
            if not (record and record.finished):
                return cls(rung, finished, path, record)
            finished.append(record)

    def next_match(self) -> Match:
        """Return the match that is begun, or else one of the rung's next set of deals."""
        begun = Match.of(self.unfinished) if self.unfinished else None
        if begun and begun.rung == self.rung:
            return begun
        sets = self.rung.sets_of_deals
        return Match(self.rung, sets[len(self.finished) % len(sets)])


def catch_up(game: str) -> None:
    """Note any rungs that the files show were climbed, as after a kill or a lost progress.json."""
    for rung in LADDERS[game][read_standing(game).climbed :]:
        for record in RungHistory.read(rung).finished:
            if match := Match.of(record):
                match.credit(record)
        if read_standing(game).climbed < rung.number:
            return
