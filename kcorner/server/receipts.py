"""Noticing soon that a guest has fallen behind.

The libraries report a stall only once every buffer on the way is full, which takes about 1 MB:
minutes of old frames on a slow link. So after every few kilobytes we send a request that the client
answers in order, and each answer is a receipt for all that came before it.
"""

import asyncio
from collections.abc import Awaitable, Callable

MOST_UNRECEIVED = 16_384
"""The bytes that may be on their way before a guest counts as stalled."""
_BYTES_FOR_A_RECEIPT = 4096


class Receipts:
    """Counts the bytes that one client has yet to receive, and calls `on_change(is_stalled)`.

    `request` sends a request, and returns once it is answered.
    """

    def __init__(
        self, request: Callable[[], Awaitable[None]], on_change: Callable[[bool], None]
    ) -> None:
        self._request = request
        self._on_change = on_change
        self._unreceived = 0
        self._window_is_full = False
        self._asking: asyncio.Task[None] | None = None

    def count_sent(self, size: int) -> None:
        self._unreceived += size
        if self._unreceived >= _BYTES_FOR_A_RECEIPT and not self._asking:
            self._asking = asyncio.create_task(self._ask())
        self._report()

    def set_window_full(self, is_full: bool) -> None:
        """Take in AsyncSSH's own word, for a client that answers requests but reads no output."""
        self._window_is_full = is_full
        self._report()

    def close(self) -> None:
        if self._asking:
            self._asking.cancel()

    async def _ask(self) -> None:
        while self._unreceived >= _BYTES_FOR_A_RECEIPT:
            covered = self._unreceived
            await self._request()
            self._unreceived -= covered
            self._report()
        self._asking = None

    def _report(self) -> None:
        self._on_change(self._window_is_full or self._unreceived > MOST_UNRECEIVED)
