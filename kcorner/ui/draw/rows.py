"""Rows of inked text: sentences, wrapped paragraphs and lines of small cards."""

import re
from collections.abc import Iterable, Sequence

from kcorner.core.cards import Card
from kcorner.ui.draw.canvas import Canvas, Ink, Rect, fit, width_of, wrap
from kcorner.ui.draw.cards import CHIP, chip
from kcorner.ui.draw.look import Look

Row = list[tuple[str, Ink]]

_RED_CARD = re.compile(r"((?:10|[2-9AJQK])[♥♦])")
_AFTER_SENTENCE = r"(?<=\D[.!?]) "
_AFTER_CLAUSE = r"(?<=[,;:]) "


def pad(text: str, width: int) -> str:
    """The text, cut or filled to exactly that many cells."""
    text = fit(text, width)
    return text + " " * (width - width_of(text))


def row_width(row: Row) -> int:
    return sum(width_of(text) for text, _ in row)


def sentence(look: Look, text: str, ink: Ink) -> Row:
    """Text in which the red cards are red."""
    parts = enumerate(_RED_CARD.split(text))
    return [(part, look.red_in(ink) if at % 2 else ink) for at, part in parts]


def prose(look: Look, paragraphs: Iterable[str], width: int, ink: Ink) -> list[Row]:
    return [
        sentence(look, line, ink)
        for text in paragraphs
        for line in wrap(text, width, 2 * text.startswith("• "))
    ]


def _packed(pieces: Iterable[str], width: int) -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if lines and width_of(joined := f"{lines[-1]} {piece}") <= width:
            lines[-1] = joined
        elif width_of(piece) <= width:
            lines.append(piece)
        else:
            clauses = re.split(_AFTER_CLAUSE, piece)
            short = max(map(width_of, clauses)) <= width
            lines += _packed(clauses, width) if short else wrap(piece, width)
    return lines


def in_sentences(look: Look, paragraphs: Iterable[str], width: int, ink: Ink) -> list[Row]:
    """Lines end where a sentence does, or failing that where a clause does."""
    lines = (_packed(re.split(_AFTER_SENTENCE, text), width) for text in paragraphs)
    return [sentence(look, line, ink) for paragraph in lines for line in paragraph]


def centred(row: Row, width: int, ink: Ink) -> Row:
    return [(" " * ((width - row_width(row)) // 2), ink), *row]


def rows_of(canvas: Canvas) -> list[Row]:
    _, _, width, height = canvas.area
    return [[(text, ink) for _, text, ink in canvas.runs(y, 0, width)] for y in range(height)]


def labelled(label: Row, rows: Sequence[Row], ink: Ink) -> list[Row]:
    """Rows with a label before the first, and the same indent before the rest."""
    indent = [(" " * row_width(label), ink)]
    return [(indent if at else label) + row for at, row in enumerate(rows or [[]])]


def card_rows(look: Look, cards: Sequence[Card], width: int, gap: Ink) -> list[Row]:
    across = max(1, (width + 1) // (CHIP + 1))
    return [
        [span for card in cards[at : at + across] for span in ((" ", gap), chip(look, card))][1:]
        for at in range(0, len(cards), across)
    ]


def paint_row(canvas: Canvas, x: int, y: int, row: Row, width: int) -> int:
    """Returns the column after it."""
    end = x + width
    for text, ink in row:
        x = canvas.text(x, y, text, ink, end - x)
    return x


def paint_rows(canvas: Canvas, rect: Rect, rows: Sequence[Row]) -> None:
    for y, row in zip(range(rect.y, rect.bottom), rows, strict=False):
        paint_row(canvas, rect.x, y, row, rect.w)


def paint_message(canvas: Canvas, look: Look, room: Rect, headline: str, *more: str) -> None:
    """A few centred lines, for a pane that has nothing else to show."""
    lines = [
        (line, look.muted if at else look.strong)
        for at, text in enumerate((headline, *more))
        for line in wrap(text, min(60, room.w - 4))
    ]
    block = room.centred(room.w, len(lines))
    for y, (line, ink) in zip(range(block.y, block.bottom), lines, strict=False):
        canvas.centre(room, y, line, ink)
