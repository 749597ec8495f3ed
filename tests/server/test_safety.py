"""Whatever one connection does, it gets a quick refusal or a limit, and the others play on."""

import asyncio
import errno
import json
import re
import signal
import socket
import stat
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from kcorner.clubs.club import Club
from kcorner.clubs.room import Room
from kcorner.clubs.store import ClubStore
from kcorner.core.errors import Illegal
from kcorner.server import admission, listener, ssh
from kcorner.server.admission import MOST_ARRIVING
from kcorner.server.receipts import MOST_UNRECEIVED
from kcorner.storage.saves import load
from tests.server.table import SSH, ClubTable, Table, play_until
from tests.terminal.window import KCORNER, Window, environment, write_settings

pytestmark = pytest.mark.slow

LAUNCHER = (sys.executable, Path(__file__).parents[1] / "terminal" / "launcher.py")


def kcorner(*args):
    return subprocess.run([*KCORNER, *args], env=environment(), capture_output=True, text=True)


@pytest.fixture(params=["no name", "a club"])
def table(request):
    game = ("--guests", "2", "--players", "2", "--seed", "1")
    with Table(*game) if request.param == "no name" else ClubTable(("Ann", "Ben"), *game) as table:
        table.guests = table.seat_everybody("Ann", "Ben")
        yield table


def line_on(host):
    return re.search(r"ssh -p (\d+) (\S+)", host.text).groups()


def still_plays(guest):
    guest.press("?")
    guest.wait_for("Rules and keys")
    guest.press("?")
    return guest.wait_for("Layout")


def test_a_code_opens_a_shell_with_a_terminal_and_nothing_else(table, home):
    code = table.codes[0]
    wrong = table.run("aaaa-bbbb-cccc-dddd")
    assert "not for this table" in wrong.stderr and "assword" not in wrong.stderr
    assert "needs a terminal" in table.run(code, "-T").stdout
    assert "exec request failed" in table.run(code, remote=["id"]).stderr
    assert "subsystem request failed" in table.run(code, "-s", remote=["sftp"]).stderr
    with socket.create_server(("127.0.0.1", 0)) as ours:
        target = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "open failed" in table.run(code, "-W", target).stderr
        backwards = table.run(code, "-N", "-o", "ExitOnForwardFailure=yes", "-R", f"0:{target}")
        assert "forwarding failed" in backwards.stderr
    with Window(program=table.command(table.watch, "-A", "-o", f"IdentityAgent={home}/x")) as agent:
        agent.wait_for("Layout")
        assert not list(home.glob("asyncssh*"))
    assert still_plays(table.guests[0])

    secrets = [*table.codes, table.watch]
    for path in filter(Path.is_file, home.rglob("*")):
        if any(secret in path.read_text() for secret in [*secrets, "PRIVATE KEY"]):
            assert (path.parent.name, stat.S_IMODE(path.stat().st_mode)) == ("hosting", 0o600)
    scan = subprocess.run(f"ssh-keygen -lf {home}/hosting/host_key".split(), capture_output=True)
    assert table.facts["fingerprint"] in scan.stdout.decode()
    with socket.socket() as elsewhere:  # Another address of the loopback: it listens on just one.
        assert elsewhere.connect_ex(("127.0.0.2", table.port))

    table.process.terminate()
    for guest in table.guests:
        guest.wait_for_exit()
        assert guest.restored and "host has closed the table" in guest.last_words[0]
    assert (table.process.wait(), table.process.stdout.read()) == (128 + signal.SIGTERM, b"")
    news = table.process.stderr.read().decode()
    assert all(re.fullmatch(r"\d\d:\d\d .*\.", line) for line in news.splitlines())
    assert "Ann " in news and "Watching now: 1." in news and not any(s in news for s in secrets)


def test_a_seat_is_taken_over_and_a_code_is_revoked(table):
    old, ben = table.guests
    new = table.join(table.codes[0])
    assert old.wait_for_exit() == 0 and old.restored and "taken over" in old.last_words[0]
    assert "away" not in ben.text
    fresh = json.loads(kcorner("revoke", "--seat", "1", "--json").stdout)["code"]
    new.wait_for_exit()
    assert "revoked" in new.last_words[0]
    assert "not for this table" in table.run(table.codes[0]).stderr
    assert table.join(fresh) and still_plays(ben)
    assert "being hosted" in kcorner("host", table.path, "--headless").stderr
    busy = kcorner("host", "--headless", "--port", str(table.port))
    assert (busy.returncode, f"port {table.port} is in use" in busy.stderr) == (1, True)
    assert len(list(Path(table.path).parent.iterdir())) == 1


def test_somebody_who_is_checking_the_fingerprint_outlasts_a_silent_link(monkeypatch):
    monkeypatch.setattr(admission, "_LOGIN_SECONDS", 0.5)
    monkeypatch.setattr(listener, "gc", Mock())

    async def knock():
        server = listener.Server(room := Room(ClubStore(Club(port=0)), "fast", True))
        await server.listen()
        _, slow = await asyncio.open_connection("127.0.0.1", room.club.port)
        slow.write(b"SSH-2.0-OpenSSH_9.2\r\n")
        silent, its_writer = await asyncio.open_connection("127.0.0.1", room.club.port)
        await silent.read()  # Until it is dropped.
        still_arriving = len(server.guest_list.arriving)
        await server.close()
        slow.close()
        its_writer.close()
        return still_arriving

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        assert runner.run(knock()) == 1


def test_floods_a_huge_window_and_a_stalled_reader_stop_nobody_else(table):
    ann, ben = table.guests
    silent = [socket.create_connection(("127.0.0.1", table.port)) for _ in range(MOST_ARRIVING + 5)]
    for link in silent:
        table.enter_context(link)
    huge = table.join(table.watch, "SE [x]", size=(400, 120))
    assert (len(huge.lines[1]), any(huge.lines[80:])) == (250, False)
    silent[0].settimeout(5)
    with pytest.raises((ConnectionResetError, EOFError)):
        while silent[0].recv(4096):
            pass
        raise EOFError
    huge.process.send_signal(signal.SIGSTOP)
    ann.send("cspam\r" * 7)
    ann.wait_for("The limit is 5 lines")
    ben.wait_for("spam")
    ann.send("v" * 20_000)
    ann.wait_for_exit()
    assert "more than anybody types" in ann.last_words[0] and still_plays(ben)
    huge.process.send_signal(signal.SIGCONT)
    huge.wait_for("Ann is away")


def test_a_guest_on_a_stalled_link_jumps_to_the_present():
    with ClubTable(["Ann"]) as table:
        ann = table.join(table.codes[0], "Lobby")
        stalled, reading = (table.join(table.watch, "Lobby", size=(200, 55)) for _ in range(2))
        ann.act("down")
        stalled.read(0.5)
        stalled.process.send_signal(signal.SIGSTOP)
        before = len(stalled.output)
        enough = len(reading.output) + 8 * MOST_UNRECEIVED
        while len(reading.output) < enough:
            ann.act("right")  # The other game, whose rules fill a watcher's screen.
            assert reading.read(5)
        ann.send("cnow\r")
        reading.wait_for("“now”")
        stalled.process.send_signal(signal.SIGCONT)
        stalled.wait_for("“now”")
        assert len(stalled.output) - before < 3 * MOST_UNRECEIVED


def test_a_fault_in_one_guests_screen_ends_only_that_connection(home):
    with Table("--guests", "2", "--players", "2", program=(*LAUNCHER, "crash-on-key")) as table:
        ann, ben = table.seat_everybody("Ann", "Ben")
        ann.press("v")
        assert ann.wait_for_exit() == 1 and ann.restored and "join again" in ann.last_words[0]
        assert still_plays(ben) and table.join(table.codes[0])
    assert "ZeroDivisionError" in (home / "crash.log").read_text()


def test_a_dead_link_gives_up_its_seat():
    with Table("--guests", "2", "--players", "2", program=(*LAUNCHER, "impatient-server")) as table:
        ann, ben = table.seat_everybody("Ann", "Ben")
        ann.process.send_signal(signal.SIGSTOP)
        ben.wait_for("Ann is away")


def test_a_host_at_the_table_shares_deals_and_cannot_freeze_the_guests(home):
    write_settings(home)
    with Window("host", "--port", "0", "--players", "2", "--seed", "1") as host:
        host.wait_for("Lobby")
        port, code = line_on(host)
        with Window(program=[*SSH, "-p", port, code], env={"TERM": "xterm"}) as guest:
            guest.wait_for("Your name")
            guest.send("Ben\r")
            host.wait_for("ready")
            host.press("ctrl+z")
            host.wait_for("would freeze")
            host.read(0.1)
            host.act("Z e d enter")
            guest.wait_for("Zed")
            guest.wait_for("Layout")
            assert b"38;5;" in host.output and b"38;5;" not in guest.output
            for key in ("ctrl+c", "ctrl+q"):
                host.press(key)
                host.wait_for("Your guests will be sent away")
            assert still_plays(guest)
            host.press("down enter")
            assert host.wait_for_exit() == 0 and host.restored and not host.last_words
            guest.wait_for_exit()
            assert guest.restored


def guest_of(host):
    """Ben, dealt in at the table of a host who is in the lobby."""
    host.wait_for("Lobby")
    port, code = line_on(host)
    guest = Window(program=[*SSH, "-p", port, code])
    guest.wait_for("Your name")
    guest.send("Ben\r")
    host.wait_for("ready")
    host.act("Z e d enter")
    guest.wait_for("Layout")
    host.wait_for("Layout")
    return guest


def fail(host):
    host.press("v")
    host.wait_for("still open")


@pytest.mark.parametrize("fault", ["crash-on-key", "crash-in-paint-on-key"])
def test_a_fault_in_the_hosts_screen_leaves_the_guests_playing(fault, home):
    write_settings(home)
    arguments = (fault, "host", "--port", "0", "--players", "2", "--seed", "1")
    with Window(*arguments, program=LAUNCHER) as host, guest_of(host) as ben:
        for _ in range(2):
            fail(host)
            assert host.restored and "crash.log" in host.last_words[0]
            ben.wait_for("Zed away")
            assert still_plays(ben)
            host.send("\r")
            ben.wait_until(lambda: "Zed away" not in ben.text)
            host.wait_until(lambda: "still open" not in host.text and "Layout" in host.text)
        (game,) = (home / "saves").iterdir()
        play_until([host, ben], lambda: len(load(game).hands[0].moves) > 5)
        fail(host)
        host.press("ctrl+c")
        assert host.wait_for_exit() == 130
        ben.wait_for_exit()
        assert ben.restored and "closed the table" in ben.last_words[0]
    assert not list((home / "hosting").glob("*.live"))


def test_a_fault_in_the_game_itself_closes_the_table(home):
    write_settings(home)
    with Window("crash-in-bot", "host", "--port", "0", program=LAUNCHER) as host:
        host.wait_for("Lobby")
        host.act("Z e d down w")
        host.wait_until(lambda: host.press("space") or host.process.poll() is not None)
        assert host.wait_for_exit() == 70 and host.restored and "still open" not in host.text


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(10048, "error while attempting to bind: only one usage"), "port 2222 is in use"),
        (OSError(10013, "error while attempting to bind: an attempt"), "doesn't allow that port"),
        (OSError(10049, "error while attempting to bind: the address"), "no address of this"),
        (socket.gaierror(11001, "getaddrinfo failed"), "no address of this machine"),
        (socket.gaierror(8, "nodename nor servname provided"), "no address of this machine"),
        (
            OSError(10050, "error while attempting to bind on address ('a', 1): a dead network"),
            ": a dead network$",
        ),
        (OSError(errno.EMFILE, "Too many open files"), "2222: too many open files$"),
        (ValueError("embedded null character"), "no address of this machine"),
    ],
)
def test_a_failure_to_listen_names_its_cause_on_any_system(error, cause, monkeypatch):
    monkeypatch.setattr(listener, "gc", Mock())
    monkeypatch.setattr(ssh.asyncssh, "listen", Mock(side_effect=error))
    with (
        asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner,
        pytest.raises(Illegal, match=cause),
    ):
        runner.run(listener.Server(Mock(club=Club())).listen())
