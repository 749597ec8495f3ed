"""Loading a game file. Nothing here writes."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from kcorner.core.record import Record
from kcorner.storage.files import UnreadableFile, read_bytes
from kcorner.storage.saves.errors import BadFile, Damage


def load(path: Path) -> Record:
    """Read a game file and replay it. Raises BadFile."""
    return load_with_bytes(path)[0]


def load_good_part(path: Path) -> Record | None:
    """Return a game as far as it is sound, or None if none of it can be read."""
    try:
        return load(path)
    except BadFile as error:
        return error.good


def load_with_bytes(path: Path) -> tuple[Record, bytes]:
    """Return a game, and the very bytes that it was read from. Raises BadFile."""
    path = Path(path)
    try:
        data = read_bytes(path)
    except UnreadableFile as error:
        raise BadFile.not_read(path, error) from None
    outcome = _parse(data)
    if isinstance(outcome, Damage):
        raise BadFile(path, str(outcome), outcome.good, outcome.trouble)
    return outcome, data


def refuse_if_over_before_play(path: Path, record: Record) -> None:
    """Raise BadFile for a session that its [opening] has finished, so that it has no hands."""
    if record.finished and not record.hands:
        raise BadFile(
            path,
            f"its [opening] has already finished the session, so it has no {record.game.HAND} to "
            "play or show; change the [opening], or lengthen the session in [rules]",
        )


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector, for work that makes many small objects and no cycles."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def forget_last_file() -> None:
    """Free the bytes of the file that was last loaded, kept in case it was loaded again."""
    _parse.cache_clear()


@lru_cache(maxsize=1)  # A file is often looked at, and then opened.
def _parse(data: bytes) -> Record | Damage:
    from kcorner.storage.saves.parsing import parse_game  # Only here: a new game reads no file.

    with collector_paused():
        return parse_game(data)
