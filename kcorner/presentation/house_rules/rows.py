"""A row for each house rule of a draft, of the kind that suits its value."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kcorner.controls.base import step_round
from kcorner.core.options import AUTO, SomeCards, Value, number_of
from kcorner.core.text import shorten
from kcorner.presentation.draft import Draft
from kcorner.presentation.fields import Choice, Command, Field, Number, Typed, yes_or_no
from kcorner.presentation.house_rules.costs import COSTS, CostsEditor
from kcorner.presentation.house_rules.editor import RuleEditor, SetRule
from kcorner.presentation.house_rules.wilds import WildsEditor

_MOST_DIGITS = 6
_LONGEST_CAPTION = 26


@dataclass
class RuleRows:
    """The rows for a draft's rules. A screen says how a rule is set, and how a form is opened."""

    draft: Draft
    set_rule: SetRule
    open_editor: Callable[[RuleEditor], object]
    list_field: Callable[[str, tuple[str, ...]], Field]
    """Makes the row for any other list, such as the contracts, from its key and its entries."""

    def fields(self) -> list[Field]:
        fields = []
        for key, value in self.draft.chosen.items():
            field = self._field(key, value)
            field.indented = True
            field.bulleted = key in self.draft.changed
            fields.append(field)
        return fields

    def _field(self, key: str, value: Value) -> Field:
        option = self.draft.game.OPTIONS[key]
        about = option.explain(value)
        set_rule = partial(self.set_rule, key)
        if key == COSTS:
            return self._opener(CostsEditor, key)
        if isinstance(option.values, SomeCards):
            return self._opener(WildsEditor, key)
        if isinstance(value, tuple):
            return self.list_field(key, value)
        if isinstance(value, bool):
            return yes_or_no(option.label, about, value, set_rule)
        if words := [word for word, _ in option.choices()]:
            return Choice(option.label, about, value, words, set_rule)
        typed = Typed(str(value), set_rule, str.isdecimal, _MOST_DIGITS)
        return Number(option.label, about, partial(self._step_number, key, value), typed=typed)

    def _opener(self, kind: type[RuleEditor], key: str) -> Field:
        """Return a button that shows a rule's value, and opens its editor."""
        make_editor = partial(kind, self.draft, key, self.set_rule)
        option = self.draft.game.OPTIONS[key]
        return Command(
            f"{option.label}…",
            option.about,
            caption=shorten(make_editor().brief(), _LONGEST_CAPTION),
            verb="edit",
            run=lambda: self.open_editor(make_editor()),
        )

    def _step_number(self, key: str, value: Value, step: int) -> None:
        option = self.draft.game.OPTIONS[key]
        if option.auto and isinstance(option.values, range):
            values: list[Value] = [AUTO, *option.values]
            self.set_rule(key, step_round(values, value, step))
        else:
            self.set_rule(key, number_of(value) + step)
