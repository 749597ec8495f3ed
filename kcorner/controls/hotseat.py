"""The people at one keyboard, and whose cards may be on the screen."""

from collections.abc import Hashable, Sequence
from typing import Generic

from kcorner.controls.base import Controls
from kcorner.core.game import CHANCE, MoveT, ViewT
from kcorner.core.text import listing, possessive
from kcorner.live import Seat, Seats, Update


class Hotseat(Generic[ViewT, MoveT]):
    """One screen's seats, and which of them is the viewer, whose cards are shown.

    Where several people share the keyboard, the cards are hidden between their turns. A buy is
    asked "in the open": the person can answer aloud, with no cards shown and no hand-over.
    """

    def __init__(self, seats: Seats[ViewT, MoveT], controls: Controls[ViewT, MoveT]) -> None:
        self.seats = seats
        self.controls = controls
        self.people = [seat for seat in seats if seat is not None]
        self.viewer = self.people[0] if len(self.people) == 1 else None
        """The seat whose cards are on the screen, or None if nobody's are."""
        # The person who keeps the keyboard, in the middle of a turn, while others answer aloud.
        self._interrupted: int | None = None
        # The serial of a question whose player asked to see their cards before answering.
        self._private_question: int | None = None
        for seat in self.people:
            controls.restore_memo(seats[seat].latest, seats[seat].memo)
        controls.store_memo = lambda seat, memo: seats[seat].store_memo(memo)

    @property
    def seat(self) -> Seat[ViewT, MoveT]:
        """The viewer's seat, or an onlooker's while no cards are shown."""
        return self.seats[self.viewer]

    @property
    def shared(self) -> Update[ViewT, MoveT]:
        """The update that all here may read. With several people, it names nobody's draws."""
        reader = None if len(self.people) > 1 else self.viewer
        return self.seats[reader].latest

    @property
    def position(self) -> Hashable:
        """A value that changes whenever the controls must be shown the seat's latest update."""
        update = self.controls.update
        return (
            update.serial,
            update.to_act,
            update.record.names,
            self.viewer,
            self.controls.auto_answering,
            self.controls.assisted,
        )

    @property
    def knocked_out(self) -> bool:
        """Whether only bots will be dealt in from now on, in a game that isn't hosted."""
        if not self.people or self.shared.friends:
            return False
        record = self.shared.record
        dealt_in = record.game.dealt_in(record.rules, record.standing)
        return set(dealt_in).isdisjoint(self.people)

    @property
    def awaited_in_the_open(self) -> int | None:
        """The seat here that is to act while no cards show, if it needs no hand-over screen first.

        That is so in two cases. Its player can answer a buy aloud, or else still has the keyboard,
        since their own turn was only interrupted for others' answers.
        """
        shared = self.shared
        if self.viewer is not None or shared.to_act not in self.people or shared.stopped:
            return None
        if shared.to_act == self._interrupted:
            return shared.to_act
        if self.controls.asks_in_the_open(shared.view) and shared.serial != self._private_question:
            return shared.to_act
        return None

    def is_own_play(self, seat: int) -> bool:
        """Return whether a person here, and no bot in their place, is playing that seat's hand."""
        update = self.controls.update
        ended = update.ended_hand
        had_stand_in = ended.had_stand_in(seat) if ended else update.stand_in
        return seat in self.people and not had_stand_in

    def show_cards(self) -> None:
        """Show the awaited person their cards: at once if they kept the keyboard.

        Anybody else is no longer asked in the open, and so gets a hand-over.
        """
        if self.awaited_in_the_open == self._interrupted:
            self.viewer = self._interrupted
        self._interrupted = None
        self._private_question = self.shared.serial

    def hide_cards_between_turns(self) -> None:
        """Turn the viewer's cards face down if somebody else here may need the keyboard next."""
        shared = self.shared
        viewer = self.viewer
        if shared.to_act is None:
            self._interrupted = None
        if len(self.people) < 2 or viewer is None or shared.to_act == viewer:
            return
        if not self.controls.is_mid_turn(shared.view, viewer):
            self.viewer = None
            self._interrupted = None
        elif shared.to_act in self.people:
            self.viewer = None
            self._interrupted = viewer

    @property
    def is_held_up(self) -> bool:
        """Whether a hosted table is waiting for somebody who is away, or has long been idle."""
        update = self.shared
        if not update.friends:
            return False
        awaited = self._awaited_friends(update.friends.not_ready)
        is_away = (update.record.players[seat].presence == "away" for seat in awaited)
        return any(is_away) or (bool(awaited) and update.friends.is_held_up)

    def wait_words(self) -> str:
        """Return a status line on whom the table waits for, or "" to leave it to the game."""
        awaited = self.awaited_in_the_open
        if awaited is not None:
            return self.controls.open_prompt(awaited)
        update = self.shared
        friends = update.friends
        if not friends:
            return ""
        names = self.controls.names
        awaited_seats = self._awaited_friends(friends.not_ready)
        players = update.record.players
        way_on = f" {self.controls.key('friends.people')} shows the choices."
        if not (friends.is_member and self.controls.has_keys):
            way_on = ""
        if away := [names[seat] for seat in awaited_seats if players[seat].presence == "away"]:
            return f"{listing(away)} {'is' if len(away) == 1 else 'are'} away.{way_on}"
        awaited_names = listing(names[seat] for seat in awaited_seats)
        if awaited_seats and update.to_act is None:
            return f"Waiting for {awaited_names}.{way_on}"
        if awaited_seats and friends.is_held_up:
            who = "an answer" if update.to_act == CHANCE else awaited_names
            return f"Still waiting for {who}.{way_on}"
        if friends.promised_seat is not None and update.to_act is not None:
            seat = f"{possessive(names[friends.promised_seat])} seat"
            return f"You take {seat} after this {update.record.game.HAND}.{way_on}"
        return ""

    def _awaited_friends(self, not_ready: Sequence[int]) -> Sequence[int]:
        """Return the people at a hosted table whom the game may be waiting for."""
        update = self.shared
        if update.to_act is None:
            return () if self.viewer in not_ready else not_ready
        if update.to_act == CHANCE:  # An offer is open, so this must not tell who has answered.
            return update.record.humans
        return (update.to_act,) if update.to_act in update.record.humans else ()

    async def make_automatic_moves(self) -> bool:
        """Make any moves that people here want made for them. Returns whether there were any."""
        if self.seat.latest.stand_in:  # Even a buy is the bot's to answer.
            self.controls.auto_answering = self.shared.to_act == self.viewer
            return False
        self.controls.auto_answering = False
        answered = False
        while self.shared.to_act in self.people:
            seat = self.seats[self.shared.to_act]
            update = seat.latest
            answer = self.controls.answer_for(update)
            if answer is None:
                seat.submit_after_pause(update.serial, None)
                break
            if answer.move is None or (answer.after_pause and update.beat):
                seat.submit_after_pause(update.serial, answer.move)
                self.controls.auto_answering = True
                return True
            seat.submit_after_pause(update.serial, None)
            refusal = await seat.submit(update.serial, [answer.move])
            if refusal:
                break
            answered = True
        return answered
