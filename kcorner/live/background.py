"""Long work beside an event loop: on a thread that can be called off, and that gives way to keys.

The threads are daemons, unlike those of asyncio and Textual, so quitting never waits for a bot.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, nullcontext, suppress
from typing import Literal, TypeVar

_Result = TypeVar("_Result")
JobKind = Literal["", "bot", "advice", "spare time"]
# The most seconds that work waits for a key, so that a flood of keys slows a bot but can't stop it.
_LONGEST_WAIT = 0.03

# Threads share one interpreter lock, so these are shared by the whole process too.
_no_key_waiting = threading.Event()
_no_key_waiting.set()
_keys_being_answered: set[object] = set()  # A host has an app for each guest.
_bots_thinking: set[object] = set()
_advice_lock = threading.Lock()


@contextmanager
def keys_first() -> Iterator[None]:
    """Make background work wait, at its next check for cancellation, while a key is answered."""
    key = object()
    _keys_being_answered.add(key)
    _no_key_waiting.clear()
    try:
        yield
    finally:
        _keys_being_answered.remove(key)
        if not _keys_being_answered:
            _no_key_waiting.set()


def in_thread(
    work: Callable[[Callable[[], bool]], _Result], kind: JobKind = ""
) -> asyncio.Future[_Result]:
    """Start `work` on a thread, passing it a function that says if its future is cancelled.

    Hints and reviews are "advice". They run one at a time, and wait while a "bot" thinks. Work
    that nobody has asked for yet is done in "spare time", and waits for both.
    """
    outcome: Future[_Result] = Future()

    def cancelled() -> bool:
        _no_key_waiting.wait(_LONGEST_WAIT)
        while _must_give_way(kind) and not outcome.cancelled():
            time.sleep(_LONGEST_WAIT)
        return outcome.cancelled()

    def run() -> None:
        # Setting the outcome raises InvalidStateError if it has been cancelled meanwhile.
        with suppress(InvalidStateError), _scheduled(kind, outcome):
            try:
                if not outcome.cancelled():
                    outcome.set_result(work(cancelled))
            except Exception as error:
                outcome.set_exception(error)

    future = asyncio.wrap_future(outcome)
    start_thread(run)
    return future


def _must_give_way(kind: JobKind) -> bool:
    if kind == "spare time":
        return bool(_bots_thinking) or _advice_lock.locked()
    return kind == "advice" and bool(_bots_thinking)


@contextmanager
def _scheduled(kind: JobKind, job: object) -> Iterator[None]:
    """Count a bot's job as thinking for the block, or make advice wait for earlier advice."""
    if kind == "bot":
        _bots_thinking.add(job)
    try:
        with _advice_lock if kind == "advice" else nullcontext():
            yield
    finally:
        _bots_thinking.discard(job)


def start_thread(run: Callable[[], None]) -> None:
    """Start a daemon thread. Tests replace this, to do the work in line."""
    threading.Thread(target=run, daemon=True).start()
