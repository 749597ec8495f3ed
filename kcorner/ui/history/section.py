"""What the statistics screen needs of each section: a table, and a chart of the row picked."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from kcorner.history import Summary
from kcorner.ui.draw.canvas import Ink
from kcorner.ui.draw.chart import Chart
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row
from kcorner.ui.widgets.progress import Report

Cell = tuple[str, Ink]


class Column(NamedTuple):
    """A column of a section's table. One of figures is aligned to the right."""

    heading: str
    figures: bool = True


class Headline(NamedTuple):
    """A figure that a large window shows in big digits."""

    caption: str
    figure: str


class Detail(NamedTuple):
    """All that is shown about the row that is picked.

    `unit` says what the chart measures. `summary` goes above the chart, and may be cut short.
    """

    title: str
    unit: str
    summary: list[Row]
    chart: Chart
    headlines: tuple[Headline, Headline, Headline]


class Section(Protocol):
    """One tab of the statistics."""

    TITLE: str
    DETAIL_NAME: str
    """The footer's word for what picking a row shows."""
    COLUMNS: tuple[Column, ...]

    def compute(
        self, sessions: list[Summary], report: Report, cancelled: Callable[[], bool]
    ) -> None:
        """Work out the figures, unless that is done. It runs on a thread, while they are shown."""

    def status(self) -> str:
        """Return the text of the status line."""

    def rows(self, look: Look) -> list[list[Cell]]:
        """Return the table's rows, with a cell for each column."""

    def empty_message(self) -> list[str]:
        """Return a headline and further lines, to show while there are no rows."""

    def detail(self, look: Look, index: int) -> Detail:
        """Describe one of the rows."""
