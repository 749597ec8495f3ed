"""The SSH server. A code is a user name, and all that it opens is a shell that shows the table."""

import asyncio
import errno
import gc
import re
import socket
from contextvars import Context
from typing import Any

import asyncssh

from kcorner.clubs.invitations import WATCH
from kcorner.clubs.room import Room
from kcorner.core.errors import Illegal
from kcorner.server.ssh_session import GuestSession
from kcorner.storage import paths
from kcorner.storage.files import why, write_private

MOST_WATCHERS = 64
MOST_ARRIVING = 100
"""Connections that have no screen yet. One more drops the oldest."""
KEEPALIVE_SECONDS = 10
_LOGIN_SECONDS = 20
_FINGERPRINT_SECONDS = 100  # More, for somebody whom ssh has asked to check the host key.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
_IN_USE = (errno.EADDRINUSE, 10048)
_NO_SUCH_ADDRESS = (errno.EADDRNOTAVAIL, 10049)
_NOT_ALLOWED = (errno.EACCES, 10013)
_CLOSED = "The host has closed the table. If it opens again, the same line brings you back."


def _host_key() -> asyncssh.SSHKey:
    path = paths.hosting_dir() / "host_key"
    try:
        if not path.exists():
            write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise Illegal(f"the host key {path} can't be kept: {why(error)}") from None
    except asyncssh.KeyImportError:
        raise Illegal(f"the host key {path} is damaged; delete it, to make a new one") from None


class Server:
    """Meets the app's `Listener`. It raises Illegal, with a reason fit to show."""

    def __init__(self, room: Room) -> None:
        # Forty apps make objects fast, and each look through them all would hold up every key.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        self.room = room
        self._key = _host_key()
        self.fingerprint = self._key.get_fingerprint()
        self.arriving: list[Connection] = []
        self.sessions: list[GuestSession] = []
        self._listener: asyncssh.SSHAcceptor | None = None
        self._checking: asyncio.Task[None] | None = None

    @property
    def guests(self) -> int:
        return len(self.sessions)

    async def listen(self, address: str, port: int) -> None:
        """In place of wherever it listened before. Port 0 picks a free one."""
        invitations = self.room.invitations
        listening = self._listener
        if listening:
            listening.close()
        try:
            # In a context of its own, so that no guest's app takes the host's for its parent.
            self._listener = await asyncio.create_task(self._bind(address, port), context=Context())
        except (OSError, ValueError) as error:
            self._listener = None
            if listening:
                await self.listen(invitations.address, invitations.port)
            raise Illegal(_why_not(error, address, port)) from None
        invitations.address, invitations.port = address, self._listener.get_port()
        self._checking = self._checking or asyncio.create_task(self._enforce_codes())

    async def _bind(self, address: str, port: int) -> asyncssh.SSHAcceptor:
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
            # Its limit refuses the newest, so a few silent connections would lock friends out.
            "max_startups": None,
            "keepalive_interval": KEEPALIVE_SECONDS,
            "keepalive_count_max": 3,
            "window": 32_768,
            "max_pktsize": 8192,
        }
        listener = await asyncssh.listen(address, port, **options)
        if not listener.get_port():  # A name with several addresses got a free port for each.
            port = listener.sockets[0].getsockname()[1]
            listener.close()
            return await asyncssh.listen(address, port, **options)
        return listener

    async def close(self) -> None:
        """Hand every guest's terminal back, waiting only briefly for slow links."""
        if self._listener:
            self._listener.close()
        if self._checking:
            self._checking.cancel()
        for connection in self.arriving[:]:
            connection.drop()
        if ending := [session.end(_CLOSED) for session in self.sessions[:]]:
            await asyncio.wait(ending, timeout=1)

    def seat(self, session: GuestSession) -> str | None:
        """Returns why not, if it is refused."""
        if self.room.invitations.admits(session.code) != session.seat:
            return "This code has been revoked."
        same = [other for other in self.sessions if other.seat == session.seat]
        if session.seat == WATCH and len(same) >= MOST_WATCHERS:
            return f"This table has {MOST_WATCHERS} watchers already."
        self.sessions.append(session)
        return None

    def displace(self, session: GuestSession) -> None:
        for other in self.sessions[:]:
            if other is not session and other.seat == session.seat != WATCH:
                other.end("Your seat has been taken over from another connection.")

    async def _enforce_codes(self) -> None:
        async for _ in self.room.changes.watch():
            for session in self.sessions[:]:
                if self.room.invitations.admits(session.code) != session.seat:
                    session.end("The host has revoked this code.")


def _why_not(error: OSError | ValueError, address: str, port: int) -> str:
    """The reason that listening failed. Windows has its own numbers, which `strerror` lacks."""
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
    """AsyncSSH refuses every kind of forwarding unless it is told otherwise here.

    No address is trusted or banned, since through a tunnel every guest has the same one.
    """

    def __init__(self, server: Server) -> None:
        self._server = server
        self._code = ""
        self._seat = WATCH
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._link, arriving = conn, self._server.arriving
        self._deadline = asyncio.get_running_loop().call_later(_LOGIN_SECONDS, self._overdue)
        arriving.append(self)
        if len(arriving) > MOST_ARRIVING:
            min(arriving[:-1], key=lambda other: bool(other._code)).drop()

    def _overdue(self) -> None:
        if self._link.get_extra_info("client_version") and not self._code:
            self._deadline = asyncio.get_running_loop().call_later(_FINGERPRINT_SECONDS, self.drop)
        else:
            self.drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self.settle()

    def settle(self) -> None:
        self._deadline.cancel()
        if self in self._server.arriving:
            self._server.arriving.remove(self)

    def drop(self) -> None:
        self.settle()
        self._link.abort()

    def begin_auth(self, username: str) -> bool:
        invitations = self._server.room.invitations
        invitations.reload_codes()
        seat = invitations.admits(username)
        if seat is None:
            reason = "That code is not for this table. Ask the host for the line again."
            self._link.disconnect(asyncssh.DISC_ILLEGAL_USER_NAME, reason)
            return True
        self._code = username
        self._seat = seat
        return False

    def session_requested(self) -> GuestSession | bool:
        if self._has_session or not self._code:
            return False
        self._has_session = True
        return GuestSession(self._server, self._code, self._seat, self.settle)
