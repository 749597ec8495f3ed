"""A hand through real OpenSSH, with the link cut in mid-turn.

The server listens on 127.0.0.1 alone, and both ends use only keys and settings made here.
KCORNER_REQUIRE_SSH=1 makes a missing sshd a failure instead of a skip.
"""

import getpass
import os
import shlex
import shutil
import signal
import socket
import subprocess
import time

import pytest

from kcorner.storage import saves
from tests.terminal.playing import MY_TURN, play_hand, play_into_turn, saved_game, saved_moves
from tests.terminal.window import KCORNER, PATIENCE, Window, has_ended

pytestmark = pytest.mark.slow

HOST = "127.0.0.1"


def _unavailable(reason):
    (pytest.fail if os.environ.get("KCORNER_REQUIRE_SSH") else pytest.skip)(reason)


def _wait(ready, complaint):
    deadline = time.monotonic() + PATIENCE
    while not ready():
        assert time.monotonic() < deadline, complaint
        time.sleep(0.02)


def _free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def _server_config(folder, port):
    # HOME keeps the login shell from the user's own files.
    return f"""\
AddressFamily inet
Port {port}
ListenAddress {HOST}
HostKey "{folder}/host"
AuthorizedKeysFile "{folder}/player.pub"
AllowUsers {getpass.getuser()}
AuthenticationMethods publickey
PidFile none
StrictModes no
UsePAM no
PermitUserRC no
DisableForwarding yes
SetEnv "HOME={folder}"
"""


@pytest.fixture
def ssh(tmp_path):
    """The client's command line, for a server that lasts as long as the test."""
    search = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin"])
    sshd = shutil.which("sshd", path=search)
    if not (sshd and shutil.which("ssh")):
        _unavailable("OpenSSH's server and client are not both installed")
    for key in ("host", "player"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", tmp_path / key], check=True)
    port, config, log = _free_port(), tmp_path / "sshd_config", tmp_path / "sshd.log"
    config.write_text(_server_config(tmp_path, port))
    (tmp_path / "known").write_text(f"[{HOST}]:{port} {(tmp_path / 'host.pub').read_text()}")
    check = subprocess.run([sshd, "-t", "-f", config], capture_output=True, text=True)
    if "privilege separation directory" in check.stderr:
        _unavailable(f"sshd is not set up to run as root: {check.stderr.strip()}")
    options = {
        "UserKnownHostsFile": tmp_path / "known",
        "GlobalKnownHostsFile": "none",
        "StrictHostKeyChecking": "yes",
        "UpdateHostKeys": "no",
        "IdentityFile": tmp_path / "player",
        "IdentitiesOnly": "yes",
        "IdentityAgent": "none",
        "BatchMode": "yes",
    }
    log.touch()
    with subprocess.Popen(
        [sshd, "-D", "-f", config, "-E", log], stdin=subprocess.DEVNULL
    ) as server:
        try:
            _wait(lambda: "listening" in log.read_text() or server.poll() is not None, "no sshd")
            assert server.poll() is None, log.read_text()
            yield ["ssh", "-F", "none", "-p", port, *(f"-o{k}={v}" for k, v in options.items())]
        finally:
            server.terminate()


def _remote(home, *args):
    game = shlex.join(["env", f"KCORNER_HOME={home}", "LANG=C.UTF-8", *KCORNER, *args])
    return shlex.join(["sh", "-c", f"echo $$ > {shlex.quote(str(home / 'pid'))}; exec {game}"])


def test_a_hand_survives_a_dropped_connection(ssh, home):
    new = _remote(home, "new", "--rule", "hands=1", "--seed", "3")
    with Window("-t", HOST, new, program=ssh) as client:
        play_into_turn(client)
        left, moves, pid = client.text, saved_moves(home), int((home / "pid").read_text())
        assert not has_ended(pid)
        client.process.kill()
        try:
            _wait(lambda: has_ended(pid), "the game outlived its connection")
        except AssertionError:
            os.kill(pid, signal.SIGKILL)
            raise

    with Window("-t", HOST, _remote(home, "resume"), program=ssh) as client:
        client.wait_for(MY_TURN)
        assert client.text == left and saved_moves(home) == moves
        play_hand(client)
        assert client.quit() == 0 and client.restored
    assert saves.load(saved_game(home)).finished


def test_ssh_without_a_terminal_says_to_use_one(ssh, home):
    with Window("-T", HOST, _remote(home), program=ssh) as client:
        assert client.wait_for_exit() == 2
        assert b"ssh -t" in client.output
