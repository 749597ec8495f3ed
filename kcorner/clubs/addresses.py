"""The address that goes in an `ssh` line or a link: the organiser's own choice, or else a guess."""

import os
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import quote as percent_encode
from urllib.parse import urlsplit

from kcorner.core.errors import Illegal
from kcorner.core.text import quote

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

_Address = IPv4Address | IPv6Address
# For each address that means "all of this machine's", the IP version that is then listened for.
_WILDCARDS = {EVERYWHERE: (4,), "::": (6,), "": (4, 6)}
# How the names of containers' and virtual machines' networks begin. Friends can't reach those.
_INTERNAL = ("docker", "br-", "virbr", "lxc", "lxd", "podman", "cni", "vmnet", "vboxnet")
_HOST_NAME = r"[a-z0-9][a-z0-9_-]*(\.[a-z0-9][a-z0-9_-]*)*\.?"


class CannotListen(Illegal):
    """A port can't be opened. `option` is the field of `Club` that has it."""

    def __init__(self, reason: str, option: str) -> None:
        super().__init__(reason)
        self.option = option


def checked_address(typed: str) -> str:
    """Return a host name or an IP address that is safe to paste in a shell, or "" for a guess."""
    text = typed.strip()
    if not text:
        return ""
    with suppress(ValueError):
        address = ip_address(text.strip("[]"))
        if not (address.is_unspecified or "%" in text):
            return str(address)
    with suppress(UnicodeError):
        name = text.encode("idna").decode().lower()
        if re.fullmatch(_HOST_NAME, name) and not re.fullmatch(r"[0-9.]+", name):
            return name
    raise Illegal(f"{quote(typed)} is not a host name or an IP address, with no port or prefix")


def checked_url(typed: str) -> str:
    """Return the https address of a tunnel or a proxy, ending in a slash, or "" for none."""
    text = typed.strip()
    if not text:
        return ""
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        port = parts.port
        host = checked_address(parts.hostname or "")
    except (ValueError, Illegal):
        host = ""
    if not host or parts.username is not None or " " in text:
        raise Illegal(f"{quote(typed)} is not an address such as https://cards.example.org")
    if parts.scheme != "https":
        raise Illegal(f"{quote(typed)} must begin with https://, or others could read the codes")
    if parts.query or parts.fragment:
        raise Illegal("the address must end before any ? or #")  # What follows may be a code.
    path = percent_encode(parts.path.rstrip("/"), safe="/%", errors="replace")
    return f"https://{url_authority(host, port)}{path}/"


def url_authority(address: str, port: int | None) -> str:
    """Return a host and any port as a URL has them."""
    host = f"[{address}]" if ":" in address else address
    return host if port is None else f"{host}:{port}"


def is_public(address: str) -> bool:
    """Return whether that is an IP address on the internet. A host name is never known to be."""
    with suppress(ValueError):
        return ip_address(address).is_global
    return False


def is_loopback(address: str) -> bool:
    """Return whether only this computer can reach that address."""
    with suppress(ValueError):
        return ip_address(address).is_loopback
    return address == "localhost"


def is_private(address: str) -> bool:
    """Return whether that is an IP address which the internet can't reach."""
    with suppress(ValueError):
        return not ip_address(address).is_global
    return False


def guess_address(listening_on: str) -> str:
    """Return the address at which others are likeliest to reach a server that listens there."""
    if listening_on not in _WILDCARDS:
        return listening_on
    versions = _WILDCARDS[listening_on]
    candidates = [pair for pair in _own_addresses() if pair[1].version in versions]
    if not candidates:
        return LOOPBACK if 4 in versions else "::1"
    _, address = min(candidates, key=lambda pair: _rank(*pair))
    return str(address)


def _own_addresses() -> list[tuple[str, _Address]]:
    """Return each address that another machine could use, after the name of its interface."""
    import psutil  # Only here: most tables never need it.

    is_up = {name: status.isup for name, status in psutil.net_if_stats().items()}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if is_up.get(name) and entry.family in (socket.AF_INET, socket.AF_INET6):
                address = ip_address(entry.address)
                if not (address.is_loopback or address.is_link_local):
                    found.append((name, address))
    return found


def _rank(interface: str, address: _Address) -> tuple[bool | int, ...]:
    """Return a key that is least for the best guess."""
    # If the host is logged in over SSH, this is "client-ip client-port server-ip server-port".
    login = os.environ.get("SSH_CONNECTION", "").split()
    return (
        interface.lower().startswith(_INTERNAL),
        address.version,
        not address.is_global,
        str(address) not in login[2:3],
        not str(address).startswith("192.168."),  # A home network, before a VPN's.
        str(address).startswith("172."),  # These are often a virtual machine's.
    )
