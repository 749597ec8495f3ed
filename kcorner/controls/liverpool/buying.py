"""Who is stopped for a buy, and the answers that people give without their cards before them."""

from kcorner.controls.base import Answer
from kcorner.controls.liverpool.worth_buying import why_buy
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.legality import buyers
from kcorner.games.liverpool.model import Kind, Move
from kcorner.games.liverpool.views import View
from kcorner.live import Update


def plays_alone(update: Update[View, Move]) -> bool:
    """Whether nobody could learn anything from who is stopped, and no guide needs the answer."""
    return len(update.record.humans) == 1 and not (update.friends or update.guidance)


def buyer_on_the_side(update: Update[View, Move]) -> int | None:
    """Whom the buy key speaks for outside their turn.

    That is a lone person whom the discard may reach, or one of several who is asked in the open.
    """
    view = update.view
    table = update.view.table
    if update.stopped or update.friends or table.phase not in ("draw", "buy"):
        return None
    if view.seat is None:
        asked = table.phase == "buy" and update.to_act in update.record.humans
        return update.to_act if asked else None
    waiting = table.asked if table.phase == "buy" else buyers(table, view.stock_size)
    return view.seat if plays_alone(update) and view.seat in waiting else None


def _offer(update: Update[View, Move]) -> tuple[int, int]:
    """It names one discard, from when it lands until it is settled."""
    return update.number, bookkeeping.turns_taken(update.view)


class Buying:
    def __init__(self) -> None:
        self._declining: dict[int, int] = {}  # For each seat, the deal in which it wants no more.
        self._said: dict[int, tuple[tuple[int, int], Kind]] = {}

    def declines(self, seat: int, deal: int) -> bool:
        return self._declining.get(seat) == deal

    def set_declining(self, seat: int, deal: int, declining: bool) -> None:
        self._declining[seat] = deal if declining else 0

    def say(self, seat: int, update: Update[View, Move], kind: Kind) -> None:
        """The answer about the discard that is showing, for when that seat is asked."""
        self._said[seat] = _offer(update), kind

    def said(self, seat: int, update: Update[View, Move]) -> Kind | None:
        offer, kind = self._said.get(seat, (None, None))
        return kind if kind and offer == _offer(update) else None

    def answer_for(self, update: Update[View, Move], choosy: bool) -> Answer[Move] | None:
        view = update.view
        seat = update.view.seat
        if seat is None or view.table.phase != "buy":
            return None
        if kind := self.said(seat, update):
            return Answer(Move(seat, kind))
        if self.declines(seat, update.number):
            return Answer(Move(seat, "pass"))
        if choosy and plays_alone(update) and not why_buy(view):
            return Answer(Move(seat, "pass"), after_pause=True)
        return None
