"""A guest who has come by the page: their WebSocket, with a `Page` drawn into it.

The browser sends a `Hello`, and then a `Tap` at a time. It is sent the lines of each frame that
are new. An empty message, each way, is the browser's heartbeat.
"""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from kcorner.clubs.club import WATCH
from kcorner.clubs.visit import Visit
from kcorner.live.signals import report_crash
from kcorner.server.admission import (
    CLOSING_SECONDS,
    FAILED,
    FLOODED,
    KEEPALIVE_SECONDS,
    LEFT,
    TAKEN_OVER,
    WRONG_CODE,
    Arrival,
    Farewell,
    GuestList,
    InputLimit,
    Refused,
)
from kcorner.server.receipts import Receipts
from kcorner.web.messages import Hello, Malformed, Tap, patch_between, read_message
from kcorner.web.page import Page

LONGEST_MESSAGE = 4096
"""The most bytes in a message from a page."""
GRACE_SECONDS = 15
"""How long a page may be gone before the others are told. A phone drops its link at every nap."""
STAY_AWAY = 4000
"""The close code that tells a page not to come back by itself."""
_LEAST_MESSAGE = 256  # Bytes that any message counts as, since each may cost a drawing.
_RECEIPT = b"receipt"
_MALFORMED = Farewell("The table can't read what this page sent. Join again.")
_LINK_LOST = Farewell("", is_passing=True)


class PageSession:
    """One page's connection, from its hello until it is closed."""

    def __init__(self, guests: GuestList, arrival: Arrival) -> None:
        self._guests = guests
        self._arrival = arrival
        self.code = ""
        self.member = WATCH
        self.tab = ""
        """What the browser calls the tab that this page is in."""
        self._socket = web.WebSocketResponse(
            timeout=CLOSING_SECONDS,
            heartbeat=KEEPALIVE_SECONDS,
            autoping=False,  # Pings must count as input, and pongs as receipts.
            max_msg_size=LONGEST_MESSAGE,
        )
        self._input_limit = InputLimit()
        self._receipts = Receipts(self._ask_for_receipt, self._set_stalled)
        self._awaited_receipt: asyncio.Future[None] | None = None
        self._caught_up = asyncio.Event()
        self._caught_up.set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._visit: Visit | None = None
        loop = asyncio.get_running_loop()
        self._farewell: asyncio.Future[Farewell] = loop.create_future()
        self._closed: asyncio.Future[None] = loop.create_future()

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        """Run the page until it ends, fails or is lost, and then close the connection."""
        await self._socket.prepare(request)
        try:
            self._start(self._take_messages())
            farewell = await self._farewell
            await self._stop_tasks()
            self._end_visit(farewell)
            await self._hang_up(farewell)
        finally:
            self._closed.set_result(None)
            if request.transport:
                request.transport.abort()
        return self._socket

    def end(self, farewell: Farewell) -> asyncio.Future[None]:
        """Send the guest away. Returns a future for the end of the connection."""
        self._guests.discard(self)
        if not self._farewell.done():
            self._farewell.set_result(farewell)
        return self._closed

    def _end_visit(self, farewell: Farewell) -> None:
        if not self._visit:
            return
        if farewell is _LINK_LOST and self.member != WATCH:
            asyncio.get_running_loop().call_later(GRACE_SECONDS, self._visit.end)
        else:
            self._visit.end()

    async def _hang_up(self, farewell: Farewell) -> None:
        code = WSCloseCode.GOING_AWAY if farewell.is_passing else STAY_AWAY
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                await self._socket.close(code=code, message=farewell.text.format("link").encode())

    # Its tasks. A fault in any of them ends this connection, and no other.

    def _start(self, work: Coroutine[object, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._after_task)
        return task

    def _after_task(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        match None if task.cancelled() else task.exception():
            case Refused() as refusal:
                self.end(refusal.farewell)
            case Malformed():
                self.end(_MALFORMED)
            case ConnectionError():
                self.end(_LINK_LOST)
            case BaseException() as fault:
                report_crash(fault)
                self.end(FAILED)

    async def _stop_tasks(self) -> None:
        self._receipts.close()
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    # From the browser

    async def _take_messages(self) -> None:
        hello = read_message(Hello, await self._next_message())
        page = Page(self._admit(hello), self._start, leave=lambda: self.end(LEFT))
        await page.open_at(hello.bookmark)
        self._start(self._send_frames(page))
        while True:
            if message := await self._next_message():
                await page.take(read_message(Tap, message))
            else:
                await self._socket.send_str("")

    async def _next_message(self) -> str:
        """Return the next text. Raises Refused on a flood, or once the link has gone."""
        while True:
            kind, data, _ = await self._socket.receive()
            if kind is WSMsgType.PONG and data == _RECEIPT and self._take_receipt():
                continue
            if kind is WSMsgType.BINARY:
                raise Malformed
            if kind not in (WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG):
                raise Refused(_LINK_LOST)
            if not self._input_limit.allows(max(_LEAST_MESSAGE, len(data))):
                raise Refused(FLOODED)
            if kind is WSMsgType.TEXT:
                return str(data)
            if kind is WSMsgType.PING:
                await self._socket.pong(data)

    def _admit(self, hello: Hello) -> Visit:
        member = self._guests.member_with(hello.code)
        if member is None:
            raise Refused(WRONG_CODE)
        self.code, self.member, self.tab = hello.code, member, hello.tab
        if hello.is_automatic and self._is_held_elsewhere():
            raise Refused(TAKEN_OVER)  # It slept through being told.
        self._visit = self._guests.admit(self, is_slow_to_draw=False)
        self._arrival.finish()
        return self._visit

    def _is_held_elsewhere(self) -> bool:
        """Return whether the member is connected, other than by an old link of this same tab."""
        return self.member != WATCH and any(
            not (isinstance(other, PageSession) and other.tab == self.tab)
            for other in self._guests.connections_of(self.member)
        )

    # To the browser

    async def _send_frames(self, page: Page) -> None:
        """Send each new frame. A guest who is behind gets none, and then one of the present."""
        shown = ""
        async for frame in page.frames():
            patch = patch_between(shown, frame)
            shown = frame
            await self._socket.send_str(patch)
            self._receipts.count_sent(len(patch))
            await self._caught_up.wait()

    def _set_stalled(self, stalled: bool) -> None:
        if stalled:
            self._caught_up.clear()
        else:
            self._caught_up.set()

    async def _ask_for_receipt(self) -> None:
        receipt = self._awaited_receipt = asyncio.get_running_loop().create_future()
        with suppress(ConnectionError):  # The reader finds that out too.
            await self._socket.ping(_RECEIPT)
        await receipt

    def _take_receipt(self) -> bool:
        """Take in a receipt, and return whether it was asked for."""
        receipt = self._awaited_receipt
        if receipt is None or receipt.done():
            return False
        receipt.set_result(None)
        return True
