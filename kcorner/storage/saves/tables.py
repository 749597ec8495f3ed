"""From the tables of a game file to a Record, by replaying every move through the rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import islice

from kcorner.core.errors import GameError, Illegal, Unreadable
from kcorner.core.game import Game, Move, Standing
from kcorner.core.record import HUMAN, Hand, Player, Record
from kcorner.core.spelling import likely_meant
from kcorner.core.text import listing, normalise_width, quote
from kcorner.core.values import quote_move, read_flag, read_number, read_word
from kcorner.games.catalog import find_game
from kcorner.games.rule_names import with_rule_hint
from kcorner.storage.saves.errors import Damage
from kcorner.storage.saves.formats import (
    FORMAT,
    GIVEN_UP_BY,
    STAND_IN_MOVES,
    AddedKeys,
    NewerFormat,
    added_keys,
    check_format,
)
from kcorner.storage.saves.stand_ins import mark_runs, read_runs
from kcorner.storage.saves.writing import MOVE_LIMIT
from kcorner.storage.tomlfile import Table, plain_key

TOP_KEYS = ("format", "game", "started", "practice", "rules", "opening", "players", "hands")
PLAYER_KEYS = ("name", "level")
OPENING_KEYS = ("totals", "wins", "played", "last_dealer")
SHOULD_BE_MOVES = "holds moves, and should be moves"

_COUNTS = range(10**9)
_TOTALS = range(-(10**15), 10**15)
# These limits keep even a huge file quick to open.
_MOST_PLAYERS = 100
_MOST_LISTS_CHECKED = 100
_MOST_STRINGS_CHECKED = 20
_LONGEST_STRING_CHECKED = 200


def split_keys(table: Mapping[str, object], keys: Sequence[str]) -> tuple[Table, Table]:
    """Return the values of `keys`, whatever their letter case, and then the rest of the table."""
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


def _misspelling(spellings: Sequence[str], missing_keys: Sequence[str]) -> str | None:
    """Return a clause on the first unknown key that looks like one of the missing, if any does."""
    if not spellings:
        return None
    from kcorner.storage.tomlfile.unknown_keys import MOST_SPELLINGS

    for spelling in spellings[:MOST_SPELLINGS]:
        if meant := likely_meant(spelling, missing_keys):
            return f"{quote(spelling)} looks like a misspelling of {meant}"
    return None


def _with_misspelling(error: GameError, known: Table, extras: Table, keys: Sequence[str]) -> str:
    """Return an error's message, with any unknown key that looks like a missing key in it."""
    message = str(error)
    missing = [key for key in keys if key not in known and re.search(rf"\b{key}\b", message)]
    hint = _misspelling(list(extras), missing)
    return f"{message}; {hint}" if hint else message


def _optional_list(known: Table, extras: Table, key: str) -> list[object]:
    """Return a list that may be left out, as the moves may. Raises Unreadable.

    A misspelt key is refused, since taking the list for empty would hide what it holds.
    """
    if key not in known:
        other_lists = [spelling for spelling, value in extras.items() if isinstance(value, list)]
        if hint := _misspelling(other_lists[:_MOST_LISTS_CHECKED], [key]):
            raise Unreadable(hint)
        return []
    value = known[key]
    if not isinstance(value, list):
        raise Unreadable(f"{key} must be a list")
    return value


def _require_table(value: object, what: str) -> Table:
    if value is None:
        raise Unreadable(f"{what} is missing")
    if not isinstance(value, dict):
        raise Unreadable(f"{what} must be a table")
    return value


def _read_player(game: Game, given: object, seat: int) -> Player:
    known: Table = {}
    extras: Table = {}
    try:
        known, extras = split_keys(_require_table(given, "[[players]]"), PLAYER_KEYS)
        name = known.get("name")
        if name is None:
            raise Unreadable("name is missing")
        if type(name) not in (str, int):
            raise Unreadable("name must be in quotes")
        level = read_word(known.get("level"), "level", (HUMAN, *game.BOT_LEVELS))
    except GameError as error:
        fault = _with_misspelling(error, known, extras, PLAYER_KEYS)
        raise Unreadable(f"player {seat + 1}: {fault}") from None
    return Player(str(name), level, extras)


def _read_opening(given: object, seats: int) -> Standing:
    """Read the [opening] table, which is the score before the file's first hand."""
    known, extras = split_keys(_require_table(given, "[opening]"), OPENING_KEYS)
    if extras:
        unknown = quote(next(iter(extras)))
        raise Unreadable(f"[opening] has no key {unknown}; its keys are {listing(OPENING_KEYS)}")

    def by_seat(key: str, allowed: range) -> tuple[int, ...]:
        values = known.get(key, [0] * seats)
        if not isinstance(values, list) or len(values) != seats:
            raise Unreadable(f"opening.{key} must be a list with a number for each seat")
        return tuple(read_number(value, f"opening.{key}", allowed) for value in values)

    dealer = None
    if "last_dealer" in known:
        dealer = read_number(known["last_dealer"], "opening.last_dealer", range(1, seats + 1)) - 1
    played = read_number(known.get("played", 0), "opening.played", _COUNTS)
    return Standing(by_seat("totals", _TOTALS), by_seat("wins", _COUNTS), played, dealer)


def _read_time(given: object) -> str:
    """Return a date or time in ISO 8601, with or without its quotes, or "" for anything else."""
    if isinstance(given, date):
        return given.isoformat()
    if not isinstance(given, str):
        return ""
    try:
        datetime.fromisoformat(given)
    except ValueError:
        return ""
    return given


def keys_added_in(document: Table) -> AddedKeys:
    """Return the keys that a file's format adds. Raises Unreadable if it has no known format."""
    if not document:
        raise Unreadable("this is not a kcorner game: it is empty")
    known, _ = split_keys(document, ["format"])
    if "format" not in known:
        raise Unreadable(f"this is not a kcorner game: format = {FORMAT} is missing")
    return added_keys(check_format(known["format"]))


def _read_rules_and_players(known: Table) -> Record:
    """Return a session that has only its game, rules and players."""
    game = find_game(known.get("game"))
    rules = _require_table(known.get("rules"), "[rules]")
    player_tables = known.get("players")
    if not isinstance(player_tables, list):
        raise Unreadable("each seat needs a [[players]] table, with a name and a level")
    if len(player_tables) > _MOST_PLAYERS:
        raise Unreadable(f"no game is for {len(player_tables):,} players")
    players = [_read_player(game, given, seat) for seat, given in enumerate(player_tables)]
    if "hands" in game.OPTIONS and type(known.get("hands")) is int:
        raise Unreadable("the number of hands belongs under [rules]")
    try:
        return Record.new(game, rules, players)
    except GameError as error:
        raise Unreadable(f"[rules]: {with_rule_hint(error, game)}") from None


def _read_head(known: Table, extras: Table) -> Record:
    """Return the session before its first hand, from the top-level keys. Raises GameError."""
    try:
        record = _read_rules_and_players(known)
    except GameError as error:
        raise Unreadable(_with_misspelling(error, known, extras, TOP_KEYS)) from None
    if "opening" in known:
        record = replace(record, opening=_read_opening(known["opening"], len(record.players)))
    started = _read_time(known.get("started"))
    if "started" in known and not started:
        extras["started"] = known["started"]  # It is kept as typed, with a warning.
    practice = read_flag(known.get("practice", False), "practice")
    return replace(record, started=started, practice=practice, extras=extras)


def _check_move_count(hand_tables: list[object]) -> None:
    """Raise Unreadable, before any move is replayed, if there are too many."""
    moves = 0
    for table in hand_tables:
        if not isinstance(table, dict):
            continue
        for key, value in table.items():
            if isinstance(value, list) and plain_key(key) == "moves":
                moves += len(value)
    if moves > MOVE_LIMIT:
        raise Unreadable(f"it has too many moves: the limit is {MOVE_LIMIT:,}")


def _replay(head: Record, hand: Hand, texts: list[object]) -> tuple[Hand, str | None]:
    """Return the hand after as many of the moves as are good, and the fault of the next, if any."""
    read_move = head.read_move
    apply = hand.game.apply
    moves: list[Move] = []
    state = hand.state
    fault = None
    for text in texts:
        try:
            if not isinstance(text, str):
                raise Unreadable('a move is text in quotes, such as "p1 end"')
            move = read_move(normalise_width(text))
            state = apply(state, move)
        except GameError as error:
            fault = f"move {len(moves) + 1} ({quote_move(text)}): {error}"
            break
        moves.append(move)
    return replace(hand, moves=tuple(moves), state=state), fault


def _phrases_in(value: object) -> Iterator[str]:
    """Yield the parts of each string in a value, however deep, that could each be one move."""
    if isinstance(value, str):
        yield from re.split(r"[\n,;]", value[:_LONGEST_STRING_CHECKED])
    elif isinstance(value, dict):
        yield from _phrases_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _phrases_in(item)


def holds_moves(record: Record, value: object) -> bool:
    """Return whether any of the first strings in an unknown key's value reads as a move."""
    for phrase in islice(_phrases_in(value), _MOST_STRINGS_CHECKED):
        try:
            record.read_move(normalise_width(phrase))
        except GameError:
            continue
        return True
    return False


def _hint_at_unread_moves(head: Record, hand: Hand) -> str:
    """Return a clause that names the unknown key which holds a hand's moves, or else ""."""
    for key, value in hand.extras.items():
        if holds_moves(head, value):
            return f"; {quote(key)} in {hand.game.HAND} {hand.number} {SHOULD_BE_MOVES}"
    return ""


def _read_hand(
    head: Record, previous: Hand | None, table: object, added: AddedKeys
) -> tuple[Hand, str | None]:
    """Return a [[hands]] table's hand as far as it is good, and the fault that follows, if any.

    Raises Unreadable if none of it is good.
    """
    game = head.game
    keys = (*game.DEAL_KEYS, "moves", *added.hand)
    # Only the last hand bears on the next, and carrying them all along would be quadratic.
    so_far = replace(head, hands=(previous,)) if previous else head
    known: Table = {}
    extras: Table = {}
    try:
        known, extras = split_keys(_require_table(table, "[[hands]]"), keys)
        runs = read_runs(known.get(STAND_IN_MOVES, ""))
        move_texts = _optional_list(known, extras, "moves")
        dealt = so_far.deal(game.read_deal(known), extras)
    except GameError as error:
        reason = _with_misspelling(error, known, extras, game.DEAL_KEYS)
        if previous and previous.result is None:
            reason += _hint_at_unread_moves(head, previous)
        raise Unreadable(reason) from None
    hand, bad_move = _replay(head, dealt.hands[-1], move_texts)
    if not runs:
        return hand, bad_move
    hand, bad_run = mark_runs(hand, runs, head.humans)
    return hand, bad_move or bad_run


def _given_up(record: Record, given: object) -> Record:
    """Return the session as given up by the seat that `given` names. Raises Damage."""
    try:
        seat = read_number(given, GIVEN_UP_BY, range(1, len(record.players) + 1)) - 1
        return record.give_up(seat)
    except GameError as error:
        reason = f"{GIVEN_UP_BY}: {error}" if isinstance(error, Illegal) else str(error)
        raise Damage(reason, record if record.hands else None) from None


def read_record(document: Table) -> Record:
    """Return the session in a game file's values. Raises Damage, with any part that is good."""
    try:
        added = keys_added_in(document)
        known, extras = split_keys(document, (*TOP_KEYS, *added.top))
        head = _read_head(known, extras)
        hand_tables = _optional_list(known, extras, "hands")
        _check_move_count(hand_tables)
    except NewerFormat as error:
        raise Damage(str(error), trouble="newer") from None
    except GameError as error:
        raise Damage(str(error)) from None
    hands: list[Hand] = []

    def so_far() -> Record:
        record = replace(head, hands=tuple(hands))
        return _given_up(record, known[GIVEN_UP_BY]) if GIVEN_UP_BY in known else record

    def damage(reason: str) -> Damage:
        return Damage(reason, so_far() if hands else None)

    for number, table in enumerate(hand_tables, head.opening.played + 1):
        previous = hands[-1] if hands else None
        try:
            hand, fault = _read_hand(head, previous, table, added)
        except Unreadable as error:
            raise damage(f"{head.game.HAND} {number}: {error}") from None
        hands.append(hand)
        if fault:
            raise damage(f"{head.game.HAND} {number}, {fault}")
    return so_far()
