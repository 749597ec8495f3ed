"""The SSH server. A code is a user name, and all that it opens is a shell that shows the table."""

import asyncssh

from kcorner.clubs.club import WATCH
from kcorner.core.errors import Illegal
from kcorner.server.admission import KEEPALIVE_SECONDS, WRONG_CODE, Arrival, GuestList
from kcorner.server.ssh_session import GuestSession
from kcorner.storage import paths
from kcorner.storage.files import failure_reason, write_private

_FINGERPRINT_SECONDS = 100  # Extra time for somebody whom ssh has asked to check the host key.


def host_key() -> asyncssh.SSHKey:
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


async def listen(
    guests: GuestList, key: asyncssh.SSHKey, address: str, port: int
) -> asyncssh.SSHAcceptor:
    """Start an acceptor that offers nothing but a terminal."""
    return await asyncssh.listen(
        address,
        port,
        server_factory=lambda: Connection(guests),
        server_host_keys=[key],
        config=[],
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        rdns_lookup=False,
        compression_algs=["none"],
        # `Arrival` has both limits. AsyncSSH's refuses the newest, which would lock friends out.
        login_timeout=0,
        max_startups=None,
        keepalive_interval=KEEPALIVE_SECONDS,
        keepalive_count_max=3,
        window=32_768,
        max_pktsize=8192,
    )


class Connection(asyncssh.SSHServer):
    """One client's connection, which must give a code in time and may then open one session.

    AsyncSSH refuses every kind of forwarding unless it is told otherwise here.
    """

    def __init__(self, guests: GuestList) -> None:
        self._guests = guests
        self._code = ""  # Empty until the client has given a right one.
        self._member = WATCH
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._link = conn
        self._arrival = Arrival(self._guests.arriving, conn.abort, self._time_for_fingerprint)

    def _time_for_fingerprint(self) -> float:
        """Return more time for a slow client whose user may be checking the host key."""
        has_greeted = self._link.get_extra_info("client_version")
        return _FINGERPRINT_SECONDS if has_greeted and not self._code else 0

    def connection_lost(self, exc: Exception | None) -> None:
        self._arrival.finish()

    def begin_auth(self, username: str) -> bool:
        """Check the user name as a code. Returns whether more authentication is needed."""
        member = self._guests.member_with(username)
        if member is None:
            self._link.disconnect(asyncssh.DISC_ILLEGAL_USER_NAME, WRONG_CODE.text.format("line"))
            return True
        self._code = username
        self._member = member
        self._arrival.has_code = True
        return False

    def session_requested(self) -> GuestSession | bool:
        if self._has_session or not self._code:
            return False
        self._has_session = True
        return GuestSession(self._guests, self._code, self._member, self._arrival.finish)
