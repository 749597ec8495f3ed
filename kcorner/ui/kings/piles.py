"""The screen that shows every pile in full, and the cards not yet seen."""

from kcorner.core.cards import ACE, KING, SUITS, Card
from kcorner.games import kings
from kcorner.games.kings.model import PLACES
from kcorner.games.kings.views import View
from kcorner.ui.draw.cards import inline_card
from kcorner.ui.draw.rows import Row, card_rows, labelled
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.scrolling import TextPage

_NAME_WIDTH = 4
_TEXT_HEIGHT = 15  # Eight piles, four suits, a heading and blank rows.


class PilesScreen(TextPage[None]):
    """Every pile from its base to its exposed card, and a grid of the cards not yet seen."""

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
        rows: list[Row] = [[]] if height > _TEXT_HEIGHT else []
        for name, pile in zip(PLACES, self._view.table.piles, strict=True):
            cards = card_rows(look, pile, width - _NAME_WIDTH, look.text)
            label = [(name.ljust(_NAME_WIDTH), look.strong)]
            rows += labelled(label, cards or [[("empty", look.muted)]], look.text)
        return [*rows, [], *self._unseen_rows()]

    def _unseen_rows(self) -> list[Row]:
        """Return a heading and a row for each suit, with a dot for each card that has been seen."""
        look = self.look
        unseen = self._view.unseen()
        in_stock = self._view.stock_size
        where = f": {in_stock} in the stock and {len(unseen) - in_stock} in hands"
        rows = [[("Not yet seen", look.accent), (where, look.muted)]]
        for suit in SUITS:
            row: Row = [(" " * (_NAME_WIDTH - 1), look.text)]
            for rank in range(KING, ACE - 1, -1):
                card = Card(rank, suit)
                row.append((" ", look.text))
                row.append(inline_card(look, card) if card in unseen else ("  ·", look.muted))
            rows.append(row)
        return rows
