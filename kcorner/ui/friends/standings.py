"""A club's standings for each period, and its games, from which any finished hand is replayed."""

import asyncio
from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from kcorner.clubs.archive import Archive, Results
from kcorner.clubs.standings import PERIODS, MemberResults
from kcorner.controls.base import step_round
from kcorner.core.errors import Illegal
from kcorner.core.text import as_sentence, count, listing
from kcorner.games.catalog import find_game
from kcorner.history import Summary
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import Row, pad, paint_message
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.dialogs import when_read
from kcorner.ui.widgets.messages import ShowSheet
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.scrolling import LongList, paint_thumb

_GAMES = "games"
_TABS = (*PERIODS, _GAMES)
_FIGURES = "{:>7}{:>6}{:>11}"
_GAME_WIDTH = 11
_WIDEST_NAME = 26
_DATE_WIDTH = 13
_OUTCOME_WIDTH = 19
_LIST_INDENT = 3  # The frame, and the list's cursor.


class ClubStandingsScreen(Page[None]):
    """A tab for each period, and one that lists the games. `own_name` stands out."""

    BINDINGS = bindings(
        "stats any.left any.right any.confirm", section="tab(1)", left="tab(-1)", right="tab(1)"
    )

    def __init__(self, archive: Archive, club_name: str, own_name: str) -> None:
        super().__init__()
        self._archive = archive
        self._club_name = club_name
        self._own_name = own_name
        self._results: Results | None = None
        self._problem = ""
        self._tab: str = PERIODS[0]
        self._list = LongList(self._count, self._row)

    def compose_body(self) -> Iterable[Widget]:
        pane = Pane(self._paint, self._list)
        pane.add_class("headed")
        yield pane

    def on_screen_resume(self) -> None:
        if self._results is None:
            start_work(self, self._read)

    async def _read(self) -> None:
        try:
            self._results = results = await self._archive.results()
        except Illegal as error:
            self._problem = as_sentence(str(error))
        else:
            if self._tab == PERIODS[0]:  # Before the first game of the evening, that is empty.
                self._tab = next((each for each in PERIODS if results.standings[each]), self._tab)
        self.redraw()

    def _standings(self) -> list[MemberResults]:
        tables = self._results.standings if self._results else {}
        return next((rows for period, rows in tables.items() if period == self._tab), [])

    def _games(self) -> list[Summary]:
        return self._results.games if self._results and self._tab == _GAMES else []

    def _count(self) -> int:
        return len(self._games() or self._standings())

    def _row(self, index: int, width: int) -> Row:
        look = self.look
        if self._tab == _GAMES:
            game = self._games()[index]
            when = f"{game.when.day:>2} {game.when:%b %Y}"
            people = listing(game.names[seat] for seat, _ in game.members)
            return [(self._game_columns(when, game.game.title(), game.outcome, people), look.text)]
        rows = self._standings()
        row = rows[index]
        is_first_of_game = index == 0 or rows[index - 1].game != row.game
        game_name = pad(row.game.title() if is_first_of_game else "", _GAME_WIDTH)
        figures = _FIGURES.format(row.sessions, row.wins, f"{row.average_place:.1f}")
        ink = look.accent if row.name == self._own_name else look.text
        return [(game_name, look.strong), (pad(row.name, self._name_width(width)) + figures, ink)]

    @staticmethod
    def _game_columns(when: str, game: str, outcome: str, people: str) -> str:
        columns = pad(when, _DATE_WIDTH), pad(game, _GAME_WIDTH), pad(outcome, _OUTCOME_WIDTH)
        return f"{''.join(columns)}  {people}"

    @staticmethod
    def _name_width(row_width: int) -> int:
        return min(_WIDEST_NAME, row_width - _GAME_WIDTH - len(_FIGURES.format("", "", "")))

    def _paint(self, canvas: Canvas) -> None:
        look = self.look
        inside = paint_frame(canvas, look, canvas.area, "", focused=True)
        x = 2
        for tab in _TABS:
            ink = look.cursor if tab == self._tab else look.muted
            end = canvas.text(x, 0, f" {tab.capitalize()} ", ink)
            canvas.button(Rect(x, 0, end - x, 1), partial(self._show_tab, tab))
            x = end
        if not self._count():
            paint_message(canvas, look, inside, *self._empty_message())
            return
        if self._tab == _GAMES:
            heading = self._game_columns("Begun", "Game", "Result", "People")
        else:
            name = pad("Name", self._name_width(canvas.width - _LIST_INDENT - 1))
            heading = (
                pad("Game", _GAME_WIDTH) + name + _FIGURES.format("Played", "Won", "Avg place")
            )
        canvas.text(_LIST_INDENT, 1, pad(heading, inside.w - 2), look.muted)
        paint_thumb(canvas, self._list)

    def _empty_message(self) -> tuple[str, ...]:
        if self._problem:
            return "The games can't be read", "", self._problem
        if self._results is None:
            return ("Reading the club's games…",)
        if self._tab == _GAMES:
            return "No games yet", "", "A game is listed once its first hand is over."
        when = "yet" if self._tab == "all time" else self._tab
        return f"No results {when}", "", "A game counts once it is finished."

    def titles(self) -> tuple[str, ...]:
        games = count(len(self._results.games), "game") if self._results else ""
        return self._club_name or "kcorner", "standings", games

    def status(self) -> str:
        if self._results and self._results.unreadable:
            return f"Left out: {count(self._results.unreadable, 'game')} whose file is damaged."
        if games := self._games():
            game = games[self._list.cursor]
            hand = find_game(game.game).HAND
            return f"{self.label('any.confirm')} opens its score sheet, to replay any {hand}."
        return "Bots take up places too." if self._standings() else ""

    def footer(self) -> list[FooterKey]:
        return [
            ("any.confirm", "open" if self._games() else ""),
            ("any.left any.right", "period, or games"),
            ("any.up any.down", "choose" if self._games() else ""),
            ("any.back", "back"),
            ("any.help", "help"),
        ]

    def legend(self) -> list[str]:
        return [
            "Tonight is the last 12 hours. A game counts when it is finished.",
            "It doesn't count for somebody if a bot made most of their moves.",
        ]

    def _show_tab(self, tab: str) -> None:
        self._tab = tab
        self._list.move_to(0)

    def action_tab(self, step: int) -> None:
        self._show_tab(step_round(_TABS, self._tab, step))

    async def action_confirm(self) -> None:
        if games := self._games():
            reading = asyncio.ensure_future(self._archive.finished_part(games[self._list.cursor]))
            await when_read(self.app, reading, lambda record: self.post_message(ShowSheet(record)))
        else:
            self._show_tab(_GAMES)
