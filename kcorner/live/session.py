"""A game in play. People and bots both look and submit; the session checks and saves."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Generic

from kcorner.bots import Thinking, brain_of
from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE, MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.storage.files import SIZE_LIMIT_WORDS
from kcorner.storage.saves import GameFile, SaveFailed

Planner = Callable[[Callable[[], bool] | None], Sequence[MoveT]]
"""A function that returns a bot's next moves, and is safe to run on another thread.

Its argument, if given, returns whether the answer is no longer wanted.
"""


class Session(Generic[StateT, ViewT, MoveT]):
    """A live game. A change is on disk before anybody can see it, or `save_error` says why not.

    Anything that changes the game raises `Superseded`, and changes nothing, once the file belongs
    to another window or has been edited.
    """

    def __init__(
        self,
        record: Record[StateT, ViewT, MoveT],
        file: GameFile | None = None,
        seed: int | None = None,
    ):
        self.record = record
        self.file = file
        self.save_error: str | None = None
        if file:  # A given seed is kept beside the game, so that a resume deals the same hands.
            if seed is None:
                seed = file.notes.seed
            file.notes.seed = seed
        self._seed = Random().getrandbits(64) if seed is None else seed

    def look(self, seat: int | None) -> ViewT:
        """Return what that seat knows of the hand, or what an onlooker does for None."""
        return self.record.view(seat)

    def advance(self) -> None:
        """Deal if a hand is due, and make any move that chance owes."""
        record = self.record
        if not record.current_hand and not record.finished:
            record = self._with_new_hand(record)
        record = self._with_chance_moves(record)
        never_saved = self.file and not self.file.written
        if record is not self.record or never_saved:
            self._commit(record)

    def submit(self, seat: int, *moves: MoveT) -> None:
        """Make all of the moves, or raise Illegal and make none."""
        self._commit(self._with_moves(seat, moves, by_stand_in=False))

    def submit_for_bot(self, seat: int, *moves: MoveT) -> None:
        """Submit a bot's moves. In a person's seat, they are recorded as a stand-in's."""
        if seat in self.record.humans:
            self._commit(self._with_moves(seat, moves, by_stand_in=True))
        else:
            self.submit(seat, *moves)

    def give_up(self, seat: int) -> None:
        """End the session as lost by the person in that seat, or raise Illegal."""
        self._commit(self.record.give_up(seat))

    def can_take_back(self, seat: int) -> bool:
        """Return whether it is that seat's turn, and it may undo its own last move."""
        hand = self.record.current_hand
        if not hand or self.record.to_act != seat:
            return False
        if len(hand.moves) - 1 in hand.stand_in_moves:  # It would be a hint that left no trace.
            return False
        return hand.game.can_take_back(hand.state)

    def take_back(self, seat: int) -> None:
        """Undo that seat's last move, or raise Illegal."""
        if not self.can_take_back(seat):
            raise Illegal("there is no move to take back")
        hands = self.record.hands
        self._commit(self.record.rewound(len(hands) - 1, len(hands[-1].moves) - 1))

    def planner(self, seat: int, level: str | None = None) -> Planner[MoveT]:
        """Return the thinking of the bot in that seat, or of a bot of `level` sitting in for it."""
        record = self.record
        view = self.look(seat)
        brain = brain_of(record.game)
        level = level or record.players[seat].level
        seed = f"{self._seed} bot {self._position(record)}"
        return lambda cancelled: brain.plan(view, level, Thinking(seed, cancelled))

    def save(self) -> None:
        """Write the game as it stands, as when trying again after a failure."""
        self._commit(self.record)

    def _commit(self, record: Record[StateT, ViewT, MoveT]) -> None:
        """Save the record and make it the current one. A failed save only sets `save_error`."""
        if self.file:
            try:
                self.file.save(record)
                self.save_error = None
            except SaveFailed as error:
                self.save_error = str(error)
        self.record = record

    def _with_moves(
        self, seat: int, moves: Sequence[MoveT], by_stand_in: bool
    ) -> Record[StateT, ViewT, MoveT]:
        """Return the record after a seat's moves, and any of chance's. Raises Illegal."""
        record = self.record
        for move in moves:
            if move.seat != seat:
                raise Illegal("a seat can only make its own moves")
            record = record.play_as_stand_in(move) if by_stand_in else record.play(move)
            record = self._with_chance_moves(record)
        return record

    def _with_new_hand(self, record: Record[StateT, ViewT, MoveT]) -> Record[StateT, ViewT, MoveT]:
        """Return the record with the next hand dealt. Raises Illegal if the file is too full."""
        if self.file and not self.file.has_room_for_a_hand(record):
            raise Illegal(
                f"another {record.game.HAND} might take this session's file over "
                f"{SIZE_LIMIT_WORDS}; start a new session"
            )
        rng = self._rng(f"deal {record.standing.played}")
        return record.deal(record.game.shuffle(record.rules, record.standing, rng))

    def _with_chance_moves(
        self, record: Record[StateT, ViewT, MoveT]
    ) -> Record[StateT, ViewT, MoveT]:
        """Return the record after any moves that are up to chance, such as a reshuffle."""
        while record.to_act == CHANCE:
            rng = self._rng(f"chance {self._position(record)}")
            record = record.play(record.game.chance(record.hands[-1].state, rng))
        return record

    def _rng(self, purpose: str) -> Random:
        # One generator for each purpose, so that a seed's deals don't depend on the play.
        return Random(f"{self._seed} {purpose}")

    @staticmethod
    def _position(record: Record[StateT, ViewT, MoveT]) -> str:
        """Return a name for the position, such as "2.15" after 15 moves of hand 2."""
        hand = record.hands[-1]
        return f"{hand.number}.{len(hand.moves)}"
