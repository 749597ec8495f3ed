"""The first screen. It imports no game until one is chosen, which keeps start-up short."""

import asyncio
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.geometry import Size
from textual.widget import Widget

from kcorner import __version__
from kcorner.background import in_thread
from kcorner.cards import KING, SUITS, Card
from kcorner.games.catalog import GAMES, find_game
from kcorner.saves import BadFile, latest_unfinished
from kcorner.settings.setup import setup_warnings
from kcorner.text import as_sentence, count
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import paint_card
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.rows import Row, pad
from kcorner.ui.menus.draft import Draft
from kcorner.ui.widgets.base_app import bindings, start_work
from kcorner.ui.widgets.dialogs import ask, when_read
from kcorner.ui.widgets.menu import Menu, marked
from kcorner.ui.widgets.messages import Learn, Open, PageName, Play, Resume
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane

_UNNOTICED = 0.1  # Seconds that the first frame may wait to learn of a game to continue.
_OTHER_ITEMS = (
    ("New game", "Kings or Liverpool, your way", "home.new"),
    ("Friends", "host a table; they need only ssh", "home.host"),
    ("Learn", "a guided hand, in a minute", "home.guide"),
    ("History", "browse and replay your games", "home.history"),
    ("Statistics", "wins, streaks and form", "home.stats"),
    ("Settings", "theme, pace and symbols", "home.settings"),
    ("Help", "rules and keys", "any.help"),
)


class _Latest(NamedTuple):
    path: Path | None = None
    age: str = ""
    problem: str = ""


def _find_latest(_: object) -> _Latest:
    try:
        path = latest_unfinished()
    except BadFile as error:
        return _Latest(problem=as_sentence(f"no game to continue: {error.reason}"))
    return _Latest(path, _age(path) if path else "")


def _age(path: Path) -> str:
    try:
        minutes = int(time.time() - path.stat().st_mtime) // 60
    except OSError:
        return ""
    for noun, size in (("day", 1440), ("hour", 60), ("minute", 1)):
        if minutes >= size:
            return f", from {count(minutes // size, noun)} ago"
    return ""


class HomeScreen(Page[None]):
    BINDINGS = bindings(
        "home any.confirm",
        new="show('setup')",
        host="show('friends')",
        history="show('history')",
        stats="show('statistics')",
        settings="show('settings')",
    )
    KEY_CONTEXTS = ("home",)

    def __init__(self) -> None:
        super().__init__()
        self._menu = Menu(self._menu_rows)
        self._has_been_away = False
        self._latest: _Latest | None = None
        self._search = in_thread(_find_latest)

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint_banner, height=self._banner_height)
        yield Pane(self._paint_offer, self._menu, id="choices")

    async def on_mount(self) -> None:
        await asyncio.wait([self._search], timeout=_UNNOTICED)
        self._latest = self._search.result() if self._search.done() else None

    def on_screen_resume(self) -> None:
        if self._latest and self._has_been_away:
            self._search = in_thread(_find_latest)
        start_work(self, self._show_latest)

    def on_screen_suspend(self) -> None:
        self._has_been_away = True

    async def _show_latest(self) -> None:
        self._latest = await asyncio.shield(self._search)
        self.redraw()

    def _items(self) -> list[tuple[str, str, str]]:
        first = ("Play", f"deal a game of {self._last_set_up().title()} now")
        if self._latest is None:
            first = ("Play", "looking for your last game…")
        elif self._latest.path:
            first = ("Continue", f"your last game{self._latest.age}")
        return [(*first, "any.confirm"), *_OTHER_ITEMS]

    def _last_set_up(self) -> str:
        game = self.app.preferences.settings.setup.get("game")
        return game if game in GAMES else GAMES[0]

    def _menu_rows(self, cursor: int, width: int) -> list[Row]:
        look, rows = self.look, []
        for at, (label, about, action) in enumerate(self._items()):
            here = at == cursor
            spans = (
                (pad(marked(label, here), 15), look.strong),
                (pad(about, width - 21), look.muted),
                (f"{self.label(action) if at or here else ''} ".rjust(6), look.accent),
            )
            rows.append([(text, look.cursor if here else ink) for text, ink in spans])
        return rows

    def _banner_height(self, room: Size) -> int:
        return (
            max(room.height - len(_OTHER_ITEMS) - 3, 8)
            if room.height < 29
            else (room.height + 1) // 2
        )

    def _paint_offer(self, canvas: Canvas) -> None:
        if not self.app.preferences.settings.guided:
            offer = f"New here? Press {self.label('home.guide')} for a guided hand."
            canvas.centre(canvas.area, self._menu.virtual_region.bottom + 1, offer, self.look.good)

    def status(self) -> str:
        return self._latest.problem if self._latest else ""

    def _paint_banner(self, canvas: Canvas) -> None:
        felt = pane(canvas, self.look, canvas.area, "", f"v{__version__}", felt=True)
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
        chosen = self._items()[self._menu.cursor][0].lower()
        return [("any.up any.down", "choose"), ("any.confirm", chosen), ("any.quit", "quit")]

    async def action_confirm(self) -> None:
        if self._menu.cursor:
            await self.app.perform(self._items()[self._menu.cursor][2])
        else:
            await when_read(self.app, self._search, self._play)

    def _play(self, latest: _Latest) -> None:
        if latest.path:
            self.app.post_message(Resume(latest.path))
        else:
            setup = self.app.preferences.settings.setup
            draft = Draft.remembered(setup)
            notice = " ".join(setup_warnings(setup, draft.game))
            self.app.post_message(Open("setup") if draft.fault else Play(draft.record(), notice))

    def action_back(self) -> None:
        self._menu.highlighted = 0

    def action_show(self, page: PageName) -> None:
        self.post_message(Open(page))

    def action_guide(self) -> None:
        def learn(key: str) -> None:
            self.app.change_settings(setup={**self.app.preferences.settings.setup, "game": key})
            self.app.post_message(Learn(find_game(key)))

        ask(self.app, "Learn", [], {find_game(key).TITLE: partial(learn, key) for key in GAMES})
