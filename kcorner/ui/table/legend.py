"""The legend on a pane's edge, which explains colours and signs while they are new to a player."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Size

from kcorner.presentation.cards import Held, Tint
from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.cards import OUTLINES
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, paint_row, row_width

TURNS_EXPLAINED = 4
"""The number of the player's turns for which each entry is shown."""


class LegendEntry(NamedTuple):
    """The meaning of a sign such as "→NW", or of a card's tint."""

    meaning: str
    sign: str = ""
    tint: Tint | None = None


RECENT_CARD_ENTRIES = (
    LegendEntry("last played", tint="latest"),
    LegendEntry("since your turn", tint="fresh"),
)


def hand_legend(
    cards: Sequence[Held], tint_meanings: Mapping[Tint, str], foot_meanings: Mapping[str, str]
) -> list[LegendEntry]:
    """Return the entries for the signs and tints that these cards show.

    `foot_meanings` is keyed by the first character of the text at a card's foot.
    """
    # The cards are read backwards, so that the leftmost gives the example of each sign.
    examples = {foot_meanings[held.foot[0]]: held.foot for held in reversed(cards) if held.foot}
    entries = [LegendEntry(meaning, sign) for meaning, sign in examples.items()]
    tints_in_use = {held.tint for held in cards}
    meanings: dict[Tint, str] = {**tint_meanings, "selected": "selected"}
    for tint, meaning in meanings.items():
        if tint in tints_in_use:
            entries.append(LegendEntry(meaning, tint=tint))
    if any(held.mark == "✓" for held in cards):
        entries.append(LegendEntry("picked", "✓"))
    return entries


def _entry_row(look: Look, entry: LegendEntry, ink: Ink) -> Row:
    """Return a sample of the entry's tint or sign, followed by its meaning."""
    row: Row = [(" ", ink)]
    if entry.tint:
        top_left, _, top_right, *_ = tuple(OUTLINES[entry.tint])
        swatch = "  " if look.solid else top_left + top_right
        row.append((swatch, look.edge(entry.tint)))
    if entry.sign:
        row.append((entry.sign, ink._replace(bold=True)))
    return [*row, (f" {entry.meaning} ", ink)]


class Legend:
    """Chooses which entries a pane shows, and counts the turns for which each has been shown.

    Entries that don't all fit take turns. The legend is empty until `position_changed` is first
    called, and so a replay has none.
    """

    def __init__(self) -> None:
        self._active = False
        self._turns_shown: Counter[str] = Counter()  # Keyed by meaning, as are the next two.
        self._shown_this_turn: set[str] = set()
        # An entry stays when the cursor moves off its card. Each size of the pane has its own.
        self._shown_in_position: dict[Size, dict[str, LegendEntry]] = {}
        self._row: Row = []

    def position_changed(self, turn_ended: bool) -> None:
        """Choose the entries afresh, and count a turn for those shown if the player's has ended."""
        self._active = True
        self._shown_in_position = {}
        if turn_ended:
            self._turns_shown.update(self._shown_this_turn)
            self._shown_this_turn = set()

    def choose(
        self, look: Look, entries: Iterable[LegendEntry], pane_size: Size, width: int, ink: Ink
    ) -> None:
        """Fill `width` columns with the entries already shown, and then with the least seen."""
        if not self._active:
            return
        turns = self._turns_shown
        due = {entry.meaning: entry for entry in entries if turns[entry.meaning] < TURNS_EXPLAINED}
        least_seen_first = {meaning: due[meaning] for meaning in sorted(due, key=turns.__getitem__)}
        shown = self._shown_in_position.setdefault(pane_size, {})
        self._row = []
        free = width
        for meaning, entry in (shown | least_seen_first).items():
            entry_row = _entry_row(look, entry, ink)
            entry_width = row_width(entry_row)
            if entry_width <= free:
                self._row += entry_row
                free -= entry_width
                shown[meaning] = entry
        self._shown_this_turn.update(shown)

    def paint(self, canvas: Canvas, columns: range, y: int, centred: bool = False) -> None:
        """Paint the chosen entries within `columns` of row `y`."""
        indent = (len(columns) - row_width(self._row)) // 2 if centred else 0
        paint_row(canvas, columns.start + indent, y, self._row, len(columns))
