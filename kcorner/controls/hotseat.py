"""The people at one keyboard, and whose cards may be on the screen."""

from typing import Generic

from kcorner.controls.base import Controls
from kcorner.core.game import CHANCE, MoveT, ViewT
from kcorner.core.text import listing
from kcorner.live import Seat, Seats, Update


class Hotseat(Generic[ViewT, MoveT]):
    def __init__(self, seats: Seats[ViewT, MoveT], controls: Controls[ViewT, MoveT]) -> None:
        self.seats = seats
        self.controls = controls
        self.people = [seat for seat in seats if seat is not None]
        self.viewer = self.people[0] if len(self.people) == 1 else None
        """The seat whose cards are on the screen."""
        self._interrupted: int | None = None  # Who has the keyboard while others answer aloud.
        self._looked_at: int | None = None  # The serial of a question that was taken in private.
        for seat in self.people:
            controls.recall(seats[seat].latest, seats[seat].memo)
        controls.keep = lambda seat, memo: seats[seat].store_memo(memo)

    @property
    def seat(self) -> Seat[ViewT, MoveT]:
        return self.seats[self.viewer]

    @property
    def shared(self) -> Update[ViewT, MoveT]:
        """What all here may read. With several people, it names nobody's draws."""
        return self.seats[None if len(self.people) > 1 else self.viewer].latest

    @property
    def watching_friends(self) -> bool:
        return bool(self.shared.friends) and not self.people

    @property
    def knocked_out(self) -> bool:
        """Whether there are people here, and none of them will be dealt in again."""
        record = self.shared.record
        dealt_in = record.game.dealt_in(record.rules, record.standing)
        return (
            bool(self.people) and not self.shared.friends and set(dealt_in).isdisjoint(self.people)
        )

    @property
    def awaited_in_the_open(self) -> int | None:
        """The person here whom the table waits for with no hand-over, and no cards showing."""
        shared = self.shared
        if self.viewer is not None or shared.to_act not in self.people or shared.stopped:
            return None
        aloud = self.controls.asks_in_the_open(shared.view) and shared.serial != self._looked_at
        return shared.to_act if aloud or shared.to_act == self._interrupted else None

    def show_cards(self) -> None:
        """To that person: at once if they have kept the keyboard, or else after a hand-over."""
        if self.awaited_in_the_open == self._interrupted:
            self.viewer = self._interrupted
        self._interrupted, self._looked_at = None, self.shared.serial

    def wait_words(self) -> str:
        """Whom the table is waiting for, if that is a person whose cards are not on the screen."""
        update = self.shared
        controls = self.controls
        if (seat := self.awaited_in_the_open) is not None:
            return controls.open_prompt(seat)
        if not update.friends:
            return ""
        if update.to_act is None:
            late = update.friends.not_ready if self.viewer not in update.friends.not_ready else ()
        elif update.to_act == CHANCE:  # An open offer, so this must not tell who has answered.
            late = update.record.humans
        else:
            late = (update.to_act,) if update.to_act in update.record.humans else ()
        away = [
            controls.names[seat] for seat in late if update.record.players[seat].presence == "away"
        ]
        if away:
            verb = "is" if len(away) == 1 else "are"
            choices = f" {controls.key('friends.people')} shows the choices." if self.people else ""
            return f"{listing(away)} {verb} away.{choices}"
        waiting = late and update.to_act is None
        return f"Waiting for {listing(controls.names[seat] for seat in late)}." if waiting else ""

    async def answer_unasked(self) -> bool:
        """Make any move that somebody here has asked to have made for them."""
        answered = self.controls.lapsing = False
        while (to_act := self.shared.to_act) in self.people:
            seat = self.seats[to_act]
            update = seat.latest
            answer = self.controls.answer_for(seat.latest)
            if answer and answer.after_pause and update.beat:
                seat.submit_after_pause(update.serial, answer.move)
                self.controls.lapsing = True
                return True
            seat.submit_after_pause(update.serial, None)
            if not answer or await seat.submit(update.serial, [answer.move]):
                break
            answered = True
        return answered

    def hide_cards_between_turns(self) -> None:
        viewer = self.viewer
        shared = self.shared
        if shared.to_act is None:
            self._interrupted = None
        if len(self.people) > 1 and viewer is not None and shared.to_act != viewer:
            mid_turn = self.controls.keeps_cards(shared.view, viewer)
            if not mid_turn or shared.to_act in self.people:
                self.viewer = None
                self._interrupted = viewer if mid_turn else None
