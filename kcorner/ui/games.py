"""What the shared pages need from each game's own screens, which are imported on first use."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

from kcorner.cards import Card
from kcorner.game import Game
from kcorner.record import Record
from kcorner.session import Session
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.look import Look
from kcorner.ui.shell import Shell

if TYPE_CHECKING:
    from kcorner.ui.table.lesson import Lesson
    from kcorner.ui.table.log import Log
    from kcorner.ui.table.page import TablePage


class GameScreens(Protocol):
    def table(self, shell: Shell, session: Session, lesson: "Lesson | None" = None) -> "TablePage":
        """The page at which the game is played."""

    def guided_hand(self) -> "Lesson": ...

    def paint_position(
        self, canvas: Canvas, look: Look, area: Rect, record: Record, view: Any, log: "Log"
    ) -> None:
        """For a replay: the whole table but for the players' hands, in as few as 8 rows."""

    def holdings(self, view: Any) -> Sequence[tuple[Sequence[Card] | None, int]]:
        """Each seat's cards, or None where they are face down, and how many there are."""

    def remark(self, view: Any, names: Sequence[str]) -> str:
        """What a summary should point out about a hand, from the open view of its end."""


def screens_for(game: Game) -> GameScreens:
    if game.KEY == "kings":
        from kcorner.ui import kings

        return kings
    from kcorner.ui import liverpool

    return liverpool
