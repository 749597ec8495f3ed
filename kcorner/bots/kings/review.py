"""For the coach: what a turn cost, and who was likely to win."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from kcorner.bots.brain import Judgement, Thinking
from kcorner.bots.kings import expert, solved_marks
from kcorner.bots.kings.bitplanes import spread
from kcorner.bots.kings.differences import Difference, Reason, missed_way_out, odds
from kcorner.bots.kings.endings import STEPS, ending_of
from kcorner.bots.kings.estimates import estimate
from kcorner.bots.kings.opponent_model import plays_by_rote
from kcorner.bots.kings.payoffs import card_worth
from kcorner.bots.kings.playouts import Playouts
from kcorner.bots.kings.policies import policy_of
from kcorner.bots.kings.search import BUDGETS, Search
from kcorner.bots.kings.turn_builder import TurnBuilder, laid_cards, way_out
from kcorner.bots.kings.worlds import Worlds
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View

_SOLVING_STEPS = 3 * STEPS // 2  # Nobody waits for the coach to take a turn.
_STANDARD_ERRORS = 3.0
_LEAST_COST = 0.5  # In cards. More deals can't make the guess at how others play finer than this.
_CHANCE_DEALS = 4096
_CHART_STEPS = STEPS // 4


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    for_corners = view.table.rules.scoring == "corners"
    if not (for_corners or TurnBuilder(view, played).hand):
        return None
    ending = ending_of(view, thinking, _SOLVING_STEPS)
    kept = ending.wins_after(played) if ending and ending.won else None
    if ending and kept is False:
        return solved_marks.win_given_up(ending, played, thinking)
    if ending and not for_corners:
        if kept:
            return None if plays_by_rote(view) else solved_marks.in_a_win(ending, played)
        if ending.won is False:
            return solved_marks.in_a_loss(ending, played)
        # Play-outs are a poor guide to an ending, so only a plain blunder is left to them.
        if not (ending.lets_rival_out(played) or way_out(view)):
            return None
    if view.table.must_play_drawn:
        return None
    return _by_playouts(view, expert.choose(view, ending, thinking), played, thinking)


def _by_playouts(
    view: View, better: tuple[Move, ...], played: Sequence[Move], thinking: Thinking
) -> Judgement[Move] | None:
    """The expert's choice must beat the turn played on fresh deals, which had no part in it."""
    search = Search(view, BUDGETS["expert"], thinking)
    if search.candidates.candidate_of(better) == search.candidates.candidate_of(played):
        return None
    advised, actual = estimate(search, [better, played])
    gains = [one - other for one, other in zip(advised.payoffs, actual.payoffs, strict=True)]
    noise = _STANDARD_ERRORS * stdev(gains) / sqrt(len(gains))
    if (cost := fmean(gains)) <= max(noise, _LEAST_COST * card_worth(view.table.rules)):
        return None
    reason = missed_way_out(view, better, played) or Difference(view, better, played).measured(
        advised, actual
    )
    if reason is None:
        words = odds(view, advised, actual, "with the turn you played")
        reason = Reason(words, "chose the wrong cards")
    return Judgement(better, cost, reason.words, reason.kind)


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    """From here everybody plays all they can and misses no way out. Only the stock is unknown.

    An ending that can be solved goes to whoever wins it by force.
    """
    table = view.table
    ending = ending_of(view, thinking, _CHART_STEPS)
    if ending and ending.won is not None:
        sure = [seat for seat in table.seats if ending.won == (seat == table.turn)]
        return tuple(float(seat in sure) for seat in range(len(view.counts)))
    worlds = Worlds(view, {}, _CHANCE_DEALS, thinking)
    laid = spread(laid_cards(view.events), worlds.lanes)
    playouts = Playouts(table, worlds.lanes, laid, worlds.hands, worlds.stock, view.stock_size)
    policy = policy_of([("shedding", worlds.lanes)])
    playouts.play_turn(policy)
    playouts.run([policy] * len(view.counts), thinking.check)
    return tuple(wins.bit_count() / _CHANCE_DEALS for wins in playouts.wins)
