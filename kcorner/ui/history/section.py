"""What the statistics screen needs of each section: a table, and more on the row picked."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from kcorner.history import Summary
from kcorner.ui.draw.canvas import Ink
from kcorner.ui.draw.chart import Chart
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row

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
    chart: Chart | None
    headlines: tuple[Headline, Headline, Headline]


class Section(ABC):
    """One tab of the statistics."""

    TITLE: str
    DETAIL_NAME = ""
    """The footer's word for what picking a row shows."""
    COLUMNS: tuple[Column, ...]

    @abstractmethod
    def prepare(self, sessions: list[Summary]) -> None:
        """Work out the figures that are quick. It runs on a thread, before any tab is shown."""

    @abstractmethod
    def status(self) -> str:
        """Return the text of the status line."""

    @abstractmethod
    def rows(self, look: Look) -> list[list[Cell]]:
        """Return the table's rows, with a cell for each column."""

    def empty_message(self) -> list[str]:
        """Return a headline and further lines, to show while there are no rows."""
        return []

    def detail(self, look: Look, index: int) -> Detail | None:
        """Describe one of the rows, or return None if the table says it all."""
        return None
