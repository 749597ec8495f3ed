"""The top of the home screen: four kings and the name, as large as the room allows."""

from kcorner import __version__
from kcorner.cards import KING, SUITS, Card
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import paint_card
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Look

_NAME = (
    "█   █   ████   ███   ████   █   █  █████  ████ ",
    "█  █   █      █   █  █   █  ██  █  █      █   █",
    "███    █      █   █  ████   █ █ █  ████   ████ ",
    "█  █   █      █   █  █  █   █  ██  █      █  █ ",
    "█   █   ████   ███   █   █  █   █  █████  █   █",
)
# The least felt, a card's width and height, and the cells across one dot of the name, if any.
_SIZES = ((100, 24, 19, 11, 2), (60, 17, 11, 7, 1), (0, 10, 7, 5, 0), (0, 0, 5, 3, 0))


def paint_banner(canvas: Canvas, look: Look) -> None:
    felt = pane(canvas, look, canvas.area, "", f"v{__version__}", felt=True)
    width, height, dot = next(
        size[2:] for size in _SIZES if felt.w >= size[0] and felt.h >= size[1]
    )
    name = (
        ["".join(cell * dot for cell in row) for row in ("", *_NAME, "")]
        if dot
        else ["K C O R N E R"]
    )
    gap = 2 + 2 * max(0, dot - 1)
    block = felt.centred(4 * width + 3 * gap, height + len(name) + 2 - bool(dot))
    for at, suit in enumerate(SUITS):
        card = Rect(block.x + at * (width + gap), block.y, width, height)
        paint_card(canvas, look, card, Card(KING, suit))
    for y, row in enumerate(name, block.bottom - 1 - len(name)):
        canvas.centre(felt, y, row, look.felt_accent)
    canvas.centre(felt, block.bottom - 1, "Kings in the Corner · Liverpool rummy", look.felt)
