"""The screen that shows who took or bought what, every meld in full, and the discards."""

from collections.abc import Sequence

from kcorner.core.text import listing
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.melds import face_name
from kcorner.games.liverpool.narration import meld_text
from kcorner.games.liverpool.views import View
from kcorner.presentation.liverpool.pickups import ABOUT_BRACKETS, about_stock, pickup_lines
from kcorner.ui.draw.canvas import width_of
from kcorner.ui.draw.rows import Row, card_rows, labelled, pad, prose
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.scrolling import TextPage

_NAME_GAP = "  "


class PickupsScreen(TextPage[None]):
    """All that is publicly known of a deal. With `assisted`, it says what each meld takes."""

    BINDINGS = bindings("table.view", view="back")
    KEY_CONTEXTS = ("table",)
    HEADING = "Who took or bought what"

    def __init__(self, view: View, names: Sequence[str], assisted: bool = True) -> None:
        super().__init__()
        self._view = view
        self._names = names
        self._assisted = assisted
        self._pickups = [pickup_lines(view, seat) for seat in range(view.table.seats)]
        self._name_width = max(map(width_of, names))

    def titles(self) -> tuple[str, ...]:
        return liverpool.TITLE, str(self._view.table.contract)

    def status(self) -> str:
        return ABOUT_BRACKETS

    def rows(self, width: int, height: int) -> list[Row]:
        look = self.look
        view = self._view
        rows: list[Row] = []
        for seat in range(view.table.seats):
            rows += self._after_name(seat, self._pickups[seat], width)
        if view.table.melds:
            rows += [[], [("Melds", look.accent)]]
        for number, owner, meld, _, takes in bookkeeping.tabled(view):
            text = f"{number}. {meld_text(meld)}"
            if takes and self._assisted:
                text += f", takes {listing(map(face_name, takes), 'or')}"
            rows += self._after_name(owner, [text], width)
        rows += [[], [("Discards", look.accent), (", latest first", look.muted)]]
        rows += card_rows(look, view.table.discards[::-1], width, look.text)
        return [*rows, [], *prose(look, [about_stock(view)], width, look.muted)]

    def _after_name(self, seat: int, paragraphs: Sequence[str], width: int) -> list[Row]:
        """Return the paragraphs, wrapped in a column beside the seat's name."""
        look = self.look
        name = pad(self._names[seat], self._name_width) + _NAME_GAP
        rows = prose(look, paragraphs, width - width_of(name), look.text)
        return labelled([(name, look.strong)], rows, look.text)
