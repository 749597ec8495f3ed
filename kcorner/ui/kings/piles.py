"""Every pile in full, and the cards not yet seen."""

from kcorner.core.cards import ACE, KING, SUITS, Card
from kcorner.games import kings
from kcorner.games.kings.model import PLACES
from kcorner.games.kings.views import View
from kcorner.ui.draw.cards import chip
from kcorner.ui.draw.rows import Row, card_rows, labelled
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.scrolling import TextPage


class PilesScreen(TextPage[None]):
    BINDINGS = bindings("table.view", view="back")
    KEY_CONTEXTS = ("table",)
    HEADING = "Piles, from base to exposed card"

    def __init__(self, view: View) -> None:
        super().__init__()
        self._view = view

    def titles(self) -> tuple[str, ...]:
        return (kings.TITLE,)

    def rows(self, width: int, height: int) -> list[Row]:
        look = self.look
        unseen = self._view.unseen()
        rows: list[Row] = [[]] if height > 15 else []
        for name, pile in zip(PLACES, self._view.table.piles, strict=True):
            cards = card_rows(look, pile, width - 4, look.text) or [[("empty", look.muted)]]
            rows += labelled([(name.ljust(4), look.strong)], cards, look.text)
        held = len(unseen) - self._view.stock_size
        where = f": {self._view.stock_size} in the stock and {held} in hands"
        rows += [[], [("Not yet seen", look.accent), (where, look.muted)]]
        for suit in SUITS:
            row: Row = [("   ", look.text)]
            for card in (Card(rank, suit) for rank in range(KING, ACE - 1, -1)):
                row += [
                    (" ", look.text),
                    chip(look, card) if card in unseen else ("  ·", look.muted),
                ]
            rows.append(row)
        return rows
