"""The lobby at the host's own window, with the members' lines and the club's options."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from textual.geometry import Size
from textual.widget import Widget

from kcorner.clubs.addresses import is_loopback
from kcorner.clubs.club import WATCH, Club
from kcorner.clubs.names import guess_host_name
from kcorner.clubs.room import Room
from kcorner.clubs.roster import Person
from kcorner.clubs.visit import Visit
from kcorner.controls.keys import ACTIONS
from kcorner.core.errors import Illegal
from kcorner.core.text import NAME_LIMIT, as_sentence
from kcorner.presentation.fields import Command, Field, Text, Toggle
from kcorner.storage.rulesets import saved_sets
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.friends.club_options import ClubOptionFields, ask_for
from kcorner.ui.friends.listener import Listener
from kcorner.ui.friends.lobby import FRAME_AND_MARGIN_COLUMNS, FRAME_ROWS, LobbyScreen
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import GoBack
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.panel import Panel, plain

_USUAL_INVITATION_ROWS = 2
_AWAY = "away"
_BOT_PLAYS = "bot plays"
_OWN_KEYS = (
    "lobby.invite lobby.copy lobby.link lobby.qr_code lobby.rename lobby.revoke lobby.remove"
)


def _about_inviting(person: Person) -> str:
    return f"Send {person.name} the line or the link below, and nobody else."


class OrganiserLobby(LobbyScreen):
    """The host's lobby. During a game it opens over the table."""

    BINDINGS = bindings(_OWN_KEYS)

    def __init__(self, visit: Visit, room: Room, listener: Listener) -> None:
        super().__init__(visit)
        self._read_rule_sets()
        self._has_typed_name = False
        self._room = room
        self._fingerprint = listener.fingerprint
        self._options = ClubOptionFields(self.app, room, listener)
        if room.club.name and not visit.name:
            self.typed_name = guess_host_name()

    def compose_panels(self) -> Iterable[Widget]:
        yield from super().compose_panels()
        self._line_panel = Panel("", Pane(self._paint_line), id="line")
        yield self._line_panel

    def _read_rule_sets(self) -> None:
        self.next_game.own_sets, _ = saved_sets()

    def on_screen_resume(self) -> None:
        self._read_rule_sets()  # The page that has just closed may have saved one.

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        caption = "" if self.has_class("-narrow") else "Host key "  # The key itself must be whole.
        self._line_panel.border_subtitle = plain(caption + self._fingerprint)

    # The line to send

    def _owner_at_cursor(self) -> int | None:
        """Return whose line the cursor is on: a member's id, or WATCH, or None on any other row."""
        key = self.form.current.field.key
        return None if key == self.visit.member else key

    def _owner_of_line(self) -> int | None:
        """Return whose line is shown: the cursor's, or else the first that nobody has used yet."""
        unused = (each.member for each in self.visit.members if each.state == "invited")
        return self._owner_at_cursor() or next(unused, None)

    def _whom(self, owner: int) -> str:
        return "watchers" if owner == WATCH else self._room.club.member(owner).shown_name

    def repaint_widgets(self) -> None:
        owner = self._owner_of_line()
        title = "Invitations" if owner is None else f"The invitation for {self._whom(owner)}"
        if self._line_panel.border_title != plain(title).markup:
            self._line_panel.border_title = plain(title)
        rows = self._invitation_rows(max(1, self.app.size.width - FRAME_AND_MARGIN_COLUMNS))
        self._line_panel.styles.height = max(_USUAL_INVITATION_ROWS, len(rows)) + FRAME_ROWS
        super().repaint_widgets()

    def _invitation_rows(self, width: int) -> list[str]:
        """Return the line and the link, broken where they are too long, as a tunnel's may be."""
        owner = self._owner_of_line()
        ways = self._room.club.invitation(owner) if owner else []
        return [way[start : start + width] for way in ways for start in range(0, len(way), width)]

    def _paint_line(self, canvas: Canvas) -> None:
        if not self._owner_of_line():
            canvas.text(0, 0, "Go to a friend's name to see their invitation.", self.look.muted)
        for y, row in enumerate(self._invitation_rows(max(1, canvas.width))):
            canvas.text(0, y, row, self.look.accent)

    # What it says

    def status(self) -> str:
        visit = self.visit
        enter = self.label("any.confirm")
        if self._is_naming_self:
            return f"Type your name. {enter} makes you a member, so that you can play."
        if self._is_only_giving_name:
            return f"{enter} keeps that name."
        if visit.in_play:
            return f"The game goes on meanwhile. {enter} goes back to it."
        if visit.fault:
            return as_sentence(visit.fault)
        if visit.awaited:
            return f"{enter} deals them all in. {self.starting_without()}"
        if self._is_alone:
            return f"Nobody else is here yet. Send each friend their line. {enter} deals."
        if visit.is_ready:
            return f"It starts when everybody is ready. {enter} deals now."
        return f"{enter} deals."

    @property
    def _is_naming_self(self) -> bool:
        """Whether the host has typed a name, but is not yet a member."""
        return bool(self.typed_name) and not self.visit.name

    @property
    def _is_alone(self) -> bool:
        visit = self.visit
        return not any(each.is_here and each.member != visit.member for each in visit.members)

    @property
    def _is_only_giving_name(self) -> bool:
        """Whether Enter ends a name that was just typed. With no guest here, that is no deal."""
        is_typing = self._has_typed_name and isinstance(self.form.current.field, Text)
        return is_typing and self._is_alone

    def enter_does(self) -> str:
        if self._is_naming_self or self._is_only_giving_name:
            return "done"
        return "table" if self.visit.in_play else "deal"

    def row_keys(self) -> list[FooterKey]:
        owner = self._owner_at_cursor()
        if owner is None:
            can_rename = self.form.current.field.key is not None and not self.has_name_row
            return [
                ("lobby.invite", "invite"),
                ("lobby.copy", "chat" if self.visit.name else ""),
                ("lobby.standings", "standings"),
                ("lobby.rename", "rename" if can_rename else ""),
            ]
        return [
            ("lobby.copy", "copy line"),
            ("lobby.link", "copy link" if self._room.club.has_page else ""),
            ("lobby.qr_code", "QR" if self._room.club.has_page else ""),
            ("lobby.revoke", "new line"),
            ("lobby.rename", "" if owner == WATCH else "rename"),
            ("lobby.remove", "" if owner == WATCH else "remove"),
        ]

    def key_help(self) -> list[tuple[str, str]]:
        actions = [*_OWN_KEYS.split(), "lobby.without", "lobby.standings"]
        keys = [(self.label(action), ACTIONS[action].about) for action in actions]
        return [(self.label("any.confirm"), "Deal to everybody who is at the table"), *keys]

    def final_actions(self) -> tuple[str, ...]:
        return ("confirm", "revoke", "without")

    # The rows

    def type_name(self, text: str) -> None:
        """Show guests the host's name as it is typed."""
        super().type_name(text)
        self._has_typed_name = True
        if self.visit.member is not None:
            with suppress(Illegal):  # It may be half typed. Dealing says what is wrong with it.
                self.visit.introduce(text)

    def listed_people(self) -> list[Person]:
        return self.visit.members

    def people_fields(self) -> list[Field]:
        about = "Anybody with this line can watch, and sees no hand until it is over."
        watchers = f"{self.visit.watchers} here"
        return [
            *super().people_fields(),
            Command(
                "Invite…",
                "Make a line for one more person.",
                "a friend",
                "invite",
                self.action_invite,
            ),
            Command("Watchers", about, watchers, "copy line", self.action_copy, key=WATCH),
        ]

    def person_field(self, person: Person) -> Field:
        assert person.member is not None
        has_seat = person.seat is not None
        if not self.visit.in_play and (person.is_here or has_seat or person.sits_out):
            field = super().person_field(person)
            if not person.is_here:
                field.about = _about_inviting(person)
            return field
        if has_seat and not person.is_here:
            return Toggle(
                person.name,
                "While they are away, a bot can stand in.",
                value=_BOT_PLAYS if person.state == _BOT_PLAYS else _AWAY,
                options=(_AWAY, _BOT_PLAYS),
                choose=partial(self._choose_stand_in, person.member),
                key=person.member,
            )
        about = "" if person.is_here else _about_inviting(person)
        states = [person.state]
        return Toggle(person.name, about, person.state, states, lambda _: None, key=person.member)

    def _choose_stand_in(self, member: int, state: str) -> None:
        self.visit.set_stand_in(member, state == _BOT_PLAYS)

    def last_fields(self) -> list[Field]:
        return [*self._options.fields(), *super().last_fields()]

    # The keys

    def submit(self) -> None:
        """Take the host's name, or go back to the table, or else deal."""
        visit = self.visit
        self.app.guard.spend()
        if self._is_naming_self and (namesake := self._room.club.named(self.typed_name)):
            warning = "That is a member's name. This window would hold their cards from now on."
            self._confirm(f"Are you {namesake.name}?", warning, "Yes, that is me", self._take_name)
        elif self._is_naming_self or self._is_only_giving_name:
            self._take_name()
        elif visit.in_play:
            self.dismiss(None)
        else:
            if self.has_name_row and visit.name:
                visit.introduce(self.typed_name)
            visit.deal()

    def _take_name(self) -> None:
        self.visit.introduce(self.typed_name)
        self.typed_name = self.visit.name
        self._has_typed_name = False
        self.app.call_later(self._leave_name_row)

    def cancel(self) -> None:
        self.post_message(GoBack())

    def _member_at_cursor(self) -> int:
        member = self._owner_at_cursor()
        if member is None or member == WATCH:
            raise Illegal("go to a friend's row first")
        return member

    def action_copy(self) -> None:
        """Copy the line at the cursor. On any other row, the same key is for chat."""
        owner = self._owner_at_cursor()
        if owner is None:
            self.action_chat()
            return
        self._copy(self._room.club.line(owner))

    def _copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.notice = "Copied, if your terminal allows it. If not, hold Shift and drag over it."

    def _shown_link(self) -> tuple[int, str]:
        """Return whose link is shown, and the link."""
        owner = self._owner_of_line()
        if owner is None:
            raise Illegal("go to a friend's row, or to the watchers")
        link = self._room.club.link(owner)
        if link is None:
            raise Illegal("this table has no page; give it a Page port")
        return owner, link

    def action_link(self) -> None:
        _, link = self._shown_link()
        self._copy(link)

    def action_qr_code(self) -> None:
        from kcorner.ui.friends.qr_code import QrCodeScreen  # Only this key needs its library.

        owner, link = self._shown_link()
        club = self._room.club
        advice = ""
        if is_loopback(club.listen) and not club.url:
            advice = 'No phone can reach this until you change "Open to" in the lobby.'
        elif club.links_need_https:
            advice = 'From outside this network, it needs a "Web address" in the lobby.'
        self.app.push_screen(QrCodeScreen(f"The link for {self._whom(owner)}", link, advice))

    def action_invite(self) -> None:
        room = self._room

        def invite(name: str) -> None:
            if known := room.club.named(name):
                raise Illegal(f"{known.shown_name} is invited already; their row has their line")
            if name.strip() or room.club.name:
                room.change_club(lambda club: club.invite(name))
            else:
                room.change_club(Club.invite_guest)
            member = room.club.named(name) or room.club.roll[-1]
            self.app.call_later(self._show_invitation, member.id)

        lines = ["Type their name."]
        if not room.club.name:
            lines = ["Type their name, or leave it for them to give."]
        ask_for(self.app, "Invite", lines, "", invite, NAME_LIMIT)

    async def _show_invitation(self, member: int) -> None:
        await self.reload()
        self.move_to_member(member)
        self.redraw()

    def action_rename(self) -> None:
        is_own_row = self.form.current.field.key == self.visit.member
        member = self.visit.member if is_own_row and self.visit.member else self._member_at_cursor()
        club = self._room.club

        def rename(name: str) -> None:
            self._room.change_club(lambda club: club.rename(member, name))
            self.typed_name = self.visit.name

        lines = ["Their line and their results stay the same."]
        ask_for(self.app, "Rename", lines, club.member(member).name, rename, NAME_LIMIT)

    def action_revoke(self) -> None:
        owner = self._owner_at_cursor()
        if owner is None:
            raise Illegal("go to a friend's row, or to the watchers")

        def revoke() -> None:
            self._room.shut_out(lambda club: club.revoke(owner))
            self.app.guard.spend()
            self.notice = "The old line no longer works, and whoever used it has been sent away."
            if owner != WATCH:
                self.app.call_later(self._show_invitation, self._room.club.holder_of(owner).id)

        if self._room.club.name:  # Somebody may have kept that line for years.
            self._confirm("Replace the line?", "The old one stops working.", "Replace it", revoke)
        else:
            revoke()

    def action_remove(self) -> None:
        member = self._member_at_cursor()
        name = self._room.club.member(member).shown_name
        remove = partial(self._room.shut_out, lambda club: club.remove(member))
        warning = "Their line stops working. Their results stay."
        self._confirm(f"Remove {name}?", warning, "Remove them", remove)

    def _confirm(self, title: str, warning: str, verb: str, act: Callable[[], None]) -> None:
        ask(self.app, title, [warning], {"Change nothing": lambda: None, verb: act})
