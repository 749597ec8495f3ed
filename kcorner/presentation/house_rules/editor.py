"""What a house rule that has a form of its own gives to that form."""

from collections.abc import Callable

from kcorner.core.options import Value
from kcorner.presentation.draft import Draft
from kcorner.presentation.fields import Field

SetRule = Callable[[str, object], None]
"""Gives a draft's rule a value, by its key. Raises GameError for one that it doesn't take."""


class RuleEditor:
    """The rows that edit one rule of a draft. Each change goes straight to `set_rule`."""

    def __init__(self, draft: Draft, key: str, set_rule: SetRule) -> None:
        self.draft = draft
        self.key = key
        self.option = draft.game.OPTIONS[key]
        self._set_rule = set_rule
        self._at_first = self.value

    @property
    def value(self) -> Value:
        return self.draft.chosen[self.key]

    def set(self, value: Value) -> None:
        self._set_rule(self.key, value)

    def cancel(self) -> None:
        """Give the rule the value that it had when the editor was made."""
        self.set(self._at_first)

    def brief(self) -> str:
        """Return the rule's value in a few words, such as "aces 20"."""
        raise NotImplementedError

    def fields(self) -> list[Field]:
        raise NotImplementedError
