"""Card faces, backs and empty places, at any size."""

from typing import NamedTuple

from kcorner.core.cards import RANKS, SYMBOLS, Card
from kcorner.presentation.cards import Tint
from kcorner.ui.draw.canvas import Canvas, Ink, Rect
from kcorner.ui.draw.look import Look

INLINE_CARD_WIDTH = 3
"""The width of a card that is one row high."""

# Outlines differ in shape as well as colour, so they still tell with no colours.
_LIGHT = "╭─╮│╰╯"
_HEAVY = "┏━┓┃┗┛"
_DOUBLE = "╔═╗║╚╝"
OUTLINES: dict[Tint, str] = {
    "plain": _LIGHT, "dull": _LIGHT, "selected": _HEAVY, "target": _HEAVY,
    "fresh": _DOUBLE, "latest": _DOUBLE,
}  # fmt: skip


class CardSize(NamedTuple):
    """A card's width and height, in cells."""

    w: int
    h: int


SMALL_CARD = CardSize(5, 3)
MEDIUM_CARD = CardSize(7, 5)


def symbol(card: Card) -> str:
    """Return the symbol of the card's suit, or a star for a wild card."""
    return SYMBOLS[card.suit] or "★"


def card_label(card: Card, width: int = INLINE_CARD_WIDTH) -> str:
    """Return a card's name. A wild two has a star after it, or for want of room as its suit."""
    if not card.printed_code:
        return str(card)
    starred = f"{card}★"
    return starred if len(starred) <= width else f"{RANKS[card.printed.rank]}★"


def paint_card(
    canvas: Canvas, look: Look, rect: Rect, card: Card, tint: Tint = "plain", foot: str = ""
) -> None:
    """Paint a whole card. `foot` is a few characters for its bottom edge."""
    if rect.h == 1:
        canvas.centre(rect, rect.y, *inline_card(look, card, tint))
    elif look.solid:
        _paint_solid(canvas, look, rect, card, tint, foot)
    else:
        _paint_outlined(canvas, look, rect, card, tint, foot)


def _paint_solid(canvas: Canvas, look: Look, rect: Rect, card: Card, tint: Tint, foot: str) -> None:
    ink = look.face(card, tint)
    last_row = rect.bottom - 1
    margin = 1 if rect.w > 5 else 0
    has_middle = rect.h > 2
    canvas.fill(rect, ink)
    canvas.text(rect.x + margin, rect.y, str(card), ink)
    if has_middle:
        canvas.centre(rect, rect.y + rect.h // 2, symbol(card), ink)
    if foot:
        canvas.centre(rect, last_row, foot, look.edge(tint))
    else:
        canvas.right(rect.right - margin, last_row, str(card) if has_middle else symbol(card), ink)


def _paint_outlined(
    canvas: Canvas, look: Look, rect: Rect, card: Card, tint: Tint, foot: str
) -> None:
    ink = look.face(card, tint)
    last_row = rect.bottom - 1
    canvas.fill(rect, look.felt)
    canvas.outline(rect, look.edge(tint), OUTLINES[tint])
    canvas.text(rect.x + 1, _first_row_inside(rect), card_label(card, rect.w - 2), ink)
    if rect.h > 3:
        canvas.right(rect.right - 1, last_row - 1, str(card), ink)
    canvas.centre(rect, last_row, foot, look.edge(tint))


def _first_row_inside(rect: Rect) -> int:
    """Return the row below an outline's top edge, or that edge if the card has no inside."""
    return rect.y + 1 if rect.h > 2 else rect.y


def paint_sliver(
    canvas: Canvas, look: Look, rect: Rect, card: Card, tint: Tint = "plain", foot: str = ""
) -> None:
    """Paint the two or three columns that show of a card under another."""
    ink = look.face(card, tint)
    edge = look.edge(tint)
    paint_seam(canvas, look, rect, tint)
    x = rect.x
    y = rect.y
    if not look.solid:
        x = rect.right - 2
        y = _first_row_inside(rect)
    if look.solid or rect.h > 3:
        canvas.text(x, y, RANKS[card.printed.rank], ink)
        canvas.text(x, y + 1, symbol(card), ink)
    else:
        canvas.right(rect.right, y, card_label(card, 2), ink)
    if foot and rect.h > 2:
        canvas.text(x, rect.bottom - 1, foot[:1], edge)


def paint_seam(canvas: Canvas, look: Look, rect: Rect, tint: Tint) -> None:
    """Paint the blank edge of a card under another. Two columns have no room for a line."""
    edge = look.edge(tint)
    canvas.fill(rect, edge)
    if look.solid:
        if rect.w != 2:
            canvas.fill(Rect(rect.right - 1, rect.y, 1, rect.h), edge, "▕")
        return
    top, across, _, down, bottom, _ = tuple(OUTLINES[tint])
    if rect.w == 2:
        top = across
        down = " "
        bottom = across
    canvas.fill(rect._replace(w=1), edge, down)
    canvas.text(rect.x, rect.y, top.ljust(rect.w, across), edge)
    canvas.text(rect.x, rect.bottom - 1, bottom.ljust(rect.w, across), edge)


def inline_card(look: Look, card: Card, tint: Tint = "plain") -> tuple[str, Ink]:
    """Return the text and the ink of a card that is one row high."""
    ink = look.face(card, tint)
    if not look.solid:
        ink = ink._replace(underline=tint not in ("plain", "dull"))
    return card_label(card).rjust(INLINE_CARD_WIDTH), ink


def paint_back(canvas: Canvas, look: Look, rect: Rect, label: str = "") -> None:
    """Paint a card face down, with a label in its middle."""
    canvas.fill(rect, look.back, "░")
    canvas.centre(rect, rect.y + (rect.h - 1) // 2, label, look.back._replace(bold=True))


def paint_space(canvas: Canvas, look: Look, rect: Rect, label: str, lit: bool = False) -> None:
    """Paint an empty place. Only its corners are marked, so that it never looks like a card."""
    ink = look.felt_accent if lit else look.felt_faint
    if rect.h > 1:
        canvas.outline(rect, ink, "┏ ┓ ┗┛" if lit else "┌ ┐ └┘")
    else:
        label = f"({label})"
    canvas.centre(rect, rect.y + (rect.h - 1) // 2, label, ink)
