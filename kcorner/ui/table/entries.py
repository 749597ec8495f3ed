"""The log's lines, folded so that a turn is one entry and a run of passes is another."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kcorner.game import Line
from kcorner.text import listing
from kcorner.ui.table.wording import mid_sentence


class Entry(NamedTuple):
    last: int  # The index of its last line.
    text: str


def _turn(lines: Sequence[Line]) -> str:
    """A verb is said once for all the deeds in a row that share it."""
    first = lines[0]
    if len(lines) == 1:
        return first.text
    parts, verb = [], [""]
    for clause in filter(None, (line.clause for line in lines)):
        words = clause.split(" ")
        own = words[: 2 if words[1:2] == ["off"] else 1]
        parts.append(" ".join(words[len(own) :]) if own == verb else clause)
        verb = own
    cheers = any(line.text.endswith("!") for line in lines)
    return f"{first.subject} {listing(parts)}{'!' if cheers else '.'}"


def _passes(lines: Sequence[Line]) -> str:
    seats = [line.seat for line in lines]
    if len(set(seats)) < len(seats):
        return f"{len(seats)} passes in a row."
    names = [lines[0].subject, *(mid_sentence(line.subject) for line in lines[1:])]
    return f"{listing(names)} {lines[0].chorus}."


def newest_first(lines: Sequence[Line]) -> Iterator[Entry]:
    """Lazily, since a pane mostly wants only the last few."""

    def turn_of(at: int) -> object:
        return (lines[at].seat,) if lines[at].subject else at

    def chorus_of(turn: list[int]) -> object:
        return (len(turn) == 1 and lines[turn[0]].chorus) or turn[0]

    turns = (list(turn) for _, turn in groupby(reversed(range(len(lines))), turn_of))
    for _, group in groupby(turns, chorus_of):
        run = list(group)
        said = [lines[at] for turn in run for at in turn][::-1]
        yield Entry(run[0][0], (_passes if len(run) > 1 else _turn)(said))
