"""The people at one keyboard, and whose cards may be on the screen."""

from typing import Generic

from kcorner.controls.base import Controls
from kcorner.game import CHANCE, MoveT, ViewT
from kcorner.host import Seat, Seats, Update
from kcorner.text import listing


class Company(Generic[ViewT, MoveT]):
    def __init__(self, seats: Seats[ViewT, MoveT], controls: Controls[ViewT, MoveT]) -> None:
        self.seats, self.controls = seats, controls
        self.people = [seat for seat in seats if seat is not None]
        self.viewer = self.people[0] if len(self.people) == 1 else None
        """The seat whose cards are on the screen."""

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

    def wait_words(self) -> str:
        """Where friends have screens of their own, whom the table is waiting for, if anybody."""
        update, controls = self.shared, self.controls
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
        answered = False
        while (to_act := self.shared.to_act) in self.people:
            seat = self.seats[to_act]
            move = self.controls.answer_for(seat.latest)
            if not move or await seat.submit(seat.latest.serial, [move]):
                break
            answered = True
        return answered

    def hide_cards_between_turns(self) -> None:
        viewer, shared = self.viewer, self.shared
        if len(self.people) > 1 and viewer is not None and shared.to_act != viewer:
            stays = shared.to_act not in self.people and self.controls.keeps_cards(
                shared.view, viewer
            )
            self.viewer = viewer if stays else None
