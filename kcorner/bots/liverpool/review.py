"""The coach's eye: what a choice cost by `expert`'s values, and who is likely to go out."""

from collections.abc import Sequence
from functools import reduce
from statistics import fmean

from kcorner.bots.arithmetic import add_up, exp, log
from kcorner.bots.brain import Judgement, Thinking
from kcorner.bots.liverpool.expert.appraisal import Appraisal
from kcorner.bots.liverpool.expert.style import Expert, has_a_use
from kcorner.bots.liverpool.opponent_model import Rivals
from kcorner.bots.liverpool.reasons import fault
from kcorner.bots.liverpool.turns import after, goes_out, plan_turn
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.scoring import hand_cost
from kcorner.games.liverpool.suggestions import stuck
from kcorner.games.liverpool.views import View

NOISE = 3.0
"""Points. A smaller cost may be only the error of the network's values."""
_PLAIN_SLIP = 1.0  # Enough where the move is no close call.


def _value_of_turn(view: View, plan: Sequence[Move], thinking: Thinking) -> float:
    if goes_out(view, plan):
        rivals = Rivals(view)
        each = hand_cost(view.table.rules, (*rivals.live.elements(),)) / max(1, rivals.live.total())
        return each * fmean(view.counts[seat] for seat in rivals.seats)
    *tabling, discard = plan
    appraisal = Appraisal(reduce(after, tabling, view), thinking)
    # Without its cautions, which steer the bot but are no estimate of points.
    return appraisal.value(appraisal.discards([discard.card])[discard.card])


def _is_a_plain_slip(view: View, played: Move, best: Move) -> bool:
    """Picking up a card that goes with nothing, or keeping a whole contract in the hand."""
    if played.kind in ("take", "buy"):
        return not has_a_use(view)
    return played.kind == "discard" and best.kind == "down"


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    table = view.table
    if table.phase == "cut" or goes_out(view, played):
        return None
    best = plan_turn(view, Expert(thinking))
    if list(played) == best:
        return None
    if table.phase in ("draw", "buy"):
        gain = Appraisal(view, thinking).gain_from_having()
        cost = gain if best[0].kind in ("take", "buy") else -gain
    else:
        turn = played
        if played[0].kind == "pass":  # On a call. That is as if the card were had and given back.
            seat = played[0].seat
            turn = [Move(seat, "take"), Move(seat, "discard", table.discards[-1:])]
        cost = _value_of_turn(view, best, thinking) - _value_of_turn(view, turn, thinking)
    if cost < (_PLAIN_SLIP if _is_a_plain_slip(view, played[0], best[0]) else NOISE):
        return None
    reason = fault(view, played, best)
    return Judgement(tuple(best), cost, str(reason), reason.kind)


def _pace(view: View, seat: int) -> float:
    """The log of a seat's share of the chances. The weights are a fit to games between bots."""
    table = view.table
    hand = view.hands[seat] or ()
    waits = (seat - table.turn) % table.seats / table.seats
    holding = table.phase in ("play", "shed") and seat == table.to_act  # One card will go.
    if table.is_down(seat):
        return -3.0 * log(1 + max(0, len(stuck(table, hand)) - holding)) - 0.5 * waits
    near = nearness(hand, table.contract, len(hand) + (not holding))
    left = log(1 + max(0, len(stuck(table, near.spare)) - holding))
    if table.contract.whole:
        return -0.5 * near.short - 0.7 * left - 0.3 * waits
    return -2.9 - 0.35 * near.short - 1.4 * left - 0.5 * waits


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    seats = range(view.table.seats)
    if view.table.phase == "over":
        return tuple(float(seat == view.table.winner) for seat in seats)
    thinking.check()
    shares = [exp(_pace(view, seat)) if view.counts[seat] else 1.0 for seat in seats]
    return tuple(share / add_up(shares) for share in shares)
