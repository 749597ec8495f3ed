"""Liverpool where there is room: the players round the piles, with their melds before them."""

from collections.abc import Sequence
from functools import lru_cache

from kcorner.core.cards import by_rank
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.views import View
from kcorner.ui.draw.canvas import Canvas, Rect, wrap
from kcorner.ui.draw.cards import CardSize
from kcorner.ui.draw.faces import Face
from kcorner.ui.draw.look import Look
from kcorner.ui.liverpool.melds import Tabled
from kcorner.ui.liverpool.piles import Spots, paint_piles
from kcorner.ui.liverpool.player_areas import PlayerArea
from kcorner.ui.table.ring import (
    Seated,
    Seating,
    Sitter,
    Spread,
    introduce,
    on_each_side,
    paint_sitters,
    seat_round,
)

_LARGE_FELT = (130, 34)
_UNDER_A_PILE = 12  # Columns for its key, such as "Space draw", and a gap.


def paint_table(
    canvas: Canvas,
    look: Look,
    felt: Rect,
    position: tuple[Record, View],
    places: Sequence[PlayerArea],
    spots: Spots,
    near: int,
    own_hand: bool,
) -> tuple[Seating, Seated] | None:
    """Returns where the seats and the melds lie. With `own_hand`, the near seat's is below."""
    record, view = position
    large = felt.w >= _LARGE_FELT[0] and felt.h >= _LARGE_FELT[1]
    size = CardSize(11, 7) if large else CardSize(7, 5)
    each = on_each_side(len(places))
    middle = 2 * max(size.w + 4, _UNDER_A_PILE)
    far_h = (felt.h - size.h - 3) // 2 if not each else felt.h * 2 // (5 + 2 * each - each // 2)
    near_h = far_h - (own_hand and 0 < each < 2)
    seating = seat_round(felt, len(places), near, (felt.w - middle) // 2, far_h, near_h)
    sitters = [
        _sitter(place, *introduce(record, seat), view.hands[seat], own_hand and seat == near)
        for seat, place in enumerate(places)
    ]
    seated = paint_sitters(canvas, look, seating, sitters, size.h)
    if seated is None:
        return None
    contract = wrap(str(view.table.contract), seating.centre.w - 2)
    spaced = seating.centre.h > size.h + len(contract) + 3
    block = seating.centre.centred(middle, size.h + 1 + len(contract) + spaced)
    for y, line in enumerate(contract, block.y):
        canvas.centre(seating.centre, y, line, look.felt._replace(bold=True))
    paint_piles(canvas, look, block.split_top(len(contract) + spaced)[1], view, spots, size)
    return seating, seated


def _meld(tabled: Tabled) -> Spread:
    cards = zip(tabled.meld.cards, tabled.tints, tabled.meld.faces, strict=True)
    faces = (Face(card, tint, rank=0 if card.rank else face.rank) for card, tint, face in cards)
    return Spread(tuple(faces), number=tabled.number)


@lru_cache(maxsize=32)
def _sitter(
    place: PlayerArea, first: tuple[str, ...], about: str, cards: Pile | None, shown_below: bool
) -> Sitter:
    held = count(place.held, "card")
    notes = (note for note in place.notes if note not in first)
    facts = (*first, *([] if shown_below else [held]), f"total {place.total}", *notes)
    hand = Spread(tuple(map(Face, place.picked_up)), place.held - len(place.picked_up))
    if cards is not None:
        hand = Spread(tuple(map(Face, sorted(cards, key=by_rank))))
    if place.melds or shown_below:
        about = ""
    melds = tuple(map(_meld, place.melds))
    alert = held if place.nearly_out else ""
    hand = Spread() if shown_below else hand
    return Sitter(place.name, place.active, facts, about, hand, melds, alert)
