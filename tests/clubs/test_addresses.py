"""The address in an ssh line, on machines that are made up."""

import os
import re
import shutil
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from kcorner.cli.arguments import build_parser
from kcorner.clubs.addresses import checked_address, guess_address
from kcorner.clubs.club import Club
from kcorner.core.errors import Illegal

MANUAL = Path(__file__).parents[2] / "docs" / "clubs.md"


@pytest.fixture
def machine(monkeypatch):
    """Takes lines such as "eth0 up 10.0.0.5"."""
    monkeypatch.delenv("SSH_CONNECTION", raising=False)

    def describe(*interfaces):
        rows = [line.split() for line in ("lo up 127.0.0.1 ::1", *interfaces)]
        statuses = {name: SimpleNamespace(isup=state == "up") for name, state, *_ in rows}
        entries = {name: list(map(entry, addresses)) for name, _, *addresses in rows}
        monkeypatch.setattr(psutil, "net_if_stats", lambda: statuses)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)

    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address)

    return describe


@pytest.mark.parametrize(
    ("listen", "interfaces", "guess"),
    [
        ("0.0.0.0", ["eth0 down 192.168.1.9", "wlan0 up 10.0.0.5"], "10.0.0.5"),
        ("0.0.0.0", ["docker0 up 192.168.5.1", "eth0 up 172.20.0.4"], "172.20.0.4"),
        ("0.0.0.0", ["tun0 up 10.8.0.2", "wlan0 up 192.168.1.20"], "192.168.1.20"),
        ("0.0.0.0", ["eth1 up 10.0.0.5", "eth0 up 93.184.216.34"], "93.184.216.34"),
        ("0.0.0.0", ["eth0 up 169.254.3.3 2606:2800::1"], "127.0.0.1"),
        ("::", ["eth0 up 10.0.0.5 fe80::1%eth0 fd00::5 2606:2800::1"], "2606:2800::1"),
        ("::", ["eth0 up 10.0.0.5"], "::1"),
        ("10.0.0.7", ["eth0 up 10.0.0.5"], "10.0.0.7"),
    ],
)
def test_the_guess(listen, interfaces, guess, machine):
    machine(*interfaces)
    assert guess_address(listen) == guess


@pytest.mark.parametrize(
    ("logged_in_to", "guess"),
    [("10.0.0.6", "10.0.0.6"), ("fd00::5", "10.0.0.5"), ("10.9.9.9", "10.0.0.5")],
)
def test_a_login_counts_only_if_its_address_would_work(logged_in_to, guess, machine, monkeypatch):
    machine("eth0 up 10.0.0.5 fd00::5", "eth1 up 10.0.0.6")
    monkeypatch.setenv("SSH_CONNECTION", f"10.0.0.1 50000 {logged_in_to} 22")
    assert guess_address("0.0.0.0") == guess


def test_a_private_address_comes_with_advice_until_the_organiser_gives_another(machine):
    machine("eth0 up 172.31.4.4")
    assert Club(listen="0.0.0.0").advice_on_address() == "172.31.4.4 works only on this network."
    told = Club(listen="0.0.0.0", address="cards.example.org").invite("Ann")
    assert told.line(1).endswith("@cards.example.org") and not told.advice_on_address()


@pytest.mark.parametrize(
    ("typed", "address"),
    [(" Cards.Example.org ", "cards.example.org"), ("[fd00::5]", "fd00::5"), ("", "")],
)
def test_an_address_is_tidied(typed, address):
    assert checked_address(typed) == address


@pytest.mark.parametrize("typed", ["a;b", "$(x)", "-oX", "box:22", "ssh://box", "0.0.0.0", "1.2.3"])
def test_one_that_a_shell_or_ssh_would_misread_is_refused(typed, run):
    with pytest.raises(Illegal):
        checked_address(typed)
    assert run("host", "--headless", f"--address={typed}")[0] == 2


@pytest.mark.slow
def test_the_manuals_service_file_is_sound(tmp_path):
    (text,) = re.findall(r"(?s)```ini\n(.*?)```", MANUAL.read_text(encoding="utf-8"))
    (command,) = re.findall(r"ExecStart=.* kcorner (.*)", text)
    assert build_parser().parse_args(command.split()).headless
    if not shutil.which("systemd-analyze"):
        assert not os.environ.get("KCORNER_REQUIRE_SSH"), "systemd-analyze is not installed"
        pytest.skip("systemd-analyze is not installed")
    unit = tmp_path / "kcorner.service"
    unit.write_text(text)
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert checked.returncode == 0 and "kcorner" not in checked.stderr, checked.stderr
