"""Discards that are questioned before they are made."""

from collections.abc import Callable

from kcorner.controls.liverpool.holding import Holding
from kcorner.controls.liverpool.meld_choice import tabled_by
from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.legality import callers


def doubt_about(card: Card, holding: Holding, key: Callable[[str], str]) -> str:
    """Why the player may not mean to discard that card."""
    reading = holding.reading
    table = holding.view.table
    if len(holding.slots) == 1:
        return ""
    if reading.downs:
        going = "out" if table.contract.whole else "down first"
        return f"you can go {going}, with {key('any.confirm')}"
    has_choice = reading.lay_all or any(slot.card not in reading.fits for slot in holding.slots)
    if card in reading.fits and has_choice:
        called = table.phase == "play" and callers(table, table.turn, card)
        return f"{card} fits meld {reading.fits[card][0].meld + 1}" + (
            ", and could be called" if called else ""
        )
    if reading.extra and card in tabled_by(reading.extra):
        return f"{card} makes a meld, with {key('any.confirm')}"
    if card in reading.layable:
        return f"{card} can be laid off, with {key('liverpool.lay_all')}"
    return "a joker is wild" if card == JOKER and has_choice else ""
