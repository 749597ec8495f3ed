"""Playing sittings in a process pool whose workers never outlive this process.

The pool hands out the tasks, and two pipes do what it doesn't:

- Workers send each hand through one as soon as it ends. A future would give nothing until the whole
  session was over, which is too late for the progress bar and for Ctrl+C.
- The other is the *lifeline*. Nothing is written to it, and each worker exits when it closes. The
  system closes it however this process ends, even by SIGKILL.
"""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection
from threading import Thread
from types import ModuleType
from typing import TYPE_CHECKING

from kcorner.arena.contest import Contest, Task
from kcorner.arena.playing import PlayedHand, play

if TYPE_CHECKING:  # A system with no semaphores can't import this, but can still run one job.
    from multiprocessing.synchronize import Lock

_POLL_SECONDS = 0.1
_MOST_JOBS_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more.

_WORKER_LOST = "a worker process ended unexpectedly"

_CHILD_ENVIRONMENT = {
    # A new interpreter must not import a stray signal.py from the current folder.
    "PYTHONSAFEPATH": "1",
    # If this process is killed, the resource tracker frees the pool's locks. It needn't say so.
    "PYTHONWARNINGS": "ignore:resource_tracker",
}


class WorkersFailed(Exception):
    """The workers couldn't start, or one ended before the contest did."""


def play_in_workers(
    contest: Contest, tasks: Iterator[Task], jobs: int, stopped: Callable[[], bool]
) -> Generator[PlayedHand, None, None]:
    """Yield each hand as it ends, until the tasks run out or `stopped` returns True.

    A task is taken only when a worker is free for it. Closing the generator ends the workers.
    """
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    running = 0
    with closing(_Pool(jobs)) as pool:
        while not stopped():
            if running < jobs and (task := next(tasks, None)):
                pool.submit(contest, task)
                running += 1
            elif not running:
                return
            elif pool.poll():
                played = pool.receive()
                if played is None:
                    running -= 1
                else:
                    yield played


class _Pool:
    """A ProcessPoolExecutor with its two pipes. Its methods raise WorkersFailed once it breaks."""

    def __init__(self, jobs: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._receiver, self._sender = context.Pipe(duplex=False)
        self._workers_lifeline, self._lifeline = context.Pipe(duplex=False)
        try:
            with _child_environment():  # The first lock starts the resource tracker.
                setup = self._sender, context.Lock(), self._workers_lifeline
                self._executor = ProcessPoolExecutor(jobs, context, _set_up_worker, setup)
        except (OSError, ImportError) as error:  # Locks need semaphores, and so /dev/shm.
            raise WorkersFailed(f"no worker could be started ({error}); try --jobs 1") from None

    def submit(self, contest: Contest, task: Task) -> None:
        """Give a task to a free worker, starting one if need be."""
        try:
            with _child_environment(), _ctrl_c_blocked(), _main_script_hidden():
                future = self._executor.submit(_play_task, contest, task)
        except BrokenProcessPool:
            raise WorkersFailed(_WORKER_LOST) from None
        future.add_done_callback(self._close_sender_on_failure)

    def poll(self) -> bool:
        """Wait a moment for a message, and return whether there is one."""
        if self._sender.closed:
            raise WorkersFailed(_WORKER_LOST)
        try:
            return self._receiver.poll(_POLL_SECONDS)
        except BrokenPipeError:  # Windows reports the end of a pipe here, and not in `recv`.
            raise WorkersFailed(_WORKER_LOST) from None

    def receive(self) -> PlayedHand | None:
        """Return the next hand from any worker, or None when one has finished its task."""
        try:
            message: PlayedHand | None = self._receiver.recv()
        except (EOFError, OSError):
            raise WorkersFailed(_WORKER_LOST) from None
        return message

    def close(self) -> None:
        """End the workers, even in mid-hand, and wait until they have gone."""
        self._lifeline.close()
        self._executor.shutdown()
        self._workers_lifeline.close()
        self._sender.close()
        self._receiver.close()

    def _close_sender_on_failure(self, future: Future[None]) -> None:
        """Mark the pool as broken. This also wakes a `receive` that got only half of a message."""
        if future.exception():
            self._sender.close()


@contextmanager
def _child_environment() -> Iterator[None]:
    """Set the variables for processes started in this block, which a pool has no argument for."""
    before = {name: os.environ[name] for name in _CHILD_ENVIRONMENT if name in os.environ}
    os.environ.update(_CHILD_ENVIRONMENT)
    try:
        yield
    finally:
        for name in _CHILD_ENVIRONMENT:
            del os.environ[name]
        os.environ.update(before)


@contextmanager
def _main_script_hidden() -> Iterator[None]:
    """Keep a worker started here from running the main script again, as `spawn` otherwise does.

    Workers need nothing from it, and a script that calls `kcorner.cli.main` may have no guard.
    """
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Block SIGINT, so that a worker started here is deaf to Ctrl+C from its first instruction."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


# The rest of this module runs in the workers.

_sender: Connection
_sender_lock: "Lock"


def _set_up_worker(sender: Connection, sender_lock: "Lock", lifeline: Connection) -> None:
    global _sender, _sender_lock
    _sender = sender
    _sender_lock = sender_lock
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no signal mask to inherit.
    Thread(target=_exit_when_closed, args=[lifeline], daemon=True).start()


def _exit_when_closed(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)


def _play_task(contest: Contest, task: Task) -> None:
    """Send each hand of the task to the parent, and then None."""
    try:
        for played in play(contest, task, None):
            _send(played)
    except Exception:
        traceback.print_exc()  # The parent says only that a worker was lost.
        raise
    _send(None)


def _send(message: PlayedHand | None) -> None:
    # The pipe breaks only when the parent has gone, and then the lifeline ends this worker.
    with _sender_lock, suppress(BrokenPipeError):
        _sender.send(message)
