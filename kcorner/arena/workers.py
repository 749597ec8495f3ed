"""Playing sittings in other processes, none of which outlives this one.

A worker is a fresh interpreter, as under multiprocessing's spawn method. It is started directly,
which spares the resource tracker: one more process, and one that lingers after its parent.
Pickles go over its standard input and output, which threads read, since Windows can't poll a pipe.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, NamedTuple

from kcorner.arena.contest import Contest, Task
from kcorner.arena.playing import Played, play

POLL_SECONDS = 0.1
_PIPE_CLOSED = (EOFError, OSError, pickle.UnpicklingError)


class WorkerLost(Exception):
    """A worker ended in the middle of a sitting."""

    def __init__(self) -> None:
        super().__init__("a worker process ended unexpectedly")


class _News(NamedTuple):
    """A hand from a worker, None once its task is done, or the error if it has gone."""

    worker: "_Worker"
    message: Played | WorkerLost | None


class _Worker:
    """The parent's end of one process."""

    def __init__(self, contest: Contest, inbox: SimpleQueue[_News]) -> None:
        self._contest = contest
        self._inbox = inbox
        self._process = _start()
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def assign(self, task: Task) -> None:
        assert self._process.stdin
        try:
            _send((self._contest, task), self._process.stdin)
        except OSError:
            raise WorkerLost from None

    def end(self) -> None:
        assert self._process.stdin and self._process.stdout
        self._process.kill()
        with suppress(OSError):  # Closing flushes a task that the worker never read.
            self._process.stdin.close()
        self._process.wait()
        self._listener.join()
        self._process.stdout.close()

    def _listen(self) -> None:
        assert self._process.stdout
        try:
            with suppress(*_PIPE_CLOSED):
                while True:
                    self._inbox.put(_News(self, pickle.load(self._process.stdout)))
        finally:
            self._inbox.put(_News(self, WorkerLost()))


def play_in_workers(
    contest: Contest, tasks: Iterator[Task], jobs: int, stopped: Callable[[], bool]
) -> Generator[Played, None, None]:
    """Each hand as it ends. Closing the iterator ends the workers."""
    inbox: SimpleQueue[_News] = SimpleQueue()
    workers: list[_Worker] = []
    try:
        while len(workers) < jobs and not stopped() and (task := next(tasks, None)):
            workers.append(_Worker(contest, inbox))
            workers[-1].assign(task)
        busy = set(workers)
        while busy and not stopped():
            try:
                worker, message = inbox.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if isinstance(message, WorkerLost):
                if worker in busy:
                    raise message
            elif message:
                yield message
            elif task := next(tasks, None):
                worker.assign(task)
            else:
                busy.remove(worker)
    finally:
        for worker in workers:
            worker.end()


def _start() -> subprocess.Popen[bytes]:
    """Start a worker that Ctrl+C never reaches, though a terminal sends it to every process."""
    if sys.platform == "win32":
        return _spawn(subprocess.CREATE_NEW_PROCESS_GROUP)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})  # The worker inherits it.
    try:
        return _spawn()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _spawn(windows_flags: int = 0) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=windows_flags,
    )


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _follow_parent(assigned: SimpleQueue[tuple[Contest, Task]]) -> None:
    """The pipe closes however the parent ends, and then the worker ends, even in mid-hand."""
    # Not sys.stdin, whose lock the interpreter needs if the main thread ends first.
    with suppress(*_PIPE_CLOSED), open(0, "rb", closefd=False) as pipe:
        while True:
            assigned.put(pickle.load(pipe))
    os._exit(0)


def _report(played: Played | None) -> None:
    try:
        _send(played, sys.stdout.buffer)
    except OSError:
        os._exit(0)


def _serve() -> None:
    assigned: SimpleQueue[tuple[Contest, Task]] = SimpleQueue()
    Thread(target=_follow_parent, args=[assigned], daemon=True).start()
    while True:
        contest, task = assigned.get()
        for played in play(contest, task, None):
            _report(played)
        _report(None)


if __name__ == "__main__":
    _serve()
