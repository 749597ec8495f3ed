"""The log's lines, folded so that a turn is one entry and a run of passes is another."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from kcorner.core.game import Line
from kcorner.core.text import listing
from kcorner.ui.table.wording import mid_sentence


class Entry(NamedTuple):
    last: int  # The index of its last line.
    text: str


def _verb_and_rest(clause: str) -> tuple[str, str]:
    words = clause.split(" ")
    length = 2 if words[1:2] == ["off"] else 1
    return " ".join(words[:length]), " ".join(words[length:])


def _turn(lines: Sequence[Line]) -> str:
    """A verb is said once for all the deeds in a row that share it."""
    first = lines[0]
    if len(lines) == 1:
        return first.text
    split = map(_verb_and_rest, filter(None, (line.clause for line in lines)))
    runs = [(verb, [rest for _, rest in run]) for verb, run in groupby(split, itemgetter(0))]
    *earlier, last = parts = [f"{verb} {listing(rests)}".rstrip() for verb, rests in runs]
    nested = earlier and any(len(rests) > 1 for _, rests in runs)
    deeds = f"{', '.join(earlier)}, and {last}" if nested else listing(parts)
    cheers = any(line.text.endswith("!") for line in lines)
    return f"{first.subject} {deeds}{'!' if cheers else '.'}"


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
