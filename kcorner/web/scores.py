"""A game's score sheet, and the club's standings."""

from functools import partial

from kcorner.clubs.archive import Results
from kcorner.clubs.standings import PERIODS, MemberResults
from kcorner.core.record import Record
from kcorner.core.text import listing
from kcorner.games.catalog import GAMES, find_game
from kcorner.history import Summary
from kcorner.presentation.score_sheet import ScoreSheet
from kcorner.web.replay import open_replay
from kcorner.web.screen import Screen, Shell

_GAMES_TAB = "games"
_GAMES_AT_A_TIME = 20


class Scores(Screen):
    """A score sheet, from which any finished hand is replayed."""

    NAME = "scores"
    title = "Score sheet"

    def __init__(self, shell: Shell, record: Record, in_play: bool = False) -> None:
        super().__init__(shell)
        self.record = record
        self.sheet = ScoreSheet(record, in_play)
        self.detail = f"{record.game.TITLE} · {record.rules_title}"

    async def replay(self, index: int) -> None:
        await open_replay(self.shell, self.record, index)


class Standings(Screen):
    """A tab for each period, and one that lists the club's games."""

    NAME = "standings"
    TABS = (*PERIODS, _GAMES_TAB)
    title = "Standings"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._archive = shell.visit.archive
        self.detail = shell.visit.club_name
        self.results: Results | None = None
        self.tab = ""
        self.games_shown = _GAMES_AT_A_TIME
        self.start(self._read)

    async def _read(self) -> None:
        self.results = results = await self._archive.results()
        # Before the first game of the evening, its tab is empty.
        self.tab = self.tab or next(
            (each for each in PERIODS if results.standings[each]), PERIODS[0]
        )

    @property
    def bookmark(self) -> str:
        return f"tab-{self.TABS.index(self.tab)}" if self.tab else ""

    def show_tab(self, tab: str) -> None:
        self.tab = tab

    def tables(self) -> dict[str, list[MemberResults]]:
        """Return the tab's rows under the title of each game that has any."""
        standings = self.results.standings if self.results else {}
        rows = next((rows for period, rows in standings.items() if period == self.tab), [])
        by_game = {find_game(key).TITLE: [row for row in rows if row.game == key] for key in GAMES}
        return {title: rows for title, rows in by_game.items() if rows}

    def games(self) -> list[Summary]:
        return self.results.games if self.results and self.tab == _GAMES_TAB else []

    @staticmethod
    def people_in(game: Summary) -> str:
        return listing(game.names[seat] for seat, _ in game.members)

    def show_more(self) -> None:
        self.games_shown += _GAMES_AT_A_TIME

    def open_game(self, game: Summary) -> None:
        self.start(partial(self._open_when_read, game))

    async def _open_when_read(self, game: Summary) -> None:
        record = await self._archive.finished_part(game)
        if self.shell.top is self:
            self.shell.open(Scores(self.shell, record))
