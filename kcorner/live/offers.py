"""A buy or a call that is put to everybody at once, and settled in seat order."""

from collections.abc import Mapping
from typing import Generic

from kcorner.core.game import MoveT, StateT


class OpenOffer(Generic[StateT, MoveT]):
    """The game still takes its answers one by one. Nobody is shown any until it is settled."""

    def __init__(self, asked: Mapping[int, tuple[StateT, MoveT]]) -> None:
        self._asked = asked
        self.answers: dict[int, MoveT] = {}
        self.put_at: float | None = None
        """When people were asked, which waits until no bot is ahead of them all."""

    def state_for(self, seat: int | None) -> StateT | None:
        """The position as it is put to that seat, if it is still to answer."""
        if self.put_at is None or seat is None or seat not in self._asked or seat in self.answers:
            return None
        return self._asked[seat][0]

    def silence_of(self, seat: int) -> MoveT:
        return self._asked[seat][1]
