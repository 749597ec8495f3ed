"""Rows of inked text: sentences, wrapped paragraphs and lines of small cards."""

import re
from collections.abc import Iterable, Sequence

from kcorner.core.cards import Card
from kcorner.ui.draw.canvas import Canvas, Ink, Rect, fit, width_of, wrap
from kcorner.ui.draw.cards import INLINE_CARD_WIDTH, inline_card
from kcorner.ui.draw.look import Look

Row = list[tuple[str, Ink]]
"""One line of text, as pieces that each have their own ink."""

_RED_CARD = re.compile(r"((?:10|[2-9AJQK])[♥♦])")
_AFTER_SENTENCE = r"(?<=\D[.!?]) "
_AFTER_CLAUSE = r"(?<=[,;:]) "
_BULLET = "• "
_WIDEST_MESSAGE = 60


def pad(text: str, width: int) -> str:
    """Return the text, cut or filled with spaces to exactly that many cells."""
    text = fit(text, width)
    return text + " " * (width - width_of(text))


def row_width(row: Row) -> int:
    return sum(width_of(text) for text, _ in row)


def sentence(look: Look, text: str, ink: Ink) -> Row:
    """Return the text as a row, in which the names of red cards are red."""
    parts = _RED_CARD.split(text)  # Every second part is a card.
    return [(part, look.red_in(ink) if index % 2 else ink) for index, part in enumerate(parts)]


def prose(look: Look, paragraphs: Iterable[str], width: int, ink: Ink) -> list[Row]:
    """Return paragraphs wrapped to the width. One that begins with a bullet hangs from it."""
    rows = []
    for text in paragraphs:
        indent = len(_BULLET) if text.startswith(_BULLET) else 0
        rows += [sentence(look, line, ink) for line in wrap(text, width, indent)]
    return rows


def in_sentences(look: Look, paragraphs: Iterable[str], width: int, ink: Ink) -> list[Row]:
    """Return paragraphs wrapped where a sentence ends, or failing that where a clause does."""
    rows = []
    for text in paragraphs:
        lines = _pack_into_lines(re.split(_AFTER_SENTENCE, text), width)
        rows += [sentence(look, line, ink) for line in lines]
    return rows


def _pack_into_lines(pieces: Iterable[str], width: int) -> list[str]:
    """Put as many whole pieces on each line as fit, and split any that is too long by itself."""
    lines: list[str] = []
    for piece in pieces:
        if lines and width_of(f"{lines[-1]} {piece}") <= width:
            lines[-1] += f" {piece}"
        elif width_of(piece) <= width:
            lines.append(piece)
        else:
            clauses = re.split(_AFTER_CLAUSE, piece)
            each_fits = max(map(width_of, clauses)) <= width
            lines += _pack_into_lines(clauses, width) if each_fits else wrap(piece, width)
    return lines


def centred(row: Row, width: int, ink: Ink) -> Row:
    """Return the row, after enough spaces in that ink to centre it in the width."""
    margin = (width - row_width(row)) // 2
    return [(" " * margin, ink), *row]


def rows_of(canvas: Canvas) -> list[Row]:
    """Return a picture as rows, so that it can be part of scrolling text."""
    return [
        [(text, ink) for _, text, ink in canvas.runs(y, 0, canvas.width)]
        for y in range(canvas.height)
    ]


def labelled(label: Row, rows: Sequence[Row], ink: Ink) -> list[Row]:
    """Return the rows with a label before the first, and an indent as wide before the rest."""
    first, *rest = rows or [[]]
    indent = [(" " * row_width(label), ink)]
    return [label + first, *(indent + row for row in rest)]


def card_rows(look: Look, cards: Sequence[Card], width: int, gap: Ink) -> list[Row]:
    """Return rows of inline cards, with a space in the `gap` ink between neighbours."""
    per_row = max(1, (width + 1) // (INLINE_CARD_WIDTH + 1))
    rows = []
    for start in range(0, len(cards), per_row):
        row: Row = []
        for card in cards[start : start + per_row]:
            if row:
                row.append((" ", gap))
            row.append(inline_card(look, card))
        rows.append(row)
    return rows


def paint_row(canvas: Canvas, x: int, y: int, row: Row, width: int) -> int:
    """Paint a row, cut to the width, and return the column after it."""
    end = x + width
    for text, ink in row:
        x = canvas.text(x, y, text, ink, end - x)
    return x


def paint_rows(canvas: Canvas, rect: Rect, rows: Sequence[Row]) -> None:
    """Paint as many of the rows as fit, from the top of the rectangle."""
    for y, row in zip(range(rect.y, rect.bottom), rows, strict=False):
        paint_row(canvas, rect.x, y, row, rect.w)


def paint_message(canvas: Canvas, look: Look, room: Rect, headline: str, *more: str) -> None:
    """Paint a few centred lines, in a pane that has nothing else to show."""
    width = min(_WIDEST_MESSAGE, room.w - 4)
    lines = [(line, look.strong) for line in wrap(headline, width)]
    for text in more:
        lines += [(line, look.muted) for line in wrap(text, width)]
    block = room.centred(room.w, len(lines))
    for y, (line, ink) in zip(range(block.y, block.bottom), lines, strict=False):
        canvas.centre(room, y, line, ink)
