"""The presets and saved rule sets that the set-up screen steps through, and saving another."""

from collections.abc import Callable

from kcorner.core.options import Value
from kcorner.storage import rulesets
from kcorner.storage.rulesets import RuleSet
from kcorner.storage.saves import BadFile, SaveFailed
from kcorner.ui.menus.draft import Draft
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.form import stepped
from kcorner.ui.widgets.prompt import Prompt

_SHARING = "A friend can put that file in the same folder, or give it to --rules."


class Shelf:
    def __init__(self) -> None:
        self._sets, self.problems = rulesets.saved_sets()
        self._picked: RuleSet | None = None
        """The set that was last stepped to or saved, which the draft may have left since."""
        self._unsaved: dict[str, Value] = {}
        """House rules that a set has displaced. They come back with the presets."""

    def set_of(self, draft: Draft) -> RuleSet | None:
        """The saved set that has just the draft's rules."""
        likeliest = [self._picked] if self._picked else []
        for rules in likeliest + [rules for rules in self._sets if rules.changed]:
            same_preset = rules.game is draft.game and rules.preset == draft.preset
            if same_preset and rules.changed == draft.changed:
                return rules
        return None

    def step(self, draft: Draft, step: int) -> None:
        current = self.set_of(draft)
        own = [rules for rules in self._sets if rules.game is draft.game]
        choices: list[str | RuleSet] = [*draft.game.PRESETS, *own]
        choice = stepped(choices, current or draft.preset, step)
        if not current:
            self._unsaved = dict(draft.changed)
        if isinstance(choice, RuleSet):
            self._picked = choice
            draft.changed = dict(choice.changed)
            draft.choose_preset(choice.preset)
            return
        self._picked, draft.changed = None, dict(self._unsaved)
        draft.choose_preset(choice)
        if self.set_of(draft):  # They were saved meanwhile, and this preset would be passed over.
            draft.changed = {}

    def forget(self) -> None:
        """For another game, to which nothing of this one's applies."""
        self._picked = None
        self._unsaved = {}

    def offer_to_save(self, app: BaseApp, draft: Draft) -> None:
        def save(name: str, replace: bool) -> None:
            rules = RuleSet(name, draft.game, draft.preset, dict(draft.changed))
            try:
                path = rulesets.save_set(rules, replace)
            except SaveFailed as error:
                ask(app, "Not saved", [f"The rules were not saved: {error}."])
                return
            self._sets = rulesets.saved_sets()[0]
            self._picked = next((s for s in self._sets if s.name.lower() == name.lower()), None)
            self._unsaved = {}
            lines = ["These rules are now under Rules, and in", str(path), _SHARING]
            ask(app, f"Saved as {name}", lines)

        def named(typed: str | None) -> None:
            if typed is None:
                return
            name = typed.strip()
            if not rulesets.path_of(name):
                save(name, replace=False)
                return
            choices: dict[str, Callable[[], object]] = {
                "Keep it": lambda: None,
                "Replace it": lambda: save(name, replace=True),
            }
            ask(app, "Save rules", [f"There is a rule set called {name} already."], choices)

        offered = self._picked.name if self._picked else ""
        app.push_screen(Prompt("Save rules", ["Type a name for them."], offered, _bad_name), named)


def _bad_name(typed: str) -> str | None:
    try:
        rulesets.check_name(typed.strip())
        rulesets.saved_paths()
    except SaveFailed as error:
        return str(error)
    except BadFile as error:
        return error.reason
    return None
