"""Caches of what was worked out from game files. Any trouble with one only costs time."""

import json
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar, cast

from kcorner import __version__
from kcorner.storage import paths
from kcorner.storage.files import discard_drafts, make_folder, write_atomic

EntryT = TypeVar("EntryT")


class Stamp(NamedTuple):
    """The parts of a file's status that change whenever its contents do."""

    modified_ns: int
    size: int
    changed_ns: int

    @classmethod
    def of(cls, status: os.stat_result) -> "Stamp":
        return cls(status.st_mtime_ns, status.st_size, status.st_ctime_ns)


class FileCache(Generic[EntryT]):
    """An entry, which is any JSON value, for each of a set of files.

    `name` is the cache's own file, which is read at once. `stamps` has the files of interest, with
    their stamps as they are now. The cache reads as empty if it is damaged, or was written by
    another kcorner or for another `version` of its entries.

    On disk, a header line is followed by three lines for each file: its path, stamp and entry.
    Entries stay as JSON text until they are asked for, which keeps memory small.
    """

    def __init__(self, name: str, version: str, stamps: Mapping[Path, Stamp]) -> None:
        self._path = paths.cache_dir() / name
        self._version = version
        self._stamps = stamps
        self._unsaved = False
        stored = self._read()
        # The entries of all other files are dropped, so that deleted games don't pile up.
        self._lines = {file: stored[key] for file in stamps if (key := _key(file)) in stored}

    def is_current(self, file: Path) -> bool:
        """Return whether the file has an entry, and hasn't changed since that was made."""
        return file in self._lines and self._lines[file].stamp == self._stamp_line(file)

    def get(self, file: Path) -> EntryT | None:
        """Return the file's entry, unless the file has changed since."""
        return self.get_even_if_stale(file) if self.is_current(file) else None

    def get_even_if_stale(self, file: Path) -> EntryT | None:
        """Return the last entry that was made for the file, however it has changed since."""
        if file not in self._lines:
            return None
        return cast(EntryT, json.loads(self._lines[file].entry))

    def put(self, file: Path, entry: EntryT) -> None:
        """Set the file's entry, in memory until the next `save`."""
        entry_line = json.dumps(entry, separators=(",", ":")).encode()
        self._lines[file] = _Lines(self._stamp_line(file), entry_line)
        self._unsaved = True

    def save(self) -> None:
        """Write the cache to disk, if anything has been put in it."""
        if not self._unsaved:
            return
        self._unsaved = False
        body = b"\n".join(b"\n".join((_key(file), *lines)) for file, lines in self._lines.items())
        with suppress(OSError):
            make_folder(self._path.parent)
            discard_drafts(self._path)
            write_atomic(self._path, self._header(body) + b"\n" + body, durable=False)

    def _stamp_line(self, file: Path) -> bytes:
        return b"%d %d %d" % self._stamps[file]

    def _header(self, body: bytes) -> bytes:
        return f"{__version__} stamped {self._version} {zlib.crc32(body)}".encode()

    def _read(self) -> dict[bytes, "_Lines"]:
        try:
            header, _, body = self._path.read_bytes().partition(b"\n")
        except OSError:
            return {}
        if header != self._header(body):
            return {}
        lines = body.splitlines()
        triples = zip(lines[0::3], lines[1::3], lines[2::3], strict=True)
        return {key: _Lines(stamp, entry) for key, stamp, entry in triples}


class _Lines(NamedTuple):
    """A file's stamp and entry, as they are written in the cache."""

    stamp: bytes
    entry: bytes


def _key(file: Path) -> bytes:
    """Return the path as one line of ASCII, whatever characters it has."""
    return ascii(str(file)).encode()
