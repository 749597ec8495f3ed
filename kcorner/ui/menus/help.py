"""The help: the rules in force, and the keys and marks of the page that asked."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Label, Rule

from kcorner.controls.keys import ACTIONS, key_label
from kcorner.core.record import Record, default_players
from kcorner.games.catalog import GAMES, find_game
from kcorner.ui.draw.rows import Row, labelled, pad, prose
from kcorner.ui.menus.descriptions import describe_rules
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.panel import PANEL_CSS, Panel, PanelPage, Prose

_KEY_COLUMN = 17
_NARROWEST_PANEL = 52


class _Scroller(VerticalScroll, can_focus=False, inherit_bindings=False):
    """A stock scrolling container that leaves the keys to the page, where they can be rebound."""


class HelpScreen(PanelPage[None]):
    """The rules of `record`, or else each game's usual ones, and the keys of `page`.

    The panels stand side by side in a window that is wide enough, and else one above another.
    """

    CSS_PATH = [PANEL_CSS, Path(__file__).with_suffix(".tcss")]
    BINDINGS = bindings(
        "any.help any.up any.down any.wheel_up any.wheel_down any.page_up any.page_down "
        "any.first any.last",
        help="back",
        up="scroll_lines(-1)",
        down="scroll_lines(1)",
        page_up="scroll_pages(-1)",
        page_down="scroll_pages(1)",
    )

    def __init__(self, page: Page[Any], record: Record | None) -> None:
        super().__init__()
        self._contexts = page.KEY_CONTEXTS
        self._own_keys = page.key_help()
        self._legend = page.legend()
        if record:
            self._records = [record]
        else:
            self._records = [Record.new(find_game(game), {}, default_players(4)) for game in GAMES]

    def compose_body(self) -> Iterable[Widget]:
        rules = [self._rules_panel(record) for record in self._records]
        keys = self._keys_panel()
        # At a table the footer has the keys, and the rules are what a newcomer lacks.
        rules_first = "table" in self._contexts or not self._own_keys
        panels = [*rules, keys] if rules_first else [keys, *rules]
        self._scroller = _Scroller(*panels, id="help", classes="scrolling")
        yield self._scroller

    def _rules_panel(self, record: Record) -> Panel:
        title = f"{record.game.TITLE} · {record.rules_title}"
        return Panel(title, Prose(partial(self._rules_rows, record)))

    def _keys_panel(self) -> Panel:
        if not self._legend:
            return Panel("Keys", Prose(self._key_rows))
        marks = (Rule(), Label("Marks"), Prose(self._legend_rows))
        return Panel("Keys", Prose(self._key_rows), *marks)

    def size_classes(self, window: Size) -> dict[str, bool]:
        panels = len(self._records) + 1
        side_by_side = window.width >= _NARROWEST_PANEL * panels
        return super().size_classes(window) | {"-side-by-side": side_by_side}

    def titles(self) -> tuple[str, ...]:
        return ("Rules and keys",)

    def status(self) -> str:
        at_the_end = self._scroller.scroll_y >= self._scroller.max_scroll_y
        return "" if at_the_end else "There is more below."

    def footer(self) -> list[FooterKey]:
        if not self._scroller.max_scroll_y:
            return [("any.back", "back")]
        return [("any.up any.down", "scroll"), ("any.page_down", "next page"), ("any.back", "back")]

    def action_scroll_lines(self, lines: int) -> None:
        self._scroller.scroll_relative(y=lines, animate=False, immediate=True)

    def action_scroll_pages(self, pages: int) -> None:
        self.action_scroll_lines(pages * (self._scroller.size.height - 1))

    def action_first(self) -> None:
        self.action_scroll_lines(-self._scroller.max_scroll_y)

    def action_last(self) -> None:
        self.action_scroll_lines(self._scroller.max_scroll_y)

    def _rules_rows(self, record: Record, width: int) -> list[Row]:
        return describe_rules(self.look, record, width, spaced=self.is_tall)

    def _legend_rows(self, width: int) -> list[Row]:
        return prose(self.look, self._legend, width, self.look.text)

    def _key_rows(self, width: int) -> list[Row]:
        look = self.look
        rows: list[Row] = []
        for keys, about in [*self._own_keys, *self._usual_keys()]:
            lines = prose(look, [about], width - _KEY_COLUMN, look.text)
            rows += labelled([(pad(keys, _KEY_COLUMN), look.accent)], lines, look.text)
        return rows

    def _usual_keys(self) -> list[tuple[str, str]]:
        """Return keys with what they do, from `ACTIONS`, but for those that the page describes."""
        described = dict(self._own_keys)
        found = []
        for context in (*self._contexts, "any"):
            for action, entry in ACTIONS.items():
                if not (entry.about and action.startswith(f"{context}.")):
                    continue
                if not self.app.offers(action):
                    continue
                keys = " ".join(map(key_label, self.app.preferences.keymap.keys[action]))
                if keys not in described:
                    found.append((keys, entry.about))
        return found
