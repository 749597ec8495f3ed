"""The page between games: who is here, what is next, and the chat. Enter says "ready"."""

import asyncio
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from textual.geometry import Size
from textual.widget import Widget

from kcorner.clubs.plan import rules_title
from kcorner.clubs.roster import Person
from kcorner.clubs.visit import Visit
from kcorner.controls.keys import ACTIONS
from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.core.text import NAME_LIMIT
from kcorner.history import Summary
from kcorner.presentation.fields import Choice, Command, Field, Text, Toggle, Typed
from kcorner.presentation.next_game import NextGameFields, ways_to_take_up
from kcorner.presentation.people import few_names, lobby_status
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import Row, paint_rows, prose
from kcorner.ui.friends.people import people_rows, show_standings
from kcorner.ui.friends.set_up import HouseRulesScreen
from kcorner.ui.menus.descriptions import describe_rules
from kcorner.ui.menus.form_page import FormPage
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.dialogs import ask, when_read
from kcorner.ui.widgets.messages import Open
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.pane import Group, Pane

_PLAYS = "plays"
_SITS_OUT = "sits out"
FRAME_ROWS = 2
FRAME_AND_MARGIN_COLUMNS = 4
_LEAST_CHAT_HEIGHT = 4


class LobbyScreen(FormPage[None]):
    """The lobby as a guest has it. `OrganiserLobby` adds the host's rows and keys."""

    CSS_PATH = [*FormPage.CSS_PATH, Path(__file__).with_suffix(".tcss")]
    BINDINGS = bindings("friends.chat lobby.standings lobby.without")
    KEY_CONTEXTS = ("form",)
    FORM_TITLE = "Lobby"

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.visit = visit
        self.typed_name = visit.name
        self._reload_is_due = False
        self.next_game = NextGameFields(visit, self._edit_rules, self._offer_games)

    def compose_panels(self) -> Iterable[Widget]:
        """Yield the form, and beside it text that is painted, which takes a guest less memory."""
        rules = Pane(self._paint_rules, id="rules")
        people = Pane(self._paint_people, height=self._people_height)
        self.set_class(self.visit.may_choose, "-chooser", update=False)
        yield Group(
            Group(self.form, rules, id="choices-and-rules"),
            Group(people, Pane(self._paint_chat)),
            id="panels",
        )

    def on_mount(self) -> None:
        if self.visit.name and not self.visit.is_host:
            self.move_to_member(self.visit.member)

    def on_screen_resume(self) -> None:
        start_work(self, self.watch_from_behind)

    async def watch_from_behind(self) -> None:
        async for _ in self.visit.lobby_changes():
            # Not in this worker: cancelled as it removes a row, it would cancel the row's task.
            if not self._reload_is_due:
                self._reload_is_due = self.call_later(self._catch_up)

    async def _catch_up(self) -> None:
        self._reload_is_due = False
        if self not in self.app.screen_stack:
            return
        if not self.form.is_up_to_date():  # Most changes are chat, and a reload draws every row.
            await self.reload()
        self.redraw()

    async def reload(self) -> None:
        self.set_class(self.visit.may_choose, "-chooser")
        await super().reload()

    def move_to_member(self, member: int | None) -> None:
        for row in self.form.rows:
            if row.field.key == member:
                self.form.move_to(row)

    # What it shows

    def subject(self) -> Record | None:
        return self.visit.set_up

    def titles(self) -> tuple[str, ...]:
        visit = self.visit
        rules = visit.plan.rules
        here = sum(person.is_here for person in visit.people)
        detail = f"{rules.game.TITLE} · {rules_title(rules)}"
        return visit.club_name or "kcorner", detail, f"{here} here"

    def _framed(self, canvas: Canvas, title: str, note: str = "") -> Rect:
        return paint_frame(canvas, self.look, canvas.area, title, note).inset(1, 0)

    def _people_height(self, room: Size) -> int:
        rows = people_rows(self.look, self.visit, room.width - FRAME_AND_MARGIN_COLUMNS)
        return min(len(rows) + FRAME_ROWS, room.height - _LEAST_CHAT_HEIGHT)

    def _paint_people(self, canvas: Canvas) -> None:
        inside = self._framed(canvas, "At the table")
        paint_rows(canvas, inside, people_rows(self.look, self.visit, inside.w))

    def _paint_rules(self, canvas: Canvas) -> None:
        inside = self._framed(canvas, "Rules", f"{self.label('any.help')} shows them all")
        if set_up := self.visit.set_up:
            paint_rows(canvas, inside, describe_rules(self.look, set_up, inside.w, self.is_tall))

    def _paint_chat(self, canvas: Canvas) -> None:
        look = self.look
        inside = self._framed(canvas, "Chat")
        rows: list[Row] = []
        for remark in self.visit.remarks[-inside.h :]:
            rows += prose(
                look, [remark.text], inside.w, look.text if remark.is_chat else look.muted
            )
        paint_rows(canvas, inside, rows[-inside.h :])

    def about_rows(self, width: int) -> list[Row]:
        """Explain the current row, unless a notice is too long for the status line alone."""
        if len(self.notice) > width:
            return super().about_rows(width)
        return prose(self.look, [self.form.current.field.about], width, self.look.muted)

    def paint_status(self, canvas: Canvas) -> None:
        if len(self.notice) <= canvas.width - 2:
            super().paint_status(canvas)

    def status(self) -> str:
        visit = self.visit
        enter = self.label("any.confirm")
        if visit.needs_name and visit.in_play:
            return f"The game has begun. Type your name, and {enter} joins it."
        if visit.needs_name:
            return f"Type your name. {enter} says that you are ready."
        if status := lobby_status(visit):
            return status
        if not visit.is_ready:
            return f"{enter} says that you are ready."
        return f"You are ready. {self.starting_without()}"

    def starting_without(self) -> str:
        """Return a sentence that offers to deal without those who are awaited."""
        who = few_names([person.name for person in self.visit.awaited])
        return f"{self.label('lobby.without')} starts without {who}."

    def enter_does(self) -> str:
        """Return the footer's word for Enter, on any row but a button's."""
        visit = self.visit
        if self.has_name_row and self.typed_name != visit.name:
            return "rename" if visit.is_ready else "ready"
        if visit.member is None or visit.is_ready:
            return ""
        return "sit in" if visit.sits_out else "ready"

    def row_keys(self) -> list[FooterKey]:
        """Return the letter keys that work on the current row."""
        visit = self.visit
        if visit.member is None:
            return []
        return [
            ("lobby.without", "start without" if self._may_start_without else ""),
            ("friends.chat", "chat"),
            ("lobby.standings", "standings"),
        ]

    @property
    def _may_start_without(self) -> bool:
        return self.visit.may_choose and self.visit.is_ready and bool(self.visit.awaited)

    def form_keys(self) -> list[FooterKey]:
        field = self.form.current.field
        return [
            ("any.confirm", field.verb if isinstance(field, Command) else self.enter_does()),
            *([] if isinstance(field, Text) else self.row_keys()),
            ("any.up any.down", "choose" if len(self.form.rows) > 1 else ""),
            ("any.left any.right", "change" if isinstance(field, Choice) else ""),
            ("any.back", "back") if self.visit.is_host else ("any.quit", "leave"),
            ("any.help", "help"),
        ]

    def key_help(self) -> list[tuple[str, str]]:
        keys = [(self.label("any.confirm"), "Say that you are ready")]
        keys.append((self.label("any.back"), "Say that you are not ready after all"))
        actions = ["friends.chat", "lobby.standings"]
        if self.visit.may_choose:
            actions.append("lobby.without")
        return keys + [(self.label(action), ACTIONS[action].about) for action in actions]

    def final_actions(self) -> tuple[str, ...]:
        return ("without",)

    # The rows

    @property
    def has_name_row(self) -> bool:
        """Whether the visitor names themselves, as all do where the club has no name."""
        visit = self.visit
        is_person = visit.member is not None or visit.is_host
        return is_person and not (visit.club_name and visit.name)

    def fields(self) -> list[Field]:
        visit = self.visit
        fields = [self._name_field()] if self.has_name_row else []
        if visit.needs_name and not visit.is_host:
            return fields
        fields += self.people_fields()
        if visit.may_choose and not visit.in_play:
            fields += self.next_game.fields()
        return fields + self.last_fields()

    def _name_field(self) -> Field:
        typed = Typed(self.typed_name, self.type_name, lambda char: char != "?", NAME_LIMIT)
        return Text("Your name", "Type what the others call you.", typed=typed)

    def type_name(self, text: str) -> None:
        self.typed_name = text

    def listed_people(self) -> list[Person]:
        """Return the members who have a row: the visitor, and any whose place they can change."""
        visit = self.visit
        return [
            person
            for person in visit.members
            if person.member == visit.member or (visit.may_choose and person.is_at_table)
        ]

    def people_fields(self) -> list[Field]:
        people = sorted(self.listed_people(), key=lambda each: each.member != self.visit.member)
        return [self.person_field(person) for person in people]

    def person_field(self, person: Person) -> Field:
        assert person.member is not None
        is_own = person.member == self.visit.member
        whom = "you" if is_own else person.name
        return Toggle(
            "You" if is_own and self.has_name_row else person.name,
            f"Whether {whom} will play the next game, or sit out and watch.",
            value=_SITS_OUT if person.sits_out else _PLAYS,
            options=(_PLAYS, _SITS_OUT),
            choose=partial(self._choose_place, person.member),
            key=person.member,
        )

    def _choose_place(self, member: int, place: str) -> None:
        self.visit.set_sitting_out(member, place == _SITS_OUT)

    def last_fields(self) -> list[Field]:
        about = "Colours, symbols and the bell. Only you see your settings."
        open_settings = partial(self.post_message, Open("settings"))
        return [Command("Settings…", about, "your own", "open", open_settings)]

    def _edit_rules(self) -> None:
        game = self.next_game
        self.app.push_screen(
            HouseRulesScreen(self.visit.plan, game.players, game.named_sets(), game.choose_rules)
        )

    def _offer_games(self) -> None:
        def ask_which(games: list[Summary]) -> None:
            lines = ["It goes on at the same move, in the same seats."]
            ask(self.app, "Take up which game?", lines, ways_to_take_up(self.visit, games))

        async def read() -> None:
            reading = asyncio.ensure_future(self.visit.archive.put_aside())
            await when_read(self.app, reading, ask_which)

        self.app.call_later(self.app.attempt, read)

    # The keys

    def submit(self) -> None:
        visit = self.visit
        if visit.member is None:
            raise Illegal("you are watching, so nobody waits for you")
        if self.has_name_row:
            visit.introduce(self.typed_name)
            self.typed_name = visit.name
        if not visit.in_play:
            visit.set_ready(True)
        if isinstance(self.form.current.field, Text):  # Letters can then be keys.
            self.app.call_later(self._leave_name_row)

    async def _leave_name_row(self) -> None:
        if self.is_active:
            await self.reload()
            self.move_to_member(self.visit.member)

    def cancel(self) -> None:
        if self.visit.is_ready:
            self.visit.set_ready(False)
        else:
            self.notice = f"{self.label('any.quit')} leaves the table."

    def action_chat(self) -> None:
        self.app.action_chat()

    def action_standings(self) -> None:
        show_standings(self.app, self.visit)

    def action_without(self) -> None:
        self.visit.start_without_the_rest()
