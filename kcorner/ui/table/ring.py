"""The players round a roomy table: where each sits, and the largest cards that fit there."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Size

from kcorner.core.record import Record
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.faces import Fan, fans_for
from kcorner.ui.draw.felt import RAIL
from kcorner.ui.draw.look import Look
from kcorner.ui.table.bots import bot_lines
from kcorner.ui.table.roomy_seat import SeatDisplay, SeatPicture, draw_seat

_SMALLEST_SHARED_FAN = 3  # One crowded seat shrinks the others' cards no further than this index.
_MAX_SEATS_ON_A_SHORT_SIDE = 2
_MIN_WIDTH_FOR_THREE_FAR_SEATS = 120  # On a narrower felt, one of them sits on the near side.
_CORNER_WIDTH = 4  # The columns that the rail's curve takes from each end of a long side.


class Seating(NamedTuple):
    """How the felt is divided between the seats and the middle of the table."""

    areas: Mapping[int, Rect]  # Keyed by seat.
    centre: Rect


class Ring(NamedTuple):
    """The players as arranged round a table, ready to paint."""

    seating: Seating
    pictures: list[tuple[int, int, Canvas]]  # Each seat's x, y and picture.
    meld_areas: dict[int, Rect]  # Keyed by meld. Each has the meld's number at its left.
    shows_every_hand: bool  # False if a hand was left out to make room for melds.

    def paint(self, canvas: Canvas) -> None:
        for x, y, picture in self.pictures:
            canvas.paste(x, y, picture)


def felt_area(size: Size, top: bool = True, bottom: bool = True) -> Rect:
    """Return the felt in a pane of that size, which may lack the rail at its top or bottom."""
    first_row = 1 if top else 0
    end_row = size.height - 1 if bottom else size.height
    return Rect(RAIL, first_row, size.width - 2 * RAIL, end_row - first_row)


def player_facts(record: Record, seat: int) -> tuple[str, ...]:
    """Return the facts that come first after a name: a bot's level, or that a person is away."""
    player = record.players[seat]
    if not player.human:
        return (player.level,)
    return (player.presence,) if player.presence else ()


def playing_style(record: Record, seat: int) -> str:
    """Return a line on how a bot plays. It is empty for a person, and after the first hand."""
    return "" if record.hands else bot_lines(record.game, record.players).get(seat, "")


def seats_on_short_side(seats: int) -> int:
    """Return how many players sit on the left. As many sit on the right."""
    return min(max(0, (seats - 2) // 2), _MAX_SEATS_ON_A_SHORT_SIDE)


def _divide_long_side(side: Rect, seats: int) -> list[Rect]:
    """Return equal areas along the near or the far side, from left to right."""
    row = side.inset(_CORNER_WIDTH, 0)
    lefts = [row.x + index * row.w // seats for index in range(seats)]
    return [Rect(x, row.y, row.w // seats, row.h) for x in lefts]


def seat_round(
    felt: Rect, seats: int, near_seat: int, side_width: int, far_height: int, near_height: int
) -> Seating:
    """Divide the felt between the seats.

    Play goes clockwise: from `near_seat` up the left, along the far side and down the right.
    """
    far_side, rest = felt.split_top(far_height)
    middle, near_side = rest.split_top(rest.h - near_height)
    side_count = seats_on_short_side(seats)
    near_count = 1
    far_count = seats - near_count - 2 * side_count
    if far_count >= 3 and felt.w < _MIN_WIDTH_FOR_THREE_FAR_SEATS:
        near_count += 1
        far_count -= 1
    tops = [middle.y + index * middle.h // side_count for index in range(side_count)]
    left = [Rect(middle.x, y, side_width, middle.h // side_count) for y in tops]
    right = [area._replace(x=middle.right - side_width) for area in left]
    clockwise = [
        *reversed(_divide_long_side(near_side, near_count)),
        *reversed(left),
        *_divide_long_side(far_side, far_count),
        *right,
    ]
    areas = {(near_seat + offset) % seats: area for offset, area in enumerate(clockwise)}
    centre = middle.inset(side_width if side_count else 0, 0)
    return Seating(areas, centre)


def _draw_seats(
    look: Look, seating: Seating, seats: Sequence[SeatDisplay], fans: tuple[Fan, ...]
) -> dict[int, SeatPicture] | None:
    """Return each seat's picture, with the first of `fans` that fits, or None if one has none."""
    pictures = {}
    for seat, area in seating.areas.items():
        picture = draw_seat(look, seats[seat], area.w, area.h, fans)
        if picture is None:
            return None
        pictures[seat] = picture
    return pictures


def arrange_ring(
    look: Look, seating: Seating, seats: Sequence[SeatDisplay], max_card_height: int
) -> Ring | None:
    """Draw every seat in its area, with cards of one size. Return None if some melds don't fit."""
    fans = fans_for(look)  # From the largest to the smallest.
    largest = next(index for index, fan in enumerate(fans) if fan.size.h <= max_card_height)
    pictures = _draw_seats(look, seating, seats, fans[largest:])
    if pictures is None:
        return None
    smallest_needed = max(fans.index(picture.fan) for picture in pictures.values())
    shared = min(smallest_needed, _SMALLEST_SHARED_FAN)
    if shared > largest:
        pictures = _draw_seats(look, seating, seats, fans[shared:])
        assert pictures

    placed = []
    meld_areas = {}
    for seat, area in seating.areas.items():
        picture = pictures[seat]
        spare_rows = area.h - picture.canvas.height
        on_near_side = area.y >= seating.centre.bottom
        x = area.x + (area.w - picture.canvas.width) // 2
        y = area.y + (max(0, spare_rows - 1) if on_near_side else spare_rows // 2)
        placed.append((x, y, picture.canvas))
        for number, rect in picture.meld_areas.items():
            meld_areas[number] = rect._replace(x=x + rect.x, y=y + rect.y)
    shows_every_hand = not any(picture.lacks_hand for picture in pictures.values())
    return Ring(seating, placed, meld_areas, shows_every_hand)
