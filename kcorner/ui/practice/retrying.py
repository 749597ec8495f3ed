"""Retrying the coach's marks, one after another."""

from kcorner.coach.retry import Retry
from kcorner.history import practice_from
from kcorner.presentation.wording import hand_title
from kcorner.ui.practice.attempt import Attempt, AttemptSetup
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.messages import RetryMarks


def retry(app: TableApp, request: RetryMarks, mark_index: int) -> None:
    """Open a table at one of the marked turns, from which the player can go on to the next."""
    record = request.record
    marks = request.marks
    mark = marks[mark_index]
    hand_index = request.index if isinstance(request.index, int) else request.index[mark_index]
    hand_number = record.hands[hand_index].number
    titles = (
        "Retry",
        f"{hand_title(record, hand_number)} · move {mark.at + 1}",
        f"{mark_index + 1} of {len(marks)}",
    )
    next_choices = {}
    if mark_index + 1 < len(marks):
        next_choices["Next costly turn"] = lambda: retry(app, request, mark_index + 1)
    setup = AttemptSetup(
        challenge=Retry(practice_from(record, hand_index, mark.at, mark.seat), mark),
        titles=lambda: titles,
        answer_name="the best line",
        next_choices=next_choices,
        leave_label="Back to the review",
    )
    Attempt(app, setup)
