"""Who is at the table: the lobby's list, and during play the box with the ways to go on."""

from collections.abc import Callable
from functools import partial

from kcorner.clubs.visit import Visit
from kcorner.core.text import count, listing
from kcorner.presentation.people import (
    ABOUT_PUTTING_ASIDE,
    Choices,
    state_of,
    ways_to_go_on,
    who_is_here,
)
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad, prose
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.dialogs import ask

_STATE_WIDTH = 13
_WIDEST_NAME = 30


def people_rows(look: Look, visit: Visit, width: int) -> list[Row]:
    """Return a row for each seat and each other member who is here, and then sum up the rest."""
    name_width = min(_WIDEST_NAME, width - _STATE_WIDTH - len("1 ") - 1)
    rows: list[Row] = []
    absent = []
    for person in visit.people:
        if not person.is_at_table:
            absent.append(person.name)
            continue
        is_own = person.member is not None and person.member == visit.member
        name_ink = look.accent if is_own else look.text
        state_ink = look.good if person.state == "ready" else look.muted
        seat = " " if person.seat is None else person.seat + 1
        name = pad(person.name, name_width)
        state = state_of(person)
        rows.append([(f"{seat} ", look.muted), (f"{name} ", name_ink), (state, state_ink)])
    rest = [f"Not here: {listing(absent)}."] if absent else []
    if visit.watchers:
        rest.append(f"{count(visit.watchers, 'watcher')}.")
    return rows + prose(look, rest, width, look.muted)


def show_standings(app: BaseApp, visit: Visit) -> None:
    from kcorner.ui.friends.standings import ClubStandingsScreen  # It costs time to import.

    app.push_screen(ClubStandingsScreen(visit.archive, visit.club_name, visit.name))


def show_people(app: BaseApp, visit: Visit, open_lobby: Callable[[], object] | None) -> None:
    """Open a box that says who is here, with whatever this visitor can do about it."""
    choices: Choices = {"Back to the table": lambda: None}
    choices |= ways_to_go_on(visit)
    if visit.in_play and open_lobby:
        choices["Invitations and options"] = open_lobby
    if visit.is_member:
        choices["Standings"] = partial(show_standings, app, visit)
    if visit.in_play and visit.may_choose:
        choices["Put the game aside…"] = partial(_offer_to_put_aside, app, visit)
    ask(app, "People", who_is_here(visit), choices)


def _offer_to_put_aside(app: BaseApp, visit: Visit) -> None:
    choices: Choices = {"Keep playing": lambda: None, "Put it aside": visit.put_aside}
    ask(app, "Put the game aside?", [ABOUT_PUTTING_ASIDE], choices)
