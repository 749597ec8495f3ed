"""The screen between games: who is here, what is next, and the chat."""

from collections.abc import Hashable
from functools import partial

from kcorner.clubs.plan import rules_title
from kcorner.clubs.roster import Person
from kcorner.core.text import NAME_LIMIT
from kcorner.core.values import read_cards
from kcorner.presentation.next_game import about_changes
from kcorner.presentation.people import few_names, lobby_status
from kcorner.web.actions import Button
from kcorner.web.menus import Chat, Rules, people_with_states
from kcorner.web.next_game import NextGame
from kcorner.web.scores import Standings
from kcorner.web.screen import Place, Screen, Shell


class Lobby(Place):
    NAME = "lobby"
    EMBLEM = read_cards("KS QH JC 10D", "the lobby's emblem")
    LONGEST_LINE = Chat.LONGEST_LINE

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.visit = shell.visit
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
        rules = self.visit.plan.rules
        return about_changes(rules) if rules.changed and not rules.name else rules_title(rules)

    def people(self) -> list[tuple[Person, str]]:
        return people_with_states(self.shell)

    def absent(self) -> list[str]:
        return [each.name for each in self.visit.people if not each.is_at_table]

    def may_seat(self, person: Person) -> bool:
        """Return whether the visitor can have that person play or sit out."""
        is_own = person.member == self.visit.member
        return person.member is not None and (is_own or self.visit.may_choose)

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

    def open_next_game(self) -> None:
        self.shell.open(NextGame(self.shell))

    def open_naming(self) -> None:
        self.shell.open(Naming(self.shell))


class Naming(Screen):
    """Where a guest at a table with no name gives their own."""

    NAME = "naming"
    LONGEST_NAME = NAME_LIMIT
    title = "kcorner"

    def introduce(self, name: str) -> None:
        self.shell.visit.introduce(name)
        self.shell.close_all()
