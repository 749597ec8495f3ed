"""Kings where there is room: the players round the layout, and piles fanned out."""

from kcorner.core.cards import by_rank
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.games.kings.model import Pile
from kcorner.games.kings.scoring import has_pool, pool
from kcorner.games.kings.views import View
from kcorner.presentation.cards import Tint
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CardSize
from kcorner.ui.draw.faces import INDEX, Face, Fan, paint_fan
from kcorner.ui.draw.look import Look
from kcorner.ui.table.ring import Ring, arrange_ring, player_facts, playing_style, seat_round
from kcorner.ui.table.roomy_seat import CardGroup, SeatDisplay

_MIN_LAYOUT_WIDTH = 52
_SIDE_SHARE = 5  # The seats on each side of the table take about a fifth of the felt.
_MIN_SEAT_HEIGHT = 5
_TALL_SEAT_HEIGHT = 7
_MAX_SEAT_HEIGHT = 9
_MIN_TALL_FELT_HEIGHT = 40
_NEARLY_OUT = 2  # A hand of this many cards or fewer is highlighted.

_MIN_PILE_FACES = 4  # A long pile shows at least its base, a count, and its last two cards.
_MIN_HEIGHT_FOR_WIDE_FAN = 7

_CHIP_STEP = 2
_MAX_POOL_WIDTH = 8
_POOL_LABEL_ROWS = 2


def arrange_players(
    look: Look, felt: Rect, record: Record, view: View, near_seat: int, hand_below: bool
) -> Ring | None:
    """Seat the players round the felt. With `hand_below`, the hand pane has the near cards."""
    if hand_below:
        near_height = 1
    else:
        near_height = _TALL_SEAT_HEIGHT if felt.h >= _MIN_TALL_FELT_HEIGHT else _MIN_SEAT_HEIGHT
    far_height = (felt.h - near_height) // _SIDE_SHARE + 1
    far_height = max(_MIN_SEAT_HEIGHT, min(far_height, _MAX_SEAT_HEIGHT))
    side_width = min(felt.w // _SIDE_SHARE, (felt.w - _MIN_LAYOUT_WIDTH) // 2)
    seat_count = len(view.counts)
    seating = seat_round(felt, seat_count, near_seat, side_width, far_height, near_height)
    seats = [
        _seat_display(record, view, seat, cards_below=hand_below and seat == near_seat)
        for seat in range(seat_count)
    ]
    max_card_height = 5 if far_height > _TALL_SEAT_HEIGHT else 4
    return arrange_ring(look, seating, seats, max_card_height)


def _seat_display(record: Record, view: View, seat: int, cards_below: bool) -> SeatDisplay:
    table = view.table
    card_count = view.counts[seat]
    holds = count(card_count, "card") if seat in table.seats else "knocked out"
    facts = player_facts(record, seat)
    hand = CardGroup()
    if not cards_below:
        facts += ("went out" if seat == table.winner else holds,)
        cards = view.hands[seat]
        if cards is None:
            hand = CardGroup(backs=card_count)
        else:
            hand = CardGroup(tuple(map(Face, sorted(cards, key=by_rank))))
    if seat == table.dealer:
        facts += ("dealer",)
    return SeatDisplay(
        record.names[seat],
        active=seat == table.turn,
        facts=facts,
        style=playing_style(record, seat),
        hand=hand,
        alert=holds if 0 < card_count <= _NEARLY_OUT else "went out",
    )


def paint_fanned_pile(
    canvas: Canvas, look: Look, cell: Rect, card_area: Rect, pile: Pile, tint: Tint
) -> None:
    """Paint a pile as a fan. One that is too long shows its base, a count and its last cards."""
    size = CardSize(card_area.w, card_area.h)
    max_width = cell.w - 2
    fan = Fan(size, INDEX + 1)
    if size.h < _MIN_HEIGHT_FOR_WIDE_FAN or fan.width(len(pile)) > max_width:
        fan = Fan(size, INDEX)
    face_count = min(len(pile), max(_MIN_PILE_FACES, fan.holds(max_width)))
    left_out = len(pile) - face_count
    covered_tint: Tint = "selected" if tint == "selected" else "plain"
    faces = [Face(card, covered_tint) for card in (pile[0], *pile[1 + left_out :])]
    faces[-1] = faces[-1]._replace(tint=tint)
    if left_out:  # The second face shows how many cards it stands for, itself included.
        faces[1] = faces[1]._replace(bundle=left_out + 1)
    x = cell.x + (cell.w - fan.width(face_count) + 1) // 2
    paint_fan(canvas, look, x, card_area.y, fan, faces)


def paint_pool(canvas: Canvas, look: Look, cell: Rect, stock: Rect, view: View) -> None:
    """Paint the pool's chips, stacked beside the stock, or in its place once it has gone."""
    chips = pool(view.table) if has_pool(view.table.rules) else 0
    if view.stock_size:
        x = stock.right + 1
        width = cell.right - x
    else:
        x = stock.x + 1
        width = stock.w
    if not chips or width < len("pool"):
        return
    per_row = min(width, _MAX_POOL_WIDTH) // _CHIP_STEP
    label_y = stock.bottom - _POOL_LABEL_ROWS
    most_drawn = per_row * (stock.h - _POOL_LABEL_ROWS)
    for index in range(min(chips, most_drawn)):
        row, column = divmod(index, per_row)
        canvas.text(x + column * _CHIP_STEP, label_y - 1 - row, "●", look.felt_accent)
    canvas.text(x, label_y, "pool", look.felt_faint)
    canvas.text(x, label_y + 1, str(chips), look.felt)
