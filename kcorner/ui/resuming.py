"""Taking a saved game to the right table: its rescued copy's, one with a par, or a hosted one."""

from collections.abc import Callable
from typing import NamedTuple

from kcorner.clubs.folder import has_been_hosted
from kcorner.live.session import Session
from kcorner.storage.saves.provenance import (
    at_one_keyboard,
    daily_day,
    guests_hold_cards,
    ladder_match,
    own_seat,
    played_against_par,
    was_hosted,
    with_own_seat,
)
from kcorner.storage.saves.rescues import Version, rescued_copy
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import Resume


class Tables(NamedTuple):
    """The ways in which the app can go on with a game."""

    ordinary: Callable[[Session], None]
    daily: Callable[[Session], None]
    match: Callable[[Session], None]
    hosted: Callable[[Session], None]


def resume(app: TableApp, session: Session, tables: Tables) -> None:
    """Take a saved game, or a copy of one, to its table, asking first if there is a choice."""
    file = session.file
    copy = rescued_copy(file.path) if file and file.written else None
    if copy:
        _offer_copy(app, session, copy, tables)
    else:
        _choose_table(app, session, tables)


def _choose_table(app: TableApp, session: Session, tables: Tables) -> None:
    _mark_if_hosted(session)
    file = session.file
    record = session.record
    if file and daily_day(file.path, record):
        tables.daily(session)
    elif ladder_match(record):
        tables.match(session)
    elif was_hosted(record) and not record.finished:
        _offer_hosting(app, session, tables)
    else:
        tables.ordinary(session)


def _mark_if_hosted(session: Session) -> None:
    """Mark a game's record as hosted if it was, though its file couldn't be saved to say so."""
    file = session.file
    record = session.record
    if not file or not file.written or was_hosted(record):
        return
    if has_been_hosted(file.path, record):
        session.record = with_own_seat(record, own_seat(record))


def _offer_copy(app: TableApp, session: Session, copy: Version, tables: Tables) -> None:
    """Ask whether to go on in the later copy that a failed save left, or in this older file."""
    choices: dict[str, Callable[[], object]] = {
        "Go on with the copy": lambda: app.post_message(Resume(copy.path))
    }
    # The older file would show a guest's cards, or give a second try at cards already seen.
    if not (was_hosted(copy.record) or played_against_par(copy.path, copy.record)):
        choices["Play this older file"] = lambda: _choose_table(app, session, tables)
    lines = ["When this file couldn't be saved, the game went on in", str(copy.path)]
    ask(app, "This game has a later copy", lines, choices, app.stay)


def _offer_hosting(app: TableApp, session: Session, tables: Tables) -> None:
    """Ask whether to host an unfinished game again, or to play it at this keyboard."""

    def play_here() -> None:
        session.record = at_one_keyboard(session.record)
        tables.ordinary(session)

    record = session.record
    title = "You played this game with friends" if record.hands else "You set this up for friends"
    lines = ["Hosted again, it lets your friends back in by the same lines."]
    choices = {"Host it again": lambda: tables.hosted(session)}
    if guests_hold_cards(record):
        lines += [
            "",
            f"It can be played at this keyboard once this {record.game.HAND} is over, since your "
            "friends hold cards. Bots can stand in for them till then.",
        ]
    else:
        choices["Play it at this keyboard"] = play_here
    ask(app, title, lines, choices, app.stay)
