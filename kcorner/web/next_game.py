"""Choosing the next game, its house rules, or one that was put aside."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from kcorner.core.options import Entries, Value, entries_of, spell
from kcorner.core.text import as_sentence
from kcorner.presentation.draft import Draft
from kcorner.presentation.fields import Choice, Field, Text, Typed, yes_or_no
from kcorner.presentation.next_game import NextGameFields, ways_to_take_up
from kcorner.web.forms import Form
from kcorner.web.screen import Screen, Shell

_LONGEST_VALUE = 400  # Characters, which is room for the longest list of contracts.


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
        return [self._field(key, value) for key, value in self._draft.chosen.items()]

    def _field(self, key: str, value: Value) -> Field:
        option = self._draft.game.OPTIONS[key]
        about = option.explain(value)
        set_rule = partial(self._set_rule, key)
        if isinstance(value, bool):
            return yes_or_no(option.label, about, value, set_rule)
        if words := [word for word, _ in option.choices()]:
            return Choice(option.label, about, value, words, set_rule)
        typed = Typed(spell(value), set_rule, str.isprintable, _LONGEST_VALUE)
        if isinstance(option.values, Entries):
            lines = typed._replace(text="\n".join(entries_of(value)))
            about += f" One a line. {option.values.syntax}"
            return Text(option.label, about, typed=lines, classes="lines")
        return Text(option.label, about, typed=typed)

    def _set_rule(self, key: str, given: object) -> None:
        self._draft.set(key, given)
        if not self._draft.fault:
            self._next_game.choose_rules(self._draft.rule_set)
