"""The Opponents section: each person's record against every other person and level of bot."""

from itertools import accumulate

from kcorner.history import HeadToHead, Score, Summary, head_to_heads
from kcorner.ui.draw.chart import Chart, Series
from kcorner.ui.draw.look import Look
from kcorner.ui.history.section import Cell, Column, Detail, Headline, Section


def _score_cell(look: Look, score: Score) -> Cell:
    if not any(score):
        return "–", look.muted
    return f"{score.won}–{score.lost}", look.for_score(score.won - score.lost, lowest_wins=False)


def _describe_lead(lead: int) -> str:
    if lead == 0:
        return "level"
    return f"{lead} ahead" if lead > 0 else f"{-lead} behind"


class Opponents(Section):
    """The section on head-to-head records, with a chart of how the lead has moved."""

    TITLE = "Opponents"
    DETAIL_NAME = "chart"
    COLUMNS = (
        Column("", figures=False),
        Column("Against", figures=False),
        Column("Hands"),
        Column("Sessions"),
    )

    def __init__(self) -> None:
        self._records: list[HeadToHead] = []

    def prepare(self, sessions: list[Summary]) -> None:
        self._records = head_to_heads(sessions)

    def status(self) -> str:
        return "Won–lost, by score, against the best bot of each level."

    def rows(self, look: Look) -> list[list[Cell]]:
        return [
            [
                (record.person, look.strong),
                (record.against, look.text),
                _score_cell(look, record.hands),
                _score_cell(look, record.sessions),
            ]
            for record in self._records
        ]

    def detail(self, look: Look, index: int) -> Detail:
        record = self._records[index]
        won, lost, tied = record.hands
        leads = [0, *accumulate(record.outcomes)]
        series = Series(_describe_lead(leads[-1]), leads, look.accent)
        return Detail(
            title=f"{record.person} against {record.against}",
            unit="hands won, less hands lost",
            summary=[[(f"Hands: won {won}, lost {lost}, tied {tied}", look.text)]],
            chart=Chart(range(len(leads)), [series], "hand"),
            headlines=(
                Headline("Hands won", str(won)),
                Headline("Lost", str(lost)),
                Headline("Tied", str(tied)),
            ),
        )
