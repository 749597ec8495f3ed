"""What a resume brings back for one person: the order of their hand, and a no to more buys."""

from contextlib import suppress
from typing import Any

from kcorner.controls.liverpool.arranging import ORDERS
from kcorner.controls.liverpool.buying import Buying
from kcorner.controls.liverpool.holding import Holding
from kcorner.core.cards import codes
from kcorner.core.errors import Unreadable
from kcorner.core.values import read_cards
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View
from kcorner.live import Memo, Update


def memo_of(seat: int, deal: int, holding: Holding, buying: Buying) -> Memo:
    """Empty for somebody who has changed nothing."""
    arrangement = holding.arrangement_of(seat)
    memo: dict[str, Any] = {}
    if arrangement.by_hand:
        memo |= {"deal": deal, "groups": [codes(group) for group in arrangement.groups]}
    if buying.declines(seat, deal):
        memo |= {"deal": deal, "no_buys": True}
    if arrangement.order != ORDERS[0]:
        memo["sort"] = arrangement.order
    return memo


def recall(memo: Memo, update: Update[View, Move], holding: Holding, buying: Buying) -> None:
    seat = update.view.seat
    assert seat is not None
    arrangement = holding.arrangement_of(seat)
    if memo.get("sort") in ORDERS:
        arrangement.order = memo["sort"]
    if memo.get("deal") != update.number:
        return
    if memo.get("no_buys") is True:
        buying.set_declining(seat, update.number, True)
    if isinstance(groups := memo.get("groups"), list) and not arrangement.slots:
        with suppress(Unreadable):
            arrangement.restore([read_cards(group, "a group") for group in groups])
