"""Playing sittings in other processes, none of which outlives this one.

A worker is a fresh interpreter, as under multiprocessing's spawn method. It is started directly,
which spares the resource tracker: one more process, and one that lingers after its parent.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe, wait

from kcorner.arena.contest import Contest, Task
from kcorner.arena.playing import Played, play

POLL_SECONDS = 0.1


class WorkerLost(Exception):
    """A worker ended in the middle of a sitting."""


def play_in_workers(
    contest: Contest, tasks: Iterator[Task], jobs: int, stopped: Callable[[], bool]
) -> Generator[Played, None, None]:
    """Each hand as it ends. Closing the iterator ends the workers."""
    workers: dict[Connection, subprocess.Popen[bytes]] = {}
    busy: list[Connection] = []
    try:
        while len(busy) < jobs and not stopped() and (task := next(tasks, None)):
            line, workers[line] = _start()
            line.send(contest)
            line.send(task)
            busy.append(line)
        while busy and not stopped():
            ready = wait(busy, POLL_SECONDS)
            for line in [line for line in busy if line in ready]:
                if played := line.recv():
                    yield played
                elif task := next(tasks, None):
                    line.send(task)
                else:
                    busy.remove(line)
    except (EOFError, ConnectionError):
        raise WorkerLost("a worker process ended unexpectedly") from None
    finally:
        for process in workers.values():
            process.kill()
        for line, process in workers.items():
            process.communicate()
            line.close()


def _start() -> tuple[Connection, subprocess.Popen[bytes]]:
    ours, theirs = Pipe()
    # The worker inherits the mask, so that Ctrl+C, which goes to the whole group, never reaches it.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        with theirs:
            return ours, subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            )
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _follow_parent() -> None:
    """The parent never writes to this pipe, which closes however the parent ends."""
    os.read(0, 1)
    os._exit(0)


def _serve(line: Connection) -> None:
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        contest = line.recv()
        while True:
            for played in play(contest, line.recv(), None):
                line.send(played)
            line.send(None)


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
