"""A seat at a club's game, which adds the room's people and chat to what the runner tells."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from kcorner.clubs.chat import about
from kcorner.clubs.hosted_game import HostedGame
from kcorner.clubs.names import public_name
from kcorner.clubs.room import Room
from kcorner.clubs.room_runner import RoomRunner
from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.record import Player
from kcorner.live.base_runner import BaseSeat, now
from kcorner.live.seat import LASTING_MEMO_KEYS, Friends, Memo, Refusal, Update
from kcorner.storage.saves.provenance import MEMBER_ID

# After a move, watchers leave the processor to the players' screens. All are in seconds.
_PLAYERS_HEAD_START = 0.15
_LONGEST_WATCHER_LAG = 1.0
ONE_FRAME = 0.015


class RoomSeat(BaseSeat[StateT, ViewT, MoveT]):
    """A `Seat` for a member, or for a watcher if `member` is None.

    `number` is None for an onlooker's seat, which is all that a member has who wasn't dealt in.
    """

    _runner: RoomRunner[StateT, ViewT, MoveT]

    def __init__(
        self,
        room: Room,
        game: HostedGame,
        member: int | None,
        number: int | None,
        is_slow_to_draw: bool,
    ) -> None:
        assert game.runner
        super().__init__(game.runner, number)
        self._room = room
        self._game = game
        self._member = member
        self._gives_way = number is None and is_slow_to_draw

    def _make_update(self) -> Update[ViewT, MoveT]:
        room = self._room
        runner = self._runner
        update = runner.update_for(self.number)
        may_answer_early = runner.may_answer_early(self.number)
        answer = runner.answer_of(self.number)
        is_asked = runner.is_asking(self.number) or (may_answer_early and answer is None)
        friends = Friends(
            hints=room.club.hints,
            remarks=room.chat.remarks_for(self._member, update.number),
            is_member=self._member is not None,
            promised_seat=self._promised_seat(),
            not_ready=runner.not_ready(),
            is_held_up=room.idle.is_held_up,
            seconds_to_answer=room.club.answer_time if is_asked else 0,
            may_answer_early=may_answer_early,
            answer=answer,
        )
        record = replace(update.record, players=self._players())
        return replace(update, record=record, friends=friends)

    def _players(self) -> tuple[Player, ...]:
        """Return the players as this screen shows them: its own as "You", and any absent marked."""
        holders = self._game.holders(self._room.club)
        seen = []
        for seat, player in enumerate(self._game.record.players):
            name = "You" if seat == self.number else public_name(player, seat)
            mark = self._room.presence.mark(holders[seat].id) if player.human else ""
            if seat in self._runner.company.stand_ins:
                mark = "bot"
            seen.append(Player(name, player.level, presence=mark))
        return tuple(seen)

    def _promised_seat(self) -> int | None:
        for seat, player in self._runner.company.latecomers.items():
            if player.extras[MEMBER_ID] == self._member and seat not in self._game.record.humans:
                return seat
        return None

    async def _wait_for_change(self, seen: int) -> None:
        await super()._wait_for_change(seen)
        if self._gives_way:
            await self._let_players_go_first()

    async def _let_players_go_first(self) -> None:
        """Hold a watcher back until the table has been still for a moment, or for too long."""
        deadline = now() + _LONGEST_WATCHER_LAG
        async with self._room.watchers_queue:
            await asyncio.sleep(ONE_FRAME)
            while True:
                still_at = self._runner.published.shown_at + _PLAYERS_HEAD_START
                seconds_left = min(still_at, deadline) - now()
                if seconds_left <= 0:
                    return
                await asyncio.sleep(seconds_left)

    async def submit(self, serial: int, moves: Sequence[MoveT]) -> Refusal | None:
        if self._member is not None and self.number is not None:
            self._room.idle.reset(self._member)
        return await super().submit(serial, moves)

    async def take_back(self, serial: int) -> Refusal | None:
        refusal = await super().take_back(serial)
        if self._member is not None and not refusal:
            self._room.remark(about(self._room.club.member(self._member), "take", "a move back"))
        return refusal

    @property
    def memo(self) -> Memo:
        """What the game's notes have for this member, or else what they brought from the last."""
        if self.number is None or self._member is None:
            return {}
        noted = self._runner.autosave.memo_of(self.number)
        # A memo that names nobody is from before the game was a club's.
        if noted and noted.get(MEMBER_ID, self._member) == self._member:
            return noted
        return self._room.club.member(self._member).memo

    def store_memo(self, memo: Memo) -> None:
        member = self._member
        if self.number is None or member is None or self._game.closed:
            return
        self._runner.autosave.store_memo(self.number, {**memo, MEMBER_ID: member} if memo else {})
        lasting = {key: value for key, value in memo.items() if key in LASTING_MEMO_KEYS}
        if lasting != self._room.club.member(member).memo:
            self._room.store.stage(lambda club: club.with_memo(member, lasting))

    def submit_after_pause(self, serial: int, move: MoveT | None) -> None:
        """Do nothing: a pass that comes by itself would tell the others about the hand."""

    def hurry(self) -> None:
        """Do nothing: one person can't take the others past what they are watching."""

    def set_away(self, away: bool) -> None:
        """Do nothing: the game goes on while anybody is connected, whatever they are reading."""
