"""Choosing a game, its players and its rules."""

from functools import partial

from kcorner.game import GameError, Option, Value
from kcorner.games.catalog import GAMES
from kcorner.record import Record
from kcorner.text import NAME_LIMIT
from kcorner.ui import opening
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import pane, title_bar
from kcorner.ui.draw.rows import paint_rows, prose
from kcorner.ui.page import FooterKey, body_of
from kcorner.ui.pages.dialogs import edited
from kcorner.ui.pages.draft import Draft
from kcorner.ui.pages.form import Field, FormPage, stepped
from kcorner.ui.shell import Shell

_LEVELS = {
    "human": "A person at this keyboard.",
    "easy": "A bot that misses things.",
    "normal": "A bot that is brisk, sound company.",
    "hard": "A bot that looks ahead.",
    "expert": "The strongest bot.",
    "greedy": "A simple bot that plays whatever it can.",
    "hoarder": "A simple bot that holds everything back.",
}


class SetupPage(FormPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.draft = Draft.remembered(shell.settings.setup)
        self._setup = shell.settings.setup
        self._typing: str | None = None
        """What has been typed since the cursor came to this row. It replaces the old value."""

    def subject(self) -> Record:
        return self.draft.record()

    def closed(self) -> None:
        self.shell.change_settings(setup=self.draft.kept_in(self._setup))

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
                    partial(self._type_name, seat),
                    player.name or " ",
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
        return Field(
            option.label,
            ("no", "yes")[value] if isinstance(value, bool) else str(value),
            dict(option.choices()).get(value, option.about),
            partial(self._change_option, key, value),
            None if option.choices() else partial(self._type_number, key, value),
        )

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        title_bar(canvas, look, "kcorner", "new game")
        body = body_of(canvas)
        form, _ = body.split_top(body.h - 1)
        self.paint_fields(canvas, pane(canvas, look, form, "Set up"))
        about = prose(
            look,
            [self.notice or self.field.about],
            body.w - 2,
            look.bad if self.notice else look.text,
        )
        paint_rows(canvas, form._replace(x=1, y=form.bottom, h=2), about)

    def footer(self) -> list[FooterKey]:
        return [
            ("any.confirm", "deal"),
            ("any.up any.down", "choose"),
            ("any.left any.right", "change"),
            ("any.help", "help"),
            ("any.back", "back"),
        ]

    def move_to(self, cursor: int) -> None:
        super().move_to(cursor)
        self._typing = None

    def do_confirm(self) -> None:
        opening.play_new(self.shell, self.draft.record())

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
        self._typing = None
        words = [word for word, _ in self.draft.game.OPTIONS[key].choices()]
        self._set(key, stepped(words, value, step) if words else int(value) + step)

    def _set(self, key: str, given: object) -> None:
        try:
            self.draft.set(key, given)
        except GameError as error:
            self.refuse(str(error))

    def _typed(self, old: str, key: str, limit: int) -> str | None:
        untouched = old if key == "backspace" else ""
        text = edited(untouched if self._typing is None else self._typing, key, limit)
        self._typing = self._typing if text is None else text
        return text

    def _type_name(self, seat: int, key: str) -> bool:
        player = self.draft.players[seat]
        name = None if key == "?" else self._typed(player.name, key, NAME_LIMIT)
        if name is not None:
            self.draft.players[seat] = player._replace(name=name)
        return name is not None

    def _type_number(self, option: str, value: Value, key: str) -> bool:
        if not (key.isdecimal() or key == "backspace"):
            return False
        if digits := self._typed(str(value), key, 6):
            self._set(option, digits)
        return True
