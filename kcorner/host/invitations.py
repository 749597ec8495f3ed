"""A table's codes, port and choices. They outlive the process, in a file for its owner alone."""

import hmac
import json
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from kcorner import paths
from kcorner.files import real_path, write_private
from kcorner.host.party import Customs

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 2222
WATCH = -1
"""The key of the watchers' code, beside those of the seats."""
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # None that look like another. Sixteen are 79 bits.
_FORMAT = 1


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))


def _plain(code: str) -> bytes:
    return code.lower().replace("-", "").encode(errors="replace")


@dataclass
class Invitations:
    file: Path = field(default_factory=lambda: paths.hosting_dir() / f"{os.urandom(6).hex()}.json")
    games: list[str] = field(default_factory=list)  # The last is in play; a rematch adds one.
    address: str = LOOPBACK
    port: int = USUAL_PORT
    codes: dict[int, str] = field(default_factory=dict)
    customs: Customs = field(default_factory=Customs)

    @classmethod
    def read(cls, file: Path) -> "Invitations | None":
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            kept = json.loads(file.read_bytes())
            codes = {int(seat): code for seat, code in kept["codes"].items() if len(code) >= 16}
            customs = Customs(bool(kept["hints"]), int(kept["answer_time"]))
            games = [str(game) for game in kept["games"]]
            return cls(file, games, str(kept["address"]), int(kept["port"]), codes, customs)
        return None

    @classmethod
    def of(cls, game: Path) -> "Invitations | None":
        every = filter(None, map(cls.read, sorted(paths.hosting_dir().glob("*.json"))))
        return next((kept for kept in every if str(real_path(game)) in kept.games), None)

    def latest_game(self, named: Path) -> Path:
        """Its last rematch, if it has had any."""
        return Path(self.games[-1]) if self.games and os.path.isfile(self.games[-1]) else named

    def save(self) -> None:
        """Raises OSError."""
        kept = {"format": _FORMAT, "games": self.games, "address": self.address, "port": self.port}
        kept |= {"codes": self.codes, **asdict(self.customs)}
        write_private(self.file, json.dumps(kept, indent=1).encode())

    def catch_up(self) -> None:
        """Take in any code that `kcorner revoke` has replaced."""
        if kept := self.read(self.file):
            self.codes |= {seat: code for seat, code in kept.codes.items() if seat in self.codes}

    def invite(self, seats: Iterable[int]) -> None:
        self.codes = {seat: self.codes.get(seat) or _new_code() for seat in (*seats, WATCH)}

    def revoke(self, seat: int) -> None:
        self.codes[seat] = _new_code()

    def admits(self, code: str) -> int | None:
        """The seat, or WATCH. It takes as long whichever code is nearest."""
        given = _plain(code[:100])
        seats = [s for s, own in self.codes.items() if hmac.compare_digest(given, _plain(own))]
        return seats[0] if seats else None

    def line(self, seat: int) -> str:
        """For a friend to paste."""
        return f"ssh -p {self.port} {self.codes[seat]}@{_name_for(self.address)}"


def _name_for(address: str) -> str:
    """How others can reach a server that listens there."""
    if address not in (EVERYWHERE, "::", ""):
        return address
    import ifaddr  # Only here: most tables never need it.

    reached_at = os.environ.get("SSH_CONNECTION", "").split()[2:3]
    own = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [ip for ip in own if not ip.startswith(("127.", "169.254."))]
    return next(iter(reached_at + sorted(usable, key=lambda ip: ip.startswith("172."))), LOOPBACK)
