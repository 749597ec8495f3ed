"""The first screen. It imports no game until one is chosen, which keeps start-up short."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kcorner import __version__
from kcorner.cards import KING, SUITS, Card
from kcorner.saves import latest_unfinished
from kcorner.text import count
from kcorner.ui import opening
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import paint_card
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.rows import pad
from kcorner.ui.page import FooterKey, Page

_MENU_WIDTH = 56


class _Item(NamedTuple):
    label: str
    about: str
    action: str
    work: Callable[[], None]


def _age(path: Path) -> str:
    try:
        minutes = int(time.time() - path.stat().st_mtime) // 60
    except OSError:
        return ""
    for noun, size in (("day", 1440), ("hour", 60), ("minute", 1)):
        if minutes >= size:
            return f", from {count(minutes // size, noun)} ago"
    return ""


class HomePage(Page):
    CONTEXTS = ("home",)
    cursor = 0

    def shown(self) -> None:
        latest = latest_unfinished()
        game = "Liverpool" if self.shell.settings.setup.get("game") == "liverpool" else "Kings"
        first = _Item("Play", f"deal a game of {game} now", "any.confirm", self._play)
        if latest:
            go_on = partial(opening.resume, self.shell, latest)
            first = _Item("Continue", f"your last game{_age(latest)}", "any.confirm", go_on)
        self.items = [
            first,
            _Item("New game", "Kings or Liverpool, your way", "home.new", self.do_new),
            _Item("Learn", "a guided hand, in a minute", "home.guide", self.do_guide),
            _Item("History", "browse and replay your games", "home.history", self.do_history),
            _Item("Statistics", "wins, streaks and form", "home.stats", self.do_stats),
            _Item("Settings", "theme, pace and symbols", "home.settings", self.do_settings),
            _Item("Help", "rules and keys", "any.help", self.do_help),
        ]

    def paint(self, canvas: Canvas) -> None:
        look, area = self.look, canvas.area._replace(h=canvas.area.h - 1)
        banner, below = area.split_top(
            max(area.h - len(self.items) - 4, 8) if area.h < 30 else area.h // 2
        )
        self._paint_banner(canvas, pane(canvas, look, banner, "", f"v{__version__}", felt=True))
        menu = below.centred(_MENU_WIDTH, len(self.items) + 2)
        for at, item in enumerate(self.items):
            here, y = at == self.cursor, menu.y + at
            key = self.shell.keymap.label(item.action) if at or here else ""
            spans = (
                (pad(f" {'▶' if here else ' '} {item.label}", 15), look.strong),
                (pad(item.about, menu.w - 21), look.muted),
                (f"{key} ".rjust(6), look.accent),
            )
            x = menu.x
            for text, ink in spans:
                x = canvas.text(x, y, text, look.cursor if here else ink)
            canvas.button(Rect(menu.x, y, menu.w, 1), item.work)
        if not self.shell.settings.guided:
            offer = f"New here? Press {self.shell.keymap.label('home.guide')} for a guided hand."
            canvas.centre(menu, menu.bottom - 1, offer, look.good)

    def _paint_banner(self, canvas: Canvas, felt: Rect) -> None:
        width, height = (7, 5) if felt.h >= 10 else (5, 3)
        block = felt.centred(4 * width + 6, height + 3)
        for at, suit in enumerate(SUITS):
            card = Rect(block.x + at * (width + 2), block.y, width, height)
            paint_card(canvas, self.look, card, Card(KING, suit))
        canvas.centre(felt, block.bottom - 2, "K C O R N E R", self.look.felt_accent)
        canvas.centre(
            felt, block.bottom - 1, "Kings in the Corner · Liverpool rummy", self.look.felt
        )

    def footer(self) -> list[FooterKey]:
        chosen = self.items[self.cursor].label.lower()
        return [("any.up any.down", "choose"), ("any.confirm", chosen), ("any.quit", "quit")]

    def do_up(self) -> None:
        self.cursor = (self.cursor - 1) % len(self.items)

    def do_down(self) -> None:
        self.cursor = (self.cursor + 1) % len(self.items)

    def do_confirm(self) -> None:
        self.items[self.cursor].work()

    def do_back(self) -> None:
        self.cursor = 0

    def _play(self) -> None:
        from kcorner.ui.pages.draft import Draft

        opening.play_new(self.shell, Draft.remembered(self.shell.settings.setup).record())

    def do_new(self) -> None:
        from kcorner.ui.pages.setup import SetupPage

        self.shell.open(SetupPage(self.shell))

    def do_guide(self) -> None:
        from kcorner.games.catalog import GAMES, find_game
        from kcorner.ui.pages.dialogs import Dialog

        def learn(key: str) -> None:
            self.shell.change_settings(setup={**self.shell.settings.setup, "game": key})
            self.shell.back()
            opening.start_guide(self.shell, find_game(key))

        games = [(find_game(key).TITLE, partial(learn, key)) for key in GAMES]
        self.shell.open(Dialog(self.shell, "Learn", [], games))

    def do_history(self) -> None:
        from kcorner.ui.history.browser import HistoryPage

        self.shell.open(HistoryPage(self.shell))

    def do_stats(self) -> None:
        from kcorner.ui.history.stats import StatsPage

        self.shell.open(StatsPage(self.shell))

    def do_settings(self) -> None:
        from kcorner.ui.pages.settings import SettingsPage

        self.shell.open(SettingsPage(self.shell))
