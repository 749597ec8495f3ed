"""Reading the bytes of a game file: its Record, its comments, or the good part of a damaged one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kcorner.core.record import Extras, Record, shown_name
from kcorner.storage.files import UnreadableFile
from kcorner.storage.saves.errors import Damage
from kcorner.storage.saves.tables import keys_added_in, read_record
from kcorner.storage.saves.warnings import warnings_about
from kcorner.storage.saves.writing import FINISHED, UNFINISHED
from kcorner.storage.tomlfile import Table, cap_warnings, decode, parse_document, parse_toml
from kcorner.storage.tomlfile.tokens import COMMENT, PLAIN_LIST, STRING

_SALVAGE_BUDGET = 12_000_000
"""Characters that may be parsed in looking for a sound beginning: the largest file, once."""

_OWN_COMMENTS = (FINISHED.strip().decode(), UNFINISHED.strip().decode())
_HAND_HEADER = r"^[ \t]*+\[\[[ \t]*+(?i:hands)[ \t]*+\]\]"
# Lists and strings are matched too, so that a # inside one isn't taken for a comment.
_COMMENT_OR_HEADER = (
    rf"(?P<comment>{COMMENT})|(?P<header>{_HAND_HEADER})|=[ \t]*+{PLAIN_LIST}|{STRING}"
)


def parse_game(data: bytes) -> Record | Damage:
    """Return the session in a file's bytes, with its warnings, or else what is wrong with them."""
    try:
        table, text = parse_document(data)
        record = read_record(table)
    except UnreadableFile as error:
        return _salvage(error)
    except Damage as damage:
        # The result is cached, and the old error's traceback would keep the whole file in memory.
        return Damage(str(damage), damage.good, damage.trouble)
    warnings = warnings_about(record, text, keys_added_in(table))
    return replace(record, warnings=cap_warnings(warnings))


def _endings(last_table: str, bad_line: str) -> Iterator[str]:
    """Yield ever shorter ways to end a broken text that may make it whole TOML.

    `last_table` runs from the last `[[` header to the start of `bad_line`.
    """
    whole_items, _, _ = bad_line.rpartition(",")
    yield last_table + bad_line + "\n]"  # The list of moves was never closed.
    yield last_table + whole_items + "\n]"  # It was cut off inside a move.
    yield last_table
    yield ""


def _sound_beginning(error: UnreadableFile) -> Table:
    """Return the values in the longest beginning of a broken text that can be made to parse."""
    from kcorner.storage.tomlfile.repair import line_start

    text = error.text
    budget = _SALVAGE_BUDGET

    def try_parsing(candidate: str) -> Table | None:
        nonlocal budget
        if len(candidate) > budget:
            return None
        budget -= len(candidate)
        try:
            return parse_toml(candidate)
        except UnreadableFile:
            return None

    if not error.line:  # The fault isn't one of syntax, but perhaps a byte that isn't text.
        whole = try_parsing(text)
        if whole is not None:
            return whole
    bad_line_start = line_start(text, error.line) if error.line else text.rfind("\n") + 1
    bad_line, _, _ = text[bad_line_start:].partition("\n")
    last_table_start = 0
    for header in re.compile(r"(?m)^[ \t]*+\[\[").finditer(text, 0, bad_line_start):
        last_table_start = header.start()
    for ending in _endings(text[last_table_start:bad_line_start], bad_line):
        if try_parsing(ending) is None:  # The ending alone is far quicker to try than the whole.
            continue
        table = try_parsing(text[:last_table_start] + ending)
        if table is not None:
            return table
    return {}


def _salvage(error: UnreadableFile) -> Damage:
    """Return the fault of a file that isn't TOML, with the session as far as it can be read."""
    good: Record | None
    try:
        good = read_record(_sound_beginning(error))
    except Damage as damage:
        if damage.trouble == "newer":  # A newer kcorner may write a newer TOML too.
            return Damage(str(damage), trouble="newer")
        good = damage.good
    if good is None or not good.hands:
        return Damage(str(error))
    last_hand = good.hands[-1]
    hand_name = f"{good.game.HAND} {last_hand.number}"
    if last_hand.moves:
        place = f"{hand_name}, move {len(last_hand.moves)}"
    else:
        place = f"the deal of {hand_name}"
    return Damage(f"{error}; it is good up to {place}", _without_garbled_text(good))


def _is_garbled(value: object) -> bool:
    """Return whether a value holds the character that stands for a byte which isn't text."""
    return "\N{REPLACEMENT CHARACTER}" in repr(value)


def _legible(extras: Extras) -> Extras:
    return {key: value for key, value in extras.items() if not _is_garbled((key, value))}


def _without_garbled_text(record: Record) -> Record:
    """Return the record without the names and unknown keys that couldn't be decoded.

    A recovered copy then has every move and no garbled text. The original file keeps the rest.
    """
    players = []
    for seat, player in enumerate(record.players):
        name = shown_name("", seat) if _is_garbled(player.name) else player.name
        players.append(player._replace(name=name, extras=_legible(player.extras)))
    hands = tuple(replace(hand, extras=_legible(hand.extras)) for hand in record.hands)
    return replace(record, players=tuple(players), hands=hands, extras=_legible(record.extras))


def _starts_a_line(text_before: str) -> bool:
    _, newline, indent = text_before.rpartition("\n")
    return bool(newline) and not indent.strip()


def comments_in(data: bytes, hands: int) -> dict[int, str]:
    """Return somebody's comments in a game of that many `hands`, so that saving can keep them.

    Each value is whole lines. Its key is the number of the hand that they are in or just above,
    counting from 1, or 0 for the part of the file before the first hand.
    """
    own_comments = 1 if data.endswith((FINISHED, UNFINISHED)) else 0
    if data.count(b"#") == own_comments:
        return {}
    text = decode(data)
    comments: defaultdict[int, list[str]] = defaultdict(list)
    undecided: list[str] = []  # Lines of comment that belong to a new hand, if one comes next.
    hand = 0
    position = 0
    for token in re.finditer(_COMMENT_OR_HEADER, text, re.MULTILINE):
        gap = text[position : token.start()]
        position = token.end()
        comment = token["comment"]
        is_value = not comment and not token["header"]
        if is_value or gap.strip():
            comments[hand] += undecided
            undecided.clear()
        if token["header"]:
            hand = min(hand + 1, hands)
        elif comment and comment.rstrip() not in _OWN_COMMENTS:
            if _starts_a_line(gap):
                undecided.append(comment)
            else:
                comments[hand].append(comment)
    comments[hand] += undecided
    return {number: "\n".join(lines) + "\n" for number, lines in comments.items() if lines}
