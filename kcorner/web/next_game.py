"""Choosing the next game, its house rules, or one that was put aside."""

import re
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from kcorner.core.options import Entries
from kcorner.core.text import as_sentence, normalise_width
from kcorner.presentation.draft import Draft
from kcorner.presentation.fields import Field, Text, Typed
from kcorner.presentation.house_rules.editor import RuleEditor
from kcorner.presentation.house_rules.rows import RuleRows
from kcorner.presentation.next_game import NextGameFields, ways_to_take_up
from kcorner.web.forms import Form
from kcorner.web.screen import Screen, Shell

_LONGEST_VALUE = 400  # Characters, which is room for the longest list of contracts.
_COMMA_IN_AN_ENTRY = re.compile(r",(?![^,;\n]*:)")  # Unlike the one in "10: B3, 12: R4".


class NextGame(Form):
    NAME = "form"
    LASTS = False
    title = "The next game"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._next_game = NextGameFields(shell.visit, self._edit_rules, self._offer_games)

    @property
    def fault(self) -> str:
        return self.shell.visit.fault

    def fields(self) -> list[Field]:
        return self._next_game.fields()

    def _edit_rules(self) -> None:
        self.shell.open(HouseRules(self.shell, self._next_game))

    def _offer_games(self) -> None:
        async def read() -> None:
            choices = ways_to_take_up(self.shell.visit, await self.shell.visit.archive.put_aside())
            if self.shell.top is self:
                self.shell.open(TakeUp(self.shell, choices))

        self.start(read)


class TakeUp(Screen):
    NAME = "take_up"
    LASTS = False
    title = "Take up which game?"

    def __init__(self, shell: Shell, choices: Mapping[str, Callable[[], Awaitable[None]]]) -> None:
        super().__init__(shell)
        self.choices = choices


class HouseRules(Form):
    """The next game's rules, one by one. Each change counts as soon as they can be played."""

    NAME = "form"
    LASTS = False
    title = "House rules"

    def __init__(self, shell: Shell, next_game: NextGameFields) -> None:
        super().__init__(shell)
        self._next_game = next_game
        self._draft = Draft.of(shell.visit.plan.rules, next_game.players)
        self.detail = f"{self._draft.game.TITLE} · {self._draft.preset}"

    @property
    def fault(self) -> str:
        fault = self._draft.fault
        return fault and f"{as_sentence(fault)} These changes don't count until that is mended."

    def fields(self) -> list[Field]:
        return RuleRows(self._draft, self._set_rule, self._open_editor, self._lines_field).fields()

    def _open_editor(self, editor: RuleEditor) -> None:
        self.shell.open(OneRule(self, editor))

    def _lines_field(self, key: str, entries: tuple[str, ...]) -> Field:
        option = self._draft.game.OPTIONS[key]
        assert isinstance(option.values, Entries)
        set_lines = partial(self._set_lines, key)
        typed = Typed("\n".join(entries), set_lines, str.isprintable, _LONGEST_VALUE)
        about = f"{option.about} One a line. {option.values.syntax}"
        return Text(option.label, about, typed=typed, classes="lines")

    def _set_lines(self, key: str, text: str) -> None:
        """Set a list from its lines. Here the line "2 books, 1 run" can only be one entry."""
        self._set_rule(key, _COMMA_IN_AN_ENTRY.sub(" ", normalise_width(text)))

    def _set_rule(self, key: str, given: object) -> None:
        self._draft.set(key, given)
        if not self._draft.fault:
            self._next_game.choose_rules(self._draft.rule_set)


class OneRule(Form):
    """The form for a house rule that has one of its own: the card costs, or the wild cards."""

    NAME = "form"
    LASTS = False

    def __init__(self, house_rules: HouseRules, editor: RuleEditor) -> None:
        super().__init__(house_rules.shell)
        self._house_rules = house_rules
        self._editor = editor
        self.title = editor.option.label
        self.detail = house_rules.detail

    @property
    def fault(self) -> str:
        return self._house_rules.fault

    def fields(self) -> list[Field]:
        return self._editor.fields()
