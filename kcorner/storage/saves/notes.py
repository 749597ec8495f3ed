"""What a resume keeps that is no part of the game: a given seed, and each person's own choices.

Notes are a convenience, so no failure here is reported, and none touches the game's file. They are
filed under the game's path and marked with its opening, which finds them again if it has moved.
"""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from kcorner.core.record import Record
from kcorner.storage import paths
from kcorner.storage.files import (
    BadToml,
    digest,
    names_in,
    path_digest,
    read_bytes,
    real_path,
    write_private,
)
from kcorner.storage.saves.errors import BadFile

Memo = Mapping[str, Any]
"""Whatever a seat's screen wants back. It is as it was read, so the screen must check it."""

_FORMAT = 1
_SIZE_LIMIT = 100_000
_STOWED = ".notes.json"
_WAIT_FOR_MOVED_GAME = 30 * 24 * 3600  # Seconds.


def _folder() -> Path:
    return paths.data_dir() / "notes"


def _place(game: Path) -> Path:
    return _folder() / f"{path_digest(game)}.json"


def _read(place: Path) -> dict[str, Any]:
    """Empty if it is missing, damaged or in another format."""
    with suppress(BadToml, ValueError, RecursionError):
        match kept := json.loads(read_bytes(place, _SIZE_LIMIT)):
            case {"game": str(), "opening": str(), "seed": int() | None, "seats": dict()}:
                return dict(kept) if kept.get("format") == _FORMAT else {}
    return {}


def _may_be_sound(place: Path) -> bool:
    """Whether the notes are in a newer format or can't be read just now, and so must stay."""
    try:
        return bool(json.loads(read_bytes(place, _SIZE_LIMIT))["format"] > _FORMAT)
    except BadToml as error:
        return BadFile.not_read(place, error).trouble == "unreadable"
    except (ValueError, RecursionError, LookupError, TypeError):
        return False


def _write(place: Path, kept: Mapping[str, Any], durable: bool = True) -> bool:
    try:
        write_private(place, json.dumps(kept, indent=1).encode(), durable)
    except OSError:
        return False
    return True


def _remove(place: Path) -> None:
    if not _may_be_sound(place):
        with suppress(OSError):
            place.unlink()


def _every() -> Iterator[tuple[Path, dict[str, Any]]]:
    with suppress(OSError):
        for name in sorted(names_in(_folder())):
            yield _folder() / name, _read(_folder() / name)


def _game_is_gone(kept: Mapping[str, Any]) -> bool:
    return not kept or not os.path.lexists(kept["game"])


def _sweep() -> None:
    for place, kept in _every():
        with suppress(OSError):
            if _game_is_gone(kept) and place.stat().st_mtime < time.time() - _WAIT_FOR_MOVED_GAME:
                _remove(place)


class Notes:
    """Those of one game. There is a file only while it is unfinished, and has something to keep."""

    def __init__(self, game: Path, started: str) -> None:
        self._game = game
        self._started = started
        self.seed: int | None = None
        self.seats: dict[str, Memo] = {}  # By seat, counting from 1.
        self._opening: str | None = None  # None until the game is saved, and once it is over.
        self._stage: object = None
        self._written: Mapping[str, Any] = {}
        self._leave_alone = False  # There are notes that couldn't be read, and may hold a seed.

    def find(self, record: Record) -> None:
        """Take up the game's own notes, or else those from before it was moved or copied."""
        opening = self._opening_of(record)
        own = _place(self._game)
        self._written = kept = _read(own)
        self._leave_alone = not kept and _may_be_sound(own)
        if kept.get("opening") != opening:
            others = (found for found in _every() if found[1].get("opening") == opening)
            place, kept = next(others, (own, {}))
        else:
            place = own
        self.seed = kept.get("seed")
        self.seats = {s: m for s, m in kept.get("seats", {}).items() if isinstance(m, dict)}
        self.follow(record)
        if place != own and self._written and _game_is_gone(kept):
            _remove(place)

    def follow(self, record: Record) -> None:
        """The game has been saved. Only its first deal, its end or a new seed costs anything."""
        stage = bool(record.hands), record.finished, self.seed
        if stage != self._stage:
            self._stage = stage
            self._opening = None if record.finished else self._opening_of(record)
            self.write()

    def move_to(self, game: Path) -> None:
        if not os.path.lexists(self._game):
            self.discard()
        self._game = game
        self._written = {}
        self._leave_alone = False
        self.write()

    def write(self) -> None:
        if self._leave_alone:
            return
        if self._opening is None or (self.seed is None and not self.seats):
            self.discard()
            return
        kept = {"format": _FORMAT, "game": str(real_path(self._game)), "opening": self._opening}
        kept |= {"seed": self.seed, "seats": dict(self.seats)}
        if not self._written:
            _sweep()
        # Only a seed is worth a wait for the disk, which would hold up the next key.
        if kept != self._written and _write(_place(self._game), kept, self.seed is not None):
            self._written = kept

    def discard(self) -> None:
        if self._written:
            _remove(_place(self._game))
        self._written = {}

    def _opening_of(self, record: Record) -> str:
        deal = record.game.write_deal(record.hands[0].deal) if record.hands else None
        return digest(json.dumps([record.started or self._started, deal]).encode())


def stow(game: Path, folder: Path) -> None:
    """Put a game's notes with it in a folder of the trash."""
    place = _place(game)
    if kept := _read(place):
        _write(folder / _STOWED, kept)
    _remove(place)


def unstow(folder: Path, game: Path) -> None:
    if kept := _read(folder / _STOWED):
        _write(_place(game), {**kept, "game": str(real_path(game))})
    _remove(folder / _STOWED)
