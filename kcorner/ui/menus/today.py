"""What the home screen knows and says of the ladders, and of today's puzzles and deals."""

import os
from datetime import date, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from kcorner.core.text import count, listing
from kcorner.games.catalog import GAMES
from kcorner.practice import progress, schedule
from kcorner.practice.daily_files import current_daily_file
from kcorner.practice.ladder.files import current_match_file, last_match_number
from kcorner.practice.ladder.rungs import LADDERS
from kcorner.practice.ladder.standing import LadderStanding
from kcorner.practice.progress import Progress
from kcorner.storage.files import read_ending
from kcorner.storage.saves.writing import FINISHED
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row

Stage = Literal["waiting", "begun", "done"]
DATE_CHECK_SECONDS = 1
"""How often a screen looks at the date. A timer set for midnight would be late after a suspend."""
_LABEL_WIDTH = 15
_GAME_WIDTH = 12
_STREAK_WIDTH = 18
_WEEKDAY_INITIALS = "MTWTFSS"


def _stage_of(path: Path) -> Stage:
    """Judge a game from the end of its file, since replaying that would import the game."""
    try:
        ending = read_ending(str(path), os.stat(path).st_size, len(FINISHED))
    except OSError:
        return "waiting"
    return "done" if ending == FINISHED else "begun"


def _ladder_with_a_match_begun(so_far: Progress) -> str:
    """Return the game whose rung to climb has an unfinished match, the last played first, or ""."""
    for game in sorted(GAMES, key=lambda game: game != so_far.last_ladder):
        rung = LADDERS[game][LadderStanding.of(so_far, game).current - 1]
        number = last_match_number(rung)
        if number and _stage_of(current_match_file(rung, number)) == "begun":
            return game
    return ""


class Today(NamedTuple):
    """A date, the player's progress at puzzles, and how far each game's daily deal has got."""

    day: date
    progress: Progress
    deals: dict[str, Stage]
    match_begun: str = ""  # The game on whose ladder a match is waiting, if any.

    @classmethod
    def blank(cls) -> "Today":
        """Return a stand-in, to show until the files have been read."""
        return cls(schedule.today(), Progress(), dict.fromkeys(GAMES, "waiting"))

    @classmethod
    def read(cls) -> "Today":
        day = schedule.today()
        so_far = progress.load()
        deals = {game: _stage_of(current_daily_file(game, day)) for game in GAMES}
        return cls(day, so_far, deals, _ladder_with_a_match_begun(so_far))

    def puzzle(self, game: str) -> Stage:
        """Return whether today's puzzle of a game is waiting or done."""
        tried = str(schedule.pick_by_date(game, self.day)) in self.progress.recent
        return "done" if tried else "waiting"

    def ladder_words(self, game: str) -> str:
        """Return the words beside "Ladder" in the menu."""
        standing = LadderStanding.of(self.progress, game)
        if self.match_begun:
            return f"go on with {game.title()}, rung {standing.current}"
        if not self.progress.last_ladder:
            return "ten lessons, from easy to expert"
        return f"{game.title()} · {standing.words}"

    def puzzle_words(self, game: str) -> str:
        """Return the words beside "Puzzle" in the menu."""
        form = self.progress.form(game)
        if not form.tried:
            return "find the way out, in one turn"
        if form.streak > 1:
            return f"rating {form.rating} · {form.streak} solved in a row"
        more = "today's is waiting" if self.puzzle(game) == "waiting" else "try another"
        return f"rating {form.rating} · {more}"

    def _games_at(self, stage: Stage) -> str:
        """Return the names of the games whose daily deal is at this stage, as a phrase."""
        return listing([game.title() for game in GAMES if self.deals[game] == stage])

    def daily_words(self) -> str:
        """Return the words beside "Daily deal" in the menu."""
        stages = self.deals.values()
        days = self.progress.days_in_a_row(self.day)
        if "begun" in stages:
            return "go on with today's hands"
        streak = f"{days} days in a row" if days > 1 else ""
        if "waiting" not in stages:
            return f"played · {streak or 'more tomorrow'}"
        if "done" in stages:
            to_go = f"{self._games_at('waiting')} to go"
            return f"{to_go} · {streak}" if streak else f"{self._games_at('done')} done · {to_go}"
        if days and not self.progress.played_on(self.day):
            return f"make it {days + 1} days in a row"
        return "can you beat expert today?"

    def rows(self, look: Look) -> list[Row]:
        """Return the table of the "Today" pane, which a large window has beside the menu."""
        forms = [self.progress.form(game) for game in GAMES]
        ladders = [LadderStanding.of(self.progress, game) for game in GAMES]
        stage_inks = {"waiting": look.accent, "begun": look.accent, "done": look.good}

        def row(label: str, cells: list[str]) -> Row:
            values = [(cell.rjust(_GAME_WIDTH), stage_inks.get(cell, look.text)) for cell in cells]
            return [(label.ljust(_LABEL_WIDTH), look.muted), *values]

        games = "".join(game.title().rjust(_GAME_WIDTH) for game in GAMES)
        return [
            [(" " * _LABEL_WIDTH + games, look.strong)],
            row("Daily deal", [self.deals[game] for game in GAMES]),
            row("Today's puzzle", [self.puzzle(game) for game in GAMES]),
            row("Puzzle rating", [str(form.rating) for form in forms]),
            row("Solved", [f"{form.solved} of {form.tried}" for form in forms]),
            row("Best streak", [str(form.best_streak) for form in forms]),
            row("Rungs climbed", [f"{ladder.climbed} of {ladder.total}" for ladder in ladders]),
            [],
            *self._week_rows(look),
        ]

    def _week_rows(self, look: Look) -> list[Row]:
        """Return the last seven days' initials, over the streak and a dot for each day played."""
        days = self.progress.days_in_a_row(self.day)
        streak = f"{count(days, 'day')} in a row" if days else "Start a streak"
        initials = [(" " * _STREAK_WIDTH, look.text)]
        dots = [(streak.ljust(_STREAK_WIDTH), look.strong)]
        for days_ago in reversed(range(7)):
            day = self.day - timedelta(days_ago)
            initials.append((f"  {_WEEKDAY_INITIALS[day.weekday()]}", look.muted))
            dots.append(("  ●", look.good) if self.progress.played_on(day) else ("  ○", look.muted))
        return [initials, dots]
