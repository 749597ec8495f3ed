"""The Kings table."""

from collections.abc import Iterable
from functools import cached_property, partial

from textual.widget import Widget

from kcorner.controls.kings.controls import KingsControls
from kcorner.core.cards import Card
from kcorner.core.text import count
from kcorner.games.kings.legality import must_move, owed_cards
from kcorner.games.kings.model import PLACES, SIDES, Move
from kcorner.games.kings.views import View
from kcorner.ui.draw.look import Tint
from kcorner.ui.kings import moments
from kcorner.ui.kings.layout import Pointers
from kcorner.ui.kings.panes import board
from kcorner.ui.table.hand import Held, Tray
from kcorner.ui.table.legend import hand_marks
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.page import FooterKey

_PLACE_ACTIONS = (
    *("north", "east", "south", "west"),
    *("north_west", "north_east", "south_east", "south_west"),
)


class KingsTable(TableScreen[View, Move]):
    BINDINGS = bindings("kings", **{name: f"place({at})" for at, name in enumerate(_PLACE_ACTIONS)})
    KEY_CONTEXTS = ("kings", "table")
    FINAL_ACTIONS = ("confirm", "end_turn", "place")
    CONTROLS = KingsControls
    controls: KingsControls

    @cached_property
    def _place_keys(self) -> tuple[str, ...]:
        return tuple(self.controls.key(f"kings.{name}") for name in _PLACE_ACTIONS)

    moment = staticmethod(moments.moment)
    ending = staticmethod(moments.ending)

    def compose_body(self) -> Iterable[Widget]:
        self.board = board(self.position, self.log_pane, self._pointers, self.hand_pane())
        yield self.board

    def prompt(self) -> str:
        return self.controls.prompt()

    def phrase(self, move: Move) -> str:
        words = super().phrase(move)
        cost = self.controls.cost_of_closing()
        return f"{words}, which costs {cost}" if cost and move.kind in ("end", "draw") else words

    def turn_keys(self) -> list[FooterKey]:
        controls = self.controls
        view = self.update.view
        stuck = view.table.must_play_drawn or must_move(view.table, view.hand)
        stuck = stuck or (controls.assisted and bool(owed_cards(view.table, view.hand)))
        across = {"hand": "place" if controls.asking() else "card", "layout": "pile"}.get(self.pane)
        return [
            ("any.left any.right", across) if across else ("table.next_pane", "pane"),
            ("any.up any.down", "scroll" if self.pane == "log" else ""),
            (
                "any.confirm",
                "play" if across and (controls.choices() or not controls.assisted) else "",
            ),
            ("kings.end_turn", "" if stuck else controls.closing_words()),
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
            ("Mouse", "Click a card, then click it again or click where it goes"),
            (" ".join(self._place_keys), "Play to the place that shows that key"),
        ]
        if cost := self.update.view.table.rules.pass_cost:
            about = f"End the turn. With no move made, that costs {count(cost, 'chip')}"
            keys.append((self.label("kings.end_turn"), about))
        if self.update.view.table.rules.scoring == "knockout":
            keys.append((self.label("table.skip"), "When knocked out, go forward to the result"))
        return keys

    async def action_place(self, place: int) -> None:
        await self.play(partial(self.controls.send_to, place))

    async def action_end_turn(self) -> None:
        await self.play(self.controls.end_turn)

    def action_pile(self) -> None:
        if self.my_turn:
            self.controls.next_pile()
            if self.pane != "layout":
                self.focus_hand()

    def action_view(self) -> None:
        from kcorner.ui.kings.piles import PilesScreen  # Only here: it costs start-up time.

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

    def _pointers(self) -> Pointers:
        controls = self.controls
        key = self.label("kings.pile")
        move = controls.offered() if self.pane in ("hand", "layout") else None
        movable = (side for side in SIDES if side in controls.marked)
        return Pointers(
            self._place_keys,
            controls.targets(),
            move.target if move else None,
            controls.selected if isinstance(controls.selected, int) else None,
            {side: f"{key}→{PLACES[controls.moves[side][0].target]}" for side in movable},
            self._click_place,
        )

    def tray(self) -> Tray:
        view = self.update.view
        note = "" if view.seat is None else count(len(view.hand), "card")
        if self.my_turn and must_move(view.table, view.hand):
            note = "all have passed: you must move"
        elif self.my_turn and self.controls.assisted and owed_cards(view.table, view.hand):
            note = f"{note} · play what fits"
        cards = self.controls.cards
        new = _new_cards(view)
        held = [self._held(card, card in new) for card in cards]
        marks = hand_marks(held, {"dull": "can't play"}, {"→": "plays there"})
        return Tray(held, note, lambda at: self._click_card(cards[at]), marks)

    def _held(self, card: Card, new: bool) -> Held:
        moves = self.controls.marked.get(card)
        here = card == self.controls.selected
        idle = self.my_turn and self.controls.assisted and not moves
        tint: Tint = "selected" if here else "dull" if idle else "plain"
        foot = f"→{PLACES[moves[0].target]}" if moves else ""
        return Held(card, tint, foot, "new" if new else "", here)


def _new_cards(view: View) -> set[Card | None]:
    """Those of the viewer's latest draw, or run of draws."""
    new: set[Card | None] = set()
    for event in reversed(view.events):
        if event.kind == "draw" and event.seat == view.seat:
            new.add(event.card)
        elif new and event.seat != view.seat:
            break
    return new
