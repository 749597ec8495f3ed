"""Who is at the table: the lobby's list, and during play the box with the ways to go on."""

from collections.abc import Callable
from functools import partial

from kcorner.clubs.roster import Person
from kcorner.clubs.visit import Visit
from kcorner.core.text import count, listing
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad, prose
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.dialogs import ask

_STATE_WIDTH = 13
_WIDEST_NAME = 30
_MOST_NAMED = 2
_Choices = dict[str, Callable[[], object]]


def people_rows(look: Look, visit: Visit, width: int) -> list[Row]:
    """Return a row for each seat and each other member who is here, and then sum up the rest."""
    name_width = min(_WIDEST_NAME, width - _STATE_WIDTH - len("1 ") - 1)
    rows: list[Row] = []
    absent = []
    for person in visit.people:
        if person.seat is None and not person.is_here:
            absent.append(person.name)
            continue
        is_own = person.member is not None and person.member == visit.member
        name_ink = look.accent if is_own else look.text
        state_ink = look.good if person.state == "ready" else look.muted
        seat = " " if person.seat is None else person.seat + 1
        name = pad(person.name, name_width)
        state = f"{person.level} bot" if person.state == "bot" else person.state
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
    choices: _Choices = {"Back to the table": lambda: None}
    if visit.in_play and visit.is_member:
        choices |= _stand_in_choices(visit) | _seat_choices(visit)
    if visit.in_play and open_lobby:
        choices["Invitations and options"] = open_lobby
    if visit.is_member:
        choices["Standings"] = partial(show_standings, app, visit)
    if visit.in_play and visit.may_choose:
        choices["Put the game aside…"] = partial(_offer_to_put_aside, app, visit)
    ask(app, "People", _summary(visit), choices)


def _summary(visit: Visit) -> list[str]:
    """Return a line for each state that anybody is in, such as "Away: Ben and Cy."."""
    groups: dict[str, list[str]] = {}
    for person in visit.people:
        if person.member is None:
            groups.setdefault("bots", []).append(f"{person.name} ({person.level})")
        elif person.seat is not None or person.is_here:
            groups.setdefault(person.state, []).append(person.name)
    if visit.watchers:
        groups.setdefault("watching", []).append(count(visit.watchers, "guest"))
    titles = {"bot plays": "A bot plays for"}
    return [
        f"{titles.get(key, key.capitalize())}: {listing(names)}." for key, names in groups.items()
    ]


def few_names(names: list[str]) -> str:
    """Return the names, or how many there are if they would make a line too long."""
    return listing(names) if len(names) <= _MOST_NAMED else count(len(names), "player")


def _stand_in_choices(visit: Visit) -> _Choices:
    def set_stand_ins(people: list[Person], wanted: bool) -> None:
        for person in people:
            assert person.member is not None
            visit.set_stand_in(person.member, wanted)

    choices: _Choices = {}
    seated = [person for person in visit.members if person.seat is not None]
    if away := [person for person in seated if person.state in ("away", "invited")]:
        label = f"Let a bot stand in for {few_names([person.name for person in away])}"
        choices[label] = partial(set_stand_ins, away, True)
    idlers = visit.idlers
    if idlers is None:
        choices["Warn whoever hasn't answered; then a bot stands in"] = visit.warn_idlers
    elif idlers:
        choices[f"Warn {few_names(idlers)}; then a bot stands in"] = visit.warn_idlers
    if played_for := [person for person in seated if person.state == "bot plays"]:
        label = f"Stop the bot, and wait for {few_names([person.name for person in played_for])}"
        choices[label] = partial(set_stand_ins, played_for, False)
    return choices


def _seat_choices(visit: Visit) -> _Choices:
    """Return the choice of a member who wasn't dealt in: whether to take a bot's seat."""
    me = next((person for person in visit.members if person.member == visit.member), None)
    has_bots = any(person.member is None for person in visit.people)
    if me is None or me.member is None or me.seat is not None or not has_bots:
        return {}
    label = "Take a bot's seat at the next deal" if me.sits_out else "Only watch this game"
    return {label: partial(visit.set_sitting_out, me.member, not me.sits_out)}


def _offer_to_put_aside(app: BaseApp, visit: Visit) -> None:
    lines = ["Everybody goes back to the lobby, where it can be taken up again at the same move."]
    choices: _Choices = {"Keep playing": lambda: None, "Put it aside": visit.put_aside}
    ask(app, "Put the game aside?", lines, choices)
