"""The file of a game in play: opening it, saving each move, and noticing when it has been taken."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from kcorner.core.record import Record
from kcorner.storage import paths
from kcorner.storage.cache import Stamp
from kcorner.storage.files import (
    SIZE_LIMIT,
    SIZE_LIMIT_WORDS,
    Readers,
    UnreadableFile,
    failure_reason,
    make_folder,
    with_retries,
    write_atomic,
)
from kcorner.storage.saves.claims import Claim
from kcorner.storage.saves.errors import BadFile, SaveFailed, Superseded
from kcorner.storage.saves.folder import new_path
from kcorner.storage.saves.loading import (
    forget_last_file,
    load,
    load_with_bytes,
    refuse_if_over_before_play,
)
from kcorner.storage.saves.notes import Notes
from kcorner.storage.saves.provenance import RECOVERED_FROM, id_of, was_hosted
from kcorner.storage.saves.recent import note_played, note_rescued
from kcorner.storage.saves.writing import MOVE_LIMIT, Writer
from kcorner.storage.tomlfile import SUFFIX

HAND_ROOM = 250_000
"""Bytes kept free for one more hand, which is enough for _MOVE_ROOM moves."""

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
    """Write a game file as `write_atomic` does, but raise SaveFailed with a reason fit to show."""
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
        raise SaveFailed(failure_reason(error)) from error
    except ValueError as error:
        raise SaveFailed("no file can have that name") from error


def write_new(path: Path, text: str, readers: Readers = "owner") -> None:
    """Write a whole file, never over another. Raises SaveFailed."""
    _write(Path(path), text.encode(errors="replace"), overwrite=False, readers=readers)


def _count_moves(record: Record) -> int:
    return sum(len(hand.moves) for hand in record.hands)


def _check_parsing_limits(data: bytes) -> None:
    """Raise SaveFailed if somebody's own keys or comments take a file over a limit on reading."""
    from kcorner.storage.tomlfile.bulk import pack

    try:
        pack(data.decode())
    except UnreadableFile as error:
        raise SaveFailed(f"the file would not open again, as {error}") from None


class GameFile:
    """Saves one session, for as long as no newer window and no editor has had the file.

    Get one from `create`, `open`, `recover` or `copy`. `started` is the start time that is saved
    for a record which has none.
    """

    def __init__(self, path: Path, started: str = "") -> None:
        self.started = started
        self._writer = Writer()
        self._rescue_keys: dict[str, str] = {}  # After `move_to`, they name the file left behind.
        self._has_foreign_text = False  # The file wasn't exactly as kcorner would write it.
        self._hands_at_last_limit_check: int | None = None
        self._use_path(path, on_disk=None)
        self.notes = Notes(self.path, started)

    def _use_path(self, path: Path, on_disk: bytes | None) -> None:
        """Start saving to a file that holds `on_disk`, which is None if it is yet to be written."""
        self.path = path.absolute()
        self._claim = Claim(self.path)
        self._on_disk = on_disk
        self._attempted: bytes | None = None  # A write that failed may have got as far as the file.
        self._verified_status: tuple[int, Stamp] | None = None  # When it last held `_on_disk`.
        self._superseded_reason: str | None = None

    @classmethod
    def create(cls, record: Record, path: Path | None = None) -> "GameFile":
        """Return a new file, by default in the saves folder, which the first `save` writes."""
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        return cls(path or new_path(paths.saves_dir()), record.started or now)

    @classmethod
    def open(cls, path: Path) -> tuple["GameFile", Record]:
        """Read a game and take it from any older window. Raises BadFile, and then takes nothing."""
        from kcorner.storage.saves.parsing import comments_in  # Only here: a new game reads none.

        refuse_if_over_before_play(path, load(path))
        file = cls(Path(path))
        file._claim.take()
        record, data = load_with_bytes(path)  # Read again: the older window may just have moved.
        forget_last_file()  # The first move makes those bytes stale.
        file._on_disk = data
        file._writer = Writer(comments_in(data, len(record.hands)))
        # Making the text now also fills the writer's cache, so the first move saves as quickly.
        own_text = file._writer.write(record)
        file._has_foreign_text = own_text != data or record.has_extras
        file.notes.find(record)
        return file, record

    @classmethod
    def recover(cls, error: BadFile) -> tuple["GameFile", Record]:
        """Return a new game from the good part of a damaged one. The first `save` writes it."""
        if error.good is None:
            raise error
        return cls.copy(error.path, error.good)

    @classmethod
    def copy(cls, original: Path, record: Record) -> tuple["GameFile", Record]:
        """Return a new game that names its original, so that the statistics count only one."""
        record = replace(record, extras={RECOVERED_FROM: id_of(original), **record.extras})
        file = cls.create(record)
        file.notes.find(record)
        return file, record

    @property
    def written(self) -> bool:
        """Whether the game has been on disk yet."""
        return self._on_disk is not None

    def save(self, record: Record) -> None:
        """Replace the file with the session as it is now. Raises SaveFailed or Superseded."""
        data = self._text_within_limits(record)

        def last_check() -> None:
            self._raise_if_superseded(trust_status=False)
            self._attempted = data

        readers: Readers = "owner" if was_hosted(record) else "as before"
        try:
            _write(self.path, data, overwrite=True, readers=readers, last_check=last_check)
        except SaveFailed:
            self.check()  # The cause may be that a newer window discarded this one's draft.
            raise
        self._on_disk = data
        self._attempted = None
        note_played(self.path)
        self.notes.follow(record)

    def save_notes(self) -> None:
        """Write the game's notes, unless the game is no longer this window's."""
        if not self._superseded_reason and not self._claim.lost():
            self.notes.write()

    def check(self) -> None:
        """Raise Superseded if another window or an editor has had the file."""
        with suppress(OSError):  # The next save will report it.
            self._raise_if_superseded(trust_status=True)

    def has_room_for_a_hand(self, record: Record) -> bool:
        """Return whether one more hand is sure to fit within a file's limits."""
        has_bytes = len(self._text(record)) + HAND_ROOM <= SIZE_LIMIT
        has_moves = _count_moves(record) + _MOVE_ROOM <= MOVE_LIMIT
        return has_bytes and has_moves

    def move_to(self, path: Path, record: Record) -> None:
        """Rescue the game: save it in another folder or file, now and from now on.

        The old file is left as it is. Raises SaveFailed, and then changes nothing.
        """
        target = Path(os.path.expanduser(path))
        if os.path.isdir(target):
            same_name = target / self.path.name
            target = new_path(target) if os.path.lexists(same_name) else same_name
        elif not target.suffix:
            target = target.with_name(target.name + SUFFIX)
        # By this key the copy is found again, and counted in place of the file left behind.
        rescue_keys = self._rescue_keys or {RECOVERED_FROM: id_of(self.path)}
        data = self._text_within_limits(replace(record, extras={**rescue_keys, **record.extras}))
        _write(target, data, overwrite=False)
        self._rescue_keys = rescue_keys
        self._use_path(target, on_disk=data)
        self.notes.move_to(self.path)
        self.notes.follow(record)
        note_rescued(self.path)
        note_played(self.path)

    def close(self) -> None:
        """Let go of the cached text. The claim stays, to tell an older window that wakes later."""
        self._writer.forget()

    def _text(self, record: Record) -> bytes:
        started = record.started or self.started
        extras = {**self._rescue_keys, **record.extras}
        return self._writer.write(replace(record, started=started, extras=extras))

    def _text_within_limits(self, record: Record) -> bytes:
        """Return the text to save. Raises SaveFailed rather than make a file that won't open."""
        data = self._text(record)
        if _count_moves(record) > MOVE_LIMIT:
            raise SaveFailed(f"the file would be over {MOVE_LIMIT:,} moves")
        # Only foreign text can break the other limits. Checking is slow, so it is done once a hand.
        if self._has_foreign_text and self._hands_at_last_limit_check != len(record.hands):
            _check_parsing_limits(data)
            self._hands_at_last_limit_check = len(record.hands)
        return data

    def _raise_if_superseded(self, trust_status: bool) -> None:
        """Raise Superseded if the file has ever been found taken or edited. Raises OSError too."""
        if self._superseded_reason is None:
            if self._claim.lost():
                self._superseded_reason = _TAKEN_OVER
            elif self._is_edited(trust_status):
                # A new window may have claimed the game and moved since the claim was read.
                self._superseded_reason = _TAKEN_OVER if self._claim.lost() else _EDITED
        if self._superseded_reason:
            raise Superseded(self._superseded_reason)

    def _is_edited(self, trust_status: bool) -> bool:
        """Return whether the file holds anything but what this window last read or wrote.

        With `trust_status`, a file whose inode, size and times are unchanged isn't read again.
        """
        try:
            status = self.path.stat()
            inode_and_stamp = (status.st_ino, Stamp.of(status))
            if trust_status and inode_and_stamp == self._verified_status:
                return False
            if status.st_size > SIZE_LIMIT:
                return True
            data = with_retries(self.path.read_bytes)
        except (FileNotFoundError, NotADirectoryError):
            return False  # There is nothing to overwrite, and the next save makes it again.
        if data not in (self._on_disk, self._attempted):
            return True
        self._on_disk = data
        self._verified_status = inode_and_stamp
        return False
