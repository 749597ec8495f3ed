"""A room's two ports: one for `ssh`, and one for the page."""

import asyncio
import errno
import gc
import re
import socket
from collections.abc import Awaitable, Callable
from contextvars import Context
from dataclasses import replace
from functools import partial

import asyncssh

from kcorner.clubs.addresses import CannotListen
from kcorner.clubs.club import Club
from kcorner.clubs.room import Room
from kcorner.clubs.store import Edit
from kcorner.server import ssh
from kcorner.server.admission import GuestList

_OBJECTS_BETWEEN_COLLECTIONS = 10_000
# Each error has a POSIX number and a Windows one.
_IN_USE = (errno.EADDRINUSE, 10048)
_NO_SUCH_ADDRESS = (errno.EADDRNOTAVAIL, 10049)
_NOT_ALLOWED = (errno.EACCES, 10013)

_Acceptor = asyncssh.SSHAcceptor | asyncio.Server
_Start = Callable[[str, int], Awaitable[_Acceptor]]
"""Starts accepting connections at an address and a port."""


class Server:
    """All that lets guests into one room, and the app's `Listener`.

    It raises Illegal, with a reason fit to show.
    """

    def __init__(self, room: Room) -> None:
        # Each guest's app makes many objects, and a garbage collection holds up every guest.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        self.room = room
        self._key = ssh.host_key()
        self.fingerprint = self._key.get_fingerprint()
        self.guest_list = GuestList(room)
        self._acceptors: list[_Acceptor] = []
        self._enforcing_codes: asyncio.Task[None] | None = None

    @property
    def guests(self) -> int:
        """How many guests are connected, watchers included."""
        return len(self.guest_list.guests)

    async def listen(self, edit: Edit = lambda club: club) -> None:
        """Listen where the club says, once `edit` has changed it. Port 0 picks a free one.

        If that fails, the club is unchanged, and the server goes back to wherever it was.
        """
        was_listening = bool(self._acceptors)
        self._stop_accepting()
        try:
            # A fresh context keeps each guest's app from taking the host's app for its parent.
            opening = self._open_ports(edit(self.room.club))
            port, web_port = await asyncio.create_task(opening, context=Context())
        except CannotListen:
            self._stop_accepting()
            if was_listening:
                await self.listen()
            raise
        self.room.change_club_anyway(lambda club: replace(edit(club), port=port, web_port=web_port))
        if not self._enforcing_codes:
            self._enforcing_codes = asyncio.create_task(self.guest_list.enforce_codes())

    async def _open_ports(self, club: Club) -> tuple[int, int | None]:
        """Start accepting, and return the club's `port` and `web_port` as they now are."""
        start_ssh = partial(ssh.listen, self.guest_list, self._key)
        port = await self._accept(start_ssh, club.listen, club.port, "port")
        return port, await self._open_web_port(club) if club.has_page else club.web_port

    async def _open_web_port(self, club: Club) -> int:
        from kcorner.server import http  # With --no-web, none of it is loaded.

        start = partial(http.listen, self.guest_list)
        try:
            return await self._accept(start, club.listen, club.page_port, "web_port")
        except CannotListen:
            if club.web_port is not None:
                raise
        port = await self._accept(start, club.listen, 0, "web_port")
        if club.name and club.members:
            self.room.warnings.append(
                f"Port {club.page_port} is taken, so the page is on {port}. "
                "Any link that you have sent already must be sent again."
            )
        return port

    async def _accept(self, start: _Start, address: str, port: int, option: str) -> int:
        """Start one acceptor, and return its port. `option` is that port's field of `Club`."""
        try:
            acceptor = await start(address, port)
            first_port, *others = (each.getsockname()[1] for each in acceptor.sockets)
            if any(other != first_port for other in others):
                # A name with several addresses got a different free port for each.
                acceptor.close()
                acceptor = await start(address, first_port)
        except (OSError, ValueError) as error:
            flag = f"--{option.replace('_', '-')}"
            raise CannotListen(_why_not_listening(error, address, port, flag), option) from None
        self._acceptors.append(acceptor)
        return int(first_port)

    def _stop_accepting(self) -> None:
        while self._acceptors:
            self._acceptors.pop().close()

    async def close(self) -> None:
        """Stop listening, and send every guest away."""
        self._stop_accepting()
        if self._enforcing_codes:
            self._enforcing_codes.cancel()
        await self.guest_list.close()


def _why_not_listening(error: OSError | ValueError, address: str, port: int, flag: str) -> str:
    """Return why listening failed, in plain words. `strerror` doesn't know Windows's numbers."""
    number = error.errno if isinstance(error, OSError) else None
    if isinstance(error, socket.gaierror) or number in (None, *_NO_SUCH_ADDRESS):
        cause = "it is no address of this machine"
    elif number in _IN_USE:
        return f"port {port} is in use; choose another with {flag}, or {flag} 0 for any free one"
    elif number in _NOT_ALLOWED:
        cause = f"the system doesn't allow that port; choose another with {flag}"
    else:  # The system's own words come last, after the number and any address.
        cause = re.split(r"[:\]] ", str(error))[-1].lower()
    return f"can't listen on {address} at port {port}: {cause}"
