"""What the colours and marks in a pane mean, said on its edge while they are new to the player."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kcorner.ui.draw.canvas import Canvas, Ink, Rect
from kcorner.ui.draw.cards import OUTLINES, Held
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.draw.rows import Row, paint_row, row_width

TURNS_EXPLAINED = 4
"""The player's turns for which each mark is explained."""


class Mark(NamedTuple):
    """A `sign` such as "→NW", or a card's `tint`, or both."""

    meaning: str
    sign: str = ""
    tint: Tint | None = None


CHANGED = (Mark("last played", tint="latest"), Mark("since your turn", tint="fresh"))


def hand_marks(
    held: Sequence[Held], tints: Mapping[Tint, str], feet: Mapping[str, str]
) -> list[Mark]:
    """Those that the hand has. `feet` gives the meaning of each foot's first character."""
    signs = {feet[entry.foot[0]]: entry.foot for entry in reversed(held) if entry.foot}
    used = {entry.tint for entry in held}
    meanings: dict[Tint, str] = {**tints, "selected": "selected"}
    return [
        *(Mark(meaning, sign) for meaning, sign in signs.items()),
        *(Mark(meaning, tint=tint) for tint, meaning in meanings.items() if tint in used),
        *([Mark("picked", "✓")] if any(entry.mark == "✓" for entry in held) else []),
    ]


def _sample(look: Look, mark: Mark, ink: Ink) -> Row:
    row: Row = []
    if mark.tint:
        swatch = "  " if look.solid else OUTLINES[mark.tint][:3:2]
        row.append((swatch, look.edge(mark.tint)))
    if mark.sign:
        row.append((mark.sign, ink._replace(bold=True)))
    return [*row, (f" {mark.meaning} ", ink)]


class Legend:
    """Marks that don't all fit take turns. It says nothing until it has seen a position."""

    def __init__(self) -> None:
        self._turns: Counter[str] = Counter()
        # A mark stays when the cursor moves off it. Each size of the pane has marks of its own.
        self._shown: dict[Rect, dict[str, Mark]] = {}
        self._said: set[str] = set()
        self._live = False

    def see(self, turn_ended: bool) -> None:
        """The position has changed."""
        self._live = True
        self._shown = {}
        if turn_ended:
            self._turns.update(self._said)
            self._said = set()

    def paint(
        self,
        canvas: Canvas,
        look: Look,
        marks: Iterable[Mark],
        columns: range,
        y: int,
        rail: Ink | None = None,
    ) -> None:
        if not self._live:
            return
        shown = self._shown.setdefault(canvas.area, {})
        turns = self._turns
        ink = rail or look.muted
        fresh = {mark.meaning: mark for mark in marks if turns[mark.meaning] < TURNS_EXPLAINED}
        waiting = sorted(fresh.values(), key=lambda mark: turns[mark.meaning])
        row: Row = []
        for mark in (shown | {mark.meaning: mark for mark in waiting}).values():
            longer = [*row, (" ", ink), *_sample(look, mark, ink)]
            if row_width(longer) <= len(columns):
                row = longer
                shown[mark.meaning] = mark
        self._said.update(shown)
        spare = len(columns) - row_width(row)
        paint_row(canvas, columns.start + (spare // 2 if rail else 0), y, row, len(columns))
