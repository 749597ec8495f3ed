"""The players as a list: each one's cards in hand, total and melds, or what they picked up."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.presentation.liverpool.player_areas import PlayerArea
from kcorner.ui.draw.canvas import Ink, Rect, fit, width_of
from kcorner.ui.draw.cards import card_label
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad, row_width
from kcorner.ui.liverpool.melds import Squeeze, meld_rows


class _Spacing(NamedTuple):
    """How high the cards are, and how far apart the seats."""

    card_height: int
    seat_gap: int


_SPACINGS = tuple(  # The best first.
    _Spacing(card_height, seat_gap)
    for card_height, seat_gap in ((4, 2), (3, 1), (2, 1), (1, 2), (1, 1), (1, 0))
)
_MIN_WIDTH_FOR_TALL_CARDS = 70
_MIN_NAME_WIDTH = 5
_MIN_WIDTH_BESIDES_NAME = 23  # The figures, and a meld of four or a card that was picked up.
_USUAL_WIDTH_BESIDES_NAME = 28
_SHORT_NAME_SHARE = 6  # A short name takes a sixth of the width.
_HOLDS_LABEL_WIDTH = 10
_PICKED_UP_CARD_WIDTH = 4


class SeatList(NamedTuple):
    """The list's rows, and where in them each meld and each seat lies."""

    rows: list[Row]
    melds: dict[int, Rect]  # Keyed by meld. Each starts with blanks for the meld's label.
    seats: list[Rect]
    name_width: int
    abridged: bool  # Whether any meld has cards left out.


class _NameColumn(NamedTuple):
    """The width of the names, and what becomes of one that is wider."""

    width: int
    cuts: bool  # If not, a wider name gets a row of its own.


class _SeatBlock(NamedTuple):
    """One seat's rows, and where in them each of its melds lies."""

    rows: list[Row]
    melds: dict[int, Rect]
    abridged: bool


def meld_label(number: int, card_height: int) -> str:
    """Return the number that goes before a meld. A colon keeps it from passing for a rank."""
    colon = ":" if card_height == 1 else ""
    return f"{number + 1}{colon} "


def _label_width(number: int, card_height: int) -> int:
    """Return the width of a meld's label, with a column before it for a pointer."""
    return 1 + len(meld_label(number, card_height))


def _name_cell(look: Look, seat: PlayerArea, width: int) -> tuple[str, Ink]:
    name = fit(seat.name, width - len(seat.presence)) + seat.presence
    if seat.active:
        return f"▶{pad(name, width)} ", look.felt_accent
    return f" {pad(name, width)} ", look.felt


def _player_rows(look: Look, seat: PlayerArea, name_width: int, height: int) -> list[Row]:
    """Return `height` rows of equal width: the name and the figures, and notes under them."""
    first = [
        _name_cell(look, seat, name_width),
        (f"{seat.card_count:>3}", look.felt_accent if seat.nearly_out else look.felt),
        (f"{seat.total:>4}", look.felt),
    ]
    width = row_width(first)
    two_notes = " · ".join(seat.notes[:2])
    notes = [two_notes] if width_of(two_notes) < width else list(seat.notes)
    notes += [""] * height
    return [first, *([(pad(f" {note}", width), look.felt_faint)] for note in notes[: height - 1])]


def _picked_up_row(look: Look, cards: Sequence[Card], width: int) -> Row:
    """Return the latest picked-up cards that fit, as plain text that can't pass for a meld."""
    room_for = (width - _HOLDS_LABEL_WIDTH) // _PICKED_UP_CARD_WIDTH
    shown = cards[-room_for:]
    row = [("  holds …" if len(shown) < len(cards) else "  holds", look.felt_faint)]
    for card in shown:
        ink = look.red_in(look.felt) if card.red and look.colourless else look.felt
        row += [(" ", look.felt), (card_label(card), ink)]
    return row


def _squeeze_into_line(
    look: Look, seat: PlayerArea, width: int, card_height: int, tightest: Squeeze
) -> tuple[list[list[Row]], Squeeze, int]:
    """Narrow a seat's melds until they fit in one line, but no further than `tightest`.

    Return each meld's rows, how far they were narrowed, and the columns left over, which are
    negative if the melds must wrap.
    """
    labels_width = sum(_label_width(meld.number, card_height) for meld in seat.melds)
    for squeeze in Squeeze:
        pictures = [meld_rows(look, meld, card_height, squeeze) for meld in seat.melds]
        spare = width - labels_width - sum(row_width(rows[0]) for rows in pictures)
        if spare >= 0 or squeeze == tightest:
            break
    return pictures, squeeze, spare


@lru_cache(maxsize=256)
def _seat_block(
    look: Look,
    seat: PlayerArea,
    width: int,
    names: _NameColumn,
    card_height: int,
    tightest: Squeeze,
) -> _SeatBlock:
    """Lay out one seat. Its melds narrow as far as `tightest` to stay in a line, and then wrap."""
    rows: list[Row] = []
    if not names.cuts and width_of(seat.name + seat.presence) > names.width:
        rows.append([_name_cell(look, seat, width - 2)])
        seat = seat._replace(name="", presence="", active=False)
    line = _player_rows(look, seat, names.width, card_height)  # The line of melds being filled.
    indent = row_width(line[0])
    melds_width = width - indent
    pictures, squeeze, spare = _squeeze_into_line(look, seat, melds_width, card_height, tightest)
    abridged = squeeze == Squeeze.ABRIDGED
    gap = 1 if spare >= len(seat.melds) else 0

    meld_areas = {}
    x = indent
    for meld, picture in zip(seat.melds, pictures, strict=True):
        label_width = _label_width(meld.number, card_height)
        if card_height == 1 and label_width + row_width(picture[0]) > melds_width:
            picture = meld_rows(look, meld, card_height, Squeeze.ABRIDGED)
            abridged = True
        meld_width = label_width + row_width(picture[0])
        if x > indent and x + meld_width > width:
            rows += line
            if card_height > 1:
                rows.append([])
            line = [[(" " * indent, look.felt)] for _ in range(card_height)]
            x = indent
        meld_areas[meld.number] = Rect(x + gap, len(rows), meld_width, card_height)
        for row, picture_row in zip(line, picture, strict=True):
            row += [(" " * (gap + label_width), look.felt), *picture_row]
        x += gap + meld_width
    if not seat.melds:
        line[0] += _instead_of_melds(look, seat, melds_width)
    return _SeatBlock(rows + line, meld_areas, abridged)


def _instead_of_melds(look: Look, seat: PlayerArea, width: int) -> Row:
    """Return the picked-up cards of a player who isn't down, or the viewer's contract."""
    if seat.picked_up:
        return _picked_up_row(look, seat.picked_up, width)
    reminder = f"  {seat.contract_reminder}"
    return [(reminder, look.felt_faint)] if len(reminder) <= width else []


def _total_height(blocks: Sequence[_SeatBlock], seat_gap: int = 0) -> int:
    return sum(len(block.rows) for block in blocks) + seat_gap * (len(blocks) - 1)


def _stack(blocks: Sequence[_SeatBlock], width: int, seat_gap: int, name_width: int) -> SeatList:
    """Join the seats' blocks into one list, with `seat_gap` blank rows between them."""
    rows: list[Row] = []
    melds: dict[int, Rect] = {}
    seats = []
    for block in blocks:
        if rows:
            rows += [[] for _ in range(seat_gap)]
        top = len(rows)
        for number, rect in block.melds.items():
            melds[number] = rect._replace(y=top + rect.y)
        seats.append(Rect(0, top, width, len(block.rows)))
        rows += block.rows
    abridged = any(block.abridged for block in blocks)
    return SeatList(rows, melds, seats, name_width, abridged)


def _spacings(look: Look, seat_count: int, width: int, height: int) -> list[_Spacing]:
    """Return the spacings at which every seat has room for one line of melds, best first."""
    if not look.solid:
        max_card_height = 1  # Bare text is clearest in a line.
    elif width < _MIN_WIDTH_FOR_TALL_CARDS:
        max_card_height = 2
    else:
        max_card_height = 4
    spacings = []
    for spacing in _SPACINGS:
        needed = seat_count * spacing.card_height + (seat_count - 1) * spacing.seat_gap
        if spacing.card_height <= max_card_height and needed <= height:
            spacings.append(spacing)
    return spacings


def _name_widths(seats: Sequence[PlayerArea], width: int) -> list[int]:
    """Return four widths to try for the names: the widest possible, usual, short and least."""
    longest = max(width_of(seat.name) for seat in seats)
    presence = max(len(seat.presence) for seat in seats)
    limits = (
        width - _MIN_WIDTH_BESIDES_NAME - presence,
        width - _USUAL_WIDTH_BESIDES_NAME,
        width // _SHORT_NAME_SHARE,
        _MIN_NAME_WIDTH,
    )
    return [max(_MIN_NAME_WIDTH, min(longest, limit)) + presence for limit in limits]


@lru_cache(maxsize=8)
def best_seat_list(look: Look, seats: tuple[PlayerArea, ...], width: int, height: int) -> SeatList:
    """Lay out the list so that everybody fits, if that can be done.

    Cards shrink first, then names are cut, and melds are abridged last.
    """
    spacings = _spacings(look, len(seats), width, height)
    widest, usual, short, least = _name_widths(seats, width)
    whole_names = [_NameColumn(each, cuts=False) for each in (usual, short, least)]
    cut_names = [_NameColumn(each, cuts=True) for each in (widest, usual, short, least)]
    options = list(product(spacings, whole_names))
    options += [(spacing, names) for names, spacing in product(cut_names, spacings)]
    for (card_height, seat_gap), names in dict.fromkeys(options):  # Some widths may be equal.
        blocks = [
            _seat_block(look, seat, width, names, card_height, Squeeze.NARROW) for seat in seats
        ]
        if _total_height(blocks, seat_gap) > height:
            continue
        seat_list = _stack(blocks, width, seat_gap, names.width)
        too_wide = any(rect.right > width for rect in seat_list.melds.values())
        abridged_too_soon = seat_list.abridged and names.width > least
        if not too_wide and not abridged_too_soon:
            return seat_list
    return _tightest_list(look, seats, width, height, least)


def _tightest_list(
    look: Look, seats: Sequence[PlayerArea], width: int, height: int, name_width: int
) -> SeatList:
    """Abridge the melds of one seat after another, the tallest first, until the list fits."""
    names = _NameColumn(name_width, cuts=True)
    blocks = [_seat_block(look, seat, width, names, 1, Squeeze.NARROW) for seat in seats]
    tallest_first = sorted(range(len(seats)), key=lambda seat: -len(blocks[seat].rows))
    for seat in tallest_first:
        if _total_height(blocks) <= height:
            break
        abridged = _seat_block(look, seats[seat], width, names, 1, Squeeze.ABRIDGED)
        if len(abridged.rows) < len(blocks[seat].rows):
            blocks[seat] = abridged
    return _stack(blocks, width, 0, name_width)
