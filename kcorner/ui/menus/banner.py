"""The top of the home screen: four kings and the name, as large as the room allows."""

from kcorner import __version__
from kcorner.core.cards import KING, SUITS, Card
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CardSize, paint_card
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Look

_NAME = "KCORNER"
_GAMES = "Kings in the Corner · Liverpool rummy"
_LETTER_ROWS = 5
_GRAND = ((24, CardSize(17, 11)), (17, CardSize(11, 7)))  # With the least rows of felt for each.


def paint_banner(canvas: Canvas, look: Look) -> None:
    felt = pane(canvas, look, canvas.area, "", f"v{__version__}", felt=True)
    for rows, size in _GRAND:
        if felt.h >= rows and felt.w >= 5 * size.w + 4:
            _paint_grand(canvas, look, felt, size)
            return
    width, height = (7, 5) if felt.h >= 10 else (5, 3)
    block = felt.centred(4 * width + 6, height + 3)
    for at, suit in enumerate(SUITS):
        card = Rect(block.x + at * (width + 2), block.y, width, height)
        paint_card(canvas, look, card, Card(KING, suit))
    canvas.centre(felt, block.bottom - 2, " ".join(_NAME), look.felt_accent)
    canvas.centre(felt, block.bottom - 1, _GAMES, look.felt)


def _paint_grand(canvas: Canvas, look: Look, felt: Rect, size: CardSize) -> None:
    from kcorner.ui.draw.faces import Face, paint_face  # Only here: they cost start-up time.
    from kcorner.ui.draw.lettering import lettering

    step = size.w + 4
    block = felt.centred(3 * step + size.w, size.h + _LETTER_ROWS + 3)
    for at, suit in enumerate(SUITS):
        paint_face(canvas, look, block.x + at * step, block.y, size, Face(Card(KING, suit)))
    name = lettering(_NAME, felt.w, _LETTER_ROWS, look.ascii_only)
    for y, row in enumerate(name, block.y + size.h + 1):
        canvas.centre(felt, y, row, look.felt_accent)
    canvas.centre(felt, block.bottom - 1, _GAMES, look.felt)
