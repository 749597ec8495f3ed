"""Why a plan starts as it does: what its first move is for, or how it beats doing without it."""

from collections.abc import Sequence
from functools import cache, partial

from kcorner.bots.brain import Thinking
from kcorner.bots.kings.cardset import KIND, can_play, cardset, fitting, minus, one
from kcorner.bots.kings.differences import Difference, odds, price, rival, sure_to_fit
from kcorner.bots.kings.endings import Ending
from kcorner.bots.kings.estimates import Estimate, estimate
from kcorner.bots.kings.search import BUDGETS, Search
from kcorner.bots.kings.turn_builder import TurnBuilder
from kcorner.core.cards import Card, by_rank
from kcorner.core.text import count
from kcorner.games.kings.model import SIDES, Move
from kcorner.games.kings.views import View

_DEALS = 1024
_WORTH_TELLING = 0.1  # Of a chip, point, corner or win.


def explain(view: View, plan: Sequence[Move], ending: Ending | None, thinking: Thinking) -> str:
    first = plan[0]
    line = TurnBuilder(view, plan)
    if not line.hand:
        if len(plan) == 1:
            return f"the {first.card} is your last card, so you go out"
        return f"you can go out this turn, in {len(plan)} moves"
    if ending and (solved := _why_solved(ending, plan)):
        return solved
    if view.table.must_play_drawn:
        return f"the {first.card} just drawn must be played"
    if first.kind in ("end", "draw"):
        return _why_stop(view, plan, thinking)
    if TurnBuilder(view, plan[:1]).table.corners != view.table.corners:
        return "this brings a corner down to its ace, so you collect it"
    return _why_play(view, first.card, plan, thinking) if first.card else _why_move(view, plan)


def _why_solved(ending: Ending, plan: Sequence[Move]) -> str:
    view = ending.view
    if ending.won is False and view.table.rules.scoring != "corners":
        lost = "your rival can win by force"
        if view.legal_moves() == [Move(view.table.turn, "end")]:
            return f"you have no move, and {lost}"
        if ending.lets_rival_out(plan):
            left = count(len(TurnBuilder(view, plan).hand), "card")
            return f"{lost} and go out next turn, which would catch you with {left}"
        return f"{lost}, so hope for a slip: this way they can't go out next turn"
    if not (ending.won and ending.wins_after(plan)):
        return ""
    line = TurnBuilder(view, plan)
    if not (view.table.must_play_drawn or view.table.rules.must_play):
        for card in _playable(line):
            if ending.lets_rival_out(_with(view, plan, card)):
                return f"you win by force, but keep the {card}: playing it lets your rival go out"
    if not fitting(line.laid, ending.position.other):
        return "you win by force: this leaves your rival no card to play"
    return "you win by force: whatever your rival plays, you can go out first"


def _playable(line: TurnBuilder) -> list[Card]:
    """The cards that fit, if need be after a pile move. Those that fit as it is come first."""
    fits = fitting(line.laid, cardset(line.hand))
    cards = [card for card in sorted(line.hand, key=by_rank) if fits & one(KIND[card])]
    return sorted(cards, key=lambda card: not line.play_for(card))


def _with(view: View, plan: Sequence[Move], card: Card) -> tuple[Move, ...]:
    line = TurnBuilder(view, plan)
    line.play(card)
    return line.closed()


def _without(view: View, plan: Sequence[Move], card: Card) -> tuple[Move, ...] | None:
    """The same turn but for that card, if the rules allow it."""
    line = TurnBuilder(view)
    rest = minus(minus(TurnBuilder(view, plan).laid, line.laid), one(KIND[card]))
    if view.table.rules.must_play or not can_play(line.laid, rest):
        return None
    line.play_all(rest)
    return None if line.obliged or card not in line.hand else line.closed()


def _weighed(
    view: View, plan: Sequence[Move], others: dict[str, tuple[Move, ...]], thinking: Thinking
) -> str:
    """How the plan beats the first of the others that there is a reason for, or else the odds."""

    @cache
    def estimates(other: tuple[Move, ...]) -> list[Estimate]:
        return estimate(Search(view, BUDGETS["expert"], thinking), [plan, other], _DEALS)

    for other in others.values():
        if reason := Difference(view, plan, other).reason(partial(estimates, other)):
            return reason.words
    otherwise, other = next(iter(others.items()))
    better, worse = estimates(other)
    if better.payoff - worse.payoff < _WORTH_TELLING:
        return ""
    return odds(view, better, worse, otherwise)


def _next_onto(place: int, plan: Sequence[Move]) -> Move | None:
    """The plan's next move to a place, unless the pile there leaves first."""
    move = next((move for move in plan[1:] if place in (move.source, move.target)), None)
    return move if move and move.target == place else None


def _why_move(view: View, plan: Sequence[Move]) -> str:
    rules = view.table.rules
    source = plan[0].source
    line = TurnBuilder(view)
    moving = f"moving the {view.table.piles[source][0]} pile"
    if filler := _next_onto(source, plan):
        return f"{moving} frees a side for your {filler.card}"
    if not any(move.card for move in plan):
        if line.obliged:
            return f"you may not pass, and {moving} lets you keep all your cards"
        if rules.pass_cost and not (view.table.moved or rules.must_play):
            return f"{moving} saves you {price(rules, rules.pass_cost)}, which is what a pass costs"
    return f"{moving} leaves an empty side, which {rival(view, 'the next player')} may fill"


def _why_play(view: View, card: Card, plan: Sequence[Move], thinking: Thinking) -> str:
    target = plan[0].target
    if follower := _next_onto(target, plan):
        if follower.card:
            return f"the {card} makes a place for your {follower.card}"
        at = plan.index(follower)
        base = TurnBuilder(view, plan[:at]).table.piles[follower.source][0]
        if filler := _next_onto(follower.source, plan[at:]):
            freed = f"frees a side for your {filler.card}"
            return f"the {base} pile can then move onto the {card}, which {freed}"
    if (other := _without(view, plan, card)) and (
        reason := _weighed(view, plan, {f"if you keep the {card}": other}, thinking)
    ):
        return reason
    pile = view.table.piles[target]
    if pile:
        fits = f"the {card} fits on the {pile[-1]}"
    else:
        fits = (
            f"the {card} can go {'on an empty side' if target in SIDES else 'in an empty corner'}"
        )
    if view.table.rules.must_play:
        return f"{fits}, and you can't end your turn while a card fits"
    if TurnBuilder(view).obliged:
        return f"you may not pass, and {fits}"
    return f"{fits}, and this turn leaves you {count(len(TurnBuilder(view, plan).hand), 'card')}"


def _why_stop(view: View, plan: Sequence[Move], thinking: Thinking) -> str:
    line = TurnBuilder(view)
    kept = _playable(line)
    if not kept:
        return "none of your cards fits, and no pile can move"
    others = {f"if you play the {card}": _with(view, plan, card) for card in kept}
    if reason := _weighed(view, plan, others, thinking):
        return reason
    if sure := [card for card in kept if sure_to_fit(view, line.laid, card)]:
        return f"the {sure[0]} can wait, since nobody can take its place"
    return f"you don't have to play the {kept[0]} yet"
