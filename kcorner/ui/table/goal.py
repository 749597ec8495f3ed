"""What a table can be set for in place of a game: a puzzle, or a turn to try again."""

from typing import Protocol, TypeVar

from kcorner.core.game import Move
from kcorner.ui.table.log import Aside

MoveT = TypeVar("MoveT", bound=Move, covariant=True)


class Goal(Protocol[MoveT]):
    """It has the log's room, the hint's key and the way out, and no summary follows it."""

    def titles(self) -> tuple[str, ...]: ...

    def aside(self) -> Aside: ...

    def follow(self) -> None:
        """The position may have changed, and the try may be over."""

    def status(self) -> str:
        """Empty while the table's own is wanted."""

    def hint(self) -> MoveT | None:
        """Add to the aside. Returns the move to select, if any."""

    def menu(self) -> None: ...
