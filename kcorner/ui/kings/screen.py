"""The Kings table."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from textual.widget import Widget

from kcorner.controls.kings.controls import KingsControls
from kcorner.controls.kings.passing import passed_last_turn
from kcorner.core.cards import Card
from kcorner.core.text import count
from kcorner.games.kings.model import PLACES, SIDES, Move
from kcorner.games.kings.views import View
from kcorner.presentation import kings
from kcorner.ui.kings.layout import Selection
from kcorner.ui.kings.panes import make_board
from kcorner.ui.table.hand import HandDisplay
from kcorner.ui.table.legend import hand_legend
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.page import FooterKey

if TYPE_CHECKING:  # Only the mouse needs it, and it costs start-up time.
    from kcorner.controls.dragging import Drops

# The action that plays to each place, in the order of PLACES.
_PLACE_ACTIONS = (
    *("north", "east", "south", "west"),
    *("north_west", "north_east", "south_east", "south_west"),
)

_LATE_PASS_SECONDS = 1.2  # How long after a turn shows a key to pass it may still be on its way.


class KingsTable(TableScreen[View, Move]):
    """The screen at which Kings in the Corner is played."""

    BINDINGS = bindings(
        "kings", **{name: f"place({place})" for place, name in enumerate(_PLACE_ACTIONS)}
    )
    KEY_CONTEXTS = ("kings", "table")
    FINAL_ACTIONS = ("confirm", "end_turn", "place", "skip")
    CONTROLS = KingsControls
    controls: KingsControls
    moment = staticmethod(kings.moment)
    ending = staticmethod(kings.ending)
    _passing_news = ""  # The latest that was put in the notice.
    _late_pass_until = 0.0

    def compose_body(self) -> Iterable[Widget]:
        self._place_keys = tuple(self.controls.key(f"kings.{name}") for name in _PLACE_ACTIONS)
        self.board = make_board(
            self.position, self.log_pane, self._selection, self.make_hand_pane()
        )
        yield self.board

    def prompt(self) -> str:
        return self.controls.prompt()

    def drops(self) -> "Drops[Move]":
        from kcorner.controls.kings.dragging import KingsDrops

        return KingsDrops(self.controls)

    def position_changed(self) -> None:
        super().position_changed()
        if self.controls.auto_answering:
            self._late_pass_until = now() + _LATE_PASS_SECONDS
        news = self.controls.passing.news(self.update.view)
        if news != self._passing_news:
            self._passing_news = self.notice = news
            self.refused = False

    def skips(self, action: str) -> bool:
        """Use a key up if it stops a run of passes, or was meant for a turn that passed itself."""
        if self.controls.passing.running:
            guard = self.app.guard
            is_held = action == "skip" and (guard.repeating or guard.doubtful)
            if not is_held:
                self._stop_passing()
            return True
        if self.my_turn:
            if action == "end_turn" and self.app.guard.time < self._late_pass_until:
                return True
            self._late_pass_until = 0.0
        return super().skips(action)

    def _stop_passing(self) -> None:
        self.controls.passing.stop_run()
        self.hotseat.seat.submit_after_pause(self.hotseat.seat.latest.serial, None)
        self.notice = "Stopped passing."
        self.app.call_later(self.flow.proceed)

    def before(self, action: str) -> None:
        super().before(action)
        self.controls.passing.clear_news()
        self._passing_news = ""

    def status(self) -> str:
        if not self.controls.passing.running or self.update.stopped:
            return super().status()
        cost = self.update.view.table.rules.pass_cost
        price = f", at {count(cost, 'chip')} a turn" if cost else ""
        return f"Passing until something changes{price}."

    def footer(self) -> list[FooterKey]:
        if self.controls.passing.running:
            return [("any.back", "or any key stops passing")]
        return super().footer()

    @property
    def _may_keep_passing(self) -> bool:
        return self.update.plays_alone and not self.flow.goal

    def turn_keys(self) -> list[FooterKey]:
        controls = self.controls
        view = self.update.view
        must_play = controls.must_play
        if self.pane == "layout":
            steer = ("any.left any.right", "pile")
        elif self.pane == "hand":
            steer = ("any.left any.right", "place" if controls.asking() else "card")
        else:
            steer = ("table.next_pane", "pane")
        # Without assists, the footer must not give away whether the selection fits anywhere.
        may_play = self.pane in ("hand", "layout") and (controls.choices() or not controls.assisted)
        # The footer is full, so the key for a run is named only when one may be beginning.
        may_run = self._may_keep_passing and not must_play and passed_last_turn(view)
        return [
            steer,
            ("any.up any.down", "scroll" if self.pane == "log" else ""),
            ("any.confirm", "play" if may_play else ""),
            ("kings.end_turn", "" if must_play else controls.closing_words()),
            ("table.skip", "auto-pass" if may_run else ""),
            ("kings.pile", "pile" if controls.piles_to_try else ""),
        ]

    def legend(self) -> list[str]:
        changed = "Blue cards" if self.look.solid else "Cards with a double border"
        assists = [
            "• A card that can play shows where: →NW. ▲ marks the places that take the selection.",
            f"• {self.label('kings.pile')}→N under a pile means that it can move there.",
        ]
        landed = f"• {changed} have landed since your last turn. D marks the dealer."
        return [*assists, landed] if self.controls.assisted else [landed]

    def key_help(self) -> list[tuple[str, str]]:
        keys = [
            *super().key_help(),
            ("Mouse", "Drag a card or a pile; or click it, and then again or where it goes"),
            (" ".join(self._place_keys), "Play to the place that shows that key"),
        ]
        if cost := self.update.view.table.rules.pass_cost:
            about = f"End the turn. With no move made, that costs {count(cost, 'chip')}"
            keys.append((self.label("kings.end_turn"), about))
        if self._may_keep_passing and not self.hotseat.knocked_out:
            about = "Keep passing until something changes; any key stops it"
            keys.append((self.label("table.skip"), about))
        elif self.update.view.table.rules.scoring == "knockout":
            keys.append((self.label("table.skip"), "When knocked out, go forward to the result"))
        return keys

    async def action_place(self, place: int) -> None:
        await self.play(partial(self.controls.send_to, place))

    async def action_end_turn(self) -> None:
        await self.play(self.controls.end_turn)

    async def action_skip(self) -> None:
        """End the turn and go on passing or, once knocked out, go to the result."""
        if not self.my_turn:
            await super().action_skip()
        elif self._may_keep_passing:
            move = self.controls.end_turn()
            self.controls.passing.start_run(self.update.view)
            await self.submit([move])
        elif not (self.flow.goal or self.update.guidance):
            self.refuse("among people, each pass takes its own key")

    def action_pile(self) -> None:
        if self.my_turn:
            self.controls.next_pile()
            if self.pane != "layout":
                self.focus_hand()

    def action_view(self) -> None:
        from kcorner.ui.kings.piles import PilesScreen  # It costs start-up time.

        self.app.push_screen(PilesScreen(self.update.view))

    def action_change_pane(self, step: int) -> None:
        super().action_change_pane(step)
        self.controls.enter(self.pane)

    async def _click_card(self, card: Card) -> None:
        self.focus_hand()
        move = self.controls.click_card(card)
        self.drop_hint()
        await self.play(lambda: move)

    async def _click_place(self, place: int) -> None:
        self.drop_hint()
        await self.play(partial(self.controls.click_place, place))

    def _selection(self) -> Selection:
        """Return what the layout should show of the move being chosen."""
        controls = self.controls
        move = controls.offered() if self.pane in ("hand", "layout") else None
        pile_key = self.label("kings.pile")
        pile_moves = {}
        for side in SIDES:
            if side in controls.marked:
                first_move = controls.moves[side][0]
                pile_moves[side] = f"{pile_key}→{PLACES[first_move.target]}"
        return Selection(
            keys=self._place_keys,
            targets=controls.targets(),
            aimed_at=move.target if move else None,
            selected_place=controls.selected if isinstance(controls.selected, int) else None,
            pile_moves=pile_moves,
            on_click=self._click_place,
        )

    def hand_display(self) -> HandDisplay:
        cards = self.controls.cards
        held = kings.held_cards(self.controls)
        note = kings.hand_note(self.controls)
        legend = hand_legend(held, {"dull": "can't play"}, {"→": "plays there"})
        return HandDisplay(held, note, lambda index: self._click_card(cards[index]), legend)
