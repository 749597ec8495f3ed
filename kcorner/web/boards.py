"""What lies on each game's felt, for a live table or a replay. Each has a template of its name."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from kcorner.controls.kings.choices import GRID, STOCK
from kcorner.core.cards import Card
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.games import kings, liverpool
from kcorner.games.kings.model import CORNERS
from kcorner.games.kings.scoring import has_pool
from kcorner.games.liverpool.model import Meld
from kcorner.presentation.kings import recent_changes, stakes, total_text, totals
from kcorner.presentation.liverpool.player_areas import TintedMeld, player_areas
from kcorner.web.markup import face, spoken, spoken_list

_PLACE_NAMES = (
    *("North side", "East side", "South side", "West side"),
    *("North-west corner", "North-east corner", "South-east corner", "South-west corner"),
)
_MANY_MELDED_CARDS = 36
_MANY_SEATS = 6


class SeatTag(NamedTuple):
    """What the Kings table shows of one player."""

    name: str
    note: str  # Such as "away" or "dealer".
    active: bool
    card_count: int | None  # None for somebody who is knocked out.
    total: str


class Pile(NamedTuple):
    """One of the nine places of the Kings layout."""

    number: int
    name: str
    cards: tuple[Card, ...]
    is_corner: bool
    is_fresh: bool

    @property
    def spoken(self) -> str:
        if len(self.cards) > 1:
            return f"{spoken(self.cards[0])} down to {spoken(self.cards[-1])}"
        if self.cards:
            return spoken(self.cards[0])
        return f"Empty. It takes {'a king' if self.is_corner else 'any card'}."


class KingsBoard:
    STOCK = STOCK

    def __init__(self, record: Record, view: kings.View) -> None:
        self.view = view
        table = view.table
        self.stakes = stakes(view, wide=False)
        if has_pool(table.rules):
            self.stakes = f"Pool: {self.stakes}"
        self.seats = [
            SeatTag(
                record.names[seat],
                record.players[seat].presence or ("dealer" if seat == table.dealer else ""),
                seat == table.turn and table.winner is None,
                view.counts[seat] if seat in table.seats else None,
                total_text(view, total),
            )
            for seat, total in enumerate(totals(view))
        ]
        changed, _ = recent_changes(view)
        self.grid = [None if place == STOCK else self._pile(place, changed) for place in GRID]
        """The piles in reading order, with None for the stock."""

    def _pile(self, place: int, changed: set[int]) -> Pile:
        cards = self.view.table.piles[place]
        is_corner = place in CORNERS
        return Pile(place, _PLACE_NAMES[place], cards, is_corner, place in changed)

    @property
    def about_stock(self) -> str:
        return count(self.view.stock_size, "card")


class LiverpoolBoard:
    """`preview` is a move to show as if it had been made."""

    def __init__(
        self, record: Record, view: liverpool.View, preview: liverpool.Move | None = None
    ) -> None:
        self.view = view
        self.areas = player_areas(record, view, preview)
        melded = sum(len(each.meld.cards) for area in self.areas for each in area.melds)
        self.is_crowded = melded > _MANY_MELDED_CARDS or len(self.areas) >= _MANY_SEATS

    @staticmethod
    @lru_cache(maxsize=256)
    def faces(tinted: TintedMeld) -> Markup:
        meld = tinted.meld
        return Markup().join(map(face, meld.cards, tinted.tints, meld.faces))

    @staticmethod
    @lru_cache(maxsize=256)
    def spoken(meld: Meld) -> str:
        if not meld.is_run:
            return spoken_list(meld.cards)
        pairs = zip(meld.cards, meld.faces, strict=True)
        return ", ".join(
            f"{spoken(card)} as {spoken(role)}" if card.wild else spoken(card)
            for card, role in pairs
        )


BOARDS: dict[str, Callable[..., object]] = {"kings": KingsBoard, "liverpool": LiverpoolBoard}
