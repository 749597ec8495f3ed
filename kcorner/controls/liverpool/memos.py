"""What a Liverpool player finds as they left it: the order of their hand, and a no to buys."""

from contextlib import suppress
from typing import NamedTuple

from kcorner.controls.liverpool.arranging import ORDERS
from kcorner.core.cards import codes
from kcorner.core.errors import Unreadable
from kcorner.core.values import read_cards
from kcorner.games.liverpool.model import Pile
from kcorner.live import Memo


class SeatChoices(NamedTuple):
    """One person's choices, as their seat's memo holds them. The order outlasts the deal."""

    order: str = ORDERS[0]
    groups: list[Pile] | None = None  # The hand as they arranged it, or None if it is sorted.
    no_buys: bool = False

    def to_memo(self, deal: int) -> Memo:
        """Return the choices as JSON data, which is empty for somebody who has changed nothing."""
        memo: dict[str, object] = {}
        if self.groups is not None:
            memo["deal"] = deal
            memo["groups"] = [codes(group) for group in self.groups]
        if self.no_buys:
            memo["deal"] = deal
            memo["no_buys"] = True
        if self.order != ORDERS[0]:
            memo["sort"] = self.order
        return memo

    @classmethod
    def from_memo(cls, memo: Memo, deal: int) -> "SeatChoices":
        """Read a memo, ignoring whatever is damaged or belongs to another deal."""
        stored_order = memo.get("sort")
        order = str(stored_order) if stored_order in ORDERS else ORDERS[0]
        if memo.get("deal") != deal:
            return cls(order)
        return cls(order, _read_groups(memo.get("groups")), no_buys=memo.get("no_buys") is True)


def _read_groups(stored: object) -> list[Pile] | None:
    if isinstance(stored, list):
        with suppress(Unreadable):
            return [read_cards(group, "a group") for group in stored]
    return None
