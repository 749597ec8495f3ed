"""Running a game: dealing, the bots' turns at a pace, and taking people's moves."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Generic

from kcorner.core.errors import Illegal
from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.text import says
from kcorner.live.autosave import Autosave
from kcorner.live.background import in_thread
from kcorner.live.lesson import Lesson
from kcorner.live.offers import OpenOffer
from kcorner.live.presence import Presence
from kcorner.live.published import PublishedState, RunnerSeat
from kcorner.live.seat import Refusal, Seat, Seats
from kcorner.live.session import Session

BEATS = {"slow": 1.2, "normal": 0.7, "fast": 0.3, "instant": 0.0}
"""Seconds for which each of a bot's moves stands alone."""
_CHECK_EVERY = 1.0  # Seconds between looks at the file.
_STAND_IN = "normal"


def _now() -> float:
    return asyncio.get_running_loop().time()


class Runner(Generic[StateT, ViewT, MoveT]):
    """Making one deals a hand, if one is due. `run` then plays the bots, screen or no screen.

    With a `presence`, each person has a screen of their own.
    """

    def __init__(
        self,
        session: Session[StateT, ViewT, MoveT],
        pace: str = "instant",
        lesson: Lesson[StateT, ViewT, MoveT] | None = None,
        presence: Presence | None = None,
    ) -> None:
        self.session = session
        self.pace = pace
        self.presence = presence
        self.autosave = Autosave(session)
        self.published = PublishedState(session.record, lesson, presence)
        self._seats: list[RunnerSeat[StateT, ViewT, MoveT]] = []
        self._ready: set[int | None] = set()
        self._nudged = asyncio.Event()
        self._changing = asyncio.Lock()
        self._plan: list[MoveT] = []
        self._hurrying = False
        self._lapsing: MoveT | None = None  # A person's move, to be made for them after a pause.
        self._lapsing_since = 0.0
        self._deal_now()
        if not session.record.hands:
            self._deal_unsaved()
        if presence:
            presence.lines_logged = self.published.lines_logged

    def seat(self, number: int | None) -> Seat[ViewT, MoveT]:
        """A person's seat, or an onlooker's for None."""
        if number is not None and number not in self.session.record.humans:
            raise ValueError(f"seat {number + 1} is not a person's")
        seat = RunnerSeat(self, self.published, number)
        if not self.presence:  # A party says for itself who is here.
            self._seats.append(seat)
        return seat

    def seats(self, numbers: Iterable[int]) -> Seats[ViewT, MoveT]:
        """For one screen."""
        return {number: self.seat(number) for number in (None, *numbers)}

    async def run(self) -> None:
        """Until the session is over and saved, or its file is no longer this host's.

        A party's runs on until they are all ready for a rematch.
        """
        next_check = _now() + _CHECK_EVERY
        while not (self.autosave.lost or self._is_done()):
            self._nudged.clear()
            if wait := await self._step():
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(wait, next_check - _now())):
                        await self._nudged.wait()
            if _now() >= next_check:
                next_check = _now() + _CHECK_EVERY
                async with self._changing:
                    if self.autosave.check():
                        self.tell()

    def close(self) -> None:
        self.autosave.close()

    def _is_done(self) -> bool:
        over = self.published.record.finished and not self.session.save_error
        return over and (not self.presence or self._all_ready())

    async def _step(self) -> float:
        """Do what is due, or return the seconds until something might be."""
        if self._changing.locked() or self._unattended():
            return _CHECK_EVERY
        record = self.session.record
        seat = record.to_act
        if seat is None:
            if record.finished or self.published.cannot_deal or not self._all_ready():
                return _CHECK_EVERY
            await self.change(self._advance)
            return 0
        if self._is_a_persons(seat):
            self._plan = []
            return await (self._let_lapse() if self._lapsing else self._take_answer(seat))
        return await self._play_bot(seat)

    def _is_a_persons(self, seat: int | None) -> bool:
        stood_in = self.presence and seat in self.presence.stand_ins
        return seat in self.session.record.humans and not stood_in

    def _unattended(self) -> bool:
        if self.presence:
            return not self.presence.here.total() and bool(self.session.record.humans)
        return bool(self._seats) and all(seat.away for seat in self._seats)

    async def _play_bot(self, seat: int) -> float:
        record = self.session.record
        lesson = self.published.lesson
        if not self._plan:
            scripted = lesson.at(record).move if lesson else None
            planner = self.session.planner(seat, _STAND_IN if seat in record.humans else None)
            plan = [scripted] if scripted else list(await in_thread(planner, "bot"))
            if self.session.record is record:  # The seat's own player may have come back.
                self._plan = plan
            return 0
        if beat := self._beat:
            beats = record.game.beats_before(record.hands[-1].state, self._plan[0], record.humans)
            if (wait := self.published.shown_at + beat * beats - _now()) > 0:
                return wait
        moves = self._plan[:1] if beat else self._plan
        self._plan = self._plan[len(moves) :]
        await self.change(lambda: self.session.submit(seat, *moves))
        return 0

    async def _let_lapse(self) -> float:
        if (wait := self._lapsing_since + self._beat - _now()) > 0:
            return wait
        move = self._lapsing
        self._lapsing = None
        assert move
        await self.submit(move.seat, self.published.serial, [move])
        return 0

    async def _take_answer(self, seat: int) -> float:
        """A person's answer to an open offer, if it is in or its time is up."""
        offer = self.published.offer
        if not (offer and self.presence):
            return _CHECK_EVERY
        if offer.put_at is None:  # A bot that stood in has gone.
            offer.put_at = _now()
            self.tell()
        limit = self.presence.options.answer_time
        left = offer.put_at + limit - _now() if limit else _CHECK_EVERY
        if seat not in offer.answers and left > 0:
            return left
        move = offer.answers.setdefault(seat, offer.silence_of(seat))
        await self.change(lambda: self.session.submit(seat, move))
        return 0

    @property
    def _beat(self) -> float:
        return 0 if self._hurrying else BEATS[self.pace]

    # What a seat can ask

    async def submit(self, seat: int, serial: int, moves: Sequence[MoveT]) -> Refusal | None:
        offer = self.published.offer
        if not offer:
            return await self._answer(serial, lambda: self.session.submit(seat, *moves))
        state = offer.state_for(seat)
        if state is None or serial != self.published.serial or [m.seat for m in moves] != [seat]:
            return "the table has moved on"
        try:
            self.session.record.game.apply(state, moves[0])
        except Illegal as error:
            return str(error)
        offer.answers[seat] = moves[0]
        self.tell()
        return None

    async def take_back(self, seat: int, serial: int) -> Refusal | None:
        refusal = await self._answer(serial, lambda: self.session.take_back(seat))
        if self.presence and not refusal:
            name = self.published.name(seat)
            self.presence.note_of(seat, name, lambda who: f"{says(who, 'take')} a move back.")
        return refusal

    def lapse(self, serial: int, move: MoveT | None) -> None:
        if serial == self.published.serial:
            self._lapsing = move
            self._lapsing_since = _now()
            self.nudge()

    def ready(self, seat: int | None) -> None:
        if self.published.record.to_act is not None or seat in self._ready:
            return
        self._ready.add(seat)
        if not self.presence and self._all_ready():
            self._deal_now()  # Before the screen's next key.
        elif seat is not None:
            self.tell()

    def hurry(self) -> None:
        """One of a party can't take the others past what they are watching."""
        record = self.session.record
        if not self.presence and (self._lapsing or record.to_act not in record.humans):
            self._hurrying = True
            self.tell()

    def nudge(self) -> None:
        self._nudged.set()

    # Changing the game

    def _not_ready(self) -> tuple[int, ...]:
        """A party waits for all who will have cards, but for those that a bot stands in for."""
        record = self.published.record
        if not self.presence:
            seated = {seat.number for seat in self._seats}
            return tuple(seat for seat in record.humans if seat in seated - self._ready)
        people = [seat for seat in record.humans if seat not in self.presence.stand_ins]
        dealt_in = record.game.dealt_in(record.rules, record.standing)
        playing = [seat for seat in people if seat in dealt_in or record.finished]
        return tuple(seat for seat in playing or people if seat not in self._ready)

    def _all_ready(self) -> bool:
        """Where there are no people to wait for, somebody who is watching must say so."""
        return not self._not_ready() and bool(self._ready or not (self._seats or self.presence))

    def _advance(self) -> None:
        try:
            self.session.advance()
        except Illegal as error:
            self.published.cannot_deal = str(error)

    def _deal_now(self) -> None:
        self._hurrying = False
        self._announce(self.autosave.attempt(self._advance))

    def _deal_unsaved(self) -> None:
        """The file was lost before the first deal. A table needs a hand, even to say so."""
        without_file = Session(self.session.record)
        without_file.advance()
        self.session.record = without_file.record
        self._announce(True)

    async def _answer(self, serial: int, change: Callable[[], None]) -> Refusal | None:
        def if_current() -> None:
            if serial != self.published.serial:
                raise Illegal("the table has moved on")
            change()

        async def answer() -> Refusal | None:
            try:
                await self.change(if_current)
            except Illegal as error:
                return str(error)
            return self.autosave.lost or None

        # A link that drops while its move is being saved must not keep that from the others.
        return await (asyncio.shield(answer()) if self.presence else answer())

    async def change(self, change: Callable[[], None]) -> None:
        """A party's saves are made on a thread, so that waiting for the disk holds up no key."""
        attempt = self.autosave.attempt
        try:
            async with self._changing:
                made = (
                    await in_thread(lambda _: attempt(change)) if self.presence else attempt(change)
                )
                self._announce(made)
        finally:
            self.nudge()

    def _announce(self, made: bool) -> None:
        record = self.session.record
        published = self.published
        asked = record.game.offer(record.live.state) if self.presence and record.live else {}
        if made and not (asked and published.offer):
            self._lapsing = None
            published.show(record, OpenOffer(asked) if asked else None, _now())
            if record.to_act is not None:
                self._ready.clear()
            if record.to_act in record.humans:
                self._hurrying = False
        if (
            (offer := published.offer)
            and offer.put_at is None
            and self._is_a_persons(record.to_act)
        ):
            offer.put_at = _now()
        self.tell()

    def tell(self) -> None:
        published = self.published
        published.beat, published.not_ready = self._beat, self._not_ready()
        published.save_error = self.session.save_error or ""
        published.stopped = self.autosave.lost
        published.publish()
        self.nudge()
