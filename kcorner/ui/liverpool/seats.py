"""The players in a list: each one's cards in hand, total and melds, or what they picked up."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.ui.draw.canvas import Ink, Rect, fit, width_of
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad, row_width
from kcorner.ui.liverpool.melds import ABRIDGED, NARROW, WHOLE, meld_rows
from kcorner.ui.liverpool.player_areas import PlayerArea

_SHAPES = ((4, 2), (3, 1), (2, 1), (1, 2), (1, 1), (1, 0))  # Cards' height, and rows between seats.
_LEAST_BESIDE = 23  # A name: its figures, and a meld of four or a card that was picked up.


class Sheet(NamedTuple):
    """The list's rows, and where in them each meld and each seat lies."""

    rows: list[Row]
    melds: dict[int, Rect]
    seats: list[Rect]
    name_width: int
    abridged: bool


class _Names(NamedTuple):
    width: int
    own_row: bool  # For one that is wider, which is otherwise cut.


class _Block(NamedTuple):
    rows: list[Row]
    melds: dict[int, Rect]
    abridged: bool = False


def tag(number: int, height: int) -> str:
    """A colon and a space keep a meld's number from passing for a rank."""
    return f"{number + 1}{':' if height == 1 else ''} "


def _name(look: Look, seat: PlayerArea, width: int) -> tuple[str, Ink]:
    name = fit(seat.name, width - len(seat.presence)) + seat.presence
    ink = look.felt_accent if seat.active else look.felt
    return f"{'▶' if seat.active else ' '}{pad(name, width)} ", ink


def _label(look: Look, seat: PlayerArea, name_width: int, height: int) -> list[Row]:
    first = [
        _name(look, seat, name_width),
        (f"{seat.held:>3}", look.felt_accent if seat.nearly_out else look.felt),
        (f"{seat.total:>4}", look.felt),
    ]
    width = row_width(first)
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


@lru_cache(maxsize=256)
def _block(
    look: Look, seat: PlayerArea, width: int, names: _Names, height: int, tightest: int
) -> _Block:
    """One seat's rows. Its melds narrow as far as `tightest` to stay in a line, and then wrap."""
    block = _Block([], {})
    if names.own_row and width_of(seat.name + seat.presence) > names.width:
        block.rows.append([_name(look, seat, width - 2)])
    band = _label(
        look,
        seat._replace(name="", presence="", active=False) if block.rows else seat,
        names.width,
        height,
    )
    x = indent = row_width(band[0])
    tags = [len(tag(tabled.number, height)) + 1 for tabled in seat.melds]
    for squeeze in range(WHOLE, tightest + 1):
        drawn = [meld_rows(look, tabled, height, squeeze) for tabled in seat.melds]
        spare = width - indent - sum(tags) - sum(row_width(rows[0]) for rows in drawn)
        if spare >= 0:
            break
    lead = int(spare >= len(tags))
    for tabled, before, rows in zip(seat.melds, tags, drawn, strict=True):
        if before + row_width(rows[0]) > width - indent and height == 1:
            rows = meld_rows(look, tabled, height, ABRIDGED)
            squeeze = ABRIDGED
        size = before + row_width(rows[0])
        if x + size > width and x > indent:
            block.rows.extend([*band, []] if height > 1 else band)
            x = indent
            band = [[(" " * indent, look.felt)] for _ in range(height)]
        block.melds[tabled.number] = Rect(x + lead, len(block.rows), size, height)
        for line, row in zip(band, rows, strict=True):
            line += [(" " * (lead + before), look.felt), *row]
        x += lead + size
    if seat.picked_up and not seat.melds:
        band[0] += _picked_up(look, seat.picked_up, width - indent)
    elif not seat.melds and len(seat.owes) + indent < width - 1:
        band[0].append((f"  {seat.owes}", look.felt_faint))
    block.rows.extend(band)
    return block._replace(abridged=squeeze == ABRIDGED)


def _stacked(blocks: Sequence[_Block], width: int, gap: int, name_width: int) -> Sheet:
    rows: list[Row] = []
    melds = dict[int, Rect]()
    seats = []
    for block in blocks:
        rows += [[]] * gap if rows else []
        melds |= {at: rect._replace(y=rect.y + len(rows)) for at, rect in block.melds.items()}
        seats.append(Rect(0, len(rows), width, len(block.rows)))
        rows += block.rows
    abridged = any(block.abridged for block in blocks)
    return Sheet(rows, melds, seats, name_width, abridged)


@lru_cache(maxsize=8)
def best_sheet(look: Look, seats: tuple[PlayerArea, ...], width: int, room: int) -> Sheet:
    """The largest cards with which everybody fits. Names are cut next, and melds abridged last."""
    tallest = 1 if not look.solid else 2 if width < 70 else 4  # Bare text is clearest in a line.
    shapes = [
        (h, gap) for h, gap in _SHAPES if h <= tallest and len(seats) * (h + gap) - gap <= room
    ]
    longest = max(5, *(width_of(seat.name) for seat in seats))
    presence = max(len(seat.presence) for seat in seats)
    widest, wide, short, least = (
        min(longest, max(5, most)) + presence
        for most in (width - _LEAST_BESIDE - presence, width - 28, width // 6, 0)
    )
    uncut = dict.fromkeys(_Names(each, True) for each in (wide, short, least))
    tries = [*product(shapes, uncut)]
    tries += [
        (shape, _Names(each, False))
        for each in dict.fromkeys((widest, wide, short, least))
        for shape in shapes
    ]
    for (height, gap), names in tries:
        blocks = [_block(look, seat, width, names, height, NARROW) for seat in seats]
        too_wide = any(rect.right > width for block in blocks for rect in block.melds.values())
        too_wide |= names.width > least and any(block.abridged for block in blocks)
        if _rows(blocks) + gap * (len(seats) - 1) <= room and not too_wide:
            return _stacked(blocks, width, gap, names.width)
    cut = _Names(least, False)
    blocks = [_block(look, seat, width, cut, 1, NARROW) for seat in seats]
    for at in sorted(range(len(seats)), key=lambda at: -len(blocks[at].rows)):
        shorter = _block(look, seats[at], width, cut, 1, ABRIDGED)
        if _rows(blocks) > room and len(shorter.rows) < len(blocks[at].rows):
            blocks[at] = shorter
    return _stacked(blocks, width, 0, least)


def _rows(blocks: Sequence[_Block]) -> int:
    return sum(len(block.rows) for block in blocks)
