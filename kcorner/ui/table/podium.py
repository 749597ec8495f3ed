"""The final standings' rows, and the confetti that falls on them."""

from collections.abc import Sequence
from random import Random

from kcorner.core.record import Record
from kcorner.presentation.summary import places, plain_headline, who_won
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.lettering import can_letter, lettering
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, centred, pad, paint_rows, prose, rows_of
from kcorner.ui.table.summary_rows import (
    NAME_GAP,
    TOTAL_WIDTH,
    name_cell,
    name_column_width,
    score_cell,
    with_top_margin,
)

_PLACE_WIDTH = 4
_LEVEL_WIDTH = 8
_WINS_WIDTH = 10
_WIDTH_BESIDES_NAME = _PLACE_WIDTH + NAME_GAP + _LEVEL_WIDTH + TOTAL_WIDTH + _WINS_WIDTH
_ROWS_BESIDES_PLAYERS = 14  # The large letters, the headline, the heading and their margins.
_CELLS_PER_CONFETTI_PIECE = 45
_MAX_CONFETTI_PIECES = 70
_CONFETTI_COLOURS = 4
_CONFETTI_CLEARANCE = 2  # The columns that it leaves clear on each side of the words.


def standings_rows(
    look: Look,
    record: Record,
    width: int,
    height: int,
    cheer: bool = True,
    below: Sequence[Row] = (),
) -> list[Row]:
    """Return who won, a table of all the players, and then the rows `below`.

    `cheer` is for the reader's own win, which is in gold, and in large letters if there is room.
    """
    win = who_won(record)
    if cheer:
        rows = prose(look, [f"★ {win}! ★", ""], width, look.accent)
    else:
        rows = prose(look, [plain_headline(record, win), ""], width, look.strong)
    double_spaced = height - len(below) >= 2 * len(record.players) + _ROWS_BESIDES_PLAYERS
    rows += _table(look, record, width, double_spaced, cheer)
    rows += below
    if cheer and (letters := _large_headline(look, f"{win}!", width, height - len(rows) - 1)):
        rows = [*letters, [], *rows]
    return with_top_margin([centred(row, width, look.text) for row in rows], height)


def _table(look: Look, record: Record, width: int, double_spaced: bool, cheer: bool) -> list[Row]:
    name_width = name_column_width(record, width - _WIDTH_BESIDES_NAME)
    indent = " " * (_PLACE_WIDTH + name_width + _LEVEL_WIDTH)
    heading = indent + "total".rjust(TOTAL_WIDTH) + "went out".rjust(_WINS_WIDTH)
    rows: list[Row] = [[(heading, look.muted)]]
    for seat, place in places(record).items():
        player = record.players[seat]
        name = name_cell(record, seat, name_width)
        ink = look.accent if cheer and place == 1 else look.strong
        level = "" if player.human else player.level
        if double_spaced:
            rows.append([])
        row = [
            (f"{place}.".ljust(_PLACE_WIDTH) + name, ink),
            (pad("gave up" if seat == record.given_up_by else level, _LEVEL_WIDTH), look.muted),
            score_cell(look, record, record.standing.totals[seat], TOTAL_WIDTH),
            (str(record.standing.wins[seat]).rjust(_WINS_WIDTH), look.text),
        ]
        rows.append(row)
    return rows


def _large_headline(look: Look, headline: str, width: int, height: int) -> list[Row]:
    """Return the headline in large letters, or no rows if those don't fit."""
    # A bare "WINNER!" would seem to cheer whoever reads it, and so is only a stand-in.
    for words in filter(can_letter, (headline.upper(), "WINNER!")):
        lines = lettering(words, width, height, look.ascii_only)
        if len(lines) > 1:
            return [[(line, look.accent)] for line in lines]
    return []


def with_confetti(
    look: Look, rows: list[Row], width: int, height: int, progress: float
) -> list[Row]:
    """Return the rows with confetti round the words. It falls the same way every time."""
    canvas = Canvas(width, max(height, len(rows)), look.text, look.ascii_only)
    paint_rows(canvas, canvas.area, rows)
    taken_columns = [_columns_to_avoid(cells) for cells in canvas.chars]
    rng = Random(0)
    for _ in range(min(_MAX_CONFETTI_PIECES, width * height // _CELLS_PER_CONFETTI_PIECE)):
        x = rng.randrange(width)
        start = rng.uniform(-1, 0.5)  # This and the fall are shares of the height.
        fall = rng.uniform(1, 2)
        piece = rng.choice("♠♥♣♦★")
        ink = rng.choice(look.series[:_CONFETTI_COLOURS])
        y = round((start + fall * progress) * height)
        if 0 <= y < height and x not in taken_columns[y]:
            canvas.text(x, y, piece, ink)
    return rows_of(canvas)


def _columns_to_avoid(cells: list[str]) -> range:
    """Return the columns of a row from just before its first word to just after its last."""
    written = [x for x, cell in enumerate(cells) if cell != " "]
    if not written:
        return range(0)
    return range(written[0] - _CONFETTI_CLEARANCE, written[-1] + _CONFETTI_CLEARANCE + 1)
