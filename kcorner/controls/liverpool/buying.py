"""Who is stopped for a buy, and the answers that people give without their cards before them."""

from typing import NamedTuple

from kcorner.controls.base import Answer
from kcorner.controls.liverpool.advice import Advice
from kcorner.controls.liverpool.hand_analysis import HandAnalysis, why_buy
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.legality import buyers
from kcorner.games.liverpool.model import Kind, Move
from kcorner.games.liverpool.views import View
from kcorner.live import Update


def buyer_on_the_side(update: Update[View, Move]) -> int | None:
    """Return the person whom the buy key speaks for, outside the viewer's turn.

    That is a person with a screen of their own whom the discard may reach, or one of several at a
    keyboard who is asked in the open.
    """
    view = update.view
    table = view.table
    if update.friends:
        return view.seat if update.friends.may_answer_early and not update.stopped else None
    if update.stopped or table.phase not in ("draw", "buy"):
        return None
    if view.seat is None:
        person_is_asked = table.phase == "buy" and update.to_act in update.record.humans
        return update.to_act if person_is_asked else None
    may_buy = table.asked if table.phase == "buy" else buyers(table, view.stock_size)
    plays_own_hand = update.plays_alone and not update.stand_in
    return view.seat if plays_own_hand and view.seat in may_buy else None


def _is_worth_a_stop(view: View, advice: HandAnalysis | None) -> bool:
    """Return whether a lone person is asked about a buy, when not every buy is offered.

    With advice, that is where `expert` buys or nearly does. Otherwise any plain use will do.
    `tests.benchmarks.buy_offers` counts the stops.
    """
    if advice and advice.opinion:
        return advice.opinion.picks_up or advice.opinion.close_call
    return bool(why_buy(view))


class DiscardId(NamedTuple):
    """Identifies one discard, from when it lands until it is taken, bought or left."""

    deal: int
    turns_taken: int


def discard_id(update: Update[View, Move]) -> DiscardId:
    return DiscardId(update.number, bookkeeping.turns_taken(update.view))


class Buying:
    """The answers to buys that the people at one keyboard have given ahead of being asked."""

    def __init__(self, advice: Advice) -> None:
        self._advice = advice
        self._declining: dict[int, int] = {}  # For each seat, the deal in which it wants no more.
        self._early_answers: dict[int, tuple[DiscardId, Kind]] = {}

    def declines(self, seat: int, deal: int) -> bool:
        """Return whether that seat wants no more buys in that deal."""
        return self._declining.get(seat) == deal

    def set_declining(self, seat: int, deal: int, declining: bool) -> None:
        if declining:
            self._declining[seat] = deal
        else:
            self._declining.pop(seat, None)

    def answer_early(self, seat: int, update: Update[View, Move], kind: Kind) -> None:
        """Record a seat's "buy" or "pass" for the discard that is showing, for when it is asked."""
        self._early_answers[seat] = (discard_id(update), kind)

    def early_answer(self, seat: int, update: Update[View, Move]) -> Kind | None:
        """Return what that seat has already said about the discard that is showing, if anything."""
        if seat not in self._early_answers:
            return None
        discard, kind = self._early_answers[seat]
        return kind if discard == discard_id(update) else None

    def answer_for(self, update: Update[View, Move], helpful_only: bool) -> Answer[Move] | None:
        """Return the answer to make for a seat that is asked to buy, or None to stop and ask it.

        With `helpful_only`, a lone person passes a card that is not worth a stop.
        """
        view = update.view
        seat = view.seat
        if seat is None or view.table.phase != "buy":
            return None
        if kind := self.early_answer(seat, update):
            return Answer(Move(seat, kind))
        if self.declines(seat, update.number):
            return Answer(Move(seat, "pass"))
        if not (helpful_only and update.plays_alone):
            return None
        if self._advice.is_awaited(update):
            return Answer(None)
        if _is_worth_a_stop(view, self._advice.on(update)):
            return None
        return Answer(Move(seat, "pass"), after_pause=True)
