"""A table's codes, port and choices. They outlive the process, in a file for its owner alone."""

import hmac
import json
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict, TypeVar

from kcorner.core.errors import Unreadable
from kcorner.core.values import read_number
from kcorner.live.seat import RoomOptions
from kcorner.storage import paths
from kcorner.storage.files import UnreadableFile, read_bytes, write_private
from kcorner.storage.saves import BadFile
from kcorner.storage.saves.formats import NewerFormat

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORT = 2222
WATCH = -1
"""The key of the watchers' code, beside those of the seats."""
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # No letter that looks like another.
_CODE_LENGTH = 16  # That makes 79 bits.
_GROUP_LENGTH = 4  # Letters between hyphens.
_LONGEST_GUESS = 100  # Characters of an offered code that are looked at.
_NUMBER_LIMIT = 10**9
_LOCAL_ONLY = ("127.", "169.254.")  # How loopback and link-local addresses begin.
_FORMAT = 1
_Value = TypeVar("_Value")


class _InvitationsFile(TypedDict):
    """The JSON of a file of codes. `_parse` checks each key as it reads it."""

    format: int
    games: list[str]
    address: str
    port: int
    codes: dict[str, str]  # By seat, counting from 0, and by WATCH.
    hints: bool
    answer_time: int


def _new_code() -> str:
    """Return a random code, such as "kyhv-e52u-ay7t-cupn"."""
    letters = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
    starts = range(0, _CODE_LENGTH, _GROUP_LENGTH)
    return "-".join(letters[start : start + _GROUP_LENGTH] for start in starts)


def _normalised(code: str) -> bytes:
    """Return a code as it is compared: in lower case, with no hyphens."""
    return code.lower().replace("-", "").encode(errors="replace")


def _new_file() -> Path:
    return paths.hosting_dir() / f"{os.urandom(6).hex()}.json"


@dataclass
class Invitations:
    """What lets friends back in to one table: its address, its codes and the host's options."""

    file: Path = field(default_factory=_new_file)
    games: list[str] = field(default_factory=list)
    """The paths of the table's games. The last is in play. A rematch or a copy adds one."""
    address: str = LOOPBACK
    port: int = USUAL_PORT
    codes: dict[int, str] = field(default_factory=dict)
    """The secret code of each person's seat, and of WATCH."""
    options: RoomOptions = field(default_factory=RoomOptions)

    @classmethod
    def read(cls, file: Path) -> "Invitations":
        """Load a file of codes. Raises BadFile."""
        try:
            return _parse(file, _read_json(file))
        except Unreadable as error:
            raise _damaged(file, str(error)) from None

    def save(self) -> None:
        """Write the file, if anything has changed.

        Raises OSError, or BadFile where that would replace a file that couldn't be read.
        """
        if self._stored() == self:
            return
        data = _InvitationsFile(
            format=_FORMAT,
            games=self.games,
            address=self.address,
            port=self.port,
            codes={str(seat): code for seat, code in self.codes.items()},
            hints=self.options.hints,
            answer_time=self.options.answer_time,
        )
        write_private(self.file, json.dumps(data, indent=1).encode())

    def _stored(self) -> "Invitations | None":
        """Return what the file holds now, or None if there is no file. Raises BadFile."""
        try:
            return self.read(self.file)
        except BadFile as error:
            if error.trouble == "missing":
                return None
            raise

    def codes_are_stored(self) -> bool:
        """Return whether the file holds the same codes, so that they will outlive this process."""
        with suppress(BadFile):
            stored = self._stored()
            return stored is not None and stored.codes == self.codes
        return False

    def reload_codes(self) -> None:
        """Take in any code that `kcorner revoke` has replaced."""
        with suppress(BadFile):  # The table goes on with the codes that it has.
            stored = self.read(self.file).codes
            self.codes |= {seat: code for seat, code in stored.items() if seat in self.codes}

    def invite(self, seats: Iterable[int]) -> None:
        """Have codes for just those seats and the watchers, keeping any that they have already."""
        self.codes = {seat: self.codes.get(seat) or _new_code() for seat in (*seats, WATCH)}

    def revoke(self, seat: int) -> None:
        """Replace the code of a seat, or of WATCH, by a new one."""
        self.codes[seat] = _new_code()

    def admits(self, code: str) -> int | None:
        """Return the seat that a code opens, or WATCH, or None if it is wrong.

        Every code is compared in constant time, so that the delay tells a guesser nothing.
        """
        offered = _normalised(code[:_LONGEST_GUESS])
        matches = [
            seat
            for seat, secret in self.codes.items()
            if hmac.compare_digest(offered, _normalised(secret))
        ]
        return matches[0] if matches else None

    def line(self, seat: int) -> str:
        """Return the `ssh` command that a friend pastes to take that seat, or to WATCH."""
        return f"ssh -p {self.port} {self.codes[seat]}@{_reachable_address(self.address)}"


def games_named_in(file: Path) -> list[str] | None:
    """Return the games that a file of codes lists, even if the rest of it is damaged.

    Returns None if the list itself can't be read.
    """
    with suppress(BadFile, Unreadable):
        return _read_games(_read_json(file))
    return None


def _damaged(file: Path, fault: str) -> BadFile:
    advice = "mend it, or delete it and send your friends new lines"
    return BadFile(file, f"this file of codes is damaged: {fault}; {advice}")


def _read_json(file: Path) -> dict[str, object]:
    """Return the file's JSON object, with its values unchecked. Raises BadFile."""
    try:
        data = json.loads(read_bytes(file))
    except UnreadableFile as error:
        failure = BadFile.not_read(file, error)
        reason = f"this file of codes can't be read: {failure.reason}"
        raise BadFile(file, reason, trouble=failure.trouble) from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise _damaged(file, "it is cut short, or is not JSON as kcorner writes it")
    return data


def _parse(file: Path, data: dict[str, object]) -> Invitations:
    """Check a file's JSON, key by key. Raises Unreadable, or BadFile for a newer format."""
    file_format = read_number(data.get("format"), "format", range(1, _NUMBER_LIMIT))
    if file_format > _FORMAT:
        raise BadFile(file, str(NewerFormat(file_format)), trouble="newer")
    return Invitations(
        file,
        games=_read_games(data),
        address=_read_value(data, "address", str, "text"),
        port=read_number(data.get("port"), "port", range(65_536)),
        codes=_read_codes(data),
        options=RoomOptions(
            hints=_read_value(data, "hints", bool, "true or false"),
            answer_time=read_number(data.get("answer_time"), "answer_time", range(_NUMBER_LIMIT)),
        ),
    )


def _read_value(data: dict[str, object], key: str, kind: type[_Value], wanted: str) -> _Value:
    """Return a key's value if it is of that type. `wanted` describes the type, for the error."""
    value = data.get(key)
    if not isinstance(value, kind):
        raise Unreadable(f"{key} must be {wanted}")
    return value


def _read_games(data: dict[str, object]) -> list[str]:
    games = _read_value(data, "games", list, "a list of paths")
    if not all(isinstance(game, str) and "\0" not in game for game in games):
        raise Unreadable("games must be a list of paths")
    return games


def _read_codes(data: dict[str, object]) -> dict[int, str]:
    """Return the code of each seat. No error quotes a code, since errors are shown."""
    codes = {}
    for key, code in _read_value(data, "codes", dict, "a table of seats and their codes").items():
        if not isinstance(code, str) or len(_normalised(code)) < _CODE_LENGTH:
            raise Unreadable(f"each code must have {_CODE_LENGTH} letters and digits")
        codes[_read_seat(key)] = code
    return codes


def _read_seat(key: str) -> int:
    with suppress(ValueError):
        return int(key)
    raise Unreadable("each code must be under a seat's number")


def _reachable_address(listening_on: str) -> str:
    """Return an address at which others can reach a server that listens there."""
    if listening_on not in (EVERYWHERE, "::", ""):
        return listening_on
    # If the host is logged in over SSH, this is "client-ip client-port server-ip server-port".
    match os.environ.get("SSH_CONNECTION", "").split():
        case [_, _, server_ip, *_]:
            return server_ip
    import ifaddr  # Most tables never need it.

    own: list[str] = []
    for adapter in ifaddr.get_adapters():
        own += [ip.ip for ip in adapter.ips if isinstance(ip.ip, str)]  # IPv6 comes as a tuple.
    usable = [ip for ip in own if not ip.startswith(_LOCAL_ONLY)]
    # An address in 172 is a last resort, since it is often a container's bridge.
    return min(usable, key=lambda ip: ip.startswith("172."), default=LOOPBACK)
