"""The set-up screen's two uses with friends: a new table, and the rules of a club's next game."""

from collections.abc import Callable, Sequence

from kcorner.clubs.plan import Plan
from kcorner.core.record import Player
from kcorner.presentation.draft import Draft
from kcorner.presentation.fields import Field
from kcorner.storage.rulesets import RuleSet
from kcorner.ui.menus.rule_picker import RulePicker
from kcorner.ui.menus.setup import SetupScreen
from kcorner.ui.widgets.messages import HostGame, Play
from kcorner.ui.widgets.page import FooterKey


def _with_verb_for_enter(keys: list[FooterKey], verb: str) -> list[FooterKey]:
    return [(actions, verb if words == "deal" else words) for actions, words in keys]


class HostSetupScreen(SetupScreen):
    """The usual set-up, leading to the lobby in place of the first deal."""

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "a game with friends"

    def on_mount(self) -> None:
        self.notice = self.notice or "Choose the game. Friends get their seats on the next screen."

    def footer(self) -> list[FooterKey]:
        return _with_verb_for_enter(super().footer(), "invite")

    def on_play(self, asked: Play) -> None:
        asked.stop()
        self.post_message(HostGame(asked.record))


class HouseRulesScreen(SetupScreen):
    """The rules of a club's next game, one by one. Leaving gives them to `choose`."""

    FORM_TITLE = "House rules"
    IS_REMEMBERED = False

    def __init__(
        self,
        plan: Plan,
        players: Sequence[Player],
        rule_sets: Sequence[RuleSet],
        choose: Callable[[RuleSet], None],
    ) -> None:
        draft = Draft.of(plan.rules, players)
        picked = plan.rules if plan.rules.name else None
        super().__init__(draft, RulePicker(rule_sets, picked))
        self._choose = choose
        self._at_first = plan.rules

    def titles(self) -> tuple[str, ...]:
        return self.draft.game.TITLE, "the next game's rules"

    def fields(self) -> list[Field]:
        return [self.rules_field(), *self.rule_fields()]

    def footer(self) -> list[FooterKey]:
        return _with_verb_for_enter(super().footer(), "done")

    def submit(self) -> None:
        if self.draft.fault:
            self.refuse("these rules can't be used until that is mended")
        else:
            self.cancel()

    def cancel(self) -> None:
        """Go back to the lobby, with the rules as they now are if they can be played."""
        draft = self.draft
        rules = self.picker.matching_set(draft) or draft.rule_set
        if rules != self._at_first and not draft.fault:
            self._choose(rules)
        super().cancel()
