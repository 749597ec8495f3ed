"""The Hand pane at the Liverpool table: the cards, and the line on how they stand."""

from collections.abc import Callable

from kcorner.controls.liverpool.arranging import Slot
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.presentation.cards import FITS, FREES_A_JOKER, Tint
from kcorner.presentation.liverpool.hand import hand_note, held_cards, progress_line
from kcorner.presentation.liverpool.needs import Phrase
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, sentence
from kcorner.ui.table.hand import HandDisplay
from kcorner.ui.table.legend import hand_legend

_TINT_MEANINGS: dict[Tint, str] = {"dull": "spare", "target": "will go down"}


def hand_display(
    look: Look, controls: LiverpoolControls, on_click: Callable[[Slot], object], question: str
) -> HandDisplay:
    """Return what the hand pane shows: the viewer's cards, their points, and their progress."""
    slots = controls.cards
    cards = held_cards(controls)
    wild = controls.view.table.contract.wild_noun
    foot_meanings = {FITS: "fits that meld", FREES_A_JOKER: f"frees a {wild}"}
    return HandDisplay(
        cards,
        hand_note(controls),
        on_click=lambda index: on_click(slots[index]),
        legend=hand_legend(cards, _TINT_MEANINGS, foot_meanings),
        progress_line=lambda width: inked(look, progress_line(controls, width)),
        question=question,
    )


def inked(look: Look, phrase: Phrase) -> Row:
    """Return a phrase with the ink for each of its tones."""
    row: Row = []
    for text, tone in phrase:
        if tone == "red":
            row.append((text, look.red_in(look.text)))
        else:
            row += sentence(look, text, getattr(look, tone))
    return row
