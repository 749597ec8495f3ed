"""Rows of a form, as the page's stock controls."""

from kcorner.core.cards import find_card
from kcorner.core.errors import Illegal
from kcorner.presentation.fields import Choice, Command, Field, Radio
from kcorner.web.screen import Screen


class Form(Screen):
    """A screen that has `fields`, which the macro of that name draws."""

    def fields(self) -> list[Field]:
        raise NotImplementedError

    @staticmethod
    def kind_of(field: Field) -> str:
        kinds = ((Radio, "radio"), (Choice, "select"), (Command, "command"))
        return next((name for kind, name in kinds if isinstance(field, kind)), "text")

    @staticmethod
    def id_of(field: Field) -> str:
        """Return an id that stays the field's when the rows round it change."""
        card = find_card(field.label)  # Its suit's symbol is no letter.
        name = card.code if card else field.label
        return f"field-{''.join(filter(str.isalnum, name)).lower()}"

    @staticmethod
    def choose(field: Choice[object], name: str) -> None:
        if name not in field.names:
            raise Illegal("that is no longer one of the choices")
        field.choose(field.options[field.names.index(name)])
