"""A short list to choose from: a stock `OptionList`, with our keys and our inks."""

from collections.abc import Callable, Sequence

from textual import getters
from textual.geometry import Offset
from textual.widgets import OptionList

from kcorner.ui.draw.rows import Row
from kcorner.ui.terminal.styles import content_of
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.bindings import bindings

STEP_KEYS = "any.up any.down any.wheel_up any.wheel_down any.first any.last"


def marked(label: str, here: bool) -> str:
    """Return a label, indented, with an arrow before it if the cursor is on it."""
    return f" {'▶' if here else ' '} {label}"


class Menu(OptionList, inherit_bindings=False):
    """A list whose rows come from `make_rows(cursor, width)`. A click is Enter on that row."""

    app = getters.app(BaseApp)
    BINDINGS = bindings(STEP_KEYS, up="cursor_up", down="cursor_down")

    def __init__(self, make_rows: Callable[[int, int], Sequence[Row]]) -> None:
        super().__init__(compact=True)
        self._make_rows = make_rows
        self._rows: Sequence[Row] = ()

    @property
    def cursor(self) -> int:
        """The index of the highlighted row."""
        return self.highlighted or 0

    @property
    def cursor_screen_offset(self) -> Offset:
        return self.region.offset + Offset(1, self.cursor - self.scroll_offset.y)

    def on_mount(self) -> None:
        self.repaint()

    def on_option_list_option_highlighted(self) -> None:
        self.repaint()  # Otherwise Textual would first render the old rows, for nothing.

    def on_option_list_option_selected(self) -> None:
        self.app.call_later(self.app.perform, "any.confirm")

    def repaint(self) -> None:
        """Make the rows again, and replace those that have changed."""
        cursor = self.cursor
        old_rows = self._rows
        self._rows = self._make_rows(cursor, self.size.width)
        if len(self._rows) != len(old_rows):
            self.set_options(map(content_of, self._rows))
            self.highlighted = cursor
            return
        for index, row in enumerate(self._rows):
            if row != old_rows[index]:
                self.replace_option_prompt_at_index(index, content_of(row))
