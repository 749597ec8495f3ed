"""A table's codes, port and choices. They outlive the process, in a file for its owner alone."""

import hmac
import json
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TypeVar

from kcorner.core.errors import Unreadable
from kcorner.core.values import read_number
from kcorner.live.seat import RoomOptions
from kcorner.storage import paths
from kcorner.storage.files import BadToml, read_bytes, write_private
from kcorner.storage.saves import BadFile
from kcorner.storage.saves.formats import NewerFormat

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORT = 2222
WATCH = -1
"""The key of the watchers' code, beside those of the seats."""
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # None that look like another. Sixteen are 79 bits.
_CODE_LENGTH = 16
_FORMAT = 1
_Value = TypeVar("_Value")


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))


def _plain(code: str) -> bytes:
    return code.lower().replace("-", "").encode(errors="replace")


@dataclass
class Invitations:
    file: Path = field(default_factory=lambda: paths.hosting_dir() / f"{os.urandom(6).hex()}.json")
    games: list[str] = field(default_factory=list)
    """The last is in play. A rematch adds one, and so does a copy that the table goes on in."""
    address: str = LOOPBACK
    port: int = USUAL_PORT
    codes: dict[int, str] = field(default_factory=dict)
    options: RoomOptions = field(default_factory=RoomOptions)

    @classmethod
    def read(cls, file: Path) -> "Invitations":
        """Raises BadFile."""
        kept = _read_json(file)
        try:
            if (number := _whole_number(kept, "format", range(1, 10**9))) > _FORMAT:
                raise BadFile(file, str(NewerFormat(number)), trouble="newer")
            return cls(
                file,
                _games(kept),
                _value(kept, "address", str, "text"),
                _whole_number(kept, "port", range(65_536)),
                _codes(kept),
                RoomOptions(
                    _value(kept, "hints", bool, "true or false"),
                    _whole_number(kept, "answer_time", range(10**9)),
                ),
            )
        except Unreadable as error:
            raise _damaged(file, str(error)) from None

    def save(self) -> None:
        """Raises OSError, or BadFile where that would replace a file that couldn't be read."""
        if self.stored() == self:
            return
        kept = {"format": _FORMAT, "games": self.games, "address": self.address, "port": self.port}
        kept |= {"codes": self.codes, **asdict(self.options)}
        write_private(self.file, json.dumps(kept, indent=1).encode())

    def stored(self) -> "Invitations | None":
        """What the file holds now, or None if there is no file. Raises BadFile."""
        try:
            return self.read(self.file)
        except BadFile as error:
            if error.trouble == "missing":
                return None
            raise

    def codes_are_stored(self) -> bool:
        """Return whether the file holds the same codes, so that they will outlive this process."""
        with suppress(BadFile):
            stored = self.stored()
            return stored is not None and stored.codes == self.codes
        return False

    def reload_codes(self) -> None:
        """Take in any code that `kcorner revoke` has replaced."""
        with suppress(BadFile):  # The table goes on with the codes that it has.
            stored = self.read(self.file).codes
            self.codes |= {seat: code for seat, code in stored.items() if seat in self.codes}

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


def games_named_in(file: Path) -> list[str] | None:
    """Those of a file of codes, even if the rest of it is spoilt. None if that can't be told."""
    with suppress(BadFile, Unreadable):
        return _games(_read_json(file))
    return None


def _damaged(file: Path, fault: str) -> BadFile:
    advice = "mend it, or delete it and send your friends new lines"
    return BadFile(file, f"this file of codes is damaged: {fault}; {advice}")


def _read_json(file: Path) -> dict[str, object]:
    """Raises BadFile."""
    try:
        kept = json.loads(read_bytes(file))
    except BadToml as error:
        failure = BadFile.not_read(file, error)
        reason = f"this file of codes can't be read: {failure.reason}"
        raise BadFile(file, reason, trouble=failure.trouble) from None
    except (ValueError, RecursionError):
        kept = None
    if not isinstance(kept, dict):
        raise _damaged(file, "it is cut short, or is not JSON as kcorner writes it")
    return kept


def _value(kept: dict[str, object], key: str, kind: type[_Value], wanted: str) -> _Value:
    value = kept.get(key)
    if not isinstance(value, kind):
        raise Unreadable(f"{key} must be {wanted}")
    return value


def _whole_number(kept: dict[str, object], key: str, allowed: range) -> int:
    return read_number(kept.get(key), key, allowed)


def _games(kept: dict[str, object]) -> list[str]:
    games = _value(kept, "games", list, "a list of paths")
    if not all(isinstance(game, str) and "\0" not in game for game in games):
        raise Unreadable("games must be a list of paths")
    return games


def _codes(kept: dict[str, object]) -> dict[int, str]:
    """No message quotes a code."""
    codes = {}
    for key, code in _value(kept, "codes", dict, "a table of seats and their codes").items():
        if not (isinstance(code, str) and len(_plain(code)) >= _CODE_LENGTH):
            raise Unreadable(f"each code must have {_CODE_LENGTH} letters and digits")
        codes[_read_seat(key)] = code
    return codes


def _read_seat(key: str) -> int:
    with suppress(ValueError):
        return int(key)
    raise Unreadable("each code must be under a seat's number")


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
