"""The inks that a theme gives on this terminal."""

from typing import Literal, NamedTuple

from kcorner.core.cards import Card
from kcorner.presentation.cards import Tint
from kcorner.storage.settings.themes import Theme
from kcorner.ui.draw.canvas import Ink

Depth = Literal["truecolor", "256", "16", "none"]

_FOUR_COLOUR_SUITS = {"D": "diamonds", "C": "clubs"}


class Abilities(NamedTuple):
    """The colours and symbols that a terminal can show."""

    depth: Depth = "truecolor"
    ascii_only: bool = False


class Look:
    """Every ink that painters use, for one theme on one terminal."""

    def __init__(self, theme: Theme, abilities: Abilities, four_colour: bool = False) -> None:
        self.depth, self.ascii_only = abilities
        self.colourless = abilities.depth == "none"
        colour = dict.fromkeys(theme.colours, "default") if self.colourless else theme.colours
        self.colours = colour
        self._four_colour = four_colour
        self.solid = colour["card"] != "default"
        """Whether cards are blocks of colour. Otherwise they are outlines."""

        ground = colour["background"]
        felt = colour["felt"]
        faint = colour["muted"] == colour["text"]  # Then only dimming can set muted text apart.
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
        """The inks of a chart's lines, in order."""

    def for_seat(self, seat: int) -> Ink:
        """Return the ink of a seat's name and line, on a score sheet or a chart."""
        return self.series[seat % len(self.series)]

    def face(self, card: Card, tint: Tint = "plain") -> Ink:
        """Return the ink of a card's rank and suit. With no colours, red cards are in reverse."""
        return Ink(
            fg=self._suit_colour(card),
            bg=self._card_colour(tint),
            bold=tint != "dull",
            reverse=self.colourless and card.red,
        )

    def edge(self, tint: Tint) -> Ink:
        """Return the ink of a card's outline, or of the seam between solid cards that overlap."""
        if self.solid:
            return Ink(self.colours["seam"], self._card_colour(tint))
        if tint == "plain":
            return self.felt
        if tint == "dull":
            return self.felt_faint
        return Ink(self.colours[tint], self.colours["felt"], bold=tint != "fresh")

    def red_in(self, ink: Ink) -> Ink:
        """Return the ink for a red card that is named in a sentence written in `ink`."""
        if self.colourless:
            return ink._replace(reverse=not ink.reverse)
        return ink if ink.reverse else ink._replace(fg=self.colours["red_text"])

    def for_score(self, score: float, lowest_wins: bool) -> Ink:
        """Return the ink for a gain or a loss. Where the lowest score wins, all are plain."""
        if not score or lowest_wins:
            return self.text
        return self.good if score > 0 else self.bad

    def _suit_colour(self, card: Card) -> str:
        if not card.suit:
            return self.colours["joker"]
        if self._four_colour and card.suit in _FOUR_COLOUR_SUITS:
            return self.colours[_FOUR_COLOUR_SUITS[card.suit]]
        return self.colours["red" if card.red else "black"]

    def _card_colour(self, tint: Tint) -> str:
        if tint == "plain":
            return self.colours["card"]
        return self.colours[tint if self.solid else "felt"]
