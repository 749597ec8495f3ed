"""Who took or bought what, every meld in full, and the discards."""

from collections.abc import Sequence

from kcorner.core.cards import Card
from kcorner.core.text import count, listing
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.melds import face_name
from kcorner.games.liverpool.narration import meld_text
from kcorner.games.liverpool.views import View
from kcorner.ui.draw.canvas import width_of
from kcorner.ui.draw.rows import Row, card_rows, labelled, pad, prose
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.scrolling import TextPage


class PickupsScreen(TextPage[None]):
    BINDINGS = bindings("table.view", view="back")
    KEY_CONTEXTS = ("table",)
    HEADING = "Who took or bought what"

    def __init__(self, view: View, names: Sequence[str], assisted: bool = True) -> None:
        super().__init__()
        self._view = view
        self._names = names
        self._assisted = assisted
        self._pickups = bookkeeping.pickups(view)
        self._name_width = max(map(width_of, names))

    def titles(self) -> tuple[str, ...]:
        return liverpool.TITLE, str(self._view.table.contract)

    def status(self) -> str:
        return "Cards in brackets have since left that hand."

    def rows(self, width: int, height: int) -> list[Row]:
        look = self.look
        view = self._view
        room = width - self._name_width - 2
        rows: list[Row] = []
        for seat in range(view.table.seats):
            rows += self._named(seat, prose(look, self._seat_lines(seat), room, look.text))
        if view.table.melds:
            rows += [[], [("Melds", look.accent)]]
        for number, owner, meld, _, takes in bookkeeping.tabled(view):
            wants = (
                f", takes {listing(map(face_name, takes), 'or')}"
                if takes and self._assisted
                else ""
            )
            text = f"{number}. {meld_text(meld)}{wants}"
            rows += self._named(owner, prose(look, [text], room, look.text))
        left = view.table.rules.remakes - view.table.remade
        stock = f"The stock has {count(view.stock_size, 'card')} and {count(left, 'remake')} left."
        rows += [[], [("Discards", look.accent), (", latest first", look.muted)]]
        rows += card_rows(look, view.table.discards[::-1], width, look.text)
        return [*rows, [], *prose(look, [stock], width, look.muted)]

    def _named(self, seat: int, rows: Sequence[Row]) -> list[Row]:
        name = pad(self._names[seat], self._name_width) + "  "
        return labelled([(name, self.look.strong)], rows, self.look.text)

    def _seat_lines(self, seat: int) -> list[str]:
        def shown(card: Card, held: bool) -> str:
            return str(card) if held else f"({card})"

        lines = []
        for verb, bought in (("took", False), ("bought", True)):
            mine = [p for p in self._pickups if p.seat == seat and p.bought == bought]
            if mine:
                lines.append(" ".join([verb, *(shown(p.card, p.held) for p in mine)]))
        left = bookkeeping.buys_left(self._view, seat)
        return (lines or ["nothing"]) + ([] if left is None else [f"{count(left, 'buy')} left"])
