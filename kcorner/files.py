"""Reading TOML however it was saved, and writing files so that no crash leaves half of one."""

import codecs
import errno
import os
import re
import stat
import sys
import time
import tomllib
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from kcorner.text import printable, shorten

SIZE_LIMIT = 10_000_000
SIZE_LIMIT_WORDS = "10 MB"
NESTING_LIMIT = 32

WINDOWS = sys.platform == "win32"
_PAUSES = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.1, 0.2)  # Seconds.
_T = TypeVar("_T")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MANY_DOTS = rf"(?:\.[^.\n]*+){{{NESTING_LIMIT}}}"
_LONG_KEY = rf"(?:\.[\w \t-]++){{{NESTING_LIMIT}}}"
_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|'
    r"'''(?:[^']++|'(?!''))*+'{0,5}|"
    r'"(?:[^"\\\n]++|\\.)*+"?|'
    r"'[^'\n]*+'?|#[^\n]*+"
)
_TOO_DEEP = f"it is nested more than {NESTING_LIMIT} levels deep"
_TOO_LONG = "it holds a number too long for TOML"


class BadToml(Exception):
    """The message is a reason, without the file's name. `text` is what could be decoded."""

    def __init__(self, reason: str, text: str = "", line: int = 0) -> None:
        super().__init__(reason)
        self.text = text
        self.line = line


def why(error: OSError) -> str:
    """The reason for a failure, short enough for a status line."""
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


def read_bytes(path: Path) -> bytes:
    """Raises BadToml for anything but a readable, ordinary file within the size limit."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # Opening a pipe or a device could wait for ever.
            raise BadToml("it is a folder" if path.is_dir() else "it is not an ordinary file")
        if status.st_size > SIZE_LIMIT:
            raise BadToml(f"it is too large: the limit is {SIZE_LIMIT_WORDS}")
        return patiently(path.read_bytes)
    except OSError as error:
        raise BadToml(why(error)) from error


def _encoding(data: bytes) -> str:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    # TOML starts with ASCII, so UTF-16 with no mark shows itself by where its zero falls.
    if len(data) >= 2 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        return _tidy(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = _tidy(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        reason = f"line {line} is not {encoding[:6].upper()} text; save the file as UTF-8"
        raise BadToml(reason, _tidy(data.decode(encoding, "replace"))) from None


def _check_values(values: Any, depth: int = 1) -> None:
    if depth > NESTING_LIMIT:
        raise BadToml(_TOO_DEEP)
    for value in values.values() if isinstance(values, dict) else values:
        if isinstance(value, str):
            continue
        if isinstance(value, dict | list):
            _check_values(value, depth + 1)
        elif isinstance(value, int) and value.bit_length() > 64:
            raise BadToml(_TOO_LONG)


def _syntax_error(message: str, text: str) -> BadToml:
    lines = text.rstrip().split("\n")
    fault, _, place = message.rpartition(" (at ")
    fault = shorten(printable(fault[:1].lower() + fault[1:]), 80)
    if not (match := re.match(r"line (\d+)", place)):
        reason = f"it stops short at line {len(lines)}, as if cut off ({fault})"
        return BadToml(reason, text, len(lines))
    number = min(int(match[1]), len(lines))
    line = lines[number - 1]
    if re.search("[“”‘’]", line):
        fault += '; use straight quotes (")'
    shown = shorten(printable(line[:200]).strip(), 40)
    return BadToml(f"line {number} is not valid TOML ({fault}): {shown}", text, number)


def _unpasted(text: str) -> str:
    """Without the odd spaces and code fences that come with text from a web page or a chat."""
    pasted = rf"({_STRING_OR_COMMENT})|[\xa0\u2000-\u200b\u202f\u3000]|^```\w*$"
    return re.sub(pasted, lambda match: match[1] or " ", text, flags=re.MULTILINE)


def parse_toml(text: str) -> dict[str, Any]:
    """Raises BadToml."""
    try:
        return _parse_strictly(text)
    except BadToml as error:
        if not error.line or (mended := _unpasted(text)) == text:
            raise
    return _parse_strictly(mended)


def _parse_strictly(text: str) -> dict[str, Any]:
    # tomllib takes quadratic time over a dotted key, so an absurd one is refused beforehand.
    if re.search(_MANY_DOTS, text) and re.search(_LONG_KEY, re.sub(_STRING_OR_COMMENT, "s", text)):
        raise BadToml(_TOO_DEEP)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text) from None
    except RecursionError:
        raise BadToml(_TOO_DEEP) from None
    except ValueError:
        raise BadToml(_TOO_LONG) from None
    _check_values(table)
    return table


def read_toml(path: Path) -> dict[str, Any]:
    """Raises BadToml."""
    return parse_toml(decode(read_bytes(path)))


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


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


def flush_folder(folder: Path) -> None:
    if WINDOWS:  # It can't open a folder.
        return
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EACCES):  # It can't be done here.
            raise


def make_folder(folder: Path) -> None:
    """Make a folder and its parents, durably."""
    if not folder.is_dir():
        if folder.parent != folder:  # A drive that isn't there is its own parent.
            make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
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


def write_atomic(
    path: Path,
    data: bytes,
    *,
    overwrite: bool = True,
    durable: bool = True,
    last_check: Callable[[], None] | None = None,
) -> None:
    """Put all of `data` at `path`, or none of it and raise OSError. Follows links; keeps the mode.

    `last_check` runs once the draft is complete, and may raise to call the write off.
    """
    path = real_path(path)
    mode = _mode_to_keep(path) if overwrite else None
    draft = path.parent / f"{_draft_prefix(path)}{os.urandom(4).hex()}.tmp"

    def put_in_place() -> None:
        if last_check:
            last_check()
        (os.replace if overwrite else rename_new)(draft, path)

    try:
        with open(draft, "xb") as stream:
            if mode is not None:
                with suppress(PermissionError):  # Not every file system has modes.
                    os.chmod(draft, mode)
            stream.write(data)
            stream.flush()
            if durable:
                os.fsync(stream.fileno())
        patiently(put_in_place)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    if durable:
        flush_folder(path.parent)
