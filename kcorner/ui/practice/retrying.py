"""Retrying the coach's marks, one after another."""

from kcorner.coach.retry import Retry
from kcorner.history import practice_from
from kcorner.ui.practice.attempt import Attempt, Setting
from kcorner.ui.table.wording import hand_title
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.messages import RetryMarks


def retry(app: TableApp, asked: RetryMarks, at: int) -> None:
    record = asked.record
    marks = asked.marks
    mark = marks[at]
    number = record.hands[asked.index].number
    titles = (
        "Retry",
        f"{hand_title(record, number)} · move {mark.at + 1}",
        f"{at + 1} of {len(marks)}",
    )
    onward = {"Next costly turn": lambda: retry(app, asked, at + 1)} if marks[at + 1 :] else {}
    challenge = Retry(practice_from(record, asked.index, mark.at, mark.seat), mark)
    Attempt(app, Setting(challenge, lambda: titles, "the best line", onward, "Back to the review"))
