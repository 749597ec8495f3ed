"""What several commands share: usage errors, loading a game, and printing JSON and tables."""

from collections.abc import Container, Iterable, Sequence
from pathlib import Path

from kcorner.cli.output import complain
from kcorner.core.record import Record
from kcorner.core.text import printable
from kcorner.storage.saves import BadFile, load, refuse_if_over_before_play


class UsageError(Exception):
    """The command line asks for something that can't be: exit status 2."""


def print_json(value: object) -> None:
    import json  # Late, to keep start-up short.

    print(json.dumps(value, indent=2))


def warn(path: Path, warnings: Iterable[str]) -> None:
    """Print a file's warnings to stderr."""
    for warning in warnings:
        complain(f"warning: {path}: {warning}")


def load_played(path: Path) -> Record:
    """Load a game whose hands a command needs, and print its warnings. Raises BadFile."""
    record = load(path)
    refuse_if_over_before_play(path, record)
    warn(path, record.warnings)
    return record


def finished_hand(path: Path, record: Record, number: int | None) -> int:
    """Return the index of the finished hand with that number, or of the last for None."""
    numbers = [hand.number for hand in record.finished_hands]
    word = record.game.HAND
    if not numbers:
        raise BadFile(path, f"no {word} is finished yet, and an unfinished one is never revealed")
    if number is None:
        return len(numbers) - 1
    if number not in numbers:
        state = (
            "not finished"
            if record.current_hand and record.current_hand.number == number
            else "not there"
        )
        span = f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else numbers[0]
        raise UsageError(f"{word} {number} is {state}; --hand can be {span}")
    return numbers.index(number)


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], right: Container[int] = ()
) -> None:
    """Print columns that line up. `right` holds the indexes of those to align right."""
    from rich.cells import cell_len  # Late, to keep start-up short.

    table = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        padded = []
        for column, cell in enumerate(row):
            gap = " " * (widths[column] - cell_len(cell))
            padded.append(gap + cell if column in right else cell + gap)
        print("  ".join(padded).rstrip())
