"""The SSH server. A code is a user name, and all that it opens is a shell that shows the table."""

import asyncio
import errno
import gc
import re
import socket
from contextvars import Context
from dataclasses import replace
from typing import Any

import asyncssh

from kcorner.clubs.club import WATCH
from kcorner.clubs.room import Room
from kcorner.core.errors import Illegal
from kcorner.server.ssh_session import GuestList, GuestSession
from kcorner.storage import paths
from kcorner.storage.files import failure_reason, write_private

MOST_ARRIVING = 100
"""The limit on connections that have no screen yet. One more drops the oldest."""
KEEPALIVE_SECONDS = 10
_LOGIN_SECONDS = 20
_FINGERPRINT_SECONDS = 100  # Extra time for somebody whom ssh has asked to check the host key.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
# Each error has a POSIX number and a Windows one.
_IN_USE = (errno.EADDRINUSE, 10048)
_NO_SUCH_ADDRESS = (errno.EADDRNOTAVAIL, 10049)
_NOT_ALLOWED = (errno.EACCES, 10013)
_CLOSED = "The host has closed the table. If it opens again, the same line brings you back."


def _host_key() -> asyncssh.SSHKey:
    """Return the server's key, making it on first use. Raises Illegal."""
    path = paths.hosting_dir() / "host_key"
    try:
        if not path.exists():
            write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise Illegal(f"the host key {path} can't be kept: {failure_reason(error)}") from None
    except asyncssh.KeyImportError:
        raise Illegal(f"the host key {path} is damaged; delete it, to make a new one") from None


class Server:
    """The SSH server of one room, and the app's `Listener`.

    It raises Illegal, with a reason fit to show.
    """

    def __init__(self, room: Room) -> None:
        # Each guest's app makes many objects, and a garbage collection holds up every guest.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        self.room = room
        self._key = _host_key()
        self.fingerprint = self._key.get_fingerprint()
        self.arriving: list[Connection] = []
        """The connections that have no screen yet, oldest first."""
        self.guest_list = GuestList(room)
        self._acceptor: asyncssh.SSHAcceptor | None = None
        self._enforcing_codes: asyncio.Task[None] | None = None

    @property
    def guests(self) -> int:
        """How many guests are connected, watchers included."""
        return len(self.guest_list.sessions)

    async def listen(self, address: str, port: int) -> None:
        """Listen there, in place of wherever it listened before. Port 0 picks a free one.

        If that fails, it goes back to the old address.
        """
        previous = self._acceptor
        if previous:
            previous.close()
        try:
            # A fresh context keeps each guest's app from taking the host's app for its parent.
            self._acceptor = await asyncio.create_task(self._bind(address, port), context=Context())
        except (OSError, ValueError) as error:
            self._acceptor = None
            if previous:
                await self.listen(self.room.club.listen, self.room.club.port)
            raise Illegal(_why_not_listening(error, address, port)) from None
        port = self._acceptor.get_port()
        self.room.change_club_anyway(lambda club: replace(club, listen=address, port=port))
        if not self._enforcing_codes:
            self._enforcing_codes = asyncio.create_task(self.guest_list.enforce_codes())

    async def _bind(self, address: str, port: int) -> asyncssh.SSHAcceptor:
        """Start an acceptor that offers nothing but a terminal, on one port."""
        options: dict[str, Any] = {
            "server_factory": lambda: Connection(self),
            "server_host_keys": [self._key],
            "config": [],
            "encoding": None,
            "line_editor": False,
            "agent_forwarding": False,
            "x11_forwarding": False,
            "gss_host": None,
            "rdns_lookup": False,
            "compression_algs": ["none"],
            "login_timeout": _LOGIN_SECONDS + _FINGERPRINT_SECONDS,
            # AsyncSSH's limit refuses the newest, so a few silent ones would lock friends out.
            "max_startups": None,
            "keepalive_interval": KEEPALIVE_SECONDS,
            "keepalive_count_max": 3,
            "window": 32_768,
            "max_pktsize": 8192,
        }
        acceptor = await asyncssh.listen(address, port, **options)
        if acceptor.get_port():
            return acceptor
        # A name with several addresses got a different free port for each. Use the first for all.
        _, first_port, *_ = acceptor.sockets[0].getsockname()
        acceptor.close()
        return await asyncssh.listen(address, first_port, **options)

    async def close(self) -> None:
        """Hand every guest's terminal back, waiting only briefly for slow links."""
        if self._acceptor:
            self._acceptor.close()
        if self._enforcing_codes:
            self._enforcing_codes.cancel()
        for connection in list(self.arriving):
            connection.drop()
        ending = [session.end(_CLOSED) for session in list(self.guest_list.sessions)]
        if ending:
            await asyncio.wait(ending, timeout=1)


def _why_not_listening(error: OSError | ValueError, address: str, port: int) -> str:
    """Return why listening failed, in plain words. `strerror` doesn't know Windows's numbers."""
    number = error.errno if isinstance(error, OSError) else None
    if isinstance(error, socket.gaierror) or number in (None, *_NO_SUCH_ADDRESS):
        cause = "it is no address of this machine"
    elif number in _IN_USE:
        return f"port {port} is in use; choose another with --port, or --port 0 for any free one"
    elif number in _NOT_ALLOWED:
        cause = "the system doesn't allow that port; choose another with --port"
    else:  # The system's own words come last, after the number and any address.
        cause = re.split(r"[:\]] ", str(error))[-1].lower()
    return f"can't listen on {address} at port {port}: {cause}"


class Connection(asyncssh.SSHServer):
    """One client's connection, which must give a code in time and may then open one session.

    AsyncSSH refuses every kind of forwarding unless it is told otherwise here. No address is
    trusted or banned, since through a tunnel every guest has the same one.
    """

    def __init__(self, server: Server) -> None:
        self._server = server
        self._code = ""  # Empty until the client has given a right one.
        self._member = WATCH
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._link = conn
        self._deadline = asyncio.get_running_loop().call_later(_LOGIN_SECONDS, self._on_overdue)
        arriving = self._server.arriving
        if len(arriving) >= MOST_ARRIVING:
            without_code = [other for other in arriving if not other._code]
            oldest = without_code[0] if without_code else arriving[0]
            oldest.drop()
        arriving.append(self)

    def _on_overdue(self) -> None:
        """Drop a slow client, unless its user may be checking the host key's fingerprint."""
        has_greeted = self._link.get_extra_info("client_version")
        if has_greeted and not self._code:
            self._deadline = asyncio.get_running_loop().call_later(_FINGERPRINT_SECONDS, self.drop)
        else:
            self.drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_arriving()

    def _stop_arriving(self) -> None:
        """Lift the deadline and leave the list of arrivals, on being admitted or dropped."""
        self._deadline.cancel()
        if self in self._server.arriving:
            self._server.arriving.remove(self)

    def drop(self) -> None:
        """Cut the connection at once."""
        self._stop_arriving()
        self._link.abort()

    def begin_auth(self, username: str) -> bool:
        """Check the user name as a code. Returns whether more authentication is needed."""
        member = self._server.guest_list.member_with(username)
        if member is None:
            reason = "That code is not for this table. Ask the host for the line again."
            self._link.disconnect(asyncssh.DISC_ILLEGAL_USER_NAME, reason)
            return True
        self._code = username
        self._member = member
        return False

    def session_requested(self) -> GuestSession | bool:
        if self._has_session or not self._code:
            return False
        self._has_session = True
        return GuestSession(self._server.guest_list, self._code, self._member, self._stop_arriving)
