"""Running a game at which each person has a screen of their own."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from kcorner.clubs.offers import Offer
from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE, MoveT, StateT, ViewT
from kcorner.core.record import Player, Record
from kcorner.live.background import in_thread
from kcorner.live.base_runner import IDLE, TOO_LATE, BaseRunner, now
from kcorner.live.seat import Refusal, Update
from kcorner.live.session import Session
from kcorner.storage.saves.provenance import ENDED, JOINED_AT, REPLACED_BOT, with_own_seat


class Company(NamedTuple):
    """All that a runner is told of the people round its game."""

    anybody_here: bool = False
    stand_ins: frozenset[int] = frozenset()  # The people's seats that a bot plays.
    renamed: Mapping[int, Player] = {}  # The people's seats whose name or member has changed.
    latecomers: Mapping[int, Player] = {}  # Who takes which bot's seat at the next deal.
    own_seat: int | None = None  # The host's seat, from the next deal on.
    answer_time: int = 0  # Seconds after which silence passes a buy or a call; 0 for never.


class RoomRunner(BaseRunner[StateT, ViewT, MoveT]):
    """The runner of one game at a hosted table. It runs until the game is over or is stopped."""

    def __init__(self, session: Session[StateT, ViewT, MoveT], pace: str) -> None:
        self.company = Company()
        self._stopped = False
        self._offer: Offer[StateT, MoveT] | None = None
        # This is kept if the discard is taken, since that move may be taken back.
        self._early_offer: Offer[StateT, MoveT] | None = None
        self._offer_is_coming = False
        super().__init__(session, pace)

    def set_company(self, company: Company) -> None:
        """Take in who is here now, and tell the screens."""
        if self._offer and company.anybody_here and not self.company.anybody_here:
            self._offer.restart_clock(now())
        if company.stand_ins != self.company.stand_ins:
            self._forget_stand_ins_plan(company.stand_ins)
        self.company = company
        self.publish()

    def _forget_stand_ins_plan(self, stand_ins: frozenset[int]) -> None:
        if self.session.record.to_act in self.company.stand_ins - stand_ins:
            self._plan = []

    async def stop(self) -> None:
        """Wait for any change that is being saved, and then allow no more."""
        async with self._changing:
            self._stopped = True
        self._wake_up.set()

    def update_for(self, seat: int | None) -> Update[ViewT, MoveT]:
        published = self.published
        if not self._offer:
            update = published.update_for(seat)
        elif (state := self._offer.state_for(seat)) is not None:
            update = published.update_at(seat, state, seat)
        else:  # Naming the seat to act would tell who has answered.
            update = published.update_at(seat, published.record.hands[-1].state, CHANCE)
        return replace(update, stand_in=True) if seat in self.company.stand_ins else update

    # Waiting for people

    def _is_paused(self) -> bool:
        return bool(self.session.record.humans) and not self.company.anybody_here

    def mark_ready(self, seat: int | None) -> None:
        if seat in self._ready:
            return
        self._ready.add(seat)
        if seat is None:  # Screens list the people who aren't ready, but no watchers.
            self._wake_up.set()
        else:
            self.publish()

    def not_ready(self) -> tuple[int, ...]:
        """Return the seats that the next hand is waiting for.

        It waits for the people who will be dealt in, or for all of them if none will be. It never
        waits for somebody whom a bot stands in for.
        """
        record = self.published.record
        if record.finished:
            return ()
        people = [seat for seat in record.humans if seat not in self.company.stand_ins]
        dealt_in = record.game.dealt_in(record.rules, record.standing)
        people = [seat for seat in people if seat in dealt_in] or people
        return tuple(seat for seat in people if seat not in self._ready)

    def awaited(self) -> tuple[int, ...]:
        """Return the people's seats that play is waiting for. During an offer, that is a secret."""
        to_act = self.published.record.to_act
        if to_act is None:
            return self.not_ready()
        seats = filter(self.is_asking, self._offer.asked) if self._offer else [to_act]
        return tuple(filter(self._is_played_by_person, seats))

    @property
    def has_open_offer(self) -> bool:
        return self._offer is not None

    def _all_ready(self) -> bool:
        """Wait for the people. If there are none, somebody who is watching must say to go on."""
        if self.not_ready():
            return False
        return bool(self._ready)

    def _is_done(self) -> bool:
        return self._stopped or super()._is_done()

    # Changes of player

    async def _step(self) -> float:
        players = self.session.record.players
        renamed = {s: player for s, player in self.company.renamed.items() if players[s] != player}
        if not renamed or self._changing.locked():
            return await super()._step()
        await self.change(lambda: self._rename(renamed))
        return 0

    def _rename(self, players: Mapping[int, Player]) -> None:
        for seat, player in players.items():
            self.session.record = self.session.record.with_player(seat, player)
        self.session.save()

    def _deal(self) -> None:
        """Give the latecomers their seats, and deal."""
        company = self.company
        record = self.session.record
        for seat, player in company.latecomers.items():
            if not record.players[seat].human:
                record = _with_latecomer(record, seat, player)
                record = with_own_seat(record, company.own_seat)
        self.session.record = record
        super()._deal()

    # Turns and offers

    def _is_played_by_person(self, seat: int | None) -> bool:
        return seat in self.session.record.humans and seat not in self.company.stand_ins

    async def _take_turn(self, seat: int) -> float:
        if not self._is_played_by_person(seat):
            return await self._play_bot(seat)
        self._plan = []  # A bot may have been standing in.
        if self._offer:
            return await self._play_answer(seat, self._offer)
        return IDLE

    async def _play_answer(self, seat: int, offer: Offer[StateT, MoveT]) -> float:
        """Play a person's answer, or a pass once their time is up. Returns the seconds to wait."""
        if offer.put_at is None:  # They have just taken their seat back from a stand-in.
            offer.put_at = now()
            self.publish()
        if seat not in offer.answers:
            if not self.company.answer_time:
                return IDLE
            seconds_left = offer.deadline(self.company.answer_time) - now()
            if seconds_left > 0:
                return seconds_left
            offer.answers[seat] = offer.pass_of(seat)
        await self.change(lambda: self.session.submit(seat, offer.answers[seat]))
        return 0

    def is_asking(self, seat: int | None) -> bool:
        """Return whether an offer is open that this seat has yet to answer."""
        return self._offer is not None and self._offer.state_for(seat) is not None

    def _offer_to(self, seat: int | None) -> Offer[StateT, MoveT] | None:
        """Return the offer that is open or on its way, if that seat has a say in it."""
        coming = self._early_offer if self._offer_is_coming else None
        offers = (offer for offer in (self._offer, coming) if offer and seat in offer.asked)
        return next(offers, None)

    def may_answer_early(self, seat: int | None) -> bool:
        """Return whether a seat may answer before it is asked, or change an answer so given."""
        offer = self._offer_to(seat)
        if not (offer and offer.early and self._is_played_by_person(seat)):
            return False
        return offer is not self._offer or (offer.put_at is None and seat not in offer.answers)

    def answer_of(self, seat: int | None) -> MoveT | None:
        """Return a seat's answer that is being held back, if any."""
        offer = self._offer_to(seat)
        return offer.answers.get(seat) if offer and seat is not None else None

    async def submit(self, seat: int, serial: int, moves: Sequence[MoveT]) -> Refusal | None:
        """Make a person's moves, or hold them back if they answer an offer."""
        offer = self._offer_to(seat)
        if offer is None:
            return TOO_LATE if self._offer else await super().submit(seat, serial, moves)
        may_answer = self.is_asking(seat) or self.may_answer_early(seat)
        is_current = offer.first_serial <= serial <= self.published.serial
        is_one_own_move = len(moves) == 1 and moves[0].seat == seat
        if not (may_answer and is_current and is_one_own_move):
            return TOO_LATE
        state, _ = offer.asked[seat]
        try:
            self.session.record.game.apply(state, moves[0])
        except Illegal as error:
            return str(error)
        offer.answers[seat] = moves[0]
        self.publish()
        return None

    def _show_position(self) -> None:
        """Show the new position, unless it only adds an answer to an offer that is still open."""
        record = self.session.record
        hand = record.current_hand
        asked = record.game.pending_offers(hand.state) if hand else {}
        if not (asked and self._offer):
            super()._show_position()
            self._offer = self._offer_for(asked, early=False) if asked else None
            coming = record.game.coming_offers(hand.state) if hand else {}
            self._offer_is_coming = bool(coming)
            if coming:
                self._early_offer = self._offer_for(coming, early=True)
        offer = self._offer
        if offer and offer.put_at is None and self._is_played_by_person(record.to_act):
            offer.put_at = now()

    def _offer_for(
        self, asked: Mapping[int, tuple[StateT, MoveT]], early: bool
    ) -> Offer[StateT, MoveT]:
        """Return the offer that asks this question, with any answers that came early."""
        if self._early_offer and self._early_offer.asked == asked:
            return self._early_offer
        return Offer(asked, self.published.serial, now(), early)

    # Saving

    async def _attempt(self, change: Callable[[], None]) -> bool:
        """Save on a thread, so that waiting for the disk holds up nobody's keys."""

        def change_and_note_end() -> None:
            was_finished = self.session.record.finished
            change()
            if self.session.record.finished and not was_finished:
                self._note_end()

        if self._stopped:
            return False
        return await in_thread(lambda _: self.autosave.attempt(change_and_note_end))

    def _note_end(self) -> None:
        """Save when the game ended, since one that was put aside counts on its last evening."""
        record = self.session.record
        ended = datetime.now().astimezone().isoformat(timespec="seconds")
        self.session.record = replace(record, extras={ENDED: ended, **record.extras})
        self.session.save()

    async def _change_if_current(self, serial: int, change: Callable[[], None]) -> Refusal | None:
        """Finish and publish the change even if its player's link drops while it is being saved."""
        refusal = await asyncio.shield(super()._change_if_current(serial, change))
        return TOO_LATE if self._stopped else refusal


def _with_latecomer(record: Record, seat: int, person: Player) -> Record:
    """Return the game with a person in a bot's seat, from the next hand on."""
    change = {JOINED_AT: record.standing.played + 1, REPLACED_BOT: record.players[seat].name}
    return record.with_player(seat, person._replace(extras={**person.extras, **change}))
