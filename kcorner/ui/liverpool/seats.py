"""The Melds pane: each player's cards in hand, total and melds, or what they have picked up."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from kcorner.cards import JOKER, Card
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.melds import laid
from kcorner.games.liverpool.model import Meld, Move, Play
from kcorner.games.liverpool.views import View
from kcorner.record import Record
from kcorner.text import count
from kcorner.ui.draw.canvas import Canvas, Rect, fit, width_of
from kcorner.ui.draw.chrome import follow, pane, scrollbar
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.draw.rows import Row, pad, paint_row
from kcorner.ui.liverpool.melds import SQUEEZES, Tabled, meld_rows
from kcorner.ui.widgets.pane import Pane


class Place(NamedTuple):
    """A player's part of the table."""

    name: str
    presence: str  # Such as " away", to follow the name.
    notes: tuple[str, ...]
    active: bool
    held: int
    total: int
    melds: tuple[Tabled, ...]
    picked_up: tuple[Card, ...]
    owes: str  # The contract, for the viewer's own empty place.


class _Sheet(NamedTuple):
    """The pane's rows, and where in them each meld and each seat lies."""

    rows: list[Row]
    melds: dict[int, Rect]
    seats: list[Rect]


def _mark(tints: list[Tint], meld: Meld, plays: Sequence[Play], tint: Tint) -> None:
    if meld.suit:
        faces = {play.face if play.card == JOKER else play.card for play in plays}
        tints[:] = [
            tint if face in faces else old for face, old in zip(meld.faces, tints, strict=True)
        ]
    else:  # A book's newest cards are its last.
        plain = [at for at, old in enumerate(tints) if old == "plain"]
        for at in plain[::-1][: len(plays)]:
            tints[at] = tint


def _tabled(view: View, preview: Move | None) -> list[Tabled]:
    """The melds as `preview` would leave them, marked with what others did since the last turn."""
    melds = view.table.melds
    changes: list[tuple[tuple[Meld, ...], tuple[Play, ...], Tint]] = []
    if preview:
        melds = laid(melds, preview.plays) + preview.melds
        changes.append((preview.melds, preview.plays, "target"))
    for age, event in enumerate(reversed(view.events)):
        if event.kind == "discard" and age and view.seat in (event.seat, None):
            break
        if (event.melds or event.plays) and not (event.seat == view.seat and age):
            changes.append((event.melds, event.plays, "fresh" if age > 1 else "latest"))
    tints: list[list[Tint]] = [["plain"] * len(meld.cards) for meld in melds]
    end = len(melds)
    for down, plays, tint in changes:
        for at in range(end - len(down), end):
            tints[at] = [tint if old == "plain" else old for old in tints[at]]
        end -= len(down)
        for at in {play.meld for play in plays}:
            _mark(tints[at], melds[at], [play for play in plays if play.meld == at], tint)
    return [Tabled(at, meld, tuple(tints[at])) for at, meld in enumerate(melds)]


def places_of(record: Record, view: View, preview: Move | None = None) -> tuple[Place, ...]:
    table, tabled, pickups = view.table, _tabled(view, preview), bookkeeping.pickups(view)
    owners = table.owners + ((preview.seat,) * len(preview.melds) if preview else ())
    active = table.turn if table.phase in ("buy", "call") else table.to_act
    seats = []
    for seat, (player, name) in enumerate(zip(record.players, record.names, strict=True)):
        left = None if table.is_down(seat) else bookkeeping.buys_left(view, seat)
        notes = (
            "" if left is None else count(left, "buy"),
            "dealer" if seat == table.dealer else "",
            "" if player.human else player.level,
        )
        seats.append(
            Place(
                name,
                f" {player.presence}" if player.presence else "",
                tuple(filter(None, notes)),
                seat == active,
                view.counts[seat],
                table.standing.totals[seat] - bookkeeping.cut_bonus(view, seat),
                tuple(meld for meld, owner in zip(tabled, owners, strict=True) if owner == seat),
                tuple(p.card for p in pickups if p.seat == seat != view.seat and p.held),
                f"needs {table.contract}" if seat == view.seat else "",
            )
        )
    return tuple(seats)


def _width(row: Row) -> int:
    return sum(width_of(text) for text, _ in row)


def _tag(number: int, height: int) -> str:
    """A meld's number goes beside its suits, or before a colon, so as not to pass for a rank."""
    return f"{number + 1}{':' if height == 1 else ''}"


def _name_width(seats: Sequence[Place], width: int) -> int:
    names = max(5, min(max(width_of(seat.name) for seat in seats), width // 6))
    return names + max(len(seat.presence) for seat in seats)


def _label(look: Look, seat: Place, name_width: int, height: int) -> list[Row]:
    ink = look.felt_accent if seat.active else look.felt
    nearly_out = seat.melds and seat.held <= 2
    name = fit(seat.name, name_width - len(seat.presence)) + seat.presence
    first = [
        (f"{'▶' if seat.active else ' '}{pad(name, name_width)} ", ink),
        (f"{seat.held:>3}", look.felt_accent if nearly_out else look.felt),
        (f"{seat.total:>4}", look.felt),
    ]
    width = _width(first)
    about = " · ".join(seat.notes[:2])
    lines = [about] if width_of(about) < width else seat.notes
    below = [[(pad(f" {text}", width), look.felt_faint)] for text in (*lines, "", "", "")]
    return [first, *below][:height]


def _picked_up(look: Look, cards: Sequence[Card], room: int) -> Row:
    """The latest that fit. They are plain text, so that they never pass for a meld."""
    shown = cards[-((room - 10) // 4) :]
    row = [(f"  holds{' …' if len(shown) < len(cards) else ''}", look.felt_faint)]
    for card in shown:
        ink = look.red_in(look.felt) if card.red and look.colourless else look.felt
        row += [(" ", look.felt), (str(card), ink)]
    return row


def _lay_out(
    look: Look, seats: Sequence[Place], width: int, height: int, gap: int, squeezes: Sequence[int]
) -> _Sheet:
    sheet, name_width = _Sheet([], {}, []), _name_width(seats, width)
    for seat in seats:
        if sheet.rows:
            sheet.rows.extend([] for _ in range(gap))
        top, band = len(sheet.rows), _label(look, seat, name_width, height)
        x = indent = _width(band[0])
        tags = [len(_tag(tabled.number, height)) + 1 for tabled in seat.melds]
        for squeeze in squeezes:
            drawn = [meld_rows(look, tabled, height, squeeze) for tabled in seat.melds]
            if indent + sum(tags) + sum(_width(rows[0]) for rows in drawn) <= width:
                break
        spare = width - indent - sum(tags) - sum(_width(rows[0]) for rows in drawn)
        if height > 1 and spare >= len(tags):  # Or a number beside a suit would pass for a card.
            tags, spare = [tag + 1 for tag in tags], spare - len(tags)
        lead = int(spare >= len(tags))
        for tabled, tag, rows in zip(seat.melds, tags, drawn, strict=True):
            size = tag + _width(rows[0])
            if x + size > width and x > indent:
                sheet.rows.extend(band)
                x, band = indent, [[(" " * indent, look.felt)] for _ in range(height)]
            sheet.melds[tabled.number] = Rect(x + lead, len(sheet.rows), size, height)
            for line, row in zip(band, rows, strict=True):
                line += [(" " * (lead + tag), look.felt), *row]
            x += lead + size
        if seat.picked_up and not seat.melds:
            band[0] += _picked_up(look, seat.picked_up, width - indent)
        elif not seat.melds and len(seat.owes) + indent < width - 1:
            band[0].append((f"  {seat.owes}", look.felt_faint))
        sheet.rows.extend(band)
        sheet.seats.append(Rect(0, top, width, len(sheet.rows) - top))
    return sheet


@lru_cache(maxsize=8)
def _best_sheet(look: Look, seats: tuple[Place, ...], width: int, room: int) -> _Sheet:
    """The largest cards with which everybody fits; failing that, the smallest, to be scrolled."""
    tallest = 1 if not look.solid else 2 if width < 70 else 4  # Bare text is clearest in a line.
    for height, gap in ((4, 2), (3, 1), (2, 1), (1, 2), (1, 1), (1, 0)):
        if height > tallest or len(seats) * (height + gap) - gap > room:
            continue
        sheet = _lay_out(look, seats, width, height, gap, SQUEEZES)
        if len(sheet.rows) <= room:
            return sheet
    return _lay_out(look, seats, width, 1, 0, SQUEEZES)


class Offer(NamedTuple):
    """What a live table adds to the melds."""

    preview: Move | None = None  # Shown as if it were made.
    lit: tuple[int, ...] = ()  # The melds that the selection fits.
    on_meld: Callable[[int], object] | None = None
    on_seat: Callable[[int], object] | None = None


class MeldsPane(Pane, can_focus=True):
    """It scrolls by itself to whatever has just been tabled or is on offer."""

    def __init__(
        self, position: Callable[[], tuple[Record, View]], offer: Callable[[], Offer]
    ) -> None:
        super().__init__(id="scores")
        self._position, self._offer = position, offer
        self.top = 0
        self.overflows = False
        self._record: Record | None = None
        self._view: View | None = None
        self._offered = Offer()
        self._places: tuple[Place, ...] = ()

    def _catch_up(self) -> tuple[int, int | None] | None:
        """Returns the seat and the meld to bring into sight, if anything has changed."""
        (record, view), offer, news = self._position(), self._offer(), None
        if offer[:2] != self._offered[:2] and (offer.lit or offer.preview != self._offered.preview):
            news = view.seat or 0, next(iter(offer.lit), None)
        if (
            view is not self._view
            or record is not self._record
            or offer.preview != self._offered.preview
        ):
            self._places = places_of(record, view, offer.preview)
        if view.events and (not self._view or len(view.events) != len(self._view.events)):
            last = view.events[-1]
            if last.melds or last.plays:
                news = last.seat, last.plays[-1].meld if last.plays else None
            elif not view.acting and view.table.phase == "draw":
                news = view.table.turn, None
        self._record, self._view, self._offered = record, view, offer
        return news

    def paint(self, canvas: Canvas) -> None:
        news = self._catch_up()
        look, rect, seats, offer = self.look, canvas.area, self._places, self._offered
        inside = pane(canvas, look, rect, "", focused=self.is_focused, felt=True)
        sheet = _best_sheet(look, seats, inside.w, inside.h)
        self._paint_heads(canvas, look, rect, _name_width(seats, inside.w))
        total = len(sheet.rows)
        if news:
            seat, meld = news
            spot = sheet.melds.get(-1 if meld is None else meld, sheet.seats[seat])
            for edge in (spot.bottom - 1, spot.y):
                self.top = follow(self.top, edge, inside.h, total)
        self.top, self.overflows = max(0, min(self.top, total - inside.h)), total > inside.h
        origin = inside.y - self.top + (total < inside.h)
        for y, row in enumerate(sheet.rows, origin):
            if inside.y <= y < inside.bottom:
                paint_row(canvas, inside.x, y, row, inside.w)
        for spots, on_click in (
            (dict(enumerate(sheet.seats)), offer.on_seat),
            (sheet.melds, offer.on_meld),
        ):
            for index, spot in spots.items():
                if on_click and inside.y <= origin + spot.y < inside.bottom:
                    placed = spot._replace(x=inside.x + spot.x, y=origin + spot.y)
                    canvas.button(placed, partial(on_click, index))
        for index, spot in sheet.melds.items():
            y, lit = origin + spot.y + (spot.h > 1), index in offer.lit
            if inside.y <= y < inside.bottom:
                tag = f"{'▶' if lit else ' '}{_tag(index, spot.h)}"
                canvas.text(inside.x + spot.x, y, tag, look.felt_accent if lit else look.felt_faint)
        scrollbar(canvas, look, inside, self.top, total)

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
