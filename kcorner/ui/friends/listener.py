"""What the host's screens know of the server, which lies in a layer above them."""

from collections.abc import Awaitable
from typing import Protocol

from kcorner.clubs.store import Edit


class Listener(Protocol):
    """The server by which guests come in. It raises Illegal."""

    fingerprint: str  # Of the host key, for guests to check.

    @property
    def guests(self) -> int: ...
    def listen(self, edit: Edit = ...) -> Awaitable[None]: ...
    def close(self) -> Awaitable[None]: ...
