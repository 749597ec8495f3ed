"""Choosing a game, its players and its rules."""

from collections.abc import Iterable
from functools import partial

from textual.containers import Grid, Vertical
from textual.geometry import Size
from textual.widget import Widget

from kcorner.core.record import Record
from kcorner.core.text import NAME_LIMIT, count, listing
from kcorner.games.catalog import GAMES, find_game
from kcorner.presentation.draft import Draft
from kcorner.presentation.fields import Choice, Command, Field, Typed
from kcorner.presentation.house_rules.editor import RuleEditor
from kcorner.presentation.house_rules.rows import RuleRows
from kcorner.storage.rulesets import RuleSet
from kcorner.storage.settings import load_settings
from kcorner.storage.settings.setup import setup_warnings
from kcorner.ui.draw.canvas import width_of
from kcorner.ui.draw.rows import Row, prose
from kcorner.ui.menus.descriptions import describe_names, describe_rules, describe_seated_bots
from kcorner.ui.menus.form_page import FormPage
from kcorner.ui.menus.rule_editor import RuleEditorScreen
from kcorner.ui.menus.rule_picker import RulePicker, rules_name
from kcorner.ui.table.bots import bot_lines
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.messages import Play
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.panel import Panel, Prose

_ROWS_BESIDE_FIELDS = 11  # The title, the form's border, a low panel, and the three last lines.
_WIDTH_FOR_PRESETS = 156
_HEIGHT_FOR_PRESETS = 44
_NAME_COLUMNS = 14  # What a player's name has while a panel stands beside the form.
_MOST_CHANGES_NAMED = 5


def _allowed_in_name(char: str) -> bool:
    return char != "?"  # That key opens the help.


class SetupScreen(FormPage[None]):
    """The form for a new game, beside the rules in force and a word on each bot."""

    BINDINGS = bindings(
        "any.page_up any.page_down", page_up="scroll_rules(-1)", page_down="scroll_rules(1)"
    )
    FORM_TITLE = "Set up"
    IS_REMEMBERED = True
    """Whether the settings keep what is chosen here, for the next game."""

    def __init__(self, draft: Draft | None = None, picker: RulePicker | None = None) -> None:
        super().__init__()
        self._setup = self.app.preferences.settings.setup
        """The set-up of every game, as the settings store it."""
        self.draft = draft or Draft.remembered(self._setup)
        self.picker = picker or RulePicker.of_saved_sets()
        self._house_rules_open = False
        warnings = () if draft else setup_warnings(self._setup, self.draft.game)
        self.notice = " ".join([*warnings, *self.picker.problems])

    def compose_panels(self) -> Iterable[Widget]:
        rules = Panel("Rules in force", Prose(self._rules_rows), id="rules")
        presets = Panel("Presets", Prose(self._preset_rows), id="presets")
        yield Grid(
            self.form,
            Panel("The bots", Prose(self._seated_bot_rows), id="seated-bots"),
            Vertical(rules, presets, id="rules-and-presets"),
            Panel("The bots", Prose(self._all_bot_rows), id="all-bots"),
            id="panels",
        )

    def size_classes(self, window: Size) -> dict[str, bool]:
        has_room = window.width >= _WIDTH_FOR_PRESETS and window.height >= _HEIGHT_FOR_PRESETS
        return super().size_classes(window) | self._form_classes(window) | {"-presets": has_room}

    def _form_classes(self, window: Size) -> dict[str, bool]:
        """Return the CSS classes that give the form the window's whole height, or its width."""
        window_is = super().size_classes(window)
        has_many_rows = len(self.fields()) + _ROWS_BESIDE_FIELDS > window.height
        longest_name = max(width_of(player.name) for player in self.draft.players)
        name_would_be_cut = longest_name > _NAME_COLUMNS and not window_is["-wide"]
        return {
            "-long-form": self._house_rules_open or has_many_rows,
            "-wide-form": window_is["-narrow"] or name_would_be_cut,
        }

    async def reload(self) -> None:
        """Rearrange the panels too, if the form has outgrown its place or fits it again."""
        for name, wanted in self._form_classes(self.app.size).items():
            if wanted != self.has_class(name):
                # Only the panels depend on these, and restyling every row would double the time.
                self.set_class(wanted, name, update=False)
                self.app.stylesheet.update_nodes(self.query("#panels, #panels > *"))
        await super().reload()

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "new game"

    def subject(self) -> Record | None:
        return None if self.draft.fault else self.draft.record()

    def fault(self) -> str:
        return self.draft.fault

    def tip(self) -> str:
        if self.draft.fault:
            return ""
        record = self.draft.record()
        return record.game.advise_on_rules(record.rules, len(record.players))

    def form_keys(self) -> list[FooterKey]:
        field = self.form.current.field
        on_button = isinstance(field, Command)
        rules = self.query_one("#rules")
        rules_overflow = bool(rules.region) and rules.max_scroll_y > 0
        return [
            ("any.confirm", field.verb if isinstance(field, Command) else "deal"),
            ("any.up any.down", "choose"),
            ("any.left any.right", "" if on_button else "change"),
            ("any.help", "help"),
            ("any.page_down", "rules" if rules_overflow else ""),
            ("any.back", "back"),
        ]

    def submit(self) -> None:
        if self.draft.fault:
            self.refuse("nothing can be dealt until that is mended")
        else:
            self.post_message(Play(self.draft.record()))

    def action_scroll_rules(self, pages: int) -> None:
        rules = self.query_one("#rules")
        rules.scroll_relative(y=pages * (rules.size.height - 1), animate=False, immediate=True)

    async def on_screen_resume(self) -> None:
        """Show what a dialog has changed, such as the contracts or the saved sets."""
        await self.app.attempt(self.reload)

    def on_unmount(self) -> None:
        """Remember the set-up, but only for the games that were changed here.

        Another window may have set the other game up meanwhile.
        """
        if not self.IS_REMEMBERED:
            return
        before = self.app.preferences.settings.setup
        after = self.draft.stored_in(self._setup)
        settings_on_disk, _ = load_settings()
        merged = {**before, **settings_on_disk.setup, "game": after["game"]}
        for game in GAMES:
            if game in after and after[game] != Draft.remembered(before, game).as_stored():
                merged[game] = after[game]
        self.app.preferences.change(setup=merged)

    # The panels beside the form.

    def _rules_rows(self, width: int) -> list[Row]:
        if self.draft.fault:
            return prose(self.look, ["These rules can't be played yet."], width, self.look.muted)
        return describe_rules(self.look, self.draft.record(), width, self.is_tall)

    def _preset_rows(self, width: int) -> list[Row]:
        texts = {name: preset.about for name, preset in self.draft.game.PRESETS.items()}
        return describe_names(self.look, texts, [self.draft.preset], width, spaced=True)

    def _seated_bot_rows(self, width: int) -> list[Row]:
        return describe_seated_bots(self.look, self.draft.game, self.draft.players, width)

    def _all_bot_rows(self, width: int) -> list[Row]:
        """Return the bots at the table, and then the levels that there are to choose from."""
        styles = self.draft.game.BOT_STYLES
        levels = describe_names(self.look, styles, self.draft.bot_levels, width, spaced=False)
        return [*self._seated_bot_rows(width), [], [("The levels", self.look.muted)], *levels]

    # The fields.

    def fields(self) -> list[Field]:
        return [
            self._game_field(),
            self.rules_field(),
            self._players_field(),
            *map(self._seat_field, range(len(self.draft.players))),
            *self._house_rule_fields(),
        ]

    def _game_field(self) -> Field:
        return Choice(
            "Game",
            "Each game remembers its own set-up.",
            value=self.draft.game.KEY,
            options=GAMES,
            choose=self._choose_game,
            text=lambda key: find_game(key).TITLE,
            classes="long spaced",
        )

    def rules_field(self) -> Field:
        draft = self.draft
        saved_set = self.picker.matching_set(draft)
        if saved_set:
            about = f"Your own rule set: {draft.preset}, {self._changes()}."
        elif draft.changed:  # House rules may contradict the preset's own description.
            about = f"{draft.preset.capitalize()}, {self._changes()}. House rules… can reset them."
        else:
            about = draft.game.PRESETS[draft.preset].about
        chosen: str | RuleSet = saved_set or draft.preset
        return Choice(
            "Rules",
            about,
            value=chosen,
            options=self.picker.choices(draft),
            choose=partial(self.picker.pick, draft),
            text=rules_name,
            classes="long spaced",
        )

    def _players_field(self) -> Field:
        draft = self.draft
        return Choice(
            "Players",
            f"{draft.preset.capitalize()} is for {draft.seats[0]} to {draft.seats[-1]} players.",
            value=len(draft.players),
            options=draft.seats,
            choose=draft.set_seat_count,
            classes="spaced",
        )

    def _seat_field(self, seat: int) -> Field:
        draft = self.draft
        player = draft.players[seat]
        if player.human:
            who = "A person at this keyboard."
        else:
            who = f"A bot. {bot_lines(draft.game, draft.players)[seat]}"
        return Choice(
            f"Seat {seat + 1}",
            f"{who} Type to change the name.",
            value=player.level,
            options=draft.levels,
            choose=partial(draft.set_level, seat),
            typed=Typed(player.name, partial(draft.rename, seat), _allowed_in_name, NAME_LIMIT),
            indented=True,
            classes="spaced",
        )

    def _house_rule_fields(self) -> list[Field]:
        draft = self.draft
        opener = Command(
            "House rules…",
            f"Every rule, and saving them. Now: {draft.preset}, {self._changes()}.",
            caption=count(len(draft.changed), "change") if draft.changed else "as usual",
            verb="close" if self._house_rules_open else "open",
            run=self._toggle_house_rules,
            classes="spaced",
        )
        return [opener, *self.rule_fields()] if self._house_rules_open else [opener]

    def rule_fields(self) -> list[Field]:
        """Return a row for each house rule, and then the buttons that reset and save them."""
        draft = self.draft
        reset = Command(
            "Reset",
            f"Go back to {draft.preset}, with no house rules.",
            caption=f"to {draft.preset}",
            verb="reset",
            run=draft.reset_rules,
            indented=True,
        )
        save = Command(
            "Save…",
            "Keep these rules under a name, to pick again or to pass to a friend.",
            caption="as a rule set",
            verb="save",
            run=self._save_rules,
            indented=True,
        )
        rules = RuleRows(draft, draft.set, self._open_editor, self._contracts_field).fields()
        return [*rules, reset, save] if self.app.RIGHTS.uses_files else [*rules, reset]

    def _contracts_field(self, key: str, contracts: tuple[str, ...]) -> Field:
        option = self.draft.game.OPTIONS[key]
        edit = partial(self._edit_contracts, key, contracts)
        caption = count(len(contracts), "deal")
        return Command(f"{option.label}…", option.about, caption, "edit", edit)

    def _changes(self) -> str:
        """Return a phrase that names the house rules, such as "with changes to must play"."""
        labels = [self.draft.game.OPTIONS[key].label.lower() for key in self.draft.changed]
        if not labels:
            return "with no changes"
        if len(labels) > _MOST_CHANGES_NAMED:
            named = labels[: _MOST_CHANGES_NAMED - 1]
            labels = [*named, f"{len(labels) - len(named)} more"]
        return f"with changes to {listing(labels)}"

    # What the fields do.

    def _choose_game(self, game: str) -> None:
        self._setup = self.draft.stored_in(self._setup)
        self.draft = Draft.remembered(self._setup, game)
        self.picker.reset()

    def _toggle_house_rules(self) -> None:
        self._house_rules_open = not self._house_rules_open

    def _save_rules(self) -> None:
        if self.draft.fault:
            self.refuse("these rules can't be saved until that is mended")
        else:
            self.picker.offer_to_save(self.app, self.draft)

    def _edit_contracts(self, key: str, contracts: tuple[str, ...]) -> None:
        from kcorner.ui.menus.contracts import ContractsScreen

        editor = ContractsScreen(contracts, lambda edited: self.draft.fault_with({key: edited}))
        self.app.push_screen(editor, lambda edited: self.draft.set(key, edited or contracts))

    def _open_editor(self, editor: RuleEditor) -> None:
        self.app.push_screen(RuleEditorScreen(editor))
