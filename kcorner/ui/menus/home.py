"""The first screen. It imports no game until one is chosen, which keeps start-up short."""

import asyncio
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from kcorner.core.text import as_sentence, count
from kcorner.games.catalog import GAMES, find_game
from kcorner.live.background import in_thread
from kcorner.practice import schedule
from kcorner.practice.requests import DailyRequest, PuzzleRequest
from kcorner.storage.saves import BadFile, latest_unfinished
from kcorner.storage.settings.setup import setup_warnings
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.rows import Row, pad, paint_rows
from kcorner.ui.menus.banner import paint_banner
from kcorner.ui.menus.draft import Draft
from kcorner.ui.menus.today import DATE_CHECK_SECONDS, Today
from kcorner.ui.widgets.base_app import bindings, start_work
from kcorner.ui.widgets.dialogs import ask, when_read
from kcorner.ui.widgets.menu import Menu, marked
from kcorner.ui.widgets.messages import Learn, Open, PageName, Play, PlayDaily, Resume, Solve
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane

_UNNOTICED = 0.1  # Seconds that the first frame may wait to learn of a game to continue.
_MENU_ROWS = 10
_ROOMY = Size(110, 34)  # From here, today's doings stand beside the menu.
_MARKS = {"waiting": "", "begun": ", begun", "done": " ✓"}
_LAST_ITEMS = (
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
        self._today = Today.blank()
        self._offering: Screen[object] | None = None  # The last dialog of puzzles or deals.
        self._look_up()

    def _look_up(self) -> None:
        self._reading = in_thread(lambda _: Today.read())
        self._search = in_thread(_find_latest)

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(lambda canvas: paint_banner(canvas, self.look), height=self._banner_height)
        yield Pane(None, self._menu, Pane(self._paint_today, id="today"), id="choices")

    async def on_mount(self) -> None:
        self.set_interval(DATE_CHECK_SECONDS, self._check_date)
        both: list[asyncio.Future[Any]] = [self._reading, self._search]
        await asyncio.wait(both, timeout=_UNNOTICED)
        if self._reading.done():
            self._today = self._reading.result()
        self._latest = self._search.result() if self._search.done() else None

    def on_screen_resume(self) -> None:
        if self._latest and self._has_been_away:
            self._look_up()
        start_work(self, self._show_latest)

    def on_screen_suspend(self) -> None:
        self._has_been_away = True

    def _check_date(self) -> None:
        """Any other screen may stay on top, since this one looks again when it comes back."""
        if self._today.day == schedule.today():
            return
        if self.app.screen is self._offering:
            self.notice = "It is a new day, with new puzzles and deals."
            self.app.pop_screen()
        elif self.is_active and self._reading.done():
            self._look_up()
            start_work(self, self._show_latest)

    async def _show_latest(self) -> None:
        self._today = await asyncio.shield(self._reading)
        self.redraw()
        self._latest = await asyncio.shield(self._search)
        self.redraw()

    def _items(self) -> list[tuple[str, str, str]]:
        first = ("Play", f"deal a game of {self._last_set_up().title()} now")
        if self._latest is None:
            first = ("Play", "looking for your last game…")
        elif self._latest.path:
            first = ("Continue", f"your last game{self._latest.age}")
        return [
            (*first, "any.confirm"),
            ("New game", "Kings or Liverpool, your way", "home.new"),
            ("Puzzle", self._today.puzzle_words(self._puzzle_games()[0]), "home.puzzle"),
            ("Daily deal", self._today.daily_words(), "home.daily"),
            *_LAST_ITEMS,
        ]

    def _last_set_up(self) -> str:
        game = self.app.preferences.settings.setup.get("game")
        return game if game in GAMES else GAMES[0]

    def _menu_rows(self, cursor: int, width: int) -> list[Row]:
        look = self.look
        rows = []
        for at, (label, about, action) in enumerate(self._items()):
            here = at == cursor
            spans = (
                (pad(marked(label, here), 15), look.strong),
                (pad(about, width - 21), look.muted),
                (f"{self.label(action) if at or here else ''} ".rjust(6), look.accent),
            )
            rows.append([(text, look.cursor if here else ink) for text, ink in spans])
        return rows

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        width, height = window
        self.set_class(width >= _ROOMY.width and height >= _ROOMY.height, "-roomy")

    def _banner_height(self, room: Size) -> int:
        below = 2 if room.height < 30 else room.height // 7 + 2
        return max(room.height - _MENU_ROWS - below, 8)

    def _paint_today(self, canvas: Canvas) -> None:
        day = self._today.day
        inside = pane(canvas, self.look, canvas.area, "Today", f"{day:%A} {day.day} {day:%B}")
        paint_rows(canvas, inside.inset(2, 0), self._today.rows(self.look))

    def status(self) -> str:
        return (self._latest and self._latest.problem) or self._today.progress.problem

    def paint_status(self, canvas: Canvas) -> None:
        if self.notice or self.status():
            super().paint_status(canvas)
        elif not self.app.preferences.settings.guided:
            offer = f"New here? Press {self.label('home.guide')} for a guided hand."
            canvas.centre(canvas.area, 0, offer, self.look.good)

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

    def _games(self) -> list[str]:
        return sorted(GAMES, key=lambda game: game != self._last_set_up())

    def _puzzle_games(self) -> list[str]:
        return sorted(self._games(), key=lambda game: -self._today.progress.form(game).tried)

    def _offer(self, title: str, about: str, messages: dict[str, Message]) -> None:
        post = self.app.post_message
        choices = {label: partial(post, message) for label, message in messages.items()}
        ask(self.app, title, [about], choices)
        self._offering = self.app.screen

    def action_puzzle(self) -> None:
        today = self._today
        messages = dict[str, Message]()
        for game in self._puzzle_games():
            rating = today.progress.form(game).rating
            messages[f"{game.title()}, for your rating of {rating}"] = Solve(PuzzleRequest(game))
        for game in self._puzzle_games():
            level = schedule.pick_by_date(game, today.day).level
            mark = _MARKS[today.puzzle(game)]
            label = f"Today's {game.title()} puzzle: {level}{mark}"
            messages[label] = Solve(PuzzleRequest(game, day=today.day))
        self._offer("Puzzle", "Go out in one turn, or win by force.", messages)

    def action_daily(self) -> None:
        deals = self._today.deals
        messages = dict[str, Message]()
        for game in sorted(self._games(), key=lambda game: deals[game] != "begun"):
            label = find_game(game).TITLE + _MARKS[deals[game]]
            messages[label] = PlayDaily(DailyRequest(game, self._today.day))
        about = "Everybody gets the same cards today. Can you do better with them than expert?"
        self._offer("Daily deal", about, messages)
