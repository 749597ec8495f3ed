"""The inks that a theme gives on this terminal."""

from typing import Literal, NamedTuple

from kcorner.core.cards import Card
from kcorner.storage.settings.themes import Theme
from kcorner.ui.draw.canvas import Ink

Depth = Literal["truecolor", "256", "16", "none"]
Tint = Literal["plain", "dull", "selected", "target", "fresh", "latest"]
"""How a card stands out: unplayable or covered; under the cursor; picked, or the place that the
selection would go; changed since the player's last turn; just landed."""


class Abilities(NamedTuple):
    depth: Depth = "truecolor"
    ascii_only: bool = False


class Look:
    """Cards are solid where the theme gives them a colour, and outlined otherwise."""

    def __init__(self, theme: Theme, abilities: Abilities, four_colour: bool = False) -> None:
        self.depth, self.ascii_only = abilities
        self.colourless = abilities.depth == "none"
        colour = dict.fromkeys(theme.colours, "default") if self.colourless else theme.colours
        self.colours = colour
        self._four_colour = four_colour
        self.solid = colour["card"] != "default"

        ground = colour["background"]
        felt = colour["felt"]
        faint = colour["muted"] == colour["text"]
        self.text = Ink(colour["text"], ground)
        self.strong = Ink(colour["text"], ground, bold=True)
        self.muted = Ink(colour["muted"], ground, dim=faint)
        self.border = Ink(colour["border"], ground, dim=faint)
        self.accent = Ink(colour["accent"], ground, bold=True)
        self.good = Ink(colour["good"], ground)
        self.bad = Ink(colour["bad"], ground)
        self.cursor = self.accent._replace(reverse=True)
        self.alarm = self.bad._replace(bold=True, reverse=True)
        self.felt = Ink(colour["felt_text"], felt)
        self.felt_faint = Ink(colour["felt_line"], felt, dim=faint)
        self.felt_accent = Ink(colour["felt_accent"], felt, bold=True)
        self.rail = Ink(colour["rail_text"], colour["rail"])
        self.back = Ink(colour["back_pattern"], colour["back"])
        self.series = [
            Ink(colour[key], ground) for key in ("accent", "good", "bad", "info", "text", "muted")
        ]

    def face(self, card: Card, tint: Tint = "plain") -> Ink:
        """The ink of a card's rank and suit. With no colours, red cards are in reverse video."""
        suit = "red" if card.red else "black" if card.suit else "joker"
        if self._four_colour:
            suit = {"D": "diamonds", "C": "clubs"}.get(card.suit, suit)
        ground = self.colours["card" if tint == "plain" else tint if self.solid else "felt"]
        return Ink(self.colours[suit], ground, tint != "dull", reverse=self.colourless and card.red)

    def edge(self, tint: Tint) -> Ink:
        """The ink of a card's outline, or of the seam between solid cards that overlap."""
        if self.solid:
            return Ink(self.colours["seam"], self.colours["card" if tint == "plain" else tint])
        if tint in ("plain", "dull"):
            return self.felt if tint == "plain" else self.felt_faint
        return Ink(self.colours[tint], self.colours["felt"], bold=tint != "fresh")

    def red_in(self, ink: Ink) -> Ink:
        """The ink for a red card that is named in a sentence."""
        if self.colourless:
            return ink._replace(reverse=not ink.reverse)
        return ink if ink.reverse else ink._replace(fg=self.colours["red_text"])

    def for_score(self, score: float, lowest_wins: bool) -> Ink:
        if not score or lowest_wins:
            return self.text
        return self.good if score > 0 else self.bad
