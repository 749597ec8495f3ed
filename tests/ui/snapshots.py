"""Pictures of what the real app has sent to its terminal."""

import io
import re

from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import SVG_EXPORT_THEME

from kcorner.ui.terminal.patch import colour_at
from kcorner.ui.terminal.styles import rich_style


def picture(player):
    """As SVG, in the colours that its terminal has."""
    frame, depth = player.app.frame, player.app.look.depth
    _, _, width, height = frame.area
    console = Console(width=width, height=height, file=io.StringIO(), record=True)
    for y in range(height):
        row = []
        for _, text, ink in frame.runs(y, 0, width):
            fg, bg = (colour_at(name, depth) for name in ink[:2])
            row.append(Segment(text, rich_style(ink) + rich_style(ink).from_color(fg, bg)))
        console.print(Segments([*row, Segment.line()]), end="")
    svg = console.export_svg(title="kcorner", theme=SVG_EXPORT_THEME, unique_id="table")
    # Some viewers drop leading spaces unless told, and none should fetch a font for this.
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"\s*@font-face {.*?}", "", svg, flags=re.DOTALL)
