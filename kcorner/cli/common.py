"""What the commands share."""

import unicodedata
from collections.abc import Container, Iterable, Sequence
from pathlib import Path

from kcorner.cli.output import complain
from kcorner.core.record import Record
from kcorner.core.text import printable
from kcorner.storage.saves import BadFile, load, refuse_if_over_before_play


class UsageError(Exception):
    """The command line asks for something that can't be: exit status 2."""


def print_json(value: object) -> None:
    import json

    print(json.dumps(value, indent=2))


def warn(path: Path, warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain(f"warning: {path}: {warning}")


def load_played(path: Path) -> Record:
    """A game for a command that needs its hands, with its warnings shown. Raises BadFile."""
    record = load(path)
    refuse_if_over_before_play(path, record)
    warn(path, record.warnings)
    return record


def finished_hand(path: Path, record: Record, number: int | None) -> int:
    """The index of the finished hand that `--hand` names, or of the last."""
    numbers = [hand.number for hand in record.finished_hands]
    word = record.game.HAND
    if not numbers:
        raise BadFile(path, f"no {word} is finished yet, and an unfinished one is never revealed")
    if number is None:
        return len(numbers) - 1
    if number not in numbers:
        state = "not finished" if record.live and record.live.number == number else "not there"
        span = f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else numbers[0]
        raise UsageError(f"{word} {number} is {state}; --hand can be {span}")
    return numbers.index(number)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], right: Container[int] = ()
) -> None:
    """Print columns that line up. `right` holds the indexes of those to align right."""
    cells = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = (
            gaps[at] + cell if at in right else cell + gaps[at] for at, cell in enumerate(row)
        )
        print("  ".join(padded).rstrip())
