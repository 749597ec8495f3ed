"""The Kings table on the page: tap a card or a pile, and then where it goes."""

from functools import partial

from kcorner.controls.dragging import Drops
from kcorner.controls.kings.choices import STOCK, describe
from kcorner.controls.kings.controls import KingsControls
from kcorner.controls.kings.dragging import KingsDrops
from kcorner.core.cards import Card
from kcorner.core.text import as_sentence
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View
from kcorner.presentation import kings
from kcorner.presentation.cards import Held
from kcorner.web.actions import Button
from kcorner.web.boards import KingsBoard
from kcorner.web.table import Table


class KingsTable(Table[View, Move]):
    NAME = "kings_table"
    CONTROLS = KingsControls
    controls: KingsControls
    moment = staticmethod(kings.moment)
    ending = staticmethod(kings.ending)

    def drops(self) -> Drops[Move]:
        return KingsDrops(self.controls)

    def board(self) -> KingsBoard:
        return KingsBoard(self.update.record, self.update.view)

    def hand(self) -> list[tuple[str, Card, Held]]:
        """Return each card of the hand, after its element's id and its spot."""
        return [
            (f"card-{held.card.code}", held.card, held) for held in kings.held_cards(self.controls)
        ]

    def prompt(self) -> str:
        controls = self.controls
        if controls.selected is not None:
            return self._about_selection()
        if controls.must_play:
            return "You must play what fits. Tap a card, and then its place."
        if not controls.assisted or any(card in controls.moves for card in controls.cards):
            return "Tap a card, and then its place."
        if controls.moves:
            return "No card fits, but a pile can move. Tap it, and then its place."
        return controls.nothing_fits()

    def _about_selection(self) -> str:
        controls = self.controls
        if move := controls.offered():
            return f"This {describe(controls.view, move)}."
        if controls.choices() or not controls.assisted:
            return "Tap the place where it goes."
        return as_sentence(controls.obstacle())

    def move_buttons(self) -> list[Button]:
        controls = self.controls
        if not controls.my_turn:
            return [Button("Play"), Button("End turn")]
        play = Button("Play")
        if move := controls.offered():
            label = f"Play {move.card}" if move.card else "Move the pile"
            play = Button(label, partial(self.play, controls.confirm), "main")
        end_turn = None if controls.must_play else partial(self.play, controls.end_turn)
        is_hinted = controls.hinted is not None and not move
        is_main = is_hinted or (controls.assisted and not controls.moves)
        closing = controls.closing_words().capitalize()
        return [play, Button(closing, end_turn, "main" if is_main else "")]

    def tap_card(self, card: Card) -> None:
        self.drop_hint()
        self.controls.select(card)

    async def tap_place(self, place: int) -> None:
        """Send the selection to a place, or select the pile there. The stock never ends a turn."""
        controls = self.controls
        if controls.hinted:
            controls.selected_by_player = True  # The hint's card goes where the player taps.
        is_only_looking = controls.selected is None and place not in controls.piles_to_try
        if place == STOCK or is_only_looking or not controls.my_turn:
            self.shell.tell(controls.about_place(place))
        elif place != controls.selected:
            await self.play(partial(controls.click_place, place))
