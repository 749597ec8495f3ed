"""Who is at a club, what the lobby is waiting for, and what a member can do about it."""

from collections.abc import Callable
from functools import partial

from kcorner.clubs.roster import Person
from kcorner.clubs.visit import Visit
from kcorner.core.text import as_sentence, count, listing

ABOUT_PUTTING_ASIDE = (
    "Everybody goes back to the lobby, where it can be taken up again at the same move."
)
_MOST_NAMED = 2

Choices = dict[str, Callable[[], object]]
"""What can be done, by its label."""


def lobby_status(visit: Visit) -> str:
    """Return what the lobby is waiting for, or "" if the visitor can do something about it."""
    if seconds := visit.seconds_to_deal:
        return f"Everybody is ready. Dealing in {seconds} s."
    if visit.fault:
        return as_sentence(visit.fault)
    event = "everybody is ready" if visit.headless else "the host deals"
    if visit.member is None:
        return f"You are watching. It starts when {event}."
    if visit.sits_out:
        return f"You are sitting this game out. It starts when {event}."
    if not visit.is_ready or (visit.may_choose and visit.awaited):
        return ""
    return f"You are ready. It starts when {event}."


def state_of(person: Person) -> str:
    return f"{person.level} bot" if person.state == "bot" else person.state


def ways_to_go_on(visit: Visit) -> Choices:
    """Return what the visitor can do about those who hold a game up, and about their own seat."""
    if not (visit.in_play and visit.is_member):
        return {}
    return _stand_in_choices(visit) | _seat_choices(visit)


def who_is_here(visit: Visit) -> list[str]:
    """Return a line for each state that anybody is in, such as "Away: Ben and Cy."."""
    groups: dict[str, list[str]] = {}
    for person in visit.people:
        if person.member is None:
            groups.setdefault("bots", []).append(f"{person.name} ({person.level})")
        elif person.is_at_table:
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


def _stand_in_choices(visit: Visit) -> Choices:
    def set_stand_ins(people: list[Person], wanted: bool) -> None:
        for person in people:
            assert person.member is not None
            visit.set_stand_in(person.member, wanted)

    choices: Choices = {}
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


def _seat_choices(visit: Visit) -> Choices:
    """Return the choice of a member who wasn't dealt in: whether to take a bot's seat."""
    me = next((person for person in visit.members if person.member == visit.member), None)
    has_bots = any(person.member is None for person in visit.people)
    if me is None or me.member is None or me.seat is not None or not has_bots:
        return {}
    label = "Take a bot's seat at the next deal" if me.sits_out else "Only watch this game"
    return {label: partial(visit.set_sitting_out, me.member, not me.sits_out)}
