"""A session's verdicts on a page: working them out on a thread, and their main lines."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from kcorner.coach.store import Reviews
from kcorner.coach.verdict import SessionVerdict, Step, own_steps, rivals_steps, verdict_on
from kcorner.coach.verdict_words import headline, luck_and_play
from kcorner.core.record import Record
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, in_sentences, prose
from kcorner.ui.widgets.page import Page
from kcorner.ui.widgets.progress import Progress, Report


class Verdicts:
    """The verdicts on some seats, as far as they are known. The page is redrawn as they come."""

    def __init__(self, page: Page[Any], record: Record, seats: Sequence[int]) -> None:
        self._page = page
        self._record = record
        self.progress = Progress(page.redraw, advice=True)
        """That of the seats' own reviews."""
        self._rivals_progress = Progress(page.redraw, advice=True)
        self.turn_to(seats)

    def turn_to(self, seats: Sequence[int]) -> None:
        """Start again, with these seats."""
        self.seats = seats
        self.found: list[SessionVerdict] = []
        """A verdict for each seat, or none yet."""
        self.complete = False
        """Whether luck and play are known too. They take longer, so the rest is shown first."""

    async def work_out(self) -> None:
        """Do whatever is left of the reviews. It can be cancelled, and run again."""
        reviews = Reviews(self._record, use_files=self._page.app.RIGHTS.uses_files)
        if not self.found:
            work = partial(_verdicts_after, own_steps(reviews, self.seats), reviews, self.seats)
            self.found = await self.progress.run(work)
            self._page.redraw()
        if not self.complete:
            work = partial(_verdicts_after, rivals_steps(reviews, self.seats), reviews, self.seats)
            self.found = await self._rivals_progress.run(work)
            self.complete = True
            self._page.redraw()

    def headlines(self, width: int) -> list[Row]:
        """Return the level that each seat played like."""
        look = self._page.look
        lines = [headline(self._record, verdict) for verdict in self.found]
        return prose(look, lines, width, look.strong)

    def luck_rows(self, width: int) -> list[Row]:
        """Return the rows on the first seat's luck and play, or on the wait for them."""
        look = self._page.look
        verdict = self.found[0]
        if verdict.split:
            words = luck_and_play(self._record, verdict, verdict.split)
            return in_sentences(look, [words], width, look.text)
        if self.complete:
            return []
        return [_waiting_row(look, "Telling luck from play", self._rivals_progress)]

    def in_brief(self, width: int) -> list[Row]:
        """Return the headlines, and a lone seat's luck. Until they come, their rows are kept."""
        alone = len(self.seats) == 1
        if self.found:
            return self.headlines(width) + (self.luck_rows(width) if alone else [])
        words = f"The coach is going over the {self._record.game.SESSION}"
        blanks: list[Row] = [[] for _ in range(1 if alone else len(self.seats) - 1)]
        return [_waiting_row(self._page.look, words, self.progress), *blanks]


def _verdicts_after(
    steps: Iterable[Step],
    reviews: Reviews,
    seats: Sequence[int],
    report: Report,
    cancelled: Callable[[], bool],
) -> list[SessionVerdict]:
    listed = list(steps)
    for done, step in enumerate(listed):
        report(done, len(listed))
        step(cancelled)
    return [verdict_on(reviews, seat, cancelled) for seat in seats]


def _waiting_row(look: Look, words: str, progress: Progress) -> Row:
    """Return words for work that is under way, with how far it has got if it is slow."""
    done, total = progress.steps
    share = f" {done / total:.0%}" if progress.slow and total else ""
    return [(f"{words}…{share}", look.muted)]
