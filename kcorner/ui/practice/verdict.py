"""The box that says how a try went."""

from collections.abc import Callable, Mapping, Sequence

from kcorner.live.challenge import Verdict
from kcorner.ui.draw.rows import Row, prose
from kcorner.ui.widgets.dialogs import Dialog
from kcorner.ui.widgets.page import FooterKey

_Choice = Callable[[], object]


class VerdictBox(Dialog[_Choice]):
    """It stays open until a choice closes it, so the best line comes back to it."""

    def __init__(
        self, verdict: Verdict, more: Sequence[str], choices: Mapping[str, _Choice], leave: _Choice
    ) -> None:
        lines = [verdict.headline, *filter(None, [verdict.detail, *more])]
        super().__init__("Verdict", lines, choices)
        self.verdict = verdict
        self._leave = leave

    def _words(self, width: int) -> list[Row]:
        look = self.look
        passed = self.verdict.passed
        ink = (look.good if passed else look.bad)._replace(bold=True)
        headline = f"★ {self.lines[0]}" if passed else self.lines[0]
        return prose(look, [headline], width, ink) + prose(look, self.lines[1:], width, look.text)

    def footer(self) -> list[FooterKey]:
        return [*super().footer()[:-1], ("any.back", "leave")]

    def action_confirm(self) -> None:
        list(self._choices.values())[self._menu.cursor]()

    def action_back(self) -> None:
        self._leave()
