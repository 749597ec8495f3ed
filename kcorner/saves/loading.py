"""Loading a game file, and saving what can be saved of a broken one. Nothing here writes."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from kcorner.files import BadToml, decode, parse_toml, read_bytes
from kcorner.record import Record
from kcorner.saves.errors import BadFile
from kcorner.saves.tables import Damage, read_record


def load(path: Path) -> Record:
    """Raises BadFile."""
    return load_with_bytes(path)[0]


def load_with_bytes(path: Path) -> tuple[Record, bytes]:
    path = Path(path)
    try:
        data = read_bytes(path)
        return _parse(data), data
    except BadToml as error:
        raise BadFile(path, str(error)) from None
    except Damage as error:
        raise BadFile(path, str(error), error.good) from None


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many small objects and no cycles, where collecting is wasted time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@lru_cache(maxsize=1)  # A file is often looked at, and then opened.
def _parse(data: bytes) -> Record:
    with collector_paused():
        try:
            return read_record(parse_toml(decode(data)))
        except BadToml as error:
            raise _salvage(error) from None


def _beginnings(error: BadToml) -> Iterator[str]:
    """Ever shorter starts of a broken text that may be whole TOML, given a closing bracket."""
    lines = error.text.split("\n")
    if not error.line:
        yield error.text
    at = (error.line or len(lines)) - 1
    before = "\n".join(lines[:at]) + "\n"
    yield before + lines[at] + "\n]"
    yield before + lines[at].rpartition(",")[0] + "\n]"
    yield before
    headers = [match.start() for match in re.finditer(r"(?m)^[ \t]*\[\[", before)]
    if headers:
        yield before[: headers[-1]]


def _salvage(error: BadToml) -> Damage:
    good = None
    for text in _beginnings(error):
        try:
            good = read_record(parse_toml(text))
        except BadToml:
            continue
        except Damage as damage:
            good = damage.good
        break
    if not good or not good.hands:
        return Damage(str(error))
    last = good.hands[-1]
    place = f"{good.game.HAND} {last.number}, move {len(last.moves)}"
    if not last.moves:
        place = f"the deal of {good.game.HAND} {last.number}"
    return Damage(f"{error}; it is good up to {place}", good)
