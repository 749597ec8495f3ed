"""Picking a preset or a saved rule set for a game that is being set up, and saving another."""

from collections.abc import Callable, Sequence

from kcorner.core.options import Value
from kcorner.presentation.draft import Draft
from kcorner.storage import rulesets
from kcorner.storage.rulesets import RuleSet
from kcorner.storage.saves import BadFile, SaveFailed
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.prompt import Prompt

_SHARING = "A friend can put that file in the same folder, or give it to --rules."


def rules_name(choice: str | RuleSet) -> str:
    return choice.name if isinstance(choice, RuleSet) else choice


class RulePicker:
    """The choices of the Rules row: a preset's name, or a saved rule set."""

    def __init__(self, sets: Sequence[RuleSet], picked: RuleSet | None = None) -> None:
        self._sets = sets
        self.problems: list[str] = []
        self._picked = picked
        """The set that was last picked or saved. The draft may have been changed since."""
        self._unsaved: dict[str, Value] = {}
        """House rules that picking a set replaced. They come back when a preset is picked."""

    @classmethod
    def of_saved_sets(cls) -> "RulePicker":
        """Return a picker of this machine's rule sets."""
        sets, problems = rulesets.saved_sets()
        picker = cls(sets)
        picker.problems = problems
        return picker

    def choices(self, draft: Draft) -> list[str | RuleSet]:
        saved = [rules for rules in self._sets if rules.game is draft.game]
        if self._picked and self._picked not in saved:  # Its file has changed since it was picked.
            saved.append(self._picked)
        return [*draft.game.PRESETS, *saved]

    def matching_set(self, draft: Draft) -> RuleSet | None:
        """Return the saved set that has exactly the draft's rules, if there is one.

        A set that changes nothing matches only once it is picked, or it would hide its preset.
        """
        candidates = [rules for rules in self._sets if rules.changed]
        if self._picked:
            candidates.insert(0, self._picked)
        for rules in candidates:
            same_preset = rules.game is draft.game and rules.preset == draft.preset
            if same_preset and rules.changed == draft.changed:
                return rules
        return None

    def pick(self, draft: Draft, choice: str | RuleSet) -> None:
        """Give the draft these rules. Unsaved house rules follow from preset to preset."""
        if not self.matching_set(draft):
            self._unsaved = dict(draft.changed)
        if isinstance(choice, RuleSet):
            self._picked = choice
            draft.changed = dict(choice.changed)
            draft.choose_preset(choice.preset)
            return
        self._picked = None
        draft.changed = dict(self._unsaved)
        draft.choose_preset(choice)
        if self.matching_set(draft):
            # The row would name that set, and so the preset itself could never be picked.
            draft.changed = {}

    def reset(self) -> None:
        """Forget what was picked, when another game is chosen."""
        self._picked = None
        self._unsaved = {}

    def offer_to_save(self, app: BaseApp, draft: Draft) -> None:
        """Ask for a name, and save the draft's rules under it."""

        def on_named(typed: str | None) -> None:
            if typed is None:
                return
            name = typed.strip()
            if not rulesets.path_of(name):
                self._save(app, draft, name, replace=False)
                return
            choices: dict[str, Callable[[], object]] = {
                "Keep it": lambda: None,
                "Replace it": lambda: self._save(app, draft, name, replace=True),
            }
            ask(app, "Save rules", [f"There is a rule set called {name} already."], choices)

        offered = self._picked.name if self._picked else ""
        prompt = Prompt("Save rules", ["Type a name for them."], offered, _problem_with_name)
        app.push_screen(prompt, on_named)

    def _save(self, app: BaseApp, draft: Draft, name: str, replace: bool) -> None:
        rules = RuleSet(name, draft.game, draft.preset, dict(draft.changed))
        try:
            path = rulesets.save_set(rules, replace)
        except SaveFailed as error:
            ask(app, "Not saved", [f"The rules were not saved: {error}."])
            return
        self._sets, _ = rulesets.saved_sets()
        by_name = {saved.name.lower(): saved for saved in self._sets}
        self._picked = by_name.get(name.lower())
        self._unsaved = {}
        lines = ["These rules are now under Rules, and in", str(path), _SHARING]
        ask(app, f"Saved as {name}", lines)


def _problem_with_name(typed: str) -> str | None:
    try:
        rulesets.check_name(typed.strip())
        rulesets.saved_paths()  # This raises if the folder can't be read.
    except SaveFailed as error:
        return str(error)
    except BadFile as error:
        return error.reason
    return None
