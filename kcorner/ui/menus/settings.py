"""The looks, the pace and the help given, with a preview. Each change is kept at once."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from textual.geometry import Size
from textual.widget import Widget

from kcorner.core.cards import by_rank, by_suit
from kcorner.core.values import read_cards
from kcorner.storage.settings.themes import theme_files
from kcorner.storage.settings.values import COLOUR_DEPTHS
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Tint
from kcorner.ui.table.hand import Held, paint_hand
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.form import Field, Form, stepped
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane

_ROWS_BESIDE_FORM = 10  # The title, a low preview, two lines of explanation, and the footer.
_PACKS = {
    False: "Red and black suits.",
    True: "Hearts and diamonds are two warm colours; clubs are blue.",
}
_PACES = {
    "slow": "A lap of three bots takes about 8 seconds.",
    "normal": "A lap of three bots takes about 4 seconds.",
    "fast": "A lap of three bots takes about 2 seconds.",
    "instant": "Bots move at once, with no pause to buy in. What they changed stays marked.",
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
_DEPTHS = dict.fromkeys(
    COLOUR_DEPTHS, "How many colours to use. Try fewer if the table looks wrong."
)
_BELLS = {False: "No bell.", True: "With friends, the terminal's bell rings on your turn."}
_ASSISTS = {
    "all": "The table marks the cards that play, and says what your hand needs.",
    "none": "You see it for yourself: no marks, no needs, and every buy is offered.",
}
_BUY_OFFERS = {
    "helpful": "Alone against bots, Liverpool stops only for a buy that helps your hand.",
    "all": "Liverpool stops for every buy.",
}
_CURSORS = {
    False: "The terminal's own cursor is hidden.",
    True: "The terminal's cursor is on the selection, for a braille display to follow.",
}


class SettingsScreen(Page[None]):
    BINDINGS = bindings("any.confirm", confirm="back")

    def compose_body(self) -> Iterable[Widget]:
        about = "Colours. Your own themes go in the themes folder beside settings.toml."
        if self.app.IS_GUEST:
            about = "Colours. Only you see your settings."
        if self.look.depth in ("16", "none"):
            about = "This terminal has too few colours for most themes, so it keeps its own."
        self._themes = dict.fromkeys(theme_files(own=not self.app.IS_GUEST), about)
        self._form = Form("Settings", self.fields)
        self._form.styles.height = len(self.fields()) + 2
        yield self._form
        yield Pane(self._paint_preview, height=lambda room: 8 if room.height > 20 else 6)
        yield Pane(self._paint_about)

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        self._form.styles.max_height = max(3, window.height - _ROWS_BESIDE_FORM)

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "settings"

    def fields(self) -> list[Field]:
        return [
            self._field("Theme", "theme", self._themes),
            self._field("Four colours", "four_colour", _PACKS),
            *([] if self.app.IS_GUEST else [self._field("Pace", "pace", _PACES)]),
            self._field("Sort by", "sort", _SORTS),
            self._field("Symbols", "symbols", _SYMBOLS),
            self._field("Show cursor", "show_cursor", _CURSORS),
            self._field("Colours", "colour_depth", _DEPTHS),
            self._field("Assists", "assists", _ASSISTS),
            *([] if self.app.IS_GUEST else [self._field("Buy offers", "buy_offers", _BUY_OFFERS)]),
            self._field("Bell", "bell", _BELLS),
        ]

    def _field(self, label: str, key: str, choices: Mapping[Any, str]) -> Field:
        value = getattr(self.app.preferences.settings, key)
        shown = ("no", "yes")[value] if isinstance(value, bool) else value
        return Field(
            label, shown, choices.get(value, ""), partial(self._change, key, list(choices))
        )

    def _change(self, key: str, choices: list[Any], step: int) -> None:
        value = stepped(choices, getattr(self.app.preferences.settings, key), step)
        self.notice = self.app.change_settings(**{key: value})

    def _paint_preview(self, canvas: Canvas) -> None:
        order = by_rank if self.app.preferences.settings.sort == "rank" else by_suit
        cards = sorted(read_cards(list(_SAMPLE), "sample"), key=order)
        held = [Held(card, _SAMPLE[card.code], raised=card.code == "KS") for card in cards]
        paint_hand(
            canvas, self.look, pane(canvas, self.look, canvas.area, "Preview", felt=True), held
        )

    def _paint_about(self, canvas: Canvas) -> None:
        self._form.paint_about(canvas, self.notice)

    def footer(self) -> list[FooterKey]:
        return [
            ("any.up any.down", "choose"),
            ("any.left any.right", "change"),
            ("any.back", "back"),
        ]
