"""The settings: looks, pace and assistance, with a preview. Each change is saved at once."""

from collections.abc import Iterable, Mapping
from functools import partial

from textual.containers import Vertical
from textual.widget import Widget

from kcorner.core.cards import by_rank, by_suit
from kcorner.core.values import read_cards
from kcorner.presentation.cards import Held, Tint
from kcorner.presentation.fields import Choice, Field, Radio, yes_or_no
from kcorner.presentation.settings import ABOUT_ASSISTS, ABOUT_PACKS, ABOUT_SORTS
from kcorner.storage.settings.themes import theme_files
from kcorner.storage.settings.values import COLOUR_DEPTHS
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.cards import CardSize
from kcorner.ui.menus.form_page import FormPage
from kcorner.ui.table.hand import paint_hand
from kcorner.ui.table.roomy_hand import arrange_fan
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.panel import Panel

# Each of these maps a setting's values to the lines that explain them.
_PACES = {
    "slow": "A lap of three bots takes about 8 seconds.",
    "normal": "A lap of three bots takes about 4 seconds.",
    "fast": "A lap of three bots takes about 2 seconds.",
    "instant": "Bots move at once, with no pause to buy in. What they changed stays marked.",
}
_SYMBOLS = {
    "auto": "Suit symbols and lines where the locale is UTF-8.",
    "unicode": "Always use suit symbols and lines.",
    "ascii": "Letters for suits, and only ASCII characters.",
}
_DEPTHS = dict.fromkeys(
    COLOUR_DEPTHS, "How many colours to use. Try fewer if the table looks wrong."
)
_BELLS = {False: "No bell.", True: "With friends, the terminal's bell rings on your turn."}
_BUY_OFFERS = {
    "helpful": "Alone against bots, Liverpool stops only for a buy that helps your hand.",
    "all": "Liverpool stops for every buy.",
}
_CURSORS = {
    False: "The terminal's own cursor is hidden.",
    True: "The terminal's cursor is on the selection, for a braille display to follow.",
}

_ABOUT_PACE = ("Pace", "Buy offers")
_SAMPLE: dict[str, Tint] = {
    "KS": "selected",
    "QH": "plain",
    "10C": "plain",
    "9D": "plain",
    "7S": "dull",
    "4H": "dull",
    "AC": "fresh",
}
_LARGE_CARD = CardSize(11, 9)


class SettingsScreen(FormPage[None]):
    """A form of the settings, above a few cards that show their effect."""

    FORM_TITLE = "Settings"

    def __init__(self) -> None:
        super().__init__()
        self._themes = list(theme_files(own=self.app.RIGHTS.uses_files))

    def compose_panels(self) -> Iterable[Widget]:
        preview = Panel("Preview", Pane(self._paint_preview), id="preview")
        yield Vertical(self.form, preview, id="panels")

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "settings"

    def form_keys(self) -> list[FooterKey]:
        return [
            ("any.up any.down", "choose"),
            ("any.left any.right", "change"),
            ("any.back", "back"),
        ]

    def submit(self) -> None:
        self.cancel()  # Every change has been saved already.

    def fields(self) -> list[Field]:
        fields = [
            self._theme_field(),
            self._yes_or_no("Four colours", "four_colour", ABOUT_PACKS),
            self._radio("Pace", "pace", _PACES),
            self._radio("Sort by", "sort", ABOUT_SORTS),
            self._radio("Symbols", "symbols", _SYMBOLS),
            self._yes_or_no("Show cursor", "show_cursor", _CURSORS),
            self._radio("Colours", "colour_depth", _DEPTHS),
            self._radio("Assists", "assists", ABOUT_ASSISTS),
            self._radio("Buy offers", "buy_offers", _BUY_OFFERS),
            self._yes_or_no("Bell", "bell", _BELLS),
        ]
        for field in fields:
            field.note = field.about
        if not self.app.RIGHTS.sets_pace:
            return [field for field in fields if field.label not in _ABOUT_PACE]
        return fields

    def _theme_field(self) -> Field:
        if self.look.depth in ("16", "none"):
            about = "This terminal has too few colours for most themes, so it keeps its own."
        elif not self.app.RIGHTS.uses_files:
            about = "Colours. Only you see your settings."
        else:
            about = "Colours. Your own themes go in the themes folder beside settings.toml."
        theme = self.app.preferences.settings.theme
        # The settings may name a theme whose file has gone.
        themes = self._themes if theme in self._themes else [*self._themes, theme]
        return Choice(
            "Theme", about, theme, themes, partial(self._change, "theme"), classes="long spaced"
        )

    def _yes_or_no(self, label: str, key: str, explanations: Mapping[bool, str]) -> Field:
        value = getattr(self.app.preferences.settings, key)
        return yes_or_no(label, explanations[value], value, partial(self._change, key))

    def _radio(self, label: str, key: str, explanations: Mapping[str, str]) -> Field:
        value = getattr(self.app.preferences.settings, key)
        words = list(explanations)
        return Radio(label, explanations[value], value, words, partial(self._change, key))

    def _change(self, key: str, value: object) -> None:
        self.notice = self.app.change_settings(**{key: value})

    def _paint_preview(self, canvas: Canvas) -> None:
        order = by_rank if self.app.preferences.settings.sort == "rank" else by_suit
        cards = sorted(read_cards(list(_SAMPLE), "sample"), key=order)
        hand = [Held(card, _SAMPLE[card.code], raised=card.code == "KS") for card in cards]
        canvas.fill(canvas.area, self.look.felt)
        if canvas.height > _LARGE_CARD.h:
            room = canvas.area.centred(canvas.width, _LARGE_CARD.h + 1)
            for row in arrange_fan(self.look, room, _LARGE_CARD, hand):
                row.paint(canvas, self.look)
        else:
            paint_hand(canvas, self.look, canvas.area, hand)
