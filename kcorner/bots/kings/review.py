"""The coach's review of a hand: what a turn cost, and who was likely to win."""

from collections.abc import Sequence

from kcorner.bots.brain import Judgement, Thinking
from kcorner.bots.kings import expert, solved_marks
from kcorner.bots.kings.alternatives import outcome, view_after
from kcorner.bots.kings.bitslice import sliced
from kcorner.bots.kings.differences import missed_way_out
from kcorner.bots.kings.endings import STEPS, ending_of
from kcorner.bots.kings.estimates import clear_lead, estimate
from kcorner.bots.kings.opponent_model import rivals_are_predictable
from kcorner.bots.kings.playouts import Playouts
from kcorner.bots.kings.policies import policy_of
from kcorner.bots.kings.search import BUDGETS, Search
from kcorner.bots.kings.solved_reasons import why_rival_was_let_out
from kcorner.bots.kings.turn_builder import Plan, TurnBuilder, laid_cards, way_out
from kcorner.bots.kings.weighing import Weighing, least_cost
from kcorner.bots.kings.worlds import Worlds
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View

_MARK_STEPS = 3 * STEPS // 2  # The coach can take longer than a bot, since no game is waiting.
_CHART_DEALS = 4096
_CHART_STEPS = STEPS // 4


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    """Return a better turn than the one played, or None if none is clearly better.

    A turn that the table's hints give is never marked, though a second search may find a better.
    """
    mark = _judge(view, played, thinking)
    return None if mark is None or _follows_hints(view, played, thinking) else mark


def _follows_hints(view: View, played: Sequence[Move], thinking: Thinking) -> bool:
    """Return whether the turn comes to what the hint gave, asked for once or before each move."""
    for made in range(len(played)):
        now = view_after(view, played[:made])
        hinted = expert.plan(now, thinking.for_hint())
        if outcome(now, hinted) == outcome(now, played[made:]):
            return True
        if hinted[0] != played[made]:
            break
    return False


def _judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    """Return the mark for a turn, or None.

    The solver judges an ending, and play-outs judge the rest. Under `corners` the solver knows who
    goes out but not the score, so it judges only a win that was given up.
    """
    for_corners = view.table.rules.scoring == "corners"
    if not for_corners and not TurnBuilder(view, played).hand:
        return None  # Nothing beats going out.
    ending = ending_of(view, thinking, _MARK_STEPS)
    if ending:
        kept_win = ending.wins_after(played) if ending.won else None
        if kept_win is False:
            return solved_marks.mark_win_given_up(ending, played, thinking)
        if not for_corners:
            if kept_win and rivals_are_predictable(view):
                return None  # The solver's score assumes best play, which this rival won't find.
            if kept_win:
                return solved_marks.mark_in_won_hand(ending, played)
            if ending.won is False:
                return solved_marks.mark_in_lost_hand(ending, played)
            # Play-outs are a poor guide to an ending, so only a plain blunder is left to them.
            if not (ending.lets_rival_out(played) or way_out(view)):
                return None
    if view.table.must_play_drawn:
        return None
    better = expert.choose(view, ending, thinking)
    mark = _judge_by_playouts(view, better, played, thinking)
    if (
        mark
        and ending
        and not for_corners
        and not way_out(view)
        and not ending.lets_rival_out(better)
    ):
        return mark._replace(fault=why_rival_was_let_out(ending, better, played))
    return mark


def _judge_by_playouts(
    view: View, better: Plan, played: Sequence[Move], thinking: Thinking
) -> Judgement[Move] | None:
    """Return a mark if `better` clearly beats the turn played, or else None.

    They are compared on fresh deals, since the deals that chose `better` would flatter it.
    """
    search = Search(view, BUDGETS["expert"], thinking)
    if search.candidates.candidate_of(better) == search.candidates.candidate_of(played):
        return None
    advised, actual = estimate(search, [better, played])
    cost = clear_lead(advised.payoffs, actual.payoffs, least_cost(view.table.rules))
    if not cost:
        return None
    reason = missed_way_out(view, better, played)
    if reason is None:
        reason = Weighing(view, better, played, advised, actual).reason()
    return Judgement(better, cost, reason.text, reason.kind)


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    """Return each seat's chance of going out first, from a view that shows every hand.

    An ending that can be solved goes to whoever wins it by force. Otherwise the stock is shuffled
    many times, and everybody plays all they can and misses no way out.
    """
    seats = range(len(view.counts))
    ending = ending_of(view, thinking, _CHART_STEPS)
    if ending and ending.winner is not None:
        return tuple(float(seat == ending.winner) for seat in seats)
    worlds = Worlds(view, {}, _CHART_DEALS, thinking)
    all_deals = worlds.all_deals
    laid = sliced(laid_cards(view.events), all_deals)
    playouts = Playouts(view.table, all_deals, laid, worlds.hands, worlds.stock, view.stock_size)
    policy = policy_of([("shedding", all_deals)])
    playouts.play_turn(policy)
    playouts.run([policy] * len(seats), thinking.check)
    return tuple(wins.bit_count() / _CHART_DEALS for wins in playouts.wins)
