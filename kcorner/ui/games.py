"""What the shared screens need of each game's own, which are imported on first use."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from kcorner.controls.base import Controls
from kcorner.core.cards import Card
from kcorner.core.game import Game, MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.live import Lesson, Seats
from kcorner.ui.preferences import Preferences
from kcorner.ui.table.board import Board
from kcorner.ui.table.log import LogPane
from kcorner.ui.table.screen import TableScreen


class GameScreens(NamedTuple, Generic[StateT, ViewT, MoveT]):
    game: Game[StateT, ViewT, MoveT]  # It makes mypy hold the rest to that game's types.
    table: Callable[
        [Seats[ViewT, MoveT], Preferences, Controls[ViewT, MoveT] | None], TableScreen[ViewT, MoveT]
    ]
    guided_hand: Callable[[], Lesson[StateT, ViewT, MoveT]]
    board: Callable[[Callable[[], tuple[Record, ViewT]], LogPane], Board]
    """For a replay: the table in as few as 8 rows. Only a roomy one has the players' hands."""
    holdings: Callable[[ViewT], Sequence[tuple[Sequence[Card] | None, int]]]
    """Each seat's cards, or None where they are face down, and how many there are."""


def _kings() -> GameScreens:
    from kcorner.games import kings
    from kcorner.ui.kings import guide, panes, screen

    screens = GameScreens[kings.State, kings.View, kings.Move]
    return screens(kings, screen.KingsTable, guide.guided_hand, panes.board, panes.holdings)


def _liverpool() -> GameScreens:
    from kcorner.games import liverpool
    from kcorner.ui.liverpool import guide, panes, screen

    screens = GameScreens[liverpool.State, liverpool.View, liverpool.Move]
    return screens(liverpool, screen.LiverpoolTable, guide.guided_hand, panes.board, panes.holdings)


_LOADERS = {"kings": _kings, "liverpool": _liverpool}


def screens_for(game: Game[StateT, ViewT, MoveT]) -> GameScreens[StateT, ViewT, MoveT]:
    return _LOADERS[game.KEY]()
