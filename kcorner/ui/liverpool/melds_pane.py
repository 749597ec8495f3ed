"""The Melds pane: the players in a list, or round the table where there is room."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from kcorner.core.cards import JOKER
from kcorner.core.record import Record
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View
from kcorner.ui.draw.canvas import Canvas, Rect, fit, width_of
from kcorner.ui.draw.chrome import follow, pane, scrollbar
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import paint_row
from kcorner.ui.liverpool.piles import Spots, discard_tint
from kcorner.ui.liverpool.player_areas import PlayerArea, player_areas
from kcorner.ui.liverpool.seats import best_sheet, tag
from kcorner.ui.table.board import TablePane
from kcorner.ui.table.legend import CHANGED, Mark
from kcorner.ui.widgets.base_app import page_of

_TINTS = (Mark("not played yet", tint="target"), *CHANGED)
_UNDERLINED = Mark("new", "underlined:")
_DISCARDS = (Mark("discard that helps", tint="target"), Mark("dead discard", tint="dull"))


class Offer(NamedTuple):
    """What a live table adds to the melds."""

    preview: Move | None = None  # Shown as if it were made.
    lit: tuple[int, ...] = ()  # The melds that the selection fits.
    on_meld: Callable[[int], object] | None = None
    on_seat: Callable[[int], object] | None = None


class MeldsPane(TablePane):
    """It scrolls by itself to whatever has just been tabled or is on offer."""

    def __init__(
        self,
        position: Callable[[], tuple[Record, View]],
        offer: Callable[[], Offer],
        spots: Callable[[], Spots],
    ) -> None:
        super().__init__("scores")
        self._position = position
        self._offer = offer
        self._spots = spots
        self.top = 0
        self.overflows = False
        self.shows_piles = True
        self._record: Record | None = None
        self._view: View | None = None
        self._offered = Offer()
        self._places: tuple[PlayerArea, ...] = ()

    def _catch_up(self) -> tuple[int, int | None] | None:
        """Returns the seat and the meld to bring into sight, if anything has changed."""
        (record, view) = self._position()
        offer = self._offer()
        news = None
        if offer[:2] != self._offered[:2] and (offer.lit or offer.preview != self._offered.preview):
            news = view.seat or 0, next(iter(offer.lit), None)
        if (
            view is not self._view
            or record is not self._record
            or offer.preview != self._offered.preview
        ):
            self._places = player_areas(record, view, offer.preview)
        if view.events and (not self._view or len(view.events) != len(self._view.events)):
            last = view.events[-1]
            if last.melds or last.plays:
                news = last.seat, last.plays[-1].meld if last.plays else None
            elif not view.acting and view.table.phase == "draw":
                news = view.table.turn, None
        self._record = record
        self._view = view
        self._offered = offer
        return news

    def paint_roomy(self, canvas: Canvas, felt: Rect) -> list[Mark] | None:
        from kcorner.ui.liverpool.roomy import paint_table  # Only here: it costs start-up time.

        self._catch_up()
        look = self.look
        position = self._position()
        spots = self._spots()
        near = self.near_seat(position[1].seat)
        laid = paint_table(canvas, look, felt, position, self._places, spots, near, self.joins_hand)
        if self.shows_piles != bool(laid):
            self.shows_piles = bool(laid)
            page_of(self).redraw()  # The pane of piles comes or goes.
        if not laid:
            return None
        seating, (melds, every_hand) = laid
        if not every_hand:
            self.note_crowding(canvas)
        self.overflows = False
        self._wire(canvas, seating.areas, melds)
        for number in self._offered.lit:
            if rect := melds.get(number):
                canvas.text(rect.x, rect.y + (rect.h - 1) // 2, f"▶{number + 1}", look.felt_accent)
        return self._marks(Mark("picked from the discards", "face up:"))

    def paint_compact(self, canvas: Canvas) -> list[Mark]:
        news = self._catch_up()
        look = self.look
        rect = canvas.area
        seats = self._places
        offer = self._offered
        inside = pane(canvas, look, rect, "", focused=self.is_focused, felt=True)
        sheet = best_sheet(look, seats, inside.w, inside.h)
        self._paint_heads(canvas, look, rect, sheet.name_width)
        total = len(sheet.rows)
        if news:
            seat, meld = news
            spot = sheet.melds.get(-1 if meld is None else meld, sheet.seats[seat])
            for edge in (spot.bottom - 1, spot.y):
                self.top = follow(self.top, edge, inside.h, total)
        self.top = max(0, min(self.top, total - inside.h))
        self.overflows = total > inside.h
        origin = inside.y - self.top + (total < inside.h)
        for y, row in enumerate(sheet.rows, origin):
            if inside.y <= y < inside.bottom:
                paint_row(canvas, inside.x, y, row, inside.w)

        def in_sight(spots: Iterable[tuple[int, Rect]]) -> dict[int, Rect]:
            moved = ((at, r._replace(x=inside.x + r.x, y=origin + r.y)) for at, r in spots)
            return {at: spot for at, spot in moved if inside.y <= spot.y < inside.bottom}

        melds = in_sight(sheet.melds.items())
        self._wire(canvas, in_sight(enumerate(sheet.seats)), melds)
        for number, spot in melds.items():
            lit = number in offer.lit
            text = f"{'▶' if lit else ' '}{tag(number, spot.h)}"
            y = min(spot.y + (spot.h > 1), inside.bottom - 1)  # Clear of the seat's total.
            before = canvas.chars[y][spot.x - 1] if rect.holds(spot.x - 1, y) else " "
            if lit and spot.h == 1 and before != " ":
                text = f" ▶{number + 1} "
            canvas.text(spot.x, y, text, look.felt_accent if lit else look.felt_faint)
        scrollbar(canvas, look, inside, self.top, total)
        marks = self._marks(Mark("picked from the discards", "holds:"))
        if not look.solid:  # With no faces to colour, all of those are underlined.
            marks = [_UNDERLINED if mark in _TINTS else mark for mark in marks]
        return [Mark("more cards", "…"), *marks] if sheet.abridged else marks

    def _wire(self, canvas: Canvas, seats: Mapping[int, Rect], melds: Mapping[int, Rect]) -> None:
        for spots, on_click in ((seats, self._offered.on_seat), (melds, self._offered.on_meld)):
            for index, spot in spots.items():
                if on_click:
                    canvas.button(spot, partial(on_click, index))

    def _marks(self, picked_up: Mark) -> list[Mark]:
        places = self._places
        lit = self._offered.lit
        melds = [tabled for place in places for tabled in place.melds]
        used = {tint for tabled in melds for tint in tabled.tints}
        discard = discard_tint(self._position()[1], self._spots())
        marks = [Mark("takes the card", f"▶{lit[0] + 1}")] if lit else []
        marks += [mark for mark in _TINTS if mark.tint in used]
        if any(JOKER in tabled.meld.cards for tabled in melds):
            marks.append(Mark("joker", "★"))
        if self._position()[1].discard:
            marks += [mark for mark in _DISCARDS if mark.tint == discard]
        if any(place.picked_up and not place.melds for place in places):
            marks.append(picked_up)
        return marks

    def _paint_heads(self, canvas: Canvas, look: Look, rect: Rect, name_width: int) -> None:
        x = canvas.text(rect.x + name_width + 1, rect.y, " held pts ", look.muted)
        ink = (look.cursor if look.colourless else look.accent) if self.is_focused else look.strong
        contract = self._position()[1].table.contract
        note = str(contract) if len(str(contract)) <= rect.right - x - 3 else contract.brief
        if width_of(note) + 12 <= rect.right - x:
            x = canvas.text(x + 1, rect.y, " Melds ", ink)
        note = fit(note, rect.right - x - 3)
        canvas.right(
            rect.right - 1, rect.y, f" {note} ", look.accent if self.is_focused else look.text
        )
