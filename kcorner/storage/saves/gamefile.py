"""The file of a game in play."""

import os
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from kcorner.core.record import Record
from kcorner.storage import paths
from kcorner.storage.files import (
    SIZE_LIMIT,
    SIZE_LIMIT_WORDS,
    BadToml,
    Readers,
    make_folder,
    patiently,
    why,
    write_atomic,
)
from kcorner.storage.saves.claims import Claim
from kcorner.storage.saves.errors import BadFile, SaveFailed, Superseded
from kcorner.storage.saves.folder import new_path
from kcorner.storage.saves.loading import load, load_with_bytes, refuse_if_over_before_play
from kcorner.storage.saves.notes import Notes
from kcorner.storage.saves.provenance import RECOVERED_FROM, id_of, was_hosted
from kcorner.storage.saves.recent import note_played, note_rescued
from kcorner.storage.saves.writing import MOVE_LIMIT, Writer
from kcorner.storage.tomlfile import SUFFIX

HAND_ROOM = 250_000
"""Bytes kept free for one more hand: some ten thousand moves."""

_MOVE_ROOM = 10_000
_TAKEN_OVER = "Another window has taken over this game."
_EDITED = "This game's file was edited outside this window."


def _write(
    path: Path,
    data: bytes,
    overwrite: bool,
    readers: Readers = "owner",
    last_check: Callable[[], None] | None = None,
) -> None:
    if len(data) > SIZE_LIMIT:
        raise SaveFailed(f"the file would be over {SIZE_LIMIT_WORDS}")
    try:
        # Any other folder may be a drive that is unplugged, where a new one would hide the game.
        if path.parent == paths.saves_dir():
            make_folder(path.parent)
        write_atomic(path, data, overwrite=overwrite, readers=readers, last_check=last_check)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise SaveFailed("the folder is missing") from error
    except OSError as error:
        raise SaveFailed(why(error)) from error
    except ValueError as error:
        raise SaveFailed("no file can have that name") from error


def _count_moves(record: Record) -> int:
    return sum(len(hand.moves) for hand in record.hands)


def _check_own_parts(data: bytes) -> None:
    """Raises SaveFailed, where somebody's own keys or comments take a file over a limit."""
    from kcorner.storage.tomlfile.bulk import pack

    try:
        pack(data.decode())
    except BadToml as error:
        raise SaveFailed(f"the file would not open again, as {error}") from None


def write_new(path: Path, text: str, readers: Readers = "owner") -> None:
    """Write a whole file, never over another. Raises SaveFailed."""
    _write(Path(path), text.encode(errors="replace"), overwrite=False, readers=readers)


class GameFile:
    """Saves one session, for as long as no newer window and no editor has had the file."""

    def __init__(self, path: Path, started: str = "") -> None:
        self.started = started
        """The start time that a record without one is saved with."""
        self._writer = Writer()
        self._origin: dict[str, str] = {}
        self._hands_vetted: int | None = None  # None for a file that holds only what kcorner wrote.
        self._settle(path, None)
        self.notes = Notes(self.path, started)

    def _settle(self, path: Path, data: bytes | None) -> None:
        self.path = path.absolute()
        self._claim = Claim(self.path)
        self._on_disk = data
        self._attempted: bytes | None = None  # A write that failed may have got as far as the file.
        self._checked: tuple[int, ...] | None = None
        self._lost: str | None = None

    @classmethod
    def create(cls, record: Record, path: Path | None = None) -> "GameFile":
        """A new file, by default in the saves folder, which the first `save` writes."""
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        return cls(path or new_path(paths.saves_dir()), record.started or now)

    @classmethod
    def open(cls, path: Path) -> tuple["GameFile", Record]:
        """Take a game over from any older window. Raises BadFile, and then takes nothing."""
        from kcorner.storage.saves.comments import comments_in

        refuse_if_over_before_play(path, load(path))
        file = cls(Path(path))
        file._claim.take()
        record, file._on_disk = load_with_bytes(path)  # The older window may just have moved.
        file._writer = Writer(comments_in(file._on_disk, len(record.hands)))
        # Writing it now also makes the first move as quick as the rest.
        if file._writer.write(record) != file._on_disk or record.has_extras:
            file._hands_vetted = -1
        file.notes.find(record)
        return file, record

    @classmethod
    def recover(cls, error: BadFile) -> tuple["GameFile", Record]:
        """A new game from the good part of a damaged one. The first `save` writes it."""
        if error.good is None:
            raise error
        return cls.copy(error.path, error.good)

    @classmethod
    def copy(cls, original: Path, record: Record) -> tuple["GameFile", Record]:
        """A new game that names its original, so that the statistics count only one of them."""
        record = replace(record, extras={RECOVERED_FROM: id_of(original), **record.extras})
        file = cls.create(record)
        file.notes.find(record)
        return file, record

    @property
    def written(self) -> bool:
        return self._on_disk is not None

    def save(self, record: Record) -> None:
        """Raises SaveFailed or Superseded."""
        data = self._vetted_text(record)

        def last_check() -> None:
            self._check(trust_status=False)
            self._attempted = data

        readers: Readers = "owner" if was_hosted(record) else "as before"
        try:
            _write(self.path, data, overwrite=True, readers=readers, last_check=last_check)
        except SaveFailed:
            self.check()  # A newer window discards this one's draft.
            raise
        self._on_disk = data
        self._attempted = None
        note_played(self.path)
        self.notes.follow(record)

    def save_notes(self) -> None:
        if not (self._lost or self._claim.lost()):
            self.notes.write()

    def check(self) -> None:
        """Raises Superseded."""
        try:
            self._check(trust_status=True)
        except OSError:
            return  # The next save will report it.

    def has_room_for_a_hand(self, record: Record) -> bool:
        has_bytes = len(self._text(record)) + HAND_ROOM <= SIZE_LIMIT
        return has_bytes and _count_moves(record) + _MOVE_ROOM <= MOVE_LIMIT

    def move_to(self, path: Path, record: Record) -> None:
        """Save in another folder or file from now on. Raises SaveFailed, and changes nothing."""
        target = Path(os.path.expanduser(path))
        if os.path.isdir(target):
            same_name = target / self.path.name
            target = new_path(target) if os.path.lexists(same_name) else same_name
        elif not target.suffix:
            target = target.with_name(target.name + SUFFIX)
        # By this the copy is found again, and counted in place of the file that it leaves behind.
        origin = self._origin or {RECOVERED_FROM: id_of(self.path)}
        data = self._vetted_text(replace(record, extras={**origin, **record.extras}))
        _write(target, data, overwrite=False)
        self._origin = origin
        self._settle(target, data)
        self.notes.move_to(self.path)
        self.notes.follow(record)
        note_rescued(self.path)
        note_played(self.path)

    def close(self) -> None:
        """Let go of the cached text. The claim stays, to tell an older window that wakes later."""
        self._writer.forget()

    def _text(self, record: Record) -> bytes:
        started = record.started or self.started
        extras = {**self._origin, **record.extras}
        return self._writer.write(replace(record, started=started, extras=extras))

    def _vetted_text(self, record: Record) -> bytes:
        """Raises SaveFailed. A save must never turn a file that opens into one that is refused."""
        data = self._text(record)
        if _count_moves(record) > MOVE_LIMIT:
            raise SaveFailed(f"the file would be over {MOVE_LIMIT:,} moves")
        if self._hands_vetted not in (None, len(record.hands)):
            _check_own_parts(data)
            self._hands_vetted = len(record.hands)
        return data

    def _check(self, trust_status: bool) -> None:
        if not self._lost and self._claim.lost():
            self._lost = _TAKEN_OVER
        if not self._lost and self._edited(trust_status):
            self._lost = _TAKEN_OVER if self._claim.lost() else _EDITED
        if self._lost:
            raise Superseded(self._lost)

    def _edited(self, trust_status: bool) -> bool:
        try:
            status = self.path.stat()
            stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            if trust_status and stamp == self._checked:
                return False
            data = patiently(self.path.read_bytes) if status.st_size <= SIZE_LIMIT else b""
        except (FileNotFoundError, NotADirectoryError):
            return False  # There is nothing to overwrite, and the next save makes it again.
        if data not in (self._on_disk, self._attempted):
            return True
        self._on_disk = data
        self._checked = stamp
        return False
