"""A hand's `stand_in_moves`, such as "5, 41-97": where a bot played for a person.

Moves count from 1. A run takes in the bots' own moves that lie within it, so that a hand which a
bot played out needs only one.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import groupby

from kcorner.core.record import Hand
from kcorner.core.text import count, normalise_width
from kcorner.core.values import bad_value
from kcorner.storage.saves.formats import STAND_IN_MOVES

_EXPECTED = 'numbers of moves, counting from 1, such as "5, 41-97"'
_RUN = r"([0-9]{1,9})(?:-([0-9]{1,9}))?"


def write_runs(hand: Hand, people: Container[int]) -> str:
    """Return the key's value, which is "" if the people made all of their own moves."""
    if not hand.stand_in_moves:
        return ""
    peoples_moves = [index for index, move in enumerate(hand.moves) if move.seat in people]
    runs = []
    for by_stand_in, indexes in groupby(peoples_moves, hand.stand_in_moves.__contains__):
        if by_stand_in:
            first, *rest = [index + 1 for index in indexes]
            runs.append(f"{first}-{rest[-1]}" if rest else str(first))
    return ", ".join(runs)


def _words(given: object) -> Iterator[str]:
    """Yield each number or run in a string, a number, or a list of those."""
    for item in given if isinstance(given, list) else [given]:
        if type(item) not in (str, int):
            raise bad_value(item, STAND_IN_MOVES, _EXPECTED)
        text = " ".join(normalise_width(str(item)).split())
        yield from re.findall(r"[^ ,;]+", re.sub(r" ?[-‐‑–—−] ?", "-", text))


def read_runs(given: object) -> list[range]:
    """Return the indexes of the moves in each run, in order. Raises Unreadable."""
    runs = []
    for word in _words(given):
        match = re.fullmatch(_RUN, word)
        run = range(int(match[1]) - 1, int(match[2] or match[1])) if match else None
        if not run or run.start < 0:
            raise bad_value(word, STAND_IN_MOVES, _EXPECTED)
        runs.append(run)
    return sorted(runs, key=lambda run: run.start)


def mark_runs(hand: Hand, runs: list[range], people: Container[int]) -> tuple[Hand, str | None]:
    """Return the hand with people's moves in those runs marked, and the first fault, if any.

    Even with a fault it marks all that it can, so that a recovered copy credits nobody wrongly.
    """
    marked: set[int] = set()
    faults = []
    moves = len(hand.moves)
    reached = 0
    for run in runs:
        indexes = range(max(run.start, reached), min(run.stop, moves))
        peoples_moves = [index for index in indexes if hand.moves[index].seat in people]
        marked.update(peoples_moves)
        if run.stop > moves:
            faults.append(f"has move {run.stop}, but moves lists {count(moves, 'move')}")
        elif run.start < reached:
            faults.append(f"has move {run.start + 1} twice")
        elif not peoples_moves:
            faults.append(f"has move {run.start + 1}, which is not a person's")
        reached = max(reached, run.stop)
    fault = f"{STAND_IN_MOVES} {faults[0]}" if faults else None
    return replace(hand, stand_in_moves=frozenset(marked)), fault
