"""What the saves folder can't tell: the order of play, and where games were saved outside it.

Each note is only a help. Losing one loses no game, so no failure here is reported.
"""

import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from kcorner.storage import paths
from kcorner.storage.files import PRIVATE_FILE, BadToml, make_folder, read_bytes, write_atomic

_KEPT = 32
_NOTE_LIMIT = 200_000
_MARKER = ".rescued-"


def _escaped(path: Path) -> str:
    """Fit for one line, or for the name of a file."""
    return re.sub(r"[%/\\:\x00-\x1f]", lambda char: f"%{ord(char[0]):02x}", str(path))


def _unescaped(text: str) -> Path:
    return Path(re.sub("%([0-7][0-9a-f])", lambda code: chr(int(code[1], 16)), text))


def _read_lines(note: Path) -> list[str]:
    try:
        return _as_lines(read_bytes(note, _NOTE_LIMIT))
    except BadToml:
        return []


def _as_lines(data: bytes) -> list[str]:
    return data.decode(errors="surrogateescape").split("\n")[:-1]


def _as_bytes(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")


def _order_note() -> Path:
    return paths.data_dir() / "last-played"


def play_times() -> dict[Path, int]:
    """When each recent game was played, in nanoseconds on a clock that never goes back.

    That is its file's time, but never earlier than the time of the game played before it.
    """
    times = {}
    for line in _read_lines(_order_note())[:_KEPT]:
        earliest, _, name = line.partition(" ")
        with suppress(OSError, ValueError):
            path = _unescaped(name)
            times[path] = max(int(earliest), path.stat().st_mtime_ns)
    return times


def note_played(game: Path) -> None:
    lines = _read_lines(_order_note())
    name = _escaped(game)
    if lines and lines[0].partition(" ")[2] == name:
        return
    latest = max((at for path, at in play_times().items() if path != game), default=0)
    others = [line for line in lines if line.partition(" ")[2] != name]
    with suppress(OSError, UnicodeError):
        data = _as_bytes([f"{latest + 1} {name}", *others[: _KEPT - 1]])
        write_atomic(_order_note(), data, durable=False)


def _spare_notes() -> Iterator[Path]:
    """Outside kcorner's folders, and named for the data folder whose games they hold."""
    name = f".kcorner-rescued-{zlib.crc32(os.fsencode(paths.data_dir())):08x}"
    yield Path(os.path.expanduser("~"), name)
    # As tempfile would choose, but without importing it or writing a file to try each folder.
    given = filter(None, map(os.environ.get, ("TMPDIR", "TEMP", "TMP")))
    yield Path(next(given, "/tmp"), name)


def _is_mine(note: Path) -> bool:
    """The temporary folder is everybody's, so a note there may be somebody else's, or a link."""
    if sys.platform == "win32":
        return os.path.isfile(note)
    try:
        return note.lstat().st_uid == os.getuid()
    except OSError:
        return False


def _add_to(note: Path, game: Path) -> None:
    mine = _is_mine(note)
    # A list that can't be read raises OSError, and so is not replaced.
    lines = [_escaped(game), *(_as_lines(note.read_bytes()) if mine else ())]
    if not mine and os.path.lexists(note):
        raise PermissionError(f"{note} is somebody else's")
    write_atomic(note, _as_bytes(dict.fromkeys(lines)), overwrite=mine, follow_links=False)


def note_rescued(game: Path) -> None:
    """Remember where a game was rescued to, in the first place that will take a note."""
    with suppress(OSError, UnicodeError):
        make_folder(paths.data_dir())
        _add_to(paths.data_dir() / "rescued", game)
        return
    with suppress(OSError, UnicodeError):  # A full disk still has room for an empty file.
        (paths.saves_dir() / f"{_MARKER}{_escaped(game)}").touch(PRIVATE_FILE)
        return
    at_home, in_temp = _spare_notes()
    for note in (at_home, in_temp) if game.is_relative_to(at_home.parent) else (in_temp,):
        with suppress(OSError, UnicodeError):
            _add_to(note, game)
            return


def rescued_games(names_in_saves: Iterable[str]) -> list[Path]:
    """Every place that was noted, whether or not its game is still there."""
    noted = [name.removeprefix(_MARKER) for name in names_in_saves if name.startswith(_MARKER)]
    noted += _read_lines(paths.data_dir() / "rescued")
    for note in filter(_is_mine, _spare_notes()):
        noted += _read_lines(note)
    return sorted(set(map(_unescaped, noted)))
