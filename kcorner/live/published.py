"""The state of a game that screens may read, and the signal that wakes them when it changes."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Generic

from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.live.seat import Update


class Changes:
    """A count of changes that any number of tasks can wait on. It holds no callbacks."""

    def __init__(self) -> None:
        self.count = 0
        self._event = asyncio.Event()

    def notify(self) -> None:
        """Count a change, and wake every task that is waiting."""
        self.count += 1
        self._event.set()
        self._event.clear()

    async def wait_past(self, count: int) -> None:
        """Return once there have been more than `count` changes."""
        while self.count <= count:
            await self._event.wait()

    async def watch(self) -> AsyncIterator[None]:
        """Yield once now, and again after each change. A slow reader gets several as one."""
        while True:
            seen = self.count
            yield
            await self.wait_past(seen)


class PublishedState(Generic[StateT, ViewT, MoveT]):
    """The position that screens are shown, from which each seat's `Update` is made.

    The session is ahead of it while a move is being saved, and while an offer is open. The
    attributes mean what those of `Update` mean.
    """

    def __init__(self, record: Record[StateT, ViewT, MoveT]) -> None:
        self.record = record
        self.serial = 0
        self.shown_at = 0.0  # By the event loop's clock.
        self.beat = 0.0
        self.save_error = ""
        self.stopped = ""
        self.cannot_deal = ""
        self.changes = Changes()
        self._finished_part = replace(record, hands=()).without_file_keys()

    def set_position(self, record: Record[StateT, ViewT, MoveT], now: float) -> None:
        """Move on to a new position, so that a move that quotes the old serial is refused."""
        self.record = record
        self.serial += 1
        self.shown_at = now
        hands = record.finished_hands
        part = self._finished_part
        if hands != part.hands or record.given_up_by != part.given_up_by:
            self._finished_part = replace(part, hands=hands, given_up_by=record.given_up_by)

    def update_for(self, seat: int | None) -> Update[ViewT, MoveT]:
        """Return the position as that seat knows it, or as an onlooker does for None."""
        return self.update_at(seat, self.record.hands[-1].state, self.record.to_act)

    def update_at(
        self, seat: int | None, state: StateT, to_act: int | None
    ) -> Update[ViewT, MoveT]:
        """Return a seat's update as if the hand were in `state`, with `to_act` to move."""
        record = self.record
        earlier_hands = record.past(len(record.hands) - 1)
        own_turn = seat is not None and seat == to_act
        return Update(
            serial=self.serial,
            record=self._finished_part,
            number=record.hands[-1].number,
            view=record.game.view(state, seat, earlier_hands),
            to_act=to_act,
            can_take_back=own_turn and record.game.can_take_back(state),
            beat=self.beat,
            guidance=None,
            save_error=self.save_error,
            stopped=self.stopped,
            cannot_deal=self.cannot_deal,
        )
