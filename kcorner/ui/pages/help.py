"""The keys of the page that asked, and the rules in force."""

from collections.abc import Sequence

from kcorner.games.catalog import GAMES, find_game
from kcorner.record import Record, default_players
from kcorner.ui.draw.rows import Row, labelled, pad, prose
from kcorner.ui.keys import ACTIONS, key_label
from kcorner.ui.page import FooterKey
from kcorner.ui.pages.scroll import ScrollPage
from kcorner.ui.shell import Shell

_KEY_COLUMN = 16


class HelpPage(ScrollPage):
    """The rules are those of the game in hand, or else each game's usual ones."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._contexts = shell.page.CONTEXTS
        self._own_keys = shell.page.key_help()
        self._legend = shell.page.legend()
        record = next(filter(None, (page.subject() for page in reversed(shell.pages))), None)
        self._records = [record] if record else [
            Record.new(find_game(game), {}, default_players(4)) for game in GAMES
        ]  # fmt: skip

    def titles(self) -> tuple[str, str, str]:
        return "kcorner", "help", "Rules and keys"

    def rows(self, width: int, height: int) -> list[Row]:
        rules = [row for record in self._records for row in self._rules(record, width)]
        keys = self._keys(width)
        # At a table the footer has the keys, and the rules are what a newcomer lacks.
        return (rules + keys if "table" in self._contexts or not self._own_keys else keys + rules)[
            :-1
        ]

    def own_keys(self) -> list[FooterKey]:
        return [("any.page_down", "next page"), ("any.back", "back")]

    def do_help(self) -> None:
        self.do_back()

    def _rules(self, record: Record, width: int) -> list[Row]:
        look = self.look
        heading = [(record.game.TITLE, look.accent), (f" · {record.chosen['preset']}", look.muted)]
        return [
            heading,
            *prose(look, record.game.explain_rules(record.rules), width, look.text),
            [],
        ]

    def _keys(self, width: int) -> list[Row]:
        look, rows = self.look, [[("Keys", self.look.accent)]]
        for keys, about in [*self._own_keys, *self._described((*self._contexts, "any"))]:
            lines = prose(look, [about], width - _KEY_COLUMN, look.text)
            rows += labelled([(pad(keys, _KEY_COLUMN), look.strong)], lines, look.text)
        if self._legend:
            rows += [[], [("Marks", look.accent)], *prose(look, self._legend, width, look.text)]
        return [*rows, []]

    def _described(self, contexts: Sequence[str]) -> list[tuple[str, str]]:
        return [
            (" ".join(map(key_label, self.shell.keymap.keys[action])), entry.about)
            for context in contexts
            for action, entry in ACTIONS.items()
            if entry.about and action.startswith(f"{context}.")
        ]
