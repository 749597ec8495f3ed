"""The Melds pane: the players in a list, or round the table where there is room."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Size

from kcorner.core.record import Record
from kcorner.games.liverpool.model import Move, wilds_in
from kcorner.games.liverpool.views import View
from kcorner.presentation.liverpool.player_areas import discard_tint, player_areas
from kcorner.ui.draw.canvas import Canvas, Rect, fit, width_of
from kcorner.ui.draw.chrome import follow, paint_frame, paint_scrollbar
from kcorner.ui.draw.rows import paint_rows
from kcorner.ui.liverpool.piles import PileButtons
from kcorner.ui.liverpool.seat_list import SeatList, best_seat_list, meld_label
from kcorner.ui.table.board import TablePane
from kcorner.ui.table.legend import RECENT_CARD_ENTRIES, LegendEntry
from kcorner.ui.widgets.base_app import page_of

if TYPE_CHECKING:  # Only a large window needs it, and it costs start-up time.
    from kcorner.ui.table.ring import Ring

ReadPosition = Callable[[], tuple[Record, View]]

_TINT_ENTRIES = (LegendEntry("not played yet", tint="target"), *RECENT_CARD_ENTRIES)
_UNDERLINE_ENTRY = LegendEntry("new", "underlined:")
_DISCARD_ENTRIES = (
    LegendEntry("discard that helps", tint="target"),
    LegendEntry("dead discard", tint="dull"),
)
_CONTRACT_MARGINS = 3  # A space on each side of the contract, and the frame's corner.
_TITLE = " Melds "


class MeldChoice(NamedTuple):
    """What a live table adds to the melds: the move being chosen, and what clicks do."""

    preview: Move | None = None  # Shown as if it had been made.
    fitting_melds: tuple[int, ...] = ()  # The melds that the selected card fits.
    on_meld_click: Callable[[int], object] | None = None
    on_seat_click: Callable[[int], object] | None = None


class _ScrollTarget(NamedTuple):
    """The meld to bring into sight, or else the seat."""

    seat: int
    meld: int | None = None


class MeldsPane(TablePane):
    """Every player's melds. As a list, it scrolls to whatever has just been played or chosen."""

    def __init__(
        self,
        position: ReadPosition,
        choice: Callable[[], MeldChoice],
        pile_buttons: Callable[[], PileButtons],
    ) -> None:
        super().__init__("scores")
        self.position = position
        self.pile_buttons = pile_buttons
        self._read_choice = choice
        self.overflows = False
        """Whether the list is longer than the pane, and so can be scrolled."""
        self.shows_piles = True
        """Whether a roomy window has the piles in this pane, in the middle of a round table."""
        self._top_row = 0
        self._scroll_target: _ScrollTarget | None = None
        self._events_seen = 0
        self._record, self._view = position()
        self._choice = MeldChoice()
        self._buttons = PileButtons()
        self._areas = player_areas(self._record, self._view)

    def step(self, rows: int) -> None:
        """Scroll the list down by that many rows, or up if negative."""
        self._top_row += rows

    def read_position(self) -> None:
        record, view = self.position()
        choice = self._read_choice()
        self._scroll_target = self._target_of_move(view) or self._target_of_choice(view, choice)
        same_position = view is self._view and record is self._record
        if not same_position or choice.preview != self._choice.preview:
            self._areas = player_areas(record, view, choice.preview)
        self._record = record
        self._view = view
        self._choice = choice
        self._buttons = self.pile_buttons()
        self._events_seen = len(view.events)
        self.turn_to(view.seat)

    def _target_of_move(self, view: View) -> _ScrollTarget | None:
        """Return what has just been played, or the seat whose turn has just begun, if either."""
        if not view.events or len(view.events) == self._events_seen:
            return None
        last = view.events[-1]
        if last.plays:
            return _ScrollTarget(last.seat, last.plays[-1].meld)
        if last.melds:
            return _ScrollTarget(last.seat)
        if not view.acting and view.table.phase == "draw":
            return _ScrollTarget(view.table.turn)
        return None

    def _target_of_choice(self, view: View, choice: MeldChoice) -> _ScrollTarget | None:
        """Return where the move being chosen would land, if the choice has changed."""
        new_preview = choice.preview != self._choice.preview
        new_fit = choice.fitting_melds and choice.fitting_melds != self._choice.fitting_melds
        if not new_preview and not new_fit:
            return None
        return _ScrollTarget(view.seat or 0, next(iter(choice.fitting_melds), None))

    def arrange_ring(self, felt: Rect) -> "Ring | None":
        from kcorner.ui.liverpool.roomy import arrange_players  # It costs start-up time.

        return arrange_players(
            self.look, felt, self._record, self._view, self._areas, self.near_seat, self.joins_hand
        )

    def measure_cards(self, size: Size, round_table: bool) -> list[LegendEntry]:
        if self.roomy and self.shows_piles != round_table:
            self.shows_piles = round_table
            page_of(self).redraw()  # The Piles pane comes or goes.
        if round_table:
            self.overflows = False
            return self._legend_entries(picked_up_sign="face up:")
        inside = Rect(0, 0, *size).inset()
        seat_list = best_seat_list(self.look, self._areas, inside.w, inside.h)
        self._update_scroll(seat_list, inside.h)
        entries = self._legend_entries(picked_up_sign="holds:")
        if not self.look.solid:  # With no faces to colour, every tint is an underline.
            entries = [_UNDERLINE_ENTRY if entry in _TINT_ENTRIES else entry for entry in entries]
        if seat_list.abridged:
            entries.insert(0, LegendEntry("more cards", "…"))
        return entries

    def _update_scroll(self, seat_list: SeatList, height: int) -> None:
        """Bring the scroll target into sight, and keep the scrolling within the list."""
        row_count = len(seat_list.rows)
        if target := self._scroll_target:
            rect = seat_list.seats[target.seat]
            if target.meld is not None:
                rect = seat_list.melds.get(target.meld, rect)
            for row in (rect.bottom - 1, rect.y):  # If it doesn't all fit, its top shows.
                self._top_row = follow(self._top_row, row, height, row_count)
        self._top_row = max(0, min(self._top_row, row_count - height))
        self.overflows = row_count > height

    def _legend_entries(self, picked_up_sign: str) -> list[LegendEntry]:
        """Return the entries for the tints and signs that are on the table."""
        melds = [meld for area in self._areas for meld in area.melds]
        tints_in_use = {tint for meld in melds for tint in meld.tints}
        entries = []
        if fitting := self._choice.fitting_melds:
            entries.append(LegendEntry("takes the card", f"▶{fitting[0] + 1}"))
        entries += [entry for entry in _TINT_ENTRIES if entry.tint in tints_in_use]
        if any(wilds_in(tinted.meld.cards) for tinted in melds):
            entries.append(LegendEntry(self._view.table.contract.wild_noun, "★"))
        if self._view.discard:
            tint = discard_tint(self._view, self._buttons.discard.highlighted)
            entries += [entry for entry in _DISCARD_ENTRIES if entry.tint == tint]
        if any(area.picked_up and not area.melds for area in self._areas):
            entries.append(LegendEntry("picked from the discards", picked_up_sign))
        return entries

    def paint_roomy(self, canvas: Canvas, felt: Rect, ring: "Ring") -> None:
        from kcorner.ui.liverpool.roomy import paint_centre  # It costs start-up time.

        paint_centre(canvas, self.look, felt, ring.seating.centre, self._view, self._buttons)
        self._add_buttons(canvas, ring.seating.areas, ring.meld_areas)
        for number in self._choice.fitting_melds:
            if rect := ring.meld_areas.get(number):
                label_y = rect.y + (rect.h - 1) // 2
                canvas.text(rect.x, label_y, f"▶{number + 1}", self.look.felt_accent)

    def paint_compact(self, canvas: Canvas) -> None:
        look = self.look
        inside = paint_frame(canvas, look, canvas.area, "", focused=self.is_focused, felt=True)
        seat_list = best_seat_list(look, self._areas, inside.w, inside.h)
        self._paint_top_edge(canvas, seat_list.name_width)
        row_count = len(seat_list.rows)
        _, list_area = inside.split_top(1 if row_count < inside.h else 0)  # A margin, if it fits.
        paint_rows(canvas, list_area, seat_list.rows[self._top_row :])
        seats = self._in_sight(dict(enumerate(seat_list.seats)), list_area)
        melds = self._in_sight(seat_list.melds, list_area)
        self._add_buttons(canvas, seats, melds)
        for number, rect in melds.items():
            self._paint_meld_label(canvas, number, rect, last_row=inside.bottom - 1)
        paint_scrollbar(canvas, look, inside, self._top_row, row_count)

    def _in_sight(self, rects: Mapping[int, Rect], list_area: Rect) -> dict[int, Rect]:
        """Return the parts of the list whose first rows are in sight, as areas of the canvas."""
        visible = {}
        for key, rect in rects.items():
            row = rect.y - self._top_row
            if 0 <= row < list_area.h:
                visible[key] = rect._replace(x=list_area.x + rect.x, y=list_area.y + row)
        return visible

    def _paint_meld_label(self, canvas: Canvas, number: int, rect: Rect, last_row: int) -> None:
        """Paint a meld's number in the list, after ▶ if the selected card fits it."""
        label = meld_label(number, rect.h)
        y = rect.y
        if rect.h > 1:  # On the second row, it stays clear of the seat's total.
            y = min(y + 1, last_row)
        if number not in self._choice.fitting_melds:
            canvas.text(rect.x, y, f" {label}", self.look.felt_faint)
            return
        text = f"▶{label}"
        touches_text = canvas.area.holds(rect.x - 1, y) and canvas.chars[y][rect.x - 1] != " "
        if rect.h == 1 and touches_text:  # The colon gives way to a space before the pointer.
            text = f" ▶{number + 1} "
        canvas.text(rect.x, y, text, self.look.felt_accent)

    def _add_buttons(
        self, canvas: Canvas, seats: Mapping[int, Rect], melds: Mapping[int, Rect]
    ) -> None:
        """Make the seats clickable, and the melds on top of them."""
        if on_seat_click := self._choice.on_seat_click:
            for seat, rect in seats.items():
                canvas.button(rect, partial(on_seat_click, seat))
        if on_meld_click := self._choice.on_meld_click:
            for number, rect in melds.items():
                canvas.button(rect, partial(on_meld_click, number), spot=number)

    def _paint_top_edge(self, canvas: Canvas, name_width: int) -> None:
        """Paint the columns' headings, the contract, and the title if there is room between."""
        look = self.look
        x = canvas.text(name_width + 1, 0, " held pts ", look.muted)
        room = canvas.width - x - _CONTRACT_MARGINS
        contract = self._view.table.contract
        text = str(contract) if len(str(contract)) <= room else contract.brief
        if width_of(text) + len(_TITLE) + 2 <= room:  # A bit of the frame shows on each side.
            title_ink = look.strong
            if self.is_focused:
                title_ink = look.cursor if look.colourless else look.accent
            canvas.text(x + 1, 0, _TITLE, title_ink)
        contract_ink = look.accent if self.is_focused else look.text
        canvas.right(canvas.width - 1, 0, f" {fit(text, room)} ", contract_ink)
