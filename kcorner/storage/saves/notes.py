"""What a resume keeps that is no part of the game: a given seed, and each person's own choices.

Notes are a convenience, so no failure here is reported, and none touches the game's file. Their
file is named for the game's path. It holds a *fingerprint* of the game's start time and first deal,
by which the notes are found again if the game has moved.
"""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.storage import paths
from kcorner.storage.files import (
    UnreadableFile,
    digest,
    names_in,
    path_digest,
    read_bytes,
    real_path,
    write_private,
)
from kcorner.storage.saves.errors import trouble_reading

Memo = Mapping[str, object]
"""Whatever a seat's screen wants back. It is as it was read, so the screen must check it."""

_FORMAT = 1
_SIZE_LIMIT = 100_000  # Bytes.
_NAME_IN_TRASH = ".notes.json"
_WAIT_FOR_MOVED_GAME = 30 * 24 * 3600  # Seconds.


class _Stored(NamedTuple):
    """The contents of a notes file."""

    game: str  # The real path of the game's file.
    fingerprint: str  # The file's key for it is "opening".
    seed: int | None
    seats: dict[str, Memo]

    @property
    def game_is_gone(self) -> bool:
        return not os.path.lexists(self.game)


def _folder() -> Path:
    return paths.data_dir() / "notes"


def _file_for(game: Path) -> Path:
    return _folder() / f"{path_digest(game)}.json"


def _read(file: Path) -> _Stored | None:
    """Return a file's notes, or None if it is missing, damaged or in another format."""
    try:
        contents: object = json.loads(read_bytes(file, _SIZE_LIMIT))
    except (UnreadableFile, ValueError, RecursionError):
        return None
    match contents:
        case {
            "format": number,
            "game": str(game),
            "opening": str(fingerprint),
            "seed": int() | None as seed,
            "seats": dict(seats),
        } if number == _FORMAT:
            memos: dict[str, Memo] = {
                seat: memo for seat, memo in seats.items() if isinstance(memo, dict)
            }
            return _Stored(game, fingerprint, seed, memos)
    return None


def _write(file: Path, stored: _Stored, durable: bool = True) -> bool:
    """Write a notes file, and return whether that worked."""
    contents = {
        "format": _FORMAT,
        "game": stored.game,
        "opening": stored.fingerprint,
        "seed": stored.seed,
        "seats": stored.seats,
    }
    try:
        write_private(file, json.dumps(contents, indent=1).encode(), durable)
    except OSError:
        return False
    return True


def _may_be_sound(file: Path) -> bool:
    """Return whether a file is in a newer format or can't be read just now, and so must stay."""
    try:
        return bool(json.loads(read_bytes(file, _SIZE_LIMIT))["format"] > _FORMAT)
    except UnreadableFile as error:
        return trouble_reading(error) == "unreadable"
    except (ValueError, RecursionError, LookupError, TypeError):
        return False


def _remove(file: Path) -> None:
    if not _may_be_sound(file):
        with suppress(OSError):
            file.unlink()


def _all_files() -> Iterator[Path]:
    with suppress(OSError):
        for name in sorted(names_in(_folder())):
            yield _folder() / name


def _remove_abandoned() -> None:
    """Remove old notes that are damaged, or whose game is missing."""
    for file in _all_files():
        stored = _read(file)
        if stored is None or stored.game_is_gone:
            with suppress(OSError):
                if file.stat().st_mtime < time.time() - _WAIT_FOR_MOVED_GAME:
                    _remove(file)


class Notes:
    """The notes of one game. They have a file only while it is unfinished and they aren't empty."""

    def __init__(self, game: Path, started: str) -> None:
        self.seed: int | None = None
        self.seats: dict[str, Memo] = {}  # By seat, counting from 1.
        self._game = game
        self._started = started
        self._fingerprint: str | None = None  # None until the game is saved, and once it is over.
        self._stage: tuple[bool, bool, int | None] | None = None  # As `follow` last saw it.
        self._on_disk: _Stored | None = None
        self._leave_alone = False  # There are notes that couldn't be read, and may hold a seed.

    def find(self, record: Record) -> None:
        """Load the game's own notes, or else those from before it was moved or copied."""
        fingerprint = self._fingerprint_of(record)
        own_file = _file_for(self._game)
        self._on_disk = _read(own_file)
        self._leave_alone = self._on_disk is None and _may_be_sound(own_file)
        if self._on_disk and self._on_disk.fingerprint == fingerprint:
            self._adopt(self._on_disk, record)
            return
        for file in _all_files():
            stored = _read(file)
            if stored and stored.fingerprint == fingerprint:
                self._adopt(stored, record)
                if file != own_file and self._on_disk and stored.game_is_gone:
                    _remove(file)  # The game has moved, and now has notes under its new path.
                return
        self.follow(record)

    def _adopt(self, stored: _Stored, record: Record) -> None:
        self.seed = stored.seed
        self.seats = dict(stored.seats)
        self.follow(record)

    def follow(self, record: Record) -> None:
        """Keep up with a game that has been saved: write at its first deal, end or a new seed."""
        stage = (bool(record.hands), record.finished, self.seed)
        if stage != self._stage:
            self._stage = stage
            self._fingerprint = None if record.finished else self._fingerprint_of(record)
            self.write()

    def move_to(self, game: Path) -> None:
        """File the notes under a game's new path. If its old file remains, that keeps its own."""
        if not os.path.lexists(self._game):
            self._discard()
        self._game = game
        self._on_disk = None
        self._leave_alone = False
        self.write()

    def write(self) -> None:
        """Bring the notes' file up to date, which may mean removing it."""
        if self._leave_alone:
            return
        is_empty = self.seed is None and not self.seats
        if is_empty or self._fingerprint is None:
            self._discard()
            return
        stored = _Stored(str(real_path(self._game)), self._fingerprint, self.seed, dict(self.seats))
        if stored == self._on_disk:
            return
        if self._on_disk is None:
            _remove_abandoned()
        # Only a seed is worth a wait for the disk, which would hold up the next key.
        if _write(_file_for(self._game), stored, durable=self.seed is not None):
            self._on_disk = stored

    def _discard(self) -> None:
        if self._on_disk:
            _remove(_file_for(self._game))
        self._on_disk = None

    def _fingerprint_of(self, record: Record) -> str:
        first_deal = record.game.write_deal(record.hands[0].deal) if record.hands else None
        return digest(json.dumps([record.started or self._started, first_deal]).encode())


def move_to_trash(game: Path, trash_folder: Path) -> None:
    """Put a game's notes with it in its folder of the trash."""
    file = _file_for(game)
    if stored := _read(file):
        _write(trash_folder / _NAME_IN_TRASH, stored)
    _remove(file)


def restore_from_trash(trash_folder: Path, game: Path) -> None:
    """Give a game that has been restored, perhaps to a new path, its notes back."""
    file = trash_folder / _NAME_IN_TRASH
    if stored := _read(file):
        _write(_file_for(game), stored._replace(game=str(real_path(game))))
    _remove(file)
