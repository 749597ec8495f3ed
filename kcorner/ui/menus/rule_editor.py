"""The form for a house rule that has one of its own: the card costs, or the wild cards."""

from kcorner.presentation.fields import Command, Field
from kcorner.presentation.house_rules.editor import RuleEditor
from kcorner.ui.menus.form_page import FormPage
from kcorner.ui.widgets.page import FooterKey


class RuleEditorScreen(FormPage[None]):
    """An editor's rows. Enter keeps their changes, and Esc drops them."""

    def __init__(self, editor: RuleEditor) -> None:
        super().__init__()
        self._editor = editor
        self.FORM_TITLE = editor.option.label

    def titles(self) -> tuple[str, ...]:
        return self._editor.draft.game.TITLE, self._editor.draft.preset

    def fields(self) -> list[Field]:
        return self._editor.fields()

    def form_keys(self) -> list[FooterKey]:
        field = self.form.current.field
        return [
            ("any.confirm", field.verb if isinstance(field, Command) else "keep"),
            ("any.up any.down", "choose"),
            ("any.left any.right", "" if isinstance(field, Command) else "change"),
            ("any.back", "cancel"),
        ]

    def submit(self) -> None:
        self.dismiss()

    def cancel(self) -> None:
        self._editor.cancel()
        self.dismiss()
