"""The cursor in a hand: the arrows move it along, and a rank's key jumps to that rank."""

from collections.abc import Sequence
from typing import Any

from kcorner.cards import RANK_WORDS
from kcorner.ui.keys import RANK_KEYS
from kcorner.ui.table.page import TablePage


class SelectingTable(TablePage):
    selected: Any = None
    chosen = False
    """Whether the player put the cursor there, so that its key again goes on to the next."""

    @property
    def cards(self) -> Sequence[Any]:
        """The hand as it is shown. Each entry has a `rank`, and differs from the others."""
        raise NotImplementedError

    def promise(self, piece: Any) -> Any:
        """A sort key that puts first what the player most likely wants."""
        raise NotImplementedError

    def select(self, piece: Any) -> None:
        self.selected, self.chosen = piece, True

    def select_rank(self, rank: int) -> None:
        if cards := sorted((card for card in self.cards if card.rank == rank), key=self.promise):
            again = self.chosen and self.selected in cards
            self.select(cards[(cards.index(self.selected) + 1) % len(cards) if again else 0])
        elif self.my_turn:
            self.refuse(f"you hold no {RANK_WORDS[rank]}")

    def arrow(self, across: int, down: int) -> None:
        if down:
            self.log.scroll(down)
        elif cards := self.cards:
            here = cards.index(self.selected) if self.selected in cards else -(across > 0)
            self.select(cards[(here + across) % len(cards)])

    def do_rank(self) -> None:
        self.select_rank(RANK_KEYS[self.shell.pressed])

    def do_left(self) -> None:
        self.arrow(-1, 0)

    def do_right(self) -> None:
        self.arrow(1, 0)

    def do_up(self) -> None:
        self.arrow(0, -1)

    def do_down(self) -> None:
        self.arrow(0, 1)

    def do_first(self, at: int = 0) -> None:
        if self.cards:
            self.select(self.cards[at])

    def do_last(self) -> None:
        self.do_first(-1)
