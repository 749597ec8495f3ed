"""The picture of one seat at a roomy table: a name plate, some facts, and the player's cards."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kcorner.ui.draw.canvas import Canvas, Rect, width_of, wrap
from kcorner.ui.draw.faces import Face, Fan, paint_backs, paint_fan
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, paint_row, row_width

_FACT_SEPARATOR = " · "
_NAME_SEPARATOR = "  "
_MAX_WIDTH_OF_SPREAD_BACKS = 36  # A wider hand shows one column of each back, and not two.
_MAX_STYLE_LINES = 3
_MIN_CARD_HEIGHT_WITH_HAND = 3  # The hand is left out before the melds get lower than this.
_MAX_CARD_HEIGHT_WITHOUT_HAND = 4


class CardGroup(NamedTuple):
    """A hand or a meld on the felt: some cards face down, and then some face up."""

    faces: tuple[Face, ...] = ()
    backs: int = 0
    meld_index: int | None = None


class SeatDisplay(NamedTuple):
    """What a game shows of one player at a roomy table."""

    name: str
    active: bool  # Whether it is this player's turn.
    facts: tuple[str, ...]  # Such as "normal" and "7 cards".
    style: str  # A line on how a bot plays, shown if there is room.
    hand: CardGroup  # Left out if the melds need its room.
    melds: tuple[CardGroup, ...] = ()
    alert: str = ""  # The fact to highlight, if any.


class SeatPicture(NamedTuple):
    """One seat as it was drawn."""

    canvas: Canvas
    fan: Fan  # The size and overlap of its cards.
    meld_areas: dict[int, Rect]  # Keyed by meld.
    lacks_hand: bool = False


class _CardLayout(NamedTuple):
    """A way to lay out a seat's groups of cards."""

    fan: Fan
    width: int  # The columns that a line may take.
    line_gap: int

    def meld_label(self, group: CardGroup) -> str:
        """Return the number that goes before a meld, or nothing for a hand."""
        if group.meld_index is None:
            return ""
        # Beside cards that are one line high, a bare number would pass for a rank.
        colon = ":" if self.fan.size.h == 1 else ""
        return f" {group.meld_index + 1}{colon} "

    def backs_step(self, group: CardGroup) -> int:
        """Return the columns that show of each card that is face down: two if there is room."""
        spread_width = 2 * group.backs + self.fan.width(max(1, len(group.faces)))
        return 2 if spread_width <= min(self.width, _MAX_WIDTH_OF_SPREAD_BACKS) else 1

    def group_width(self, group: CardGroup) -> int:
        if not group.faces:
            return Fan(self.fan.size, self.backs_step(group)).width(group.backs)
        backs_width = self.backs_step(group) * group.backs if group.backs else 0
        return len(self.meld_label(group)) + backs_width + self.fan.width(len(group.faces))

    def line_width(self, line: Sequence[CardGroup]) -> int:
        gaps = sum(_gap_before(group) for group in line[1:])
        return sum(map(self.group_width, line)) + gaps

    def height(self, line_count: int) -> int:
        return max(0, line_count * (self.fan.size.h + self.line_gap) - self.line_gap)

    def wrap(self, groups: Sequence[CardGroup]) -> list[list[CardGroup]]:
        """Return the groups in lines, with as many in each as fit."""
        lines: list[list[CardGroup]] = []
        used = 0  # The width of the last line.
        for group in groups:
            for piece in self._pieces(group):
                piece_width = self.group_width(piece)
                used += _gap_before(piece) + piece_width
                if not lines or used > self.width:
                    lines.append([])
                    used = piece_width
                lines[-1].append(piece)
        return lines

    def _pieces(self, group: CardGroup) -> Iterator[CardGroup]:
        """Split a group that is too long for a line. Each piece of a meld keeps its number."""
        room_for_faces = self.width - len(self.meld_label(group)) - group.backs
        per_line = max(1, self.fan.holds(room_for_faces))
        backs = min(group.backs, self.width - self.fan.size.w)
        yield CardGroup(group.faces[:per_line], backs, group.meld_index)
        for start in range(per_line, len(group.faces), per_line):
            yield CardGroup(group.faces[start : start + per_line], 0, group.meld_index)


def _gap_before(group: CardGroup) -> int:
    return 2 if group.meld_index is None else 1  # A meld's label starts with a blank of its own.


def _heading(look: Look, seat: SeatDisplay, width: int) -> list[Row]:
    """Return the name on its plate, with the facts beside it if they all fit, or else under it."""
    name_lines = list(wrap(f"▶ {seat.name}", width - 2))
    if not seat.active:  # The plate keeps its size, or each turn would shift the seat's cards.
        name_lines[0] = f" {name_lines[0][2:]} "
    plate_ink = look.cursor if seat.active else look.rail._replace(bold=True)
    rows: list[Row] = [[(f" {line} ", plate_ink)] for line in name_lines]
    if not seat.facts:
        return rows
    facts_width = width_of(_NAME_SEPARATOR + _FACT_SEPARATOR.join(seat.facts))
    if row_width(rows[-1]) + facts_width > width:
        rows.append([])
    for index, fact in enumerate(seat.facts):
        if rows[-1] and row_width(rows[-1]) + width_of(_FACT_SEPARATOR + fact) > width:
            rows.append([])
        if rows[-1]:
            rows[-1].append((_FACT_SEPARATOR if index else _NAME_SEPARATOR, look.felt_faint))
        rows[-1].append((fact, look.felt_accent if fact == seat.alert else look.felt))
    return rows


def _options(seat: SeatDisplay, fans: Sequence[Fan]) -> list[tuple[Fan, bool]]:
    """Return the fans to try, best first, each with whether the hand is shown."""
    if seat.melds:
        options = [(fan, True) for fan in fans if fan.size.h >= _MIN_CARD_HEIGHT_WITH_HAND]
        options += [(fan, False) for fan in fans if fan.size.h <= _MAX_CARD_HEIGHT_WITHOUT_HAND]
    else:
        options = [(fan, True) for fan in fans]
    return [*options, (fans[-1], False)]


@lru_cache(maxsize=64)
def draw_seat(
    look: Look, seat: SeatDisplay, width: int, height: int, fans: tuple[Fan, ...]
) -> SeatPicture | None:
    """Draw a seat with the first of `fans` that fits, or return None if none does."""
    width -= 1  # A column keeps it clear of its neighbour.
    heading = _heading(look, seat, width - 1)
    has_hand = bool(seat.hand.backs or seat.hand.faces)
    for fan, with_hand in _options(seat, fans):
        groups = (seat.hand, *seat.melds) if with_hand and has_hand else seat.melds
        line_gaps = (1, 0) if fan.size.h == 1 else (1,)  # Only one-line cards may touch.
        for line_gap in line_gaps:
            layout = _CardLayout(fan, width, line_gap)
            lines = layout.wrap(groups)
            spare_rows = height - len(heading) - layout.height(len(lines))
            if spare_rows >= 0:
                style = _style_lines(seat.style, width - 2, spare_rows)
                picture = _draw(look, heading, layout, lines, style)
                return picture._replace(lacks_hand=has_hand and not with_hand)
    return None


def _style_lines(style: str, width: int, spare_rows: int) -> Sequence[str]:
    """Return the line on how a bot plays, wrapped, or nothing if it doesn't fit whole."""
    lines = wrap(style, width) if style else ()
    return lines if len(lines) <= min(_MAX_STYLE_LINES, spare_rows) else ()


def _draw(
    look: Look,
    heading: list[Row],
    layout: _CardLayout,
    lines: list[list[CardGroup]],
    style: Sequence[str],
) -> SeatPicture:
    """Draw the heading, the cards and the style, each centred, on a canvas that just holds them."""
    line_widths = [layout.line_width(line) for line in lines]
    width = max([*line_widths, *map(row_width, heading), *map(width_of, style)])
    style_y = len(heading) + layout.height(len(lines))
    canvas = Canvas(width, style_y + len(style), look.felt, look.ascii_only)
    for y, row in enumerate(heading):
        paint_row(canvas, (width - row_width(row)) // 2, y, row, width)
    for y, text in enumerate(style, style_y):
        canvas.centre(canvas.area, y, text, look.felt_faint)
    meld_areas: dict[int, Rect] = {}
    y = len(heading)
    for line, line_width in zip(lines, line_widths, strict=True):
        x = (width - line_width) // 2
        for index, group in enumerate(line):
            if index > 0:
                x += _gap_before(group)
            rect = Rect(x, y, layout.group_width(group), layout.fan.size.h)
            _paint_group(canvas, look, rect, group, layout)
            if group.meld_index is not None:
                meld_areas.setdefault(group.meld_index, rect)
            x = rect.right
        y += layout.fan.size.h + layout.line_gap
    return SeatPicture(canvas, layout.fan, meld_areas)


def _paint_group(
    canvas: Canvas, look: Look, rect: Rect, group: CardGroup, layout: _CardLayout
) -> None:
    canvas.text(rect.x, rect.y + (rect.h - 1) // 2, layout.meld_label(group), look.felt_faint)
    if group.backs:
        fan_of_backs = Fan(layout.fan.size, layout.backs_step(group))
        paint_backs(canvas, look, rect.x, rect.y, fan_of_backs, group.backs)
    faces_x = rect.right - layout.fan.width(len(group.faces))
    paint_fan(canvas, look, faces_x, rect.y, layout.fan, group.faces)
