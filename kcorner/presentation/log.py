"""The log's lines, folded so that a turn is one entry and a run of passes is another."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from kcorner.core.game import Line
from kcorner.core.text import listing
from kcorner.live.seat import Remark
from kcorner.presentation.wording import mid_sentence


class Entry(NamedTuple):
    """One sentence of the log as it is shown, which may stand for several lines."""

    last_line: int  # The index of the last line that it stands for.
    text: str


def _split_verb(clause: str) -> tuple[str, str]:
    """Return a clause's verb, such as "plays" or "lays off", and the rest of it."""
    words = clause.split(" ")
    verb_length = 2 if words[1:2] == ["off"] else 1
    return " ".join(words[:verb_length]), " ".join(words[verb_length:])


@lru_cache(maxsize=256)  # Every screen at a table folds the same turns, after every move.
def _describe_turn(lines: Sequence[Line]) -> str:
    """Return one seat's moves as a sentence. Moves in a row that share a verb say it once."""
    if len(lines) == 1:
        return lines[0].text
    clauses = [_split_verb(line.clause) for line in lines if line.clause]
    phrases = []
    has_inner_list = False
    for verb, same_verb in groupby(clauses, itemgetter(0)):
        objects = [rest for _, rest in same_verb]
        has_inner_list = has_inner_list or len(objects) > 1
        phrases.append(f"{verb} {listing(objects)}".rstrip())
    if has_inner_list and len(phrases) > 1:  # A comma tells the outer "and" from an inner one.
        moves = f"{', '.join(phrases[:-1])}, and {phrases[-1]}"
    else:
        moves = listing(phrases)
    stop = "!" if any(line.text.endswith("!") for line in lines) else "."
    return f"{lines[0].subject} {moves}{stop}"


def _describe_passes(lines: Sequence[Line]) -> str:
    """Return a sentence that names who passed, or counts the passes if anybody passed twice."""
    if len({line.seat for line in lines}) < len(lines):
        return f"{len(lines)} passes in a row."
    first, *others = lines
    names = [first.subject, *(mid_sentence(line.subject) for line in others)]
    return f"{listing(names)} {first.plural_clause}."


def newest_first(lines: Sequence[Line]) -> Iterator[Entry]:
    """Yield the log's entries from the end. It is lazy, since a pane mostly wants only a few."""

    def turn_key(index: int) -> tuple[str, object]:
        """Return a key that is equal for neighbouring lines of one seat's turn."""
        line = lines[index]
        return ("seat", line.seat) if line.subject else ("alone", index)

    def pass_key(turn: list[int]) -> tuple[str, object]:
        """Return a key that is equal for neighbouring turns that are only a pass."""
        plural_clause = lines[turn[0]].plural_clause
        return ("chorus", plural_clause) if plural_clause and len(turn) == 1 else ("alone", turn[0])

    backwards = reversed(range(len(lines)))
    turns = (list(indices) for _, indices in groupby(backwards, turn_key))
    for _, group in groupby(turns, pass_key):
        folded_turns = list(group)
        last_line = folded_turns[0][0]
        first_line = folded_turns[-1][-1]
        describe = _describe_passes if len(folded_turns) > 1 else _describe_turn
        yield Entry(last_line, describe(tuple(lines[first_line : last_line + 1])))


def with_remarks(lines: Sequence[Line], remarks: Sequence[Remark]) -> list[Line]:
    """Return the log's lines with the players' chat inserted where it was said."""
    merged = list(lines)
    for remark in reversed(remarks):
        merged.insert(min(remark.after, len(lines)), Line(None, remark.text))
    return merged


def first_new_line(lines: Sequence[Line], viewer: int | None) -> int:
    """Return the index of the line after the viewer's own last. The newest line is always new."""
    newest = len(lines) - 1
    if viewer is None:
        return newest
    own = [index for index, line in enumerate(lines) if line.seat == viewer]
    return min(max(own, default=-1) + 1, newest)
