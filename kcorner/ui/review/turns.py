"""A list of turns, each a few rows long, for the coach's review and the verdict."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from textual.geometry import Size

from kcorner.coach import Mark
from kcorner.core.game import Game, Move
from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.presentation.wording import as_steps
from kcorner.ui.draw.canvas import Ink
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, in_sentences, labelled, pad
from kcorner.ui.widgets.page import Page
from kcorner.ui.widgets.scrolling import LongList

_LIST_MARGINS = 5  # The frame, the cursor's two columns, and one at the right.
_LABEL_WIDTH = 10


class TurnList(LongList):
    """A list in which each item is a block of rows."""

    def __init__(self, blocks: Callable[[], list[list[Row]]]) -> None:
        super().__init__(lambda: len(blocks()), self._row_of_blocks)
        self._blocks = blocks

    def _row_of_blocks(self, index: int, width: int) -> Row:
        return list(chain(*self._blocks()))[index]

    def rows_of(self, item: int) -> range:
        heights = [len(block) for block in self._blocks()[: item + 1]]
        return range(sum(heights[:-1]), sum(heights))


class TurnsPage(Page[None]):
    """A page that lists some of a record's turns, any of which Enter shows in the replay."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record
        self._text_width = 0

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        self._text_width = window.width - _LIST_MARGINS

    def subject(self) -> Record:
        return self.record

    def key_help(self) -> list[tuple[str, str]]:
        return [(self.label("any.confirm"), "Show the position in the replay")]


def steps_of(game: Game, plan: Sequence[Move]) -> str:
    return as_steps([game.describe_move(move) for move in plan])


def labelled_rows(look: Look, lines: Iterable[tuple[str, str, Ink]], width: int) -> list[Row]:
    """Return each (label, text, ink) as a sentence that hangs from its label."""
    rows = []
    for label, text, ink in lines:
        wrapped = in_sentences(look, [as_sentence(text)], width - _LABEL_WIDTH, ink)
        rows += labelled([(pad(f"  {label}", _LABEL_WIDTH), look.muted)], wrapped, look.text)
    return rows


def mark_rows(look: Look, game: Game, mark: Mark, width: int) -> list[Row]:
    """Return the rows on a costly turn: what was played, what was better, and why."""
    lines = (
        ("Played", steps_of(game, mark.played), look.text),
        ("Better", steps_of(game, mark.better), look.good),
        ("Why", mark.reason, look.text),
    )
    return labelled_rows(look, lines, width)
