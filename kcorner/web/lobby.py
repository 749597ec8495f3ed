"""The screen between games: who is here, what is next, and the chat."""

from collections.abc import Awaitable, Callable, Hashable, Mapping
from functools import partial

from kcorner.clubs.plan import rules_title
from kcorner.clubs.roster import Person
from kcorner.core.options import Entries, Value, entries_of, spell
from kcorner.core.text import NAME_LIMIT
from kcorner.core.values import read_cards
from kcorner.presentation.draft import Draft
from kcorner.presentation.fields import Choice, Field, Text, Typed, yes_or_no
from kcorner.presentation.next_game import NextGameFields, ways_to_take_up
from kcorner.presentation.people import few_names, lobby_status
from kcorner.web.actions import Button
from kcorner.web.forms import Form
from kcorner.web.menus import Chat, Rules, people_with_states
from kcorner.web.scores import Standings
from kcorner.web.screen import Place, Screen, Shell

_LONGEST_VALUE = 400  # Characters, which is room for the longest list of contracts.


class Lobby(Place, Form):
    NAME = "lobby"
    EMBLEM = read_cards("KS QH JC 10D", "the lobby's emblem")
    LONGEST_LINE = Chat.LONGEST_LINE

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.visit = shell.visit
        self._next_game = NextGameFields(shell.visit, self._edit_rules, self._offer_games)
        self._naming = Naming(shell)

    @property
    def shown(self) -> Screen:
        return self._naming if self.visit.needs_name else self

    @property
    def question(self) -> Hashable:
        """Being ready is for the rules that were showing."""
        return self.visit.plan.rules.game.KEY, str(self.visit.plan.rules.given)

    async def catch_up(self) -> None:
        self.title = self.visit.club_name or "kcorner"
        self.detail = f"{sum(person.is_here for person in self.visit.people)} here"

    @property
    def rules_title(self) -> str:
        return rules_title(self.visit.plan.rules)

    def people(self) -> list[tuple[Person, str]]:
        return people_with_states(self.shell)

    def absent(self) -> list[str]:
        return [each.name for each in self.visit.people if each.seat is None and not each.is_here]

    def may_seat(self, person: Person) -> bool:
        """Return whether the visitor can have that person play or sit out."""
        is_own = person.member == self.visit.member
        return person.member is not None and (is_own or self.visit.may_choose)

    def fields(self) -> list[Field]:
        return self._next_game.fields() if self.visit.may_choose else []

    def status(self) -> str:
        visit = self.visit
        if status := lobby_status(visit):
            return status
        if visit.is_ready:
            return f"You are ready. Waiting for {self._awaited}."
        return f"Welcome, {visit.name}. Say when you are ready."

    @property
    def _awaited(self) -> str:
        return few_names([person.name for person in self.visit.awaited])

    def buttons(self) -> list[Button]:
        visit = self.visit
        if visit.member is None:
            return []
        if not visit.is_ready:
            return [Button("I'm ready", partial(visit.set_ready, True), "main")]
        buttons = [Button("Not ready yet", partial(visit.set_ready, False))]
        if visit.may_choose and visit.awaited:
            buttons.append(Button(f"Start without {self._awaited}", visit.start_without_the_rest))
        return buttons

    def open_rules(self) -> None:
        self.shell.open(Rules(self.shell))

    def open_standings(self) -> None:
        self.shell.open(Standings(self.shell))

    def open_naming(self) -> None:
        self.shell.open(Naming(self.shell))

    def _edit_rules(self) -> None:
        self.shell.open(HouseRules(self.shell, self._next_game))

    def _offer_games(self) -> None:
        async def read() -> None:
            choices = ways_to_take_up(self.visit, await self.visit.archive.put_aside())
            if self.shell.top is self:
                self.shell.open(TakeUp(self.shell, choices))

        self.start(read)


class Naming(Screen):
    """Where a guest at a table with no name gives their own."""

    NAME = "naming"
    LONGEST_NAME = NAME_LIMIT
    title = "kcorner"

    def introduce(self, name: str) -> None:
        self.shell.visit.introduce(name)
        self.shell.close_all()


class TakeUp(Screen):
    NAME = "take_up"
    LASTS = False
    title = "Take up which game?"

    def __init__(self, shell: Shell, choices: Mapping[str, Callable[[], Awaitable[None]]]) -> None:
        super().__init__(shell)
        self.choices = choices


class HouseRules(Form):
    """The next game's rules, one by one. Each change counts as soon as they can be played."""

    NAME = "form"
    LASTS = False
    title = "House rules"

    def __init__(self, shell: Shell, next_game: NextGameFields) -> None:
        super().__init__(shell)
        self._next_game = next_game
        self._draft = Draft.of(shell.visit.plan.rules, next_game.players)
        self.detail = f"{self._draft.game.TITLE} · {self._draft.preset}"

    @property
    def fault(self) -> str:
        return self._draft.fault

    def fields(self) -> list[Field]:
        return [self._field(key, value) for key, value in self._draft.chosen.items()]

    def _field(self, key: str, value: Value) -> Field:
        option = self._draft.game.OPTIONS[key]
        about = option.explain(value)
        set_rule = partial(self._set_rule, key)
        if isinstance(value, bool):
            return yes_or_no(option.label, about, value, set_rule)
        if words := [word for word, _ in option.choices()]:
            return Choice(option.label, about, value, words, set_rule)
        typed = Typed(spell(value), set_rule, str.isprintable, _LONGEST_VALUE)
        if isinstance(option.values, Entries):
            lines = typed._replace(text="\n".join(entries_of(value)))
            about += f" One a line. {option.values.syntax}"
            return Text(option.label, about, typed=lines, classes="lines")
        return Text(option.label, about, typed=typed)

    def _set_rule(self, key: str, given: object) -> None:
        self._draft.set(key, given)
        if not self._draft.fault:
            self._next_game.choose_rules(self._draft.rule_set)
