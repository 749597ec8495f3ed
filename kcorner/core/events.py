"""The events of a hand, in a sequence that grows without being copied."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar, cast, overload

EventT = TypeVar("EventT")
_Summary = TypeVar("_Summary")

CHUNK = 64


class EventLog(Sequence[EventT]):
    """Immutable, and equal to a tuple of the same events. A slice is a tuple.

    A log holds its newest events, and shares the log of all before them with every other state
    of the hand. So adding an event, and reading the latest, cost the same at any length.
    """

    __slots__ = ("_earlier", "_hash", "_length", "_recent", "_summaries")

    def __init__(
        self, events: Iterable[EventT] = (), earlier: "EventLog[EventT] | None" = None
    ) -> None:
        self._earlier = earlier
        self._recent = tuple(events)
        self._length: int = len(self._recent) + (0 if earlier is None else earlier._length)
        self._hash: int | None = None
        self._summaries: dict[object, object] | None = None

    def then(self, *events: EventT) -> "EventLog[EventT]":
        if len(self._recent) < CHUNK:
            return EventLog(self._recent + events, self._earlier)
        return EventLog(events, self)

    def fold(
        self, step: Callable[[_Summary, Sequence[EventT]], _Summary], start: _Summary
    ) -> _Summary:
        """Sum the log up, a few events at a step, going over only those that `step` hasn't seen.

        `step` keys what is remembered. It must be pure, and always be given the same `start`.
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
        """Newest first."""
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
        if isinstance(index, slice):
            wanted = range(self._length)[index]
            first = min(wanted[0], wanted[-1]) if wanted else self._length
            newest_first = list(islice(reversed(self), self._length - first))
            return tuple(newest_first[self._length - 1 - at] for at in wanted)
        at = range(self._length)[index]
        start = self._length
        for chunk in self._chunks():
            start -= len(chunk)
            if start <= at:
                break
        return chunk[at - start]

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
        # Flat, since pickling a long chain would overflow the stack.
        return EventLog, (tuple(self),)

    def __repr__(self) -> str:
        return f"EventLog({list(self)})"
