"""The player's ratings and streaks. No game depends on this file."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple

from kcorner.practice.schedule import Pick
from kcorner.storage import paths
from kcorner.storage.files import BadToml, make_folder, read_bytes, set_aside, why, write_atomic
from kcorner.storage.saves import BadFile

FORMAT = 1
_SIZE_LIMIT = 200_000
_REMEMBERED = 500
_MOST = 10**9
_NEWCOMER_TRIES = 10  # Until then, a rating moves twice as fast.
_STAKE = 32
_WAIT = 4  # Puzzles before one of the player's own comes back again.
_MENDED = -1
_OPTIONAL_KEYS = ("earlier_runs", "hints")  # A file of format 1 may lack these.


class Form(NamedTuple):
    """In one game's puzzles."""

    rating: int = 1000
    tried: int = 0
    solved: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, rating: int, solved: bool, hinted: bool) -> "Form":
        """By Elo's formula. A hint makes a solve a draw, which leaves the streak as it was."""
        score = 0.5 if solved and hinted else float(solved)
        expected = 1 / (1 + 10 ** (min(max(rating - self.rating, -800), 800) / 400))
        stake = 2 * _STAKE if self.tried < _NEWCOMER_TRIES else _STAKE
        streak = self.streak + (not hinted) if solved else 0
        return Form(
            max(0, self.rating + round(stake * (score - expected))),
            self.tried + 1,
            self.solved + solved,
            streak,
            max(streak, self.best_streak),
        )


class Run(NamedTuple):
    """Days in a row on which the player played. Each day is a date's ordinal."""

    last_day: int
    days: int

    @property
    def first_day(self) -> int:
        return self.last_day - self.days + 1

    def touches(self, day: date) -> bool:
        """Whether the day is in this run, or just before or after it."""
        return self.first_day - 1 <= day.toordinal() <= self.last_day + 1


@dataclass
class Progress:
    forms: dict[str, Form] = field(default_factory=dict)
    reached: dict[str, int] = field(default_factory=dict)  # In each game and level of the bank.
    recent: list[str] = field(default_factory=list)  # The puzzles tried, newest last.
    played: int = 0
    due: dict[str, int] = field(default_factory=dict)  # The `played` at which a miss comes back.
    last_day: int = 0  # With `days`, the latest `Run`.
    days: int = 0
    earlier_runs: list[Run] = field(default_factory=list)  # A day noted late may join two runs.
    hints: dict[str, int] = field(default_factory=dict)  # Shown in each puzzle not yet settled.
    problem: str = ""
    """Why the file couldn't be read or written. It is never stored."""

    def form(self, game: str) -> Form:
        return self.forms.get(game, Form())

    @property
    def _runs(self) -> list[Run]:
        """Oldest first."""
        return [*self.earlier_runs, Run(self.last_day, self.days)] if self.days else []

    def played_on(self, day: date) -> bool:
        return any(run.first_day <= day.toordinal() <= run.last_day for run in self._runs)

    def days_in_a_row(self, today: date) -> int:
        """The run may end yesterday, or begin tomorrow for someone who has flown west."""
        return next((run.days for run in self._runs if run.touches(today)), 0)

    def next_pick(self, game: str, level: str) -> Pick:
        pick = Pick(game, level, self.reached.get(f"{game}-{level}", 0))
        while str(pick) in self.recent:
            pick = pick._replace(number=pick.number + 1)
        return pick

    def is_due(self, key: str) -> bool:
        return _MENDED < self.due.get(key, 0) <= self.played

    def note_day(self, day: date) -> None:
        """The day that a puzzle or a deal is of. Days may be noted in any order."""
        joined = [Run(day.toordinal(), 1), *(run for run in self._runs if run.touches(day))]
        apart = [run for run in self._runs if not run.touches(day)]
        first_day = min(run.first_day for run in joined)
        last_day = max(run.last_day for run in joined)
        runs = sorted([*apart, Run(last_day, last_day - first_day + 1)])
        self.last_day, self.days = runs.pop()
        self.earlier_runs = runs[-_REMEMBERED:]

    def note_hints(self, key: str, shown: int) -> None:
        """They stand until a try at that puzzle is noted."""
        self.hints[key] = max(shown, self.hints.pop(key, 0))
        self.hints = dict(list(self.hints.items())[-_REMEMBERED:])

    def note_puzzle(self, pick: Pick, rating: int, solved: bool, hinted: bool) -> None:
        """Only a first try is rated."""
        if str(pick) in self.recent:
            return
        if pick == self.next_pick(pick.game, pick.level):
            self.reached[f"{pick.game}-{pick.level}"] = pick.number + 1
        self.forms[pick.game] = self.form(pick.game).after(rating, solved, hinted)
        self._note(str(pick))

    def note_miss(self, key: str, mended: bool) -> None:
        """A way out from the player's own game comes back until they find it unaided."""
        self._note(key)
        self.due.pop(key, None)
        self.due[key] = _MENDED if mended else self.played + _WAIT
        self.due = dict(list(self.due.items())[-_REMEMBERED:])

    def _note(self, key: str) -> None:
        self.hints.pop(key, None)
        self.played += 1
        self.recent = [*self.recent, key][-_REMEMBERED:]


class _Unusable(Exception):
    """The file may be sound, so it must stay as it is."""


def path() -> Path:
    return paths.data_dir() / "progress.json"


def _number(value: Any) -> int:
    if type(value) is not int or not _MENDED <= value <= _MOST:
        raise ValueError(value)
    return value


def _numbers(table: Any) -> dict[str, int]:
    return {key: _number(value) for key, value in table.items()}


def _read() -> Progress | None:
    """None if the file is damaged. Raises _Unusable."""
    try:
        data = read_bytes(path(), _SIZE_LIMIT)
    except BadToml as error:
        trouble = BadFile.not_read(path(), error).trouble
        if trouble == "unreadable":
            raise _Unusable(str(error)) from None
        return Progress() if trouble == "missing" else None
    try:
        table = json.loads(data)
        if _number(table["format"]) > FORMAT:
            raise _Unusable("a newer kcorner wrote it")
        return Progress(
            {game: Form(**_numbers(form)) for game, form in table["forms"].items()},
            _numbers(table["reached"]),
            [str(key) for key in table["recent"]],
            _number(table["played"]),
            _numbers(table["due"]),
            _number(table["last_day"]),
            _number(table["days"]),
            [Run(*map(_number, run)) for run in table.get("earlier_runs", [])],
            _numbers(table.get("hints", {})),
        )
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None


def _write(progress: Progress) -> None:
    forms = {game: form._asdict() for game, form in progress.forms.items()}
    table = {"format": FORMAT, **vars(progress), "forms": forms}
    del table["problem"]
    for key in _OPTIONAL_KEYS:
        if not table[key]:
            del table[key]
    make_folder(path().parent)
    write_atomic(path(), json.dumps(table, indent=1).encode() + b"\n")


def _load() -> tuple[Progress, Literal["sound", "damaged", "unusable"]]:
    """The progress, which is blank unless the file is sound."""
    try:
        progress = _read()
    except _Unusable as error:
        return Progress(problem=f"Ratings can't be kept in {path().name}: {error}."), "unusable"
    if progress is None:
        return Progress(problem=f"{path().name} is damaged, so ratings start afresh."), "damaged"
    return progress, "sound"


def load() -> Progress:
    """It never fails, and never writes."""
    return _load()[0]


def change(edit: Callable[[Progress], None]) -> Progress:
    """Read, edit and write, so that what another window has added is kept."""
    progress, state = _load()
    edit(progress)
    if state == "unusable":
        return progress
    try:
        if state == "damaged":
            progress.problem += f" It is kept as {set_aside(path()).name}."
        _write(progress)
    except OSError as error:
        progress.problem = f"Ratings can't be kept in {path().name}: {why(error)}."
    return progress
