"""Dragging at Liverpool: from a pile to the hand, and from the hand to wherever a card goes."""

from collections.abc import Sequence
from functools import partial

from kcorner.controls.dragging import Drop, Drops, Spot
from kcorner.controls.liverpool.arranging import Slot
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.controls.liverpool.wording import describe, meld_numbers
from kcorner.core.cards import Card
from kcorner.core.errors import Illegal
from kcorner.core.text import listing
from kcorner.games.liverpool.legality import check_may_lay_off, check_turn, may_lay_off
from kcorner.games.liverpool.model import Move, Pile
from kcorner.games.liverpool.narration import stock_cards


class LiverpoolDrops(Drops[Move]):
    """The meaning of a drag at Liverpool.

    A spot is a `Slot` of the hand, the index of a meld, "stock" or "discard".
    """

    def __init__(self, controls: LiverpoolControls) -> None:
        self._controls = controls

    def lift(self, source: Spot) -> Sequence[Card]:
        controls = self._controls
        if isinstance(source, Slot):
            self._select(source)
            return [source.card]
        if source == "stock":
            self._check_phase("draw")
            return []
        if source != "discard":
            raise Illegal("a meld stays where it is: drag a card to it")
        if controls.phase not in ("buy", "call"):
            self._check_phase("take")
        if controls.view.discard is None:
            raise Illegal("there is no discard")
        return [controls.view.discard]

    def where_to(self, source: Spot) -> str:
        controls = self._controls
        if isinstance(source, Slot):
            places = self._melds_for(source.card)
            if controls.discarding:
                places.append("on the discard")
            places.append("along your hand")
            return f"Drop {source.card} {listing(places, 'or')}."
        if source == "stock":
            return "Drop it in your hand to draw it."
        card = controls.view.discard
        if controls.phase == "call":
            return f"Drop {card} on a meld to call it."
        return f"Drop {card} in your hand to {'buy' if controls.phase == 'buy' else 'take'} it."

    def drop(self, source: Spot, target: Spot) -> Drop[Move] | None:
        if isinstance(source, Slot):
            return self._from_hand(source, target)
        controls = self._controls
        if controls.phase == "call":
            return self._on_meld(None, target) if isinstance(target, int) else None
        if not isinstance(target, Slot):
            return None
        if source == "stock":
            return Drop("draws from the stock", controls.draw_pass_or_pick)
        if controls.phase == "buy":
            price = stock_cards(controls.view.table.rules)
            return Drop(f"buys {controls.view.discard}, with {price}", controls.buy)
        return Drop(f"takes {controls.view.discard}", controls.confirm)

    def _from_hand(self, slot: Slot, target: Spot) -> Drop[Move] | None:
        controls = self._controls
        if isinstance(target, Slot) and target in controls.cards:
            rightwards = controls.cards.index(target) > controls.cards.index(slot)
            words = f"puts {slot.card} {'after' if rightwards else 'before'} {target.card}"
            return Drop(words, partial(controls.move_card, slot, target), is_move=False)
        if isinstance(target, int):
            return self._on_meld(slot, target)
        if target != "discard":
            return None
        self._check_phase("discard")
        anyway = " anyway" if controls.warned else ""
        return Drop(f"discards {slot.card}{anyway}", partial(self._discard, slot))

    def _on_meld(self, slot: Slot | None, index: int) -> Drop[Move] | None:
        """Return the drop of a card on a meld. With no slot, the card is a discard being called."""
        controls = self._controls
        table = controls.view.table
        if slot:
            self._check_phase("lay")
            check_may_lay_off(table, controls.seat)
        if index >= len(table.melds):  # It is only the preview of a new meld.
            return None
        make = partial(self._lay, slot, index)
        if slot and not controls.assisted:
            return Drop(f"lays {slot.card} on meld {index + 1}, if it fits", make)
        first, *others = controls.ways.onto(_cards_of(slot), index)
        words = f"asks how it goes on meld {index + 1}" if others else describe(table, first)
        return Drop(words, make)

    def _melds_for(self, card: Card) -> list[str]:
        """Return a phrase for the melds on which a card may be dropped, if there are any."""
        controls = self._controls
        if controls.phase != "play" or not may_lay_off(controls.view.table, controls.seat):
            return []
        if not controls.assisted:
            return ["on a meld"]
        plays = controls.holding.analysis.fits.get(card)
        return [f"on {meld_numbers(plays, 'or')}"] if plays else []

    def _check_phase(self, kind: str) -> None:
        """Raise Illegal if the viewer may not make that kind of move now."""
        controls = self._controls
        if not controls.my_turn:
            raise Illegal("it is not your turn")
        check_turn(controls.view.table, controls.seat, kind)

    def _select(self, slot: Slot) -> None:
        """Select one card, so that the table marks the melds that take it."""
        controls = self._controls
        if controls.is_down:  # Before that, picked cards are the makings of the contract.
            controls.holding.picked = []
        # Dragging a card to the discard a second time overrules the warning of the first.
        warned = controls.warned and slot == controls.selected
        controls.select(slot)
        controls.warned = warned

    def _discard(self, slot: Slot) -> Move | None:
        self._select(slot)
        return self._controls.discard()

    def _lay(self, slot: Slot | None, index: int) -> Move | None:
        """Return the move to that meld or, if there are several, aim at the first and ask."""
        controls = self._controls
        cards = _cards_of(slot)
        first, *others = controls.ways.onto(cards, index)
        if slot:
            self._select(slot)
        controls.ways.consider(cards, picked=True)
        controls.ways.aim = first
        return None if others else controls.confirm()


def _cards_of(slot: Slot | None) -> Pile:
    return (slot.card,) if slot else ()
