"""Notes about games that the saves folder can't tell: the order of play, and where rescues went.

A *rescued* game is one that was saved in another place after a failed save. Losing a note loses
no game, so no failure here is reported. Every path in a note is percent-encoded.
"""

import os
import sys
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from kcorner.storage import paths
from kcorner.storage.files import (
    PRIVATE_FILE,
    UnreadableFile,
    make_folder,
    names_in,
    read_bytes,
    write_atomic,
)

_GAMES_IN_ORDER = 32  # How many of the last games played have their order recorded.
_LIST_SIZE_LIMIT = 200_000  # Bytes.
_MARKER_PREFIX = ".rescued-"


def _encode_path(path: Path) -> str:
    return quote(str(path), safe="", errors="surrogateescape")


def _decode_path(text: str) -> Path:
    return Path(unquote(text, errors="surrogateescape"))


def _split_lines(data: bytes) -> list[str]:
    """Return the whole lines, leaving out a last one that was cut short."""
    return data.decode(errors="surrogateescape").split("\n")[:-1]


def _join_lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")


def _read_lines(file: Path) -> list[str]:
    """Return the lines of a list, or none if it can't be read."""
    try:
        return _split_lines(read_bytes(file, _LIST_SIZE_LIMIT))
    except UnreadableFile:
        return []


def _order_file() -> Path:
    return paths.data_dir() / "last-played"


def _read_order() -> dict[Path, int]:
    """Return the recent games, the last played first, each with the earliest time it may have."""
    order: dict[Path, int] = {}
    for line in _read_lines(_order_file())[:_GAMES_IN_ORDER]:
        earliest, _, encoded_path = line.partition(" ")
        with suppress(ValueError):
            order[_decode_path(encoded_path)] = int(earliest)
    return order


def play_times() -> dict[Path, int]:
    """Return when each recent game was played, in nanoseconds on a clock that never goes back.

    That is its file's time, but never earlier than the time of the game played before it.
    """
    times = {}
    for game, earliest in _read_order().items():
        with suppress(OSError, ValueError):
            times[game] = max(earliest, game.stat().st_mtime_ns)
    return times


def note_played(game: Path) -> None:
    """Record that a game is now the last played."""
    order = _read_order()
    if next(iter(order), None) == game:
        return
    order.pop(game, None)
    other_times = [time for other, time in play_times().items() if other != game]
    order = {game: max(other_times, default=0) + 1, **order}
    with suppress(OSError, UnicodeError):
        lines = [f"{earliest} {_encode_path(path)}" for path, earliest in order.items()]
        write_atomic(_order_file(), _join_lines(lines[:_GAMES_IN_ORDER]), durable=False)


def _rescue_list() -> Path:
    """Return the list in the home folder, named for the data folder whose games it holds."""
    name = f".kcorner-rescued-{zlib.crc32(os.fsencode(paths.data_dir())):08x}"
    return Path(os.path.expanduser("~"), name)


def note_rescued(game: Path) -> None:
    """Record where a game was rescued to: in the saves folder, or else in the home folder."""
    encoded_path = _encode_path(game)
    with suppress(OSError, UnicodeError):
        make_folder(paths.saves_dir())
        names_in(paths.saves_dir())  # This raises if the note could never be found.
        # The note is the name of an empty file, for which even a full disk has room.
        (paths.saves_dir() / f"{_MARKER_PREFIX}{encoded_path}").touch(PRIVATE_FILE)
        return
    with suppress(OSError, UnicodeError):
        rescue_list = _rescue_list()
        # A list that can't be read raises OSError, and so is not replaced.
        old_lines = _split_lines(rescue_list.read_bytes()) if rescue_list.exists() else []
        write_atomic(rescue_list, _join_lines(dict.fromkeys([encoded_path, *old_lines])))


def _is_mine(file: Path) -> bool:
    """Return whether a file exists and is this user's. Anybody can write in a temporary folder."""
    if sys.platform == "win32":
        return os.path.isfile(file)
    try:
        return file.lstat().st_uid == os.getuid()
    except OSError:
        return False


def _noted_by_older_releases() -> list[str]:
    """Return the lines of two lists that are no longer written: in the data and temp folders."""
    # tempfile would choose the same folder, but is slow to import and writes a file to try it.
    variables = (os.environ.get(name) for name in ("TMPDIR", "TEMP", "TMP"))
    list_in_temp = Path(next(filter(None, variables), "/tmp"), _rescue_list().name)
    in_temp = _read_lines(list_in_temp) if _is_mine(list_in_temp) else []
    return _read_lines(paths.data_dir() / "rescued") + in_temp


def rescued_games(names_in_saves: Iterable[str]) -> list[Path]:
    """Return every path that a game was rescued to, whether or not it is still there."""
    markers = [name for name in names_in_saves if name.startswith(_MARKER_PREFIX)]
    encoded_paths = [
        *(name.removeprefix(_MARKER_PREFIX) for name in markers),
        *_read_lines(_rescue_list()),
        *_noted_by_older_releases(),
    ]
    return sorted(set(map(_decode_path, encoded_paths)))
