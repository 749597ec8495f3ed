"""However the program ends or stops, the terminal is left as it was found."""

import os
import re
import shlex
import signal
import subprocess
import sys
import termios
from pathlib import Path

import pytest

from tests.terminal.cells import cells
from tests.terminal.playing import MY_TURN, saved_moves
from tests.terminal.window import KCORNER, PATIENCE, Window, has_ended

pytestmark = pytest.mark.slow

LAUNCHER = (sys.executable, Path(__file__).with_name("launcher.py"))
PROMPT = "ready>"


@pytest.mark.parametrize("key", ["ctrl+q", "ctrl+c"])
def test_quitting_restores_the_terminal_and_ignores_later_keys(table, home, key):
    before = saved_moves(home)
    assert {1049, 1000} <= table.modes and 25 not in table.modes
    assert not termios.tcgetattr(table.slave)[3] & termios.ECHO
    table.press(f"{key} 4 enter")
    assert table.wait_for_exit() == 0
    assert table.restored and not table.last_words
    assert saved_moves(home) == before


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_restores_the_terminal(table, number):
    table.process.send_signal(signal.SIGCONT)  # With no stop before it, this must be harmless.
    # Taking the terminal again discards any key that is waiting, so let that finish first.
    table.wait_until(lambda: table.output.count(b"\x1b[?1049h") == 2)
    table.act("q")
    table.process.send_signal(number)
    assert table.wait_for_exit() == 128 + number
    assert table.restored and not table.last_words


@pytest.mark.parametrize("moment", ["run", "taking", "mounting"])
def test_a_signal_during_start_up_is_not_lost(game, moment):
    with Window(f"signal-before-{moment}", "resume", program=LAUNCHER) as window:
        assert window.wait_for_exit() == 128 + signal.SIGTERM
        assert window.restored and not window.last_words


@pytest.mark.parametrize(
    ("where", "keys"), [("on-key", "v"), ("in-bot", "q space"), ("in-paint", "")]
)
def test_a_crash_prints_one_line_and_logs_no_cards(game, home, where, keys):
    with Window(f"crash-{where}", "resume", program=LAUNCHER) as window:
        if keys:
            window.wait_for(MY_TURN)
            window.press(keys)
        assert window.wait_for_exit() == 70
        assert window.restored
        [line] = window.last_words
    assert line.endswith(str(home / "crash.log"))
    log = (home / "crash.log").read_text()
    assert "ZeroDivisionError" in log and "_crash" in log
    assert not re.search("hidden cards|[♠♥♣♦]|rank=", line + log)


@pytest.mark.parametrize("controlling", [True, False], ids=["SIGHUP", "no SIGHUP"])
def test_closing_the_terminal_ends_the_program(game, home, controlling):
    with Window("resume", controlling=controlling) as window:
        window.wait_for(MY_TURN)
        window.hang_up()
        assert window.process.wait(PATIENCE) == 128 + signal.SIGHUP
    assert not (home / "crash.log").exists()


def test_stalled_output_holds_up_neither_moves_nor_a_signal(table, home):
    before, settings = saved_moves(home), table.line_settings
    termios.tcflow(table.slave, termios.TCOOFF)
    table.press("q 9 " * 40 + "4 enter")
    table.wait_until(lambda: saved_moves(home) == [*before, "p1 play 4S S"])
    table.process.terminate()
    assert table.wait_for_exit() == 128 + signal.SIGTERM
    assert 1049 in table.modes, "the output was never stalled"
    assert termios.tcgetattr(table.slave) == settings


def test_the_hard_stop_restores_the_terminal_of_a_frozen_program(game, home):
    with Window("freeze-on-key", "resume", program=LAUNCHER) as window:
        window.wait_for(MY_TURN)
        window.press("v")
        window.wait_until((home / "frozen").exists)
        window.process.terminate()
        assert window.wait_for_exit() == 128 + signal.SIGTERM
        assert window.restored


def test_keys_and_quitting_do_not_wait_for_a_bot(game, home):
    """This bot never stops thinking, so any wait for it would be for ever."""
    with Window("endless-bot", "resume", program=LAUNCHER) as window:
        window.wait_for(MY_TURN)
        window.act("space")
        window.wait_until((home / "thinking").exists)
        window.press("?")
        window.wait_for("Rules and keys")
        assert window.quit() == 0 and window.restored


def test_quitting_while_an_expert_thinks(home):
    with Window("new", "--level", "expert", "--seed", "1") as window:
        window.wait_for(MY_TURN)
        window.press("pagedown space")
        window.wait_until(lambda: "p1 end" in saved_moves(home), pause=0.001)
        assert window.quit() == 0
        assert window.restored and not window.last_words
    assert "p1 end" in saved_moves(home)


@pytest.mark.parametrize(
    "lack",
    [
        {"stdin": subprocess.DEVNULL},
        {"stdout": subprocess.DEVNULL},
        {"stderr": subprocess.PIPE},
        {"env": {"TERM": "dumb"}},
        {"env": {"TERM": None}},
    ],
    ids=str,
)
def test_no_terminal_means_a_message_and_status_2(home, lack):
    with Window("new", **lack) as window:
        assert window.wait_for_exit() == 2
        said = window.process.communicate()[1] or window.output
        assert b"ssh -t" in said and b"\x1b" not in said + window.output
    assert not (home / "saves").exists()


@pytest.fixture
def stopped_job(game, home):
    """A shell in which Ctrl+Z has stopped the game, run by a wrapper script as installers make."""
    script = shlex.join(["sh", "-c", 'echo $$ > "$HOME/pid"; exec "$@"', "-", *KCORNER, "resume"])
    with Window(program=["sh", "-i"], env={"PS1": PROMPT}) as shell:
        shell.wait_for(PROMPT)
        shell.send(shlex.join(["sh", "-c", f"{script}; exit $?"]) + "\r")
        shell.wait_for(MY_TURN)
        pid = int((home / "pid").read_text())
        try:
            shell.act("q")
            picture = cells(shell.screen)
            shell.press("ctrl+z")
            shell.wait_until(lambda: 1049 not in shell.modes and PROMPT in str(shell.last_words))
            assert shell.modes == {7, 25}
            yield shell, pid, picture
        finally:
            if not has_ended(pid):
                os.kill(pid, signal.SIGKILL)


def test_ctrl_z_gives_the_shell_back_and_fg_repaints(stopped_job):
    shell, pid, picture = stopped_job
    shell.screen.reset()
    shell.send("fg\r")
    shell.wait_until(lambda: MY_TURN in shell.text and cells(shell.screen) == picture)
    shell.press("9")
    shell.wait_for("9♠ needs")
    shell.press("ctrl+q")
    shell.wait_until(lambda: has_ended(pid) and shell.modes == {7, 25})


def test_a_stopped_game_can_be_killed(stopped_job):
    shell, pid, _ = stopped_job
    os.kill(pid, signal.SIGTERM)
    os.kill(pid, signal.SIGCONT)
    shell.wait_until(lambda: has_ended(pid))
    assert shell.modes == {7, 25}


def test_ctrl_z_with_no_shell_to_go_to_carries_on(table):
    """As under `ssh -t host kcorner`, where nobody could type fg."""
    table.press("ctrl+z")
    table.wait_until(lambda: table.output.count(b"\x1b[?1049h") == 2)
    table.press("q")
    table.wait_for("Q♥ needs")
    assert table.quit() == 0 and table.restored
