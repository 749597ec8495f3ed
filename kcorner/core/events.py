"""The events of a hand, in a sequence that grows without being copied."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar, cast, overload

EventT = TypeVar("EventT")
_Summary = TypeVar("_Summary")

CHUNK = 64
"""How many events a log holds itself before it starts a new link in the chain."""


class EventLog(Sequence[EventT]):
    """An immutable sequence of events, which behaves like a tuple. A slice is a tuple.

    A log is a linked list of chunks. It holds its newest events in `_recent`, and points to an
    `_earlier` log that every later state of the hand shares. So adding an event, and reading the
    latest, cost the same at any length.
    """

    __slots__ = ("_earlier", "_hash", "_length", "_recent", "_summaries")

    def __init__(
        self, events: Iterable[EventT] = (), earlier: "EventLog[EventT] | None" = None
    ) -> None:
        self._earlier = earlier
        self._recent = tuple(events)
        self._length: int = len(self._recent) + (0 if earlier is None else earlier._length)
        self._hash: int | None = None
        # What `fold` has computed up to the end of this log, by its step function.
        self._summaries: dict[object, object] | None = None

    def then(self, *events: EventT) -> "EventLog[EventT]":
        """Return a new log with these events added at the end."""
        if len(self._recent) < CHUNK:
            return EventLog(self._recent + events, self._earlier)
        return EventLog(events, self)

    def fold(
        self, step: Callable[[_Summary, Sequence[EventT]], _Summary], start: _Summary
    ) -> _Summary:
        """Reduce the log to a summary, by calling `step(summary, events)` on each chunk in order.

        Earlier chunks cache their summaries, so a call goes over only the events that are new.
        The cache's key is `step`, which must be pure, and always be given the same `start`.
        """
        summary = start
        unseen = []
        log = self._earlier
        while log is not None:
            if log._summaries and step in log._summaries:
                summary = cast(_Summary, log._summaries[step])
                break
            unseen.append(log)
            log = log._earlier
        for log in reversed(unseen):
            summary = step(summary, log._recent)
            log._summaries = {**(log._summaries or {}), step: summary}
        return step(summary, self._recent)

    def _chunks(self) -> Iterator[tuple[EventT, ...]]:
        """Yield the chunks from newest to oldest. The events within each are oldest first."""
        log: EventLog[EventT] | None = self
        while log is not None:
            yield log._recent
            log = log._earlier

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[EventT]:
        return chain.from_iterable(reversed(list(self._chunks())))

    def __reversed__(self) -> Iterator[EventT]:
        return chain.from_iterable(map(reversed, self._chunks()))

    @overload
    def __getitem__(self, index: int) -> EventT: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[EventT, ...]: ...
    def __getitem__(self, index: int | slice) -> EventT | tuple[EventT, ...]:
        # Indexing a range resolves negative indexes and slices, and raises IndexError.
        indexes = range(self._length)
        if isinstance(index, slice):
            return self._select(indexes[index])
        wanted = indexes[index]
        chunk_start = self._length
        for chunk in self._chunks():
            chunk_start -= len(chunk)
            if chunk_start <= wanted:
                break
        return chunk[wanted - chunk_start]

    def _select(self, indexes: range) -> tuple[EventT, ...]:
        """Return the events at those indexes, reading back no further than the oldest of them."""
        if not indexes:
            return ()
        oldest = min(indexes[0], indexes[-1])
        newest_first = list(islice(reversed(self), self._length - oldest))
        return tuple(newest_first[self._length - 1 - index] for index in indexes)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, EventLog) and self._earlier is other._earlier:
            return self._recent == other._recent
        if isinstance(other, EventLog | tuple):
            return len(self) == len(other) and tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(tuple(self))
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        # A log is pickled as one flat tuple, since a long chain would overflow the stack.
        return EventLog, (tuple(self),)

    def __repr__(self) -> str:
        return f"EventLog({list(self)})"
