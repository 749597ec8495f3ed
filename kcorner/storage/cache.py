"""A file of work that could be done again, so that any trouble with it only costs time."""

import zlib
from contextlib import suppress
from pathlib import Path

from kcorner import __version__
from kcorner.storage import paths
from kcorner.storage.files import discard_drafts, make_folder, write_atomic


class Cache:
    """Keys and values are single lines. A file that had another `maker` reads as empty."""

    def __init__(self, name: str, maker: str) -> None:
        self._name = name
        self._maker = maker

    @property
    def path(self) -> Path:
        return paths.cache_dir() / self._name

    def _seal(self, body: bytes) -> bytes:
        """The first line. A file that is damaged, or another version's, won't match it."""
        return f"{__version__} {self._maker} {zlib.crc32(body)}".encode()

    def read(self) -> dict[bytes, bytes]:
        """The values stay text until each is used, which keeps memory small."""
        try:
            seal, _, body = self.path.read_bytes().partition(b"\n")
        except OSError:
            return {}
        lines = body.splitlines() if seal == self._seal(body) else []
        return dict(zip(lines[::2], lines[1::2], strict=True))

    def write(self, entries: dict[bytes, bytes]) -> None:
        body = b"\n".join(line for pair in entries.items() for line in pair)
        with suppress(OSError):
            make_folder(paths.cache_dir())
            discard_drafts(self.path)
            write_atomic(self.path, self._seal(body) + b"\n" + body, durable=False)
