"""Stepping through a finished hand, with every card face up."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from kcorner.core.cards import Card, by_rank
from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.core.values import read_number
from kcorner.live.background import in_thread
from kcorner.presentation.replay import turn_after, turn_before, what_comes_next
from kcorner.presentation.wording import hand_title
from kcorner.web.actions import Button
from kcorner.web.boards import BOARDS
from kcorner.web.screen import Screen, Shell


async def open_replay(shell: Shell, record: Record, index: int) -> None:
    """Open the replay of `record.hands[index]`. A long hand is slow to work through."""
    positions = await in_thread(lambda _: record.hands[index].positions())
    shell.open(Replay(shell, record, index, positions))


class Replay(Screen, Generic[StateT, ViewT, MoveT]):
    NAME = "replay"
    title = "Replay"

    def __init__(
        self,
        shell: Shell,
        record: Record[StateT, ViewT, MoveT],
        index: int,
        positions: Sequence[StateT],
    ) -> None:
        super().__init__(shell)
        self.record = record
        self._index = index
        self._positions = positions
        self.moves = record.hands[index].moves
        self.moves_made = 0
        self.detail = hand_title(record, record.hands[index].number)

    @property
    def bookmark(self) -> str:
        return f"move={self.moves_made}"

    @property
    def _view(self) -> ViewT:
        return self.record.game.open_view(self._positions[self.moves_made])

    def board(self) -> object:
        return BOARDS[self.record.game.KEY](self.record, self._view)

    def hands(self) -> list[tuple[str, list[Card]]]:
        """Return each player's name, with their cards."""
        pairs = zip(self.record.names, self._view.hands, strict=True)
        return [(name, sorted(cards or (), key=by_rank)) for name, cards in pairs]

    @property
    def next_to_move(self) -> int | None:
        return self.record.game.to_act(self._positions[self.moves_made])

    def status(self) -> str:
        return what_comes_next(self.record, self._index, self.moves_made)

    def buttons(self) -> list[Button]:
        def step(label: str, target: Callable[[int], int], style: str = "") -> Button:
            def go() -> None:
                self.moves_made = target(self.moves_made)

            goes_anywhere = target(self.moves_made) != self.moves_made
            return Button(label, go if goes_anywhere else None, style, is_final=False)

        return [
            step("Turn before", partial(turn_before, self.moves)),
            step("Move before", lambda at: max(0, at - 1)),
            step("Next move", lambda at: min(len(self.moves), at + 1), "main"),
            step("Next turn", partial(turn_after, self.moves)),
        ]

    def seek(self, moves_made: str) -> None:
        self.moves_made = read_number(moves_made, "the move", range(len(self.moves) + 1))
