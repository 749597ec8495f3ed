"""The player's puzzle ratings, streaks and rungs, in progress.json. No game depends on that file.

A puzzle is known by its *key*: `str(pick)` for one from the bank, or the key that `missed` gives to
a *miss*, which is a way out that the player let go in a game of their own.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple

from kcorner.practice.schedule import Pick
from kcorner.storage import paths
from kcorner.storage.files import (
    UnreadableFile,
    failure_reason,
    make_folder,
    read_bytes,
    set_aside,
    write_atomic,
)
from kcorner.storage.saves.errors import trouble_reading

FORMAT = 1
_SIZE_LIMIT = 200_000  # Bytes.
_MOST_ENTRIES = 500  # In each list or table that would otherwise grow for ever.
_LARGEST_NUMBER = 10**9
_K_FACTOR = 32  # The most that one puzzle moves a rating.
_NEWCOMER_TRIES = 10  # Until then, a rating moves twice as fast.
_WIDEST_GAP = 800  # A larger difference between two ratings counts as this one.
_PUZZLES_BETWEEN_TRIES = 4  # Before a miss comes back again.
_NEVER_DUE = -1  # In `Progress.due`, for a miss that has been solved unaided.


class Form(NamedTuple):
    """The player's rating and record in one game's puzzles."""

    rating: int = 1000
    tried: int = 0
    solved: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, rating: int, solved: bool, hinted: bool) -> "Form":
        """Return the form after a try at a puzzle of that `rating`, by Elo's formula.

        A hint makes a solve a draw, which leaves the streak as it was.
        """
        if not solved:
            score = 0.0
            streak = 0
        elif hinted:
            score = 0.5
            streak = self.streak
        else:
            score = 1.0
            streak = self.streak + 1
        gap = min(max(rating - self.rating, -_WIDEST_GAP), _WIDEST_GAP)
        expected = 1 / (1 + 10 ** (gap / 400))
        k_factor = 2 * _K_FACTOR if self.tried < _NEWCOMER_TRIES else _K_FACTOR
        return Form(
            rating=max(0, self.rating + round(k_factor * (score - expected))),
            tried=self.tried + 1,
            solved=self.solved + 1 if solved else self.solved,
            streak=streak,
            best_streak=max(streak, self.best_streak),
        )


class Run(NamedTuple):
    """Days in a row on which the player played. Each day is a date's ordinal."""

    last_day: int
    days: int

    @property
    def first_day(self) -> int:
        return self.last_day - self.days + 1

    def touches(self, day: date) -> bool:
        """Return whether the day is in this run, or just before or after it."""
        return self.first_day - 1 <= day.toordinal() <= self.last_day + 1


def _with_newest(table: dict[str, int], key: str, value: int) -> dict[str, int]:
    """Return a table with an entry set and moved to its end, and without any too old to keep."""
    entries = [(other, number) for other, number in table.items() if other != key]
    entries.append((key, value))
    return dict(entries[-_MOST_ENTRIES:])


@dataclass
class Progress:
    """The contents of progress.json. Read it with `load`, and alter it only through `change`."""

    forms: dict[str, Form] = field(default_factory=dict)  # By game.
    reached: dict[str, int] = field(default_factory=dict)  # The next puzzle, by "GAME-LEVEL".
    recent: list[str] = field(default_factory=list)  # The keys of the puzzles tried, newest last.
    played: int = 0  # How many puzzles have been tried.
    due: dict[str, int] = field(default_factory=dict)  # The `played` at which a miss comes back.
    last_day: int = 0  # This and `days` are the latest `Run`.
    days: int = 0
    earlier_runs: list[Run] = field(default_factory=list)  # A day noted late may join two runs.
    hints: dict[str, int] = field(default_factory=dict)  # How many each open puzzle has had.
    rungs: dict[str, int] = field(default_factory=dict)  # The highest one climbed, by game.
    exercises: dict[str, int] = field(default_factory=dict)  # The highest rung's that was tried.
    problem: str = ""
    """Why the file couldn't be read or written. It is never stored."""

    def form(self, game: str) -> Form:
        return self.forms.get(game, Form())

    @property
    def last_ladder(self) -> str:
        """The game whose ladder the player last got further on, or "" if neither."""
        return next(reversed(self.rungs), "")

    @property
    def _runs(self) -> list[Run]:
        """Every run of days, oldest first."""
        return [*self.earlier_runs, Run(self.last_day, self.days)] if self.days else []

    def played_on(self, day: date) -> bool:
        return any(run.first_day <= day.toordinal() <= run.last_day for run in self._runs)

    def days_in_a_row(self, today: date) -> int:
        """Return the length of the current run of days, or 0.

        It may have ended yesterday, or begin tomorrow for someone who has flown west.
        """
        return next((run.days for run in self._runs if run.touches(today)), 0)

    def next_pick(self, game: str, level: str) -> Pick:
        """Return the next puzzle of the bank at a level, passing over any that was tried lately."""
        pick = Pick(game, level, self.reached.get(f"{game}-{level}", 0))
        while str(pick) in self.recent:
            pick = pick._replace(number=pick.number + 1)
        return pick

    def is_due(self, key: str) -> bool:
        """Return whether it is time to set a miss as a puzzle. A new one is due at once."""
        due_at = self.due.get(key, 0)
        return due_at != _NEVER_DUE and due_at <= self.played

    def note_day(self, day: date) -> None:
        """Record that a day's puzzle or deal was played. Days may be noted in any order."""
        touching = [run for run in self._runs if run.touches(day)]
        touching.append(Run(day.toordinal(), days=1))
        first_day = min(run.first_day for run in touching)
        last_day = max(run.last_day for run in touching)
        joined = Run(last_day, days=last_day - first_day + 1)
        others = [run for run in self._runs if not run.touches(day)]
        *earlier, latest = sorted([*others, joined])
        self.last_day = latest.last_day
        self.days = latest.days
        self.earlier_runs = earlier[-_MOST_ENTRIES:]

    def note_hints(self, key: str, shown: int) -> None:
        """Record how many hints a puzzle has had. They count until a try at it is noted."""
        self.hints = _with_newest(self.hints, key, max(shown, self.hints.get(key, 0)))

    def note_puzzle(self, pick: Pick, rating: int, solved: bool, hinted: bool) -> None:
        """Record a try at a puzzle from the bank, whose rating is given. Only the first counts."""
        if str(pick) in self.recent:
            return
        if pick == self.next_pick(pick.game, pick.level):
            self.reached[f"{pick.game}-{pick.level}"] = pick.number + 1
        self.forms[pick.game] = self.form(pick.game).after(rating, solved, hinted)
        self._note_try(str(pick))

    def note_miss(self, key: str, mended: bool) -> None:
        """Record a try at a miss, which comes back until it is `mended`: solved with no hint."""
        self._note_try(key)
        due_at = _NEVER_DUE if mended else self.played + _PUZZLES_BETWEEN_TRIES
        self.due = _with_newest(self.due, key, due_at)

    def note_rung(self, game: str, number: int) -> None:
        """Record that a rung's match was passed."""
        self.rungs = _with_newest(self.rungs, game, max(number, self.rungs.get(game, 0)))

    def note_exercise(self, game: str, number: int) -> None:
        """Record that a rung's exercise was tried."""
        self.exercises[game] = max(number, self.exercises.get(game, 0))
        self.note_rung(game, 0)  # It is now the last ladder.

    def _note_try(self, key: str) -> None:
        self.hints.pop(key, None)
        self.played += 1
        self.recent = [*self.recent, key][-_MOST_ENTRIES:]


class _Damaged(Exception):
    """The file is no progress file, so it is to be put aside."""


class _Unusable(Exception):
    """The file is newer or can't be read just now. It may be sound, so it must stay as it is."""


def path() -> Path:
    return paths.data_dir() / "progress.json"


def _number(value: object) -> int:
    if type(value) is not int or not _NEVER_DUE <= value <= _LARGEST_NUMBER:
        raise _Damaged
    return value


def _list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise _Damaged
    return value


def _table(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _Damaged
    return value


def _table_of_numbers(value: object) -> dict[str, int]:
    return {key: _number(number) for key, number in _table(value).items()}


def _from_json(table: dict[str, object]) -> Progress:
    """Return the progress in a file's values. Raises for any that is missing or of a wrong type."""
    if _number(table["format"]) > FORMAT:
        raise _Unusable("a newer kcorner wrote it")
    forms = _table(table["forms"])
    earlier_runs = _list(table.get("earlier_runs", []))
    return Progress(
        forms={game: Form(**_table_of_numbers(form)) for game, form in forms.items()},
        reached=_table_of_numbers(table["reached"]),
        recent=[str(key) for key in _list(table["recent"])],
        played=_number(table["played"]),
        due=_table_of_numbers(table["due"]),
        last_day=_number(table["last_day"]),
        days=_number(table["days"]),
        earlier_runs=[Run(*map(_number, _list(run))) for run in earlier_runs],
        hints=_table_of_numbers(table.get("hints", {})),
        rungs=_table_of_numbers(table.get("rungs", {})),
        exercises=_table_of_numbers(table.get("exercises", {})),
    )


def _to_json(progress: Progress) -> dict[str, object]:
    table: dict[str, object] = {
        "format": FORMAT,
        "forms": {game: form._asdict() for game, form in progress.forms.items()},
        "reached": progress.reached,
        "recent": progress.recent,
        "played": progress.played,
        "due": progress.due,
        "last_day": progress.last_day,
        "days": progress.days,
    }
    optional = {
        "earlier_runs": progress.earlier_runs,
        "hints": progress.hints,
        "rungs": progress.rungs,
        "exercises": progress.exercises,
    }
    return table | {key: value for key, value in optional.items() if value}


def _read() -> Progress:
    """Return the file's progress, or a blank one if there is no file. Raises either error above."""
    try:
        data = read_bytes(path(), _SIZE_LIMIT)
    except UnreadableFile as error:
        trouble = trouble_reading(error)
        if trouble == "missing":
            return Progress()
        if trouble == "unreadable":
            raise _Unusable(str(error)) from None
        raise _Damaged from None
    try:
        return _from_json(_table(json.loads(data)))
    except (ValueError, TypeError, KeyError, RecursionError):
        raise _Damaged from None


def _write(progress: Progress) -> None:
    make_folder(path().parent)
    write_atomic(path(), json.dumps(_to_json(progress), indent=1).encode() + b"\n")


def _cannot_keep(reason: object) -> str:
    return f"Ratings and rungs can't be kept in {path().name}: {reason}."


def _blank_after(error: _Damaged | _Unusable) -> Progress:
    """Return a blank progress whose `problem` says why the file wasn't used."""
    if isinstance(error, _Unusable):
        return Progress(problem=_cannot_keep(error))
    return Progress(problem=f"{path().name} is damaged, so ratings start afresh.")


def load() -> Progress:
    """Return the player's progress, which is blank if its file can't be used. It never writes."""
    try:
        return _read()
    except (_Damaged, _Unusable) as error:
        return _blank_after(error)


def change(edit: Callable[[Progress], None]) -> Progress:
    """Read the progress, `edit` it, write it and return it. Any failure is in its `problem`.

    Reading afresh keeps what another window has added.
    """
    failure = None
    try:
        progress = _read()
    except (_Damaged, _Unusable) as error:
        failure = error
        progress = _blank_after(error)
    edit(progress)
    if isinstance(failure, _Unusable):
        return progress
    try:
        if isinstance(failure, _Damaged):
            progress.problem += f" It is kept as {set_aside(path()).name}."
        _write(progress)
    except OSError as error:
        progress.problem = _cannot_keep(failure_reason(error))
    return progress
