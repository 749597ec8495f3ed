"""The first screen. It imports no game until one is chosen, which keeps start-up short."""

import asyncio
from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from kcorner import __version__
from kcorner.core.cards import KING, SUITS, Card
from kcorner.games.catalog import GAMES, find_game
from kcorner.live.background import in_thread
from kcorner.practice import schedule
from kcorner.practice.requests import DailyRequest, LadderRequest, PuzzleRequest
from kcorner.presentation.draft import Draft
from kcorner.storage.settings.setup import setup_warnings
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import MEDIUM_CARD, SMALL_CARD, CardSize, paint_card
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad, paint_rows
from kcorner.ui.menus.last_game import LastGame, describe_game, find_last_game
from kcorner.ui.menus.today import DATE_CHECK_SECONDS, Today
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.dialogs import ask, when_read
from kcorner.ui.widgets.menu import Menu, marked
from kcorner.ui.widgets.messages import (
    Learn,
    Open,
    PageName,
    Play,
    PlayDaily,
    Resume,
    ShowLadder,
    Solve,
)
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane

_FIRST_FRAME_WAIT = 0.1  # Seconds that the first frame may wait to learn of a game to continue.
_MENU_ROWS = 10
_LABEL_WIDTH = 15
_KEY_WIDTH = 6
_ROOMY = Size(110, 34)  # From this size, the "Today" pane stands beside the menu.
_STAGE_MARKS = {"waiting": "", "begun": ", begun", "done": " ✓"}

_NAME = "KCORNER"
_SUBTITLE = "Kings in the Corner · Liverpool rummy"
_LETTER_ROWS = 5
# The sizes of large kings, largest first, each after the rows of felt that it needs.
_LARGE_KINGS = ((24, CardSize(17, 11)), (17, CardSize(11, 7)))


class _Item(NamedTuple):
    """A row of the menu."""

    label: str
    about: str
    action_id: str


_FIXED_ITEMS = (
    _Item("Friends", "host a table or a club, over ssh", "home.host"),
    _Item("Learn", "a guided hand, in a minute", "home.guide"),
    _Item("History", "browse and replay your games", "home.history"),
    _Item("Statistics", "how well you play", "home.stats"),
    _Item("Settings", "theme, pace and symbols", "home.settings"),
)


def _paint_banner(canvas: Canvas, look: Look) -> None:
    """Paint four kings and the name, as large as the room allows."""
    felt = paint_frame(canvas, look, canvas.area, "", f"v{__version__}", felt=True)
    for least_rows, size in _LARGE_KINGS:
        if felt.h >= least_rows and felt.w >= 5 * size.w + 4:
            _paint_large_banner(canvas, look, felt, size)
            return
    _paint_small_banner(canvas, look, felt, MEDIUM_CARD if felt.h >= 10 else SMALL_CARD)


def _paint_small_banner(canvas: Canvas, look: Look, felt: Rect, size: CardSize) -> None:
    """Paint plain kings, over the name in ordinary letters."""
    step = size.w + 2
    block = felt.centred(3 * step + size.w, size.h + 3)
    for index, suit in enumerate(SUITS):
        place = Rect(block.x + index * step, block.y, size.w, size.h)
        paint_card(canvas, look, place, Card(KING, suit))
    canvas.centre(felt, block.bottom - 2, " ".join(_NAME), look.felt_accent)
    canvas.centre(felt, block.bottom - 1, _SUBTITLE, look.felt)


def _paint_large_banner(canvas: Canvas, look: Look, felt: Rect, size: CardSize) -> None:
    """Paint kings with pictures, over the name in large letters."""
    from kcorner.ui.draw.faces import Face, paint_face  # Only here: they cost start-up time.
    from kcorner.ui.draw.lettering import lettering

    step = size.w + 4
    block = felt.centred(3 * step + size.w, size.h + _LETTER_ROWS + 3)
    for index, suit in enumerate(SUITS):
        paint_face(canvas, look, block.x + index * step, block.y, size, Face(Card(KING, suit)))
    name = lettering(_NAME, felt.w, _LETTER_ROWS, look.ascii_only)
    for y, row in enumerate(name, block.y + size.h + 1):
        canvas.centre(felt, y, row, look.felt_accent)
    canvas.centre(felt, block.bottom - 1, _SUBTITLE, look.felt)


class HomeScreen(Page[None]):
    """The banner and the main menu. What the menu says of saved games is read on threads."""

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
        self._last_game: LastGame | None = None  # None until the search for it has ended.
        self._last_game_words = ""
        self._today = Today.blank()
        self._dialog_for_today: Screen[object] | None = (
            None  # The last one to offer puzzles or deals.
        )
        self._start_reading()

    def _start_reading(self) -> None:
        self._reading_today = in_thread(lambda _: Today.read())
        self._finding_last_game = in_thread(lambda _: find_last_game())

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(lambda canvas: _paint_banner(canvas, self.look), height=self._banner_height)
        yield Pane(None, self._menu, Pane(self._paint_today, id="today"), id="choices")

    async def on_mount(self) -> None:
        """Wait a moment for the reading, so that the first frame seldom needs correcting."""
        self.set_interval(DATE_CHECK_SECONDS, self._check_date)
        both: list[asyncio.Future[Any]] = [self._reading_today, self._finding_last_game]
        await asyncio.wait(both, timeout=_FIRST_FRAME_WAIT)
        if self._reading_today.done():
            self._today = self._reading_today.result()
        if self._finding_last_game.done():
            self._last_game = self._finding_last_game.result()

    def on_screen_resume(self) -> None:
        if self._last_game and self._has_been_away:
            self._start_reading()
        start_work(self, self._show_when_read)

    def on_screen_suspend(self) -> None:
        self._has_been_away = True

    def _check_date(self) -> None:
        """Move on to a new day. If another page is on top, that waits until this one is back."""
        if self._today.day == schedule.today():
            return
        if self.app.screen is self._dialog_for_today:
            self.notice = "It is a new day, with new puzzles and deals."
            self.app.pop_screen()
        elif self.is_active and self._reading_today.done():
            self._start_reading()
            start_work(self, self._show_when_read)

    async def _show_when_read(self) -> None:
        # The shields keep the reading going if this page is covered meanwhile.
        self._today = await asyncio.shield(self._reading_today)
        self.redraw()
        self._last_game = await asyncio.shield(self._finding_last_game)
        self.redraw()
        if path := self._last_game.path:
            self._last_game_words = await in_thread(lambda _: describe_game(path))
            self.redraw()

    def _items(self) -> list[_Item]:
        puzzle_game = self._games_by_puzzles_tried()[0]
        return [
            self._first_item(),
            _Item("New game", "Kings or Liverpool, your way", "home.new"),
            _Item("Ladder", self._today.ladder_words(self._ladder_game()), "home.ladder"),
            _Item("Puzzle", self._today.puzzle_words(puzzle_game), "home.puzzle"),
            _Item("Daily deal", self._today.daily_words(), "home.daily"),
            *_FIXED_ITEMS,
        ]

    def _first_item(self) -> _Item:
        if self._last_game is None:
            return _Item("Play", "looking for your last game…", "any.confirm")
        if self._last_game.path:
            return _Item("Continue", self._last_game_words, "any.confirm")
        return _Item("Play", f"deal a game of {self._usual_game().title()} now", "any.confirm")

    def _usual_game(self) -> str:
        """Return the key of the game that was last set up."""
        game = self.app.preferences.settings.setup.get("game")
        return game if game in GAMES else GAMES[0]

    def _menu_rows(self, cursor: int, width: int) -> list[Row]:
        look = self.look
        rows = []
        for index, item in enumerate(self._items()):
            here = index == cursor
            # The first item's key is Enter, which only leads there while the cursor is on it.
            key = self.label(item.action_id) if index > 0 or here else ""
            row = [
                (pad(marked(item.label, here), _LABEL_WIDTH), look.strong),
                (pad(item.about, width - _LABEL_WIDTH - _KEY_WIDTH), look.muted),
                (f"{key} ".rjust(_KEY_WIDTH), look.accent),
            ]
            rows.append([(text, look.cursor) for text, _ in row] if here else row)
        return rows

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        is_roomy = window.width >= _ROOMY.width and window.height >= _ROOMY.height
        self.set_class(is_roomy, "-roomy")

    def _banner_height(self, room: Size) -> int:
        """Give the banner all the rows that the menu and its margins don't need."""
        margins = 2 if room.height < 30 else room.height // 7 + 2
        return max(room.height - _MENU_ROWS - margins, 8)

    def _paint_today(self, canvas: Canvas) -> None:
        day = self._today.day
        inside = paint_frame(
            canvas, self.look, canvas.area, "Today", f"{day:%A} {day.day} {day:%B}"
        )
        paint_rows(canvas, inside.inset(2, 0), self._today.rows(self.look))

    def status(self) -> str:
        if self._last_game and self._last_game.problem:
            return self._last_game.problem
        return self._today.progress.problem

    def paint_status(self, canvas: Canvas) -> None:
        if self.notice or self.status():
            super().paint_status(canvas)
        elif not self.app.preferences.settings.guided:
            offer = f"New here? Press {self.label('home.guide')} for a guided hand."
            canvas.centre(canvas.area, 0, offer, self.look.good)

    def footer(self) -> list[FooterKey]:
        chosen = self._items()[self._menu.cursor].label.lower()
        return [
            ("any.up any.down", "choose"),
            ("any.confirm", chosen),
            ("any.help", "rules and keys"),
            ("any.quit", "quit"),
        ]

    async def action_confirm(self) -> None:
        if self._menu.cursor == 0:
            await when_read(self.app, self._finding_last_game, self._play)
        else:
            await self.app.perform(self._items()[self._menu.cursor].action_id)

    def _play(self, last_game: LastGame) -> None:
        """Continue the last game, or else deal a new one as it was last set up."""
        if last_game.path:
            self.app.post_message(Resume(last_game.path))
            return
        setup = self.app.preferences.settings.setup
        draft = Draft.remembered(setup)
        if draft.fault:
            self.app.post_message(Open("setup"))
        else:
            notice = " ".join(setup_warnings(setup, draft.game))
            self.app.post_message(Play(draft.record(), notice))

    def action_back(self) -> None:
        self._menu.highlighted = 0

    def action_show(self, page: PageName) -> None:
        self.post_message(Open(page))

    def action_guide(self) -> None:
        def learn(key: str) -> None:
            self.app.change_settings(setup={**self.app.preferences.settings.setup, "game": key})
            self.app.post_message(Learn(find_game(key)))

        ask(self.app, "Learn", [], {find_game(key).TITLE: partial(learn, key) for key in GAMES})

    def _ladder_game(self) -> str:
        """Return the key of the game whose ladder the player was last on, or else the usual one."""
        game = self._today.match_begun or self._today.progress.last_ladder
        return game if game in GAMES else self._usual_game()

    def action_ladder(self) -> None:
        self.post_message(ShowLadder(LadderRequest(self._ladder_game())))

    def _games_usual_first(self) -> list[str]:
        return sorted(GAMES, key=lambda game: game != self._usual_game())

    def _games_by_puzzles_tried(self) -> list[str]:
        progress = self._today.progress
        return sorted(self._games_usual_first(), key=lambda game: -progress.form(game).tried)

    def _offer(self, title: str, about: str, messages: dict[str, Message]) -> None:
        """Open a dialog whose choices each post a message, and which closes at midnight."""
        post = self.app.post_message
        choices = {label: partial(post, message) for label, message in messages.items()}
        ask(self.app, title, [about], choices)
        self._dialog_for_today = self.app.screen

    def action_puzzle(self) -> None:
        today = self._today
        messages: dict[str, Message] = {}
        for game in self._games_by_puzzles_tried():
            rating = today.progress.form(game).rating
            messages[f"{game.title()}, for your rating of {rating}"] = Solve(PuzzleRequest(game))
        for game in self._games_by_puzzles_tried():
            level = schedule.pick_by_date(game, today.day).level
            mark = _STAGE_MARKS[today.puzzle(game)]
            label = f"Today's {game.title()} puzzle: {level}{mark}"
            messages[label] = Solve(PuzzleRequest(game, day=today.day))
        self._offer("Puzzle", "Go out in one turn, or win by force.", messages)

    def action_daily(self) -> None:
        deals = self._today.deals
        messages: dict[str, Message] = {}
        for game in sorted(self._games_usual_first(), key=lambda game: deals[game] != "begun"):
            label = find_game(game).TITLE + _STAGE_MARKS[deals[game]]
            messages[label] = PlayDaily(DailyRequest(game, self._today.day))
        about = "Everybody gets the same cards today. Can you do better with them than expert?"
        self._offer("Daily deal", about, messages)
