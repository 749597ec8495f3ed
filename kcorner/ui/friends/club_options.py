"""The lobby's rows for the host alone: how friends reach the table, its clocks, and its name."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kcorner.clubs.addresses import EVERYWHERE, LOOPBACK, checked_address, checked_url, is_loopback
from kcorner.clubs.club import Club
from kcorner.clubs.room import Room
from kcorner.clubs.store import Edit, with_name
from kcorner.core.errors import GameError
from kcorner.core.text import NAME_LIMIT
from kcorner.core.values import read_number
from kcorner.presentation.fields import Choice, Command, Field, yes_or_no
from kcorner.ui.friends.listener import Listener
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.prompt import Prompt

# Both are in seconds, with 0 for no limit.
_ANSWER_TIMES = (0, 5, 10, 15, 30, 60)
_TURN_TIMES = (0, 30, 60, 120, 300)
_LONGEST_ADDRESS = 253


def ask_for(
    app: BaseApp,
    title: str,
    lines: Sequence[str],
    text: str,
    use: Callable[[str], object],
    limit: int,
) -> None:
    """Ask for a line of text, until `use` takes it without raising a GameError."""

    def problem_with(typed: str) -> str | None:
        try:
            use(typed)
        except GameError as error:
            return str(error)
        return None

    prompt = Prompt(title, lines, text, problem_with, limit)
    prompt.select_text()
    app.push_screen(prompt)


def _seconds_field(
    label: str, about: str, value: int, usual: Sequence[int], choose: Callable[[int], None]
) -> Field:
    options = sorted({*usual, value})  # A flag may have given another.
    return Choice(label, about, value, options, choose, lambda s: f"{s} s" if s else "no limit")


class ClubOptionFields:
    """Rows that change the club's file, and where its server listens."""

    def __init__(self, app: BaseApp, room: Room, listener: Listener) -> None:
        self._app = app
        self._room = room
        self._listener = listener

    def fields(self) -> list[Field]:
        club = self._room.club
        fields = [
            self._open_to(),
            self._address(),
            Command(
                "Port…", "It is in everybody's line.", str(club.port), "change", self._ask_port
            ),
            self._page_port(),
            self._url(),
            self._name(),
            yes_or_no("Hints", "For everybody.", club.hints, partial(self._set, "hints")),
            _seconds_field(
                "Turn timer",
                "Somebody who presses no key for this long is warned, and then a bot stands in.",
                club.turn_time,
                _TURN_TIMES,
                partial(self._set, "turn_time"),
            ),
        ]
        if club.plan.rules.game.HAS_OFFERS:
            about = "After this, silence passes a buy or a call."
            choose = partial(self._set, "chosen_answer_time")
            fields.append(
                _seconds_field("Time to buy", about, club.answer_time, _ANSWER_TIMES, choose)
            )
        return fields

    def _set(self, option: str, value: object) -> None:
        self._room.change_club(lambda club: replace(club, **{option: value}))  # type: ignore[arg-type]

    # Where it listens

    def _open_to(self) -> Field:
        is_shared = not is_loopback(self._room.club.listen)
        about = "Only this computer, or a tunnel to it, can reach the table. Change this to share."
        return Choice(
            "Open to",
            "Friends on this network can use their lines and links." if is_shared else about,
            value=is_shared,
            options=(False, True),
            choose=self._share,
            text=lambda shared: "the network" if shared else "this computer",
        )

    def _share(self, shared: bool) -> None:
        self._listen_later(lambda club: replace(club, listen=EVERYWHERE if shared else LOOPBACK))

    def _listen_later(self, edit: Edit) -> None:
        self._app.call_later(self._app.attempt, partial(self._listener.listen, edit))

    def _ask_port(self) -> None:
        self._ask_to_move("Port", "line", self._room.club.port, lambda c, p: replace(c, port=p))

    def _ask_to_move(
        self, title: str, changed: str, port: int, moved: Callable[[Club, int], Club]
    ) -> None:
        def move(typed: str) -> None:
            wanted = read_number(typed, "the port", range(65_536))
            self._listen_later(lambda club: moved(club, wanted))

        lines = [f"With another port, every {changed} must be sent again. 0 picks a free one."]
        ask_for(self._app, title, lines, str(port), move, len("65535"))

    def _page_port(self) -> Field:
        def moved(club: Club, port: int) -> Club:
            return replace(club, has_page=True, web_port=port)

        club = self._room.club
        ask = partial(self._ask_to_move, "Page port", "link", club.page_port, moved)
        about = "Where the page for phones is. Point a tunnel or a proxy at it."
        caption = str(club.page_port) if club.has_page else "no page"
        return Command("Page port…", about, caption, "change", ask)

    def _url(self) -> Field:
        about = "The https address of a tunnel or a proxy, for phones that are far away."
        caption = self._room.club.url.removeprefix("https://").removesuffix("/") or "none"
        return Command("Web address…", about, caption, "change", self._ask_url)

    def _ask_url(self) -> None:
        def use(typed: str) -> None:
            self._set("url", checked_url(typed))

        lines = ["Paste the tunnel's https address, or leave it empty for this network alone."]
        lines.append("The codes stay the same, but every link must be sent again.")
        ask_for(self._app, "Web address", lines, self._room.club.url, use, _LONGEST_ADDRESS)

    def _address(self) -> Field:
        club = self._room.club
        about = "The name in everybody's line."
        if not club.address:
            about = f"The name in everybody's line, as guessed. {club.advice_on_address()}"
        return Command("Address…", about, club.shown_address, "change", self._ask_address)

    def _ask_address(self) -> None:
        def use(typed: str) -> None:
            self._set("address", checked_address(typed))

        lines = ["Type the host name or IP address by which friends reach this computer."]
        lines.append("Leave it empty for a guess.")
        ask_for(self._app, "Address", lines, self._room.club.address, use, _LONGEST_ADDRESS)

    # Its name

    def _name(self) -> Field:
        name = self._room.club.name
        about = "With a name, this table is a club: the same lines, week after week."
        if name:
            about = f"To open it again: kcorner host --club {shlex.quote(name)}"
        return Command("Club name…", about, name or "none yet", "change", self._ask_name)

    def _ask_name(self) -> None:
        def use(typed: str) -> None:
            self._room.change_club(with_name(typed))

        lines = ["Everybody keeps their line, and Friends on the home screen offers this name."]
        ask_for(self._app, "Club name", lines, self._room.club.name, use, NAME_LIMIT)
