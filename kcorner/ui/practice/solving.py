"""One puzzle after another, and what each does to the player's rating."""

from kcorner.core.text import count
from kcorner.live.challenge import Verdict
from kcorner.practice import progress, schedule
from kcorner.practice.next_puzzle import choose
from kcorner.practice.progress import Progress
from kcorner.practice.requests import PuzzleRequest
from kcorner.ui.practice.attempt import Attempt, Setting
from kcorner.ui.table_app import TableApp


class Solving:
    """Meets `Stake`."""

    def __init__(self, app: TableApp, request: PuzzleRequest) -> None:
        self._request = request
        self._puzzle = choose(request)
        self._progress = progress.load()
        self._streak_day = (
            request.day if request.day and schedule.keeps_streak(request.day) else None
        )
        onward = {"Next puzzle": lambda: Solving(app, self._next_request())}
        setting = Setting(self._puzzle, self._titles, "the solution", onward, "Home screen", self)
        reminder = "The hints that you had before still count." if self.hints_shown() else ""
        Attempt(app, setting).table.notice = self._progress.problem or reminder

    def _next_request(self) -> PuzzleRequest:
        """Where progress can't be kept, it would choose this puzzle again, so seeds lead on."""
        request = self._request
        pick = self._puzzle.pick
        if request.seed is not None or self._puzzle.key in progress.load().recent:
            return request.onward()
        if pick is None:
            return PuzzleRequest(request.game, schedule.LEVELS[0], 0)
        return PuzzleRequest(request.game, pick.level, pick.number + 1)

    def _titles(self) -> tuple[str, ...]:
        pick = self._puzzle.pick
        form = self._progress.form(self._request.game)
        title = f"Puzzle of {self._request.day}" if self._request.day else "Puzzle"
        streak = f" · {form.streak} in a row" if form.streak > 1 else ""
        return title, pick.level if pick else "from your game", f"Rating {form.rating}{streak}"

    def hints_shown(self) -> int:
        return max(0, self._progress.hints.get(self._puzzle.key, 0))

    def keep_hints(self, shown: int) -> str:
        puzzle = self._puzzle
        if puzzle.pick and puzzle.key in self._progress.recent:
            return ""  # It has been rated already.
        return progress.change(lambda so_far: so_far.note_hints(puzzle.key, shown)).problem

    def settle(self, verdict: Verdict, hinted: bool) -> list[str]:
        puzzle = self._puzzle
        solved = verdict.passed
        before = progress.load()
        hinted = hinted or puzzle.key in before.hints  # Another window may have shown them.

        def note(so_far: Progress) -> None:
            if puzzle.pick:
                so_far.note_puzzle(puzzle.pick, puzzle.rating, solved, hinted)
            else:
                so_far.note_miss(puzzle.key, solved and not hinted)
            if self._streak_day:
                so_far.note_day(self._streak_day)

        self._progress = after = progress.change(note)
        days = after.days_in_a_row(schedule.today()) if self._streak_day else 0
        run = f"You have played {count(days, 'day')} in a row." if days > 1 else ""
        return [self._outcome(before, solved, hinted), run, after.problem]

    def _outcome(self, before: Progress, solved: bool, hinted: bool) -> str:
        unaided = solved and not hinted
        if not self._puzzle.pick:
            return "You won't be asked this one again." if unaided else "This one will come back."
        old, new = (each.form(self._request.game) for each in (before, self._progress))
        if new.tried == old.tried:
            return "You have tried this one before, so your rating stays."
        words = f"Your rating is {new.rating} ({new.rating - old.rating:+})."
        if solved and hinted:
            words += " With hints, it counts as a draw."
        if unaided and new.streak > 1:
            best = ", your best yet" if new.streak > old.best_streak else ""
            words += f" That is {new.streak} in a row{best}."
        return words
