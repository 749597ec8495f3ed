"""Long work beside an event loop: on a thread that can be called off, and that gives way to keys.

The threads are daemons, unlike those of asyncio and Textual, so quitting never waits for a bot.
"""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from typing import TypeVar

_Answer = TypeVar("_Answer")
_LONGEST_WAIT = 0.03  # Seconds, so that a flood of keys slows a bot but can't stop it.

# Threads share one interpreter lock, so this is for the whole process too.
_no_key_waiting = threading.Event()
_no_key_waiting.set()


@contextmanager
def keys_first() -> Iterator[None]:
    """While a key is answered, other work waits at its next check for cancellation."""
    _no_key_waiting.clear()
    try:
        yield
    finally:
        _no_key_waiting.set()


def in_thread(work: Callable[[Callable[[], bool]], _Answer]) -> asyncio.Future[_Answer]:
    """Start `work`, giving it a way to ask whether its future has been cancelled."""
    outcome: Future[_Answer] = Future()

    def cancelled() -> bool:
        _no_key_waiting.wait(_LONGEST_WAIT)
        return outcome.cancelled()

    def run() -> None:
        with suppress(InvalidStateError):  # Nobody wants the answer any more.
            try:
                answer = work(cancelled)
            except Exception as error:
                outcome.set_exception(error)
            else:
                outcome.set_result(answer)

    future = asyncio.wrap_future(outcome)
    start_thread(run)
    return future


def start_thread(run: Callable[[], None]) -> None:
    threading.Thread(target=run, daemon=True).start()
