"""What the home screen knows of today's puzzles and deals, and how it invites another go."""

import os
from datetime import date, timedelta
from typing import Literal, NamedTuple

from kcorner.core.text import count, listing
from kcorner.games.catalog import GAMES
from kcorner.practice import progress, schedule
from kcorner.practice.daily_files import file_of_go
from kcorner.practice.progress import Progress
from kcorner.storage.files import read_ending
from kcorner.storage.saves.writing import FINISHED
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row

Stage = Literal["waiting", "begun", "done"]
DATE_CHECK_SECONDS = 1
"""How often a screen looks at the date. A timer set for midnight would be late after a suspend."""
_COLUMN = 12


def _stage(game: str, day: date) -> Stage:
    path = file_of_go(game, day)
    try:
        ending = read_ending(str(path), os.stat(path).st_size, len(FINISHED))
    except OSError:
        return "waiting"
    return "done" if ending == FINISHED else "begun"


class Today(NamedTuple):
    day: date
    progress: Progress
    deals: dict[str, Stage]

    @classmethod
    def blank(cls) -> "Today":
        return cls(schedule.today(), Progress(), dict.fromkeys(GAMES, "waiting"))

    @classmethod
    def read(cls) -> "Today":
        day = schedule.today()
        return cls(day, progress.load(), {game: _stage(game, day) for game in GAMES})

    def puzzle(self, game: str) -> Stage:
        tried = str(schedule.pick_by_date(game, self.day)) in self.progress.recent
        return "done" if tried else "waiting"

    def puzzle_words(self, game: str) -> str:
        form = self.progress.form(game)
        if not form.tried:
            return "find the way out, in one turn"
        if form.streak > 1:
            return f"rating {form.rating} · {form.streak} solved in a row"
        more = "today's is waiting" if self.puzzle(game) == "waiting" else "try another"
        return f"rating {form.rating} · {more}"

    def _games_at(self, stage: Stage) -> str:
        return listing([game.title() for game in GAMES if self.deals[game] == stage])

    def daily_words(self) -> str:
        stages = self.deals.values()
        days = self.progress.days_in_a_row(self.day)
        if "begun" in stages:
            return "go on with today's hands"
        run = f"{days} days in a row" if days > 1 else ""
        if "waiting" not in stages:
            return f"played · {run or 'more tomorrow'}"
        if "done" in stages:
            to_go = f"{self._games_at('waiting')} to go"
            return f"{to_go} · {run}" if run else f"{self._games_at('done')} done · {to_go}"
        if days and not self.progress.played_on(self.day):
            return f"make it {days + 1} days in a row"
        return "can you beat expert today?"

    def rows(self, look: Look) -> list[Row]:
        """For a window with room beside the menu."""
        forms = [self.progress.form(game) for game in GAMES]

        def row(label: str, cells: list[str]) -> Row:
            inks = {"waiting": look.accent, "begun": look.accent, "done": look.good}
            shown = ((cell.rjust(_COLUMN), inks.get(cell, look.text)) for cell in cells)
            return [(f"{label:15}", look.muted), *shown]

        return [
            [(" " * 15 + "".join(game.title().rjust(_COLUMN) for game in GAMES), look.strong)],
            row("Daily deal", [self.deals[game] for game in GAMES]),
            row("Today's puzzle", [self.puzzle(game) for game in GAMES]),
            row("Puzzle rating", [str(form.rating) for form in forms]),
            row("Solved", [f"{form.solved} of {form.tried}" for form in forms]),
            row("Best streak", [str(form.best_streak) for form in forms]),
            [],
            *self._week(look),
        ]

    def _week(self, look: Look) -> list[Row]:
        days = self.progress.days_in_a_row(self.day)
        week = [self.day - timedelta(back) for back in reversed(range(7))]
        played = [self.progress.played_on(day) for day in week]
        run = f"{count(days, 'day')} in a row" if days else "Start a streak"
        return [
            [(" " * 18, look.text), *((f"{'MTWTFSS'[d.weekday()]:>3}", look.muted) for d in week)],
            [
                (f"{run:18}", look.strong),
                *(("  ●", look.good) if lit else ("  ○", look.muted) for lit in played),
            ],
        ]
