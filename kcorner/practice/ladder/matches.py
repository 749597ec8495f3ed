"""A rung's matches: playing them, and whether one passes. The files are the truth of the climb."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.live.session import Session
from kcorner.practice import progress
from kcorner.practice.ladder.files import current_match_file, last_match_number, par_path
from kcorner.practice.ladder.rungs import LADDERS, Rung
from kcorner.practice.ladder.standing import LadderStanding, read_standing
from kcorner.practice.par import SEAT, ParResult, SetDeals, SetDealsSession
from kcorner.storage.saves import BadFile, GameFile, load
from kcorner.storage.saves.provenance import LADDER_DEALS, LADDER_RUNG, ladder_match

BOT_SEED = 0
"""The seed of every match's bots, and of the bot that sets par."""


def deals_name(deals: int) -> str:
    """Return the name from which a set of deals is shuffled."""
    return f"ladder {deals}"


def passes(rung: Rung, result: ParResult) -> bool:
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
        super().__init__(rung.new_record(), rung.level, par_path(rung, deals))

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
        """Note that the rung is climbed, if it is the one to climb and this game passes it."""
        rung = self.rung
        is_next = rung.number == read_standing(rung.game).climbed + 1
        if is_next and passes(rung, self.compare(record)):
            progress.change(lambda so_far: so_far.note_rung(rung.game, rung.number))


class RungHistory(NamedTuple):
    """The player's games on one rung: those that are over, oldest first, and the one to play."""

    rung: Rung
    finished: list[Record]
    next_number: int
    next_path: Path
    unfinished: Record | None  # The game in `next_path`, if it is begun and sound.

    @classmethod
    def read(cls, rung: Rung) -> "RungHistory":
        """Read the rung's files. An earlier one that is missing or damaged is passed over."""
        finished: list[Record] = []
        last_number = last_match_number(rung)
        number = 1
        while True:
            path = current_match_file(rung, number)
            record = None
            with suppress(BadFile):  # Opening the match will deal with it.
                record = load(path)
            if record and record.finished:
                finished.append(record)
            elif number >= last_number:
                return cls(rung, finished, number, path, record)
            number += 1

    @property
    def next_has_old_cards(self) -> bool:
        """Whether every set of deals has had its turn, so that the next match repeats one."""
        return self.next_number > len(self.rung.sets_of_deals)

    def next_match(self) -> Match:
        """Return the match that is begun, or else one of the rung's next set of deals."""
        begun = Match.of(self.unfinished) if self.unfinished else None
        if begun and begun.rung == self.rung:
            return begun
        sets = self.rung.sets_of_deals
        return Match(self.rung, sets[(self.next_number - 1) % len(sets)])

    def _results(self) -> Iterator[tuple[Match, ParResult]]:
        for record in self.finished:
            if match := Match.of(record):
                yield match, match.compare(record)

    def has_a_pass(self) -> bool:
        return any(passes(self.rung, result) for _, result in self._results())

    def awaiting_par(self) -> Match | None:
        """Return a match that may have passed, but was left before its par was worked out."""
        waiting = (
            match for match, result in self._results() if result.credited and not result.complete
        )
        return next(waiting, None)


def catch_up(game: str) -> LadderStanding:
    """Return the standing that the files show, and note it, as after a kill or a lost file."""
    noted = read_standing(game)
    above = (RungHistory.read(rung) for rung in LADDERS[game][noted.climbed :])
    climbed = noted.climbed + len(list(takewhile(RungHistory.has_a_pass, above)))
    if climbed > noted.climbed:
        progress.change(lambda so_far: so_far.note_rung(game, climbed))
    return noted._replace(climbed=climbed)
