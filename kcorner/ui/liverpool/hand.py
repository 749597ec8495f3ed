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
from kcorner.ui.draw.cards import Held
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.draw.rows import Row, sentence
from kcorner.ui.liverpool.contract import nearness_row
from kcorner.ui.table.hand import HandDisplay
from kcorner.ui.table.legend import hand_legend

_TINT_MEANINGS: dict[Tint, str] = {"dull": "spare", "target": "will go down"}
_FOOT_MEANINGS = {"→": "fits that meld", "★": "frees a joker"}


def hand_display(
    look: Look, controls: LiverpoolControls, on_click: Callable[[Slot], object], question: str
) -> HandDisplay:
    """Return what the hand pane shows: the viewer's cards, their points, and their progress."""
    view = controls.view
    slots = controls.cards
    holding = controls.holding
    note = ""
    if view.seat is not None:
        points = bookkeeping.hand_value(view, view.seat) or 0
        note = f"{count(len(slots), 'card')} · {count(points, 'point')}"
    # The picked cards are highlighted, or else those that Enter would put on the table.
    move = controls.ways.move
    useful_first = sorted(slots, key=lambda slot: slot not in holding.useful)
    highlighted = holding.picked or match(useful_first, tabled_by(move) if move else ())
    cards = [_held(controls, index, slot, slot in highlighted) for index, slot in enumerate(slots)]
    return HandDisplay(
        cards,
        note,
        on_click=lambda index: on_click(slots[index]),
        legend=hand_legend(cards, _TINT_MEANINGS, _FOOT_MEANINGS),
        progress_line=partial(_progress_line, look, controls),
        question=question,
    )


def _progress_line(look: Look, controls: LiverpoolControls, width: int) -> Row:
    """Return the line above the cards: how near they are to going down, or what they can do."""
    if controls.cards and not controls.assisted:
        return [("Down" if controls.is_down else "Not down yet", look.accent)]
    analysis = controls.holding.analysis
    if analysis.downs:
        text = f" · you hold {controls.view.table.contract}, but are not down yet"
        if width_of(f"Ready{text}") > width:
            text = " · you hold the contract, but are not down yet"
        return [("Ready", look.accent), (text, look.text)]
    if analysis.near:
        buys = bookkeeping.buys_needed(controls.view)
        return nearness_row(look, analysis.near, analysis.wanted, buys, width)
    if not controls.cards:
        return []
    advice = sentence(look, _lay_off_advice(controls), look.text)
    return [("Down", look.accent), (" · ", look.muted), *advice]


def _lay_off_advice(controls: LiverpoolControls) -> str:
    """Return what a player who is down can add to the table, and when."""
    analysis = controls.holding.analysis
    if analysis.extra:
        return f"you can meld {some_cards(tabled_by(analysis.extra))}"
    if cards := analysis.layable:
        advice = f"{controls.key('liverpool.lay_all')} lays off {some_cards(cards)}"
        return f"{advice}, and you are out" if len(cards) == len(controls.cards) else advice
    fitting = list(analysis.fits)
    if not fitting:
        return "nothing fits a meld"
    if controls.phase == "play" and may_lay_off(controls.view.table, controls.view.seat):
        if len(controls.cards) > 1 and JOKER in fitting:
            return "your joker is worth keeping"
        return "the last card must be discarded"
    when = "after your draw" if controls.phase == "draw" else "next turn"
    return f"{some_cards(fitting)} can be laid off {when}"


def _held(controls: LiverpoolControls, index: int, slot: Slot, highlighted: bool) -> Held:
    """Return one card of the hand, with its tint and its marks."""
    holding = controls.holding
    selected = slot == controls.selected
    tint: Tint = "plain"
    if selected:
        tint = "selected"
    elif highlighted:
        tint = "target"
    elif slot not in holding.useful and slot.card != JOKER:
        tint = "dull"
    foot = ""
    if plays := holding.analysis.fits.get(slot.card):
        sign = "★" if plays[0].swap else "→"
        foot = f"{sign}{plays[0].meld + 1}"
    mark = ""
    if slot in holding.picked:
        mark = "✓"
    elif slot in holding.new:
        mark = "new"
    return Held(slot.card, tint, foot, mark, selected, holding.arrangement.starts_group(index))
