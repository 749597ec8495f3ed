"""The real command, with its workers, stopped in each of the ways that it can be."""

import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from kcorner.arena.workers import _start
from kcorner.storage.saves import load

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="lists processes through /proc")

ENDLESS = ["--bots", "normal,greedy", "--hands", "9999999", "--jobs", "2", "--json"]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    wait_until(lambda: len(children.read_text().split()) == 2)
    return [int(pid) for pid in children.read_text().split()]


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
        workers = workers_of(process)
        wait_until(lambda: any(tmp_path.glob("*.toml")))
        process.kill()
        assert process.communicate(timeout=60) == ("", "")
    wait_until(lambda: not any(map(running, workers)))


def test_a_worker_notices_its_parents_end_without_waiting_to_report_a_hand():
    with _start() as worker:
        try:
            worker.stdin.close()
            assert worker.wait(timeout=60) == 0
        finally:
            worker.kill()


def test_a_lost_worker_is_reported_with_the_result_so_far():
    with arena(*ENDLESS) as process:
        workers = workers_of(process)
        os.kill(workers[0], signal.SIGKILL)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["finished"]) == (1, False)
    assert err == "kcorner: a worker process ended unexpectedly\n"
    assert not any(map(running, workers))


def test_a_terminal_gets_a_progress_bar_which_is_wiped(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = pty.openpty()
    with arena("--bots=normal,greedy", "--hands=8", "--jobs=1", "--json", stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while part := terminal.read(999):
                shown += part
        assert json.load(process.stdout)["hands"] == 8
    assert b"[###---" in shown
    assert b"/8 hands" in shown
    assert shown.endswith(b"\r\x1b[K")
