"""The Hand pane at the Liverpool table: the cards, and the line on how they stand."""

from collections.abc import Callable
from functools import partial

from kcorner.controls.liverpool.arranging import Slot, match
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.controls.liverpool.meld_choice import tabled_by
from kcorner.controls.liverpool.wording import some_cards
from kcorner.core.cards import JOKER
from kcorner.core.text import count
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.legality import may_lay_off
from kcorner.ui.draw.canvas import width_of
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.draw.rows import Row, sentence
from kcorner.ui.liverpool.contract import nearness_row
from kcorner.ui.table.hand import Held, Tray
from kcorner.ui.table.legend import hand_marks

_TINTS: dict[Tint, str] = {"dull": "not helping", "target": "will go down"}
_FEET = {"→": "fits that meld", "★": "frees a joker"}


def own_hand(look: Look, controls: LiverpoolControls, on_click: Callable[[Slot], object]) -> Tray:
    view = controls.view
    slots = controls.cards
    holding = controls.holding
    move = controls.ways.move
    note = ""
    if view.seat is not None:
        points = bookkeeping.hand_value(view, view.seat) or 0
        note = f"{count(len(slots), 'card')} · {count(points, 'point')}"
    useful_first = sorted(slots, key=lambda slot: slot not in holding.useful)
    lit = holding.picked or match(useful_first, tabled_by(move) if move else ())
    held = [_held(controls, at, slot, slot in lit) for at, slot in enumerate(slots)]
    marks = hand_marks(held, _TINTS, _FEET)
    line = partial(_progress, look, controls)
    return Tray(held, note, lambda at: on_click(slots[at]), marks, line)


def _progress(look: Look, controls: LiverpoolControls, width: int) -> Row:
    reading = controls.holding.reading
    table = controls.view.table
    if controls.cards and not controls.assisted:
        return [("Down" if controls.is_down else "Not down yet", look.accent)]
    if reading.downs:
        text = f" · you hold {table.contract}, but are not down yet"
        if width_of(f"Ready{text}") > width:
            text = " · you hold the contract, but are not down yet"
        return [("Ready", look.accent), (text, look.text)]
    if reading.near:
        buys = bookkeeping.buys_needed(controls.view)
        return nearness_row(look, reading.near, reading.wanted, buys, width)
    if not controls.cards:
        return []
    fitting = list({slot.card for slot in controls.holding.useful})
    if reading.extra:
        text = f"you can meld {some_cards(tabled_by(reading.extra))}"
    elif cards := reading.layable:
        out = ", and you are out" if len(cards) == len(controls.cards) else ""
        text = f"{controls.key('liverpool.lay_all')} lays off {some_cards(cards)}{out}"
    elif not fitting:
        text = "nothing fits a meld"
    elif controls.phase == "play" and may_lay_off(table, controls.view.seat):
        text = "the last card must be discarded"
    else:
        when = "after your draw" if controls.phase == "draw" else "next turn"
        text = f"{some_cards(fitting)} can be laid off {when}"
    return [("Down", look.accent), (" · ", look.muted), *sentence(look, text, look.text)]


def _held(controls: LiverpoolControls, at: int, slot: Slot, lit: bool) -> Held:
    here = slot == controls.selected
    plays = controls.holding.reading.fits.get(slot.card)
    idle = slot not in controls.holding.useful and slot.card != JOKER
    tint: Tint = "selected" if here else "target" if lit else "dull" if idle else "plain"
    foot = f"{'★' if plays[0].swap else '→'}{plays[0].meld + 1}" if plays else ""
    mark = "✓" if slot in controls.holding.picked else "new" if slot in controls.holding.new else ""
    return Held(slot.card, tint, foot, mark, here, controls.holding.arrangement.starts_group(at))
