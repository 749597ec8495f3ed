"""Theme, pace, sorting and symbols, with a preview. Each change is kept at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from kcorner.cards import by_rank, by_suit
from kcorner.game.reading import read_cards
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import pane, title_bar
from kcorner.ui.draw.look import Tint
from kcorner.ui.draw.rows import paint_rows, prose
from kcorner.ui.draw.themes import theme_files
from kcorner.ui.page import FooterKey, body_of
from kcorner.ui.pages.form import Field, FormPage, stepped
from kcorner.ui.table.hand import Held, paint_hand

_PACKS = {
    False: "Red and black suits.",
    True: "Hearts and diamonds are two warm colours; clubs are blue.",
}
_PACES = {
    "slow": "A lap of three bots takes about 8 seconds.",
    "normal": "A lap of three bots takes about 4 seconds.",
    "fast": "A lap of three bots takes about 2 seconds.",
    "instant": "Bots move at once. What they changed stays marked.",
}
_SORTS = {"rank": "The hand runs from kings down to aces.", "suit": "The hand is grouped by suit."}
_SYMBOLS = {
    "auto": "Suit symbols and lines where the locale is UTF-8.",
    "unicode": "Always use suit symbols and lines.",
    "ascii": "Letters for suits, and only ASCII characters.",
}
_SAMPLE: dict[str, Tint] = {
    "KS": "selected",
    "QH": "plain",
    "10C": "plain",
    "9D": "plain",
    "7S": "dull",
    "4H": "dull",
    "AC": "fresh",
}


class SettingsPage(FormPage):
    def shown(self) -> None:
        about = "Colours. Your own themes go in the themes folder beside settings.toml."
        if self.look.depth in ("16", "none"):
            about = "This terminal has too few colours for most themes, so it keeps its own."
        self._themes = dict.fromkeys(theme_files(), about)

    def fields(self) -> list[Field]:
        return [
            self._field("Theme", "theme", self._themes),
            self._field("Four colours", "four_colour", _PACKS),
            self._field("Pace", "pace", _PACES),
            self._field("Sort by", "sort", _SORTS),
            self._field("Symbols", "symbols", _SYMBOLS),
        ]

    def _field(self, label: str, key: str, choices: Mapping[Any, str]) -> Field:
        value = getattr(self.shell.settings, key)
        shown = ("no", "yes")[value] if isinstance(value, bool) else value
        return Field(
            label, shown, choices.get(value, ""), partial(self._change, key, list(choices))
        )

    def _change(self, key: str, choices: list[Any], step: int) -> None:
        value = stepped(choices, getattr(self.shell.settings, key), step)
        self.notice = self.shell.change_settings(**{key: value})

    def paint(self, canvas: Canvas) -> None:
        look, body = self.look, body_of(canvas)
        title_bar(canvas, look, "kcorner", "settings")
        form, rest = body.split_top(len(self.fields()) + 2)
        self.paint_fields(canvas, pane(canvas, look, form, "Settings"))
        preview, below = rest.split_top(8 if rest.h > 11 else 6)
        order = by_rank if self.shell.settings.sort == "rank" else by_suit
        cards = sorted(read_cards(list(_SAMPLE), "sample"), key=order)
        held = [Held(card, _SAMPLE[card.code], raised=card.code == "KS") for card in cards]
        paint_hand(canvas, look, pane(canvas, look, preview, "Preview", felt=True), held)
        ink = look.bad if self.notice else look.text
        rows = prose(look, [self.notice or self.field.about], body.w - 2, ink)
        paint_rows(canvas, below._replace(x=1, h=below.h + 1), rows)

    def footer(self) -> list[FooterKey]:
        return [
            ("any.up any.down", "choose"),
            ("any.left any.right", "change"),
            ("any.back", "back"),
        ]

    def do_confirm(self) -> None:
        self.do_back()
