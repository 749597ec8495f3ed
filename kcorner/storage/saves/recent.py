"""Two lists beside the saves folder: the order of play, and where games were rescued to.

A *rescued* game is one that was saved in another place after a failed save. Losing either list
loses no game, so no failure here is reported. Each line of a list holds a percent-encoded path.
"""

import os
import sys
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from kcorner.storage import paths
from kcorner.storage.files import UnreadableFile, make_folder, read_bytes, write_atomic

_GAMES_IN_ORDER = 32  # How many of the last games played have their order recorded.
_LIST_SIZE_LIMIT = 200_000  # Bytes.
_OLD_MARKER_PREFIX = ".rescued-"


def _encode_path(path: Path) -> str:
    return quote(str(path), errors="surrogateescape")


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
        # The data folder can be written now, so copy in any rescues that a restart could lose.
        if in_fallback := _read_own_lines(_fallback_rescue_list()):
            _add_lines(_rescue_list(), in_fallback)


def _rescue_list() -> Path:
    return paths.data_dir() / "rescued"


def _fallback_rescue_list() -> Path:
    """Return the list in the temporary folder, named for the data folder that it stands in for."""
    # tempfile would choose the same folder, but is slow to import and writes a file to try it.
    variables = (os.environ.get(name) for name in ("TMPDIR", "TEMP", "TMP"))
    folder = next(filter(None, variables), "/tmp")
    return Path(folder, f".kcorner-rescued-{zlib.crc32(os.fsencode(paths.data_dir())):08x}")


def _is_mine(file: Path) -> bool:
    """Return whether a file exists and is this user's. Anybody can write in a temporary folder."""
    if sys.platform == "win32":
        return os.path.isfile(file)
    try:
        return file.lstat().st_uid == os.getuid()
    except OSError:
        return False


def _read_own_lines(file: Path) -> list[str]:
    return _read_lines(file) if _is_mine(file) else []


def _add_lines(file: Path, new_lines: list[str]) -> None:
    """Put lines at the top of a list. Raises OSError rather than replace one that can't be read."""
    is_mine = _is_mine(file)
    if not is_mine and os.path.lexists(file):
        raise PermissionError(f"{file} is somebody else's")
    old_lines = _split_lines(file.read_bytes()) if is_mine else []
    distinct_lines = dict.fromkeys([*new_lines, *old_lines])
    write_atomic(file, _join_lines(distinct_lines), overwrite=is_mine, follow_links=False)


def note_rescued(game: Path) -> None:
    """Record where a game was rescued to: in the data folder, or else in the temporary one."""
    with suppress(OSError, UnicodeError):
        make_folder(paths.data_dir())
        _add_lines(_rescue_list(), [_encode_path(game)])
        return
    with suppress(OSError, UnicodeError):
        _add_lines(_fallback_rescue_list(), [_encode_path(game)])


def _noted_by_older_releases(names_in_saves: Iterable[str]) -> list[str]:
    """Return the encoded paths from two places that are still read, but no longer written.

    One is a list in the home folder, and the other the names of empty files in the saves folder.
    """
    list_at_home = Path(os.path.expanduser("~"), _fallback_rescue_list().name)
    markers = [name for name in names_in_saves if name.startswith(_OLD_MARKER_PREFIX)]
    in_markers = [name.removeprefix(_OLD_MARKER_PREFIX) for name in markers]
    return _read_own_lines(list_at_home) + in_markers


def rescued_games(names_in_saves: Iterable[str]) -> list[Path]:
    """Return every path that a game was rescued to, whether or not it is still there."""
    lines = [
        *_read_lines(_rescue_list()),
        *_read_own_lines(_fallback_rescue_list()),
        *_noted_by_older_releases(names_in_saves),
    ]
    return sorted({_decode_path(line) for line in lines})
