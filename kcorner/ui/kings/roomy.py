"""Kings where there is room: the players round the layout, and piles fanned out."""

from kcorner.core.cards import by_rank
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.games.kings.model import Pile
from kcorner.games.kings.scoring import has_pool, pool
from kcorner.games.kings.views import View
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CardSize
from kcorner.ui.draw.faces import INDEX, Face, Fan, paint_fan
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.table.ring import Seated, Sitter, Spread, introduce, paint_sitters, seat_round

_FEWEST_SHOWN = 4  # Of a long pile: its base, the count and its last two cards.


def paint_players(
    canvas: Canvas, look: Look, felt: Rect, record: Record, view: View, near: int, own_hand: bool
) -> tuple[Rect, Seated] | None:
    """First the room in the middle. With `own_hand`, the near seat's cards are shown below."""
    near_h = 1 if own_hand else 7 if felt.h >= 40 else 5
    far_h = min(9, max(5, (felt.h - near_h) // 5 + 1))
    seating = seat_round(
        felt, len(view.counts), near, min(felt.w // 5, (felt.w - 52) // 2), far_h, near_h
    )
    sitters = [
        _sitter(record, view, seat, not (own_hand and seat == near))
        for seat in range(len(view.counts))
    ]
    seated = paint_sitters(canvas, look, seating, sitters, 5 if far_h > 7 else 4)
    return None if seated is None else (seating.centre, seated)


def _sitter(record: Record, view: View, seat: int, with_cards: bool) -> Sitter:
    table = view.table
    (facts, about) = introduce(record, seat)
    cards = view.hands[seat]
    held = count(view.counts[seat], "card") if seat in table.seats else "knocked out"
    if with_cards:
        facts += ("went out" if seat == table.winner else held,)
    if seat == table.dealer:
        facts += ("dealer",)
    hand = Spread(backs=view.counts[seat])
    if cards is not None:
        hand = Spread(tuple(map(Face, sorted(cards, key=by_rank))))
    alert = held if 0 < view.counts[seat] <= 2 else "went out"
    name = record.names[seat]
    return Sitter(
        name, seat == table.turn, facts, about, hand if with_cards else Spread(), (), alert
    )


def paint_fanned_pile(
    canvas: Canvas, look: Look, cell: Rect, spot: Rect, pile: Pile, tint: Tint
) -> None:
    """Too long a pile shows its base and its last cards, and counts those between them."""
    size = CardSize(spot.w, spot.h)
    room = cell.w - 2
    fan = Fan(size, INDEX + 1)
    if size.h < 7 or fan.width(len(pile)) > room:
        fan = Fan(size, INDEX)
    places = min(len(pile), max(_FEWEST_SHOWN, fan.holds(room)))
    under: Tint = "selected" if tint == "selected" else "plain"
    faces = [Face(card, under) for card in (pile[0], *pile[len(pile) - places + 1 :])]
    faces[-1] = faces[-1]._replace(tint=tint)
    if places < len(pile):
        faces[1] = faces[1]._replace(bundle=len(pile) - places + 1)
    paint_fan(canvas, look, cell.x + (cell.w - fan.width(places) + 1) // 2, spot.y, fan, faces)


def paint_pool(canvas: Canvas, look: Look, cell: Rect, stock: Rect, view: View) -> None:
    """The chips, stacked beside the stock, or in its place once it has gone."""
    chips = pool(view.table) if has_pool(view.table.rules) else 0
    beside = Rect(stock.right + 1, stock.y, min(8, cell.right - stock.right - 1), stock.h)
    if not view.stock_size:
        beside = stock.inset(1, 0)._replace(w=stock.w)
    if not chips or beside.w < 4:
        return
    across = min(4, beside.w // 2)
    for at in range(min(chips, across * (stock.h - 2))):
        x = beside.x + 2 * (at % across)
        y = stock.bottom - 3 - at // across
        canvas.text(x, y, "●", look.felt_accent)
    canvas.text(beside.x, stock.bottom - 2, "pool", look.felt_faint)
    canvas.text(beside.x, stock.bottom - 1, str(chips), look.felt)
