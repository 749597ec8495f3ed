"""The players round a roomy table: where each sits, their name, and the cards before them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.ui.draw.canvas import Canvas, Rect, width_of, wrap
from kcorner.ui.draw.faces import Face, Fan, fans_for, paint_backs, paint_fan
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, paint_row, row_width

_SMALLEST_IN_COMMON = 3  # One crowded seat shrinks the others' cards no further than this fan.
_GAP = 2
_WIDE_ENOUGH_FOR_THREE = 120  # On the far side. In less, one of them sits on the near side.
_CORNER = 4  # Columns that the rail's curve takes from the ends of a long side.


class Spread(NamedTuple):
    """Cards that lie together: some face down, and then some face up."""

    faces: tuple[Face, ...] = ()
    backs: int = 0
    number: int | None = None  # A meld's, from 0.


class Sitter(NamedTuple):
    name: str
    active: bool
    facts: tuple[str, ...]
    about: str
    hand: Spread  # It gives way to the melds.
    melds: tuple[Spread, ...] = ()
    alert: str = ""  # A fact that stands out.


class Seating(NamedTuple):
    areas: Mapping[int, Rect]
    centre: Rect


class Seated(NamedTuple):
    melds: dict[int, Rect]  # Where each lies, with its number at the left.
    every_hand: bool  # False if one has given way to the melds.


def introduce(record: Record, seat: int) -> tuple[tuple[str, ...], str]:
    """A seat's first facts, and in a session's first hand the line on how it plays."""
    player = record.players[seat]
    if player.human:
        return ((player.presence,) if player.presence else ()), ""
    if record.hands:
        return (player.level,), ""
    first = [each.level for each in record.players].index(player.level)
    like = f"Plays like {record.names[first]}."  # The same line at three seats would look silly.
    return (player.level,), record.game.BOT_STYLES[player.level] if first == seat else like


def on_each_side(seats: int) -> int:
    return max(0, (seats - 2) // 2) if seats < 8 else 2


def _shared(side: Rect, seats: int) -> list[Rect]:
    x, y, width, height = side.inset(_CORNER, 0)
    return [Rect(x + at * width // seats, y, width // seats, height) for at in range(seats)]


def seat_round(felt: Rect, seats: int, near: int, side_w: int, far_h: int, near_h: int) -> Seating:
    """Play goes clockwise: from the `near` seat up the left, along the far side and down."""
    each = on_each_side(seats)
    far, rest = felt.split_top(far_h)
    middle, own = rest.split_top(rest.h - near_h)
    beside = int(seats - 2 * each > 3 and felt.w < _WIDE_ENOUGH_FOR_THREE)
    left = [
        Rect(middle.x, middle.y + at * middle.h // each, side_w, middle.h // each)
        for at in range(each)
    ]
    areas = [
        *reversed(_shared(own, 1 + beside)),
        *reversed(left),
        *_shared(far, seats - 1 - beside - 2 * each),
        *(area._replace(x=middle.right - side_w) for area in left),
    ]
    centre = middle.inset(side_w if each else 0, 0)
    return Seating({(near + at) % seats: area for at, area in enumerate(areas)}, centre)


def paint_sitters(
    canvas: Canvas, look: Look, seating: Seating, sitters: Sequence[Sitter], tallest: int
) -> Seated | None:
    """None if some melds don't fit."""
    fans = fans_for(look)
    first = next(at for at, fan in enumerate(fans) if fan.size.h <= tallest)
    seats = [(sitters[seat], area) for seat, area in seating.areas.items()]
    best = [_drawn(look, sitter, area.w, area.h, fans[first:]) for sitter, area in seats]
    if not all(best):
        return None
    common = min(_SMALLEST_IN_COMMON, max(fans.index(each.fan) for each in best if each))
    melds = {}
    every_hand = True
    for sitter, area in seats:
        picture = _drawn(look, sitter, area.w, area.h, fans[max(first, common) :])
        assert picture
        every_hand = every_hand and not picture.lacks_hand
        spare = area.h - picture.canvas.area.h
        near = area.y >= seating.centre.bottom
        x = area.x + picture.x
        y = area.y + (max(0, spare - 1) if near else spare // 2)
        canvas.paste(x, y, picture.canvas)
        for number, rect in picture.melds.items():
            melds[number] = rect._replace(x=x + rect.x, y=y + rect.y)
    return Seated(melds, every_hand)


class _Picture(NamedTuple):
    canvas: Canvas
    x: int
    fan: Fan
    melds: dict[int, Rect]
    lacks_hand: bool = False


def _heading(look: Look, sitter: Sitter, width: int) -> list[Row]:
    """The name on its plate, and the facts beside it or under it."""
    ink = look.cursor if sitter.active else look.rail._replace(bold=True)
    names = list(wrap(f"▶ {sitter.name}", width - 2))
    if not sitter.active:  # The plate keeps its size, or each turn would shift the seat's cards.
        names[0] = f" {names[0][2:]} "
    rows: list[Row] = [[(f" {name} ", ink)] for name in names]
    facts = [
        (fact, look.felt_accent if fact == sitter.alert else look.felt) for fact in sitter.facts
    ]
    if row_width(rows[-1]) + sum(width_of(fact) + 3 for fact in sitter.facts) - 1 > width:
        rows.append([])
    for at, fact in enumerate(facts):
        if row_width([*rows[-1], fact]) + 3 > width and rows[-1]:
            rows.append([])
        if rows[-1]:
            rows[-1].append((" · " if at else "  ", look.felt_faint))
        rows[-1].append(fact)
    return rows


def _tag(number: int, fan: Fan) -> str:
    """Beside cards that are one line high, a bare number would pass for a rank."""
    return f" {number + 1}{':' if fan.size.h == 1 else ''} "


def _tag_width(spread: Spread, fan: Fan) -> int:
    return 0 if spread.number is None else len(_tag(spread.number, fan))


def _backs_step(spread: Spread, fan: Fan, width: int) -> int:
    return 2 if 2 * spread.backs + fan.width(len(spread.faces) or 1) <= min(width, 36) else 1


def _span(spread: Spread, fan: Fan, width: int) -> int:
    step = _backs_step(spread, fan, width)
    if not spread.faces:
        return fan._replace(step=step).width(spread.backs)
    return _tag_width(spread, fan) + step * spread.backs + fan.width(len(spread.faces))


def _lines(spreads: Sequence[Spread], fan: Fan, width: int) -> list[list[Spread]]:
    """A spread that is too long for a line goes on in the next, under the same number."""
    lines: list[list[Spread]] = []
    free = 0
    for whole in spreads:
        most = max(1, fan.holds(width - _tag_width(whole, fan) - whole.backs))
        for start in range(0, len(whole.faces) or 1, most):
            backs = 0 if start else min(whole.backs, width - fan.size.w)
            spread = Spread(whole.faces[start : start + most], backs, whole.number)
            span = _span(spread, fan, width)
            if not lines or span + _gap(spread) > free:
                lines.append([])
                free = width + _gap(spread)
            lines[-1].append(spread)
            free -= span + _gap(spread)
    return lines


def _gap(spread: Spread) -> int:
    return _GAP if spread.number is None else 1  # A meld's number starts with a blank.


@lru_cache(maxsize=64)
def _drawn(
    look: Look, sitter: Sitter, width: int, height: int, fans: tuple[Fan, ...]
) -> _Picture | None:
    """With the largest cards that fit. The hand goes before the melds stop looking like cards."""
    width -= 1
    heading = _heading(look, sitter, width - 1)
    hand = (sitter.hand,) if sitter.hand.backs or sitter.hand.faces else ()
    tries = [(fan, hand) for fan in fans if fan.size.h > 2 or not sitter.melds]
    if sitter.melds or not tries:
        tries += [(fan, ()) for fan in fans if fan.size.h <= 4]
    for fan, held in (*tries, (fans[-1], ())):
        lines = _lines((*held, *sitter.melds), fan, width)
        for gap in (1, 0) if fan.size.h == 1 else (1,):
            used = len(heading) + max(0, len(lines) * (fan.size.h + gap) - gap)
            if used <= height:
                about = wrap(sitter.about, width - 2) if sitter.about else ()
                about = about if len(about) <= min(3, height - used) else ()
                picture = _paint_seat(look, heading, lines, about, fan, gap, width)
                return picture._replace(lacks_hand=held != hand)
    return None


def _paint_seat(
    look: Look,
    heading: list[Row],
    lines: list[list[Spread]],
    about: Sequence[str],
    fan: Fan,
    gap: int,
    room: int,
) -> _Picture:
    spans = [sum(_span(s, fan, room) + _gap(s) for s in line) - _gap(line[0]) for line in lines]
    width = max((*spans, *map(row_width, heading), *map(width_of, about)))
    height = len(heading) + max(0, len(lines) * (fan.size.h + gap) - gap)
    canvas = Canvas(width, height + len(about), look.felt, look.ascii_only)
    melds: dict[int, Rect] = {}
    for y, text in enumerate(about, height):
        canvas.centre(canvas.area, y, text, look.felt_faint)
    for y, row in enumerate(heading):
        paint_row(canvas, (width - row_width(row)) // 2, y, row, width)
    for at, (line, span) in enumerate(zip(lines, spans, strict=True)):
        x = (width - span) // 2 - _gap(line[0])
        y = len(heading) + at * (fan.size.h + gap)
        for spread in line:
            rect = Rect(x + _gap(spread), y, _span(spread, fan, room), fan.size.h)
            _paint_spread(canvas, look, rect, spread, fan, _backs_step(spread, fan, room))
            if spread.number is not None:
                melds.setdefault(spread.number, rect)
            x = rect.right
    return _Picture(canvas, (room + 1 - width) // 2, fan, melds)


def _paint_spread(
    canvas: Canvas, look: Look, rect: Rect, spread: Spread, fan: Fan, backs_step: int
) -> None:
    if spread.number is not None:
        canvas.text(rect.x, rect.y + (rect.h - 1) // 2, _tag(spread.number, fan), look.felt_faint)
    paint_backs(canvas, look, rect.x, rect.y, fan._replace(step=backs_step), spread.backs)
    paint_fan(canvas, look, rect.right - fan.width(len(spread.faces)), rect.y, fan, spread.faces)
