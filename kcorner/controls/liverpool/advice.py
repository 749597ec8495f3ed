"""Bringing the table's assists into line with the hint and the coach.

The assists start from plain facts, which are quick to work out. `expert` weighs more than those,
so wherever a table gives hints, its opinion is asked in the background and has the last word.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kcorner.controls.liverpool.hand_analysis import HandAnalysis, analyse, in_steady_order
from kcorner.controls.liverpool.wanted import Wanted, wanted_by
from kcorner.core.cards import Card
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.prospects import prospects
from kcorner.games.liverpool.views import View
from kcorner.live import Update
from kcorner.live.background import in_thread
from kcorner.live.seat import TIME_TO_SEND_A_MOVE

if TYPE_CHECKING:
    from kcorner.bots.liverpool.opinion import Opinion

_ADVISED_PHASES = ("draw", "buy", "play", "shed")


class Advice:
    """The latest result of `advise`, and which positions need one.

    `enabled` says whether the table takes advice at all.
    """

    def __init__(self, enabled: Callable[[], bool]) -> None:
        self.enabled = enabled
        self._by_position: dict[tuple[int, int | None], HandAnalysis] = {}

    def store(self, update: Update[View, Move], analysis: HandAnalysis) -> None:
        """Keep the advice on that position, in place of any other."""
        self._by_position = {(update.serial, update.view.seat): analysis}

    def on(self, update: Update[View, Move]) -> HandAnalysis | None:
        """Return the advice on that position, if it should have some and that has come."""
        analysis = self._by_position.get((update.serial, update.view.seat))
        return analysis if self._applies_to(update) else None

    def is_awaited(self, update: Update[View, Move]) -> bool:
        """Return whether that position should have advice, and has none yet."""
        return self._applies_to(update) and not self.on(update)

    def _applies_to(self, update: Update[View, Move]) -> bool:
        view = update.view
        if update.guidance or update.stand_in or not self.enabled():
            return False
        return view.acting and update.to_act == view.seat and view.table.phase in _ADVISED_PHASES


async def advise_in_background(update: Update[View, Move]) -> HandAnalysis:
    if update.friends and update.view.table.phase == "buy":
        # Every buyer asks at once, and that would keep the move from the others' screens.
        await asyncio.sleep(TIME_TO_SEND_A_MOVE)
    return await in_thread(partial(advise, update.view), "bot")


def advise(view: View, cancelled: Callable[[], bool] | None = None) -> HandAnalysis:
    """Return the analysis of the hand of the seat to act, as `expert` would correct it.

    This is too slow for the event loop, above all the first time, when it loads NumPy.
    """
    from kcorner.bots import Thinking
    from kcorner.bots.liverpool.opinion import opinion_on

    opinion = opinion_on(view, Thinking(0, cancelled))
    analysis = analyse(view)._replace(opinion=opinion)
    if view.table.phase in ("draw", "buy"):
        return _agree_on_offer(view, analysis, opinion)
    first = opinion.plan[0]
    if opinion.own_way_down:
        return analysis._replace(downs=list(dict.fromkeys([first, *analysis.downs])))
    if first.kind == "lay":
        return analysis._replace(lay_all=first)
    if first.kind == "discard":
        return _agree_on_discard(view, analysis._replace(lay_all=None), first.card)
    return analysis


def without_taking_sides(view: View) -> HandAnalysis:
    """Return an analysis that speaks for no pickup and no discard, for a turn that is a test.

    Plain facts might point away from the answer, and `expert`'s opinion would give it away.
    """
    analysis = analyse(view)
    is_short = bool(analysis.near and analysis.near.short)
    wanted = Wanted(serving=view.hand)
    return analysis._replace(helps="", wanted=wanted, suggests_discard=not is_short)


def _agree_on_offer(view: View, analysis: HandAnalysis, opinion: "Opinion") -> HandAnalysis:
    """Ask for the top discard, and say what it does, only if `expert` picks it up."""
    from kcorner.bots.liverpool.opponent_model import meld_mates

    card = view.table.discards[-1]
    wanted = analysis.wanted
    if not opinion.picks_up:
        return analysis._replace(
            helps="is a close call" if opinion.close_call else "",
            wanted=wanted.without_card(card),
            overruled=wanted.asks_for(card),
        )
    if analysis.near and not card.wild and card not in wanted.cards:
        mates = Counter(meld_mates(view.table.contract, view.hand, card))
        serving = Counter(wanted.serving) | mates
        wanted = wanted._replace(serving=tuple(serving.elements()))
        if analysis.near.short:
            wanted = wanted._replace(extra=card)
    return analysis._replace(helps=analysis.helps or "helps", wanted=wanted)


def _agree_on_discard(view: View, analysis: HandAnalysis, card: Card) -> HandAnalysis:
    """Describe the hand in a way that doesn't count on the card that `expert` discards."""
    near = analysis.near
    if not near or not near.short:
        return analysis
    kept = prospects(without(view.hand, (card,)), view.table.contract, len(view.hand))
    if kept.short > near.short:  # It gives up on the nearest contract, often to shed points.
        return analysis._replace(wanted=Wanted(serving=analysis.wanted.serving))
    if card not in near.spare:
        near = in_steady_order(kept.near._replace(spare=(*kept.near.spare, card)))
    wanted = wanted_by(kept, view)._replace(serving=analysis.wanted.serving)
    return analysis._replace(near=near, wanted=wanted)
