"""The final standings' rows, and the confetti that falls on them."""

from random import Random

from kcorner.core.record import Record
from kcorner.core.text import listing, says
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.lettering import can_letter, lettering
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, centred, pad, paint_rows, prose, rows_of
from kcorner.ui.table.summary_rows import name_width, score

_BESIDE_A_NAME = 31
_CELLS_A_PIECE = 45
_MOST_PIECES = 70


def standings_rows(look: Look, record: Record, width: int, height: int) -> list[Row]:
    standing = record.standing
    names = name_width(record, width - _BESIDE_A_NAME)
    winners = [record.names[seat] for seat in record.winners]
    headline = (
        f"{listing(winners)} share the win!" if winners[1:] else f"{says(winners[0], 'win')}!"
    )
    sign = 1 if record.game.lowest_wins(record.rules) else -1
    merit = [
        (seat not in record.winners, sign * total) for seat, total in enumerate(standing.totals)
    ]
    rows = prose(look, [f"★ {headline} ★", ""], width, look.accent)
    rows.append([(f"{'':4}{'':{names}}{'':8}{'total':>7}{'went out':>10}", look.muted)])
    spaced = height >= 2 * len(merit) + 14
    for seat in sorted(range(len(merit)), key=merit.__getitem__):
        player = record.players[seat]
        place = 1 + sum(other < merit[seat] for other in merit)
        ink = look.accent if place == 1 else look.strong
        row = [
            (f"{place}.  {pad(record.names[seat], names - 2)}  ", ink),
            (pad("" if player.human else player.level, 8), look.muted),
            *score(look, record, standing.totals[seat], 7),
            (str(standing.wins[seat]).rjust(10), look.text),
        ]
        rows += [[], row] if spaced else [row]
    # A bare "WINNER!" would seem to cheer whoever reads it, and so is only a stand-in.
    cheers = filter(can_letter, (headline.upper(), "WINNER!"))
    sizes = (lettering(cheer, width, height - len(rows) - 1, look.ascii_only) for cheer in cheers)
    if letters := next((size for size in sizes if len(size) > 1), None):
        rows = [*([(row, look.accent)] for row in letters), [], *rows]
    return [*[[]] * ((height - len(rows)) // 3), *(centred(row, width, look.text) for row in rows)]


def with_confetti(
    look: Look, rows: list[Row], width: int, height: int, progress: float
) -> list[Row]:
    """It falls behind the words, and the same way every time."""
    canvas = Canvas(width, max(height, len(rows)), look.text, look.ascii_only)
    chance = Random(0)
    paint_rows(canvas, canvas.area, rows)
    written = [[x for x, char in enumerate(row) if char != " "] for row in canvas.chars]
    for _ in range(min(_MOST_PIECES, width * height // _CELLS_A_PIECE)):
        x = chance.randrange(width)
        start = chance.uniform(-1, 0.5)
        speed = chance.uniform(1, 2)
        piece = chance.choice("♠♥♣♦★")
        ink = chance.choice(look.series[:4])
        y = round((start + speed * progress) * height)
        if 0 <= y < height and not (written[y] and written[y][0] - 2 <= x <= written[y][-1] + 2):
            canvas.text(x, y, piece, ink)
    return rows_of(canvas)
