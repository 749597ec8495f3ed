"""The Kings table."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from textual.widget import Widget

from kcorner.controls.kings.controls import KingsControls
from kcorner.controls.kings.passing import passed_last_turn
from kcorner.core.cards import Card
from kcorner.core.text import count, with_verb
from kcorner.games.kings.legality import must_move, owed_cards
from kcorner.games.kings.model import PLACES, SIDES, Move, Pile
from kcorner.games.kings.scoring import hand_cost, has_pool, paid
from kcorner.games.kings.views import View
from kcorner.ui.draw.cards import Held
from kcorner.ui.draw.look import Tint
from kcorner.ui.kings.layout import Selection
from kcorner.ui.kings.panes import make_board
from kcorner.ui.table.hand import HandDisplay
from kcorner.ui.table.legend import hand_legend
from kcorner.ui.table.moments import Ending, Moment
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
    _passing_news = ""  # The latest that was put in the notice.
    _late_pass_until = 0.0

    def compose_body(self) -> Iterable[Widget]:
        self._place_keys = tuple(self.controls.key(f"kings.{name}") for name in _PLACE_ACTIONS)
        self.board = make_board(
            self.position, self.log_pane, self._selection, self.make_hand_pane()
        )
        yield self.board

    def moment(self, view: View, names: Sequence[str]) -> Moment | None:
        winner = view.table.winner
        if winner is None:
            return None
        cards = _cards_of_last_turn(view)
        feat = f", with {count(len(cards), 'card')} in one turn" if len(cards) > 2 else ""
        return Moment("OUT!", f"{with_verb(names[winner], 'go')} out{feat}.", winner, (cards,))

    def ending(self, view: View, names: Sequence[str]) -> Ending:
        had_a_turn = frozenset(event.seat for event in view.events if event.kind in ("end", "out"))
        counts_pools = view.table.rules.scoring == "pools"
        remark = "Totals count pools won, not payments." if counts_pools else ""
        return Ending(view.hands, had_a_turn, remark, _payments(view))

    def prompt(self) -> str:
        return self.controls.prompt()

    def drops(self) -> "Drops[Move]":
        from kcorner.controls.kings.dragging import KingsDrops

        return KingsDrops(self.controls)

    def describe_move(self, move: Move) -> str:
        words = super().describe_move(move)
        cost = self.controls.cost_of_closing()
        return f"{words}, which costs {cost}" if cost and move.kind in ("end", "draw") else words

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
        owes_cards = controls.assisted and bool(owed_cards(view.table, view.hand))
        must_play = view.table.must_play_drawn or must_move(view.table, view.hand) or owes_cards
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
        view = self.update.view
        note = "" if view.seat is None else count(len(view.hand), "card")
        if self.my_turn and must_move(view.table, view.hand):
            note = "all have passed: you must move"
        elif self.my_turn and self.controls.assisted and owed_cards(view.table, view.hand):
            note = f"{note} · play what fits"
        cards = self.controls.cards
        new_cards = _new_cards(view)
        held = [self._held(card, card in new_cards) for card in cards]
        legend = hand_legend(held, {"dull": "can't play"}, {"→": "plays there"})
        return HandDisplay(held, note, lambda index: self._click_card(cards[index]), legend)

    def _held(self, card: Card, is_new: bool) -> Held:
        """Return one card of the hand, with its tint and where it plays."""
        moves = self.controls.marked.get(card)
        selected = card == self.controls.selected
        tint: Tint = "plain"
        if selected:
            tint = "selected"
        elif self.my_turn and self.controls.assisted and not moves:
            tint = "dull"
        foot = f"→{PLACES[moves[0].target]}" if moves else ""
        return Held(card, tint, foot, "new" if is_new else "", raised=selected)


def _cards_of_last_turn(view: View) -> Pile:
    """Return the cards that were played since a turn last ended, in order."""
    newest_first = takewhile(lambda event: event.kind != "end", reversed(view.events))
    cards = [event.card for event in newest_first if event.kind == "play" and event.card]
    return tuple(reversed(cards))


def _payments(view: View) -> list[int]:
    """Return the chips that the winner gets from each seat, or nothing if there is no pool."""
    table = view.table
    if not has_pool(table.rules):
        return []
    payments = [
        hand_cost(table.rules, hand or ()) + paid(table, seat)
        for seat, hand in enumerate(view.hands)
    ]
    if table.rules.scoring == "net" and table.winner is not None:
        payments[table.winner] = 0  # A net score doesn't count the winner's own chips.
    return payments


def _new_cards(view: View) -> set[Card | None]:
    """Return the cards of the viewer's latest draw, or run of draws."""
    new: set[Card | None] = set()
    for event in reversed(view.events):
        if event.kind == "draw" and event.seat == view.seat:
            new.add(event.card)
        elif new and event.seat != view.seat:
            break
    return new
