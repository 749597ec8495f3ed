"""What a table can be set for in place of a game: a puzzle, or a turn to try again."""

from typing import Protocol

from kcorner.ui.table.log import Aside


class Goal(Protocol):
    """It has the log's room, the hint's key and the way out, and no summary follows it."""

    def titles(self) -> tuple[str, ...]: ...

    def aside(self) -> Aside: ...

    def follow(self) -> None:
        """The position may have changed, and the try may be over."""

    def status(self) -> str:
        """Empty while the table's own is wanted."""

    def hint(self) -> None: ...

    def menu(self) -> None: ...
