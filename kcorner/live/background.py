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

_Answer = TypeVar("_Answer")
_LONGEST_WAIT = 0.03  # Seconds, so that a flood of keys slows a bot but can't stop it.

# Threads share one interpreter lock, so this is for the whole process too.
_no_key_waiting = threading.Event()
_no_key_waiting.set()
_bots_thinking: set[object] = set()
_advising = threading.Lock()


@contextmanager
def keys_first() -> Iterator[None]:
    """While a key is answered, other work waits at its next check for cancellation."""
    _no_key_waiting.clear()
    try:
        yield
    finally:
        _no_key_waiting.set()


def in_thread(
    work: Callable[[Callable[[], bool]], _Answer], kind: Literal["", "bot", "advice"] = ""
) -> asyncio.Future[_Answer]:
    """Start `work`, giving it a way to ask whether its future has been cancelled.

    Hints and reviews are "advice". They run one at a time, and wait while a "bot" thinks.
    """
    outcome: Future[_Answer] = Future()

    def cancelled() -> bool:
        _no_key_waiting.wait(_LONGEST_WAIT)
        while kind == "advice" and _bots_thinking and not outcome.cancelled():
            time.sleep(_LONGEST_WAIT)
        return outcome.cancelled()

    def run() -> None:
        with suppress(InvalidStateError), _place_for(kind, outcome):  # Nobody may want it now.
            try:
                if not outcome.cancelled():
                    outcome.set_result(work(cancelled))
            except Exception as error:
                outcome.set_exception(error)

    future = asyncio.wrap_future(outcome)
    start_thread(run)
    return future


@contextmanager
def _place_for(kind: str, job: object) -> Iterator[None]:
    if kind == "bot":
        _bots_thinking.add(job)
    try:
        with _advising if kind == "advice" else nullcontext():
            yield
    finally:
        _bots_thinking.discard(job)


def start_thread(run: Callable[[], None]) -> None:
    threading.Thread(target=run, daemon=True).start()
