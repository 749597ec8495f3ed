"""The table that both games share on the page. It shows what its seat knows, and sends it moves."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Generic

from kcorner.controls.base import Controls
from kcorner.controls.dragging import Drops, Spot
from kcorner.controls.hotseat import Hotseat
from kcorner.core.errors import Illegal
from kcorner.core.game import MoveT, ViewT
from kcorner.core.record import Record
from kcorner.core.text import with_verb
from kcorner.live import Seats, Update
from kcorner.presentation.hints import WordedHint, worded_hint
from kcorner.presentation.moments import Ending, Moment
from kcorner.presentation.people import Choices, ways_to_go_on
from kcorner.presentation.summary import HandSummary, as_seen_from
from kcorner.presentation.wording import hand_title
from kcorner.web.actions import Button
from kcorner.web.log import Log
from kcorner.web.results import FinalStandings, Summary
from kcorner.web.scores import Scores
from kcorner.web.screen import Place, Screen, Shell

_SECONDS_BEFORE_SUMMARY = 2.2  # In which the last move and its banner are seen.


class Table(Place, ABC, Generic[ViewT, MoveT]):
    """The base of each game's table."""

    CONTROLS: type[Controls[ViewT, MoveT]]
    SHOWS_FEET = False
    """Whether a card in the hand says where it plays."""

    def __init__(self, shell: Shell, seats: Seats[ViewT, MoveT]) -> None:
        super().__init__(shell)
        self.controls = self.CONTROLS(None, seats[None].latest.record.names)
        self.controls.settings = lambda: shell.settings
        self.controls.hints_allowed = lambda: self.hints_allowed
        self.hotseat = Hotseat(seats, self.controls)
        self.controls.see(self.hotseat.seat.latest)
        self.banner: Moment | None = None
        """What has just happened, until play moves on."""
        self.hint: WordedHint[MoveT] | None = None
        self._shown_position: Hashable = None
        self._hand_number = 0
        self._result: Screen | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._pausing: asyncio.Task[None] | None = None
        self._watching = shell.start(self._watch)

    # What each game adds

    @abstractmethod
    def moment(self, view: ViewT, names: Sequence[str]) -> Moment | None:
        """Return what has just happened, if it deserves a banner."""

    @abstractmethod
    def ending(self, view: ViewT, names: Sequence[str]) -> Ending:
        """Return the facts for a summary, given the face-up view of a finished hand."""

    @abstractmethod
    def drops(self) -> Drops[MoveT]:
        """Return what dragging means in this game."""

    @abstractmethod
    def prompt(self) -> str:
        """Return what the viewer can do in their turn."""

    @abstractmethod
    def move_buttons(self) -> list[Button]:
        """Return the buttons that make moves. Each kind keeps its place, so that none jumps."""

    # Following the game

    @property
    def update(self) -> Update[ViewT, MoveT]:
        return self.controls.update

    @property
    def subject(self) -> Record:
        return self.update.record

    @property
    def is_asked(self) -> bool:
        return self.controls.my_turn

    @property
    def shown(self) -> Screen:
        return self._result or self

    @property
    def question(self) -> Hashable:
        return self.update.serial, str(self.controls.hinted)

    async def _watch(self) -> None:
        async for _ in self.hotseat.seat.watch():
            self.shell.redraw()

    def leave(self) -> None:
        super().leave()
        for task in (self._watching, self._thinking, self._pausing):
            if task:
                task.cancel()

    async def catch_up(self) -> None:
        await self.hotseat.make_automatic_moves()
        controls = self.controls
        controls.update = update = self.hotseat.seat.latest
        self.title = update.record.game.TITLE
        self.detail = hand_title(update.record, update.number)
        position = self.hotseat.position, self.shell.settings.sort
        if position == self._shown_position:
            return
        is_first = self._shown_position is None
        self._shown_position = position
        controls.names = update.record.names
        self.drop_hint()
        controls.see(update)
        self.shell.notice = ""
        self.banner = None if is_first else self.moment(update.view, controls.names)
        self.position_changed()
        self._follow_end_of_hand(at_once=is_first)

    def position_changed(self) -> None:
        """Do whatever a game does at each new position."""

    def _follow_end_of_hand(self, at_once: bool) -> None:
        async def show_after_pause() -> None:
            await asyncio.sleep(_SECONDS_BEFORE_SUMMARY)
            self._show_summary()

        if self.update.number != self._hand_number:  # A slow page may have skipped a whole hand.
            self._hand_number = self.update.number
            if self._pausing:
                self._pausing.cancel()
            self._result = self._pausing = None
        if self.update.to_act is not None:
            return
        if at_once and self.update.record.finished:
            self._show_final_standings()
        elif at_once:
            self._show_summary()
        elif not (self._result or self._pausing):
            self._pausing = self.shell.start(show_after_pause)

    def _show_summary(self) -> None:
        record = self.update.record
        ending = as_seen_from(self.hotseat, self.ending(record.hands[-1].open_view, record.names))
        summary = HandSummary(record, ending)
        self._result = Summary(self.shell, self.hotseat, summary, self._show_final_standings)

    def _show_final_standings(self) -> None:
        self._result = FinalStandings(self.shell, self.update.record, self.hotseat.viewer)

    # What it says

    @property
    def hints_allowed(self) -> bool:
        friends = self.update.friends
        return friends is not None and friends.hints

    @property
    def has_cards(self) -> bool:
        return self.hotseat.viewer is not None

    @property
    def as_onlookers_see_it(self) -> object:
        """All that an onlooker's felt and log depend on, or None for somebody who holds cards."""
        update = self.update
        return None if self.has_cards else (update.view, update.record.players, update.friends)

    def status(self) -> str:
        update = self.update
        if update.stopped:
            return "The game has stopped."
        if self.controls.my_turn:
            return self.prompt()
        if update.stand_in:
            return "A bot plays for you."
        if update.to_act is not None:
            watching = "" if self.has_cards else "You are watching. "
            return watching + (self.hotseat.wait_words() or self.waiting_words(update.to_act))
        result = update.ended_hand.result if update.ended_hand else None
        if result is None or result.winner is None:
            return f"The {update.record.game.HAND} is over."
        return f"{with_verb(self.controls.names[result.winner], 'go')} out."

    def waiting_words(self, to_act: int) -> str:
        _, words = self.controls.waiting_for(to_act)
        return words

    @property
    def heading(self) -> str:
        """What the viewer is being asked, such as "Your turn", or "" if nothing."""
        return "Your turn" if self.controls.my_turn else ""

    @property
    def ways_on(self) -> Choices:
        """What a member can do about whoever is holding the table up, if anybody is."""
        is_held_up = not self.controls.my_turn and self.hotseat.is_held_up
        return ways_to_go_on(self.shell.visit) if is_held_up else {}

    def log(self) -> Log:
        update = self.update
        assert update.friends
        lines = update.record.game.narrate(update.view, self.controls.names)
        return Log(lines, update.friends.remarks, self.hotseat.viewer)

    def buttons(self) -> list[Button]:
        if not self.has_cards:
            return []
        undo = Button("Undo", self._undo if self.update.can_take_back else None, "minor")
        if self.hint and self.hint.winning_moves:
            go_out = partial(self.submit, self.hint.winning_moves)
            return [undo, Button("Play them all, and go out", go_out, "main")]
        may_undo = self.update.record.chosen.get("undo", True)
        return [*([undo] if may_undo else []), *self.move_buttons()]

    def menu(self) -> Choices:
        shell = self.shell
        return {
            "Score sheet": lambda: shell.open(Scores(shell, self.update.record, self._in_play)),
            "What has happened": lambda: shell.open(WholeLog(self)),
            "Cards seen so far": lambda: shell.open(Known(self)),
        }

    @property
    def _in_play(self) -> bool:
        return self.update.to_act is not None

    # Making moves

    async def play(self, choose: Callable[[], MoveT | None]) -> None:
        """Make the move that `choose` returns, if it returns one."""
        if not self.controls.my_turn:
            raise Illegal("it is not your turn")
        move = choose()
        self.drop_hint()
        if move:
            await self.submit([move])

    async def submit(self, moves: Sequence[MoveT]) -> None:
        refusal = await self.hotseat.seat.submit(self.update.serial, moves)
        if refusal and not self.hotseat.shared.stopped:  # Why it stopped may name the host's files.
            raise Illegal(refusal)

    async def _undo(self) -> None:
        await self.hotseat.seat.take_back(self.update.serial)

    async def drop(self, source: Spot | None, target: Spot | None) -> None:
        """Do what dragging from one spot to another does. To itself, that only selects it."""
        if source is None or target is None:
            return
        self.drop_hint()
        drops = self.drops()
        drops.lift(source)
        drop = None if source == target else drops.drop(source, target)
        if drop and drop.is_move:
            await self.play(drop.make)
        elif drop:
            drop.make()

    # Hints

    @property
    def is_thinking(self) -> bool:
        return self._thinking is not None and self.hint is None

    @property
    def hint_button(self) -> Button:
        return Button("Hint", self.toggle_hint if self.controls.my_turn else None, is_final=False)

    def toggle_hint(self) -> None:
        if self._thinking:
            self.drop_hint()
        else:
            self._thinking = self.shell.start(self._think)

    async def _think(self) -> None:
        self.hint = await worded_hint(self.controls)
        self.controls.point_at(self.hint.move)
        self.controls.hinted = self.hint.move

    def drop_hint(self) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._thinking = self.hint = self.controls.hinted = None


class _AboutTable(Screen):
    """A sheet that tells more of the hand on the table."""

    LASTS = False

    def __init__(self, table: Table) -> None:
        super().__init__(table.shell)
        self.table = table


class WholeLog(_AboutTable):
    NAME = "log"
    title = "What has happened"


class Known(_AboutTable):
    NAME = "known"
    title = "Cards seen so far"
