"""A buy or a call that is put to everybody at once."""

from collections.abc import Mapping
from typing import Generic

from kcorner.core.game import MoveT, StateT


class Offer(Generic[StateT, MoveT]):
    """One question, and the answers to it so far.

    The rules still take the answers one by one, in seat order. They are collected here, and nobody
    is shown any of them until the offer is settled. An offer that is `early` is known before the
    rules put it, as a buy is while the seat in turn decides whether to take the discard.
    """

    def __init__(
        self, asked: Mapping[int, tuple[StateT, MoveT]], serial: int, now: float, early: bool
    ) -> None:
        self.asked = asked
        """What `Game.pending_offers` returns when the rules put the question."""
        self.early = early
        self.first_serial = serial
        """The first position in which it could be answered."""
        self.known_at = now
        self.put_at: float | None = None
        """When the table began to wait for people. None while any bot before them is to answer."""
        self.answers: dict[int, MoveT] = {}

    def state_for(self, seat: int | None) -> StateT | None:
        """Return the position as it is put to that seat, or None if it isn't being waited for."""
        if seat is None or seat not in self.asked or self.put_at is None or seat in self.answers:
            return None
        state, _ = self.asked[seat]
        return state

    def pass_of(self, seat: int) -> MoveT:
        """Return the move by which that seat declines."""
        _, move = self.asked[seat]
        return move

    def deadline(self, answer_time: int) -> float:
        """Return when silence becomes a pass.

        The time runs from when the card was discarded, but half of it is always left once the
        table is waiting.
        """
        assert self.put_at is not None
        return max(self.known_at + answer_time, self.put_at + answer_time / 2)

    def restart_clock(self, now: float) -> None:
        self.known_at = now
