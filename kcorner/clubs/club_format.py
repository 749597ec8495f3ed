"""A club as JSON. No error quotes a code, since errors are shown.

Format 1 had a code for each seat of a table with no name. It is read by way of `_from_format_1`.
Format 2 had nothing about the page.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from kcorner.clubs.addresses import checked_address, checked_url
from kcorner.clubs.club import WATCH, Club, Member
from kcorner.clubs.codes import CODE_LENGTH, normalised
from kcorner.clubs.folder import damaged, is_path, parse_json
from kcorner.clubs.names import checked_name, name_key
from kcorner.clubs.plan import Plan
from kcorner.core.errors import GameError, Unreadable
from kcorner.core.options import read_rules
from kcorner.core.record import Player
from kcorner.core.text import quote
from kcorner.core.values import read_number, read_word
from kcorner.games.catalog import find_game
from kcorner.storage.rulesets import RuleSet
from kcorner.storage.saves import BadFile
from kcorner.storage.saves.formats import NewerFormat
from kcorner.storage.settings.values import READERS

FORMAT = 3
_COUNTS = range(10**9)
_IDS = range(1, 10**9)
_PORTS = range(65_536)
_Json = Mapping[str, object]
_Value = TypeVar("_Value")


def dumps(club: Club) -> bytes:
    """Return the contents of a club's file."""
    plan = club.plan
    data = {
        "format": FORMAT,
        "name": club.name,
        "members": [vars(member) for member in club.roll],
        "organiser": club.organiser,
        "watch": club.watch_code,
        "listen": club.listen,
        "port": club.port,
        "address": club.address,
        "web": club.has_page,
        "web_port": club.web_port,
        "url": club.url,
        "hints": club.hints,
        "answer_time": club.chosen_answer_time,
        "turn_time": club.turn_time,
        "next": {
            **_rules_json(plan.rules),
            "bots": [{"name": bot.name, "level": bot.level} for bot in plan.bots],
            "seats": {member: seat + 1 for member, seat in plan.last_seats.items()},
        },
        "rule_sets": [_rules_json(rules) for rules in club.rule_sets],
        "put_aside": club.put_aside,
        "games": club.games,
    }
    return json.dumps(data, indent=1).encode()


def _rules_json(rules: RuleSet) -> _Json:
    return {"name": rules.name, "game": rules.game.KEY, "rules": rules.given}


def loads(file: Path, contents: bytes) -> Club:
    """Return the club in a file's contents. Raises BadFile."""
    data: _Json = parse_json(file, contents)
    try:
        file_format = read_number(data.get("format"), "format", _IDS)
        if file_format > FORMAT:
            raise BadFile(file, str(NewerFormat(file_format)), trouble="newer")
        if file_format == 1:
            data = _from_format_1(data)
        elif file_format == 2:
            data = {**data, "web": True, "web_port": None, "url": ""}
        return _read_club(file, data)
    except GameError as error:
        raise damaged(file, str(error)) from None


def _from_format_1(data: _Json) -> _Json:
    """Make a member of each seat, with its number from 1 as their id. The games have the names."""
    blank: dict[str, object] = json.loads(dumps(Club()))
    members = []
    for key, code in _value(data, "codes", dict, "a table of seats and their codes").items():
        if key == str(WATCH):
            blank["watch"] = code
        elif re.fullmatch("[0-9]{1,3}", key):
            members.append({"id": int(key) + 1, "name": "", "code": code})
        else:
            raise Unreadable("each code must be under a seat's number")
    return {
        **blank,
        "members": members,
        "listen": _text(data, "address"),
        "port": data.get("port"),
        "hints": data.get("hints"),
        "answer_time": read_number(data.get("answer_time"), "answer_time", _COUNTS) or None,
        "games": data.get("games"),
    }


def _read_club(file: Path, data: _Json) -> Club:
    club = Club(
        file,
        name=_name(data),
        roll=tuple(_each(data, "members", _read_member)),
        organiser=_number_or_null(data, "organiser", _IDS),
        watch_code=_checked_code(data.get("watch")),
        listen=_text(data, "listen"),
        port=read_number(data.get("port"), "port", _PORTS),
        address=checked_address(_text(data, "address")),
        has_page=_value(data, "web", bool, "true or false"),
        web_port=_number_or_null(data, "web_port", _PORTS),
        url=checked_url(_text(data, "url")),
        hints=_value(data, "hints", bool, "true or false"),
        chosen_answer_time=_number_or_null(data, "answer_time", _COUNTS),
        turn_time=read_number(data.get("turn_time"), "turn_time", _COUNTS),
        games=_paths(data, "games"),
        put_aside=_paths(data, "put_aside"),
        plan=_read_plan(_value(data, "next", dict, "a table")),
        rule_sets=tuple(_each(data, "rule_sets", _read_rule_set)),
    )
    members = club.members
    _refuse_repeats("id", [member.id for member in club.roll])
    _refuse_repeats("name", [name_key(member.name) for member in members if member.name])
    _refuse_repeats("code", map(normalised, [club.watch_code, *(each.code for each in members)]))
    if club.organiser not in (None, *(member.id for member in club.roll)):
        raise Unreadable("organiser must be a member's id, or null")
    return club


def _read_member(data: _Json) -> Member:
    member_id = read_number(data.get("id"), "id", _IDS)
    code = data.get("code")
    settings = {}
    for key, given in _optional_table(data, "settings").items():
        if key not in READERS:
            raise Unreadable(f"there is no setting {quote(key)}")
        settings[key] = READERS[key](given, key)
    return Member(
        member_id,
        name=_name(data),
        code="" if code == "" else _checked_code(code),
        successor=_number_or_null(data, "successor", range(member_id + 1, _IDS.stop)),
        settings=settings,
        memo=_optional_table(data, "memo"),
    )


def _read_rule_set(data: _Json) -> RuleSet:
    game = find_game(data.get("game"))
    given = _value(data, "rules", dict, "a table")
    return RuleSet(_text(data, "name"), game, *read_rules(game.PRESETS, game.OPTIONS, given))


def _read_plan(data: _Json) -> Plan:
    rules = _read_rule_set(data)

    def read_bot(bot: _Json) -> Player:
        level = read_word(bot.get("level"), "level", rules.game.BOT_LEVELS)
        return Player(_text(bot, "name"), level)

    last_seats = {
        read_number(member, "a member's id", _IDS): read_number(seat, "a seat", _IDS) - 1
        for member, seat in _optional_table(data, "seats").items()
    }
    plan = Plan(rules, tuple(_each(data, "bots", read_bot)), last_seats)
    if len(plan.bots) not in plan.sizes:
        raise Unreadable(f"bots must list {plan.sizes[0]} to {plan.sizes[-1]} seats")
    return plan


def _value(data: _Json, key: str, kind: type[_Value], wanted: str) -> _Value:
    """Return a key's value if it is of that type. `wanted` describes the type, for the error."""
    value = data.get(key)
    if not isinstance(value, kind):
        raise Unreadable(f"{key} must be {wanted}")
    return value


def _text(data: _Json, key: str) -> str:
    return _value(data, key, str, "text")


def _name(data: _Json) -> str:
    name = _text(data, "name")
    return checked_name(name) if name else ""


def _optional_table(data: _Json, key: str) -> _Json:
    return _value(data, key, dict, "a table") if key in data else {}


def _number_or_null(data: _Json, key: str, allowed: range) -> int | None:
    given = data.get(key)
    return None if given is None else read_number(given, key, allowed, other="null")


def _paths(data: _Json, key: str) -> tuple[str, ...]:
    listed = _value(data, key, list, "a list of paths")
    if not all(map(is_path, listed)):
        raise Unreadable(f"{key} must be a list of paths")
    return tuple(listed)


def _each(data: _Json, key: str, read: Callable[[_Json], _Value]) -> list[_Value]:
    """Read each table in a list. An error says which of them is at fault."""
    values = []
    for number, table in enumerate(_value(data, key, list, "a list"), 1):
        try:
            if not isinstance(table, dict):
                raise Unreadable("it must be a table")
            values.append(read(table))
        except GameError as error:
            raise Unreadable(f"in number {number} of {key}, {error}") from None
    return values


def _checked_code(code: object) -> str:
    is_plain = isinstance(code, str) and re.fullmatch("[A-Za-z0-9][A-Za-z0-9-]*", code)
    if not is_plain or len(normalised(str(code))) < CODE_LENGTH:
        raise Unreadable(f"each code must have {CODE_LENGTH} letters and digits")
    return str(code)


def _refuse_repeats(what: str, values: Iterable[object]) -> None:
    listed = list(values)
    if len(set(listed)) < len(listed):
        raise Unreadable(f"two members have the same {what}")
