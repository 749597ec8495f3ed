"""The keys of the page that asked, and the rules in force."""

from collections.abc import Sequence
from typing import Any

from kcorner.controls.keys import ACTIONS, key_label
from kcorner.core.record import Record, default_players
from kcorner.games.catalog import GAMES, find_game
from kcorner.ui.draw.rows import Row, labelled, pad, prose
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.scrolling import TextPage

_KEY_COLUMN = 16
_NOT_FOR_GUESTS = ("any.suspend", "table.guide")


class HelpScreen(TextPage[None]):
    """The rules are those of the game in hand, or else each game's usual ones."""

    BINDINGS = bindings("any.help", help="back")
    HEADING = "Rules and keys"

    def __init__(self, page: Page[Any], record: Record | None) -> None:
        super().__init__()
        self._contexts = page.KEY_CONTEXTS
        self._own_keys = page.key_help()
        self._legend = page.legend()
        usual = (Record.new(find_game(game), {}, default_players(4)) for game in GAMES)
        self._records = [record] if record else list(usual)

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "help"

    def rows(self, width: int, height: int) -> list[Row]:
        rules = [row for record in self._records for row in self._rules(record, width)]
        keys = self._keys(width)
        # At a table the footer has the keys, and the rules are what a newcomer lacks.
        rows = rules + keys if "table" in self._contexts or not self._own_keys else keys + rules
        return rows[:-1]

    def own_keys(self) -> list[FooterKey]:
        return [("any.page_down", "next page"), ("any.back", "back")]

    def _rules(self, record: Record, width: int) -> list[Row]:
        look = self.look
        heading = [(record.game.TITLE, look.accent), (f" · {record.chosen['preset']}", look.muted)]
        return [
            heading,
            *prose(look, record.game.explain_rules(record.rules), width, look.text),
            [],
        ]

    def _keys(self, width: int) -> list[Row]:
        look = self.look
        rows = [[("Keys", self.look.accent)]]
        told = dict(self._own_keys)  # The page knows best what a key does on it.
        usual = [row for row in self._described((*self._contexts, "any")) if row[0] not in told]
        for keys, about in [*self._own_keys, *usual]:
            lines = prose(look, [about], width - _KEY_COLUMN, look.text)
            rows += labelled([(pad(keys, _KEY_COLUMN), look.strong)], lines, look.text)
        if self._legend:
            rows += [[], [("Marks", look.accent)], *prose(look, self._legend, width, look.text)]
        return [*rows, []]

    def _described(self, contexts: Sequence[str]) -> list[tuple[str, str]]:
        return [
            (" ".join(map(key_label, self.app.preferences.keymap.keys[action])), entry.about)
            for context in contexts
            for action, entry in ACTIONS.items()
            if entry.about and action.startswith(f"{context}.")
            if not (self.app.IS_GUEST and action in _NOT_FOR_GUESTS)
        ]
