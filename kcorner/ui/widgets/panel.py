"""Titled boxes and wrapped text, for the pages that are composed of stock widgets."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from kcorner.core.text import printable
from kcorner.ui.draw.rows import Row
from kcorner.ui.terminal.styles import rich_style
from kcorner.ui.widgets.page import Page, ResultT

PANEL_CSS = Path(__file__).with_suffix(".tcss")
"""The stylesheet that a page with panels must list in its `CSS_PATH`."""

# A window is narrow below the first width, and wide from the second.
_NARROW = 80
_WIDE = 120
_TALL = 40  # Rows.


def plain(text: str) -> Content:
    """Return text that a stock widget will show as it is. A bare `str` is read as markup."""
    return Content(printable(text))


class Panel(VerticalScroll, can_focus=False, inherit_bindings=False):
    """A box with a round border and a title, which scrolls when its children don't fit."""

    def __init__(
        self, title: str, *children: Widget, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(*children, id=id, classes=classes)
        self.border_title = plain(title)


class PanelPage(Page[ResultT]):
    """A page of panels. Its stylesheet follows the window's size through `size_classes`."""

    AUTO_FOCUS = ""

    @property
    def is_tall(self) -> bool:
        return self.has_class("-tall")

    def size_classes(self, window: Size) -> dict[str, bool]:
        """Return each CSS class that depends on the window, and whether the page should have it."""
        return {
            "-narrow": window.width < _NARROW,
            "-wide": window.width >= _WIDE,
            "-tall": window.height >= _TALL,
        }

    def compose(self) -> ComposeResult:
        widgets = list(super().compose())
        # Changing a class restyles every widget, so they are set before there are any.
        self.update_classes(self.size_classes(self.app.size))
        return widgets

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        self.update_classes(self.size_classes(window))


class _Wrapped(NamedTuple):
    """A Rich renderable that makes its rows for whatever width it is given."""

    make_rows: Callable[[int], Sequence[Row]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for row in self.make_rows(options.max_width):
            for text, ink in row:
                yield Segment(printable(text), rich_style(ink))
            yield Segment.line()


class Prose(Static):
    """Text that follows its page's state. `make_rows` wraps it to the width that it is given."""

    _SAMPLE_WIDTH = 1000  # Any width shows whether the text has changed, and this wraps least.

    def __init__(self, make_rows: Callable[[int], Sequence[Row]], id: str | None = None) -> None:
        super().__init__(_Wrapped(make_rows), id=id)
        self._make_rows = make_rows
        self._shown: Sequence[Row] = ()

    def on_mount(self) -> None:
        self._shown = self._make_rows(self._SAMPLE_WIDTH)

    def repaint(self) -> None:
        """Show the text again if it has changed. The page calls this after every key."""
        rows = self._make_rows(self._SAMPLE_WIDTH)
        if rows == self._shown:
            return
        self._shown = rows
        height = self.styles.height
        height_follows_text = height is None or height.is_auto
        self.update(_Wrapped(self._make_rows), layout=height_follows_text)
