"""Inks and theme colours as Rich and Textual spell them, and back."""

from functools import lru_cache

from rich.color import Color as RichColor
from rich.color import ColorType
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.content import Content
from textual.strip import Strip
from textual.style import Style

from kcorner.core.text import printable
from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.rows import Row

_ANSI = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")


@lru_cache(maxsize=512)
def rich_style(ink: Ink) -> RichStyle:
    fg, bg, bold, dim, underline, reverse = ink
    return RichStyle(color=fg, bgcolor=bg, bold=bold, dim=dim, underline=underline, reverse=reverse)


@lru_cache(maxsize=512)
def ink_of(style: RichStyle | None) -> Ink:
    if style is None:
        return Ink()
    fg, bg = (colour.name if colour else "default" for colour in (style.color, style.bgcolor))
    return Ink(fg, bg, *map(bool, (style.bold, style.dim, style.underline, style.reverse)))


def strip_of(canvas: Canvas, y: int) -> Strip:
    runs = canvas.runs(y, 0, canvas.area.w)
    return Strip([Segment(text, rich_style(ink)) for _, text, ink in runs], canvas.area.w)


def css_colour(name: str) -> str:
    """The terminal's own colours stay its own."""
    colour = RichColor.parse(name)
    if colour.is_default:
        return "ansi_default"
    if colour.type == ColorType.STANDARD and colour.number is not None:
        bright, hue = divmod(colour.number, len(_ANSI))
        return f"ansi_bright_{_ANSI[hue]}" if bright else f"ansi_{_ANSI[hue]}"
    return colour.get_truecolor().hex


@lru_cache(maxsize=64)
def _style(ink: Ink) -> Style:
    fg, bg = (Color.parse(css_colour(name)) for name in ink[:2])
    return Style(bg, fg, bold=ink.bold, dim=ink.dim, underline=ink.underline, reverse=ink.reverse)


def content_of(row: Row) -> Content:
    """For a stock widget. None of it is read as markup."""
    return Content.assemble(*((printable(text), _style(ink)) for text, ink in row))
