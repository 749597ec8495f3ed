"""Reading files that may be anything, and writing them so that no crash leaves half of one.

A file is written as a hidden *draft* beside its place, and then renamed into that place.
"""

import errno
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, TypeVar

SIZE_LIMIT = 10_000_000  # Bytes.
SIZE_LIMIT_WORDS = "10 MB"
NESTING_LIMIT = 32
TOO_DEEP = f"it is nested more than {NESTING_LIMIT} levels deep"
TOO_LONG = "it holds a number too long for TOML"

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
Readers = Literal["owner", "as before", "anybody"]
"""Who may read a file that is written.

"as before" keeps an old file's mode, and makes a new one for its owner alone.
"anybody" leaves a new file's mode to the umask.
"""

WINDOWS = sys.platform == "win32"
_RETRY_PAUSES = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.1, 0.2)  # Seconds.
_UNSUPPORTED = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY}
_PLAIN_REASONS = {errno.ENOSPC: "the disk is full", errno.EROFS: "the disk is read-only"}
_ANY_WRITE_PERMISSION = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_T = TypeVar("_T")


class UnreadableFile(Exception):
    """The error for a file that can't be read or parsed. Its message doesn't name the file.

    `text` is as much as could be decoded, and `line` the number of the faulty line, or 0.
    """

    def __init__(self, reason: str, text: str = "", line: int = 0) -> None:
        super().__init__(reason)
        self.text = text
        self.line = line


def in_the_way(error: OSError) -> Path | None:
    """Return the file or broken link that stands where a folder should, if that caused the error.

    It may be any of the path's parents.
    """
    if error.errno not in (errno.EEXIST, errno.ENOTDIR) or not error.filename:
        return None
    if error.filename2:  # In a rename, both names are meant to be files.
        return None
    path = Path(os.fsdecode(error.filename))
    for candidate in (path, *path.parents):
        if os.path.lexists(candidate):
            return None if os.path.isdir(candidate) else candidate
    return None


def failure_reason(error: OSError) -> str:
    """Return the reason for a failure, as a clause that is short enough for a status line."""
    if blocker := in_the_way(error):
        what = "a file" if os.path.exists(blocker) else "a link that leads nowhere"
        return f"{what} is in the place of the folder {blocker}"
    if error.errno in _PLAIN_REASONS:
        return _PLAIN_REASONS[error.errno]
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


def with_retries(action: Callable[[], _T]) -> _T:
    """Run a file operation, and on Windows try it again for half a second while it is refused.

    Windows refuses to replace or move a file that is open elsewhere, as in a virus scanner.
    """
    if WINDOWS:
        for pause in _RETRY_PAUSES:
            try:
                return action()
            except PermissionError:
                time.sleep(pause)
    return action()


def read_ending(path: str, size: int, length: int) -> bytes:
    """Return the last `length` bytes of a file of `size` bytes, or none if it can't be read."""
    if sys.platform == "win32":
        flags = os.O_RDONLY | os.O_BINARY
    else:
        flags = os.O_RDONLY | os.O_NONBLOCK  # Opening a pipe would wait for a writer.
    try:
        handle = os.open(path, flags)
        try:
            os.lseek(handle, max(0, size - length), os.SEEK_SET)
            return os.read(handle, length)
        finally:
            os.close(handle)
    except OSError:
        return b""


def read_bytes(path: Path, limit: int = SIZE_LIMIT) -> bytes:
    """Return the bytes of an ordinary file of at most `limit`, or else raise UnreadableFile."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # Opening a pipe or a device could wait for ever.
            raise UnreadableFile(
                "it is a folder" if path.is_dir() else "it is not an ordinary file"
            )
        if status.st_size > limit:
            words = SIZE_LIMIT_WORDS if limit == SIZE_LIMIT else f"{limit // 1000} KB"
            raise UnreadableFile(f"it is too large: the limit is {words}")
        return with_retries(path.read_bytes)
    except OSError as error:
        raise UnreadableFile(failure_reason(error)) from error


def names_in(folder: Path) -> list[str]:
    """Return the names in a folder, or none if it isn't there yet. Raises OSError."""
    try:
        return os.listdir(folder)
    except FileNotFoundError:
        if os.path.islink(folder):
            raise FileNotFoundError(errno.ENOENT, "it is a link that leads nowhere") from None
        return []


def real_path(path: Path) -> Path:
    """Return the path with its links followed. Unlike `Path.resolve`, a loop is no error."""
    return Path(os.path.realpath(path))


def digest(data: bytes) -> str:
    """Return 16 hex digits that stand for the data. They guard against accidents, not forgery."""
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def path_digest(path: Path) -> str:
    """Return a digest that names a file, and is the same by whichever path it is reached."""
    return digest(os.fsencode(os.path.normcase(real_path(path))))


def _draft_prefix(path: Path) -> str:
    """Return how the name of each of a file's drafts begins."""
    # The file's own name is left out, since it may already be as long as a name can be.
    return f".kcorner-{zlib.crc32(os.fsencode(path.name)):08x}-"


def discard_drafts(path: Path) -> None:
    """Remove the unfinished writes of a file, which also makes any that are under way fail."""
    path = real_path(path)
    prefix = _draft_prefix(path)
    with suppress(OSError):
        for name in os.listdir(path.parent):
            if name.startswith(prefix):
                with suppress(OSError):  # Windows can't remove one that is still being written.
                    (path.parent / name).unlink()


def _flush(handle: int) -> None:
    """Wait until what was written is on the disk, as far as its file system can promise that."""
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        # A network share refuses this, and then fsync is the best there is.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(handle)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise


def flush_folder(folder: Path) -> None:
    """Wait until a folder's list of names is on the disk, so that a power cut undoes no rename."""
    if WINDOWS:  # Windows can't open a folder.
        return
    with suppress(PermissionError):  # A folder can be open to writing and not to reading.
        handle = os.open(folder, os.O_RDONLY)
        try:
            _flush(handle)
        finally:
            os.close(handle)


def make_folder(folder: Path) -> None:
    """Make a folder and its parents, durably and for their owner alone."""
    if folder.is_dir():
        return
    if folder.parent != folder:  # A drive that isn't there is its own parent.
        make_folder(folder.parent)
    folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
    flush_folder(folder.parent)


def rename_new(source: Path, target: Path) -> None:
    """Rename a file, but raise FileExistsError rather than replace another."""
    if WINDOWS:  # There, a rename never replaces a file.
        with_retries(lambda: os.rename(source, target))
        return
    try:
        os.link(source, target, follow_symlinks=False)
    except (OSError, NotImplementedError):  # Not every file system has links.
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, "a file of that name already exists") from None
        os.rename(source, target)
    else:
        source.unlink(missing_ok=True)


def _mode_to_keep(path: Path) -> int | None:
    """Return the mode of a file that is to be replaced, if it exists. Raises if it is read-only."""
    try:
        mode = stat.S_IMODE(path.stat().st_mode)
    except FileNotFoundError:
        return None
    # A rename would replace a read-only file without complaint.
    if not mode & _ANY_WRITE_PERMISSION or not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    return mode


def _set_mode(path: Path, mode: int) -> None:
    try:
        os.chmod(path, mode)
    except OSError as error:
        # A file system without modes may refuse with any error at all.
        if error.errno == errno.ENOSPC:
            raise


def open_private(path: str, flags: int) -> int:
    """Open a file as the `opener` of `open`, so that only its owner can ever read a new one."""
    return os.open(path, flags, PRIVATE_FILE)


def make_private(path: Path) -> None:
    """Take away everybody else's access to a file or folder, if it is ours to change."""
    with suppress(OSError):
        os.chmod(path, path.stat().st_mode & stat.S_IRWXU)


def write_atomic(
    path: Path,
    data: bytes,
    *,
    overwrite: bool = True,
    durable: bool = True,
    follow_links: bool = True,
    readers: Readers = "as before",
    last_check: Callable[[], None] | None = None,
) -> None:
    """Put all of `data` at `path`, or none of it and raise OSError.

    A `durable` write waits for the disk, and so survives a power cut. `last_check` runs once the
    draft is complete, and may raise to call the write off.
    """
    if follow_links:
        path = real_path(path)
    mode = _mode_to_keep(path) if overwrite else None
    if mode is not None and readers == "owner":
        mode &= stat.S_IRWXU
    opener = None if readers == "anybody" else open_private
    draft = path.parent / f"{_draft_prefix(path)}{os.urandom(4).hex()}.tmp"

    def put_in_place() -> None:
        if last_check:
            last_check()
        if overwrite:
            os.replace(draft, path)
        else:
            rename_new(draft, path)

    try:
        with open(draft, "xb", opener=opener) as stream:
            if mode is not None:
                _set_mode(draft, mode)
            stream.write(data)
            stream.flush()
            if durable:
                _flush(stream.fileno())
        with_retries(put_in_place)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    if durable:
        flush_folder(path.parent)


def write_private(path: Path, data: bytes, durable: bool = True) -> None:
    """Write a file atomically, and let only its owner read it or its folder. Raises OSError."""
    make_folder(path.parent)
    make_private(path.parent)
    write_atomic(path, data, durable=durable, follow_links=False, readers="owner")


def set_aside(path: Path) -> Path:
    """Rename a damaged file, never over another, and return its new path. Raises OSError."""
    candidates = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    new_path = next(candidate for candidate in candidates if not os.path.lexists(candidate))
    with_retries(lambda: os.rename(path, new_path))
    return new_path
