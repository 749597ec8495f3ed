"""Conversions between our inks and themes, and the styles and themes of Rich and Textual."""

from functools import lru_cache
from zlib import crc32

from rich.color import Color as RichColor
from rich.color import ColorType
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.content import Content
from textual.strip import Strip
from textual.style import Style
from textual.theme import Theme

from kcorner.core.text import printable
from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row

_ANSI_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_SURFACE_TINT = 0.1  # How far the background of a field is from the page's, towards the text.

# Each variable that stock widgets use, and the colour of a theme file that it takes.
_STOCK_COLOURS = {
    "text-muted": "muted",
    "text-disabled": "muted",
    "foreground-muted": "muted",
    "border-blurred": "border",
    "ansi-background": "background",
    "ansi-foreground": "text",
    "block-cursor-foreground": "accent",
    "block-cursor-background": "background",
    "block-cursor-blurred-foreground": "accent",
    "block-cursor-blurred-background": "background",
    "input-cursor-foreground": "accent",
    "input-cursor-background": "background",
    "scrollbar": "border",
    "scrollbar-hover": "muted",
    "scrollbar-active": "accent",
    "scrollbar-background": "background",
    "scrollbar-background-hover": "background",
    "scrollbar-background-active": "background",
    "scrollbar-corner-color": "background",
}
# A cursor is in reverse video, so that it shows on a terminal with no colours too.
_STOCK_TEXT_STYLES = {
    "block-cursor-text-style": "bold reverse",
    "block-cursor-blurred-text-style": "bold",
    "input-cursor-text-style": "reverse",
}


@lru_cache(maxsize=512)
def rich_style(ink: Ink) -> RichStyle:
    return RichStyle(
        color=ink.fg,
        bgcolor=ink.bg,
        bold=ink.bold,
        dim=ink.dim,
        underline=ink.underline,
        reverse=ink.reverse,
    )


@lru_cache(maxsize=512)
def ink_of(style: RichStyle | None) -> Ink:
    """Return the ink nearest to a style. Italics, blinking and the like are dropped."""
    if style is None:
        return Ink()
    return Ink(
        fg=style.color.name if style.color else "default",
        bg=style.bgcolor.name if style.bgcolor else "default",
        bold=bool(style.bold),
        dim=bool(style.dim),
        underline=bool(style.underline),
        reverse=bool(style.reverse),
    )


def strip_of(canvas: Canvas, y: int) -> Strip:
    """Return one row of a canvas, as a widget's `render_line` gives it."""
    runs = canvas.runs(y, 0, canvas.width)
    return Strip([Segment(text, rich_style(ink)) for _, text, ink in runs], canvas.width)


def content_of(row: Row) -> Content:
    """Return a row as the content of a stock widget. None of it is read as markup."""
    return Content.assemble(*((printable(text), _textual_style(ink)) for text, ink in row))


def css_colour(name: str) -> str:
    """Return a colour of Rich's as Textual spells it. The terminal's own colours stay its own."""
    colour = RichColor.parse(name)
    if colour.is_default:
        return "ansi_default"
    if colour.type == ColorType.STANDARD and colour.number is not None:
        bright, hue = divmod(colour.number, len(_ANSI_HUES))
        prefix = "ansi_bright_" if bright else "ansi_"
        return prefix + _ANSI_HUES[hue]
    return colour.get_truecolor().hex


def textual_theme(look: Look) -> Theme:
    """Return a theme in the look's colours, with a name that only those colours have.

    Each colour of the theme file is a CSS variable too: `felt_text` is `$felt-text`.
    """
    colours = {name: css_colour(colour) for name, colour in look.colours.items()}
    own_variables = {name.replace("_", "-"): colour for name, colour in colours.items()}
    stock_variables = {variable: colours[name] for variable, name in _STOCK_COLOURS.items()}
    background = colours["background"]
    # Textual can't blend shades from a terminal's own colours, since it doesn't know them.
    is_ansi = background.startswith("ansi_") or colours["text"].startswith("ansi_")
    surface = background
    if not is_ansi:
        surface = Color.parse(background).blend(Color.parse(colours["text"]), _SURFACE_TINT).hex
    return Theme(
        name=f"kcorner-{crc32(repr(colours).encode()):x}",
        primary=colours["accent"],
        secondary=colours["info"],
        accent=colours["accent"],
        warning=colours["accent"],
        error=colours["bad"],
        success=colours["good"],
        foreground=colours["text"],
        background=background,
        surface=surface,
        dark=is_ansi or Color.parse(background).brightness < 0.5,
        ansi=is_ansi,
        variables=own_variables | stock_variables | _STOCK_TEXT_STYLES | {"surface": surface},
    )


@lru_cache(maxsize=64)
def _textual_style(ink: Ink) -> Style:
    return Style(
        background=Color.parse(css_colour(ink.bg)),
        foreground=Color.parse(css_colour(ink.fg)),
        bold=ink.bold,
        dim=ink.dim,
        underline=ink.underline,
        reverse=ink.reverse,
    )
