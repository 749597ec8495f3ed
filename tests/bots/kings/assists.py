"""Holds what the table shows, and what the coach says afterwards, to a hint."""

import re

from kcorner.bots import Thinking
from kcorner.bots import kings as bots
from kcorner.controls.keys import Keymap
from kcorner.controls.kings.controls import KingsControls
from kcorner.core.cards import find_card
from kcorner.games.kings.model import PLACES
from kcorner.live import Update
from tests.bots.kings.advice import CARD
from tests.bots.kings.positions import after, case, seen

_RECORD = case("opposite-reasons")  # The controls need one, but read only the view.
# These words take it that the card could be played as the table stands.
_AS_IF_IT_FITS = rf"^(?:keep|play|playing) the ({CARD})|if you keep the ({CARD}).* if you play it"


def at_odds(state, move, reason):
    """Return how the table contradicts a hint of that move while it is showing, or ""."""
    view = seen(state)
    controls = KingsControls(Keymap({}), ["You"] * len(view.counts))
    controls.see(Update(0, _RECORD, 1, view, view.seat, False, 0, None, "", "", ""))
    controls.point_at(move)
    controls.hinted = move
    status = controls.prompt()
    if ("no move" in reason or "none of your cards" in reason) and controls.marked:
        return "the hint finds no move, but the table marks one"
    named = re.search(_AS_IF_IT_FITS, reason)
    if named and find_card(named[1] or named[2]) not in controls.marked:
        return "the hint speaks of playing a card that is dulled"
    if move.kind in ("end", "draw"):
        is_idle = controls.selected is None and controls.offered() is None
        return "" if is_idle and controls.end_turn() == move else "Enter would still play"
    piece = move.card or move.source
    if piece not in controls.marked:
        return "the hint's card is dulled, or its pile has no marker"
    if controls.marked[piece][0].target != move.target:
        return "the marker names another place"
    if controls.selected != piece or controls.confirm() != move:
        return "Enter makes another move"
    if move.target not in controls.targets():
        return "the hint's place has no arrow"
    card = move.card or view.table.piles[move.source][0]
    place = rf"\b{PLACES[move.target]}\b|opens"
    return "" if str(card) in status and re.search(place, status) else "the status line differs"


def following_hints(state):
    """Return the turn of a player who asks for a hint before every move, as at the table."""
    moves = []
    while True:
        given, _ = bots.advise(seen(after(state, moves)), "expert", Thinking(0).for_hint())
        moves.append(given[0])
        if len(given) == 1:
            return moves


def is_marked(state, moves, seed):
    return bots.judge(seen(state), moves, Thinking(f"judge {seed}")) is not None
