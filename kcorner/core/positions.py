"""Every state of a hand, without holding them all."""

from collections.abc import Callable, Sequence
from itertools import accumulate, islice
from typing import Generic, overload

from kcorner.core.game import MoveT, StateT

STRIDE = 32


class Positions(Sequence[StateT], Generic[StateT, MoveT]):
    """The state before each move, and then the last. A slice is a list.

    One state in STRIDE is kept, and the stretch after it is replayed when it is wanted.
    """

    def __init__(
        self, first: StateT, moves: Sequence[MoveT], apply: Callable[[StateT, MoveT], StateT]
    ) -> None:
        self._moves = moves
        self._apply = apply
        self._kept = list(islice(accumulate(moves, apply, initial=first), 0, None, STRIDE))
        self._latest: tuple[int, list[StateT]] = (-1, [])

    def __len__(self) -> int:
        return len(self._moves) + 1

    @overload
    def __getitem__(self, index: int) -> StateT: ...
    @overload
    def __getitem__(self, index: slice) -> list[StateT]: ...
    def __getitem__(self, index: int | slice) -> StateT | list[StateT]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        number, offset = divmod(range(len(self))[index], STRIDE)
        return self._stretch(number)[offset]

    def _stretch(self, number: int) -> list[StateT]:
        latest, states = self._latest
        if latest != number:
            moves = self._moves[number * STRIDE : (number + 1) * STRIDE - 1]
            states = list(accumulate(moves, self._apply, initial=self._kept[number]))
            self._latest = number, states
        return states
