"""The viewer's hand at Liverpool: its cards with their marks, and the line on how they stand."""

from kcorner.controls.liverpool.arranging import Slot, match
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.controls.liverpool.meld_choice import tabled_by
from kcorner.controls.liverpool.wording import some_cards
from kcorner.core.text import count
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.legality import may_lay_off
from kcorner.games.liverpool.model import wilds_in
from kcorner.presentation.cards import FITS, FREES_A_JOKER, PICKED, Held, Tint
from kcorner.presentation.liverpool.needs import Phrase, nearness_line


def hand_note(controls: LiverpoolControls) -> str:
    """Return the size of the hand and what it would cost, or "" for an onlooker."""
    view = controls.view
    if view.seat is None:
        return ""
    points = bookkeeping.hand_value(view, view.seat) or 0
    return f"{count(len(controls.cards), 'card')} · {count(points, 'point')}"


def held_cards(controls: LiverpoolControls) -> list[Held]:
    """Return the hand. The picked cards stand out, or else those that are about to be tabled."""
    slots = controls.cards
    holding = controls.holding
    move = controls.ways.move
    useful_first = sorted(slots, key=lambda slot: slot not in holding.useful)
    highlighted = holding.picked or match(
        useful_first, tabled_by(controls.view, move) if move else ()
    )
    return [_held(controls, index, slot, slot in highlighted) for index, slot in enumerate(slots)]


def progress_line(controls: LiverpoolControls, width: int) -> Phrase:
    """Return the line above the cards: how near they are to going down, or what they can do."""
    if controls.cards and not controls.assisted:
        return [("Down" if controls.is_down else "Not down yet", "accent")]
    analysis = controls.holding.analysis
    if analysis.downs:
        text = f" · you hold {controls.view.table.contract}, but are not down yet"
        if len(f"Ready{text}") > width:
            text = " · you hold the contract, but are not down yet"
        return [("Ready", "accent"), (text, "text")]
    if analysis.near:
        buys = bookkeeping.buys_needed(controls.view)
        return nearness_line(analysis.near, analysis.wanted, buys, width)
    if not controls.cards:
        return []
    return [("Down", "accent"), (" · ", "muted"), (_lay_off_advice(controls), "text")]


def _lay_off_advice(controls: LiverpoolControls) -> str:
    """Return what a player who is down can add to the table, and when."""
    analysis = controls.holding.analysis
    if analysis.extra:
        return f"you can meld {some_cards(tabled_by(controls.view, analysis.extra))}"
    if cards := analysis.layable(controls.view):
        key = controls.key("liverpool.lay_all")
        advice = f"{key} lays off" if key else "you can lay off"
        advice += f" {some_cards(cards)}"
        return f"{advice}, and you are out" if len(cards) == len(controls.cards) else advice
    fitting = list(analysis.fits)
    if not fitting:
        return "nothing fits a meld"
    if controls.phase == "play" and may_lay_off(controls.view.table, controls.view.seat):
        if len(controls.cards) > 1 and wilds_in(fitting):
            return f"your {controls.view.table.contract.wild_noun} is worth keeping"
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
    elif slot not in holding.useful and not slot.card.wild:
        tint = "dull"
    foot = ""
    if plays := holding.analysis.fits.get(slot.card):
        sign = FREES_A_JOKER if plays[0].swap else FITS
        foot = f"{sign}{plays[0].meld + 1}"
    mark = ""
    if slot in holding.picked:
        mark = PICKED
    elif slot in holding.new:
        mark = "new"
    return Held(slot.card, tint, foot, mark, selected, holding.arrangement.starts_group(index))
