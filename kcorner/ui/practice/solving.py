"""One puzzle after another, and what each does to the player's rating."""

from kcorner.core.text import count
from kcorner.live.challenge import Verdict
from kcorner.practice import progress, schedule
from kcorner.practice.next_puzzle import choose
from kcorner.practice.progress import Progress
from kcorner.practice.requests import PuzzleRequest
from kcorner.ui.practice.attempt import Attempt, AttemptSetup
from kcorner.ui.table_app import TableApp


class PuzzleAttempt:
    """Opens a table for one puzzle, and acts as its `Scorekeeper`, which rates the first try."""

    def __init__(self, app: TableApp, request: PuzzleRequest) -> None:
        self._request = request
        self._puzzle = choose(request)  # It has no `pick` if it is a turn from the player's games.
        self._progress = progress.load()
        counts_for_streak = request.day and schedule.keeps_streak(request.day)
        self._streak_day = request.day if counts_for_streak else None
        setup = AttemptSetup(
            challenge=self._puzzle,
            titles=self._titles,
            answer_name="the solution",
            next_choices={"Next puzzle": lambda: PuzzleAttempt(app, self._next_request())},
            leave_label="Home screen",
            scorekeeper=self,
        )
        reminder = "The hints that you had before still count." if self.hints_shown() else ""
        attempt = Attempt(app, setup)
        attempt.table.notice = self._progress.problem or reminder

    def _next_request(self) -> PuzzleRequest:
        """Return the request for the next puzzle.

        If progress could not be saved, the usual choice would be this puzzle again. The request
        then names the next one of the bank.
        """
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

    def record_hints(self, shown: int) -> str:
        puzzle = self._puzzle
        if puzzle.pick and puzzle.key in self._progress.recent:
            return ""  # It has been rated already.
        return progress.change(lambda stored: stored.note_hints(puzzle.key, shown)).problem

    def record_verdict(self, verdict: Verdict, hinted: bool) -> list[str]:
        puzzle = self._puzzle
        solved = verdict.passed
        before = progress.load()
        hinted = hinted or puzzle.key in before.hints  # Another window may have shown them.

        def record_try(stored: Progress) -> None:
            if puzzle.pick:
                stored.note_puzzle(puzzle.pick, puzzle.rating, solved, hinted)
            else:
                stored.note_miss(puzzle.key, solved and not hinted)
            if self._streak_day:
                stored.note_day(self._streak_day)

        after = progress.change(record_try)
        self._progress = after
        days = after.days_in_a_row(schedule.today()) if self._streak_day else 0
        streak = f"You have played {count(days, 'day')} in a row." if days > 1 else ""
        return [self._outcome(before, solved, hinted), streak, after.problem]

    def _outcome(self, before: Progress, solved: bool, hinted: bool) -> str:
        """Return what the try did to the rating or, for a missed turn, whether it comes back."""
        unaided = solved and not hinted
        if not self._puzzle.pick:
            return "You won't be asked this one again." if unaided else "This one will come back."
        old = before.form(self._request.game)
        new = self._progress.form(self._request.game)
        if new.tried == old.tried:
            return "You have tried this one before, so your rating stays."
        words = f"Your rating is {new.rating} ({new.rating - old.rating:+})."
        if solved and hinted:
            words += " With hints, it counts as a draw."
        if unaided and new.streak > 1:
            best = ", your best yet" if new.streak > old.best_streak else ""
            words += f" That is {new.streak} in a row{best}."
        return words
