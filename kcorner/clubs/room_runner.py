"""Running a game at which each person has a screen of their own."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from kcorner.clubs.presence import Presence
from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE, MoveT, StateT, ViewT
from kcorner.live.background import in_thread
from kcorner.live.base_runner import IDLE, TOO_LATE, BaseRunner, now
from kcorner.live.seat import Memo, Refusal, Update
from kcorner.live.session import Session


class OpenOffer(Generic[StateT, MoveT]):
    """A buy or a call that is put to everybody at once.

    The rules still take the answers one by one, in seat order. They are collected here, and nobody
    is shown any of them until the offer is settled.
    """

    def __init__(self, asked: Mapping[int, tuple[StateT, MoveT]]) -> None:
        """`asked` is what `Game.pending_offers` returned."""
        self._states = {seat: state for seat, (state, _) in asked.items()}
        self.passes = {seat: move for seat, (_, move) in asked.items()}
        """For each seat that is asked, the move that declines."""
        self.answers: dict[int, MoveT] = {}
        self.asked_at: float | None = None
        """When the people were asked. None while a bot that comes before them all is to answer."""

    def state_for(self, seat: int | None) -> StateT | None:
        """Return the position as it is put to that seat, or None if it has nothing to answer."""
        if seat is None or self.asked_at is None or seat in self.answers:
            return None
        return self._states.get(seat)


class RoomRunner(BaseRunner[StateT, ViewT, MoveT]):
    """The runner of one game at a hosted table. It runs until everybody wants a rematch.

    It only reads `presence`. Whoever changes that calls `publish` afterwards.
    """

    def __init__(
        self,
        session: Session[StateT, ViewT, MoveT],
        pace: str,
        presence: Presence,
        answer_time: int,
    ) -> None:
        self._presence = presence
        self.answer_time = answer_time
        """Seconds after which silence passes a buy or a call; 0 for never."""
        self.guest_memos: dict[int, Memo] = {}
        """Guests' memos stay in memory: their keys write nothing on this machine but moves."""
        self._offer: OpenOffer[StateT, MoveT] | None = None
        super().__init__(session, pace)

    def update_for(self, seat: int | None) -> Update[ViewT, MoveT]:
        published = self.published
        if not self._offer:
            return published.update_for(seat)
        state = self._offer.state_for(seat)
        if state is None:  # Naming the seat to act would tell who has answered.
            return published.update_at(seat, published.record.hands[-1].state, CHANCE)
        return published.update_at(seat, state, seat)

    def is_asking(self, seat: int | None) -> bool:
        """Return whether an offer is open that this seat has yet to answer."""
        return self._offer is not None and self._offer.state_for(seat) is not None

    # Waiting for people

    def _is_paused(self) -> bool:
        has_people = bool(self.session.record.humans)
        return has_people and self._presence.screens.total() == 0

    def mark_ready(self, seat: int | None) -> None:
        if seat in self._ready:
            return
        self._ready.add(seat)
        if seat is not None:  # Screens list the people who aren't ready, but no watchers.
            self.publish()

    def not_ready(self) -> tuple[int, ...]:
        """Return the seats that the next hand, or the rematch, is waiting for.

        It waits for the people who will be dealt in, or for all of them if none will be. It never
        waits for somebody whom a bot stands in for.
        """
        record = self.published.record
        people = [seat for seat in record.humans if seat not in self._presence.stand_ins]
        if not record.finished:
            dealt_in = record.game.dealt_in(record.rules, record.standing)
            people = [seat for seat in people if seat in dealt_in] or people
        return tuple(seat for seat in people if seat not in self._ready)

    def _all_ready(self) -> bool:
        """Wait for the people. If there are none, somebody who is watching must say to go on."""
        if self.not_ready():
            return False
        return bool(self._ready)

    def _is_done(self) -> bool:
        return super()._is_done() and self._all_ready()

    # Turns and offers

    def _is_played_by_person(self, seat: int | None) -> bool:
        return seat in self.session.record.humans and seat not in self._presence.stand_ins

    async def _take_turn(self, seat: int) -> float:
        if not self._is_played_by_person(seat):
            return await self._play_bot(seat)
        self._plan = []  # A bot may have been standing in.
        if self._offer:
            return await self._play_answer(seat, self._offer)
        return IDLE

    async def _play_answer(self, seat: int, offer: OpenOffer[StateT, MoveT]) -> float:
        """Play a person's answer, or a pass once their time is up. Returns the seconds to wait."""
        if offer.asked_at is None:  # They have just taken their seat back from a stand-in.
            offer.asked_at = now()
            self.publish()
        if seat not in offer.answers:
            if not self.answer_time:
                return IDLE
            seconds_left = offer.asked_at + self.answer_time - now()
            if seconds_left > 0:
                return seconds_left
            offer.answers[seat] = offer.passes[seat]
        await self.change(lambda: self.session.submit(seat, offer.answers[seat]))
        return 0

    async def submit(self, seat: int, serial: int, moves: Sequence[MoveT]) -> Refusal | None:
        """Make a person's moves, or hold their answer back if an offer is open."""
        if not self._offer:
            return await super().submit(seat, serial, moves)
        state = self._offer.state_for(seat)
        is_one_own_move = len(moves) == 1 and moves[0].seat == seat
        if state is None or serial != self.published.serial or not is_one_own_move:
            return TOO_LATE
        try:
            self.session.record.game.apply(state, moves[0])
        except Illegal as error:
            return str(error)
        self._offer.answers[seat] = moves[0]
        self.publish()
        return None

    def _show_position(self) -> None:
        """Show the new position, unless it only adds an answer to an offer that is still open."""
        record = self.session.record
        asked = record.game.pending_offers(record.current_hand.state) if record.current_hand else {}
        if not (asked and self._offer):
            self._offer = OpenOffer(asked) if asked else None
            super()._show_position()
        offer = self._offer
        if offer and offer.asked_at is None and self._is_played_by_person(record.to_act):
            offer.asked_at = now()

    # Saving

    async def _attempt(self, change: Callable[[], None]) -> bool:
        """Save on a thread, so that waiting for the disk holds up nobody's keys."""
        return await in_thread(lambda _: self.autosave.attempt(change))

    async def _change_if_current(self, serial: int, change: Callable[[], None]) -> Refusal | None:
        """Finish and publish the change even if its player's link drops while it is being saved."""
        return await asyncio.shield(super()._change_if_current(serial, change))
