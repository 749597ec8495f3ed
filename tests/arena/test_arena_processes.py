"""The real command, with its workers, stopped in each of the ways that it can be."""

import errno
import json
import os
import pty
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from kcorner.arena.contest import Contest, Sitting, Task
from kcorner.arena.workers import WorkersFailed, play_in_workers
from kcorner.storage.saves import load

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="lists processes through /proc")

COLOUR = re.compile(r"\x1b\[[39]\d")
ENDLESS = ["--bots", "normal,greedy", "--hands", "9999999", "--jobs", "2", "--json"]

# As sitecustomize.py, this runs in each worker too, so that its bots never finish a turn.
STUCK_BOTS = """
import os, time
from kcorner.bots import kings

def plan(*_):
    os.write(1, b"stuck\\n")
    time.sleep(100)

kings.plan = plan
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def children_of(process):
    """The workers, and multiprocessing's resource tracker."""
    listed = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
    return [int(pid) for pid in listed.split()]


def workers_of(process):
    def started():
        children = children_of(process)
        return [
            pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
        ]

    wait_until(lambda: len(started()) == 2)
    return started()


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@contextmanager
def arena(*arguments, stderr=subprocess.PIPE):
    command = [sys.executable, "-m", "kcorner", "arena", *map(str, arguments)]
    streams = {"stdout": subprocess.PIPE, "stderr": stderr, "text": True}
    with subprocess.Popen(command, start_new_session=True, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def test_ctrl_c_prints_the_result_so_far_and_leaves_no_process(tmp_path):
    with arena(*ENDLESS, "--save-dir", tmp_path) as process:
        workers = workers_of(process)
        wait_until(lambda: any(tmp_path.glob("*.toml")))
        os.killpg(process.pid, signal.SIGINT)  # A terminal signals the whole group.
        out, err = process.communicate(timeout=60)
    report = json.loads(out)
    assert (process.returncode, err, report["finished"]) == (130, "", False)
    assert report["hands"] == sum(len(load(path).hands) for path in tmp_path.iterdir()) > 0
    assert not any(map(running, workers))


def test_ctrl_c_while_the_workers_start_is_as_quiet():
    with arena(*ENDLESS) as process:
        workers = workers_of(process)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err, json.loads(out)["finished"]) == (130, "", False)
    assert not any(map(running, workers))


def test_workers_end_with_a_parent_that_is_killed(tmp_path):
    with arena(*ENDLESS, "--save-dir", tmp_path) as process:
        wait_until(lambda: any(tmp_path.glob("*.toml")))
        children = {*workers_of(process), *children_of(process)}
        process.kill()
        assert process.communicate(timeout=60) == ("", "")
    wait_until(lambda: not any(map(running, children)))


@pytest.mark.slow
def test_a_worker_notices_its_parents_end_without_waiting_to_report_a_hand(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(STUCK_BOTS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with arena(*ENDLESS) as process:
        workers = workers_of(process)
        assert select.select([process.stdout], [], [], 60)[0]
        assert process.stdout.readline() == "stuck\n"
        process.kill()
        assert process.communicate(timeout=60)[1] == ""
    wait_until(lambda: not any(map(running, workers)))


@pytest.mark.slow
def test_an_error_in_a_worker_is_shown_and_ends_the_run(capfd):
    contest = Contest("snap", {}, (("easy", "easy"),), hands=1, seed=0)
    environment = dict(os.environ)
    with pytest.raises(WorkersFailed):
        list(play_in_workers(contest, iter([Task(Sitting(0, 0, 0), 1)]), 2, lambda: False))
    assert "snap" in capfd.readouterr().err
    assert os.environ == environment


@pytest.mark.slow
def test_workers_import_nothing_from_the_current_folder(tmp_path):
    (tmp_path / "signal.py").write_text("raise SystemExit('imported')")
    command = [sys.executable, "-P", "-m", "kcorner", "arena", "--bots=easy,easy", "--hands=2"]
    done = subprocess.run([*command, "--jobs=2"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_lost_worker_is_reported_with_the_result_so_far():
    with arena(*ENDLESS) as process:
        workers = workers_of(process)
        os.kill(workers[0], signal.SIGKILL)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["finished"]) == (1, False)
    assert err == "kcorner: a worker process ended unexpectedly\n"
    assert not any(map(running, workers))


def drawn_on_a_terminal(*flags):
    """Return all that a short run writes to stderr, when that is a terminal."""
    ours, theirs = pty.openpty()
    short = "--bots=normal,greedy", "--hands=8", "--jobs=1", "--json"
    with arena(*short, *flags, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while part := terminal.read(999):
                shown += part
        assert json.load(process.stdout)["hands"] == 8
    return shown.decode()


@pytest.fixture
def xterm(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.delenv("NO_COLOR", raising=False)


def test_a_terminal_gets_a_progress_bar_which_is_wiped(xterm):
    shown = drawn_on_a_terminal()
    assert "━━━" in shown
    assert "/8 hands" in shown
    assert COLOUR.search(shown)
    assert shown.endswith("\x1b[1A\x1b[2K")  # Up a line, and erase it.
    assert shown.rindex("\x1b[?25l") < shown.index("\x1b[?25h") < shown.index("hands")


def test_the_bar_can_do_without_colour_and_unicode(xterm, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    shown = drawn_on_a_terminal("--ascii")
    assert "---" in shown
    assert shown.isascii()
    assert not COLOUR.search(shown)


def test_a_dumb_terminal_gets_no_bar(monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    assert drawn_on_a_terminal() == ""


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from kcorner.cli import main\n"
        "print('started')\n"
        "raise SystemExit(main('arena --bots easy,easy --hands 4 --jobs 2'.split()))\n"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.count("started") == 1 and "4 hands" in run.stdout


def test_a_system_with_no_semaphores_is_told_to_use_one_job(run, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr("multiprocessing.context.BaseContext.Lock", refuse)
    status, _, err = run("arena", "--bots", "normal,greedy", "--hands", 16, "--jobs", 2)
    assert status == 1 and "Read-only file system" in err and "--jobs 1" in err
