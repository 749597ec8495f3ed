"""Choosing a game, its players and its rules."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from kcorner.game import GameError, Option, Value
from kcorner.games.catalog import GAMES
from kcorner.record import Record
from kcorner.settings.setup import setup_warnings
from kcorner.text import NAME_LIMIT
from kcorner.ui.menus.draft import Draft
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.form import Field, Form, Typed, stepped
from kcorner.ui.widgets.messages import Play
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane

_LEVELS = {
    "human": "A person at this keyboard.",
    "easy": "A bot that misses things.",
    "normal": "A bot that is brisk, sound company.",
    "hard": "A bot that looks ahead.",
    "expert": "The strongest bot.",
    "greedy": "A simple bot that plays whatever it can.",
    "hoarder": "A simple bot that holds everything back.",
}


def _in_a_name(char: str) -> bool:
    return char != "?"  # That is the help.


class SetupScreen(Page[None]):
    BINDINGS = bindings("any.confirm")

    def compose_body(self) -> Iterable[Widget]:
        self._setup = self.app.preferences.settings.setup
        self.draft = Draft.remembered(self._setup)
        self.notice = " ".join(setup_warnings(self._setup, self.draft.game))
        self._form = Form("Set up", self.fields)
        yield self._form
        yield Pane(lambda canvas: self._form.paint_about(canvas, self.notice), id="about")

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "new game"

    def subject(self) -> Record:
        return self.draft.record()

    def on_unmount(self) -> None:
        self.app.preferences.change(setup=self.draft.kept_in(self._setup))

    def fields(self) -> list[Field]:
        draft, game = self.draft, self.draft.game
        seats = f"{draft.preset} is for {draft.seats[0]} to {draft.seats[-1]} players."
        return [
            Field("Game", game.TITLE, "Each game remembers its own set-up.", self._change_game),
            Field("Rules", draft.preset, game.PRESETS[draft.preset].about, self._change_preset),
            Field("Players", str(len(draft.players)), seats.capitalize(), self._change_seats),
            *(
                Field(
                    f"  Seat {seat + 1}",
                    player.level,
                    f"{_LEVELS[player.level]} Type to change the name.",
                    partial(self._change_level, seat),
                    Typed(player.name, partial(self._rename, seat), _in_a_name, NAME_LIMIT),
                )
                for seat, player in enumerate(draft.players)
            ),
            *(
                self._option_field(key, game.OPTIONS[key], value)
                for key, value in draft.record().chosen.items()
                if key != "preset"
            ),
        ]

    def _option_field(self, key: str, option: Option, value: Value) -> Field:
        number = Typed("", partial(self._set, key), str.isdecimal, 6, "or type a number")
        return Field(
            option.label,
            ("no", "yes")[value] if isinstance(value, bool) else str(value),
            dict(option.choices()).get(value, option.about),
            partial(self._change_option, key, value),
            None if option.choices() else number,
        )

    def footer(self) -> list[FooterKey]:
        return [
            ("any.confirm", "deal"),
            ("any.up any.down", "choose"),
            ("any.left any.right", "change"),
            ("any.help", "help"),
            ("any.back", "back"),
        ]

    def action_confirm(self) -> None:
        self.post_message(Play(self.draft.record()))

    def _change_game(self, step: int) -> None:
        self._setup = self.draft.kept_in(self._setup)
        self.draft = Draft.remembered(self._setup, stepped(GAMES, self.draft.game.KEY, step))

    def _change_preset(self, step: int) -> None:
        self.draft.choose_preset(stepped(list(self.draft.game.PRESETS), self.draft.preset, step))

    def _change_seats(self, step: int) -> None:
        self.draft.seat(len(self.draft.players) + step)

    def _change_level(self, seat: int, step: int) -> None:
        self.draft.set_level(seat, stepped(self.draft.levels, self.draft.players[seat].level, step))

    def _change_option(self, key: str, value: Value, step: int) -> None:
        words = [word for word, _ in self.draft.game.OPTIONS[key].choices()]
        self._set(key, stepped(words, value, step) if words else int(value) + step)

    def _set(self, key: str, given: object) -> None:
        try:
            if given != "":
                self.draft.set(key, given)
        except GameError as error:
            self.refuse(str(error))

    def _rename(self, seat: int, name: str) -> None:
        self.draft.players[seat] = self.draft.players[seat]._replace(name=name)
