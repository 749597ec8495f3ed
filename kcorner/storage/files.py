"""Reading files that may be anything, and writing them so that no crash leaves half of one."""

import errno
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

SIZE_LIMIT = 10_000_000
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
_PAUSES = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.1, 0.2)  # Seconds.
_NOT_OFFERED = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY}
_T = TypeVar("_T")


class BadToml(Exception):
    """The message is a reason, without the file's name. `text` is what could be decoded."""

    def __init__(self, reason: str, text: str = "", line: int = 0) -> None:
        super().__init__(reason)
        self.text = text
        self.line = line


def in_the_way(error: OSError) -> Path | None:
    """What stands where a folder should be, if that is the cause. It may be far up the path."""
    if error.errno not in (errno.EEXIST, errno.ENOTDIR) or not error.filename:
        return None
    if error.filename2:  # In a rename, both names are meant to be files.
        return None
    path = Path(os.fsdecode(error.filename))
    found = next(filter(os.path.lexists, (path, *path.parents)), None)
    return None if found is None or os.path.isdir(found) else found


def why(error: OSError) -> str:
    """The reason for a failure, short enough for a status line."""
    if blocker := in_the_way(error):
        what = "a file" if os.path.exists(blocker) else "a link that leads nowhere"
        return f"{what} is in the place of the folder {blocker}"
    plain = {errno.ENOSPC: "the disk is full", errno.EROFS: "the disk is read-only"}
    reason = plain.get(error.errno or 0) or error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


def patiently(action: Callable[[], _T]) -> _T:
    """Windows refuses to replace or move a file that is open, as in a virus scanner: try again."""
    if WINDOWS:
        for pause in _PAUSES:
            try:
                return action()
            except PermissionError:
                time.sleep(pause)
    return action()


def read_ending(path: str, size: int, length: int) -> bytes:
    """The last bytes of a file of that size, or none if it can't be read at once."""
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
    """Raises BadToml for anything but a readable, ordinary file within the size limit."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # Opening a pipe or a device could wait for ever.
            raise BadToml("it is a folder" if path.is_dir() else "it is not an ordinary file")
        if status.st_size > limit:
            words = SIZE_LIMIT_WORDS if limit == SIZE_LIMIT else f"{limit // 1000} KB"
            raise BadToml(f"it is too large: the limit is {words}")
        return patiently(path.read_bytes)
    except OSError as error:
        raise BadToml(why(error)) from error


def names_in(folder: Path) -> list[str]:
    """What a folder holds, which is nothing if it isn't there yet. Raises OSError."""
    try:
        return os.listdir(folder)
    except FileNotFoundError:
        if os.path.islink(folder):
            raise FileNotFoundError(errno.ENOENT, "it is a link that leads nowhere") from None
        return []


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


def digest(data: bytes) -> str:
    """A short name for the data. It guards against accidents, not against forgery."""
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def path_digest(path: Path) -> str:
    """A short name for a file, which is the same by whichever path it is reached."""
    return digest(os.fsencode(os.path.normcase(real_path(path))))


def _draft_prefix(path: Path) -> str:
    # Not the name itself, which may already be as long as a name can be.
    return f".kcorner-{zlib.crc32(os.fsencode(path.name)):08x}-"


def discard_drafts(path: Path) -> None:
    """Remove the unfinished writes of a file, which also makes any that are under way fail."""
    path = real_path(path)
    prefix = _draft_prefix(path)
    with suppress(OSError):
        for name in os.listdir(path.parent):
            if name.startswith(prefix):
                with suppress(OSError):  # On Windows, one that is still being written.
                    (path.parent / name).unlink()


def _flush(handle: int) -> None:
    """See that what was written is on the disk, as far as its file system can promise that."""
    if sys.platform == "darwin":  # There, fsync leaves it in the drive's own cache.
        import fcntl

        with suppress(OSError):  # As on a network share, where fsync is the best there is.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(handle)
    except OSError as error:
        if error.errno not in _NOT_OFFERED:
            raise


def flush_folder(folder: Path) -> None:
    if WINDOWS:  # It can't open a folder.
        return
    with suppress(PermissionError):  # A folder can be open to writing and not to reading.
        handle = os.open(folder, os.O_RDONLY)
        try:
            _flush(handle)
        finally:
            os.close(handle)


def make_folder(folder: Path) -> None:
    """Make a folder and its parents, durably and for their owner alone."""
    if not folder.is_dir():
        if folder.parent != folder:  # A drive that isn't there is its own parent.
            make_folder(folder.parent)
        folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        flush_folder(folder.parent)


def rename_new(source: Path, target: Path) -> None:
    """Rename, or raise FileExistsError."""
    if WINDOWS:  # Its rename never replaces a file.
        patiently(lambda: os.rename(source, target))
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
    try:
        mode = stat.S_IMODE(path.stat().st_mode)
    except FileNotFoundError:
        return None
    # A rename would replace a read-only file without complaint.
    if not mode & 0o222 or not os.access(path, os.W_OK):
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
    """An `opener` for `open`, so that a new file is never readable by anybody but its owner."""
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

    `last_check` runs once the draft is complete, and may raise to call the write off.
    """
    path = real_path(path) if follow_links else path
    mode = _mode_to_keep(path) if overwrite else None
    if mode is not None and readers == "owner":
        mode &= stat.S_IRWXU
    opener = None if readers == "anybody" else open_private
    draft = path.parent / f"{_draft_prefix(path)}{os.urandom(4).hex()}.tmp"

    def put_in_place() -> None:
        if last_check:
            last_check()
        (os.replace if overwrite else rename_new)(draft, path)

    try:
        with open(draft, "xb", opener=opener) as stream:
            if mode is not None:
                _set_mode(draft, mode)
            stream.write(data)
            stream.flush()
            if durable:
                _flush(stream.fileno())
        patiently(put_in_place)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    if durable:
        flush_folder(path.parent)


def write_private(path: Path, data: bytes, durable: bool = True) -> None:
    """As `write_atomic`, into a folder and a file that only their owner can read."""
    make_folder(path.parent)
    make_private(path.parent)
    write_atomic(path, data, durable=durable, follow_links=False, readers="owner")


def set_aside(path: Path) -> Path:
    """Rename a damaged file, never over another, and return its new path. Raises OSError."""
    number = 1
    while os.path.lexists(aside := path.with_name(f"{path.name}.damaged-{number}")):
        number += 1
    patiently(lambda: os.rename(path, aside))
    return aside
