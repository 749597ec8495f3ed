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
        self.rivals_progress = Progress(page.redraw, advice=True)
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
        reviews = Reviews(self._record, use_files=not self._page.app.IS_GUEST)
        if not self.found:
            work = partial(_verdicts_after, own_steps(reviews, self.seats), reviews, self.seats)
            self.found = await self.progress.run(work)
            self._page.redraw()
        if not self.complete:
            work = partial(_verdicts_after, rivals_steps(reviews, self.seats), reviews, self.seats)
            self.found = await self.rivals_progress.run(work)
            self.complete = True
            self._page.redraw()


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


def share_done(progress: Progress) -> str:
    """Return how far slow work has got, such as " 40%", or nothing for quick work."""
    done, total = progress.steps
    return f" {done / total:.0%}" if progress.slow and total else ""


def headline_rows(look: Look, record: Record, verdict: SessionVerdict, width: int) -> list[Row]:
    return prose(look, [headline(record, verdict)], width, look.strong)


def luck_rows(look: Look, record: Record, verdicts: Verdicts, width: int) -> list[Row]:
    """Return the rows on the first seat's luck and play, or on the wait for them."""
    verdict = verdicts.found[0]
    if verdict.split:
        return in_sentences(look, [luck_and_play(record, verdict, verdict.split)], width, look.text)
    if verdicts.complete:
        return []
    return [[(f"Telling luck from play…{share_done(verdicts.rivals_progress)}", look.muted)]]
