"""The menu, and the small sheets that it leads to."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby

from kcorner.clubs.roster import Person
from kcorner.live.seat import LONGEST_CHAT_LINE
from kcorner.presentation.fields import Field, Radio, yes_or_no
from kcorner.presentation.people import ABOUT_PUTTING_ASIDE, Choices, state_of, ways_to_go_on
from kcorner.presentation.settings import ABOUT_ASSISTS, ABOUT_PACKS, ABOUT_SORTS
from kcorner.presentation.wording import list_kind
from kcorner.web.actions import Button
from kcorner.web.forms import Form
from kcorner.web.scores import Standings
from kcorner.web.screen import Screen, Shell

_ABOUT_SOUND = {False: "No sound.", True: "A chime, and a buzz if it can, when it is your turn."}


class Menu(Screen):
    NAME = "menu"
    title = "Menu"

    def sheets(self) -> Choices:
        """Return what can be opened, by its label."""
        shell = self.shell
        sheets: dict[str, Callable[[Shell], Screen]] = {"How to play": Rules}
        if shell.visit.in_play:
            sheets["Who is here"] = People
        if shell.visit.is_member:
            sheets["Standings"] = Standings
        sheets["Settings"] = Settings
        own = {label: partial(self._open, make) for label, make in sheets.items()}
        return {**shell.place.menu(), **own}

    def _open(self, make: Callable[[Shell], Screen]) -> None:
        self.shell.open(make(self.shell))

    def do(self, option: Callable[[], object]) -> None:
        option()
        self.shell.close_all()


class Chat(Screen):
    NAME = "chat"
    title = "Chat"
    LONGEST_LINE = LONGEST_CHAT_LINE


class Rules(Screen):
    NAME = "rules"
    title = "How to play"

    def blocks(self) -> list[tuple[str | None, list[str]]]:
        """Return the rules in force, with each stretch of paragraphs after the kind of its list."""
        record = self.shell.place.subject
        paragraphs = record.game.explain_rules(record.rules) if record else []
        return [
            (kind, [paragraph.removeprefix("• ") for paragraph in stretch])
            for kind, stretch in groupby(paragraphs, list_kind)
        ]


class People(Screen):
    NAME = "people"
    LASTS = False
    title = "Who is here"

    def people(self) -> list[tuple[Person, str]]:
        return people_with_states(self.shell)

    @property
    def ways_on(self) -> Choices:
        return ways_to_go_on(self.shell.visit)

    def ask_to_put_aside(self) -> None:
        self.shell.open(PutAside(self.shell))


def people_with_states(shell: Shell) -> list[tuple[Person, str]]:
    """Return everybody who has a seat or is here, each with a word on how they are."""
    return [(person, state_of(person)) for person in shell.visit.people if person.is_at_table]


class PutAside(Screen):
    NAME = "question"
    LASTS = False
    title = "Put the game aside?"
    words = ABOUT_PUTTING_ASIDE

    def buttons(self) -> list[Button]:
        shell = self.shell
        return [
            Button("Keep playing", shell.close_all, "main"),
            Button("Put it aside", shell.visit.put_aside),
        ]


class Settings(Form):
    """Those of a member's settings that the page has. They are the same as at a terminal."""

    NAME = "form"
    title = "Settings"
    fault = ""

    def fields(self) -> list[Field]:
        return [
            self._yes_or_no("Sound", "bell", _ABOUT_SOUND),
            self._yes_or_no("Four colours", "four_colour", ABOUT_PACKS),
            self._radio("Sort by", "sort", ABOUT_SORTS),
            self._radio("Assists", "assists", ABOUT_ASSISTS),
        ]

    def _yes_or_no(self, label: str, key: str, about: Mapping[bool, str]) -> Field:
        value = getattr(self.shell.settings, key)
        return yes_or_no(label, about[value], value, partial(self.shell.change_setting, key))

    def _radio(self, label: str, key: str, about: Mapping[str, str]) -> Field:
        value = getattr(self.shell.settings, key)
        choose = partial(self.shell.change_setting, key)
        return Radio(label, about[value], value, list(about), choose)
