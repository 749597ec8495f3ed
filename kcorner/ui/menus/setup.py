"""Choosing a game, its players and its rules."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from textual.widget import Widget

from kcorner.core.errors import GameError
from kcorner.core.options import AUTO, Option, Value, number_of
from kcorner.core.record import Player, Record
from kcorner.core.text import NAME_LIMIT, count, listing
from kcorner.games.catalog import GAMES
from kcorner.storage.settings import load_settings
from kcorner.storage.settings.setup import setup_warnings
from kcorner.ui.menus.draft import Draft
from kcorner.ui.menus.fault import FaultPane
from kcorner.ui.menus.shelf import Shelf
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.form import Field, Form, Typed, stepped
from kcorner.ui.widgets.messages import Play
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane


def _in_a_name(char: str) -> bool:
    return char != "?"  # That is the help.


class _Button(NamedTuple):
    """A row on which Enter does something other than deal."""

    verb: str
    press: Callable[[], None]


class SetupScreen(Page[None]):
    BINDINGS = bindings("any.confirm")

    def compose_body(self) -> Iterable[Widget]:
        self._setup = self.app.preferences.settings.setup
        self.draft = Draft.remembered(self._setup)
        self._shelf = Shelf()
        self._opened = False
        self._buttons: dict[str, _Button] = {}  # By the label of the row.
        self._form = Form("Set up", self.fields)
        problems = (*setup_warnings(self._setup, self.draft.game), *self._shelf.problems)
        self.notice = " ".join(problems)
        yield self._form
        yield FaultPane(lambda: self.draft.fault)
        yield Pane(lambda canvas: self._form.paint_about(canvas, self.notice), id="about")

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "new game"

    def subject(self) -> Record | None:
        return None if self.draft.fault else self.draft.record()

    def on_unmount(self) -> None:
        """Another window may have set a game up meanwhile, so only what changed here is written."""
        before = self.app.preferences.settings.setup
        setup = self.draft.kept_in(self._setup)
        as_found = {
            key: Draft.remembered(before, key).kept_in({})[key] for key in setup.keys() & GAMES
        }
        changed = {key: setup[key] for key in as_found if setup[key] != as_found[key]}
        stored = {**before, **load_settings()[0].setup}
        self.app.preferences.change(setup={**stored, **changed, "game": setup["game"]})

    def fields(self) -> list[Field]:
        draft = self.draft
        game = self.draft.game
        seats = f"{draft.preset} is for {draft.seats[0]} to {draft.seats[-1]} players."
        return [
            Field("Game", game.TITLE, "Each game remembers its own set-up.", self._change_game),
            self._rules_field(),
            Field("Players", str(len(draft.players)), seats.capitalize(), self._change_seats),
            *(
                Field(
                    f"  Seat {seat + 1}",
                    player.level,
                    f"{self._style(player)} Type to change the name.",
                    partial(self._change_level, seat),
                    Typed(player.name, partial(self._rename, seat), _in_a_name, NAME_LIMIT),
                )
                for seat, player in enumerate(draft.players)
            ),
            *self._house_fields(),
        ]

    def _style(self, player: Player) -> str:
        if player.human:
            return "A person at this keyboard."
        return f"A bot. {self.draft.game.BOT_STYLES[player.level]}"

    def _rules_field(self) -> Field:
        draft = self.draft
        name = draft.preset
        about = draft.game.PRESETS[draft.preset].about
        if rules := self._shelf.set_of(draft):
            name = rules.name
            about = f"Your own rule set: {draft.preset}, {self._changes()}."
        elif draft.changed:  # They follow from preset to preset, and may undo what it says.
            about = f"{draft.preset.capitalize()}, {self._changes()}. House rules… can reset them."
        return Field("Rules", name, about, partial(self._shelf.step, draft))

    def _changes(self) -> str:
        labels = [self.draft.game.OPTIONS[key].label.lower() for key in self.draft.changed]
        if len(labels) > 5:
            labels[4:] = [f"{len(labels) - 4} more"]
        return f"with changes to {listing(labels)}" if labels else "with no changes"

    def _house_fields(self) -> list[Field]:
        draft = self.draft
        state = count(len(draft.changed), "change") if draft.changed else "as usual"
        about = f"Every rule, and saving them. Now: {draft.preset}, {self._changes()}."
        verb = "close" if self._opened else "open"
        fields = [self._button("House rules…", state, about, verb, self._toggle)]
        if self._opened:
            fields += [self._option_field(key, value) for key, value in draft.chosen.items()]
            undo = f"Go back to {draft.preset}, with no house rules."
            keep = "Keep these rules under a name, to pick again or to pass to a friend."
            fields.append(self._button("  Reset", f"to {draft.preset}", undo, "reset", self._reset))
            fields.append(self._button("  Save…", "as a rule set", keep, "save", self._save))
        return fields

    def _button(
        self, label: str, value: str, about: str, verb: str, press: Callable[[], None]
    ) -> Field:
        self._buttons[label] = _Button(verb, press)
        return Field(label, value, about, lambda step: press())

    def _option_field(self, key: str, value: Value) -> Field:
        option = self.draft.game.OPTIONS[key]
        label = f"{'•' if key in self.draft.changed else ' '} {option.label}"
        if isinstance(value, tuple):
            edit = partial(self._edit, key, value)
            return self._button(f"{label}…", count(len(value), "deal"), option.about, "edit", edit)
        number = Typed("", partial(self._set, key), str.isdecimal, 6, "or type a number")
        return Field(
            label,
            ("no", "yes")[value] if isinstance(value, bool) else str(value),
            option.explain(value),
            partial(self._change_option, key, option, value),
            None if option.choices() else number,
        )

    def footer(self) -> list[FooterKey]:
        button = self._buttons.get(self._form.field.label)
        return [
            ("any.confirm", button.verb if button else "deal"),
            ("any.up any.down", "choose"),
            ("any.left any.right", "" if button else "change"),
            ("any.help", "help"),
            ("any.back", "back"),
        ]

    def action_confirm(self) -> None:
        if button := self._buttons.get(self._form.field.label):
            button.press()
        elif self.draft.fault:
            self.refuse("nothing can be dealt until that is mended")
        else:
            self.post_message(Play(self.draft.record()))

    def _toggle(self) -> None:
        self._opened = not self._opened

    def _reset(self) -> None:
        self.draft.changed = {}

    def _save(self) -> None:
        if self.draft.fault:
            self.refuse("these rules can't be saved until that is mended")
        else:
            self._shelf.offer_to_save(self.app, self.draft)

    def _edit(self, key: str, entries: tuple[str, ...]) -> None:
        from kcorner.ui.menus.contracts import ContractsScreen  # Only here: it loads that game.

        editor = ContractsScreen(entries, lambda edited: self.draft.fault_with({key: edited}))
        self.app.push_screen(editor, lambda edited: self._set(key, edited or entries))

    def _change_game(self, step: int) -> None:
        self._setup = self.draft.kept_in(self._setup)
        self.draft = Draft.remembered(self._setup, stepped(GAMES, self.draft.game.KEY, step))
        self._shelf.forget()

    def _change_seats(self, step: int) -> None:
        self.draft.seat(len(self.draft.players) + step)

    def _change_level(self, seat: int, step: int) -> None:
        self.draft.set_level(seat, stepped(self.draft.levels, self.draft.players[seat].level, step))

    def _change_option(self, key: str, option: Option, value: Value, step: int) -> None:
        values = [word for word, _ in option.choices()]
        if option.auto and isinstance(option.values, range):
            values = [AUTO, *option.values]
        self._set(key, stepped(values, value, step) if values else number_of(value) + step)

    def _set(self, key: str, given: object) -> None:
        try:
            if given != "":
                self.draft.set(key, given)
        except GameError as error:
            self.refuse(str(error))

    def _rename(self, seat: int, name: str) -> None:
        self.draft.players[seat] = self.draft.players[seat]._replace(name=name)
