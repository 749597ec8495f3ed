"""A terminal emulator that is fed all that an app sends, and a fresh drawing to compare it with."""

import re
import unicodedata
from functools import cache

import pyte
from textual.geometry import Region

from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.table.board import Board
from kcorner.ui.terminal.patch import colour_at
from kcorner.ui.terminal.styles import ink_of
from kcorner.ui.widgets.dialogs import Box
from kcorner.ui.widgets.page import Page
from kcorner.ui.widgets.pane import Pane
from tests.terminal.cells import seen

_NO_WRAPPING = "\x1b[?7l"
_KITTY_CODE = re.compile(r"\x1b\[<\d*u")  # Terminals pass over it, but pyte would print its end.


class Emulator:
    """Like a real terminal, it keeps its old cells when it is resized."""

    def __init__(self, player):
        self._player = player
        self._screen = pyte.Screen(*player.app.size)
        self._stream = pyte.Stream(self._screen)
        self._stream.feed(_NO_WRAPPING)
        self._writes_read = 0

    @property
    def size(self):
        return self._screen.columns, self._screen.lines

    def resize(self, width, height):
        """No time passes, so that something else can happen in the same instant."""
        self._read()
        self._screen.resize(height, width)
        self._player.report_size(width, height)

    def scribble(self, x, y):
        """Write over the app's picture, as another program might."""
        self._read()
        self._stream.feed(f"\x1b[{y + 1};{x + 1}Hnoise")

    def assert_fresh(self):
        """Every cell must be as it would be if the app drew its pages for the first time."""
        self._player.finish_instant()
        self._read()
        width, height = self.size
        buffer = self._screen.buffer
        shown = [[seen(buffer[y][x]) for x in range(width)] for y in range(height)]
        canvas = Canvas(width, height, Ink())
        canvas.paste(0, 0, _fresh_drawing(self._player))
        fresh = _cells(canvas, self._player.app.look.depth)
        if shown != fresh:
            raise AssertionError(_report(shown, fresh))

    def _read(self):
        sent = self._player.app.sent
        self._stream.feed(_KITTY_CODE.sub("", "".join(sent[self._writes_read :])))
        self._writes_read = len(sent)


def pages_in_sight(app):
    """The top page, after the one under it if it is a box."""
    return app.pages[-2:] if isinstance(app.screen, Box) else app.pages[-1:]


def _fresh_drawing(player):
    """Made from new layouts and new paintings, and from none of the app's own frames."""
    app = player.app
    pages = pages_in_sight(app)
    for page in pages:
        _forget_layout_and_paint(page)
    player.finish_instant()
    canvas = Canvas(*app.size, app.look.text, app.look.ascii_only)
    for page in pages:
        assert page.outer_size == app.size
        for pane in page.query(Pane):
            _forget(pane, "_canvas")
            pane.refresh()
        strips = page._compositor.render_strips()
        # Round a box lies the page below, and not the box's copy of it.
        parts = page.displayed_children if isinstance(page, Box) else [page]
        for part in parts:
            _copy_region(strips, part.region, canvas)
    if app.companion:  # A hosted table's news is in no widget.
        app.paint_on_top(canvas)
    return canvas


def _forget_layout_and_paint(page):
    for widget in page.walk_children(with_self=True):
        if isinstance(widget, Page):
            _forget(widget, "_fitted_to")
        elif isinstance(widget, Board):
            _forget(widget, "_fitted")
        elif isinstance(widget, Pane):
            _forget(widget, "_canvas")
        widget.refresh(layout=True)
    page.redraw()


def _forget(widget, name):
    assert hasattr(widget, name), "it has been renamed"
    setattr(widget, name, None)


def _copy_region(strips, region, canvas):
    for y in region.intersection(Region(*canvas.area)).line_range:
        x = max(0, region.x)
        for text, style, _ in strips[y].crop(x, region.right):
            x = canvas.text(x, y, text, ink_of(style))


def _cells(canvas, depth):
    return [
        [_cell(char, ink, depth) for char, ink in zip(chars, inks, strict=True)]
        for chars, inks in zip(canvas.chars, canvas.inks, strict=True)
    ]


@cache
def _cell(char, ink, depth):
    """What pyte shows for a character that is written by itself."""
    codes = [code for code, on in zip("1247", ink[2:], strict=True) if on]
    codes += colour_at(ink.fg, depth).get_ansi_codes(foreground=True)
    codes += colour_at(ink.bg, depth).get_ansi_codes(foreground=False)
    screen = pyte.Screen(1, 1)
    screen.select_graphic_rendition(*map(int, codes))
    return seen(screen.cursor.attrs._replace(data=unicodedata.normalize("NFC", char)))


def _report(shown, fresh):
    wrong = [
        (x, y, cell, fresh[y][x])
        for y, row in enumerate(shown)
        for x, cell in enumerate(row)
        if cell != fresh[y][x]
    ]
    lines = [f"{len(wrong)} cells differ. The first, as (x, y, shown, fresh), is {wrong[0]}."]
    for title, rows in (("The terminal shows:", shown), ("A fresh drawing is:", fresh)):
        lines.append(title)
        lines += ["".join(cell[0] for cell in row).rstrip() for row in rows]
    return "\n".join(lines)
