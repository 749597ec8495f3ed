"""From the tables of a game file to a Record, by replaying every move through the rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from kcorner.core.errors import GameError, Unreadable
from kcorner.core.game import Game, Move, Standing
from kcorner.core.record import HUMAN, Hand, Player, Record, levels_for
from kcorner.core.text import listing, narrow, quote
from kcorner.core.values import quote_move, read_flag, read_number, read_word
from kcorner.games.catalog import find_game
from kcorner.storage.saves.errors import Damage
from kcorner.storage.saves.formats import FORMAT, NewerFormat, check_format
from kcorner.storage.saves.stray_moves import SHOULD_BE_MOVES, holds_moves
from kcorner.storage.saves.writing import MOVE_LIMIT
from kcorner.storage.tomlfile import Table, plain_key

TOP_KEYS = ("format", "game", "started", "practice", "rules", "opening", "players", "hands")
PLAYER_KEYS = ("name", "level")
OPENING_KEYS = ("totals", "wins", "played", "last_dealer")
_MOST_PLAYERS = 100
_MOST_LOOKALIKES = 100
_COUNTS = range(10**9)
_TOTALS = range(-(10**15), 10**15)


def split_keys(table: Mapping[str, Any], keys: Sequence[str]) -> tuple[Table, Table]:
    """The values of `keys`, whatever their letter case, and then all the others."""
    known: Table = {}
    extras: Table = {}
    for spelling, value in table.items():
        key = plain_key(spelling)
        if key in known:
            raise Unreadable(f"{key} is given twice")
        if key in keys:
            known[key] = value
        else:
            extras[spelling] = value
    return known, extras


def _with_lookalike(error: GameError, known: Table, extras: Table, keys: Sequence[str]) -> str:
    """The fault, and the unknown key that may be the one it misses."""
    from kcorner.storage.tomlfile.unknown_keys import MOST_SPELLINGS, likely_meant

    absent = [key for key in keys if key not in known and re.search(rf"\b{key}\b", str(error))]
    for spelling in list(extras)[:MOST_SPELLINGS]:
        if meant := likely_meant(spelling, absent):
            return f"{error}; {quote(spelling)} looks like a misspelling of {meant}"
    return str(error)


def _optional_list(known: Table, extras: Table, key: str) -> list[Any]:
    """A list that may be left out. Taking a misspelt one for absent would hide what it holds."""
    if key not in known:
        lists = [spelling for spelling, other in extras.items() if isinstance(other, list)]
        for spelling in lists[:_MOST_LOOKALIKES]:
            from kcorner.storage.tomlfile.unknown_keys import likely_meant

            if likely_meant(spelling, [key]):
                raise Unreadable(f"{quote(spelling)} looks like a misspelling of {key}")
    value = known.get(key, [])
    if not isinstance(value, list):
        raise Unreadable(f"{key} must be a list")
    return value


def _table(value: object, what: str) -> Table:
    if not isinstance(value, dict):
        raise Unreadable(f"{what} is missing" if value is None else f"{what} must be a table")
    return value


def _read_player(game: Game, given: object, seat: int) -> Player:
    known: Table = {}
    extras: Table = {}
    try:
        known, extras = split_keys(_table(given, "[[players]]"), PLAYER_KEYS)
        name = known.get("name")
        if not isinstance(name, str) and type(name) is not int:
            raise Unreadable("name is missing" if name is None else "name must be in quotes")
        level = read_word(known.get("level"), "level", (HUMAN, *levels_for(game)))
    except GameError as error:
        fault = _with_lookalike(error, known, extras, PLAYER_KEYS)
        raise Unreadable(f"player {seat + 1}: {fault}") from None
    return Player(str(name), level, extras)


def _read_opening(given: object, seats: int) -> Standing:
    known, extras = split_keys(_table(given, "[opening]"), OPENING_KEYS)
    if extras:
        unknown = quote(next(iter(extras)))
        raise Unreadable(f"[opening] has no key {unknown}; its keys are {listing(OPENING_KEYS)}")

    def by_seat(key: str, allowed: range) -> tuple[int, ...]:
        values = known.get(key, [0] * seats)
        if not isinstance(values, list) or len(values) != seats:
            raise Unreadable(f"opening.{key} must be a list with a number for each seat")
        return tuple(read_number(value, f"opening.{key}", allowed) for value in values)

    dealer = known.get("last_dealer")
    if dealer is not None:
        dealer = read_number(dealer, "opening.last_dealer", range(1, seats + 1)) - 1
    played = read_number(known.get("played", 0), "opening.played", _COUNTS)
    return Standing(by_seat("totals", _TOTALS), by_seat("wins", _COUNTS), played, dealer)


def _read_time(given: object) -> str | None:
    if isinstance(given, date):
        return given.isoformat()
    try:
        return given if isinstance(given, str) and datetime.fromisoformat(given) else None
    except ValueError:
        return None


def _check_format(document: Table) -> None:
    given = split_keys(document, ("format",))[0].get("format")
    if given is None:
        found = f"format = {FORMAT} is missing" if document else "it is empty"
        raise Unreadable(f"this is not a kcorner game: {found}")
    check_format(given)


def _read_seating(known: Table) -> Record:
    """The game, its rules and who plays."""
    game = find_game(known.get("game"))
    rules = _table(known.get("rules"), "[rules]")
    seated = known.get("players")
    if not isinstance(seated, list):
        raise Unreadable("each seat needs a [[players]] table, with a name and a level")
    if len(seated) > _MOST_PLAYERS:
        raise Unreadable(f"no game is for {len(seated):,} players")
    players = [_read_player(game, given, seat) for seat, given in enumerate(seated)]
    if "hands" in game.OPTIONS and type(known.get("hands")) is int:
        raise Unreadable("the number of hands belongs under [rules]")
    try:
        return Record.new(game, rules, players)
    except GameError as error:
        raise Unreadable(f"[rules]: {error}") from None


def _read_head(document: Table) -> tuple[Record, list[Any]]:
    _check_format(document)
    known, extras = split_keys(document, TOP_KEYS)
    try:
        record = _read_seating(known)
    except GameError as error:
        raise Unreadable(_with_lookalike(error, known, extras, TOP_KEYS)) from None
    if "opening" in known:
        record = replace(record, opening=_read_opening(known["opening"], len(record.players)))
    started = _read_time(known.get("started", ""))
    if started is None and "started" in known:
        extras["started"] = known["started"]  # Somebody's own note, and no reason to refuse a game.
    practice = read_flag(known.get("practice", False), "practice")
    record = replace(record, started=started or "", practice=practice, extras=extras)
    return record, _optional_list(known, extras, "hands")


def _check_move_count(tables: list[Any]) -> None:
    moves = sum(
        len(value)
        for table in tables
        if isinstance(table, dict)
        for key, value in table.items()
        if isinstance(value, list) and plain_key(key) == "moves"
    )
    if moves > MOVE_LIMIT:
        raise Unreadable(f"it has too many moves: the limit is {MOVE_LIMIT:,}")


def _replay(hand: Hand, texts: list[Any]) -> tuple[Hand, str | None]:
    """The hand after as many of the moves as are good, and the fault of the next."""
    read = hand.game.read_move
    apply = hand.game.apply
    moves: list[Move] = []
    state = hand.state
    fault = None
    for text in texts:
        try:
            if not isinstance(text, str):
                raise Unreadable('a move is text in quotes, such as "p1 end"')
            move = read(narrow(text))
            state = apply(state, move)
        except GameError as error:
            fault = f"move {len(moves) + 1} ({quote_move(text)}): {error}"
            break
        moves.append(move)
    return replace(hand, moves=tuple(moves), state=state), fault


def _unread_moves(hand: Hand) -> str:
    """A clause that names the unknown key which holds the hand's moves, if there is one."""
    for key, value in hand.extras.items():
        if holds_moves(hand.game, value):
            return f"; {quote(key)} in {hand.game.HAND} {hand.number} {SHOULD_BE_MOVES}"
    return ""


def read_record(document: Table) -> Record:
    """Raises Damage."""
    try:
        head, tables = _read_head(document)
        _check_move_count(tables)
    except NewerFormat as error:
        raise Damage(str(error), trouble="newer") from None
    except GameError as error:
        raise Damage(str(error)) from None
    game = head.game
    keys = (*head.game.DEAL_KEYS, "moves")
    hands: list[Hand] = []

    def damage(place: str) -> Damage:
        good = replace(head, hands=tuple(hands)) if hands else None
        return Damage(f"{game.HAND} {place}", good)

    for number, table in enumerate(tables, head.opening.played + 1):
        known: Table = {}
        extras: Table = {}
        try:
            known, extras = split_keys(_table(table, "[[hands]]"), keys)
            texts = _optional_list(known, extras, "moves")
            # Only the last hand bears on the next, and carrying them all would be quadratic.
            dealt = replace(head, hands=tuple(hands[-1:])).deal(game.read_deal(known), extras)
        except GameError as error:
            reason = _with_lookalike(error, known, extras, game.DEAL_KEYS)
            if hands and hands[-1].result is None:
                reason += _unread_moves(hands[-1])
            raise damage(f"{number}: {reason}") from None
        hand, fault = _replay(dealt.hands[-1], texts)
        hands.append(hand)
        if fault:
            raise damage(f"{number}, {fault}")
    return replace(head, hands=tuple(hands))
