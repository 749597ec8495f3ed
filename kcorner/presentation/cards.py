"""How a card is marked."""

from typing import Literal, NamedTuple

from kcorner.core.cards import Card

Tint = Literal["plain", "dull", "selected", "target", "fresh", "latest"]
"""How a card stands out.

- dull: it can't be played, or is covered.
- selected: it is under the cursor.
- target: it is picked, or is the place that the selection would go.
- fresh: it has changed since the player's last turn.
- latest: it has just landed.
"""


# The marks on a card in the hand. A place or a meld's number follows either of the last two.
PICKED = "✓"
FITS = "→"
FREES_A_JOKER = "★"


class Held(NamedTuple):
    """A card in the viewer's hand."""

    card: Card
    tint: Tint = "plain"
    foot: str = ""  # A few characters on its bottom edge, such as where it plays.
    mark: str = ""  # A word beside it, such as "new".
    raised: bool = False  # Whether it is under the cursor.
    starts_group: bool = False  # Whether a gap comes before it.

    @property
    def is_picked(self) -> bool:
        return self.mark == PICKED

    @property
    def marks_in_words(self) -> str:
        foot = self.foot.replace(FITS, "fits ").replace(FREES_A_JOKER, "frees a wild card in ")
        return ", ".join(filter(None, ("picked" if self.is_picked else self.mark, foot)))
