"""Liverpool where there is room: the players round the piles, with their melds before them."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Size

from kcorner.core.cards import by_rank
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.views import View
from kcorner.presentation.liverpool.player_areas import PlayerArea, TintedMeld
from kcorner.ui.draw.canvas import Canvas, Rect, wrap
from kcorner.ui.draw.cards import MEDIUM_CARD, CardSize
from kcorner.ui.draw.faces import Face
from kcorner.ui.draw.look import Look
from kcorner.ui.liverpool.piles import PileButtons, paint_piles
from kcorner.ui.table.ring import (
    Ring,
    arrange_ring,
    player_facts,
    playing_style,
    seat_round,
    seats_on_short_side,
)
from kcorner.ui.table.roomy_seat import CardGroup, SeatDisplay

_LARGE_CARD = CardSize(11, 7)
_MIN_FELT_FOR_LARGE_CARDS = Size(130, 34)
_PILE_MARGIN = 2
_PILE_LABEL_WIDTH = 12  # For its key, such as "Space draw", and a gap.
_CENTRE_TEXT_ROWS = 3  # The contract, a blank row, and the piles' labels.


def _pile_card_size(felt: Rect) -> CardSize:
    minimum = _MIN_FELT_FOR_LARGE_CARDS
    return _LARGE_CARD if felt.w >= minimum.width and felt.h >= minimum.height else MEDIUM_CARD


def _piles_width(card: CardSize) -> int:
    """Return the width of the stock and the discard together."""
    return 2 * max(card.w + 2 * _PILE_MARGIN, _PILE_LABEL_WIDTH)


def arrange_players(
    look: Look,
    felt: Rect,
    record: Record,
    view: View,
    areas: Sequence[PlayerArea],
    near_seat: int,
    hand_below: bool,
) -> Ring | None:
    """Seat the players round the felt, or return None if their melds don't all fit.

    With `hand_below`, the hand pane has the near seat's cards.
    """
    card = _pile_card_size(felt)
    side_count = seats_on_short_side(len(areas))
    # The far and the near side get less of the height the more players sit between them.
    if side_count == 0:
        far_height = (felt.h - card.h - _CENTRE_TEXT_ROWS) // 2
    elif side_count == 1:
        far_height = felt.h * 2 // 7
    else:
        far_height = felt.h // 4
    near_height = far_height - 1 if hand_below and side_count == 1 else far_height
    side_width = (felt.w - _piles_width(card)) // 2
    seating = seat_round(felt, len(areas), near_seat, side_width, far_height, near_height)
    seats = []
    for seat, area in enumerate(areas):
        facts = player_facts(record, seat)
        style = playing_style(record, seat)
        cards_below = hand_below and seat == near_seat
        seats.append(_seat_display(area, facts, style, view.hands[seat], cards_below))
    return arrange_ring(look, seating, seats, card.h)


def paint_centre(
    canvas: Canvas, look: Look, felt: Rect, centre: Rect, view: View, buttons: PileButtons
) -> None:
    """Paint the contract in the middle of the table, and the stock and the discard under it."""
    card = _pile_card_size(felt)
    contract = wrap(str(view.table.contract), centre.w - 2)
    piles_height = card.h + 1  # With their labels.
    spare_rows = centre.h - len(contract) - piles_height
    gap = 1 if spare_rows > 2 else 0  # Only if a blank row is then left above and below too.
    block = centre.centred(_piles_width(card), len(contract) + gap + piles_height)
    for y, line in enumerate(contract, block.y):
        canvas.centre(centre, y, line, look.felt._replace(bold=True))
    _, piles_area = block.split_top(len(contract) + gap)
    paint_piles(canvas, look, piles_area, view, buttons, card)


def _meld_group(tinted: TintedMeld) -> CardGroup:
    """Return a meld's cards, of which a wild one shows the rank that it stands for."""
    meld = tinted.meld
    faces = [
        Face(card, tint, rank=stands_for.rank if card.wild else 0)
        for card, tint, stands_for in zip(meld.cards, tinted.tints, meld.faces, strict=True)
    ]
    return CardGroup(tuple(faces), meld_index=tinted.number)


@lru_cache(maxsize=32)
def _seat_display(
    area: PlayerArea,
    first_facts: tuple[str, ...],
    style: str,
    cards: Pile | None,
    cards_below: bool,
) -> SeatDisplay:
    """Return what a round table shows of a player, whose `cards` are None if face down."""
    holds = count(area.card_count, "card")
    facts = list(first_facts)
    if not cards_below:
        facts.append(holds)
    facts.append(f"total {area.total}")
    facts += [note for note in area.notes if note not in first_facts]
    if cards_below:
        hand = CardGroup()
    elif cards is None:
        backs = area.card_count - len(area.picked_up)
        hand = CardGroup(tuple(map(Face, area.picked_up)), backs)
    else:
        hand = CardGroup(tuple(map(Face, sorted(cards, key=by_rank))))
    return SeatDisplay(
        area.name,
        active=area.active,
        facts=tuple(facts),
        style="" if area.melds or cards_below else style,
        hand=hand,
        melds=tuple(map(_meld_group, area.melds)),
        alert=holds if area.nearly_out else "",
    )
