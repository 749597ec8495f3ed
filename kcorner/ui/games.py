"""The table, panes and guide of each game, which are imported on first use."""

from collections.abc import Callable
from typing import Generic, NamedTuple

from kcorner.core.game import Game, MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.live import Lesson, Seats
from kcorner.ui.preferences import Preferences
from kcorner.ui.table.board import Board
from kcorner.ui.table.log import LogPane
from kcorner.ui.table.screen import TableScreen


class GameScreens(NamedTuple, Generic[StateT, ViewT, MoveT]):
    """What the shared screens need from one game's package."""

    game: Game[StateT, ViewT, MoveT]  # It makes mypy hold the rest to that game's types.
    table: Callable[[Seats[ViewT, MoveT], Preferences], TableScreen[ViewT, MoveT]]
    guided_hand: Callable[[], Lesson[StateT, ViewT, MoveT]]
    make_board: Callable[[Callable[[], tuple[Record, ViewT]], LogPane], Board]
    """Makes a replay's table, which fits in 8 rows. Only a roomy one shows the players' hands."""


def _kings() -> GameScreens:
    from kcorner.games import kings
    from kcorner.ui.kings import guide, panes, screen

    screens = GameScreens[kings.State, kings.View, kings.Move]
    return screens(kings, screen.KingsTable, guide.guided_hand, panes.make_board)


def _liverpool() -> GameScreens:
    from kcorner.games import liverpool
    from kcorner.ui.liverpool import guide, panes, screen

    screens = GameScreens[liverpool.State, liverpool.View, liverpool.Move]
    return screens(liverpool, screen.LiverpoolTable, guide.guided_hand, panes.make_board)


_LOADERS = {"kings": _kings, "liverpool": _liverpool}


def screens_for(game: Game[StateT, ViewT, MoveT]) -> GameScreens[StateT, ViewT, MoveT]:
    """Import and return a game's screens."""
    return _LOADERS[game.KEY]()
